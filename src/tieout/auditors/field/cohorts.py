"""Find the cohorts of a flow whose items are all a little out, by trying each trait and each pair."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .books import Books
from .suspects import SMALLEST, Facts, Suspect, Theory
from .traits import Worked

Mask = NDArray[np.bool_]
Numbers = NDArray[np.float64]
_STARTS = 7
"""A cohort may begin in any of the year's first months."""
_LEAST_Z, _MOST_COHORTS, _FEWEST = 3.8, 9, 8
_PARSIMONY = 2.5
"""What a second trait has to add to the squared z-score. A later start has to add half."""


@dataclass(frozen=True)
class Probe:
    """One thing that a shift in a flow could mean."""

    theory: Theory
    unit: "pd.Series[float]"
    """The dollars of each item that a misstatement would be in proportion to."""
    excess: Callable[[Any, Facts], float]
    """From an item's row and its document, the dollars that are misstated."""
    sign: int = 1
    within: "pd.Series[bool] | None" = None
    reference: str = ""
    """The column that names an item's document, if its id does not."""
    whole: bool = False
    """Whether an item is wrong in full or not at all."""
    swells: bool = False
    """Whether the signal is the log of how far `unit` itself is swollen."""
    per_signal: float = 1
    """The share of `unit` that one of the signal stands for."""


@dataclass(frozen=True)
class Flow:
    rows: pd.DataFrame
    item: str
    signal: "pd.Series[float]"
    """How far each item is from what was to be expected. It may be unknown for some."""
    traits: Sequence[str]
    probes: Sequence[Probe]
    day: str | None = None
    controls: Sequence[str] = ()
    """The columns that explain a difference."""
    worked: Worked = field(default_factory=dict)
    """More traits, which are tried one by one."""


class _Cohort(NamedTuple):
    score: float
    probe: int
    words: str
    members: Mask
    sharing: Mask
    """Those with its trait, from whatever month. Its start is the least sure thing about it."""


def suspects(flow: Flow, books: Books) -> Iterator[Suspect]:
    search = _Search(flow, books)
    cohorts = search.cohorts()
    shifts = search.fit(cohorts)[0]
    in_year = books.in_year(flow.rows[flow.day]).to_numpy() if flow.day else True
    # An item whose signal is unknown may be in any cohort.
    overlap = sum(cohort.sharing.astype(int) for cohort in cohorts) + flow.signal.isna().to_numpy()
    for cohort, shift in zip(cohorts, shifts, strict=True):
        probe = flow.probes[cohort.probe]
        rate = 1 if probe.whole else abs(shift) * probe.per_signal
        if probe.swells:  # by every cohort that the item is in
            rate = np.expm1(shift) / np.exp(sum(s * c.members for c, s in zip(cohorts, shifts, strict=True)))
        own = flow.rows.assign(Suspected=probe.unit * rate, Overlap=overlap, Listed=in_year)[cohort.members]
        own = own[own.Listed & (own.Suspected > 0)]
        if own.Suspected.sum() > SMALLEST * books.trivial:
            yield suspect(
                flow, probe, own.sort_values(["Overlap", "Suspected"], ascending=[True, False]), cohort.words
            )


def suspect(flow: Flow, probe: Probe, rows: pd.DataFrame, which: str) -> Suspect:
    """`rows` have the dollars that are `Suspected` of each."""
    by_paper = rows.set_index(probe.reference or flow.item, drop=False)

    def share(reference: str, facts: Facts) -> float:
        row: Any = by_paper.loc[reference]
        excess = probe.excess(row, facts) / float(row["Suspected"])
        return excess if excess > 0.05 else 0  # less is rounding

    items = dict(zip(rows[flow.item], rows.Suspected, strict=True))
    return Suspect(probe.theory, which, items, list(by_paper.index), share, sample=1 if probe.whole else 3)


