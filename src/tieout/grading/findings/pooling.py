"""Share each finding's dollars among the schemes that it is about. The rest accuses the innocent."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import fsum

from tieout.grading.findings.reported import Finding
from tieout.grading.identity import normal_id
from tieout.grading.key import Findings, Scheme

_MOST_IN_ONE = 8
"""Schemes that one finding can be about."""


@dataclass
class Claim:
    """One finding's part in a pool."""

    finding: Finding
    amount: float = 0
    near: float = 0
    """Of that, what lies in innocent items that an estimate may take in."""
    innocent: float = 0
    """Apart from that, what the finding holds against other items."""
    income: float | None = None


def _series(reference: str) -> str:
    return re.sub(r"\d.*", "", reference)


class Pool:
    """All that the workpaper says of one scheme."""

    def __init__(self, scheme: Scheme, stated: Findings) -> None:
        self.scheme, self._stated = scheme, stated
        self.items = set(map(normal_id, scheme.items))
        self.party = normal_id(scheme.party)
        self.guilty = self.items | {normal_id(each) for each in (*scheme.aliases, scheme.party) if each}
        self.near = set(map(normal_id, scheme.near)) - self.guilty
        self._series = set(map(_series, self.items))
        self.shown_by = frozenset(scheme.shown_by)
        self.claims: list[Claim] = []
        self.claimed: set[str] = set()

    def may_hold(self, reference: str) -> bool:
        """An id of another series, such as an order's for an invoice, cannot be told to be innocent."""
        return reference in self.near or (bool(self._series) and _series(reference) not in self._series)

    def fits(self, given: float | None, right: Sequence[float]) -> bool:
        """A figure is right within a share of itself, or within the trivial amount if that is more."""
        share, trivial = self._stated.tolerance, self._stated.trivial
        return given is not None and any(
            abs(given - x) <= max(trivial, share * abs(x)) + 0.005 for x in right
        )

    @property
    def established(self) -> bool:
        return any(claim.finding.cited & self.shown_by for claim in self.claims)

    @property
    def excess(self) -> float:
        """Near items are held against a pool only once they take it past the tolerance."""
        whole = fsum(claim.amount for claim in self.claims)
        over = whole > self.scheme.amount and not self.fits(whole, self.scheme.amounts)
        return fsum(claim.near for claim in self.claims) if over else 0

    @property
    def amount(self) -> float:
        return fsum(claim.amount for claim in self.claims) - self.excess

    @property
    def income(self) -> float | None:
        incomes, whole = [claim.income for claim in self.claims], self.amount + self.excess
        if None in incomes or not whole:
            return None
        return fsum(filter(None, incomes)) * self.amount / whole

    @property
    def innocent(self) -> float:
        return fsum(claim.innocent for claim in self.claims) + self.excess


@dataclass
class Pooled:
    pools: list[Pool]
    baseless: list[Finding] = field(default_factory=list)
    """The findings that are about no scheme."""
    repeated: dict[Finding, float] = field(default_factory=dict)
    """Dollars that another finding had already claimed."""


def pooled(findings: Sequence[Finding], stated: Findings) -> Pooled:
    result = Pooled([Pool(scheme, stated) for scheme in stated.schemes])
    ties = {finding: _ties(finding, result.pools) for finding in findings}

    def strength(finding: Finding) -> tuple[bool, float]:
        return any(finding.cited & pool.shown_by for pool in ties[finding]), finding.amount

    for finding in sorted(findings, key=strength, reverse=True):
        if ties[finding]:
            result.repeated[finding] = _share(finding, ties[finding])
        else:
            result.baseless.append(finding)
    return result


def _ties(finding: Finding, pools: list[Pool]) -> list[Pool]:
    """The schemes that a finding is about, the likeliest first.

    One invoice can lie in two schemes, and one document can show both. So a further scheme counts only by
    documents or transactions that the likelier ones have not accounted for.
    """
    tied, cited, listed = list[Pool](), set(finding.cited), set(finding.items)
    for pool in sorted(pools, key=lambda pool: _likelihood(finding, pool), reverse=True):
        mostly = not tied and not any(cited & other.shown_by for other in pools) and _points_at(finding, pool)
        if cited & pool.shown_by or mostly or len(listed & pool.items) * 2 > len(pool.items):
            tied.append(pool)
            cited -= pool.shown_by
            listed -= pool.guilty
    return tied[:_MOST_IN_ONE]


