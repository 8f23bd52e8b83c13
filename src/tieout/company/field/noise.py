"""How real records scatter and are numbered."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from math import fsum
from typing import Any, Protocol, TypeVar

from tieout.company.draws import Draw

T = TypeVar("T")


class Record(Protocol):
    id: str


R = TypeVar("R", bound=Record)


def wobble(draw: Draw, size: float) -> float:
    """An innocent difference around 0: mostly slight, and for one item in three larger than `size`."""
    return draw.normal(0, size * 1.3 if draw.chance(0.33) else size * 0.35)


def pick(draw: Draw, options: Sequence[T]) -> T:
    """The first option comes about three times as often as the last, as work falls unevenly on people."""
    even = draw.uniform(0, 1)
    return options[int(len(options) * (even + even * even) / 2)]


def shares(draw: Draw, count: int, spread: float) -> list[float]:
    """Uneven parts that add up to 1."""
    sizes = [draw.of(index).size(spread) for index in range(count)]
    whole = fsum(sizes)
    return [size / whole for size in sizes]


def quarters(hours: float) -> float:
    return round(hours * 4) / 4


def cents(amount: float) -> int:
    """A half goes up, as in a spreadsheet."""
    return int(amount + 0.5)


def code(draw: Draw, prefix: str, digits: int = 6) -> str:
    return f"{prefix}{draw.integer(10 ** (digits - 1), 10**digits - 1)}"


def numbered(rows: Iterable[R], prefix: str, day: Callable[[R], date], draw: Draw) -> list[R]:
    """Give new records their ids, in order of date. Within a day the order says nothing."""
    order = draw.of("order")
    ranked = sorted(rows, key=lambda row: (day(row), order.uniform(0, 1)))
    for number, row in enumerate(ranked, order.integer(100_000, 400_000)):
        row.id = f"{prefix}-{number}"
    return ranked


def by_id(rows: Iterable[R]) -> dict[str, R]:
    return {row.id: row for row in rows}


def grouped(rows: Iterable[T], key: Callable[[T], Any]) -> dict[Any, list[T]]:
    groups: dict[Any, list[T]] = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return groups
