"""How far a mean over tasks may be out, where the tasks share companies and areas.

A task's score is taken as the sum of an effect of its company, one of its area, and a remainder. The size of
each is estimated by analysis of variance (Henderson's method 3, since not every company has every area).
Scores have the tasks on their last axis, so a simulation passes all its exams at once.
"""

from collections.abc import Hashable, Sequence
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv, ndtri, stdtr, stdtrit

Scores = NDArray[np.float64]
Members = NDArray[np.bool_]
"""A row for each task, and a column for each group."""
Grouping = Sequence[Hashable]
"""The company, or the area, of each task."""
FEWEST_GROUPS: Final = 3
"""Fewer say next to nothing of how groups vary, so the result is then about those groups alone."""
_NOISE: Final = 1e-9


class Spread(NamedTuple):
    """A mean's standard error, and the degrees of freedom with which that is known."""

    error: Scores
    freedom: Scores

    def margin(self, tail: float) -> Scores:
        return np.asarray(stdtrit(self.freedom, 1 - tail) * self.error)

    def p_value(self, mean: Scores) -> Scores:
        """Two-sided, that the true mean is 0."""
        return np.asarray(2 * stdtr(self.freedom, -np.abs(mean) / self.error))


def spread(scores: Scores, sampled: Sequence[Grouping], fixed: Sequence[Grouping] = ()) -> Spread:
    """The groups of `sampled` stand for others like them, and those of `fixed` only for themselves.

    It needs two tasks or more.
    """
    count = scores.shape[-1]
    drawn, held = _members(sampled), _members(fixed)
    while (whole := _basis([*drawn, *held], count)).shape[1] == count:
        (held or drawn).pop()  # too few tasks to tell its effect from the remainder
    explained, left = _explained(scores, whole), count - whole.shape[1]
    remainder = np.maximum((scores**2).sum(-1) - explained, _NOISE) / left
    # The mean's variance is a weighted sum of mean squares, each with its degrees of freedom.
    terms, remainders_weight = [], np.full_like(remainder, 1 / count)
    for members in drawn:
        others = _basis([each for each in (*drawn, *held) if each is not members], count)
        freedom = whole.shape[1] - others.shape[1]
        if members.shape[1] >= FEWEST_GROUPS and freedom:
            between = (explained - _explained(scores, others)) / freedom
            weight = (members.mean(0) ** 2).sum() * freedom / (count - ((others.T @ members) ** 2).sum())
            weight = weight * (between > remainder)  # an effect's variance is never below 0
            terms.append((weight * between, freedom))
            remainders_weight = remainders_weight - weight
    terms.append((remainders_weight * remainder, left))
    variance = sum(term for term, _ in terms)
    satterthwaite = variance**2 / sum(term**2 / freedom for term, freedom in terms)
    return Spread(np.sqrt(variance), np.maximum(satterthwaite, min(freedom for _, freedom in terms)))


def share_interval(scores: Scores, found: Spread, tail: float) -> tuple[Scores, Scores]:
    """For scores from 0 to 1: Jeffreys' interval for as many coin tosses as would be as precise.

    Unlike the mean with a margin on each side, it leans away from 0% and 100%.
    """
    share = np.clip(scores.mean(-1), _NOISE, 1 - _NOISE)
    tosses = share * (1 - share) * (ndtri(tail) / found.margin(tail)) ** 2
    tosses = np.where(found.error**2 > _NOISE, tosses, 1 / _NOISE)  # scores all alike show no spread
    heads, tails = tosses * share + 0.5, tosses * (1 - share) + 0.5
    return betaincinv(heads, tails, tail), betaincinv(heads, tails, 1 - tail)


def _members(groupings: Sequence[Grouping]) -> list[Members]:
    """One group of all, or a group for each task, says nothing that the remainder does not."""
    return [
        np.array([[own == group for group in groups] for own in grouping])
        for grouping in groupings
        if 1 < len(groups := dict.fromkeys(grouping)) < len(grouping)
    ]


def _basis(groupings: Sequence[Members], count: int) -> Scores:
    """Orthonormal, of all that a constant and these groups' effects can explain."""
    vectors, sizes, _ = np.linalg.svd(np.hstack([np.ones((count, 1)), *groupings]), full_matrices=False)
    return np.asarray(vectors[:, sizes > _NOISE])


def _explained(scores: Scores, basis: Scores) -> Scores:
    return np.asarray(((scores @ basis) ** 2).sum(-1))