def _points_at(finding: Finding, pool: Pool) -> bool:
    """Whether a finding with no evidence names the scheme all the same."""
    if finding.items:
        return len(finding.items.keys() & pool.guilty) * 2 >= len(finding.items)
    by_account = finding.account in map(normal_id, pool.scheme.entry)
    return bool(finding.parties & pool.guilty) or (
        by_account and pool.fits(finding.amount, pool.scheme.amounts)
    )


def _likelihood(finding: Finding, pool: Pool) -> float:
    """Its documents count most, then its transactions, its size, and how much of it falls on income."""
    scheme = pool.scheme
    shown = len(finding.cited & pool.shown_by) / max(1, len(finding.cited))
    listed = len(finding.items.keys() & pool.guilty) / max(1, len(finding.items))
    size = min(finding.amount, scheme.amount) / max(finding.amount, scheme.amount)
    effect = abs((finding.income or 0) / (finding.amount or 1) - scheme.income / scheme.amount)
    return 2 * bool(shown) + shown + listed + size - min(1, effect)


def _share(finding: Finding, tied: list[Pool]) -> float:
    """Returns the dollars that were claimed already."""
    claims = {pool: Claim(finding) for pool in tied}
    again: dict[Pool, float] = defaultdict(float)
    for reference, amount in finding.items.items():
        guilty = next((pool for pool in tied if reference in pool.guilty), None)
        pool = guilty or next((pool for pool in tied if reference in pool.near), None)
        pool = pool or (tied[0] if all(each.may_hold(reference) for each in tied) else None)
        if pool is None:
            claims[tied[0]].innocent += amount
        elif reference in pool.claimed:
            again[pool] += amount
        else:
            if reference != pool.party and (guilty or reference in pool.near):
                pool.claimed.add(reference)
            claims[pool].amount += amount
            claims[pool].near += 0 if guilty else amount
    repeated = fsum(again.values())
    # What is not itemized is an estimate, of the schemes that have items if any has.
    estimate = finding.amount - fsum(finding.items.values())
    listed, innocent = finding.amount - estimate, claims[tied[0]].innocent
    if innocent * 2 > listed:  # it was projected from the innocent
        claims[tied[0]].innocent += estimate * innocent / listed
        estimate -= estimate * innocent / listed
    sized = _closest(finding, [pool for pool in tied if claims[pool].amount or again[pool]] or tied)
    for pool in sized:
        part = estimate * pool.scheme.amount / fsum(each.scheme.amount for each in sized)
        repeats = again[pool] / (again[pool] + claims[pool].amount) if again[pool] else 0
        claims[pool].amount += part * (1 - repeats)
        repeated += part * repeats
    _share_income(finding, claims)
    for pool, claim in claims.items():
        if claim.amount or claim.innocent or again[pool] or pool is tied[0]:
            pool.claims.append(claim)
    return repeated


def _closest(finding: Finding, pools: list[Pool]) -> tuple[Pool, ...]:
    """Those whose amounts together come nearest to the finding's."""
    sets = (each for count in range(1, len(pools) + 1) for each in combinations(pools, count))
    return min(sets, key=lambda each: abs(fsum(pool.scheme.amount for pool in each) - finding.amount))


def _share_income(finding: Finding, claims: dict[Pool, Claim]) -> None:
    """Each scheme takes its usual effect for a dollar, and they share what the finding is out by."""
    if finding.income is None:
        return
    total = fsum(claim.amount for claim in claims.values())
    usual = {pool: claim.amount * pool.scheme.income / pool.scheme.amount for pool, claim in claims.items()}
    out_by = finding.income * total / (finding.amount or 1) - fsum(usual.values())
    for pool, claim in claims.items():
        claim.income = usual[pool] + out_by * claim.amount / (total or 1)
