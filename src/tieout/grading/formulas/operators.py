"""Excel's operators, and how it turns one kind of value into another."""

import math
import operator
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import Any, NoReturn

from tieout.grading.formats import general
from tieout.grading.formulas.work import WORK
from tieout.grading.workbook import Fault, Value, day_zero

Rank = tuple[int, Any]
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {"=": operator.eq, "<>": operator.ne}
COMPARISONS |= {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_KINDS: list[type] = [float, str, bool, Fault, type(None)]
_FIGURE = re.compile(r"([-+(]?)\$?(-?(?:\d+(?:,\d{3})*(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d{1,2})?)(%?)(\)?)")
_DATE = re.compile(r"(\d{1,4}|[A-Za-z]{3,9})[-/ ](\w{1,9}),?[-/ ](\d{1,4})(?: (\d\d?):(\d\d)(?::(\d\d))?)?")
_YEAR = "january february march april may june july august september october november december"
_MONTHS = {
    name: n for n, month in enumerate(_YEAR.split(), 1) for name in (month, month[:3], str(n), f"{n:02}")
}


class Failed(Exception):
    """An error value, on its way out of a function."""

    def __init__(self, fault: Fault | str) -> None:
        self.fault = Fault(fault) if isinstance(fault, str) else fault


def fail(error: str) -> NoReturn:
    raise Failed(error)


def sound(value: Value) -> float | str | bool | None:
    if isinstance(value, Fault):
        raise Failed(value)
    return value


def typed(entry: str) -> float | None:
    """The number or date that Excel makes of this text in the United States."""
    if (figure := _FIGURE.fullmatch(entry.strip())) and (figure[1] == "(") == bool(figure[4]):
        size = float(figure[2].replace(",", "")) / (100 if figure[3] else 1)
        return -size if figure[1] in ("-", "(") else size
    if day := _DATE.fullmatch(entry.strip()):
        a, b, c = day[1].lower(), day[2].lower(), day[3]
        y, m, d = (a, b, c) if a.isdigit() and len(a) == 4 else (c, b, a) if b.isalpha() else (c, a, b)
        hours, minutes, seconds = (int(part or 0) for part in day.groups()[3:])
        with suppress(KeyError, ValueError):
            year = int(y) + (0 if len(y) > 2 else 2000 if int(y) < 30 else 1900)
            days = (date(year, _MONTHS[m], int(d)) - day_zero(WORK.get().book.date1904)).days
            return days + (hours * 3600 + minutes * 60 + seconds) / 86_400 if days >= 0 else None
    return None


def number(value: Value) -> float:
    if not isinstance(value, str):
        return float(sound(value) or 0)
    if (figure := typed(value)) is None:
        raise Failed("#VALUE!")
    return figure


def truth(value: Value) -> bool:
    if isinstance(value, str) and value.upper() not in ("TRUE", "FALSE"):
        raise Failed("#VALUE!")
    return value.upper() == "TRUE" if isinstance(value, str) else bool(sound(value))


def text(value: Value) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return general(value) if isinstance(value, float) else str(sound(value) or "")


def kept(figure: float) -> float:
    """To the fifteen digits that a spreadsheet keeps."""
    return float(f"{figure:.15g}")


def rank(value: Value) -> Rank:
    """Numbers come before text, and text before truth values. Case does not count."""
    return _KINDS.index(type(value)), value.lower() if isinstance(value, str) else value


def add(left: float, right: float) -> float:
    """What is left when two figures cancel is noise."""
    return 0.0 if abs(left + right) <= min(abs(left), abs(right)) * 2**-48 else left + right


def _comparison(symbol: str) -> Callable[[Value, Value], bool]:
    def compare(left: Any, right: Any) -> bool:
        left = type(right)() if left is None else left  # an empty cell is the other side's zero
        right = type(left)() if right is None else right
        if left is None or type(left) is type(right) is float:
            return COMPARISONS[symbol](add(left or 0, -(right or 0)), 0)
        return COMPARISONS[symbol](rank(left), rank(right))

    return compare


def power(base: float, exponent: float) -> float:
    if not base and exponent <= 0:
        raise Failed("#DIV/0!" if exponent else "#NUM!")
    return math.pow(base, exponent)


OPERATORS: dict[str, tuple[Callable[..., Value], str]] = {
    "+": (add, "nn"),
    "-": (lambda left, right: add(left, -right), "nn"),
    "*": (operator.mul, "nn"),
    "/": (operator.truediv, "nn"),
    "^": (power, "nn"),
    "&": (operator.add, "tt"),
    **{symbol: (_comparison(symbol), "vv") for symbol in COMPARISONS},
}
