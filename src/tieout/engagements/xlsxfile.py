"""Read a workbook's one table: what its CSV would give, but with no figure rounded for display."""

import re
import warnings
import zipfile
from contextlib import closing
from datetime import date, time
from decimal import Decimal
from pathlib import Path
from typing import Any

import openpyxl
import pyarrow as pa

from tieout.engagements.grid import Line, table_of
from tieout.errors import InputError

MAX_UNPACKED_MB = 200


def read_xlsx(path: Path) -> pa.Table:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MB * 10**6:
                raise InputError(f"{path} unpacks to more than {MAX_UNPACKED_MB} MB. Save it as CSV UTF-8.")
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which are not read
            sheets = _sheets(path)
    except (zipfile.BadZipFile, KeyError, ValueError, TypeError, SyntaxError) as error:
        raise InputError(
            f"{path} cannot be read ({error}). Save it as an Excel workbook (.xlsx), with no password."
        ) from None
    tables = {title: lines for title, lines in sheets.items() if _is_a_table(lines)} or sheets
    if len(tables) > 1:
        raise InputError(f"{path} has data on the sheets {', '.join(tables)}. Give each table its own file.")
    return table_of(next(iter(tables.values()), []), path, "row")


def _is_a_table(lines: list[Line]) -> bool:
    """A cover or a sheet of notes has one cell to a row."""
    return sum(sum(map(bool, cells)) > 1 for _, cells in lines) > 1


def _sheets(path: Path) -> dict[str, list[Line]]:
    """The visible sheets that hold anything."""
    with (
        closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as values,
        closing(openpyxl.load_workbook(path, read_only=True)) as formulas,
    ):
        read = {
            sheet.title: _lines(sheet, formulas[sheet.title], path)
            for sheet in values.worksheets
            if sheet.sheet_state == "visible"
        }
    return {title: lines for title, lines in read.items() if lines}


def _lines(values: Any, formulas: Any, path: Path) -> list[Line]:
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # some programs state too few rows
    lines = []
    for number, (row, written) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
        for cell, source in zip(row, written, strict=True):
            # A formula that gives "" has no value either, but is marked as text.
            if source.data_type == "f" and cell.value is None and cell.data_type == "n":
                raise InputError(
                    f"{path}, cell {source.coordinate}: its formula has no saved value. "
                    "Open the file in Excel and save it."
                )
        if any(cells := [_text(cell) for cell in row]):
            lines.append((number, cells))
    return lines


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, date | time):
        return value.isoformat().partition(".")[0]
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value).strip()
    if abs(value) >= 1e15:  # Excel keeps 15 digits, so this was a longer number or code
        return f"{value:.5E}"
    if re.fullmatch("00+", cell.number_format) and value == int(value):  # a code, shown with its zeros
        return f"{int(value):0{len(cell.number_format)}}"
    number = Decimal(f"{round(value, 12):.15g}")
    shown = re.search(r"\.(0+)", cell.number_format)
    places = max(-int(number.as_tuple().exponent), len(shown[1]) if shown else 0)
    return f"{number:.{min(places, 18)}f}"
