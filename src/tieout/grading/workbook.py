"""A workbook in memory. It is sparse, so a stray cell at XFD1048576 costs what any other does."""

import re
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

LAST_ROW = 1_048_576
LAST_COLUMN = 16_384


@dataclass(frozen=True, slots=True)
class Fault:
    """What stands in a cell that has no usable value."""

    text: str
    """The error as a spreadsheet shows it, or a word for the fault."""
    reason: str = ""
    """Empty for a plain error value, which is the only kind that IFERROR may catch."""
    ours: bool = False
    """Whether we failed to compute it. Such a cell is never counted against the preparer."""

    def explain(self) -> str:
        return self.reason or f"it is the error value {self.text}"


class Formula(NamedTuple):
    text: str
    shift: tuple[int, int] = (0, 0)
    """Rows and columns from the cell in which a shared formula is written."""
    element: tuple[int, int] | None = None
    """The cell's place within an array formula's result."""


Value = float | str | bool | Fault | None


class Area(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int


class Style(NamedTuple):
    number_format: str = "General"
    bold: bool = False
    font_size: float = 11
    shrinks: bool = False
    struck: bool = False


_PLAIN = Style()


@dataclass(eq=False)
class Sheet:
    name: str
    hidden: bool = False
    rows: dict[int, dict[int, Value | Formula]] = field(default_factory=dict)
    """Filled cells by row and column, both counted from 1 and in order."""
    styles: dict[int, dict[int, Style]] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    widths: dict[int, float] = field(default_factory=dict)
    merged: list[Area] = field(default_factory=list)

    def get(self, row: int, column: int) -> Value | Formula:
        cells = self.rows.get(row)
        return cells.get(column) if cells else None

    def style(self, row: int, column: int) -> Style:
        styles = self.styles.get(row)
        return (styles and styles.get(column)) or _PLAIN

    @cached_property
    def visible(self) -> dict[int, dict[int, Value | Formula]]:
        """The cells that a reviewer would see."""
        if self.hidden:
            return {}
        rows = {row: cells for row, cells in self.rows.items() if row not in self.hidden_rows}
        if not self.hidden_columns:
            return rows
        return {
            row: shown
            for row, cells in rows.items()
            if (
                shown := {column: cell for column, cell in cells.items() if column not in self.hidden_columns}
            )
        }

    @cached_property
    def columns(self) -> dict[int, list[int]]:
        """The filled rows of each column, in order."""
        filled: dict[int, list[int]] = {}
        for row, cells in self.rows.items():
            for column in cells:
                filled.setdefault(column, []).append(row)
        return filled


class ListObject(NamedTuple):
    """An Excel table, which formulas may refer to by name."""

    sheet: Sheet
    body: Area
    headers: list[str]


@dataclass(eq=False)
class Workbook:
    sheets: list[Sheet] = field(default_factory=list)
    date1904: bool = False
    strikes: bool = False
    """Whether any style is struck through. Most workbooks have none, and their cells need not be asked."""
    names: dict[tuple[str | None, str], str] = field(default_factory=dict)
    """Defined names, by the sheet that they are local to and the name in lower case."""
    lists: dict[str, ListObject] = field(default_factory=dict)

    @cached_property
    def by_name(self) -> dict[str, Sheet]:
        return {sheet.name.casefold(): sheet for sheet in self.sheets}


def day_zero(date1904: bool = False) -> date:
    return date(1904, 1, 1) if date1904 else date(1899, 12, 30)


def serial_date(serial: float, date1904: bool = False) -> date | None:
    if not 0 < serial < 2_900_000:
        return None
    return day_zero(date1904) + timedelta(days=int(serial + 1e-8))


@cache
def column_letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (column_letters(before) if before else "") + chr(65 + last)


@cache
def column_number(letters: str) -> int:
    if not re.fullmatch("[A-Za-z]{1,3}", letters):
        raise ValueError(f"{letters[:20]!r} is not a column")
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters.upper())))


@lru_cache(maxsize=65_536)
def address(row: int, column: int) -> str:
    return f"{column_letters(column)}{row}"


def position(cell: str) -> tuple[int, int]:
    letters = cell.rstrip("0123456789")
    return int(cell[len(letters) :]), column_number(letters)


def area(reference: str) -> Area:
    first, _, last = reference.replace("$", "").partition(":")
    return Area(*position(first), *position(last or first))
