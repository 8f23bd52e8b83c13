"""Take each table's rows out of a workbook, with its formulas recalculated."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tieout.grading import xlsx
from tieout.grading.columns import ColumnReader, Entry, as_text, opens_with
from tieout.grading.copies import copies
from tieout.grading.formats import has_literal_percent
from tieout.grading.formulas import Calculator, Place
from tieout.grading.guide import Cell, FoundRow, Guide, guides, is_empty
from tieout.grading.key import Key
from tieout.grading.layout import Site, locate
from tieout.grading.words import labels_a_note, labels_a_total, words
from tieout.grading.workbook import Fault, Formula, Workbook, address, serial_date

_BARE_TOTALS = ("total", "totals", "subtotal", "sub total", "grand total")
_TWO_COLUMNS = Fault("#TWICE", "two columns have this header, and they disagree")


@dataclass(frozen=True)
class FoundTable:
    sheet: str
    corner: str
    """The address of its first header or label."""
    rows: list[FoundRow] = field(default_factory=list)
    """A form has one."""
    totals: list[FoundRow] = field(default_factory=list)
    headers: tuple[str, ...] = ()
    says_no_items: bool = False
    fault: str = ""
    """Why none of it can count as an answer."""


@dataclass(frozen=True)
class Extract:
    tables: dict[str, FoundTable]
    """By id. A table that the workbook lacks is absent."""
    guides: dict[str, Guide]
    book: Workbook
    calculator: Calculator


def extract(workbook: bytes, key: Key) -> Extract:
    """Raises `Unreadable` for a file that is no workbook, or is past a limit."""
    book, known = xlsx.read(workbook), guides(key)
    sites, calculator = locate(book, key.tables), Calculator(book)
    true = {table.id: copies(table, sites[table.id]) for table in key.tables}
    tables = _read(true, known, book, calculator)
    # A look-alike is the preparer's own working, unless the table is filled in nowhere else.
    unfilled = {
        name: found
        for name, found in sites.items()
        if len(found) > len(true[name]) and not _is_filled(tables.get(name), known[name])
    }
    return Extract(tables | _read(unfilled, known, book, calculator), known, book, calculator)


def _read(
    sites: dict[str, list[Site]], known: dict[str, Guide], book: Workbook, calculator: Calculator
) -> dict[str, FoundTable]:
    calculator.compute(p for name in sites for site in sites[name] for p in _graded(site, known[name]))
    tables = {}
    for name in sites:
        guide = known[name]
        read = [_Reader(site, guide, book, calculator).table() for site in sites[name]]
        filled = [copy for copy in read if _is_filled(copy, guide)]
        if not guide.table.key:
            filled[1:] = [copy for copy in filled[1:] if not _only_repeats(copy, filled[0], guide)]
        if len(filled) > 1:
            places = " and ".join(f"{copy.sheet}!{copy.corner}" for copy in filled[:3])
            fault = f'"{guide.table.title}" is filled in more than once, at {places}. Keep one copy.'
            tables[name] = FoundTable(filled[0].sheet, filled[0].corner, fault=fault)
        elif read:
            tables[name] = (filled or read)[0]
    return tables


def _only_repeats(copy: FoundTable, form: FoundTable, guide: Guide) -> bool:
    """Whether each answer in a copy of a form is the one that the form gives."""
    for label, cell in copy.rows[0].cells.items():
        reader, first = guide.readers[label], form.rows[0].cells.get(label)
        if (answer := reader.read(cell.value)) is None and not _is_an_attempt(cell.value, reader):
            continue
        if first is None or answer is None or not reader.same(reader.read(first.value), answer):
            return False
    return True


def _is_filled(table: FoundTable | None, guide: Guide) -> bool:
    return table is not None and bool(
        table.fault or table.says_no_items or any(map(guide.is_worked, table.rows))
    )


def _graded(site: Site, guide: Guide) -> Iterator[Place]:
    """The formulas that a grade may depend on, which alone are worth starting LibreOffice for."""
    sheet = site.sheet
    for label, (row, column) in site.labels.items():
        if label in guide.graded:
            yield from ((sheet, row, x) for x in sheet.visible[row] if x > column)
    keys = [site.columns[header][0] for header in guide.table.key]
    columns = [x for header, at in site.columns.items() if header in guide.graded for x in at]
    for row in site.rows:
        cells = sheet.visible[row]
        first = cells.get(keys[0])
        if isinstance(first, str) and first.lower() == "total":
            continue
        yield from ((sheet, row, x) for x in columns if isinstance(cells.get(x), Formula))


class _Reader:
    def __init__(self, site: Site, guide: Guide, book: Workbook, calculator: Calculator) -> None:
        self._site, self._sheet, self._guide = site, site.sheet, guide
        self._book, self._calculator = book, calculator

    def table(self) -> FoundTable:
        return self._list() if self._guide.table.key else self._form()

    def _cell(self, row: int, column: int, reader: ColumnReader) -> Cell:
        written = self._sheet.get(row, column)
        entry: Entry
        if isinstance(written, Formula):
            entry, formula = self._calculator.value((self._sheet, row, column)), written.text
        else:
            entry, formula = written, None
        if isinstance(entry, float):
            if reader.type == "date":
                entry = serial_date(entry, self._book.date1904) or entry
            elif reader.type == "percent" and has_literal_percent(
                self._sheet.style(row, column).number_format
            ):
                entry /= 100
        return Cell(address(row, column), entry, formula)

    def _form(self) -> FoundTable:
        cells = {}
        for label, (row, column) in self._site.labels.items():
            reader = self._guide.readers[label]
            right = [self._cell(row, x, reader) for x in self._sheet.visible[row] if x > column]
            # A tick mark or a remark may stand in a column inserted before the answer.
            answers = [
                c for c in right if reader.read(c.value) is not None or _is_an_attempt(c.value, reader)
            ]
            cells[label] = next(iter(answers or right), Cell(address(row, column + 1), None))
        corner = address(*next(iter(self._site.labels.values())))
        return FoundTable(self._sheet.name, corner, [FoundRow(cells)], headers=tuple(cells))

    def _list(self) -> FoundTable:
        guide, site = self._guide, self._site
        rows, totals, says_no_items = [], [], False
        merged, total_row = self._merged_keys(), self._total_row()
        for number in site.rows:
            row = self._row(number, merged)
            identity = guide.identity(row)
            if identity in guide.known:
                rows.append(row)
                continue
            texts = [cell for cell in self._sheet.visible[number].values() if isinstance(cell, str)]
            keys = [as_text(row.cells[header].value) for header in guide.table.key]
            if any(opens_with(text, guide.wordings.no_items) for text in texts[:1]) and not self._has_figure(
                row
            ):
                says_no_items = True
            elif self._is_a_total(keys, texts):
                totals.append(row)
            elif number > total_row and self._is_anothers_header(row, number):
                break
            elif (
                self._has_key(row)
                and not (labels_a_note(keys[0] or keys[-1]) and not self._has_figure(row))
                and any(self._is_typed(row, header) for header in row.cells if header not in guide.table.key)
            ):
                rows.append(row)
        corner = address(site.top, min(at[0] for at in site.columns.values()))
        return FoundTable(self._sheet.name, corner, rows, totals, tuple(site.columns), says_no_items)

    @staticmethod
    def _is_a_total(keys: list[str], texts: list[str]) -> bool:
        """Outside a filled key only the bare word counts, since a customer's name may open with it."""
        if any(keys):
            return any(map(labels_a_total, keys)) or any(words(t) in _BARE_TOTALS for t in texts[:1])
        return any(map(labels_a_total, texts[:1]))

    def _total_row(self) -> int:
        """Where the template's total stands, or 0. A bold row above it is a caption within the list."""
        rows = self._site.rows if any(column.total for column in self._guide.table.columns) else []
        return next((row for row in rows if "Total" in self._sheet.visible[row].values()), 0)

    def _merged_keys(self) -> dict[tuple[int, int], int]:
        """For a key cell that is merged down, the row that holds its value."""
        columns = {self._site.columns[header][0] for header in self._guide.table.key}
        tall = [area for area in self._sheet.merged if area.left in columns and area.top < area.bottom]
        rows = set(self._site.rows) if tall else set()
        return {
            (row, area.left): area.top
            for area in tall
            if area.top in rows
            for row in range(area.top, min(area.bottom, area.top + 1000) + 1)
        }

    def _row(self, number: int, merged: dict[tuple[int, int], int]) -> FoundRow:
        cells = {}
        for header, (column, *repeats) in self._site.columns.items():
            reader = self._guide.readers[header]
            cell = self._cell(merged.get((number, column), number), column, reader)
            for other in (self._cell(number, x, reader) for x in repeats):
                if is_empty(cell.value):
                    cell = other
                elif not is_empty(other.value) and not reader.same(
                    reader.read(cell.value), reader.read(other.value)
                ):
                    cell = Cell(cell.address, _TWO_COLUMNS)
            cells[header] = cell
        return FoundRow(cells)

    def _has_key(self, row: FoundRow) -> bool:
        keys = (row.cells[header].value for header in self._guide.table.key)
        return any(not is_empty(entry) and as_text(entry).strip() not in ("-", "–", "—") for entry in keys)

    def _is_typed(self, row: FoundRow, header: str) -> bool:
        reader, entry = self._guide.readers[header], row.cells[header].value
        return not reader.is_blank(entry) and (
            reader.read(entry) is not None or _is_an_attempt(entry, reader)
        )

    def _has_figure(self, row: FoundRow) -> bool:
        readers = self._guide.readers
        return any(readers[h].is_figure and readers[h].read(cell.value) for h, cell in row.cells.items())

    def _is_anothers_header(self, row: FoundRow, number: int) -> bool:
        """The preparer's own table may stand under ours, with words where ours has figures."""
        readers = self._guide.readers
        figures = [
            (readers[h], c.value) for h, c in row.cells.items() if readers[h].type in ("money", "date")
        ]
        worded = [
            isinstance(e, str) and not r.is_blank(e) and not _is_an_attempt(e, r) for r, e in figures if e
        ]
        bold = all(self._sheet.style(number, x).bold for x in self._sheet.visible.get(number, ()))
        return bold and bool(worded) and all(worded)


def _is_an_attempt(entry: Entry, reader: ColumnReader) -> bool:
    """Whether it was meant as an answer, though it cannot be read as one: `100 or 200`, or an error."""
    if isinstance(entry, Fault):
        return True
    if not isinstance(entry, str):
        return False
    if reader.type == "choice":
        return reader.choices.is_named_in(entry)
    return reader.is_blank(entry) or (reader.type != "document" and any(map(str.isdigit, entry)))
