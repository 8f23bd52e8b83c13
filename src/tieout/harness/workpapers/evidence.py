"""Why a check was missed: whether the trace shows the agent opening the documents that prove it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from tieout.grading import CheckResult, Grade, Key
from tieout.grading.guide import members
from tieout.harness.record import MissCause

_LISTS_ONLY = re.compile(r"\s*(?:(?:ls|tree|du|stat|file|wc|sort|uniq|cd|pwd|echo|find)\b|$)")
_FILTERS = re.compile(r"\|\s*(?:grep|head|tail|sed|awk|cut)\b[^|;&\n]*")
_MAY_READ_MANY = re.compile(
    r"[*?]|glob|walk|listdir|scandir|iterdir|xargs|-exec|grep\s+-\w*[rR]|\brg\b|\$[{(\w]|\bf['\"]|\.format\(|join\("
)


@dataclass(frozen=True)
class Step:
    """One tool call, and what came back."""

    tool: str
    command: str
    output: str


class Trace:
    def __init__(self, taken: Sequence[Step], withheld: Collection[str] = ()) -> None:
        """`withheld` are the documents that never reached the binder."""
        self._withheld = withheld
        reading = [step for step in taken if step.tool != "ask_client" and not _only_lists(step.command)]
        self._named = "\n".join(
            [step.command for step in reading]
            + [line for step in reading for line in re.findall(r"^OPENED .*", step.output, re.MULTILINE)]
        ).replace("\\ ", " ")
        self._sweeps = [
            step
            for step in reading
            if _MAY_READ_MANY.search(step.command)
            or ("OPENED " in step.output and "[output cut" in step.output)
        ]
        self._blind = not taken

    def opened(self, document: str) -> bool | None:
        """None where a loop, a wildcard or a search may have read it."""
        path = PurePosixPath(document)
        if document in self._withheld:
            return False
        if path.name in self._named and re.search(rf"(?<![\w-]){re.escape(path.name)}", self._named):
            return True
        return None if any(_may_cover(step.command, path) for step in self._sweeps) else False

    def causes(self, grade: Grade, key: Key) -> dict[str, MissCause]:
        """By missed check. One unopened document spoils other checks too, and they are put down to it."""
        missed = [check for check in grade.checks if check.status == "missed"]
        if grade.unreadable:
            return {check.id: "unknown" for check in missed}
        # The first check to miss a row explains it. In particular, an item that was misjudged off a list was
        # never tested, which is no failure to retrieve.
        own: dict[str, MissCause] = {}
        passed_over, spoiled = set[tuple[str, str]](), set[tuple[str, str]]()
        for check in missed:
            cells = [cell for cell in check.cells if (check.table, cell.row) not in passed_over]
            rest = check.model_copy(update={"cells": cells})
            explained = _missed_rows(check) and not _missed_rows(rest)
            own[check.id] = "misjudged" if explained else self.cause(rest, key)
            if own[check.id] == "never_retrieved":
                spoiled |= _missed_rows(rest)
            elif own[check.id] == "misjudged":
                passed_over |= {(check.table, c.row) for c in cells if not c.ok and not c.cell} - spoiled
        forms = {table.id for table in key.tables if not table.key}
        for check in missed if "never_retrieved" in own.values() else ():
            sums_up = check.table in forms or (check.table and not _needed(check, key))
            if sums_up or (_missed_rows(check) and _missed_rows(check) <= spoiled):
                own[check.id] = "never_retrieved"
        return own

    def cause(self, check: CheckResult, key: Key) -> MissCause:
        groups = _needed(check, key)
        if not groups or self._blind:
            return "unknown"
        seen = [[self.opened(document) for document in group] for group in groups]
        if any(all(each is False for each in group) for group in seen):
            return "never_retrieved"
        return "misjudged" if all(any(group) for group in seen) else "unknown"


def _missed_rows(check: CheckResult) -> set[tuple[str, str]]:
    return {(check.table, cell.row) for cell in check.cells if not cell.ok}


def _needed(check: CheckResult, key: Key) -> list[list[str]]:
    """The evidence for the miss, as groups of which one document each would have done.

    Where every row that was missed has a source in the key, it is those. Otherwise it is all the check's.
    """
    missed = {cell.row for cell in check.cells if not cell.ok}
    sources = [
        (cell.row, [str(path) for path in members(cell.expected) if path in key.binder])
        for cell in check.cells
        if cell.type == "document" and cell.row in missed and cell.expected
    ]
    if missed and missed == {row for row, paths in sources if paths}:
        proving = [
            [[path] for path in paths if path in check.evidence] or [paths] for _, paths in sources if paths
        ]
        return [group for groups in proving for group in groups]
    return [[document] for document in check.evidence]


def _only_lists(command: str) -> bool:
    parts = re.split(r"[;|&\n]+", _FILTERS.sub("", re.sub(r"\d?>&\d", "", command)))
    return not re.search(r"-exec|\$\(|`", command) and all(_LISTS_ONLY.match(part) for part in parts)


def _may_cover(command: str, document: PurePosixPath) -> bool:
    """A command that names only other folders of the binder did not read this one."""
    folders = re.findall(r"binder((?:/[\w -]+(?=/))*)", command)
    return not folders or any(f"/{document}".startswith(f"{folder}/") for folder in folders)
