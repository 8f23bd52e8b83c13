"""SQL from strangers, over an engagement's facts: one SELECT, no files, no network, and limits."""

import pickle
import re
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from tieout.engagements.engagement import Engagement
from tieout.engagements.sql_process import SqlError, SqlProcess
from tieout.errors import InputError
from tieout.yamlfile import suggestion

MAX_SECONDS = 20.0
MAX_ROWS = 10_000
MAX_MEGABYTES = 1000
_MISSING_TABLE = re.compile(r'Table with name "?(\w+)"? does not exist')


class Queries(Protocol):
    """A file that defines views, each as SQL or as SQL for each industry."""

    @property
    def file(self) -> Path: ...

    @property
    def views(self) -> Mapping[str, str | dict[str, str]]: ...


@dataclass(frozen=True)
class Result:
    columns: list[str]
    rows: list[tuple[Any, ...]]


class Database:
    """Tables and views load when a query first needs them, so a view may serve one industry only."""

    def __init__(self, engagement: Engagement) -> None:
        self.withheld: Collection[str] = ()
        """Fact tables that queries may not read for now."""
        self._engagement = engagement
        self._loaded: set[str] = set()
        self._views: dict[str, tuple[str, Path]] = {}
        self._building: list[str] = []
        self._process: SqlProcess | None = None

    def close(self) -> None:
        if self._process:
            self._process.give_back()
        self._process = None

    def define(self, files: Iterable[Queries]) -> None:
        """Add the files' views. The last file's replace those of the files that it includes."""
        *included, own = files
        added: dict[str, tuple[str, Path]] = {}
        for file in [*included, own]:
            for name, view in file.views.items():
                sql = view if isinstance(view, str) else view.get(self._engagement.industry or "")
                if sql is None:
                    continue
                if name in self._engagement.tables:
                    raise InputError(
                        f"{file.file}, view {name}: a fact table has this name. Rename the view."
                    )
                rival = self._views.get(name) or (None if name in own.views else added.get(name))
                if rival and rival[0] != sql:
                    raise InputError(f"{file.file}, view {name}: {rival[1]} also defines it. Rename one.")
                added[name] = (sql, file.file)
        self._views |= added

    def query(self, sql: str, where: str, max_rows: int = MAX_ROWS) -> Result:
        """`where` names the file and the place in any error."""
        if self._process is None or not self._process.alive:
            self._process, self._loaded = SqlProcess.borrow(MAX_MEGABYTES * 10**6), set()
        with _explained(where):
            columns, rows = pickle.loads(self._run(sql, where, time.monotonic() + MAX_SECONDS, max_rows + 1))
        if len(rows) > max_rows:
            raise InputError(f"{where}: the query returns more than {max_rows:,} rows. Narrow it.")
        return Result(columns, rows)

    def _run(self, sql: str, where: str, deadline: float, rows: int = 1, into: str | None = None) -> bytes:
        assert self._process
        named = set(re.findall(r"\w+", sql.lower())) & self._engagement.tables.keys()
        tables = {}
        for name in named - {*self._loaded, *self.withheld}:
            with suppress(InputError):  # the word may be a column's name; if not, `_build` gives the cause
                tables[name] = self._engagement.table(name)
        self._loaded |= tables.keys()
        while True:
            try:
                return self._process.call("select", deadline, sql, tables, into, rows)  # type: ignore[no-any-return]
            except SqlError as error:
                missing = _MISSING_TABLE.search(str(error)) if error.kind == "CatalogException" else None
                if not missing or missing[1].lower() in self._loaded:
                    raise
                self._build(missing[1].lower(), where, deadline)
            tables = {}

    def _build(self, name: str, where: str, deadline: float) -> None:
        if name in self.withheld:
            raise InputError(f"{where}: the table {name} holds answers, so only the rubric may read it.")
        if name in self._engagement.tables:
            self._engagement.table(name)
        if name not in self._views:
            cure = suggestion(name, [*self._engagement.tables, *self._views])
            cure = cure if len(cure) < 200 else "`tieout facts` lists the tables."
            raise InputError(f"{where}: {self._engagement.name} has no table or view {name!r}. {cure}")
        if name in self._building:
            raise InputError(f"{where}: views select from each other: {' > '.join([*self._building, name])}.")
        sql, file = self._views[name]
        self._building.append(name)
        try:
            with _explained(f"{file}, view {name}"):
                self._run(sql, f"{file}, view {name}", deadline, into=name)
        finally:
            self._building.pop()
        self._loaded.add(name)


@contextmanager
def _explained(where: str) -> Iterator[None]:
    try:
        yield
    except SqlError as error:
        cause, _, quoted = str(error).partition("\n\nLINE ")
        near = f" (SQL line {quoted.splitlines()[0].strip()[:120]})" if quoted else ""
        said = {
            "InterruptException": f"the query ran past {MAX_SECONDS:g} seconds. Simplify it.",
            "OutOfMemoryException": f"the query needs more than {MAX_MEGABYTES:,} MB of memory. Simplify it.",
            "PermissionException": "SQL may not reach files or the network. Select from the facts.",
        }.get(error.kind, " ".join(cause.split())[:400] + near)
        raise InputError(f"{where}: {said}") from None
