"""Decide which cells to compute, in what order, and with which engine."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property

from tieout.grading import limits
from tieout.grading.formulas import office
from tieout.grading.formulas.evaluation import Evaluation
from tieout.grading.formulas.library import Block, Library
from tieout.grading.formulas.office import Place as Place
from tieout.grading.formulas.operators import Failed, Unproven
from tieout.grading.formulas.parsing import Parsed, Range, Refused, parse, tree
from tieout.grading.workbook import Fault, Formula, Value, Workbook

PENDING = Fault("#?", "its formula has not been computed", ours=True)
_CIRCULAR = Fault("#CIRCULAR", "its formula is circular")
_DYNAMIC = {"INDIRECT", "OFFSET"}
# LibreOffice 7.4 miscounts COUNTIFS over blanks, and lacks the rest.
_NOT_FOR_OFFICE = {
    "COUNTIFS", "XLOOKUP", "XMATCH", "LET", "LAMBDA", "FILTER", "SORT", "SORTBY", "UNIQUE", "SEQUENCE",
    "DROP", "VSTACK", "HSTACK", "TOCOL", "TOROW", "CHOOSECOLS", "CHOOSEROWS", "TEXTSPLIT", "TEXTBEFORE",
    "TEXTAFTER", "BYROW", "BYCOL", "MAP", "REDUCE", "SCAN", "GROUPBY", "ANCHORARRAY", "SINGLE", "TAKE",
}  # fmt: skip


class Calculator:
    def __init__(self, book: Workbook) -> None:
        self._book = book
        self._results: dict[Place, Value] = {}
        self._pending: dict[Place, Parsed] = {}
        self._from_office: dict[Place, Value] = {}
        self._blocks: dict[Range, Block] = {}
        self._steps = 0

    def compute(self, places: Iterable[Place]) -> None:
        """Make these cells' values ready, with one run of LibreOffice at most."""
        wanted = list(places)
        for place in wanted:
            self.value(place)
        if not self._pending:
            return
        if any(parsed.functions & _DYNAMIC for parsed in self._pending.values()):
            for place in self._everything():
                self.value(place)
        self._from_office |= self._ask_office()
        # What merely depends on a result of LibreOffice's is computed here after all.
        for place in self._pending:
            del self._results[place]
        self._pending, self._blocks = {}, {}
        for place in wanted:
            self.value(place)

    def value(self, place: Place) -> Value:
        """`PENDING` where it needs LibreOffice and `compute` was not asked for it."""
        written = place[0].get(place[1], place[2])
        if not isinstance(written, Formula):
            return written
        if place not in self._results:
            self._walk(place)
        return self._results[place]

    def _walk(self, start: Place) -> None:
        """Precedents first. It keeps its own stack, as a running balance can be thousands of cells deep."""
        stack = [start]
        entered: dict[Place, tuple[Parsed, list[Place]]] = {}
        while stack:
            place = stack[-1]
            if place in self._results:
                stack.pop()
            elif place in entered:
                self._results[place] = self._evaluate(place, *entered.pop(place))
            else:
                formula = place[0].get(place[1], place[2])
                assert isinstance(formula, Formula)
                try:
                    parsed = parse(formula, self._book, place[0], place[1])
                except Refused as refused:
                    self._results[place] = refused.fault
                    continue
                within = self._steps < limits.EMBEDDED_STEPS
                precedents = [p for area in parsed.ranges for p in self._formulas_in(area)] if within else []
                entered[place] = parsed, precedents
                if any(precedent in entered for precedent in precedents):
                    self._results[place] = _CIRCULAR
                    del entered[place]
                else:
                    stack += [precedent for precedent in precedents if precedent not in self._results]

    def _evaluate(self, place: Place, parsed: Parsed, precedents: list[Place]) -> Value:
        values = [self._results[precedent] for precedent in precedents]
        # No IFERROR may hide a cycle, a link or the clock.
        faults = [value for value in values if isinstance(value, Fault) and value.reason]
        if settled := [fault for fault in faults if fault is not PENDING]:
            return min(settled, key=lambda fault: fault.ours)
        formula, node = place[0].get(place[1], place[2]), tree(parsed.shape)
        spilled = isinstance(formula, Formula) and formula.element not in (None, (0, 0))
        if node and not faults and not spilled and self._steps < limits.EMBEDDED_STEPS:
            try:
                result = Evaluation(parsed.ranges, self._cell, self._block, lambda: self._library).value(node)
                return 0.0 if result is None else result
            except Failed as failed:
                return failed.fault
            except Unproven:
                pass
        if place in self._from_office:
            return self._from_office[place]
        self._pending[place] = parsed
        return PENDING

    @cached_property
    def _library(self) -> Library:
        return Library(self._book.date1904)

    def _cell(self, place: Range) -> Value:
        return self.value((place.sheet, place.area.top, place.area.left))

    def _block(self, place: Range) -> Block:
        if place not in self._blocks:
            top, left, bottom, right = place.area
            cells = {(cell[1] - top, cell[2] - left): self.value(cell) for cell in self._filled(place)}
            self._blocks[place] = Block(bottom - top + 1, right - left + 1, cells)
        self._steps += len(self._blocks[place].cells) // 8
        return self._blocks[place]

    def _filled(self, place: Range) -> Iterator[Place]:
        sheet, (top, left, bottom, right) = place.sheet, place.area
        if top == bottom and left == right:
            if sheet.get(top, left) is not None:
                yield sheet, top, left
            return
        for column in range(left, right + 1) if right - left < 50 else sorted(sheet.columns):
            rows = sheet.columns.get(column, []) if left <= column <= right else []
            inside = rows[bisect_left(rows, top) : bisect_right(rows, bottom)]
            self._steps += len(inside) + 1
            yield from ((sheet, row, column) for row in inside)

    def _formulas_in(self, place: Range) -> list[Place]:
        return [cell for cell in self._filled(place) if isinstance(cell[0].rows[cell[1]][cell[2]], Formula)]

    def _everything(self) -> Iterator[Place]:
        return (
            (s, row, column) for s in self._book.sheets for row, cells in s.rows.items() for column in cells
        )

    def _ask_office(self) -> dict[Place, Value]:
        spent = self._steps >= limits.EMBEDDED_STEPS
        if spent or any(parsed.functions & _DYNAMIC for parsed in self._pending.values()):
            needed = list(self._everything())
        else:
            ranges = dict.fromkeys(area for parsed in self._pending.values() for area in parsed.ranges)
            needed = [cell for area in ranges for cell in self._filled(area)]
        values = {place: value for place in needed if (value := self.value(place)) is not PENDING}
        refused: dict[Place, Value] = {}
        for place, parsed in self._pending.items():  # precedents come first
            if lacking := parsed.functions & _NOT_FOR_OFFICE:
                cause = f"no engine here is proven to compute its formula's use of {min(lacking)}"
                refused[place] = Fault(
                    "#?", f"{cause}. Paste that cell as a value, and grade again", ours=True
                )
            elif refused and (spent or parsed.functions & _DYNAMIC):
                refused[place] = next(iter(refused.values()))
            elif refused:
                before = (
                    cell for area in parsed.ranges for cell in self._formulas_in(area) if cell in refused
                )
                if cause_at := next(before, None):
                    refused[place] = refused[cause_at]
        asked = {place: parsed for place, parsed in self._pending.items() if place not in refused}
        return refused | (office.compute(self._book, values, asked) if asked else {})
