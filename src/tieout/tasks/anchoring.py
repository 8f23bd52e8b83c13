"""Tie a table to the cells of a firm's template that its YAML names, so that it needs no title."""

from datetime import date
from pathlib import Path

from tieout.errors import InputError
from tieout.grading import Table, xlsx
from tieout.grading.anchors import header_rows, places, wording
from tieout.grading.columns import as_text
from tieout.grading.key import Anchor, Mark, Scalar
from tieout.grading.limits import MAX_FILE_BYTES, Unreadable
from tieout.grading.workbook import Formula, Sheet, Workbook, address, column_number, position, serial_date
from tieout.tasks import model

_HEADER_ROWS = 3


def read(path: Path) -> Workbook:
    if not path.is_file():
        raise InputError(f"There is no file {path}. Check the path.")
    try:
        with path.open("rb") as file:
            return xlsx.read(file.read(MAX_FILE_BYTES + 1))
    except Unreadable as cause:
        raise InputError(f"{path}: {cause}") from None


def corner(sheet: Sheet, row: int, column: int) -> tuple[int, int]:
    """The cell that holds what a merged one shows."""
    areas = (a for a in sheet.merged if a.top <= row <= a.bottom and a.left <= column <= a.right)
    return next(((area.top, area.left) for area in areas), (row, column))


def label_of(sheet: Sheet, row: int, column: int) -> tuple[int, int] | None:
    """The nearest words to the left of a cell, or else just above it."""
    left = [(row, x) for x in reversed(sheet.visible.get(row, {})) if x < column]
    above = [corner(sheet, y, column) for y in (row - 1, row - 2)]
    worded = (
        (y, x) for y, x in (*left, *above) if isinstance(text := sheet.get(y, x), str) and _is_a_label(text)
    )
    return next(worded, None)


def _is_a_label(text: str) -> bool:
    return sum(map(str.isalpha, text)) > 1 and not text.strip().startswith(("[", "<"))


def anchored(stated: model.Table, table: Table, book: Workbook, where: str) -> Table:
    sheet = book.by_name.get(table.sheet.casefold())
    if sheet is None or sheet.hidden:
        names = ", ".join(each.name for each in book.sheets if not each.hidden)
        raise InputError(f"{where}: the template has no sheet {table.sheet!r}. It has {names}.")
    at = {header: column.at or "" for header, column in stated.columns.items()}
    if not table.key:
        marks = {label: _form_mark(sheet, cell, where) for label, cell in at.items()}
        return table.model_copy(update={"anchor": Anchor(marks=marks, at=at)})
    rows, columns = stated.row_numbers, {header: column_number(letters) for header, letters in at.items()}
    marks = {}
    top = _headers_end(sheet, rows[0], list(columns.values()))
    for header, x in columns.items():
        cells = (corner(sheet, y, x) for y in range(top, top - _HEADER_ROWS, -1))
        y, left = next((cell for cell in cells if cell[1] in sheet.visible.get(cell[0], ())), (0, 0))
        if not y:
            raise InputError(
                f"{where}: no header stands above {address(rows[0], x)}. Correct `at` or `rows`."
            )
        text = wording(sheet.get(y, left))
        nth = places(sheet, text, range(y, y + 1)).index((y, left))
        marks[header] = Mark(text=text, nth=nth, down=top - y, right=x - left)
    span = range(min(columns.values()), max(columns.values()) + 1)
    worded = [
        (y, x, wording(cell))
        for y, cells in sheet.visible.items()
        for x, cell in cells.items()
        if y > top and y not in rows and x <= span[-1] and isinstance(cell, str)
    ]
    after = next((each for each in worded if each[0] > rows[-1] and each[1] in span), None)
    after = after or next((each for each in worded if each[0] > rows[-1]), None)
    end = after and Mark(
        text=after[2], nth=[p for p in places(sheet, after[2]) if p[0] > top].index(after[:2])
    )
    given = [
        {header: _given(sheet, y, columns[header], table.column(header).type, book) for header in table.key}
        for y in rows
    ]
    anchor = Anchor(
        marks=marks,
        nth=[row for row, _ in header_rows(sheet, marks)].index(top),
        end=end,
        fixed=sorted({text for y, x, text in worded if y < rows[-1] and x in span} - _texts(sheet, rows)),
        at=at,
        rows=rows,
    )
    prefilled = [row for row in given if "" not in row.values()]
    return table.model_copy(update={"anchor": anchor, "prefilled": prefilled})


def _headers_end(sheet: Sheet, first: int, columns: list[int]) -> int:
    """Headings of sections, and empty rows, may stand between the headers and the first item."""
    for row in range(first - 1, max(0, first - 5), -1):
        cells = {corner(sheet, row, x) for x in columns}
        if sum(sheet.get(*cell) is not None for cell in cells) > 1:
            return row
    return first - 1


def _texts(sheet: Sheet, rows: list[int]) -> set[str]:
    return {wording(cell) for row in rows for cell in sheet.visible.get(row, {}).values()}


def _form_mark(sheet: Sheet, cell: str, where: str) -> Mark:
    row, column = position(cell)
    label = label_of(sheet, row, column)
    if label is None or label[1] not in sheet.visible.get(label[0], ()):
        raise InputError(f"{where}: no label stands to the left of {cell} or above it. Correct `at`.")
    text = wording(sheet.get(*label))
    return Mark(text=text, nth=places(sheet, text).index(label), down=row - label[0], right=column - label[1])


def _given(sheet: Sheet, row: int, column: int, kind: str, book: Workbook) -> Scalar:
    cell = sheet.get(row, column)
    if cell is None or isinstance(cell, Formula):
        return ""
    if isinstance(cell, float) and kind == "date":
        return (serial_date(cell, book.date1904) or date.min).isoformat()
    return cell if isinstance(cell, float) and kind in model.NUMERIC else as_text(cell).strip()
