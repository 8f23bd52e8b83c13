"""The workpaper template: its tables are found by title, and grow to hold what is written in them."""

import re
from collections.abc import Iterator
from copy import copy
from decimal import Decimal
from itertools import count, takewhile
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.worksheet import Worksheet

from .reading import Reading
from .schedules import REFERENCE, Column, Entry, Row, Schedule, Total

NO_ITEMS = "No items"


class Workpaper:
    def __init__(self, file: Path) -> None:
        self._file, self._book = file, openpyxl.load_workbook(file)
        self.task: str = self._book.properties.subject or ""
        self.tables: dict[str, Schedule] = {}
        self.forms: dict[str, Row] = {}
        self._form_sheets: dict[str, str] = {}

    def titles(self) -> list[str]:
        """The tables and forms on offer. They may differ by industry."""
        return [title for title, _, _ in self._places()]

    def table(self, title: str) -> Schedule:
        if title not in self.tables:
            sheet, top = self._find(title)
            columns = {
                str(cell.value): self._column(cell, sheet.cell(top + 1, cell.column), cell.column)
                for cell in sheet[top]
                if cell.value
            }
            body = _ruled_from(sheet, top + 1)
            totalled = bool(body) and sheet.cell(body[-1], 1).value == "Total"
            table = Schedule(sheet.title, columns, top + 1, len(body) - totalled, totalled)
            for y in body[: table.room]:
                given = {name: sheet.cell(y, column.position).value for name, column in columns.items()}
                if any(value is not None for value in given.values()):
                    table.rows.append(Row(columns, given))
            self.tables[title] = table
        return self.tables[title]

    def form(self, title: str) -> Row:
        if title not in self.forms:
            sheet, top = self._find(title)
            lines = {str(sheet.cell(y, 1).value): y for y in _ruled_from(sheet, top)}
            columns = {name: self._column(sheet.cell(y, 1), sheet.cell(y, 2), y) for name, y in lines.items()}
            self.forms[title] = Row(columns, {name: sheet.cell(y, 2).value for name, y in lines.items()})
            self._form_sheets[title] = sheet.title
        return self.forms[title]

    def rows(self) -> list[Row]:
        """Every row and form that the procedure has taken up."""
        return [*(row for table in self.tables.values() for row in table), *self.forms.values()]

    def _places(self) -> Iterator[tuple[str, Worksheet, int]]:
        """A title stands over a ruled block, perhaps with a line of guidance between them."""
        for sheet in self._book.worksheets:
            for y in range(2, sheet.max_row + 1):
                if _ruled(sheet, y) and not _ruled(sheet, y - 1):
                    above = (sheet.cell(at, 1) for at in range(y - 1, max(y - 4, 0), -1))
                    if title := next((cell.value for cell in above if cell.value and cell.font.b), None):
                        yield str(title), sheet, y

    def _find(self, title: str) -> tuple[Worksheet, int]:
        for found, sheet, top in self._places():
            if found == title:
                return sheet, top
        raise KeyError(f"The template has no {title!r}, only {self.titles()}")

    def _column(self, label: Any, cell: Any, position: int) -> Column:
        choices: list[str] = []
        for validation in cell.parent.data_validations.dataValidation:
            if validation.type == "list" and validation.formula1[0] == '"' and cell.coordinate in validation:
                choices = validation.formula1.strip('"').split(",")
        stated = re.search(r"=\s*(.*\[.*)", label.comment.text if label.comment else "")
        return Column(position, cell.number_format, choices, stated[1] if stated else "")

    def save(self) -> None:
        added: list[tuple[str, int, int]] = []
        for table in sorted(self.tables.values(), key=lambda table: -table.first):
            if (extra := len(table.rows) - table.room) > 0:
                _lengthen(self._book[table.sheet], table.first + table.room - 1, extra)
                added.append((table.sheet, table.first + table.room - 1, extra))

        def moved(sheet: str, y: int) -> int:
            return y + sum(extra for name, last, extra in added if name == sheet and last < y)

        def span(table: Schedule, column: str) -> str:
            letter, top = get_column_letter(table.columns[column].position), moved(table.sheet, table.first)
            return f"{letter}{top}:{letter}{top + max(table.room, len(table.rows)) - 1}"

        def write(sheet: Worksheet, row: Row, addresses: dict[str, str]) -> None:
            for name, address in addresses.items():
                cell, entry = sheet[address], row.entries.get(name)
                if formula := row.formula(name):
                    cell.value = "=" + REFERENCE.sub(lambda match: addresses[match[1]], formula)
                elif isinstance(entry, Total):
                    cell.value = (
                        f"=SUM({quote_sheetname(entry.table.sheet)}!{span(entry.table, entry.column)})"
                    )
                elif name in row.entries:
                    cell.value = _plain(entry)
                    if cell.data_type == "f":
                        cell.data_type = "s"

        for table in self.tables.values():
            sheet, top = self._book[table.sheet], moved(table.sheet, table.first)
            letters = {name: get_column_letter(column.position) for name, column in table.columns.items()}
            for y, row in enumerate(table.rows, top):
                write(sheet, row, {name: f"{letter}{y}" for name, letter in letters.items()})
            if not table.rows:
                sheet.cell(top, 1, NO_ITEMS)
            for name, letter in letters.items() if table.totalled else ():
                cell = sheet[f"{letter}{top + max(table.room, len(table.rows))}"]
                if cell.data_type == "f" or (cell.value is None and "0" in cell.number_format):
                    cell.value = f"=SUM({span(table, name)})"
        for title, form in self.forms.items():
            name = self._form_sheets[title]
            lines = {label: f"B{moved(name, column.position)}" for label, column in form.columns.items()}
            write(self._book[name], form, lines)
        self._book.save(self._file)


def _plain(entry: Entry) -> object:
    if isinstance(entry, Reading):
        return entry.path
    if isinstance(entry, list | tuple):
        return "; ".join(dict.fromkeys(document.path for document in entry if document)) or None
    return float(entry) if isinstance(entry, Decimal) else entry


def _ruled(sheet: Worksheet, y: int) -> bool:
    left = sheet.cell(y, 1).border.left
    return bool(left and left.style)


def _ruled_from(sheet: Worksheet, top: int) -> list[int]:
    return list(takewhile(lambda y: _ruled(sheet, y), count(top)))


def _lengthen(sheet: Worksheet, last: int, extra: int) -> None:
    """Add rows like `last` under it. openpyxl moves cells, but not their heights, merges or validations."""
    heights = {y: size.height for y, size in sheet.row_dimensions.items() if y > last}
    sheet.insert_rows(last + 1, extra)
    for y in heights:
        sheet.row_dimensions[y].height = None
    for y, height in heights.items():
        sheet.row_dimensions[y + extra].height = height
    for x, cell in enumerate(sheet[last], 1):
        for y in range(last + 1, last + 1 + extra):
            sheet.cell(y, x)._style = copy(cell._style)  # type: ignore[union-attr]
    for holder in [sheet.merged_cells, *(rule.sqref for rule in sheet.data_validations.dataValidation)]:
        areas = list(holder.ranges)
        for area in areas:
            if area.min_row > last:
                area.shift(row_shift=extra)
            elif area.max_row >= last:
                area.expand(down=extra)
        holder.ranges = set(areas)
    if sheet.print_area:
        sheet.print_area = sheet.dimensions
