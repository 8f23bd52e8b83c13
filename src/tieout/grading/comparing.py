"""Compare one table's rows with one whole answer of the key."""

from dataclasses import dataclass, field
from math import fsum
from typing import Any

from tieout.grading.columns import ColumnReader, Entry, as_text
from tieout.grading.extraction import FoundTable
from tieout.grading.guide import Cell, FoundRow, Identity, KeyedGuide, members
from tieout.grading.identity import NUMBERED
from tieout.grading.key import ANY, NO_ITEMS, Check, ExpectedRow, Scalar, Trap
from tieout.grading.workbook import Fault


@dataclass
class Outcome:
    cells: list[dict[str, Any]] = field(default_factory=list)
    """The fields of each `CellResult`. Pydantic builds a list of them at once in half the time."""
    misses: list[str] = field(default_factory=list)
    ungraded: list[str] = field(default_factory=list)
    """What we could not compute. It never counts against the preparer."""
    traps_missed: set[Trap] = field(default_factory=set)


def _is_ours(entry: Entry) -> bool:
    return isinstance(entry, Fault) and entry.ours


class Comparison:
    def __init__(self, found: FoundTable, guide: KeyedGuide) -> None:
        self.found, self.guide, self._table = found, guide, guide.table
        rows = [*found.rows, *guide.claimed([*found.totals, *found.notes])]
        self.worked = found.says_no_items or any(map(guide.is_worked, rows))
        self._items = guide.items(rows)
        self._unknown = [
            f"{found.sheet}!{cell.address}: {cell.value.explain()}."
            for header in self._table.key
            for row in rows
            if isinstance((cell := row.cells[header]).value, Fault) and cell.value.ours
        ]

    def against(self, answer: list[ExpectedRow], check: Check, closes: bool = False) -> Outcome:
        """With `closes`, this is the check that a row added to a closed table fails."""
        outcome, accounted = Outcome(), set[Identity]()
        guide, key = self.guide, self._table.key
        for number, expected in enumerate([*answer, *check.optional]):
            identities, rows, given = guide.identities(expected.values), list[FoundRow](), None
            for identity in identities:
                rows += self._items.get(identity, ())
                given = given or guide.prefilled.get(identity)
            if key and not given:
                rows = list(filter(guide.has_answer, rows))  # a key alone commits to nothing
            if number < len(answer) or (rows and accounted.isdisjoint(identities)):
                before = len(outcome.misses)
                self._row(expected, rows, given or {}, outcome)
                if expected.trap and len(outcome.misses) > before:
                    outcome.traps_missed.add(expected.trap)
            accounted.update(identities)
        if check.rows == "exactly":
            self._extra_rows(accounted, outcome)
            if not answer and not outcome.cells and not self.found.says_no_items:
                outcome.misses.append(f'The list is empty, and does not say "{NO_ITEMS}".')
        elif closes:
            self._extra_rows(set(self.guide.prefilled), outcome)
        return Outcome(outcome.cells, ungraded=self._unknown[:1]) if self._unknown else outcome

    def _row(
        self, expected: ExpectedRow, rows: list[FoundRow], given: dict[str, Scalar], outcome: Outcome
    ) -> None:
        label = " / ".join([as_text(members(expected.values[header])[0]) for header in self._table.key])
        readers, only = self.guide.readers, rows[0].cells if len(rows) == 1 else {}
        if not rows:
            outcome.misses.append(f"{label} is not listed.")
        for header, value in expected.values.items():
            reader = readers[header]
            if value == ANY or (header in given and reader.matches(value, given[header])):
                continue
            if (cell := only.get(header)) and reader.matches(value, cell.value):
                cause = ""
            elif cells := [row.cells[header] for row in rows if header in row.cells]:
                cell, cause = self._verdict(value, cells, reader)
            else:
                lost = "the row" if not rows else "its column" if self._table.key else "its label"
                cell, cause = None, f"{lost} is missing"
            outcome.cells.append(self._result(reader, label, cell, value, cause))
            if cause and rows:
                place = f" ({self.found.sheet}!{cell.address})" if cell else ""
                said = f"{', '.join(filter(None, [label, header]))}{place}: {cause}."
                (outcome.ungraded if cell and _is_ours(cell.value) else outcome.misses).append(said)

    def _verdict(
        self, expected: Scalar | list[Scalar], cells: list[Cell], reader: ColumnReader
    ) -> tuple[Cell, str]:
        """The cell to point at, and why it is wrong, if it is. An item may stand on several rows."""
        filled = cells if len(cells) == 1 else [c for c in cells if not reader.is_blank(c.value)] or cells[:1]
        if len(filled) > 1 and reader.column.header not in self._table.key:
            if self.guide.adds_up(reader.column.header) and (total := self._sum(filled, reader)) is not None:
                wrong = not reader.matches(expected, total)
                return filled[0], f"{reader.explain(expected, total)} over {len(filled)} rows" * wrong
            if reader.type == "document":
                filled = [Cell(filled[0].address, "; ".join(as_text(cell.value) for cell in filled))]
        for cell in sorted(filled, key=lambda cell: _is_ours(cell.value)):
            if not reader.matches(expected, cell.value) or (
                len(filled) > 1
                and self.guide.adds_up(reader.column.header)
                and reader.read(cell.value) is None
            ):
                if _is_ours(cell.value) and isinstance(cell.value, Fault):
                    return cell, cell.value.explain()
                return cell, reader.explain(expected, cell.value)
        if len(filled) > 1 and reader.type != "text":
            for cell in filled[1:]:
                if not reader.same(reader.read(filled[0].value), reader.read(cell.value)):
                    return cell, f"it disagrees with {filled[0].address}, which is the same item"
        return filled[0], ""

    def _sum(self, cells: list[Cell], reader: ColumnReader) -> float | None:
        figures = [reader.read(cell.value) for cell in cells if not reader.is_blank(cell.value)]
        numbers = [figure for figure in figures if isinstance(figure, float | int)]
        return fsum(numbers) if len(numbers) == len(figures) else None

    def _extra_rows(self, accounted: set[Identity], outcome: Outcome) -> None:
        guide, header = self.guide, self._table.key[0]
        for identity, rows in self._items.items():
            listed = [] if identity in accounted else list(filter(guide.is_worked, rows))
            if listed and not self._nets_to_nothing(listed):
                cell, label = listed[0].cells[header], guide.label(listed[0]) or "A row with no key"
                outcome.cells.append(
                    self._result(guide.readers[header], label, cell, None, "it should not be listed")
                )
                outcome.misses.append(f"{label} ({self.found.sheet}!{cell.address}) should not be listed.")

    def _nets_to_nothing(self, rows: list[FoundRow]) -> bool:
        """An account that is debited and credited alike has no net effect. TBD and TBD may be two."""
        guide = self.guide
        key, label = guide.readers[self._table.key[0]], guide.label(rows[0])
        if None in guide.identity(rows[0]) or key.doubt(rows[0].cells[key.column.header].value):
            return False
        columns = {h: [row.cells[h] for row in rows] for h in rows[0].cells if guide.adds_up(h)}
        sums = [self._sum(cells, guide.readers[header]) for header, cells in columns.items()]
        stated = any(cell.typed is not None for cells in columns.values() for cell in cells)
        named = key.type != "id" or bool(NUMBERED.search(label))
        return stated and named and all(total is not None and abs(total) < 0.005 for total in sums)

    def _result(
        self,
        reader: ColumnReader,
        row: str,
        cell: Cell | None,
        expected: Scalar | list[Scalar] | None,
        cause: str,
    ) -> dict[str, Any]:
        entry = cell.value if cell else None
        return {
            "sheet": self.found.sheet,
            "cell": cell.address if cell else None,
            "type": reader.type,
            "expected": expected,
            "found": entry if entry is None or type(entry) in (float, int) else as_text(entry),
            "ok": not cause,
            "column": reader.column.header,
            "row": row,
            "reason": cause,
        }
