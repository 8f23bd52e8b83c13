"""The documents that an auditor has paid for, and those that it still wants."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple


class Paper(NamedTuple):
    reference: str
    path: str
    facts: dict[str, Any]


class Pending(Exception):
    """The work on one suspect waits for documents."""


class Papers:
    """What was asked for is kept in a file, since in a sandbox the program ends whenever it has to ask."""

    def __init__(self, workdir: Path) -> None:
        self._binder, self._file = workdir / "binder", workdir / ".asked.json"
        self._asked: set[str] = set(json.loads(self._file.read_bytes())) if self._file.exists() else set()
        self._wanted: dict[str, list[str]] = {}
        guide = (self._binder / "planning" / "guide.md").read_text(encoding="utf-8")
        self.prices = {kind: float(h) for kind, h in re.findall(r"^\| `(\w+)` \| ([\d.]+) \|", guide, re.M)}

    def first(self, kind: str, references: Iterable[str], count: int = 1) -> list[Paper]:
        """The first of these that are on file. After three that are not, it makes do with fewer."""
        found, missing, absent = list[Paper](), list[str](), 0
        for reference in references:
            if len(found) + len(missing) == count or absent == 3:
                break
            stem = f"evidence/{kind}_{reference}"
            if (typed := self._binder / f"{stem}.json").exists():
                found.append(Paper(reference, f"{stem}.pdf", json.loads(typed.read_bytes())["facts"]))
            elif f"{kind} {reference}" in self._asked:
                absent += 1
            else:
                missing.append(reference)
        if missing:
            self._wanted.setdefault(kind, []).extend(missing)
            raise Pending
        return found

    def take_wanted(self) -> dict[str, list[str]]:
        """By kind. From now on they count as asked for."""
        wanted, self._wanted = {kind: list(dict.fromkeys(ids)) for kind, ids in self._wanted.items()}, {}
        self._asked |= {f"{kind} {reference}" for kind, ids in wanted.items() for reference in ids}
        self._file.write_text(json.dumps(sorted(self._asked)), encoding="utf-8")
        return wanted
