"""One sheet of the template beside the same sheet of the completed copy."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from tieout.grading.anchors import wording
from tieout.grading.formulas import Calculator
from tieout.grading.workbook import Formula, Sheet, Value, address

_NUMBERING = re.compile(r"\W*\d{0,2}\W*")
_PLACEHOLDER = re.compile(
    r"\s*(?:\[.*\]|<.*>|[xX_.$\s/-]+|(?:mm|dd)/.*|(?:enter|select|choose)\b.*)\s*", re.I
)


@dataclass(frozen=True)
class Entry:
    """A cell that the preparer filled in."""

    row: int
    """In the completed copy."""
    column: int
    value: Value
    number_format: str

    @property
    def address(self) -> str:
        return address(self.row, self.column)


@dataclass(frozen=True)
class Line:
    """A row of the completed copy."""

    row: int
    source: int
    """The template's row that it is, or after which it was inserted."""
    inserted: bool
    printed: dict[int, str]
    """The template's words, by column."""
    entries: dict[int, Entry]


class Page:
    def __init__(self, template: Sheet, completed: Sheet, calculator: Calculator) -> None:
        self.template, self.completed, self._calculator = template, completed, calculator
        self.name = template.name

    def printed(self, row: int) -> dict[int, str]:
        cells = self.template.visible.get(row, {}).items()
        words = {x: cell for x, cell in cells if isinstance(cell, str)}
        return {
            x: t.strip()
            for x, t in words.items()
            if not _NUMBERING.fullmatch(t) and not _PLACEHOLDER.fullmatch(t)
        }

    @cached_property
    def lines(self) -> list[Line]:
        """Every row down to the last that either file uses."""
        return [self._line(row, source, inserted) for row, source, inserted in self._aligned()]

    def _aligned(self) -> Iterator[tuple[int, int, bool]]:
        """The template's worded rows are found in order, and those between are paired from the top."""
        pairs = [(0, 0)]
        for source in (row for row in self.template.visible if self.printed(row)):
            later = (row for row in self.completed.visible if row > pairs[-1][1] and self._is(source, row))
            expected = source + pairs[-1][1] - pairs[-1][0]
            if row := expected if self._is(source, expected) else next(later, 0):
                pairs.append((source, row))
        last = max(
            pairs[-1][1],
            *self.completed.visible,
            max(self.template.visible, default=0) + pairs[-1][1] - pairs[-1][0],
            0,
        )
        pairs.append((pairs[-1][0] + last - pairs[-1][1] + 1, last + 1))
        for (source, row), (next_source, next_row) in pairwise(pairs):
            for step in range(0 if row else 1, min(next_row - row, 60_000)):
                room = next_source - source - 1
                yield row + step, source + min(step, room), step > room

    def _is(self, source: int, row: int) -> bool:
        printed = self.printed(source)
        same = sum(wording(self.completed.get(row, x)) == wording(text) for x, text in printed.items())
        return same * 2 >= len(printed) + (len(printed) > 2)

    def _line(self, row: int, source: int, inserted: bool) -> Line:
        entries = {}
        for x, cell in self.completed.visible.get(row, {}).items():
            before = self.template.get(source, x)
            in_place = isinstance(before, Formula) and (isinstance(cell, Formula) or inserted)
            if not in_place and (inserted or wording(before) != wording(cell)):
                value = self._calculator.value((self.completed, row, x))
                if value is not None and str(value).strip():
                    entries[x] = Entry(row, x, value, self.completed.style(row, x).number_format)
        printed = (
            {} if inserted else {x: text for x, text in self.printed(source).items() if x not in entries}
        )
        return Line(row, source, inserted, printed, entries)
