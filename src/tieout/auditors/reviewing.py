"""A scripted senior: it reperforms the work, and writes a note wherever the preparer's paper differs."""

import re
from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from pathlib import Path

import openpyxl
from openpyxl.cell.cell import Cell
from openpyxl.utils import get_column_letter

from .schedules import Entry, Row, Schedule
from .workpaper import NO_ITEMS, Workpaper

_ENTERED = "FFFDF0"
"""The shade of the cells that a template leaves for the preparer."""
_ROUNDING = 5
"""Dollars by which two right recomputations may differ."""
Note = dict[str, Entry]


def cleared(prepared: Path, out: Path) -> Path:
    """The workpaper as the preparer was given it."""
    book = openpyxl.load_workbook(prepared)
    for cell in (cell for sheet in book.worksheets for row in sheet.iter_rows() for cell in row):
        if isinstance(cell, Cell) and str(cell.fill.fgColor.rgb).endswith(_ENTERED):
            cell.value = None
    book.save(out)
    return out


def write_review(own: Workpaper, prepared: Path, review: Path, *, dispute_all: bool = False) -> None:
    sheet = Workpaper(review)
    book = openpyxl.load_workbook(prepared, data_only=True)
    keys = dict(re.findall(r"• (.*): identified by (.*)", sheet.guidance("Items omitted")))
    notes, omitted = sheet.table("Review notes"), sheet.table("Items omitted")
    for title, table in own.tables.items():
        key, cells = keys[title].split("; "), book[table.sheet]
        lines = {
            tuple(_plain(cells.cell(y, table.columns[name].position).value) for name in key): y
            for y in range(table.first, table.first + table.room)
            if cells.cell(y, 1).value != NO_ITEMS
        }
        for row in _netted(table, key):
            y = lines.get(tuple(_plain(row[name]) for name in key))
            if y is None:
                omitted.add({"Table": title, "Item": "; ".join(row[name] for name in key)})
                continue
            places = {name: f"{get_column_letter(c.position)}{y}" for name, c in row.columns.items()}
            for note in _differences(row, {name: cells[at] for name, at in places.items()}, dispute_all):
                notes.add({"Sheet": table.sheet, **note})
    for title, form in own.forms.items():
        cells = book[own.sheet_of(title)]
        answers = {name: cells[f"B{column.position}"] for name, column in form.columns.items()}
        for note in _differences(form, answers, dispute_all):
            notes.add({"Sheet": cells.title, **note})
    sheet.form("Sign-off").fill({"Decision": "Returned" if notes.rows or omitted.rows else "Signed off"})
    sheet.save()


def _netted(table: Schedule, key: list[str]) -> list[Row]:
    """Lines to one account are compared as their sum."""
    items: dict[tuple[str, ...], Row] = {}
    for row in table:
        first = items.setdefault(tuple(row[name] for name in key), row)
        amounts = [name for name, column in row.columns.items() if column.holds_money and name not in key]
        if first is not row:
            first.fill(
                {name: first.money(name) + row.money(name) for name in amounts if first[name] and row[name]}
            )
    return list(items.values())


def _differences(own: Row, cells: dict[str, Cell], dispute_all: bool) -> Iterator[Note]:
    """Amounts and verdicts that were entered. What a formula derives is put right with its inputs."""
    for name, column in own.columns.items():
        written, mine = cells[name].value, own[name]
        if written is None or name in own.given or not (column.choices or column.holds_money):
            continue
        if dispute_all:
            yield {"Cell": cells[name].coordinate, "Should be": "Not this", "Note": "Please check again."}
        elif mine and not (column.formula and own.formula(name)) and _differs(written, mine):
            right = own.money(name) if column.holds_money else mine
            yield {"Cell": cells[name].coordinate, "Should be": right, "Note": f"{name} does not agree."}


def _differs(written: object, mine: str) -> bool:
    if isinstance(written, int | float):
        return abs(Decimal(str(written)) - Decimal(mine)) > _ROUNDING
    return str(written) != mine


def _plain(value: object) -> str:
    try:
        return f"{Decimal(str(value)).normalize():f}"
    except InvalidOperation:
        return re.sub(r"\W", "", str(value or "").removesuffix(" 00:00:00").casefold())