class _Search:
    def __init__(self, flow: Flow, books: Books) -> None:
        rows, self._flow = flow.rows, flow
        self._signal = flow.signal.to_numpy(dtype=float)
        self._known = np.isfinite(self._signal)
        controls = [pd.get_dummies(rows[name]).to_numpy(dtype=float) for name in flow.controls]
        self._controls = np.column_stack([np.ones(len(rows)), *controls])
        self._start = np.zeros(len(rows), dtype=int)
        if flow.day:
            days = rows[flow.day].dt
            months = (days.year - books.start.year) * 12 + days.month - books.start.month
            self._start = months.clip(upper=_STARTS - 1).to_numpy()
        coded = {name: pd.factorize(rows[name].fillna(""))[0] for name in flow.traits}
        self._cells = {(name,): codes for name, codes in coded.items()} | {
            (one, other): coded[one] * (coded[other].max() + 1) + coded[other]
            for one, other in combinations(coded, 2)
        }
        self._cells |= {(name,): pd.factorize(values.fillna(""))[0] for name, values in flow.worked.items()}

    def fit(self, cohorts: Sequence[_Cohort]) -> tuple[Numbers, Numbers]:
        """Each cohort's shift, and what is left of the signal."""
        design = np.column_stack([*(cohort.members for cohort in cohorts), self._controls])
        known = design[self._known]
        effects = np.linalg.lstsq(known.T @ known, known.T @ self._signal[self._known], rcond=None)[0]
        return effects[: len(cohorts)], np.where(self._known, self._signal - design @ effects, 0)

    def cohorts(self) -> list[_Cohort]:
        """Take the strongest while any stands out. Each is then sought again, given the others."""
        found: list[_Cohort] = []
        while len(found) < _MOST_COHORTS and (best := self._best(self.fit(found)[1])):
            found.append(best)
        for _ in range(2):
            for at in reversed(range(len(found))):
                shifts, left = self.fit(found)
                best = self._best(left + shifts[at] * found[at].members * self._known)
                found[at : at + 1] = [best] if best else []
        return found

    def _best(self, left: Numbers) -> _Cohort | None:
        known, best = self._known & (self._start >= 0), None
        left = left - left[known].mean()
        variance, total = left[known].var(), known.sum()
        for index, probe in enumerate(self._flow.probes):
            inside = (self._start >= 0) & (True if probe.within is None else probe.within.to_numpy())
            counted = inside & known
            for names, cells in self._cells.items():
                places, size = cells[counted] * _STARTS + self._start[counted], (cells.max() + 1) * _STARTS
                sums = _from_each_start(np.bincount(places, left[counted] * probe.sign, size))
                counts = _from_each_start(np.bincount(places, minlength=size))
                possible = (counts >= _FEWEST) & (counts < 0.45 * total) & (sums > 0)
                scores = np.where(
                    possible, sums**2 / (variance * np.maximum(1, counts * (1 - counts / total))), 0
                )
                scores -= _PARSIMONY * (len(names) - 1 + (np.arange(_STARTS) > 0) / 2)
                cell, start = np.unravel_index(scores.argmax(), scores.shape)
                if scores[cell, start] > (best.score if best else _LEAST_Z**2):
                    sharing = inside & (cells == cell)
                    members = sharing & (self._start >= start)
                    words = self._words(names, members, int(start))
                    best = _Cohort(scores[cell, start], index, words, members, sharing)
        return best

    def _words(self, names: Sequence[str], members: Mask, start: int) -> str:
        at = int(members.argmax())
        row = {**self._flow.rows.iloc[at], **{name: own.iloc[at] for name, own in self._flow.worked.items()}}
        return " and ".join(f"{name} is {row[name]}" for name in names) + f", from month {start + 1}" * bool(
            start
        )


def _from_each_start(by_month: NDArray[Any]) -> NDArray[Any]:
    return by_month.reshape(-1, _STARTS)[:, ::-1].cumsum(axis=1)[:, ::-1]


def log(ratio: "pd.Series[float]") -> "pd.Series[float]":
    return pd.Series(np.log(ratio.where(ratio > 0)), index=ratio.index)
