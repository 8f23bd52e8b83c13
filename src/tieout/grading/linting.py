"""What a workbook holds that cannot be read, told while it can still be mended. It never sees an answer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from tieout.grading import workbook
from tieout.grading.columns import ColumnReader, as_text
from tieout.grading.extraction import Extract, FoundTable, extract
from tieout.grading.figures import SIDE
from tieout.grading.guide import Cell, FoundRow, Guide, is_empty, is_idle
from tieout.grading.identity import NUMBERED
from tieout.grading.judging import lacks_words
from tieout.grading.key import NO_ITEMS, Key
from tieout.grading.layout import Site
from tieout.grading.limits import Unreadable
from tieout.grading.words import labels_a_total, words
from tieout.grading.workbook import address, position

_MOVE = "Move workings to a sheet of your own."
_CURES = {
    "id": "Give the id alone, one to a row.",
    "name": "Give the name alone, one to a row.",
    "date": "Give one date, as 12/31/2025, or leave it empty.",
    "choice": "Give the choice alone, and put any remark under the notes.",
    "document": "Give only the names of the binder's files, or N/A.",
}
_Said = tuple[str, str, str]
"""The cell, the fault and the cure."""


@dataclass(frozen=True)
class Fault:
    sheet: str
    cell: str
    """Empty where a table is missing. The sheet is empty too where the fault is the whole file's."""
    fault: str
    cure: str

    def __str__(self) -> str:
        place = "!".join(filter(None, [self.sheet, self.cell]))
        line = f"{place}{': ' * bool(place)}{self.fault} {self.cure}".strip()
        return "".join(c if c.isprintable() else " " for c in line)


def lint(workbook: bytes, key: Key) -> list[Fault]:
    """The key's checks play no part, so the faults are the same whether the answers are right or wrong."""
    try:
        found = extract(workbook, key)
    except Unreadable as cause:
        return [Fault("", "", str(cause), "")]
    return [fault for name in found.guides for fault in _faults(found, name)]


def _faults(found: Extract, name: str) -> Iterator[Fault]:
    guide, table = found.guides[name], found.tables.get(name)
    title = f'"{guide.table.title}"'
    if table is None:
        yield Fault(guide.table.sheet, "", f"{title} is missing or hidden.", "Restore its title and headers.")
    elif table.site is None:
        cure = "Keep one copy, and give your workings titles and headers of their own."
        yield Fault(table.sheet, table.corner, table.fault, cure)
    else:
        shape = _list if guide.table.key else _form
        first: dict[str, _Said] = {}
        parts = _whole(table, guide), shape(table, table.site, guide), _cells(table, guide)
        for said in chain(*parts, _links(table, guide, found)):
            first.setdefault(said[1] if said[0] == table.corner else said[0], said)
        yield from (
            Fault(table.sheet, *said) for said in sorted(first.values(), key=lambda s: position(s[0]))
        )
    for site in found.workings[name]:
        if len(site.columns) == len(guide.readers) and not site.has_other_columns and site.rows:
            cell, cure = (
                address(site.top, min(site.sheet.visible[site.top])),
                "Put any answers in that table.",
            )
            yield Fault(site.sheet.name, cell, f"This has the headers of {title}, and is not read.", cure)


def _whole(table: FoundTable, guide: Guide) -> Iterator[_Said]:
    title, listed = f'"{guide.table.title}"', guide.items(table.rows)
    for header, reader in guide.readers.items():
        if header not in table.headers and (reader.type != "text" or not guide.table.key):
            yield table.corner, f'{title} has lost "{header}".', "Restore or unhide it, as it was spelled."
    if not table.is_filled(guide):
        empty = guide.table.key and not guide.prefilled
        cure = f'List its items, or write just "{NO_ITEMS}" in its first row.' if empty else "Complete it."
        yield table.corner, f"Nothing is entered in {title}.", cure
    if table.says_no_items and table.rows and not guide.prefilled:
        yield table.corner, f'{title} says "{NO_ITEMS}" and lists some.', "Delete one or the other."
    for identity, given in guide.prefilled.items():
        if identity not in listed:
            item = " / ".join(as_text(given[header]) for header in guide.table.key)
            yield table.corner, f"{title} has lost its row for {item}.", "Restore it, with its key as given."


