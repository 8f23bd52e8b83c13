"""From a user's rows of text to a table: its title, its headers, and rows that are not facts."""

import re
from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from tieout.engagements.columns import BadCell, slashed_dates, typed
from tieout.errors import InputError

Line = tuple[int, list[str]]
"""A row's number in its file, and its cells."""
_TOTAL = re.compile(r"(grand |sub-? ?)?totals?:?", re.IGNORECASE)


def table_of(lines: Sequence[Line], path: Path, unit: str) -> pa.Table:
    """`unit` is what the file's numbers count: a line or a row."""
    filled = _below_title([(number, row) for number, row in lines if any(row)])
    if not filled:
        raise InputError(f"{path} is empty. Its first row must name the columns.")
    (first, headers), *body = filled
    named = {index: header for index, header in enumerate(headers) if header}
    if len({name.lower() for name in named.values()}) < len(named):
        raise InputError(f"{path}, {unit} {first}: two columns have the same name. Rename one.")
    for number, row in body:
        if fault := _fault(row, named):
            raise InputError(f"{path}, {unit} {number}: {fault}.")
    slashed = slashed_dates(cell for _, row in body for cell in row)
    columns = {}
    for index, header in named.items():
        cells = [row[index] if index < len(row) else "" for _, row in body]
        try:
            columns[header] = typed(header, cells, slashed)
        except BadCell as error:
            number = body[cells.index(error.cell)][0]
            raise InputError(f"{path}, {unit} {number}, column {header}: {error}.") from None
    return pa.table(columns)


def _below_title(lines: list[Line]) -> list[Line]:
    """A title is rows of one cell, above a row of names."""
    for at, (number, row) in enumerate(lines[:10]):
        if len(names := [cell for cell in row if cell]) > 1:
            # Two cells straight below one may be a table of one column, with a comma in a value.
            set_apart = len(names) > 2 or number > lines[at - 1][0] + 1
            are_names = all(re.match(r"[^\W\d]|#", name) for name in names)
            return lines[at:] if set_apart and are_names else lines
    return lines


def _fault(row: list[str], named: dict[int, str]) -> str | None:
    given = {index: cell for index, cell in enumerate(row) if cell}
    if stray := [cell for index, cell in given.items() if index not in named]:
        return (
            f"{stray[0]!r} is under no column name. One row must name every column, with at most a title "
            "above it, and in a CSV a value that holds a comma needs quotes"
        )
    if given == named:
        return "the column names are repeated. Remove this row"
    if len(named) > 1 and _TOTAL.fullmatch(next(iter(given.values()))):
        return "a total would be read as a fact. Remove this row"
    return None
