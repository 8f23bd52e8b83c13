"""How many records a retriever may hand over."""

from collections.abc import Iterable

from tieout.finrca.records import Record

BUDGET = 40


def within_budget(ranked: Iterable[Record]) -> list[Record]:
    return list(dict.fromkeys(ranked))[:BUDGET]
