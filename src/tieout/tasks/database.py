"""SQL from strangers, over an engagement's facts: one SELECT, no files, no network, and limits."""

import re
import threading
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import duckdb

from tieout.engagements import Engagement
from tieout.errors import InputError
from tieout.tasks.model import Queries
from tieout.yamlfile import suggestion

MAX_SECONDS = 20.0
MAX_ROWS = 10_000
MAX_MEMORY = "1GB"
_MISSING_TABLE = re.compile(r'Table with name "?(\w+)"? does not exist')


@dataclass(frozen=True)
class Result:
    columns: list[str]
    rows: list[tuple[Any, ...]]


class _Engine(threading.local):
    """One for each thread, as it is slow to start. A connection's temporary tables are its own."""

    @cached_property
    def _root(self) -> duckdb.DuckDBPyConnection:
        root = duckdb.connect(
            config={
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
                "memory_limit": MAX_MEMORY,
                "python_enable_replacements": False,
                "temp_directory": "",
                "threads": 1,  # rows that a query leaves unordered then come in the same order every time
            }
        )
        root.execute(
            "set global TimeZone = 'UTC'; set enable_external_access = false; set lock_configuration = true"
        )
        return root

    def cursor(self) -> duckdb.DuckDBPyConnection:
        return self._root.cursor()


_ENGINE = _Engine()


class Database:
    """Tables and views load when a query first needs them, so a view may serve one industry only."""

    def __init__(self, engagement: Engagement) -> None:
        self.withheld: Collection[str] = ()
        """Fact tables that queries may not read for now."""
        self._engagement = engagement
        self._loaded: set[str] = set()
        self._views: dict[str, tuple[str, Path]] = {}
        self._building: list[str] = []
        self._connection = _ENGINE.cursor()

    def close(self) -> None:
        self._connection.close()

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
        with self._limited(where):
            cursor = self._run(sql, where)
            columns = [column[0] for column in cursor.description or []]
            rows = cursor.fetchmany(max_rows + 1)
        if len(rows) > max_rows:
            raise InputError(f"{where}: the query returns more than {max_rows:,} rows. Narrow it.")
        return Result(columns, rows)

    @contextmanager
    def _limited(self, where: str) -> Iterator[None]:
        done = threading.Event()

        def watch() -> None:
            wait = MAX_SECONDS
            while not done.wait(wait):
                self._connection.interrupt()
                wait = 0.05  # an interrupt that falls between two statements is lost

        threading.Thread(target=watch, daemon=True).start()
        try:
            with _explained(where):
                yield
        finally:
            done.set()

    def _run(self, sql: str, where: str, into: str | None = None) -> duckdb.DuckDBPyConnection:
        statements = self._connection.extract_statements(sql)
        if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
            raise InputError(f"{where}: the SQL must be one SELECT statement.")
        for name in set(re.findall(r"\w+", sql.lower())) & self._engagement.tables.keys() - self._loaded:
            if name not in self.withheld:
                self._connection.register(name, self._engagement.table(name))
                self._loaded.add(name)
        while True:
            try:
                return self._connection.execute(f'create temp table "{into}" as {sql}' if into else sql)
            except duckdb.CatalogException as error:
                missing = _MISSING_TABLE.search(str(error))
                if not missing or missing[1].lower() in self._loaded:
                    raise
                self._build(missing[1].lower(), where)

    def _build(self, name: str, where: str) -> None:
        if name in self.withheld:
            raise InputError(f"{where}: the table {name} holds answers, so only the rubric may read it.")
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
                self._run(sql, f"{file}, view {name}", into=name)
        finally:
            self._building.pop()
        self._loaded.add(name)


@contextmanager
def _explained(where: str) -> Iterator[None]:
    try:
        yield
    except duckdb.InterruptException:
        raise InputError(f"{where}: the query ran past {MAX_SECONDS:g} seconds. Simplify it.") from None
    except duckdb.OutOfMemoryException:
        raise InputError(f"{where}: the query needs more than {MAX_MEMORY} of memory. Simplify it.") from None
    except duckdb.PermissionException:
        raise InputError(f"{where}: SQL may not reach files or the network. Select from the facts.") from None
    except duckdb.Error as error:
        cause, _, quoted = str(error).partition("\n\nLINE ")
        near = f" (SQL line {quoted.splitlines()[0].strip()[:120]})" if quoted else ""
        raise InputError(f"{where}: {' '.join(cause.split())[:400]}{near}") from None
