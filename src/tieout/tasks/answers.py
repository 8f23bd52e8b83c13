"""One right answer for each cell that the key grades."""

from collections.abc import Mapping
from typing import TypeAlias

from tieout.grading import ANY, BLANK, Key, Table
from tieout.grading.guide import members
from tieout.grading.key import Scalar

Answers: TypeAlias = dict[str, list[dict[str, Scalar]]]
"""The rows of each table, by its id. A cell that is absent stays empty."""


def answers(key: Key) -> Answers:
    """The prefilled rows, then the others. Of several right answers, the first that every check accepts."""
    return {table.id: _rows(key, table) for table in key.tables}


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
