"""Lay a workpaper out in Excel: empty for the preparer, or with answers written in."""

import io
import math
import textwrap
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import Any

import xlsxwriter
from xlsxwriter.utility import xl_range, xl_range_abs, xl_rowcol_to_cell

from tieout.grading import NO_ITEMS, Column
from tieout.grading.key import Scalar
from tieout.tasks import formulas
from tieout.tasks.answers import Answers
from tieout.tasks.workpaper import MONTH_FIRST, Schedule, Sheet, Workpaper

_NAVY, _PALE, _GREY, _INPUT, _RULE = "#1F3864", "#DCE4F2", "#F2F2F2", "#FFFDF0", "#B4BCC8"
_LINE = 13.5
"""Points to a line of text."""
_FORMATS = {
    "money": "#,##0.00_);(#,##0.00)",
    "number": "General",
    "percent": "0.00##%",
    "date": "mm/dd/yyyy",
    "id": "@",  # or Excel drops an id's leading zeros
}
_WIDTHS = {
    "id": 15,
    "name": 30,
    "money": 16,
    "number": 12,
    "percent": 11,
    "date": 12,
    "document": 36,
    "text": 42,
}
_MIN_SHEET_WIDTH = 100
_CHOICES_SHEET = "Drop-down lists"


def workbook(workpaper: Workpaper, answers: Answers | None = None) -> bytes:
    """The same workpaper always gives the same bytes."""
    buffer = io.BytesIO()
    book = _Book(buffer)
    book.file.set_properties(
        {"title": workpaper.title, "subject": workpaper.task, "created": datetime(2000, 1, 1)}
    )
    pages = [_Page(book, sheet) for sheet in workpaper.sheets]
    for page in pages:
        page.write(workpaper, answers)
    book.file.close()
    return buffer.getvalue()


class _Book:
    def __init__(self, buffer: io.BytesIO) -> None:
        font = {"font_name": "Arial", "font_size": 10}
        self.file = xlsxwriter.Workbook(buffer, {"in_memory": True, "default_format_properties": font})
        self._styles: dict[str, Any] = {}
        self._lists = 0

    def style(self, **properties: object) -> Any:
        name = repr(properties)
        if name not in self._styles:
            self._styles[name] = self.file.add_format({"valign": "top"} | properties)
        return self._styles[name]

    def drop_down(self, choices: list[str]) -> list[str] | str:
        """Excel holds a list in the rule itself only if it is short and has no commas."""
        if len(",".join(choices)) <= 255 and not any(mark in choice for choice in choices for mark in ',"='):
            return choices
        sheet = self.file.get_worksheet_by_name(_CHOICES_SHEET) or self.file.add_worksheet(_CHOICES_SHEET)
        sheet.hide()
        column, self._lists = self._lists, self._lists + 1
        for row, choice in enumerate(choices):
            sheet.write_string(row, column, choice)
        return f"='{_CHOICES_SHEET}'!{xl_range_abs(0, column, len(choices) - 1, column)}"


