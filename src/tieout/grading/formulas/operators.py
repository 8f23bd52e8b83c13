"""Excel's operators and its commonest functions.

formualizer compares floats exactly, so it finds 0.1 + 0.2 unequal to 0.3 and turns `Agrees` into `Exception`.
"""

import math
import operator
from collections.abc import Callable
from decimal import ROUND_DOWN, ROUND_HALF_UP, ROUND_UP, Context, Decimal

from tieout.grading.formats import general
from tieout.grading.workbook import Fault, Value

_WIDE = Context(prec=700)
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
ROUNDINGS = {"ROUND": ROUND_HALF_UP, "ROUNDUP": ROUND_UP, "ROUNDDOWN": ROUND_DOWN, "TRUNC": ROUND_DOWN}


class Unproven(Exception):
    """No test shows that we compute this as Excel does, so it goes to LibreOffice."""


class Failed(Exception):
    """An error value, on its way up to IFERROR or to the cell."""

    def __init__(self, fault: Fault | str) -> None:
        self.fault = Fault(fault) if isinstance(fault, str) else fault


def number(value: Value) -> float:
    if isinstance(value, str):
        if any(character.isdigit() for character in value):
            raise Unproven  # which text reads as a number or a date depends on the locale
        raise Failed("#VALUE!")
    assert not isinstance(value, Fault)
    return float(value or 0)


def truth(value: Value) -> bool:
    if isinstance(value, str):
        raise Unproven
    return bool(value)


def text(value: Value) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return general(value) if isinstance(value, float) else str(value or "")


def _near(one: float, other: float) -> bool:
    """Equal to the fifteen digits that a spreadsheet keeps."""
    return abs(one - other) <= min(abs(one), abs(other)) * 2**-48


def arithmetic(symbol: str, left: float, right: float) -> float:
    try:
        match symbol:
            case "+" | "-":
                right = right if symbol == "+" else -right
                result = 0.0 if _near(left, -right) else left + right
            case "*":
                result = left * right
            case "/":
                result = left / right
            case "^" if left > 0:
                result = math.pow(left, right)
            case _:
                raise Unproven
    except ZeroDivisionError:
        raise Failed("#DIV/0!") from None
    except OverflowError:
        raise Failed("#NUM!") from None
    if not math.isfinite(result):
        raise Failed("#NUM!")
    return result


def order(left: Value, right: Value) -> int:
    """Numbers come before text, and text before truth values. An empty cell is the other side's zero."""
    kinds: list[type] = [float, str, bool]
    one = left if left is not None else 0.0 if right is None else kinds[kinds.index(type(right))]()
    other = right if right is not None else kinds[kinds.index(type(one))]()
    if type(one) is not type(other):
        return kinds.index(type(one)) - kinds.index(type(other))
    if isinstance(one, str) and isinstance(other, str):
        return (one.lower() > other.lower()) - (one.lower() < other.lower())
    first, second = number(one), number(other)
    return 0 if _near(first, second) else 1 if first > second else -1


def rounded(name: str, figure: float, places: float = 0) -> float:
    if abs(places) > 300:
        raise Unproven
    return float(Decimal(f"{figure:.15g}").quantize(Decimal(1).scaleb(-int(places)), ROUNDINGS[name], _WIDE))


def aggregate(name: str, figures: list[float]) -> float:
    if name in ("MIN", "MAX"):
        return (min if name == "MIN" else max)(figures, default=0.0)
    if max(map(abs, figures), default=0) > 1e300:
        raise Unproven
    total = arithmetic("+", math.fsum(figures[:-1]), figures[-1]) if figures else 0.0
    return arithmetic("/", total, len(figures)) if name == "AVERAGE" else total
