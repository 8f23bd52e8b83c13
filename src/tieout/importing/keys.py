"""Which columns of a list name its rows."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations

from tieout.importing.kinds import Kind

_BEST_FIRST = ("id", "name", "text", "document", "date", "choice", "money", "number")


def key_columns(
    kinds: Mapping[int, Kind], values: Mapping[int, Sequence[str]], graded: Collection[int], adds_up: bool
) -> tuple[list[int], bool]:
    """The fewest that tell the rows apart, and whether rows that share them have to be added instead.

    `values` are each column's, with nothing for an empty cell. `adds_up` says that the rows may be lines of
    entries, in which an account can come twice.
    """
    whole = [x for x, kind in kinds.items() if kind.type in _BEST_FIRST and all(values[x])]
    whole.sort(key=lambda x: _BEST_FIRST.index(kinds[x].type))
    naming = [x for x in whole if kinds[x].type in ("id", "name")]

    def unique(columns: Iterable[int]) -> list[int]:
        for key in (list(each) for count in (1, 2) for each in combinations(columns, count)):
            rows = list(zip(*(values[x] for x in key), strict=True))
            if len(set(rows)) == len(rows) and set(graded) - set(key):
                return key
        return []

    if adds_up and naming and len(unique(naming)) != 1:
        return [max(naming, key=lambda x: len(set(values[x])))], True
    return unique(naming) or unique(whole), False