class _Page:
    """Writes one sheet from the top down."""

    def __init__(self, book: _Book, sheet: Sheet) -> None:
        self._book, self._sheet = book, sheet
        self._cells = book.file.add_worksheet(sheet.name)
        self._widths = _widths(sheet)
        self._last = len(self._widths) - 1
        self._row = 0

    def write(self, workpaper: Workpaper, answers: Answers | None) -> None:
        self._set_up()
        self._heading(workpaper)
        for schedule in self._sheet.schedules:
            table = schedule.table
            self._row += 1
            self._banner(table.title, bold=True, bg_color=_PALE, font_color=_NAVY)
            if schedule.guidance:
                self._banner("\n".join(schedule.guidance), font_color="#404040")
            rows = table.prefilled if answers is None else answers.get(table.id, [])
            if table.key:
                self._list(schedule, rows, completed=answers is not None)
            else:
                self._form(schedule, rows[0] if rows else {}, completed=answers is not None)
            self._row += 1

    def _set_up(self) -> None:
        cells = self._cells
        for column, width in enumerate(self._widths):
            cells.set_column(column, column, width)
        cells.hide_gridlines(2)
        cells.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        cells.set_landscape()
        cells.set_paper(1)  # US Letter
        cells.fit_to_pages(1, 0)
        cells.set_margins(left=0.5, right=0.5, top=0.6, bottom=0.7)
        cells.repeat_rows(0, 1)
        cells.set_footer("&L&8&A&R&8Page &P of &N")

    def _heading(self, workpaper: Workpaper) -> None:
        self._banner(workpaper.client, height=21, bold=True, font_size=14, font_color=_NAVY)
        subject = [f"{workpaper.title} workpaper", self._sheet.name, workpaper.period]
        self._banner("  |  ".join(filter(None, subject)), bold=True, bottom=2, bottom_color=_NAVY)
        for label in ("Preparer sign-off", "Reviewer sign-off"):
            self._cells.write_string(self._row, 0, label, self._book.style(font_size=8, valign="vcenter"))
            self._cells.write_blank(self._row, 1, None, self._book.style(bottom=4, bg_color=_INPUT))
            self._row += 1
        self._row += 1
        if self._sheet.procedure:
            self._banner(f"Procedure. {self._sheet.procedure}", bg_color=_GREY)
        closed = [schedule.table.closed for schedule in self._sheet.schedules if schedule.table.key]
        rows = ["Insert rows where you need more."] * (not closed or not all(closed))
        rows += ["Add no item to a table whose items are given."] * any(closed)
        self._banner(" ".join([MONTH_FIRST, *rows]), italic=True, font_color="#595959")

    def _banner(self, text: str, height: float = 0, **style: object) -> None:
        """Text across the sheet. Excel does not fit a merged row to its text, and stops at 409 points."""
        width = sum(self._widths)
        lines = text.splitlines() or [""]
        while lines:
            count = 1
            while count < len(lines) and _lines("\n".join(lines[: count + 1]), width) <= 29:
                count += 1
            part, lines = "\n".join(lines[:count]), lines[count:]
            look = self._book.style(text_wrap=True, **style)
            self._cells.merge_range(self._row, 0, self._row, self._last, "", look)
            self._cells.write_string(self._row, 0, part, look)
            self._cells.set_row(self._row, height or min(409, _LINE * _lines(part, width) + 4))
            self._row += 1

    def _list(self, schedule: Schedule, rows: Sequence[Mapping[str, Scalar]], completed: bool) -> None:
        table = schedule.table
        look = self._book.style(
            bold=True, bg_color=_NAVY, font_color="white", text_wrap=True, align="center", valign="vcenter"
        )
        for index, column in enumerate(table.columns):
            self._cells.write_string(self._row, index, column.header, look)
        lines = max(
            _lines(c.header, width - 2) for c, width in zip(table.columns, self._widths, strict=False)
        )
        self._cells.set_row(self._row, _LINE * lines + 6)
        first = self._row + 1
        self._row = first + max(len(rows), len(table.prefilled) + schedule.spare_rows)
        for offset, row in enumerate(range(first, self._row)):
            values = rows[offset] if offset < len(rows) else {}
            given = table.prefilled[offset] if offset < len(table.prefilled) else {}
            addresses = {c.header: xl_rowcol_to_cell(row, index) for index, c in enumerate(table.columns)}
            for index, column in enumerate(table.columns):
                look = self._look(column, given=column.header in given)
                live = completed and column.header not in given
                self._value(row, index, column, values, addresses if live else {}, look)
        if completed and not rows:
            self._cells.write_string(first, 0, NO_ITEMS, self._look(table.columns[0], given=False))
        for index, column in enumerate(table.columns):
            self._offer(column, first, self._row - 1, index)
        if any(column.total for column in table.columns):
            self._totals(table.columns, rows, first)

    def _totals(self, columns: Sequence[Column], rows: Sequence[Mapping[str, Scalar]], first: int) -> None:
        for index, column in enumerate(columns):
            form = _FORMATS[column.type] if column.total else "General"
            look = self._book.style(bold=True, top=1, bottom=6, num_format=form)
            if index == 0:
                self._cells.write_string(self._row, 0, "Total", look)
            elif column.total:
                amounts = [row.get(column.header) for row in rows]
                total = round(math.fsum(x for x in amounts if isinstance(x, int | float)), 8)
                cells = xl_range(first, index, self._row - 1, index)
                self._cells.write_formula(self._row, index, f"=SUM({cells})", look, total)
            else:
                self._cells.write_blank(self._row, index, None, look)
        self._row += 1

    def _form(self, schedule: Schedule, values: Mapping[str, Scalar], completed: bool) -> None:
        table = schedule.table
        given = table.prefilled[0] if table.prefilled else {}
        addresses = {c.header: xl_rowcol_to_cell(self._row + n, 1) for n, c in enumerate(table.columns)}
        label = self._book.style(bold=True, text_wrap=True, bg_color=_GREY, border=1, border_color=_RULE)
        for column in table.columns:
            self._cells.write_string(self._row, 0, column.header, label)
            look = self._look(column, given=column.header in given)
            if column.type in ("text", "document"):
                self._cells.merge_range(self._row, 1, self._row, self._last, "", look)
            live = completed and column.header not in given
            self._value(self._row, 1, column, values, addresses if live else {}, look)
            self._offer(column, self._row, self._row, 1)
            lines = max(_lines(column.header, self._widths[0] - 3), 6 if column.type == "text" else 1)
            self._cells.set_row(self._row, _LINE * lines + 3)
            self._row += 1

    def _look(self, column: Column, given: bool) -> Any:
        figure = column.type in ("money", "number", "percent", "date")
        return self._book.style(
            num_format=_FORMATS.get(column.type, "General"),
            text_wrap=not figure,
            align="right" if figure else "left",
            bg_color=_GREY if given else _INPUT,
            border=1,
            border_color=_RULE,
        )

    def _value(
        self,
        row: int,
        index: int,
        column: Column,
        values: Mapping[str, Scalar],
        addresses: Mapping[str, str],
        look: Any,
    ) -> None:
        value = values.get(column.header)
        if value is None:
            self._cells.write_blank(row, index, None, look)
        elif formula := formulas.live(column, values, addresses):
            self._cells.write_formula(row, index, formula, look, value)
        elif not isinstance(value, str):
            self._cells.write_number(row, index, value, look)
        elif column.type == "date" and value[:4].isdigit():
            self._cells.write_datetime(row, index, date.fromisoformat(value), look)
        else:
            self._cells.write_string(row, index, value, look)

    def _offer(self, column: Column, first: int, last: int, index: int) -> None:
        if column.choices:
            # A warning and no more, since a choice may be followed by a tickmark or a citation.
            rule = {
                "validate": "list",
                "source": self._book.drop_down(column.choices),
                "error_type": "warning",
            }
            self._cells.data_validation(first, index, last, index, rule)


