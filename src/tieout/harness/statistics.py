"""Scores over tasks. Attempts at one task are alike, so it is tasks that are averaged and resampled.

Tasks on one company, or in one area, are alike too. Given each task's `Place`, an interval allows for that.
Its module loads SciPy, which a run's own metrics have no need of, so it is imported where it is used.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import comb, fsum
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from tieout.harness.clustering import Spread

CONFIDENCE = 0.95
RESAMPLES = 10_000
POWER = 0.8
MOST_COMPANIES = 1_000
_TAIL = (1 - CONFIDENCE) / 2


class Place(NamedTuple):
    """What a task shares with others."""

    company: str
    area: str


class Tally(NamedTuple):
    """One task's attempts, and how many of them passed."""

    attempts: int
    passes: int


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    tasks: int


class Comparison(NamedTuple):
    """The first run's score less the second's, on the tasks that both sat."""

    difference: float
    low: float
    high: float
    tasks: int
    p_value: float

    @property
    def distinguishable(self) -> bool:
        return (self.low > 0 or self.high < 0) and self.p_value < 1 - CONFIDENCE


def pass_at_k(tallies: Iterable[Tally], k: int) -> float | None:
    """The chance that any of k attempts passes. None where a task has fewer than k attempts."""
    all_fail = pass_hat_k([Tally(attempts, attempts - passes) for attempts, passes in tallies], k)
    return None if all_fail is None else 1 - all_fail


def pass_hat_k(tallies: Iterable[Tally], k: int) -> float | None:
    """pass^k: the chance that all of k attempts pass. None where a task has fewer than k attempts.

    Averaging over only the tasks that have enough attempts would let an error raise the score.
    """
    tasks = list(tallies)
    if k < 1 or any(not 0 <= passes <= attempts for attempts, passes in tasks):
        raise ValueError("k must be at least 1, and each task's passes between 0 and its attempts.")
    if not tasks or any(attempts < k for attempts, _ in tasks):
        return None
    return mean([comb(passes, k) / comb(attempts, k) for attempts, passes in tasks])


def mean(values: Sequence[float]) -> float:
    return fsum(values) / len(values)


def estimate(by_task: Iterable[float], places: Sequence[Place] = ()) -> Estimate:
    """The mean of each task's score (0 to 1), with a 95% interval from resampling tasks.

    Resampling cannot draw a task unlike those seen, so it has no width where all tasks score the same. Yet
    n tasks miss a kind that makes up a share of 1 - 0.025^(1/n) one time in forty, so the interval always
    reaches as far as that share of tasks scoring 0, or 1, would move the mean. At 0% and 100% this is the
    Clopper-Pearson bound. With `places`, in the scores' order, it also allows for their clustering.
    """
    scores = list(by_task)
    low, high = _interval(sorted(scores), least=0.0)
    if len(places) > 1:
        from tieout.harness.clustering import share_interval, spread

        values = np.array(scores, dtype=float)
        below, above = share_interval(values, spread(values, list(zip(*places, strict=True))), _TAIL)
        low, high = min(low, round(float(below), 6)), max(high, round(float(above), 6))
    return Estimate(mean(scores), low, high, len(scores))


def compare(
    first: Mapping[str, float],
    second: Mapping[str, float],
    places: Mapping[str, Place] | None = None,
    *,
    across_areas: bool = True,
) -> Comparison:
    """A paired comparison of two runs, each given as its score by task.

    The interval resamples tasks. The p-value is a two-sided sign-flip test: exact up to 13 tasks that differ.
    With `places`, both also allow for clustering: by company, and by area unless `across_areas` is off, when
    the result is about these areas alone.
    """
    gaps = _gaps(first, second)
    differences = sorted(gaps.values())
    low, high = _interval(differences, least=-1.0)
    centre, p_value = mean(differences), _sign_flip(differences)
    if places and len(gaps) > 1:
        # Speaking of other areas too must never be the easier claim.
        for found in [_spread(gaps, places, across) for across in {False, across_areas}]:
            margin = float(found.margin(_TAIL))
            low = min(low, round(max(centre - margin, -1), 6))
            high = max(high, round(min(centre + margin, 1), 6))
            p_value = max(p_value, round(float(found.p_value(np.array(centre))), 6))
    return Comparison(centre, low, high, len(differences), p_value)


