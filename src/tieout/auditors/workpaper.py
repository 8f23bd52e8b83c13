"""The workpaper template: its tables are found by title, and grow to hold what is written in them."""

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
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


@dataclass(frozen=True)
class _Place:
    """Where a table or form starts, and the guidance between its title and that row."""

    sheet: Worksheet
    top: int
    guidance: str

    def column(self, name: str, cell: Any, position: int) -> Column:
        notes = next((line for line in self.guidance.splitlines() if line.startswith(f"• {name}: ")), "")
        formula = re.search(r"Computed as (.*\[.*?)\.(?: One of: |$)", notes)
        choices = re.search(r"One of: (.*)\.$", notes)
        return Column(
            position,
            cell.number_format,
            figure=cell.alignment.horizontal == "right",
            choices=choices[1].split(" / ") if choices else (),
            formula=formula[1] if formula else "",
        )


class Workpaper:
    def __init__(self, file: Path) -> None:
        self._file, self._book = file, openpyxl.load_workbook(file)
        self._places = {title: place for sheet in self._book.worksheets for title, place in _places(sheet)}
        self.task: str = self._book.properties.subject or ""
        self.titles = list(self._places)
        """The tables and forms on offer, which may differ by industry."""
        self.tables: dict[str, Schedule] = {}
        self.forms: dict[str, Row] = {}
        for title, place in self._places.items():
            if NO_ITEMS in place.guidance:  # a list that the procedure adds nothing to must still say so
                self.table(title)

    def table(self, title: str) -> Schedule:
        if title not in self.tables:
            place = self._find(title)
            sheet, first = place.sheet, place.top + 1
            headers = {str(cell.value): x for x, cell in enumerate(sheet[place.top], 1) if cell.value}
            columns = {name: place.column(name, sheet.cell(first, x), x) for name, x in headers.items()}
            body = _ruled_from(sheet, first)
            totalled = sheet.cell(first + len(body), 1).value == "Total"
            rows = (Row(columns, {name: sheet.cell(y, x).value for name, x in headers.items()}) for y in body)
            given = [row for row in rows if row.given]
            self.tables[title] = Schedule(sheet.title, columns, first, len(body), totalled, given)
        return self.tables[title]

    def form(self, title: str) -> Row:
        if title not in self.forms:
            place = self._find(title)
            sheet = place.sheet
            lines = {str(sheet.cell(y, 1).value): y for y in _ruled_from(sheet, place.top)}
            columns = {name: place.column(name, sheet.cell(y, 2), y) for name, y in lines.items()}
            self.forms[title] = Row(columns, {name: sheet.cell(y, 2).value for name, y in lines.items()})
        return self.forms[title]

    def guidance(self, title: str) -> str:
        return self._find(title).guidance

    def sheet_of(self, title: str) -> str:
        return self._find(title).sheet.title

    def rows(self) -> list[Row]:
        """Every row and form that the procedure has taken up."""
        return [*(row for table in self.tables.values() for row in table), *self.forms.values()]

    def _find(self, title: str) -> _Place:
        if title not in self._places:
            raise KeyError(f"The template has no {title!r}, only {self.titles}")
        return self._places[title]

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
                if cell.data_type == "f":
                    cell.value = f"=SUM({span(table, name)})"
        for title, form in self.forms.items():
            name = self._places[title].sheet.title
            lines = {label: f"B{moved(name, column.position)}" for label, column in form.columns.items()}
            write(self._book[name], form, lines)
        self._book.save(self._file)


def _plain(entry: Entry) -> object:
    if isinstance(entry, Reading):
        return entry.path
    if isinstance(entry, list | tuple):
        return "; ".join(dict.fromkeys(document.path for document in entry if document)) or None
    return float(entry) if isinstance(entry, Decimal) else entry


def _places(sheet: Worksheet) -> Iterator[tuple[str, _Place]]:
    """A title is a bold line across the sheet, after a blank row. Lines of guidance may follow it."""
    across = {area.min_row for area in sheet.merged_cells.ranges if area.min_col == 1}
    for y in sorted(across):
        if y > 1 and sheet.cell(y, 1).font.b and sheet.cell(y - 1, 1).value is None:
            guidance = [str(sheet.cell(at, 1).value) for at in takewhile(across.__contains__, count(y + 1))]
            yield str(sheet.cell(y, 1).value), _Place(sheet, y + 1 + len(guidance), "\n".join(guidance))


def _ruled_from(sheet: Worksheet, top: int) -> list[int]:
    return list(takewhile(lambda y: getattr(sheet.cell(y, 1).border.left, "style", None), count(top)))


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
