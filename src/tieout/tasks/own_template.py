"""A firm's own Excel template. Its tables are found by their headers, or by their anchors."""

import io
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from pathlib import Path

import openpyxl
from openpyxl.cell import Cell
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from tieout.errors import InputError
from tieout.grading import NO_ITEMS, Column, Table
from tieout.grading.key import Scalar
from tieout.grading.layout import by_spelling, spelling
from tieout.grading.words import squeezed
from tieout.grading.workbook import column_number, position
from tieout.tasks import formulas
from tieout.tasks.answers import Answers, TooFewRows, identity
from tieout.tasks.lengthening import lengthen

MAX_UNPACKED_BYTES = 20_000_000


def workbook(path: Path, tables: Sequence[Table], answers: Answers | None = None) -> bytes:
    """The file with the given cells, or all the answers, written in. With nothing to write, its own bytes."""
    book = opened(path)
    places = [(table, *_locate(book, table, path)) for table in tables if not table.anchor]
    if answers is None and not any(table.prefilled for table, *_ in places):
        return path.read_bytes()
    for table, sheet, headers in places:
        rows = table.prefilled if answers is None else answers.get(table.id, [])
        if table.key:
            _write_list(sheet, headers, table, rows, answers is not None, path)
        elif rows:
            _write_row(
                {h: _right_of(sheet, cell) for h, cell in headers.items()}, table, rows[0], bool(answers)
            )
    if answers is not None:
        _write_anchored(book, tables, answers)
    return _saved(book)


def _write_anchored(book: openpyxl.Workbook, tables: Sequence[Table], answers: Answers) -> None:
    """Rows are added first, from the foot of each sheet up, where a list has more items than room."""
    anchored = [(table, table.anchor, answers.get(table.id, [])) for table in tables if table.anchor]
    sheets = {sheet.title.casefold(): sheet for sheet in book.worksheets}
    added: dict[tuple[str, int], int] = {}
    for table, anchor, rows in anchored:
        if table.key and len(rows) > len(anchor.rows):
            place = table.sheet.casefold(), anchor.rows[-1]
            added[place] = max(added.get(place, 0), len(rows) - len(anchor.rows))
    for (name, row), count in sorted(added.items(), reverse=True):
        lengthen(sheets[name], row, count)
    for table, anchor, rows in anchored:
        name = table.sheet.casefold()

        def moved(row: int, name: str = name) -> int:
            return row + sum(count for (own, after), count in added.items() if own == name and after < row)

        sheet = sheets[name]
        if not table.key:
            cells = {header: position(cell) for header, cell in anchor.at.items()}
            _write_row(
                {h: _cell(sheet, moved(y), x) for h, (y, x) in cells.items()}, table, (rows or [{}])[0], True
            )
            continue
        columns = {header: column_number(letters) for header, letters in anchor.at.items()}
        last = moved(anchor.rows[-1])
        room = [*map(moved, anchor.rows), *range(last + 1, last + 1 + added.get((name, anchor.rows[-1]), 0))]
        # The items that the template gives come first, in its order.
        room.sort(key=lambda y: any(sheet.cell(y, columns[header]).value is None for header in table.key))
        no_items: list[dict[str, Scalar]] = [{table.key[0]: NO_ITEMS}]
        for y, values in zip(room, rows or no_items, strict=False):
            own = {
                h: v
                for h, v in values.items()
                if h not in table.key or sheet.cell(y, columns[h]).value is None
            }
            _write_row({h: _cell(sheet, y, x) for h, x in columns.items()}, table, own, True)


def opened(path: Path) -> openpyxl.Workbook:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"{path} unpacks to more than {MAX_UNPACKED_BYTES:,} bytes. Trim it.")
        return openpyxl.load_workbook(io.BytesIO(path.read_bytes()))
    except FileNotFoundError:
        raise InputError(f"The template {path} does not exist. Give its path from the task's file.") from None
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError, TypeError, ValueError):
        raise InputError(
            f"The template {path} cannot be read. Save it as an Excel workbook (.xlsx)."
        ) from None


def _saved(book: openpyxl.Workbook) -> bytes:
    """Without the time of day, which `Workbook.save` would stamp on the file and on each of its parts."""
    stamped, plain = io.BytesIO(), io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(stamped, "w")).save()
    with zipfile.ZipFile(stamped) as parts, zipfile.ZipFile(plain, "w") as archive:
        for name in parts.namelist():
            archive.writestr(zipfile.ZipInfo(name), parts.read(name), zipfile.ZIP_DEFLATED)
    return plain.getvalue()


