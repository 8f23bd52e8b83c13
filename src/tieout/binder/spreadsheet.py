"""A draft as an accounting system exports it: a workbook or a CSV file."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import cache
from typing import Any

import xlsxwriter
from xlsxwriter.utility import xl_range

from tieout.binder.draft import Draft
from tieout.binder.pages import tint
from tieout.binder.paper import (
    Block,
    Bullets,
    Fields,
    Heading,
    InkStamp,
    Number,
    Percent,
    Sheet,
    Signature,
    Table,
    To,
    Value,
)
from tieout.binder.style import NOTICE, Style

TABLE_ROLES = ("header", "row", "bold", "subtotal", "total")


@dataclass(frozen=True, slots=True)
class _Row:
    role: str
    cells: Sequence[Value] = ()


def _rows(draft: Draft, blocks: Sequence[Block]) -> Iterator[_Row]:
    """Title rows, then each block after a blank row."""
    document, style = draft.document, draft.style
    yield _Row("issuer", [document.issuer])
    yield _Row("heading", [document.title])
    yield _Row("note", [f"Printed {style.text(document.dated)}"])
    yield _Row("note", [NOTICE])
    for block in blocks:
        yield _Row("blank")
        match block:
            case str():
                yield _Row("prose", [block])
            case Bullets(items):
                yield from (_Row("prose", [f"• {item}"]) for item in items)
            case Heading(text) | Sheet(text):
                yield _Row("heading", [text])
            case To(name, label):
                yield _Row("field", [f"{label}:", name, ", ".join(draft.address(name))])
            case Fields(values):
                yield from (_Row("field", [f"{k}:", v]) for k, v in values.items() if v is not None)
            case Signature(name, role):
                yield _Row("prose", [f"/s/ {name}"])
                yield _Row("blank")
                yield _Row("prose", [", ".join(filter(None, [name, role]))])
            case InkStamp():
                yield _Row("stamp", [f"*** {style.stamp(block)} ***"])
            case Table():
                if block.title:
                    yield _Row("heading", [block.title])
                yield _Row("header", block.header)
                yield from (_Row(line.role, line.cells) for line in block.lines())


def comma_separated(draft: Draft) -> bytes:
    def text(value: Value) -> str:
        if isinstance(value, str):
            # A spreadsheet would run such text as a formula.
            return f"'{value}" if value.startswith(("=", "+", "-", "@")) else value
        printed = draft.style.text(value)
        return printed if isinstance(value, date) else printed.replace(",", "")

    rows = list(_rows(draft, draft.blocks))
    width = max(len(row.cells) for row in rows)
    output = io.StringIO()
    csv.writer(output).writerows([*map(text, row.cells), *[""] * (width - len(row.cells))] for row in rows)
    return output.getvalue().encode()


def workbook(draft: Draft) -> bytes:
    document, output = draft.document, io.BytesIO()
    book = xlsxwriter.Workbook(output, {"in_memory": True})
    created = datetime.combine(document.dated, time(9))
    book.set_properties(
        {"title": document.title, "author": document.issuer, "comments": NOTICE, "created": created}
    )
    sheets: list[tuple[str, list[Block]]] = []
    for block in draft.blocks:
        if isinstance(block, Sheet):
            sheets.append((block.name, []))
        elif sheets:
            sheets[-1][1].append(block)
        else:
            sheets.append((document.title, [block]))
    for name, blocks in sheets:
        sheet = book.add_worksheet(re.sub(r"[\[\]:*?/\\]", " ", name)[:31].strip(" '"))
        _fill(book, sheet, list(_rows(draft, blocks)), draft.style)
    book.close()
    return output.getvalue()


def _fill(book: Any, sheet: Any, rows: list[_Row], style: Style) -> None:
    header: dict[str, object] = (
        {"bg_color": style.color, "font_color": "#FFFFFF"}
        if style.tables in ("filled", "striped")
        else {"bg_color": tint(style.color, 0.15) if style.tables == "grid" else "#FFFFFF", "bottom": 1}
    )
    looks: dict[str, dict[str, object]] = {
        "issuer": {"bold": True, "font_size": 13, "font_color": style.color},
        "heading": {"bold": True, "font_size": 11},
        "note": {"font_size": 8, "font_color": "#5F6368"},
        "stamp": {"bold": True, "font_color": "#B3261E"},
        "field": {"align": "left"},
        "header": {"bold": True, **header},
        "group": {"bold": True, "italic": True},
        "bold": {"bold": True},
        "subtotal": {"bold": True, "top": 1},
        "total": {"bold": True, "top": 1, "bottom": 6},
    }

    @cache
    def look(role: str, number_format: str = "General", **more: object) -> Any:
        base = {"font_name": "Arial", "font_size": 10, "num_format": number_format}
        return book.add_format(base | looks.get(role, {}) | more)

    money = "#,##0.00_);" + style.negative.format("#,##0.00")
    # A total sums from the start of its table or group. SUBTOTAL passes over other subtotals.
    table_start = group_start = 0
    emphasized: list[int] = []
    for y, row in enumerate(rows):
        role = row.role
        if role == "header":
            table_start, emphasized = y + 1, []
        elif role == "group":
            group_start = y + 1
        elif role == "bold":
            emphasized.append(y)
        for x, value in enumerate(row.cells):
            if isinstance(value, str):
                if role == "header" and _holds_figures(rows[y + 1 : y + 200], x):
                    sheet.write_string(y, x, value, look(role, align="right"))
                elif value:
                    sheet.write_string(y, x, value, look(role))
            elif value is None:
                if role in ("subtotal", "total"):
                    sheet.write_blank(y, x, None, look(role))
            elif isinstance(value, date):
                shown = style.dates + (" hh:mm:ss" if isinstance(value, datetime) else "")
                sheet.write_datetime(y, x, value, look(role, shown, align="left"))
            else:
                figure, shown = _figure(value, money)
                if role in ("subtotal", "total"):
                    start = group_start if role == "subtotal" else table_start
                    less = "".join(f"-N({xl_range(at, x, at, x)})" for at in emphasized if at >= start)
                    formula = f"=SUBTOTAL(9,{xl_range(start, x, y - 1, x)}){less}"
                    sheet.write_formula(y, x, formula, look(role, shown), figure)
                else:
                    sheet.write_number(y, x, figure, look(role, shown))

    widths: dict[int, int] = {}
    # The first and last rows are enough to size a long listing, whose totals are its widest figures.
    for row in rows[:600] + rows[600:][-200:]:
        if row.role in TABLE_ROLES or row.role == "field":
            for x, value in enumerate(row.cells):
                if row.role != "field" or not x or not isinstance(value, str):
                    widths[x] = max(widths.get(x, 8), len(style.text(value)))
    for x, width in widths.items():
        sheet.set_column(x, x, min(width * 1.05, 60) + 3)
    headers = [y for y, row in enumerate(rows) if row.role == "header"]
    if len(headers) == 1 and headers[0] < 14:
        sheet.freeze_panes(headers[0] + 1, 0)
        sheet.repeat_rows(headers[0])
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)


def _holds_figures(rows: list[_Row], x: int) -> bool:
    for row in rows:
        if row.role == "blank":
            break
        if isinstance(row.cells[x], int | Number | Percent):
            return True
    return False


def _figure(value: int | Number | Percent, money: str) -> tuple[float, str]:
    """The number that a cell holds, which is no more exact than it shows, and its format."""
    if type(value) is int:
        return value / 100, money
    if not isinstance(value, Number | Percent):
        raise TypeError(f"Cannot print {value!r}: give text, int cents, a date, a Number or a Percent")
    decimals = "." + "0" * value.places if value.places else ""
    if isinstance(value, Number):
        return round(value.value, value.places), f"#,##0{decimals}"
    return round(value.value, value.places + 2), f"0{decimals}%"
