"""Every function that a formula may call, with what it takes.

A signature has a letter for each argument: those required, `|` those optional, `|` those that repeat.

    n d t b   a number, a date, text, a truth value
    v x       any one value; x may be an error
    r a       a range or an array, whole; arithmetic within an a is on arrays even in a plain formula
    N V       n and v, but None where it is left out

An array in the place of one value gives an array of results.
"""

import math
import re
from collections.abc import Callable, Iterable
from decimal import ROUND_DOWN, ROUND_FLOOR, ROUND_HALF_UP, ROUND_UP, Context, Decimal
from functools import partial
from typing import Any

from tieout.grading.formulas import engine, lookups, shapes
from tieout.grading.formulas.arrays import (
    Grid,
    Operand,
    Range,
    filled,
    first,
    grid,
    members,
    reference,
)
from tieout.grading.formulas.operators import Failed, add, fail, number, power, rank, sound, text, truth
from tieout.grading.formulas.work import WORK, spend
from tieout.grading.workbook import Fault, Formula, Value, serial_date

_WIDE = Context(prec=700)
_SUBTOTALS = "AVERAGE COUNT COUNTA MAX MIN PRODUCT STDEV STDEVP SUM VAR VARP MEDIAN MODE LARGE SMALL"
_SUBTOTALS += " PERCENTILE QUARTILE"


def _figures(operands: Iterable[Operand], counted: bool = True) -> list[float]:
    """Text and truth values count only where they are typed into the call."""
    figures = []
    for operand in operands:
        if isinstance(operand, Range | Grid):
            figures += [
                v for v in members(operand, counted) if type(v) is float or (type(v) is Fault and sound(v))
            ]
        else:
            figures.append(number(first(operand)))
    return figures  # type: ignore[return-value]


def _total(figures: list[float]) -> float:
    return add(math.fsum(figures[:-1]), figures[-1]) if figures else 0.0


def _mean(figures: list[float]) -> float:
    return _total(figures) / len(figures)


def _count(*operands: Operand, kinds: tuple[type, ...] = (float,)) -> int:
    return sum(
        type(v) in kinds for o in operands for v in (members(o) if isinstance(o, Range | Grid) else [o])
    )


def _truths(*operands: Operand) -> list[bool]:
    found = [truth(v) for o in operands for v in members(o, False) if not isinstance(v, str) or v is o]
    return found or fail("#VALUE!")


def _nth(among: Operand, place: float, largest: bool = False) -> float:
    figures = _figures([among])
    spend(2 * len(figures))
    return (
        sorted(figures, reverse=largest)[math.ceil(place) - 1]
        if 1 <= place <= len(figures)
        else fail("#NUM!")
    )


def _sumproduct(*operands: Operand) -> float:
    grids = [grid(operand) for operand in operands]
    if len({(g.height, g.width) for g in grids}) > 1:
        raise Failed("#VALUE!")
    listed = max(len(g.cells) for g in grids)
    spend(2 * listed * len(grids))
    padded = ([*g.cells, *[g.rest] * (listed - len(g.cells) + bool(g.unlisted))] for g in grids)
    factors = [
        [v if type(v) is float else 0.0 * (type(v) is Fault and bool(sound(v))) for v in p] for p in padded
    ]
    terms = list(map(math.prod, zip(*factors, strict=False)))
    return _total(
        [*terms[:listed], *(term * (grids[0].height * grids[0].width - listed) for term in terms[listed:])]
    )


def _aggregate(kind: float, options: float, *operands: Operand) -> Operand:
    """Options under 4 pass over subtotals, odd ones over hidden rows, and 2, 3, 6 and 7 over errors."""
    if not (1 <= kind <= len(names := _SUBTOTALS.split()) and 0 <= options < 8):
        raise Failed("#VALUE!")
    operands, more = (operands, []) if kind < 14 else (operands[:1], [number(first(operands[-1]))])
    values: list[Value] = []
    for operand in operands:
        if not isinstance(operand, Range):
            whole = grid(operand)
            values += whole.cells if isinstance(whole.rest, Fault) and int(options) & 2 else members(whole)
            continue
        for position, value in filled(operand).items():
            row = operand.top + position // operand.width
            written = operand.sheet.get(row, operand.left + position % operand.width)
            nested = isinstance(written, Formula) and re.search(r"(?i)(SUBTOTAL|AGGREGATE)\(", written.text)
            if not (nested and options < 4) and not (options % 2 and row in operand.sheet.hidden_rows):
                values.append(value)
    values = [value for value in values if not (int(options) & 2 and isinstance(value, Fault))]
    return FUNCTIONS[names[int(kind) - 1]][0](Grid(len(values) or 1, 1, values), *more)  # type: ignore[no-any-return]


