"""How to read one table. A `Guide` is made from the template alone; a `KeyedGuide` also knows the answers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from tieout.grading.columns import ColumnReader, Entry, Reading, as_text
from tieout.grading.columns import is_empty as is_empty
from tieout.grading.key import BLANK, Key, Scalar, Table
from tieout.grading.workbook import Fault

Identity = tuple[Reading | None, ...]
"""The readings of a row's key cells. A form's one row has the empty identity."""
Values = Mapping[str, Scalar | list[Scalar]]


class Cell(NamedTuple):
    address: str
    value: Entry
    """As written, or as its formula computes."""
    formula: str | None = None
    typed: Reading | None = None
    """What it means in its column. None where it is empty, or is not one value of the column's type."""


@dataclass(frozen=True, slots=True)
class FoundRow:
    cells: dict[str, Cell]
    """By the key's header, for every column that the workbook has, empty cells included."""
    number: int = 0
    """Of a list: its row on the sheet."""


def members(value: Scalar | list[Scalar]) -> list[Scalar]:
    return value if isinstance(value, list) else [value]


def is_idle(cell: Cell) -> bool:
    """Empty, or a formula over empty cells, which shows 0 or an error before any work is done."""
    value = cell.value
    if cell.formula is None:
        return is_empty(value)
    return is_empty(value) or value == 0 or (isinstance(value, Fault) and not value.reason)


class Guide:
    def __init__(self, table: Table, key: Key, readers: dict[str, ColumnReader] | None = None) -> None:
        self.table, self.wordings = table, key.rules.wordings
        self.readers = readers or {
            c.header: ColumnReader(c, key, _values_of(c.header, table.prefilled)) for c in table.columns
        }
        self._identities: dict[tuple[Entry, ...], Identity] = {}

    @cached_property
    def prefilled(self) -> dict[Identity, dict[str, Scalar]]:
        return {identity: row for row in self.table.prefilled for identity in self.identities(row)}

    def identity_of(self, entries: tuple[Entry, ...]) -> Identity:
        if entries not in self._identities:
            readings = []
            for header, entry in zip(self.table.key, entries, strict=True):
                reader = self.readers[header]
                blank = entry == BLANK or (reader.type != "choice" and reader.is_blank(entry))
                reading = None if blank else reader.read(entry)
                readings.append(round(reading, 6) if isinstance(reading, float) else reading)
            self._identities[entries] = tuple(readings)
        return self._identities[entries]

    def identity(self, row: FoundRow) -> Identity:
        key = self.table.key
        entries = (row.cells[key[0]].value,) if len(key) == 1 else tuple([row.cells[h].value for h in key])
        return self._identities.get(entries) or self.identity_of(entries)

    def identities(self, values: Values) -> list[Identity]:
        """Each identity under which a stated row may be written."""
        stated: tuple[Any, ...] = tuple([values.get(header, "") for header in self.table.key])
        if list not in map(type, stated):
            return [self._identities.get(stated) or self.identity_of(stated)]
        return list(dict.fromkeys(map(self.identity_of, product(*map(members, stated)))))

    def items(self, rows: Iterable[FoundRow]) -> dict[Identity, list[FoundRow]]:
        """An item may stand on several rows."""
        found: dict[Identity, list[FoundRow]] = {}
        for row in rows:
            found.setdefault(self.identity(row), []).append(row)
        return found

    def label(self, row: FoundRow) -> str:
        return " / ".join(as_text(row.cells[header].value).strip()[:80] for header in self.table.key)

    def adds_up(self, header: str) -> bool:
        return self.table.rows_add_up and self.readers[header].type in ("money", "number")

    def has_answer(self, row: FoundRow) -> bool:
        for header, cell in row.cells.items():
            if header not in self.table.key and not is_empty(cell.value):
                return True
        return False

    def is_worked(self, row: FoundRow) -> bool:
        """Whether the preparer put anything in the row."""
        given = self.prefilled.get(self.identity(row), {})
        for header, cell in row.cells.items():
            if is_empty(cell.value) or (self.readers[header].column.formula and is_idle(cell)):
                continue
            if header not in given or not self.readers[header].matches(given[header], cell.value):
                return True
        return False


class KeyedGuide(Guide):
    """It reads as the template's guide does, and can tell which of the key's ids or names a cell means."""

    def __init__(self, guide: Guide, key: Key) -> None:
        table = guide.table
        checks = [check for check in key.checks if check.table == table.id]
        self.expected = [row for check in checks for rows in (*check.answers, check.optional) for row in rows]
        stated: list[Values] = [*(row.values for row in self.expected), *table.prefilled]
        named = ("id", "name") if key.binder else ("id", "name", "document")
        keyed = {
            c.header: ColumnReader(c, key, _values_of(c.header, stated))
            for c in table.columns
            if c.type in named
        }
        super().__init__(table, key, guide.readers | keyed)

    def claimed(self, asides: Sequence[FoundRow]) -> list[FoundRow]:
        """The rows that look like totals or notes and are items after all, such as Total Wine."""
        known = {i for row in self.expected for i in self.identities(row.values)} if asides else ()
        return [row for row in asides if self.has_answer(row) and self.identity(row) in known]


def _values_of(header: str, rows: Iterable[Values]) -> Iterator[Scalar]:
    for row in rows:
        if header in row:
            yield from members(row[header])


def guides(key: Key) -> dict[str, KeyedGuide]:
    return {table.id: KeyedGuide(Guide(table, key), key) for table in key.tables}
