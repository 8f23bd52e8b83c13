"""Functions that search a range: lookups, and sums and counts by criteria."""

import fnmatch
import math
import re
from bisect import bisect_left
from collections.abc import Callable

from tieout.grading.formulas.arrays import Grid, Operand, Range, grid, part, reference, shaped
from tieout.grading.formulas.operators import COMPARISONS, Failed, Rank, kept, rank, sound, typed
from tieout.grading.formulas.work import spend
from tieout.grading.workbook import Fault, Value

_WORDS: dict[str, Value] = {"TRUE": True, "FALSE": False}
_WORDS |= {error: Fault(error) for error in ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?")}
_WILD = re.compile(r"[*?~]")


def _wildcards(pattern: str) -> Callable[[object], bool]:
    spend(500 + 50 * len(pattern))
    glob = re.sub(r"~([*?~])|(\[)", lambda match: f"[{match[1] or match[2]}]", pattern.lower())
    return lambda value: isinstance(value, str) and fnmatch.fnmatchcase(value.lower(), glob)


def _line(among: Operand) -> Grid:
    if min((line := grid(among)).height, line.width) > 1:
        raise Failed("#N/A")
    return line


def xmatch(sought: Value, among: Operand, mode: float = 0, direction: float = 1) -> int:
    groups, key = _line(among).groups(rank), rank(sought)
    keys = [key] if key in groups else []
    if mode == 2 and isinstance(sought, str) and _WILD.search(sought):
        spend(10 * len(groups))
        fits = _wildcards(sought)
        keys = [other for other in groups if fits(other[1])]
    elif abs(mode) == 1 and not keys and sought is not None:
        spend(3 * len(groups))
        beyond = [other for other in groups if other[0] == key[0] and (other > key) == (mode > 0)]
        keys = [min(beyond) if mode > 0 else max(beyond)] if beyond else []
    if not keys:
        raise Failed("#N/A")
    return 1 + (max(groups[k][-1] for k in keys) if direction == -1 else min(groups[k][0] for k in keys))


def match(sought: Value, among: Operand, order: float = 1) -> int:
    if not order:
        return xmatch(Fault("#EMPTY") if sought is None else sought, among, mode=2)
    line, key = _line(among), rank(0.0 if sought is None else sought)
    alike, past = line.groups(type).get(type(key[1]), []), COMPARISONS[">" if order > 0 else "<"]
    if not (before := bisect_left(alike, True, key=lambda position: past(rank(line.at(position)), key))):
        raise Failed("#N/A")
    return alike[before - 1] + 1


def xlookup(
    sought: Value, among: Operand, results: Operand, otherwise: Operand = None, *modes: float
) -> Operand:
    keys, table = shaped(among), shaped(results)
    down = keys.width == 1 and keys.height == table.height
    if not down and (keys.height > 1 or keys.width != table.width):
        raise Failed("#VALUE!")
    try:
        at = xmatch(sought, among, *modes) - 1
    except Failed:
        return Fault("#N/A") if otherwise is None else otherwise
    return part(table, at, 0, 1, table.width) if down else part(table, 0, at, table.height, 1)


def vlookup(sought: Value, among: Operand, line: float, near: bool = True, down: bool = True) -> Operand:
    if line < 1:
        raise Failed("#VALUE!")
    table = shaped(among)
    at = match(sought, part(table, 0, 0, *((table.height, 1) if down else (1, table.width))), near) - 1
    return part(table, at, int(line) - 1) if down else part(table, int(line) - 1, at)


def lookup(sought: Value, among: Operand, results: Operand = None) -> Operand:
    if results is None:
        table = shaped(among)
        return vlookup(sought, table, min(table.height, table.width), down=table.height >= table.width)
    return index(results, match(sought, among))


def index(among: Operand, row: float = 0, column: float | None = None) -> Operand:
    table = shaped(among)
    y, x = (0, int(row)) if column is None and table.height == 1 else (int(row), int(column or 0))
    if min(y, x) < 0:
        raise Failed("#VALUE!")
    return part(table, max(y - 1, 0), max(x - 1, 0), 1 if y else table.height, 1 if x else table.width)


def _strict(value: Value) -> Rank:
    return rank(kept(value) if isinstance(value, float) else value)


def _loose(value: Value) -> Rank:
    """To a criterion, the text 2000 equals the number."""
    return _strict(figure if isinstance(value, str) and (figure := typed(value)) is not None else value)


def _criterion(written: Value) -> tuple[Rank | None, Callable[[Value], bool]]:
    """The one key that meets it, where there is one, and its test."""
    symbol = ""
    operand: Value = 0.0 if written is None else written
    if isinstance(written, str):
        symbol = next(s for s in ("<>", "<=", ">=", "<", ">", "=", "") if written.startswith(s))
        if written == symbol:
            empty = {"": (None, ""), "=": (None,), "<>": (None,)}.get(symbol, ())
            return None, lambda value: (value in empty) != (symbol == "<>")
        operand = _WORDS.get(written[len(symbol) :].upper(), written[len(symbol) :])
    key = _loose(operand)
    if symbol in ("", "=", "<>") and isinstance(operand, str) and _WILD.search(operand):
        fits = _wildcards(operand)
        return None, lambda value: fits(value) != (symbol == "<>")
    if symbol in ("", "="):
        return key, lambda value: _loose(value) == key
    if symbol == "<>" or isinstance(operand, Fault):
        return None, lambda value: _strict(value) != key
    return None, lambda value: (other := _strict(value))[0] == key[0] and COMPARISONS[symbol](other, key)


def _meeting(pairs: tuple[Operand, ...], like: Range, listed: int = 0) -> tuple[list[int], int]:
    """The positions that meet every criterion, and how many more do in the empty rows after `listed`."""
    if len(pairs) % 2 or any(reference(area)[3:] != like[3:] for area in pairs[::2]):
        raise Failed("#VALUE!")
    tests = [(grid(a), *_criterion(c)) for a, c in zip(pairs[::2], pairs[1::2], strict=True)]  # type: ignore[arg-type]
    tests.sort(key=lambda test: len(test[0].groups(_loose).get(test[1], ())) if test[1] else math.inf)
    listed = max(listed, *(len(cells.cells) for cells, _, _ in tests))
    more = like.height * like.width - listed if all(meets(None) for _, _, meets in tests) else 0
    cells, key, _ = tests[0]
    found = cells.groups(_loose).get(key, []) if key else range(listed)
    for cells, _, meets in tests[bool(key) :]:
        spend(10 * len(found))
        found = [position for position in found if meets(cells.at(position))]
    spend(len(found))
    return list(found), more


def countifs(*pairs: Operand) -> int:
    found, more = _meeting(pairs, reference(pairs[0]))
    return len(found) + more


def figures_where(figures: Operand, *pairs: Operand) -> list[float]:
    found, _ = _meeting(pairs, reference(figures), len((cells := grid(figures)).cells))
    spend(3 * len(found))
    return [value for position in found if isinstance(value := sound(cells.at(position)), float)]


def figures_if(among: Operand, criterion: Value, figures: Operand = None) -> list[float]:
    """SUMIF reads as many figures as it has cells to test, whatever range it is given."""
    tested = reference(among)
    return figures_where(Range(*reference(figures or among)[:3], *tested[3:]), tested, criterion)
