"""The one reading of a workbook, which lint and the grader share. It is made from the template alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tieout.grading import xlsx
from tieout.grading.anchors import anchored
from tieout.grading.columns import ColumnReader, Entry, as_text
from tieout.grading.figures import SIDE
from tieout.grading.formats import has_literal_percent
from tieout.grading.formulas import Calculator
from tieout.grading.guide import Cell, FoundRow, Guide, is_empty
from tieout.grading.key import Key
from tieout.grading.layout import Site, copies, locate
from tieout.grading.rows import AMOUNT, Sorter, is_amount, is_hedged, withdraws
from tieout.grading.words import words
from tieout.grading.workbook import Fault, Formula, Workbook, address, serial_date

_REVISED = re.compile(r"\b(?:revised|final|updated|corrected|amended|restated|new|actual)\b")
_TWO_COLUMNS = Fault("#TWICE", "two columns have this header, and they disagree")
_TWO_ANSWERS = Fault("#TWICE", "a cell to its right gives another answer")
_MISPLACED = Fault("#MISPLACED", "it is empty, and an amount stands in another column")
_WRONG_SIDE = Fault("#SIDE", "its sign contradicts the Dr or Cr of its row")
_LARGEST = 1e18
_TOO_LARGE = Fault("#LARGE", "it is too large to be a figure")
_STRUCK = Fault("#STRUCK", "it is struck through")
_TAKEN_BACK = Fault("#HEDGED", "the words before it take it back")
_WITHDRAWN = Fault("#WITHDRAWN", "a remark in its row takes it back")
_RESTATED = Fault("#TWICE", "another row under nearly the same label gives another answer")
_BESIDE = Fault("#BESIDE", "an item with an amount stands beside the table")


@dataclass(frozen=True)
class FoundTable:
    sheet: str
    corner: str
    """The address of its first header or label."""
    rows: list[FoundRow] = field(default_factory=list)
    """Every row that may be an item, whether or not its key can be read. A form has one."""
    totals: list[FoundRow] = field(default_factory=list)
    notes: list[FoundRow] = field(default_factory=list)
    headers: tuple[str, ...] = ()
    says_no_items: bool = False
    fault: str = ""
    """Why none of it can count as an answer."""
    site: Site | None = None

    def is_filled(self, guide: Guide) -> bool:
        return bool(self.fault or self.says_no_items or any(map(guide.is_worked, self.rows)))


@dataclass(frozen=True)
class Extract:
    tables: dict[str, FoundTable]
    """By id. A table that the workbook lacks is absent."""
    guides: dict[str, Guide]
    book: Workbook
    calculator: Calculator
    workings: dict[str, list[Site]]
    """By a table's id, what looks like it and is not read."""


def extract(workbook: bytes, key: Key) -> Extract:
    """Raises `Unreadable` for a file that is no workbook, or is past a limit."""
    template = key.model_copy(update={"checks": []})
    book, guides = xlsx.read(workbook), {table.id: Guide(table, template) for table in template.tables}
    free = [table for table in template.tables if not table.anchor]
    sites, calculator = locate(book, free), Calculator(book)
    true = {table.id: copies(table, sites[table.id]) for table in free}
    for table in template.tables:
        if table.anchor:
            sites[table.id] = true[table.id] = anchored(book, table, table.anchor)
    tables = _read(true, guides, book, calculator)
    workings = {name: [s for s in sites[name] if not any(s is t for t in true[name])] for name in sites}
    # A look-alike is the preparer's own working, unless the table is filled in nowhere else.
    for name in sites:
        if workings[name] and not (name in tables and tables[name].is_filled(guides[name])):
            tables |= _read({name: sites[name]}, guides, book, calculator)
            workings[name] = []
    return Extract(tables, guides, book, calculator, workings)


def _read(
    sites: dict[str, list[Site]], guides: dict[str, Guide], book: Workbook, calculator: Calculator
) -> dict[str, FoundTable]:
    tables = {}
    for name in sites:
        guide = guides[name]
        read = [_Reader(site, guide, book, calculator).table() for site in sites[name]]
        filled = [copy for copy in read if len(read) == 1 or copy.is_filled(guide)]
        if not guide.table.key:
            filled[1:] = [copy for copy in filled[1:] if not _only_repeats(copy, filled[0], guide)]
        if len(filled) > 1:
            places = " and ".join(f"{copy.sheet}!{copy.corner}" for copy in filled[:3])
            fault = f'"{guide.table.title}" is filled in more than once, at {places}.'
            tables[name] = FoundTable(filled[0].sheet, filled[0].corner, fault=fault)
        elif read:
            tables[name] = (filled or read)[0]
    return tables