def _form(table: FoundTable, site: Site, guide: Guide) -> Iterator[_Said]:
    for label, cell in table.rows[0].cells.items():
        reader, (row, column) = guide.readers[label], position(cell.address)
        if reader.type == "text" and table.is_filled(guide) and lacks_words(table, guide):
            yield cell.address, f"{label} is empty.", "Write it in words."
        if reader.type not in ("text", "choice") and is_empty(cell.value) and table.is_filled(guide):
            yield cell.address, f"{label} is empty.", "Enter it beside its label: 0 for nil, or N/A."
        for x, other in () if site.exact else site.sheet.visible[row].items():
            if reader.is_figure and x > column and isinstance(other, float) and other != cell.typed:
                yield address(row, x), f"{label} has a second figure, and {cell.address} is read.", _MOVE


def _list(table: FoundTable, site: Site, guide: Guide) -> Iterator[_Said]:
    sheet, title, key = site.sheet, f'"{guide.table.title}"', guide.table.key[0]
    left, last = site.columns[key][0], max(sheet.visible.get(site.top, [0]))
    numbers = [row.number for row in table.rows]
    # Subtotals stand among the items. The table's own total is the last that says no more than Total.
    total = max((r.number for r in table.totals if words(guide.label(r)) in ("total", "totals")), default=0)
    # Where other keys are numbered, or of several words, one that is not stands out.
    usual = NUMBERED if guide.readers[key].type == "id" else re.compile(r"\w \w")
    fits = [bool(usual.search(guide.label(row))) for row in table.rows]
    others_fit = any(fits) or (guide.table.rows_add_up and usual is NUMBERED)
    for before, row, fit in zip([site.top, *numbers], table.rows, fits, strict=False):
        if guide.identity(row) not in guide.prefilled and not isinstance(
            row.cells[key].value, workbook.Fault
        ):
            apart = row.number - before > 3 and before != site.top
            if why := _stray(row, guide, others_fit and not fit, 0 < total < row.number, apart):
                cure = f"If it is one, give it a full row{', above the total' * bool(total)}. {_MOVE}"
                cure = f"Delete it. {_MOVE}" if guide.table.closed else cure
                yield row.cells[key].address, f"This row counts as an item of {title}, but {why}.", cure
    for number in site.repeats:
        if number - 1 not in numbers:
            yield address(number, left), f"What stands under these headers is read as more of {title}.", _MOVE
    end = max([site.top, *site.rows])
    while end + 1 in sheet.hidden_rows:
        end += 1
    for number in sorted(sheet.hidden_rows & sheet.rows.keys()):
        if site.top < number <= end:
            yield address(number, left), "This row is hidden, and is not read.", "Unhide or delete it."
    read = {cell.address for row in table.rows for cell in row.cells.values()}
    for number in () if site.exact else site.rows:
        beside = [x for x, cell in sheet.visible[number].items() if x > last and isinstance(cell, float)]
        if beside and address(number, beside[0] - 1) not in read - {address(number, last)}:
            yield address(number, beside[0]), f"This figure stands beside {title}, under no header.", _MOVE


