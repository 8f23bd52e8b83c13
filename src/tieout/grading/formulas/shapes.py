"""Functions that make, cut and join arrays. `down` says whether their lines are rows or columns."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import accumulate, zip_longest
from typing import Any

from tieout.grading.formulas.arrays import Grid, Operand, first, grid, mapped, members, part, shaped
from tieout.grading.formulas.operators import Failed, fail, number, rank, truth
from tieout.grading.formulas.work import spend
from tieout.grading.workbook import Fault, Value


def sequence(
    height: float, width: float | None = None, start: float | None = None, step: float | None = None
) -> Grid:
    height, width, start, step = (1.0 if given is None else given for given in (height, width, start, step))
    if min(height, width) < 1:
        raise Failed("#CALC!")
    spend(5 * height * width)
    return Grid(int(height), int(width), [start + step * n for n in range(int(height) * int(width))])


def _lines(whole: Grid, down: bool, wanted: Sequence[int]) -> list[list[Value]]:
    length, stride, step = (whole.width, whole.width, 1) if down else (whole.height, 1, whole.width)
    spend(len(wanted) * (5 + 3 * length))
    return [[whole.at(line * stride + n * step) for n in range(length)] for line in wanted]


def _stacked(lines: list[list[Value]], down: bool) -> Grid:
    rows = (lines if down else list(zip(*lines, strict=True))) or fail("#CALC!")
    return Grid(len(rows), len(rows[0]), [value for row in rows for value in row])


def _all_lines(whole: Grid, down: bool) -> list[list[Value]]:
    return _lines(whole, down, range(whole.height if down else whole.width))


def _stack(*operands: Operand, down: bool) -> Grid:
    lines = [line for operand in operands for line in _all_lines(grid(operand), down)]
    spend(3 * len(lines) * (longest := max(map(len, lines))))
    return _stacked([line + [Fault("#N/A")] * (longest - len(line)) for line in lines], down)


def _pick(among: Operand, *picks: Operand, down: bool) -> Grid:
    whole, wanted = grid(among), [int(number(pick)) for operand in picks for pick in members(operand)]
    if not all(0 < abs(n) <= (whole.height if down else whole.width) for n in wanted):
        raise Failed("#VALUE!")
    wanted = [n - 1 if n > 0 else n + (whole.height if down else whole.width) for n in wanted]
    return _stacked(_lines(whole, down, wanted), down)


def _filter(among: Operand, include: Operand, otherwise: Operand = None) -> Operand:
    whole, tests = grid(among), grid(include)
    down = (tests.height, tests.width) == (whole.height, 1)
    if not down and (tests.height, tests.width) != (1, whole.width):
        raise Failed("#VALUE!")
    spend(3 * (size := len(tests.cells) + (tests.unlisted and tests.unlisted * truth(tests.rest))))
    lines = _lines(whole, down, [n for n in range(size) if truth(tests.at(n))])
    return _stacked(lines, down) if lines or otherwise is None else otherwise


def _unique(among: Operand, across: bool = False, once: bool = False) -> Grid:
    whole = grid(among)
    seen: dict[object, list[list[Value]]] = {}
    count = whole.width if across else min(whole.height, len(whole.cells) // whole.width + 3)
    for line in _lines(whole, not across, range(count)):
        seen.setdefault(tuple(map(rank, line)), []).append(line)
    return _stacked([lines[0] for lines in seen.values() if len(lines) == 1 or not once], not across)


def _sort_by(among: Operand, *keys: Operand) -> Grid:
    """Each key may be followed by its direction. Empty cells go last either way."""
    whole, down = grid(among), grid(keys[0]).width == 1
    lines = _all_lines(whole, down)
    order = list(range(len(lines)))
    for key, direction in reversed(list(zip_longest(map(grid, keys[::2]), keys[1::2]))):
        if key.height * key.width != len(lines):
            raise Failed("#VALUE!")
        spend(10 * len(lines))
        order.sort(
            key=[rank(key.at(n)) for n in range(len(lines))].__getitem__, reverse=first(direction) == -1
        )
        order.sort(key=[key.at(n) is None for n in range(len(lines))].__getitem__)
    return _stacked([lines[n] for n in order], down)


def _sort(among: Operand, by: Operand = None, direction: Operand = None, across: bool = False) -> Grid:
    keys: list[Operand] = []
    for n, line in enumerate(members(1.0 if by is None else by)):
        keys += [_pick(among, line, down=across), grid(direction).stretched(0, n)]
    return _sort_by(among, *keys or [among])


def _take(
    among: Operand, rows: float | None = None, columns: float | None = None, drop: bool = False
) -> Operand:
    whole = shaped(among)
    kept = []
    for size, count in ((whole.height, rows), (whole.width, columns)):
        cut = int(count or 0)
        span = slice(None) if count is None else slice(cut, None) if (cut < 0) != drop else slice(cut)
        kept.append(range(size)[span] or fail("#CALC!"))
    return part(whole, kept[0][0], kept[1][0], len(kept[0]), len(kept[1]))


def _lambda(function: Operand) -> Callable[..., Operand]:
    return function if callable(function) else fail("#VALUE!")


def _by_line(among: Operand, function: Operand, down: bool) -> Grid:
    whole = shaped(among)
    lines = (
        part(whole, n, 0, 1, whole.width) if down else part(whole, 0, n, whole.height, 1)
        for n in range(whole.height if down else whole.width)
    )
    return _stacked([[first(_lambda(function)(line))] for line in lines], down)


def _scan(start: Any, among: Operand, function: Operand) -> Grid:
    whole = grid(among)
    results = accumulate(map(whole.at, range(whole.height * whole.width)), _lambda(function), initial=start)
    return Grid(whole.height, whole.width, list(map(first, results))[1:])


FUNCTIONS: dict[str, tuple[Callable[..., Any], str]] = {
    "ROWS": (lambda among: shaped(among).height, "a"),
    "COLUMNS": (lambda among: shaped(among).width, "a"),
    "FILTER": (_filter, "aa|a"),
    "UNIQUE": (_unique, "a|bb"),
    "SORT": (_sort, "a|aab"),
    "SORTBY": (_sort_by, "aa||a"),
    "TAKE": (_take, "a|NN"),
    "DROP": (partial(_take, drop=True), "a|NN"),
    "SEQUENCE": (sequence, "N|NNN"),
    "MAP": (
        lambda *given: mapped(lambda case: first(_lambda(given[-1])(*case)), [*map(grid, given[:-1])]),
        "aa||a",
    ),
    "BYROW": (partial(_by_line, down=True), "aa"),
    "BYCOL": (partial(_by_line, down=False), "aa"),
    "SCAN": (_scan, "aaa"),
    "REDUCE": (lambda start, among, function: reduce(_lambda(function), grid(among).cells, start), "aaa"),
    "TRANSPOSE": (lambda among: _stacked(_all_lines(grid(among), True), False), "a"),
    "VSTACK": (partial(_stack, down=True), "a||a"),
    "HSTACK": (partial(_stack, down=False), "a||a"),
    "CHOOSEROWS": (partial(_pick, down=True), "aa||a"),
    "CHOOSECOLS": (partial(_pick, down=False), "aa||a"),
}
