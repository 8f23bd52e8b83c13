"""Traits that no export has as a column, and that an auditor works out. An empty one means the rest."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from datetime import date

from tieout.company.dates import month_end
from tieout.company.field.noise import R

Traits = dict[str, Callable[[R], str]]
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "", "")


def part_of_month(day: date, days: int = 6) -> str:
    if day.day <= days:
        return f"in the month's first {days} days"
    return f"in the month's last {days} days" if (month_end(day) - day).days < days else ""


def by_calendar(column: str, day: Callable[[R], date]) -> Traits[R]:
    return {
        f"The weekday of {column}": lambda row: _WEEKDAYS[day(row).weekday()],
        column: lambda row: part_of_month(day(row)),
    }


def lag(first: date, second: date | None, short: int, long: int) -> str:
    days = (second - first).days if second else short + 1
    return f"at most {short} days" if days <= short else f"at least {long} days" if days >= long else ""


def one_of_several(rows: Sequence[R], key: Callable[[R], Hashable], words: str) -> Callable[[R], str]:
    """The rows that share a key, such as a party and a day, with another."""
    counts = Counter(map(key, rows))
    return lambda row: f"one of several {words}" * (counts[key(row)] > 1)


def by_fifth(rows: Sequence[R], size: Callable[[R], float]) -> Callable[[R], str]:
    ranked = sorted(map(size, rows))
    low, high = ranked[len(ranked) // 5], ranked[-(len(ranked) // 5)]
    return lambda row: (
        "in the lowest fifth" if size(row) < low else "in the highest fifth" * (size(row) > high)
    )