def _stray(row: FoundRow, guide: Guide, odd: bool, under_total: bool, apart: bool) -> str:
    """Why a row that counts as an item may not be meant as one."""
    reader, label = guide.readers[guide.table.key[0]], guide.label(row)
    company = reader.type == "name" and reader.names.has_suffix(label)
    if None in guide.identity(row):
        return f"it has no {' and '.join(guide.table.key)} that can be read"
    if guide.table.closed:
        return f'"{label}" is not one of the items given, and no other belongs'
    if under_total:
        return "it stands under the total"
    if all(is_idle(cell) and cell.value != 0 for h, cell in row.cells.items() if h not in guide.table.key):
        return f'it gives nothing besides "{label}"'
    if guide.table.rows_add_up and all(is_empty(c.value) for h, c in row.cells.items() if guide.adds_up(h)):
        return "it has no amount" * any(map(guide.adds_up, row.cells))
    if reader.type == "id":
        return f'"{label}" is no {guide.table.key[0]} number' * odd
    if reader.type in ("name", "text") and not company:
        sentence = reader.type == "name" and (odd or re.fullmatch(r"[A-Z]\S*(?: [^A-Z\s]+)+", label))
        return f'"{label}" looks like a working' * bool(sentence or apart or labels_a_total(label))
    return ""


def _cells(table: FoundTable, guide: Guide) -> Iterator[_Said]:
    for identity, rows in guide.items(table.rows).items():
        for header in table.headers:
            reader, cells = guide.readers[header], [row.cells[header] for row in rows]
            filled = [c for c in cells if c.typed is not None or not reader.is_blank(c.value)]
            if reader.type == "choice" and not filled and None not in identity and table.is_filled(guide):
                cure = f"Write one of: {' / '.join(reader.column.choices)}."
                yield cells[0].address, f"{header} has no answer.", cure
            filled = [cell for cell in filled if not reader.is_blank(cell.value)]
            if reader.column.required and not filled and guide.table.key and None not in identity:
                yield cells[0].address, f"{header} is empty.", "Every row needs it. Enter 0 for a nil amount."
            for cell in filled:
                yield from _value(cell, reader)
            if reader.type in ("text", "document") or guide.adds_up(header) or None in identity:
                continue
            for cell in filled[1:]:
                if not reader.same(filled[0].typed, cell.typed):
                    fault = f"{header} disagrees with {filled[0].address}, which is the same item."
                    yield cell.address, fault, "Give each item one row."


def _links(table: FoundTable, guide: Guide, found: Extract) -> Iterator[_Said]:
    """The first row for each id that the other table lacks."""
    for column in guide.table.columns:
        if column.of in found.tables and column.header in table.headers:
            other = found.guides[column.of].table
            known = {None, *(row.cells[other.key[0]].typed for row in found.tables[column.of].rows)}
            for cell in (row.cells[column.header] for row in table.rows):
                if cell.typed not in known:
                    known.add(cell.typed)
                    fault = f'{column.header} {as_text(cell.value)[:40]} is not in "{other.title}".'
                    yield cell.address, fault, "Write it as it stands there."


def _value(cell: Cell, reader: ColumnReader) -> Iterator[_Said]:
    header, entry = reader.column.header, cell.value
    if isinstance(entry, workbook.Fault):
        cure = (
            "Mend the formula, or type the value."
            if cell.formula
            else f"Give one answer, in its place. {_MOVE}"
        )
        yield cell.address, f"{header} cannot be read: {entry.explain().rstrip('.')}.", cure
    elif reader.type != "text" and (doubt := reader.doubt(entry)):
        cure = _CURES.get(reader.type, "Give one figure, and put any remark under the notes.")
        cure = "Separate them with semicolons." if reader.column.many and reader.type == "id" else cure
        yield cell.address, f"{header} is {reader.show(entry)}, and {doubt}.", cure
    elif isinstance(cell.typed, float) and not cell.formula:
        sided = isinstance(entry, str) and SIDE.search(entry.strip()) and "debit credit" not in words(header)
        if (sided and cell.typed < 0) or (
            reader.type == "percent" and cell.typed > 1 and "%" not in str(entry)
        ):
            cure = "Write it as you mean it, with its sign." if sided else "Write a rate as 5.25% or 0.0525."
            yield cell.address, f"{header} is read as {reader.show(cell.typed)}.", cure
