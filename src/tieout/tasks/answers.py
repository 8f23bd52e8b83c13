"""One right answer for each cell that the key grades."""

from collections.abc import Mapping
from typing import TypeAlias

from tieout.errors import InputError
from tieout.grading import ANY, BLANK, Key, Table
from tieout.grading.following import followed
from tieout.grading.guide import members
from tieout.grading.key import Scalar
from tieout.grading.workbook import Fault
from tieout.tasks import findings

Answers: TypeAlias = dict[str, list[dict[str, Scalar]]]
"""The rows of each table, by its id. A cell that is absent stays empty."""
_BASIS = "These figures are the key's."


class TooFewRows(InputError):
    """A firm's own template has no room for the rows that are to be written in it."""


def answers(key: Key) -> Answers:
    """The keyed answers, and what no key holds and a paper cannot pass without."""
    found = keyed_answers(key)
    judged = {check.table for check in key.checks if check.judge}
    for table in key.tables:
        others = [column for column in table.columns if column.header not in table.key]
        if table.key:
            for row in found[table.id][len(table.prefilled) :]:
                if len(row) == len(table.key):  # a key alone commits to nothing
                    row[others[0].header] = "N/A"
        elif table.id in judged and (texts := [c.header for c in others if c.type == "text"]):
            found[table.id] = [{texts[0]: _BASIS} | (found[table.id] or [{}])[0]]
    return found


def keyed_answers(key: Key) -> Answers:
    """The prefilled rows, then the others. Of several right answers, the first that every check accepts."""
    found = {table.id: _rows(key, table) for table in key.tables}
    for check in key.checks:
        if check.findings:
            found |= findings.answers(key.table(check.table), check.findings)
    for check in (check for check in key.checks if check.follows):
        computed = {
            h: value for h, value in followed(check, key, found).items() if not isinstance(value, Fault)
        }
        found[check.table] = [(found[check.table] or [{}])[0] | computed]
    return found


def identity(row: Mapping[str, Scalar | list[Scalar]], table: Table) -> tuple[str, ...]:
    return tuple(str(members(row.get(header, ""))[0]).casefold() for header in table.key)


def _rows(key: Key, table: Table) -> list[dict[str, Scalar]]:
    options = {identity(row, table): {h: [value] for h, value in row.items()} for row in table.prefilled}
    for check in key.checks:
        if check.table == table.id and check.answers:
            for row in check.answers[0]:
                cells = options.setdefault(identity(row.values, table), {})
                for header, value in row.values.items():
                    if value != ANY:
                        earlier = cells.get(header, members(value))
                        cells[header] = [each for each in earlier if each in members(value)] or earlier
    return [{h: right[0] for h, right in cells.items() if right[0] != BLANK} for cells in options.values()]