def _only_repeats(copy: FoundTable, form: FoundTable, guide: Guide) -> bool:
    """Whether each answer in a copy of a form is the one that the form gives."""
    first = form.rows[0].cells
    return all(
        label in first and guide.readers[label].same(first[label].typed, cell.typed)
        for label, cell in copy.rows[0].cells.items()
        if _is_an_answer(cell, guide.readers[label])
    )


def _is_an_answer(cell: Cell, reader: ColumnReader) -> bool:
    """Whether it was meant as one, though it may not be readable: `100 or 200`, or an error."""
    entry = cell.value
    if cell.typed is not None or not isinstance(entry, str):
        return cell.typed is not None or isinstance(entry, Fault)
    if reader.type == "choice":
        return reader.choices.is_named_in(entry)
    return reader.is_blank(entry) or any(map(str.isdigit, entry))


def _offers_another(cell: Cell, reader: ColumnReader) -> bool:
    other = re.fullmatch(
        r"(?i)\W*(?:or\b|(?:correction|corrected|revised|update|updated):)(.*)", as_text(cell.value)
    )
    return bool(other and (not other[1] or reader.read(other[1]) is not None))


def _revises(other: str, label: str) -> bool:
    """`Final conclusion` does, of `Overall conclusion`."""
    rest, marks = _REVISED.subn("", other)
    return rest.split() == label.split() or bool(marks and rest.split() == label.split()[-1:])


def _hedges(cell: Cell, guide: Guide) -> bool:
    text = as_text(cell.value)
    return is_hedged(text, guide.wordings) or bool(re.match(r"(?:not?|never|unknown)\b", words(text)))