def _lines(text: str, width: float) -> int:
    return sum(len(textwrap.wrap(line, max(4, int(width * 1.05)))) or 1 for line in text.splitlines())


def _widths(sheet: Sheet) -> list[int]:
    """The tables of a sheet share its columns, so each is as wide as the widest needs."""
    needs: list[list[int]] = [[15, 15]]
    for schedule in sheet.schedules:
        table = schedule.table
        if table.key:
            needs.append([_width(column, schedule) for column in table.columns])
        else:
            label = min(46, max(len(column.header) for column in table.columns) + 4)
            narrow = [_width(c, schedule) for c in table.columns if c.type not in ("text", "document")]
            needs.append([label, max(narrow, default=0)])
    widths = [max(need[n] for need in needs if n < len(need)) for n in range(max(map(len, needs)))]
    if sum(widths) < _MIN_SHEET_WIDTH or len(widths) < 3:
        widths.append(max(10, _MIN_SHEET_WIDTH - sum(widths)))
    return widths


def _width(column: Column, schedule: Schedule) -> int:
    if column.header in schedule.widths:
        return schedule.widths[column.header]
    given = [row.get(column.header) for row in schedule.table.prefilled]
    texts = [*column.choices, *column.header.split(), *(text for text in given if isinstance(text, str))]
    return max(_WIDTHS.get(column.type, 12), min(42, max(map(len, texts)) + 3))
