"""What the key knows of one table: how to read its columns, which rows it expects, what the template gave."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

from tieout.grading.columns import ColumnReader, Entry, Reading, as_text
from tieout.grading.key import ANY, BLANK, ExpectedRow, Key, Scalar, Table
from tieout.grading.workbook import Fault

Identity = tuple[Reading | None, ...]
"""The readings of a row's key cells. A form's one row has the empty identity."""


class Cell(NamedTuple):
    address: str
    value: Entry
    formula: str | None = None


@dataclass(frozen=True, slots=True)
class FoundRow:
    cells: dict[str, Cell]
    """By the key's header, for every column that the workbook has, empty cells included."""


def members(value: Scalar | list[Scalar]) -> list[Scalar]:
    return value if isinstance(value, list) else [value]


def is_empty(entry: Entry) -> bool:
    return entry is None or (isinstance(entry, str) and not entry.strip())


class Guide:
    def __init__(self, table: Table, key: Key) -> None:
        self.table = table
        self.wordings = key.rules.wordings
        checks = [check for check in key.checks if check.table == table.id]
        self.expected: list[ExpectedRow] = [
            row for check in checks for rows in (*check.answers, check.optional) for row in rows
        ]
        stated: list[Mapping[str, Scalar | list[Scalar]]] = [
            *(row.values for row in self.expected),
            *table.prefilled,
        ]
        self.readers = {
            column.header: ColumnReader(column, key, _values_of(column.header, stated))
            for column in table.columns
        }
        self.graded = set(table.key).union(
            header for row in self.expected for header, value in row.values.items() if value != ANY
        )
        """The columns on which some check's result depends."""
        if any(check.judge for check in checks):
            self.graded.update(self.readers)
        self._key_readers = [(header, self.readers[header]) for header in table.key]
        self._identities: dict[tuple[Entry, ...], Identity] = {}
        self.prefilled = {identity: row for row in table.prefilled for identity in self.identities(row)}
        self.known = {identity for row in self.expected for identity in self.identities(row.values)}
        self.known.update(self.prefilled)

    def identity_of(self, entries: tuple[Entry, ...]) -> Identity:
        if entries not in self._identities:
            readings = [
                None if reader.type != "choice" and reader.is_blank(entry) else reader.read(entry)
                for (_, reader), entry in zip(self._key_readers, entries, strict=True)
            ]
            self._identities[entries] = tuple(
                round(reading, 6) if isinstance(reading, float) else reading for reading in readings
            )
        return self._identities[entries]

    def identity(self, row: FoundRow) -> Identity:
        return self.identity_of(tuple([row.cells[header].value for header in self.table.key]))

    def identities(self, values: Mapping[str, Scalar | list[Scalar]]) -> list[Identity]:
        """Each identity under which an expected row may be written."""
        stated: list[Any] = [values.get(header, "") for header in self.table.key]
        if list not in map(type, stated):
            return [self.identity_of(_blanked(tuple(stated)))]
        alternatives = map(members, stated)
        return list(
            dict.fromkeys([self.identity_of(_blanked(entries)) for entries in product(*alternatives)])
        )

    def label(self, row: FoundRow) -> str:
        return " / ".join(as_text(row.cells[header].value).strip()[:80] for header in self.table.key)

    def is_worked(self, row: FoundRow) -> bool:
        """Whether the preparer put anything in the row."""
        given = self.prefilled.get(self.identity(row), {})
        for header, cell in row.cells.items():
            # A formula over empty cells shows 0 or an error before any work is done.
            idle = cell.formula is not None and (cell.value == 0 or _is_error(cell.value))
            if is_empty(cell.value) or (idle and self.readers[header].column.formula):
                continue
            if header not in given or not self.readers[header].matches(given[header], cell.value):
                return True
        return False


def _is_error(entry: Entry) -> bool:
    return isinstance(entry, Fault) and not entry.reason


def _blanked(entries: tuple[Scalar, ...]) -> tuple[Entry, ...]:
    return tuple([None if entry == BLANK else entry for entry in entries])


def _values_of(header: str, rows: Iterable[Mapping[str, Scalar | list[Scalar]]]) -> Iterator[Scalar]:
    for row in rows:
        if header in row:
            yield from members(row[header])


def guides(key: Key) -> dict[str, Guide]:
    return {table.id: Guide(table, key) for table in key.tables}
