"""Diffuse cases: a slight shift in every item of a large flow that shares some trait."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from itertools import combinations, compress
from operator import itemgetter
from typing import Generic, NamedTuple

from tieout.company.draws import Draw
from tieout.company.field.cases import Case, Item, Stakes, case
from tieout.company.field.catalogue import Kind
from tieout.company.field.noise import R, grouped
from tieout.english import MONTHS

_WIDEST = 0.27
"""The share of a flow's items past which a cohort would be the norm."""
_OVERLAP = 0.2
"""How much of a cohort may lie in another of its kind."""
_UNLISTED = 0.75
"""How often a cohort is first sought among the traits that have to be worked out."""
_SLIGHTEST = 0.6
"""The share of its rate to which a large cohort's shift may fall, so that it is not too large in all."""


@dataclass(frozen=True)
class Flow(Generic[R]):
    rows: Sequence[R]
    day: Callable[[R], date]
    traits: Mapping[str, Callable[[R], str]]
    """Each is a column of some export, under that name."""
    fewest: int = 60
    """Items in a cohort, so that its shift stands clear of the noise."""
    scattered: bool = True
    """Whether the items fall over the year, so that a cohort can begin in the course of it."""
    unlisted: Mapping[str, Callable[[R], str]] = field(default_factory=dict)
    """Traits that are worked out from dates, or from another export. An empty value makes no cohort."""
    left_out: Sequence[str] = ()
    """The ids of like items that are in no cohort, and that an estimate would take in."""

    @cached_property
    def days(self) -> list[date]:
        return list(map(self.day, self.rows))

    @cached_property
    def columns(self) -> dict[str, list[str]]:
        return {name: list(map(trait, self.rows)) for name, trait in {**self.traits, **self.unlisted}.items()}

    def having(self, trait: str, value: str) -> set[int]:
        """The places of the rows that have it."""
        return {at for at, each in enumerate(self.columns[trait]) if each == value}


@dataclass(frozen=True)
class Shift(Generic[R]):
    base: Callable[[R], float]
    """The cents that an item's rate applies to."""
    rates: tuple[float, float]
    item: Callable[[R, float], Item]
    most_cases: int = 3


class _Cohort(NamedTuple):
    traits: dict[str, str]
    since: date
    rate: float


def diffuse(
    kind: Kind, flow: Flow[R], shift: Shift[R], stakes: Stakes, draw: Draw, opposite: Sequence[Case] = ()
) -> list[Case]:
    """Cohorts that look alike in the books. There are fewer where the flow is too small to hold them.

    The `opposite` cases move the same ratio the other way, so that a cohort within one would show nothing.
    """
    places = {row.id: at for at, row in enumerate(flow.rows)} if opposite else {}
    rivals = [{places[i.reference] for i in each.items if i.reference in places} for each in opposite]
    year, cases, taken = stakes.year, list[Case](), list[set[int]]()
    bases = [
        round(shift.base(row)) if year.holds(day) else 0
        for row, day in zip(flow.rows, flow.days, strict=True)
    ]
    for index in range(min(shift.most_cases, draw.weighted((1, 2, 3), (2, 5, 3)))):
        own = draw.of(index)
        for cohort in _cohorts(flow, bases, shift.rates, stakes, own):
            sharing = [flow.having(trait, value) for trait, value in cohort.traits.items()]
            members = {at for at in set.intersection(*sharing) if flow.days[at] >= cohort.since}
            if _overlaps(members, taken, _OVERLAP) or _overlaps(members, rivals, 2 * _OVERLAP):
                continue
            taken.append(members)
            items = []
            for at in sorted(members):
                row = flow.rows[at]
                item = shift.item(row, cohort.rate * (0.88 + 0.24 * own.fraction_of(row.id)))
                items.append(item if year.holds(flow.days[at]) else item._replace(amount=0))
            near = (
                flow.rows[at].id
                for at in sorted(set.union(*sharing) - members)
                if flow.days[at] >= year.start
            )
            label = " and ".join(f"{trait} is {value}" for trait, value in cohort.traits.items())
            start = "" if cohort.since == year.start else f", from {MONTHS[cohort.since.month - 1]}"
            made = case(kind, label + start, items, near=[*near, *flow.left_out])
            cases.append(replace(made, subtle=cohort.traits.keys() <= flow.unlisted.keys()))
            break
    return cases


def _overlaps(members: set[int], others: list[set[int]], share: float) -> bool:
    return any(len(members & other) > share * min(len(members), len(other)) for other in others)


def _cohorts(
    flow: Flow[R], bases: list[int], rates: tuple[float, float], stakes: Stakes, draw: Draw
) -> Iterator[_Cohort]:
    """Those whose items are of the right number and size."""
    year, usual = stakes.year, draw.uniform(*rates)
    slightest = usual if rates[0] == rates[1] else usual * _SLIGHTEST
    largest = stakes.most * draw.uniform(0.5, 1)
    since = year.month(draw.integer(1, 4)) if flow.scattered and draw.chance(0.35) else year.start
    inside = [since <= day <= year.end for day in flow.days]
    singles, pairs = (draw.shuffled(combinations(flow.traits, count)) for count in (1, 2))
    listed = pairs + singles if draw.chance(0.4) else singles + pairs
    unlisted = draw.shuffled(combinations(flow.unlisted, 1))
    for names in unlisted + listed if draw.chance(_UNLISTED) else listed + unlisted:
        keys = zip(*(flow.columns[name] for name in names), strict=True)
        groups = grouped(compress(zip(keys, bases, strict=True), inside), itemgetter(0))
        for values, group in draw.shuffled(sorted(groups.items(), key=itemgetter(0))):
            whole = sum(base for _, base in group)
            rate = max(slightest, min(usual, largest / max(1, whole)))
            sized = stakes.least * 1.1 <= whole * rate <= stakes.most
            if sized and all(values) and flow.fewest <= len(group) <= _WIDEST * sum(inside):
                yield _Cohort(dict(zip(names, values, strict=True)), since, rate)
                break