def _rounded(mode: str, figure: float, places: float = 0) -> float:
    unit = Decimal(1).scaleb(-int(max(-300, min(places, 300))))
    return float(Decimal(f"{figure:.15g}").quantize(unit, mode, _WIDE))


def _calendar(field: int, serial: float) -> int:
    """Day 0, which an empty cell is, is the 0th of January 1900."""
    date1904 = WORK.get().book.date1904
    if 0 <= serial < 1:
        return (1904, 1, 1)[field] if date1904 else (1900, 1, 0)[field]
    day = serial_date(serial + (0 < serial < 60 and not date1904), date1904)
    return day.timetuple()[field] if day else fail("#NUM!")


def _mid(whole: str, start: float, length: float = 1) -> str:
    return whole[int(start) - 1 :][: int(length)] if start >= 1 and length >= 0 else fail("#VALUE!")


def _joined(between: str, skip_empty: bool, *operands: Operand) -> str:
    pieces = []
    for operand in operands:
        spend(5 * (size := 0 if skip_empty else (whole := grid(operand)).height * whole.width))
        pieces += [text(v) for v in (members(operand, False) if skip_empty else map(whole.at, range(size)))]
    pieces = [piece for piece in pieces if piece or not skip_empty]
    spend(sum(map(len, pieces)) + len(pieces) * (5 + len(between)))
    return between.join(pieces)


def _offset(
    start: Operand, down: float, right: float, height: float | None = None, width: float | None = None
) -> Range:
    sheet, top, left, *size = reference(start)
    size = [old if new is None else int(new) for old, new in zip(size, (height, width), strict=True)]
    return reference(Range(sheet, top + int(down), left + int(right), *size))


def _ifs(*pairs: Value) -> Value:
    return next(
        (then for test, then in zip(pairs[::2], pairs[1::2], strict=False) if truth(test)), Fault("#N/A")
    )


def _switch(value: Value, *cases: Value) -> Value:
    hits = (then for case, then in zip(cases[::2], cases[1::2], strict=False) if rank(case) == rank(value))
    return next(hits, cases[-1] if len(cases) % 2 else Fault("#N/A"))