def companies_to_settle(
    first: Mapping[str, float], second: Mapping[str, float], places: Mapping[str, Place]
) -> int | None:
    """How many more companies, in these areas, would tell two runs apart four times in five.

    It takes the gap seen so far for the true one. None where there is none, or `MOST_COMPANIES` would not do.
    """
    from scipy.special import stdtrit

    from tieout.harness.clustering import FEWEST_GROUPS

    gaps = _gaps(first, second)
    values, sat = np.array(list(gaps.values())), len({places[task].company for task in gaps})
    if len(gaps) < 2 or not values.any():
        return None
    gap = abs(values.mean())
    error = max(float(_spread(gaps, places, False).error), values.std(ddof=1) / len(values) ** 0.5)
    companies = np.arange(max(sat + 1, FEWEST_GROUPS), sat + MOST_COMPANIES + 1)
    growth = companies / sat
    reach = (stdtrit(companies - 1, 1 - _TAIL) + stdtrit(companies - 1, POWER)) * error / np.sqrt(growth)
    unseen = (1 - _TAIL ** (1 / (growth * len(values)))) * (1 + gap)
    flips = 0.5 ** (growth * np.count_nonzero(values)) < _TAIL
    enough = companies[(reach < gap) & (unseen < gap) & flips]
    return int(enough[0]) - sat if len(enough) else None


def _gaps(first: Mapping[str, float], second: Mapping[str, float]) -> dict[str, float]:
    return {task: first[task] - second[task] for task in sorted(first.keys() & second.keys())}


def _spread(gaps: Mapping[str, float], places: Mapping[str, Place], across_areas: bool) -> "Spread":
    from tieout.harness.clustering import spread

    values = np.array(list(gaps.values()), dtype=float)
    companies, areas = zip(*(places[task] for task in gaps), strict=True)
    return spread(values, [companies, areas]) if across_areas else spread(values, [companies], [areas])


def _interval(scores: Sequence[float], least: float) -> tuple[float, float]:
    if not scores:
        raise ValueError("An interval needs at least one task.")
    count, centre = len(scores), mean(scores)
    # Tasks with equal scores are drawn as one group, so that the cost does not grow with a thousand cases.
    values, repeats = np.unique(scores, return_counts=True)
    means = _random().multinomial(count, repeats / count, size=RESAMPLES) @ values / count
    low, high = np.quantile(means, [_TAIL, 1 - _TAIL])
    unseen = 1 - _TAIL ** (1 / count)
    return (
        round(min(float(low), centre - unseen * (centre - least)), 12),
        round(max(float(high), centre + unseen * (1 - centre)), 12),
    )


def _sign_flip(differences: Sequence[float]) -> float:
    moved = np.array([difference for difference in differences if difference])
    observed = abs(moved.sum()) - 1e-9
    if 2 ** len(moved) <= RESAMPLES:
        flips = (np.arange(2 ** len(moved))[:, None] >> np.arange(len(moved))) & 1
        return float(np.mean(np.abs((1 - 2 * flips) @ moved) >= observed))
    sizes, repeats = np.unique(np.abs(moved), return_counts=True)
    flipped = _random().binomial(repeats, 0.5, size=(RESAMPLES, len(sizes)))
    return (int(np.sum(np.abs((repeats - 2 * flipped) @ sizes) >= observed)) + 1) / (RESAMPLES + 1)


def _random() -> np.random.RandomState:
    # The same logs must give the same figures, and NumPy freezes only this generator's stream.
    return np.random.RandomState(0)
