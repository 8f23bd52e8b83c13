"""A workbook as a page shows it: recalculated, and formatted as Excel would."""

from dataclasses import dataclass

from tieout.errors import InputError
from tieout.grading import xlsx
from tieout.grading.formats import shown
from tieout.grading.formulas import Calculator
from tieout.grading.limits import Unreadable
from tieout.grading.workbook import Area, Formula, Sheet, Workbook, address

MAX_ROWS, MAX_COLUMNS = 1_000, 40


@dataclass(frozen=True, slots=True)
class CellView:
    address: str
    row: int
    column: int
    text: str
    formula: str | None
    numeric: bool
    bold: bool


@dataclass(frozen=True, slots=True)
class SheetView:
    name: str
    hidden: bool
    cells: list[CellView]
    widths: dict[int, float]
    merged: list[Area]
    truncated: bool
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()


def display(workbook: bytes) -> list[SheetView]:
    try:
        book = xlsx.read(workbook)
    except Unreadable as cause:
        raise InputError(str(cause)) from None
    calculator = Calculator(book)
    calculator.compute((sheet, *cell) for sheet in book.sheets for cell in _window(sheet))
    return [_view(sheet, book, calculator) for sheet in book.sheets]


def _window(sheet: Sheet) -> list[tuple[int, int]]:
    return [(y, x) for y, cells in sheet.rows.items() if y <= MAX_ROWS for x in cells if x <= MAX_COLUMNS]


def _view(sheet: Sheet, book: Workbook, calculator: Calculator) -> SheetView:
    cells = []
    for row, column in _window(sheet):
        written, style = sheet.get(row, column), sheet.style(row, column)
        value = calculator.value((sheet, row, column))
        text = shown(value, style.number_format, book.date1904)
        formula = f"={written.text}" if isinstance(written, Formula) else None
        cells.append(
            CellView(address(row, column), row, column, text, formula, type(value) is float, style.bold)
        )
    merged = [area for area in sheet.merged if area.bottom <= MAX_ROWS and area.right <= MAX_COLUMNS]
    truncated = len(cells) < sum(map(len, sheet.rows.values()))
    rows = frozenset(row for row in sheet.hidden_rows if row <= MAX_ROWS)
    columns = frozenset(column for column in sheet.hidden_columns if column <= MAX_COLUMNS)
    return SheetView(sheet.name, sheet.hidden, cells, sheet.widths, merged, truncated, rows, columns)
