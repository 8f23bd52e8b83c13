"""Make each answer wrong in turn, in the extracted tables, and see that its check notices."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from tieout.grading import ANY, BLANK, Check, ExpectedRow, Key
from tieout.grading.columns import ColumnReader, Entry
from tieout.grading.comparing import Comparison
from tieout.grading.extraction import Extract, FoundTable
from tieout.grading.guide import Cell, FoundRow, KeyedGuide, guides, members
from tieout.grading.key import Scalar

_STRAY = "ZZ-999999"


class Mutations:
    def __init__(self, found: Extract, key: Key) -> None:
        self._found, self._key, self._guides = found, key, guides(key)
        self.cells = 0
        """How many answer cells have been made wrong."""

    def faults(self, check: Check, planted: list[ExpectedRow]) -> Iterator[str]:
        table, guide = self._found.tables[check.table], self._guides[check.table]
        table = replace(
            table, rows=[*table.rows, *guide.claimed([*table.totals, *table.notes])], totals=[], notes=[]
        )
        rows = {guide.identity(row): row for row in table.rows}
        for expected in check.answers[0]:
            identity = next(i for i in guide.identities(expected.values) if i in rows)
            given = guide.prefilled.get(identity, {})
            for header, value in expected.values.items():
                if value == ANY or header in given:
                    continue
                self.cells += 1
                for wrong in self._wrong(value, guide.readers[header]):
                    if self._passes(check, table, guide, rows[identity], {header: wrong}, expected):
                        yield (
                            f"[{check.id}] still passes with {wrong!r} under {header}, in "
                            f"{_label(expected, guide)}."
                        )
        for expected in planted:
            row = next((rows[i] for i in guide.identities(expected.values) if i in rows), None)
            figures = {
                h: members(value)[0] for h, value in expected.values.items() if h not in guide.table.key
            }
            if row and self._passes(check, table, guide, row, dict(figures)):
                yield (
                    f"[{check.id}] admits the planted figure in {_label(expected, guide)}. Tighten the "
                    "tolerance."
                )
        if check.rows == "exactly":
            extra = FoundRow({h: Cell("A1", self._stray(reader)) for h, reader in guide.readers.items()})
            if _meets(check, replace(table, rows=[*table.rows, extra]), guide):
                yield f"[{check.id}] still passes with an extra row."

    def _passes(
        self,
        check: Check,
        table: FoundTable,
        guide: KeyedGuide,
        row: FoundRow,
        changes: dict[str, Entry],
        only: ExpectedRow | None = None,
    ) -> bool:
        changed = FoundRow(row.cells | {h: Cell(row.cells[h].address, entry) for h, entry in changes.items()})
        if only and not check.any_of:
            # A check that fails on this row alone fails on the table, and this keeps a long table's proof
            # quick.
            alone = check.model_copy(update={"expect": [only], "optional": [], "rows": None})
            return _meets(alone, replace(table, rows=[changed]), guide)
        return _meets(check, replace(table, rows=[changed if r is row else r for r in table.rows]), guide)

    def _wrong(self, expected: Scalar | list[Scalar], reader: ColumnReader) -> list[Entry]:
        """The nearest answers that the key does not list, and no answer at all."""
        right = members(expected)
        readings = [reader.read(member) for member in right if member != BLANK]
        wrong: list[Entry] = [] if BLANK in right else [None]
        numbers = [reading for reading in readings if isinstance(reading, float | int)]
        days = [reading for reading in readings if isinstance(reading, date)]
        if numbers:
            step = reader.tolerance * 1.5 + (0.01 if reader.type == "money" else 1e-6)
            return [*wrong, max(numbers) + step, min(numbers) - step]
        if days:
            return [*wrong, max(days) + timedelta(1), min(days) - timedelta(1)]
        if reader.type == "choice":
            return [*wrong, *(choice for choice in reader.column.choices if choice not in right)]
        if reader.type == "document":
            return [*wrong, next((path for path in self._key.binder if path not in right), "absent.pdf")]
        return [*wrong, self._stray(reader)]

    def _stray(self, reader: ColumnReader) -> Entry:
        if reader.is_figure:
            return 987_654.32
        return date(1999, 9, 9) if reader.type == "date" else (reader.column.choices or [_STRAY])[-1]


def _meets(check: Check, table: FoundTable, guide: KeyedGuide) -> bool:
    comparison = Comparison(table, guide)
    return any(not comparison.against(answer, check).misses for answer in check.answers)


def _label(expected: ExpectedRow, guide: KeyedGuide) -> str:
    return " / ".join(str(members(expected.values[header])[0]) for header in guide.table.key) or "the form"
