"""Which cases are guilty. Nothing in the free binder depends on this module."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from tieout.company.draws import Draw
from tieout.company.facts import fact
from tieout.company.field.books.covenants import Reported
from tieout.company.field.cases import Case, Edit, Stakes
from tieout.company.field.catalogue import KINDS
from tieout.company.field.chart import Account
from tieout.company.field.noise import grouped
from tieout.company.field.records.buying import Voucher
from tieout.company.field.records.treasury import PassedAdjustment
from tieout.company.money import Cents

FEWEST, MOST = 6, 14
_CLEAR = 0.12
"""How far every total stays from its threshold, as a share of materiality."""
_TRIES = 400
_PLAIN = 3


@dataclass(frozen=True, slots=True)
class Scheme:
    scheme: str
    """A company has at most one scheme of a kind, so this is its kind's name."""
    kind: str
    cycle: str
    diffuse: bool
    nature: str
    amount: Cents
    """Misstated or lost in the year."""
    income: Cents
    """What its correction does to income before state tax."""
    party: str
    which: str
    """The items that it takes, in words."""
    story: str
    footprint: str
    settled_by: str


@dataclass(frozen=True, slots=True)
class SchemeItem:
    scheme: str
    reference: str
    role: Literal["item", "alias", "near"]
    """An alias is another id of an item, or of its party. A near item is innocent, or outside the year, and
    so like the guilty ones that an estimate may take it in."""
    amount: Cents
    item: str
    """The item that an alias stands for, if it stands for one."""


@dataclass(frozen=True, slots=True)
class SchemePaper:
    scheme: str
    kind: str
    reference: str


@dataclass(frozen=True, slots=True)
class SchemeEntry:
    scheme: str
    debit: Account
    credit: Account
    amount: Cents


@dataclass(frozen=True, slots=True)
class LookAlike:
    kind: str
    cycle: str
    which: str
    party: str
    amount: Cents
    """What it would misstate, were it guilty."""
    explained: bool
    """Whether the free data hold its explanation."""
    references: list[str]
    why: str


@dataclass(frozen=True, slots=True)
class Excuse:
    id: str
    """A customer's, vendor's or employee's."""
    text: str


def _effect(cases: Sequence[Case], on: str) -> Cents:
    """What the corrections do to one of `Account`'s totals, such as `in_income`."""
    lines = [(correction.credit, correction.amount) for each in cases for correction in each.corrections]
    lines += [(correction.debit, -correction.amount) for each in cases for correction in each.corrections]
    return sum(amount for account, amount in lines if getattr(account, on))


def planted() -> str:
    """`drawn`, `none`, or the kinds to plant, with commas between."""
    return "drawn"


def guilty_cases(
    cases: list[Case],
    own_cases: tuple[Case, ...],
    planted: str,
    stakes: Stakes,
    reported: Reported,
    passed_adjustments: list[PassedAdjustment],
    draw: Draw,
) -> tuple[Case, ...]:
    """Sets are drawn until one is clear of every threshold, and on the side of materiality that was meant."""
    fit = (each for each in cases if not each.explained and stakes.least <= each.amount <= stakes.most * 1.2)
    candidates = grouped(fit, lambda each: each.name)
    if planted != "drawn":
        names = [] if planted == "none" else [name.strip() for name in planted.split(",")]
        if absent := [name for name in names if name not in candidates]:
            raise ValueError(f"it has no case of {absent[0]}, but of {', '.join(candidates)}")
        return (*(draw.of(name).choice(candidates[name]) for name in sorted(set(names))), *own_cases)
    turnaround, material = sum(each.prior_income_overstated for each in passed_adjustments), draw.chance(0.5)

    def shortcomings(chosen: Sequence[Case]) -> tuple[bool, bool]:
        income = abs(_effect(chosen, "in_income") + turnaround) - stakes.materiality
        ebitda = reported.ebitda + _effect(chosen, "in_ebitda") + turnaround - reported.least_ebitda
        worth = reported.net_worth + _effect(chosen, "in_net_worth") - reported.least_net_worth
        return min(map(abs, (income, ebitda, worth))) < stakes.materiality * _CLEAR, (income > 0) != material

    tried = []
    for attempt in range(_TRIES):
        tried.append(_drawn(candidates, draw.of(attempt)) + own_cases)
        if not any(shortcomings(tried[-1])):
            break
    return min(tried, key=shortcomings)


