"""Compare one table's rows with one whole answer of the key."""

from dataclasses import dataclass, field
from datetime import date
from math import fsum

from tieout.grading.columns import ColumnReader, Entry, as_text
from tieout.grading.extraction import FoundTable
from tieout.grading.guide import Cell, FoundRow, Guide, Identity, is_empty, members
from tieout.grading.key import ANY, NO_ITEMS, Check, ExpectedRow, Scalar, Trap
from tieout.grading.result import CellResult
from tieout.grading.workbook import Fault


@dataclass
class Outcome:
    cells: list[CellResult] = field(default_factory=list)
    misses: list[str] = field(default_factory=list)
    ungraded: list[str] = field(default_factory=list)
    """What we could not compute. It never counts against the preparer."""
    traps_missed: set[Trap] = field(default_factory=set)


def _found(entry: Entry) -> Scalar | None:
    if isinstance(entry, bool | date | Fault):
        return as_text(entry)
    return entry


def _is_ours(entry: Entry) -> bool:
    return isinstance(entry, Fault) and entry.ours


class Comparison:
    def __init__(self, found: FoundTable, guide: Guide) -> None:
        self._found, self._guide, self._table = found, guide, guide.table
        self.worked = found.says_no_items or any(map(guide.is_worked, found.rows))
        self._items: dict[Identity, list[FoundRow]] = {}
        for row in found.rows:
            self._items.setdefault(guide.identity(row), []).append(row)

    def against(self, answer: list[ExpectedRow], check: Check) -> Outcome:
        outcome, accounted = Outcome(), set[Identity]()
        for expected in [*answer, *check.optional]:
            identities = self._guide.identities(expected.values)
            rows = [row for identity in identities for row in self._items.get(identity, [])]
            if self._table.key and not any(identity in self._guide.prefilled for identity in identities):
                rows = [row for row in rows if self._has_answer(row)]
            required = not any(expected is optional for optional in check.optional)
            if required or (rows and accounted.isdisjoint(identities)):
                before = len(outcome.misses)
                self._row(expected, rows, identities, outcome)
                if expected.trap and len(outcome.misses) > before:
                    outcome.traps_missed.add(expected.trap)
            accounted.update(identities)
        if check.rows == "exactly":
            self._extra_rows(accounted, outcome)
            if not answer and not outcome.cells and not self._found.says_no_items:
                outcome.misses.append(f'The list is empty, and does not say "{NO_ITEMS}".')
        unknown = [
            c for row in self._found.rows for h in self._table.key if _is_ours((c := row.cells[h]).value)
        ]
        if unknown and isinstance(fault := unknown[0].value, Fault):
            return Outcome(
                outcome.cells, ungraded=[f"{self._found.sheet}!{unknown[0].address}: {fault.explain()}."]
            )
        return outcome

    def _has_answer(self, row: FoundRow) -> bool:
        """A key alone is a guess that commits to nothing."""
        return any(not is_empty(cell.value) for h, cell in row.cells.items() if h not in self._table.key)

    def _row(
        self, expected: ExpectedRow, rows: list[FoundRow], identities: list[Identity], outcome: Outcome
    ) -> None:
        label = " / ".join(as_text(members(expected.values[header])[0]) for header in self._table.key)
        given = next((self._guide.prefilled[i] for i in identities if i in self._guide.prefilled), {})
        if not rows:
            outcome.misses.append(f"{label} is not listed.")
        for header, value in expected.values.items():
            reader = self._guide.readers[header]
            if value == ANY or (header in given and reader.matches(value, given[header])):
                continue
            cells = [row.cells[header] for row in rows if header in row.cells]
            cell, cause = self._verdict(value, cells, reader) if cells else (None, "the row is missing")
            if rows and not cells:
                cause = "its label is missing" if not self._table.key else "its column is missing"
            outcome.cells.append(self._result(reader, label, cell, value, cause))
            if cause and rows:
                place = f" ({self._found.sheet}!{cell.address})" if cell else ""
                said = f"{', '.join(filter(None, [label, header]))}{place}: {cause}."
                (outcome.ungraded if cell and _is_ours(cell.value) else outcome.misses).append(said)

    def _verdict(
        self, expected: Scalar | list[Scalar], cells: list[Cell], reader: ColumnReader
    ) -> tuple[Cell, str]:
        """The cell to point at, and why it is wrong, if it is. An item may stand on several rows."""
        filled = cells if len(cells) == 1 else [c for c in cells if not reader.is_blank(c.value)] or cells[:1]
        if len(filled) > 1 and reader.column.header not in self._table.key:
            if self._adds_up(reader) and (total := self._sum(filled, reader)) is not None:
                wrong = not reader.matches(expected, total)
                return filled[0], f"{reader.explain(expected, total)} over {len(filled)} rows" * wrong
            if reader.type == "document":
                filled = [Cell(filled[0].address, "; ".join(as_text(cell.value) for cell in filled))]
        for cell in sorted(filled, key=lambda cell: _is_ours(cell.value)):
            if not reader.matches(expected, cell.value) or (
                len(filled) > 1 and self._adds_up(reader) and reader.read(cell.value) is None
            ):
                if _is_ours(cell.value) and isinstance(cell.value, Fault):
                    return cell, cell.value.explain()
                return cell, reader.explain(expected, cell.value)
        if len(filled) > 1 and reader.type != "text":
            for cell in filled[1:]:
                if not reader.same(reader.read(filled[0].value), reader.read(cell.value)):
                    return cell, f"it disagrees with {filled[0].address}, which is the same item"
        return filled[0], ""

    def _adds_up(self, reader: ColumnReader) -> bool:
        return self._table.rows_add_up and reader.type in ("money", "number")

    def _sum(self, cells: list[Cell], reader: ColumnReader) -> float | None:
        figures = [reader.read(cell.value) for cell in cells if not reader.is_blank(cell.value)]
        numbers = [figure for figure in figures if isinstance(figure, float | int)]
        return fsum(numbers) if len(numbers) == len(figures) else None

    def _extra_rows(self, accounted: set[Identity], outcome: Outcome) -> None:
        guide, header = self._guide, self._table.key[0]
        for identity, rows in self._items.items():
            listed = [row for row in rows if guide.is_worked(row) and self._has_answer(row)]
            if identity not in accounted and listed and not self._nets_to_nothing(listed):
                cell, label = listed[0].cells[header], guide.label(listed[0])
                outcome.cells.append(
                    self._result(guide.readers[header], label, cell, None, "it should not be listed")
                )
                outcome.misses.append(f"{label} ({self._found.sheet}!{cell.address}) should not be listed.")

    def _nets_to_nothing(self, rows: list[FoundRow]) -> bool:
        """An entry's caption, or an account that is debited and credited alike, has no net effect to
        grade.
        """
        readers = [r for h, r in self._guide.readers.items() if self._adds_up(r) and h in rows[0].cells]
        sums = [self._sum([row.cells[reader.column.header] for row in rows], reader) for reader in readers]
        return bool(sums) and all(total is not None and abs(total) < 0.005 for total in sums)

    def _result(
        self,
        reader: ColumnReader,
        row: str,
        cell: Cell | None,
        expected: Scalar | list[Scalar] | None,
        cause: str,
    ) -> CellResult:
        return CellResult(
            sheet=self._found.sheet,
            cell=cell.address if cell else None,
            type=reader.type,
            expected=expected,
            found=_found(cell.value) if cell else None,
            ok=not cause,
            column=reader.column.header,
            row=row,
            reason=cause,
        )