FUNCTIONS: dict[str, tuple[Callable[..., Any], str]] = {
    **engine.FUNCTIONS,
    **shapes.FUNCTIONS,
    "SUM": (lambda *operands: _total(_figures(operands, False)), "r||r"),
    "AVERAGE": (lambda *operands: _mean(_figures(operands)), "r||r"),
    "MIN": (lambda *operands: min(_figures(operands, False), default=0), "r||r"),
    "MAX": (lambda *operands: max(_figures(operands, False), default=0), "r||r"),
    "COUNT": (_count, "r||r"),
    "COUNTA": (partial(_count, kinds=(float, str, bool, Fault)), "r||r"),
    "COUNTBLANK": (lambda among: lookups.countifs(among, ""), "r"),
    "SMALL": (_nth, "an"),
    "LARGE": (partial(_nth, largest=True), "an"),
    "SUMPRODUCT": (_sumproduct, "a||a"),
    "SUBTOTAL": (lambda kind, *ranges: _aggregate(kind % 100, kind > 100, *map(reference, ranges)), "nr||r"),
    "AGGREGATE": (_aggregate, "nna||a"),
    "COUNTIF": (lookups.countifs, "rx"),
    "COUNTIFS": (lookups.countifs, "rx||rx"),
    "SUMIF": (lambda *given: _total(lookups.figures_if(*given)), "rx|r"),
    "AVERAGEIF": (lambda *given: _mean(lookups.figures_if(*given)), "rx|r"),
    "SUMIFS": (lambda *given: _total(lookups.figures_where(*given)), "rrx||rx"),
    "AVERAGEIFS": (lambda *given: _mean(lookups.figures_where(*given)), "rrx||rx"),
    "MINIFS": (lambda *given: min(lookups.figures_where(*given), default=0), "rrx||rx"),
    "MAXIFS": (lambda *given: max(lookups.figures_where(*given), default=0), "rrx||rx"),
    "MATCH": (lookups.match, "va|n"),
    "XMATCH": (lookups.xmatch, "va|nn"),
    "LOOKUP": (lookups.lookup, "va|a"),
    "VLOOKUP": (lookups.vlookup, "van|b"),
    "HLOOKUP": (partial(lookups.vlookup, down=False), "van|b"),
    "XLOOKUP": (lookups.xlookup, "vaa|rnn"),
    "INDEX": (lookups.index, "an|n"),
    "OFFSET": (_offset, "rnn|NN"),
    "AND": (lambda *operands: all(_truths(*operands)), "r||r"),
    "OR": (lambda *operands: any(_truths(*operands)), "r||r"),
    "XOR": (lambda *operands: sum(_truths(*operands)) % 2 == 1, "r||r"),
    "NOT": (lambda value: not value, "b"),
    "IFS": (_ifs, "xx||xx"),
    "SWITCH": (_switch, "vxx||x"),
    "ISBLANK": (lambda value: value is None, "x"),
    "ISNUMBER": (lambda value: isinstance(value, float), "x"),
    "ISTEXT": (lambda value: isinstance(value, str), "x"),
    "ISNONTEXT": (lambda value: not isinstance(value, str), "x"),
    "ISLOGICAL": (lambda value: isinstance(value, bool), "x"),
    "ISERROR": (lambda value: isinstance(value, Fault), "x"),
    "ISERR": (lambda value: isinstance(value, Fault) and value.text != "#N/A", "x"),
    "ISNA": (lambda value: value == Fault("#N/A"), "x"),
    "NA": (lambda: Fault("#N/A"), ""),
    "N": (lambda value: 0 if isinstance(value, str) else number(value), "v"),
    "T": (lambda value: value if isinstance(value, str) else "", "v"),
    "VALUE": (lambda value: fail("#VALUE!") if isinstance(value, bool) else number(value), "v"),
    "ABS": (abs, "n"),
    "POWER": (power, "nn"),
    "MOD": (lambda figure, unit: add(figure, -unit * _rounded(ROUND_FLOOR, figure / unit)), "nn"),
    "INT": (partial(_rounded, ROUND_FLOOR), "n"),
    "ROUND": (partial(_rounded, ROUND_HALF_UP), "n|n"),
    "ROUNDUP": (partial(_rounded, ROUND_UP), "n|n"),
    "ROUNDDOWN": (partial(_rounded, ROUND_DOWN), "n|n"),
    "TRUNC": (partial(_rounded, ROUND_DOWN), "n|n"),
    "YEAR": (partial(_calendar, 0), "n"),
    "MONTH": (partial(_calendar, 1), "n"),
    "DAY": (partial(_calendar, 2), "n"),
    "DAYS": (lambda end, start: int(end) - int(start), "nn"),
    "DATEVALUE": (lambda day: int(number(day)) if re.search(r"\w[-/ ]\w", day) else fail("#VALUE!"), "t"),
    "LEN": (len, "t"),
    "LEFT": (lambda whole, length=1: _mid(whole, 1, length), "t|n"),
    "RIGHT": (lambda whole, length=1: _mid(whole[::-1], 1, length)[::-1], "t|n"),
    "MID": (_mid, "tnn"),
    "UPPER": (str.upper, "t"),
    "LOWER": (str.lower, "t"),
    "TRIM": (lambda whole: re.sub(" +", " ", whole).strip(" "), "t"),
    "EXACT": (str.__eq__, "tt"),
    "CONCATENATE": (lambda *pieces: "".join(pieces), "t||t"),
    "CONCAT": (partial(_joined, "", True), "a||a"),
    "TEXTJOIN": (_joined, "tba||a"),
    "HYPERLINK": (lambda *given: given[-1], "v|v"),
}