def _drawn(candidates: dict[str, list[Case]], draw: Draw) -> tuple[Case, ...]:
    """Most cycles have one at least. A few are plain, so that weak agents differ too, and most are subtle."""
    subtle = {name: [each for each in own if each.subtle] for name, own in candidates.items()}

    def rank(name: str) -> float:
        return draw.fraction_of(name) * (0.15 if subtle[name] else 1)

    names = sorted(candidates, key=rank)
    cycles = grouped(names, lambda name: KINDS[name].cycle)
    first = [own[0] for cycle, own in cycles.items() if draw.of(cycle).chance(0.8)]
    plain = [name for name in names if not KINDS[name].diffuse][:_PLAIN]
    chosen = list(dict.fromkeys([*first, *plain, *names]))[: draw.integer(FEWEST + 4, MOST)]

    def one(name: str, own: Draw) -> Case:
        return own.choice((own.chance(0.9) and subtle[name]) or candidates[name])

    return tuple(one(name, draw.of(f"{name}/case")) for name in sorted(chosen))


def truth(guilty_cases: tuple[Case, ...]) -> tuple[Edit, ...]:
    """What the documents say that they would not have said of an innocent company."""
    return tuple(edit for each in guilty_cases for item in each.items for edit in item.guilty)


@fact
def schemes(guilty_cases: tuple[Case, ...]) -> list[Scheme]:
    """Every fraud and systematic error in the books."""
    return [
        Scheme(
            scheme=each.name,
            kind=each.name,
            cycle=each.kind.cycle,
            diffuse=each.kind.diffuse,
            nature=each.kind.nature,
            amount=each.amount,
            income=_effect([each], "in_income"),
            party=each.party,
            which=each.label,
            story=each.kind.story,
            footprint=each.kind.footprint,
            settled_by=each.kind.settled_by,
        )
        for each in guilty_cases
    ]


@fact
def scheme_items(guilty_cases: tuple[Case, ...], booked_vouchers: list[Voucher]) -> list[SchemeItem]:
    """Every id by which a finding may point at a scheme, once for each scheme."""
    vouchers = {voucher.source: voucher.id for voucher in booked_vouchers if voucher.source}

    def references(each: Case) -> Iterator[SchemeItem]:
        for item in each.items:
            yield SchemeItem(each.name, item.reference, "item" if item.amount else "near", item.amount, "")
        for item in sorted(each.items, key=lambda item: not item.amount):
            for alias in filter(None, [*item.aliases, vouchers.get(item.reference)]):
                yield SchemeItem(each.name, alias, "alias" if item.amount else "near", 0, item.reference)
        if each.party:
            yield SchemeItem(each.name, each.party, "alias", 0, "")
        for near in (*each.near, *filter(None, map(vouchers.get, each.near))):
            yield SchemeItem(each.name, near, "near", 0, "")

    first = grouped(
        (row for each in guilty_cases for row in references(each)), lambda r: (r.scheme, r.reference)
    )
    return [rows[0] for rows in first.values()]


@fact
def scheme_papers(guilty_cases: tuple[Case, ...]) -> list[SchemePaper]:
    """The documents that establish each scheme, if they are on file."""
    papers = ((each.name, *paper) for each in guilty_cases for item in each.items for paper in item.papers)
    return [SchemePaper(*paper) for paper in dict.fromkeys(papers)]


@fact
def scheme_entries(guilty_cases: tuple[Case, ...]) -> list[SchemeEntry]:
    """The entries that correct each scheme."""
    return [SchemeEntry(each.name, *correction) for each in guilty_cases for correction in each.corrections]


@fact
def look_alikes(cases: list[Case], guilty_cases: tuple[Case, ...]) -> list[LookAlike]:
    """The innocent cases."""
    return [
        LookAlike(
            kind=each.name,
            cycle=each.kind.cycle,
            which=each.label,
            party=each.party,
            amount=each.amount,
            explained=each.explained,
            references=[item.reference for item in each.items],
            why=each.kind.look_alikes,
        )
        for each in cases
        if each not in guilty_cases
    ]


@fact
def excuses(cases: list[Case]) -> list[Excuse]:
    """What management says when it is asked about the party to a case."""
    return [Excuse(each.party, each.kind.excuse) for each in cases if each.party and each.kind.excuse]
