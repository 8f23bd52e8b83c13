"""What one system scored on each case, as a file, and the paired comparison of two systems."""

from pathlib import Path
from statistics import fmean
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel, ValidationError
from scipy.stats import binomtest

from tieout.errors import InputError
from tieout.finrca.ladder import Access, Mark
from tieout.finrca.measures import access_measures, ladder_measures

RESAMPLES = 10_000


class Result(BaseModel):
    version: Literal[1] = 1
    system: str
    ledger: str
    """The data set's fingerprint."""
    split: str
    access: dict[str, Access] = {}
    marks: list[Mark] = []
    """Empty for a retriever alone."""

    @classmethod
    def read(cls, path: Path) -> "Result":
        try:
            return cls.model_validate_json(path.read_bytes().removeprefix(b"\xef\xbb\xbf"))
        except ValidationError:
            raise InputError(
                f"{path} is not a FinRCA result. Write one with `run` or `retrieve` and --out."
            ) from None

    def measures(self) -> dict[str, Any]:
        heading = {"system": self.system, "split": self.split}
        if self.marks:
            return heading | ladder_measures(self.marks)
        return heading | {"cases": len(self.access)} | access_measures(list(self.access.values()))

    def by_case(self) -> dict[str, dict[str, float]]:
        reached = self.access | {mark.case: mark.access for mark in self.marks if mark.access}
        return {
            "accuracy": {mark.case: mark.right for mark in self.marks},
            "strict": {mark.case: mark.strict for mark in self.marks},
            "macro_recall": {case: access.recall for case, access in reached.items()},
            "full_coverage_share": {case: access.full for case, access in reached.items()},
        }


class Difference(BaseModel):
    """One measure on the cases that both systems sat: the first less the second, with a 95% interval."""

    cases: int
    first: float
    second: float
    difference: float
    low: float
    high: float
    first_better: int
    second_better: int
    mcnemar_p: float | None
    """Exact and two-sided. Null for recall, which is no pass or fail."""


def compare(first: Result, second: Result) -> dict[str, Difference]:
    if first.ledger != second.ledger:
        raise InputError(
            f"{first.system} and {second.system} ran on different ledgers. Give both the same --data."
        )
    differences = {}
    for (name, ours), theirs in zip(first.by_case().items(), second.by_case().values(), strict=True):
        if shared := sorted(ours.keys() & theirs.keys()):
            pairs = [(float(ours[case]), float(theirs[case])) for case in shared]
            differences[name] = _difference(pairs, binary=name != "macro_recall")
    if not differences:
        raise InputError(
            f"{first.system} and {second.system} have no measure of the same cases. "
            "Compare two retrievers or two systems that answer, on one split."
        )
    return differences


def _difference(pairs: list[tuple[float, float]], *, binary: bool) -> Difference:
    gaps = np.array([first - second for first, second in pairs])
    wins, losses = int((gaps > 0).sum()), int((gaps < 0).sum())
    values, repeats = np.unique(gaps, return_counts=True)
    # NumPy freezes only this generator's stream, and the same results must give the same interval.
    draws = np.random.RandomState(0).multinomial(len(gaps), repeats / len(gaps), RESAMPLES)
    low, high = np.quantile(draws @ values / len(gaps), [0.025, 0.975])
    return Difference(
        cases=len(pairs),
        first=fmean(first for first, _ in pairs),
        second=fmean(second for _, second in pairs),
        difference=gaps.mean(),
        low=low,
        high=high,
        first_better=wins,
        second_better=losses,
        mcnemar_p=(binomtest(wins, wins + losses).pvalue if wins + losses else 1.0) if binary else None,
    )