class _Reader:
    def __init__(self, site: Site, guide: Guide, book: Workbook, calculator: Calculator) -> None:
        self._site, self._sheet, self._guide = site, site.sheet, guide
        self._book, self._calculator = book, calculator

    def table(self) -> FoundTable:
        return self._list() if self._guide.table.key else self._form()

    def _cell(self, row: int, column: int, reader: ColumnReader) -> Cell:
        written, formula = self._sheet.get(row, column), None
        entry: Entry
        if self._book.strikes and written is not None and self._sheet.style(row, column).struck:
            entry = _STRUCK
        elif isinstance(written, Formula):
            entry, formula = self._calculator.value((self._sheet, row, column)), written.text
        else:
            entry = written
        if type(entry) is float:
            if abs(entry) > _LARGEST:
                return Cell(address(row, column), _TOO_LARGE, formula)
            if reader.type == "money":
                return Cell(address(row, column), entry, formula, entry)
            if reader.type == "date":
                entry = serial_date(entry, self._book.date1904) or entry
            elif reader.type == "percent":
                entry /= 100 if has_literal_percent(self._sheet.style(row, column).number_format) else 1
        return Cell(address(row, column), entry, formula, None if entry is None else reader.read(entry))

    def _form(self) -> FoundTable:
        cells = {}
        for label, (row, column) in self._site.labels.items():
            reader = self._guide.readers[label]
            if self._site.exact:
                cells[label] = self._cell(row, column, reader)
                continue
            right = [self._cell(row, x, reader) for x in self._sheet.visible[row] if x > column]
            # A tick mark or a remark may stand in a column inserted before the answer.
            answers = [cell for cell in right if _is_an_answer(cell, reader)]
            cell = cells[label] = next(iter(answers or right), Cell(address(row, column + 1), None))
            rival = reader.type == "choice" and any(c.typed not in (None, cell.typed) for c in answers)
            if rival or any(_offers_another(other, reader) for other in right[1:]):
                cells[label] = Cell(cell.address, _TWO_ANSWERS)
            elif answers and any(_hedges(other, self._guide) for other in right[: right.index(cell)]):
                cells[label] = Cell(cell.address, _TAKEN_BACK)
            elif answers and any(withdraws(as_text(other.value)) for other in right if other is not cell):
                cells[label] = Cell(cell.address, _WITHDRAWN)
            elif cell.typed is not None and reader.type != "text" and self._is_restated(label, cell, reader):
                cells[label] = Cell(cell.address, _RESTATED)
        corner = address(*next(iter(self._site.labels.values())))
        return FoundTable(self._sheet.name, corner, [FoundRow(cells)], headers=tuple(cells), site=self._site)

    def _is_restated(self, label: str, cell: Cell, reader: ColumnReader) -> bool:
        """As by a row `Overall conclusion (revised)` within the form, or just under it."""
        own, column = {row for row, _ in self._site.labels.values()}, self._site.labels[label][1]
        for row in set(range(min(own), max(own) + 4)) - own:
            text = self._sheet.visible.get(row, {}).get(column)
            if isinstance(text, str) and _revises(words(text), words(label)):
                others = (self._cell(row, x, reader) for x in self._sheet.visible[row] if x > column)
                if any(
                    other.typed is not None and not reader.same(other.typed, cell.typed) for other in others
                ):
                    return True
        return False

    def _list(self) -> FoundTable:
        site, sorter, merged = self._site, Sorter(self._site, self._guide), self._merged()
        for number in site.rows:
            sorter.add(self._row(number, merged))
        rows = [self._posted(row) for row in sorter.items] if self._guide.table.rows_add_up else sorter.items
        corner = address(site.top, min(at[0] for at in site.columns.values()))
        return FoundTable(
            self._sheet.name,
            corner,
            rows if site.exact else [*rows, *self._beside(rows)],
            sorter.totals,
            sorter.notes,
            tuple(site.columns),
            sorter.says_no_items,
            site=site,
        )

    def _merged(self) -> dict[tuple[int, int], int]:
        """For a cell that is merged down, the row that holds its value. A figure is never counted twice."""
        readers = self._guide.readers
        columns = {
            at[0]
            for h, at in self._site.columns.items()
            if h in self._guide.table.key or not readers[h].is_figure
        }
        tall = [area for area in self._sheet.merged if area.left in columns and area.top < area.bottom]
        rows = set(self._site.rows) if tall else set()
        return {
            (row, area.left): area.top
            for area in tall
            if area.top in rows
            for row in range(area.top, min(area.bottom, area.top + 1000) + 1)
        }

    def _row(self, number: int, merged: dict[tuple[int, int], int]) -> FoundRow:
        cells, readers, written = {}, self._guide.readers, self._sheet.rows[number]
        is_plain = not merged and not self._book.strikes
        for header, at in self._site.columns.items():
            if type(text := written.get(at[0])) is str and len(at) == 1 and is_plain:  # most cells
                cells[header] = Cell(address(number, at[0]), text, None, readers[header].read(text))
                continue
            cell = self._cell(
                merged.get((number, at[0]), number) if merged else number, at[0], readers[header]
            )
            for column in at[1:]:
                other = self._cell(number, column, readers[header])
                if is_empty(cell.value):
                    cell = other
                elif not is_empty(other.value) and not readers[header].same(cell.typed, other.typed):
                    cell = Cell(other.address, _TWO_COLUMNS)
            cells[header] = cell
        return FoundRow(cells, number)

    def _posted(self, row: FoundRow) -> FoundRow:
        """Where rows add up, a line whose amount is in doubt must not be lost in the sum."""
        guide = self._guide
        amounts = {header: cell for header, cell in row.cells.items() if guide.adds_up(header)}
        others = [c for h, c in row.cells.items() if h not in amounts and h not in guide.table.key]
        side = SIDE.search(guide.label(row)) if guide.readers[guide.table.key[0]].type == "id" else None
        written = self._sheet.visible[row.number].values()
        is_withdrawn = any(withdraws(text) for text in written if isinstance(text, str))
        for header, cell in amounts.items():
            if is_withdrawn:
                return FoundRow(row.cells | {header: Cell(cell.address, _WITHDRAWN)}, row.number)
            if all(is_empty(c.value) for c in amounts.values()) and any(
                is_amount(c) or AMOUNT.search(as_text(c.value)) for c in others
            ):
                return FoundRow(row.cells | {header: Cell(cell.address, _MISPLACED)}, row.number)
            if (
                side
                and isinstance(cell.typed, float)
                and cell.typed * (-1 if "c" in side[0].lower() else 1) < 0
            ):
                return FoundRow(row.cells | {header: Cell(cell.address, _WRONG_SIDE)}, row.number)
        return row

    def _beside(self, rows: list[FoundRow]) -> Iterator[FoundRow]:
        """An id that the list lacks, with an amount, to the right of it and under no header."""
        sheet, key = self._sheet, self._guide.table.key[0]
        reader, last = self._guide.readers[key], max(sheet.visible[self._site.top])
        beside = [n for n in self._site.rows if next(reversed(sheet.visible[n])) > last + 1]
        listed = {row.cells[key].typed for row in rows} if beside else ()
        for number in beside if reader.type == "id" else ():
            for x in (x for x in sheet.visible[number] if x > last):
                item, amount = self._cell(number, x, reader), self._cell(number, x + 1, reader)
                may_be_id = isinstance(item.value, str) or self._guide.table.rows_add_up
                is_id = may_be_id and re.fullmatch(r"[A-Za-z\d-]*\d{3}", as_text(item.value))
                if is_id and item.typed not in listed and is_amount(amount):
                    empty = dict.fromkeys(self._site.columns, Cell(item.address, None))
                    yield FoundRow(empty | {key: Cell(item.address, _BESIDE)}, number)
