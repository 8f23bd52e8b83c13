"""Ranges and arrays. A whole column costs what it holds, and still has its 1,048,576 rows."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tieout.grading.formulas.operators import Failed, sound
from tieout.grading.formulas.work import WORK, Place, Refused, spend
from tieout.grading.workbook import LAST_COLUMN, LAST_ROW, Fault, Formula, Sheet, Value, address


class Range(NamedTuple):
    sheet: Sheet
    top: int
    left: int
    height: int = 1
    width: int = 1


@dataclass(eq=False)
class Grid:
    height: int
    width: int
    cells: list[Value]
    """Row by row. It may stop short."""
    rest: Value = None
    """What each position after `cells` holds."""
    _groups: dict[object, dict[Any, list[int]]] = field(default_factory=dict)

    @property
    def unlisted(self) -> int:
        return self.height * self.width - len(self.cells)

    def at(self, position: int) -> Value:
        return self.cells[position] if position < len(self.cells) else self.rest

    def stretched(self, row: int, column: int) -> Value:
        """A single row or column repeats to fill a larger shape."""
        row, column = row * (self.height > 1), column * (self.width > 1)
        return (
            self.at(row * self.width + column) if row < self.height and column < self.width else Fault("#N/A")
        )

    def groups(self, key: Callable[[Value], Hashable]) -> dict[Any, list[int]]:
        """The positions of each key, so that many lookups cost one pass. `rest` gives its first and last."""
        if key not in self._groups:
            spend(10 * len(self.cells))
            ends = [len(self.cells), self.height * self.width - 1] if self.unlisted else []
            groups: dict[Any, list[int]] = {}
            for position in (*range(len(self.cells)), *ends):
                groups.setdefault(key(self.at(position)), []).append(position)
            self._groups[key] = groups
        return self._groups[key]


Operand = Value | Range | Grid | Callable[..., Any]


class Needs(Exception):
    """These formulas must be computed first."""

    def __init__(self, places: list[Place]) -> None:
        self.places = places


def cell(place: Place) -> Value:
    written = place[0].get(place[1], place[2])
    if not isinstance(written, Formula):
        return written
    if (value := WORK.get().results.get(place)) is None:
        raise Needs([place])
    if isinstance(value, Fault) and value.reason:
        cause = value.reason.removeprefix("its formula ")
        if not cause.startswith("rests on"):
            cause = f"rests on {place[0].name}!{address(*place[1:])}, which {cause}"
        raise Refused(value.text, cause, value.ours)
    return value


def filled(area: Range) -> dict[int, Value]:
    """By position, in order."""
    sheet, top, left, height, width = area
    rows, columns, results = range(top, top + height), range(left, left + width), WORK.get().results
    spend(3 * min(height, len(sheet.rows)))
    places = [
        (sheet, row, column)
        for row in (rows if height <= len(sheet.rows) else sheet.rows)
        if row in rows and (cells := sheet.rows.get(row))
        for column in (columns if width <= len(cells) else cells)
        if column in cells and column in columns
    ]
    spend(5 * len(places))
    if needed := [p for p in places if isinstance(sheet.rows[p[1]][p[2]], Formula) and p not in results]:
        spend(30 * len(needed))
        raise Needs(needed)
    return {(place[1] - top) * width + place[2] - left: cell(place) for place in places}


def grid(operand: Operand) -> Grid:
    if not isinstance(operand, Range):
        return operand if isinstance(operand, Grid) else Grid(1, 1, [sound(first(operand))])
    recent = WORK.get().grids
    read: Grid | None = recent.pop(operand, None)
    if read is None:
        found = filled(operand)
        spend(3 * (size := max(found, default=-1) + 1))
        read = Grid(operand.height, operand.width, list(map(found.get, range(size))))
        if len(recent) >= 64:
            del recent[next(iter(recent))]
    recent[operand] = read
    return read


def first(operand: Operand) -> Value:
    if isinstance(operand, Range):
        return cell(operand[:3])
    if isinstance(operand, Grid):
        return operand.at(0)
    return Fault("#CALC!") if callable(operand) else operand


def shaped(operand: Operand) -> Range | Grid:
    """Something with a height and a width. No cell is read."""
    return operand if isinstance(operand, Range) else grid(operand)


def reference(operand: Operand) -> Range:
    if isinstance(operand, Grid) and not isinstance(operand := operand.at(0), Fault):
        raise Refused("#VALUE!", "has an array where one range is wanted. Give it cells, or enter its result")
    if not isinstance(operand, Range):
        raise Failed(operand if isinstance(operand, Fault) else "#VALUE!")
    _, top, left, height, width = operand
    if min(operand[1:]) < 1 or top + height > LAST_ROW + 1 or left + width > LAST_COLUMN + 1:
        raise Failed("#REF!")
    return operand


def part(whole: Range | Grid, row: int, column: int, height: int = 1, width: int = 1) -> Range | Grid:
    if min(row, column) < 0 or row + height > whole.height or column + width > whole.width:
        raise Failed("#REF!")
    if isinstance(whole, Range):
        return Range(whole.sheet, whole.top + row, whole.left + column, height, width)
    rows = range(row, min(row + height, len(whole.cells) // whole.width + 1))
    spend(2 * len(rows) * width)
    cells = [whole.at(y * whole.width + x) for y in rows for x in range(column, column + width)]
    return Grid(height, width, cells, whole.rest)


def members(operand: Operand, counted: bool = True) -> list[Value]:
    """What is not empty. Unless they are `counted`, one nought stands for all that end a whole column."""
    if isinstance(operand, Range) and operand.width > 50:
        return list(filled(operand).values())
    found = grid(operand)
    repeats = 0 if found.rest is None else found.unlisted if counted or found.rest else min(found.unlisted, 1)
    spend(len(found.cells) + repeats)
    return [value for value in found.cells if value is not None] + [found.rest] * repeats


def mapped(function: Callable[[Sequence[Value]], Value], grids: Sequence[Grid]) -> Grid:
    """The function of the arrays' elements, position by position."""
    height, width = max(g.height for g in grids), max(g.width for g in grids)
    rows = max(-(-len(g.cells) // g.width) if g.height == height else height for g in grids)
    spend(2 * rows * width * len(grids))
    columns = []
    for g in grids:
        if (g.height, g.width) == (height, width):
            columns.append(g.cells + [g.rest] * (rows * width - len(g.cells)))
        else:
            spend(3 * rows * width)
            columns.append([g.stretched(y, x) for y in range(rows) for x in range(width)])
    # Ledgers repeat themselves, so each distinct case is computed once. But to Python TRUE is 1.
    mixed = any({bool, float} <= set(map(type, column)) for column in columns)
    cases = list(zip(*columns, strict=True)) if mixed else dict.fromkeys(zip(*columns, strict=True))
    spend(20 * len(cases))
    cells = [function(case) for case in cases]
    if len(cells) < rows * width:
        cells = list(map(dict(zip(cases, cells, strict=True)).__getitem__, zip(*columns, strict=True)))
    return Grid(height, width, cells, function([g.rest for g in grids]) if rows < height else None)