def _used(sheet: Worksheet) -> list[Cell]:
    # iter_rows would create every cell up to the furthest one.
    return [cell for _, cell in sorted(sheet._cells.items()) if cell.value is not None]


def _locate(book: openpyxl.Workbook, table: Table, path: Path) -> tuple[Worksheet, dict[str, Cell]]:
    """The row that holds a list's headers, or the column that holds a form's labels."""
    wanted = by_spelling(column.header for column in table.columns)
    candidates: list[tuple[tuple[int, bool, bool], Worksheet, dict[str, Cell]]] = []
    for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
        cells = _used(sheet)
        start = next((cell.row for cell in cells if squeezed(str(cell.value)) == squeezed(table.title)), 0)
        lines: dict[int, dict[str, Cell]] = {}
        for cell in sorted(cells, key=lambda cell: cell.row < start):
            if header := wanted.get(spelling(str(cell.value), wanted) or ""):
                lines.setdefault(cell.row if table.key else cell.column, {}).setdefault(header, cell)
        for found in lines.values():
            titled = 0 < start <= min(cell.row for cell in found.values())
            candidates.append(((len(found), titled, sheet.title == table.sheet), sheet, found))
    best = max(candidates, key=lambda candidate: candidate[0], default=None)
    if best and len(best[2]) == len(table.columns):
        return best[1], best[2]
    missing = ", ".join(repr(header) for header in wanted.values() if not best or header not in best[2])
    line = "row of headers" if table.key else "column of labels"
    raise InputError(f"{path}, table {table.id}: its {line} lacks {missing}. Spell them as the task does.")


def _right_of(sheet: Worksheet, label: Cell) -> Cell:
    ends = [area.max_col for area in sheet.merged_cells.ranges if label.coordinate in area]
    return _cell(sheet, label.row, max(ends, default=label.column) + 1)


def _cell(sheet: Worksheet, row: int, column: int) -> Cell:
    cell = sheet.cell(row, column)
    if not isinstance(cell, Cell):
        raise InputError(
            f"In the template, {sheet.title}!{cell.coordinate} is merged into another. Unmerge it."
        )
    return cell


def _write_list(
    sheet: Worksheet,
    headers: Mapping[str, Cell],
    table: Table,
    rows: Sequence[Mapping[str, Scalar]],
    completed: bool,
    path: Path,
) -> None:
    corner = min(headers.values(), key=lambda cell: cell.column)
    ends = [area.max_row for area in sheet.merged_cells.ranges if corner.coordinate in area]
    first = max(ends, default=corner.row) + 1
    columns = {cell.column for cell in headers.values()}
    taken = {c.row for c in _used(sheet) if c.row >= first and c.column in columns and c.data_type != "f"}

    def key_at(row: int) -> tuple[str, ...]:
        return identity({h: str(sheet.cell(row, headers[h].column).value) for h in table.key}, table)

    wanted = {identity(values, table) for values in rows}
    typed = {key_at(row): row for row in sorted(taken, reverse=True) if key_at(row) in wanted}
    end = min(taken - set(typed.values()), default=first + len(rows) + len(typed) + 1)
    free: Iterator[int] = (row for row in range(first, end) if row not in taken)
    for values in rows:
        row = typed.get(identity(values, table), end)
        row = row if row < end else next(free, end)
        if row == end:
            raise TooFewRows(
                f"{path}, table {table.id}: it has too few rows for {len(rows)} items. Add some."
            )
        _write_row(
            {h: _cell(sheet, row, cell.column) for h, cell in headers.items()}, table, values, completed
        )
    if completed and not rows and first not in taken:
        _cell(sheet, first, corner.column).value = NO_ITEMS


def _write_row(
    cells: Mapping[str, Cell], table: Table, values: Mapping[str, Scalar], completed: bool
) -> None:
    addresses = {header: cell.coordinate for header, cell in cells.items()} if completed else {}
    for header, value in values.items():
        column = table.column(header)
        if formula := formulas.live(column, values, addresses):
            cells[header].value = formula
        else:
            _write_value(cells[header], column, value)


def _write_value(cell: Cell, column: Column, value: Scalar) -> None:
    if column.type == "date" and str(value)[:4].isdigit():
        cell.value = date.fromisoformat(str(value))
    else:
        cell.value = value
        if isinstance(value, str):
            cell.data_type = "s"  # text that starts with = stays text
