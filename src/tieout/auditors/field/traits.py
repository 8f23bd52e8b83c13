"""Traits that are worked out. An empty value stands for the rest."""

import pandas as pd

Worked = dict[str, "pd.Series[str]"]


def either(low: "pd.Series[bool]", high: "pd.Series[bool]", words: tuple[str, str]) -> "pd.Series[str]":
    return pd.Series("", index=low.index).mask(high, words[1]).mask(low, words[0])


def part_of_month(days: "pd.Series[pd.Timestamp]", width: int = 6) -> "pd.Series[str]":
    return either(days.dt.day <= width, days.dt.days_in_month - days.dt.day < width, ("early", "late"))


def by_calendar(days: "pd.Series[pd.Timestamp]") -> Worked:
    return {"The weekday": days.dt.day_name(), "The part of the month": part_of_month(days)}


def lag(first: "pd.Series[pd.Timestamp]", second: "pd.Series[pd.Timestamp]", short: int, long: int) -> Worked:
    days = (second - first).dt.days
    return {
        f"The time from {first.name} to {second.name}": either(days <= short, days >= long, ("short", "long"))
    }


def one_of_several(rows: pd.DataFrame, *key: str) -> Worked:
    return {f"Sharing {' and '.join(key)}": flag(rows.duplicated(list(key), keep=False))}


def by_fifth(sizes: "pd.Series[float]") -> Worked:
    low, high = sizes.quantile([0.2, 0.8])
    return {f"The fifth by {sizes.name}": either(sizes < low, sizes > high, ("lowest", "highest"))}


def flag(holds: "pd.Series[bool]") -> "pd.Series[str]":
    return holds.astype(str)
