"""Whether one run is really ahead of another, as figures and in words."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Literal

from pydantic import BaseModel

from tieout.harness.clustering import FEWEST_GROUPS
from tieout.harness.statistics import MOST_COMPANIES, companies_to_settle, compare, mean
from tieout.reports.exams import places
from tieout.reports.runs import LoggedRun, Scored
from tieout.reports.wording import counted, points

Score = Literal["strict", "partial"]


class Gap(BaseModel):
    """One run's score less another's, with its 95% interval."""

    difference: float
    low: float
    high: float
    p_value: float
    low_in_these_areas: float
    high_in_these_areas: float
    verdict: Literal["real", "real_in_these_areas", "unsettled"]
    companies: int
    areas: int
    """Both are 0 for an exam whose tasks are independent."""
    more_companies: int | None
    """That would settle an unsettled gap, in these areas."""

    def in_words(self, subject: str = "the lead") -> str:
        opening = subject[0].upper() + subject[1:]
        size = _size(self.difference, self.low, self.high)
        if self.verdict == "real":
            return f"{opening} is real: {size}.{self._scope()}"
        if self.verdict == "real_in_these_areas":
            size = _size(self.difference, self.low_in_these_areas, self.high_in_these_areas)
            return (
                f"{opening} is real in these {self.areas} areas: {size}. It varies too much from area to "
                f"area to be counted on in other audit work.{self._scope()}"
            )
        if not self.difference:
            return f"They are level: {size}."
        return f"There are too few tasks to say whether {subject} is real: {size}.{self._cure()}"

    def _scope(self) -> str:
        few = [
            counted(count, *nouns)
            for count, nouns in ((self.companies, ("company", "companies")), (self.areas, ("area",)))
            if 0 < count < FEWEST_GROUPS
        ]
        return f" That is on {' and '.join(few)}, which cannot speak for others." if few else ""

    def _cure(self) -> str:
        if self.more_companies:
            more = counted(self.more_companies, "more seed")
            return (
                f" If it stays this size, about {more}, each a new company, would settle it in these areas."
            )
        return f" Not even {MOST_COMPANIES:,} more seeds would settle it." if self.companies > 1 else ""


def _size(difference: float, low: float, high: float) -> str:
    return f"{points(difference)} points (95% interval {points(low)} to {points(high)})"


def by_task(attempts: Iterable[Scored], value: Callable[[Scored], float]) -> dict[str, float]:
    values = defaultdict(list)
    for attempt in attempts:
        values[attempt.task].append(value(attempt))
    return {task: mean(each) for task, each in values.items()}


def gap(first: LoggedRun, second: LoggedRun, score: Score = "strict") -> Gap:
    """Of two runs that sat the same tasks."""
    one, other = (by_task(run.attempts, lambda attempt: getattr(attempt, score)) for run in (first, second))
    where = places(first)
    anywhere, here = compare(one, other, where), compare(one, other, where, across_areas=False)
    settled = here.distinguishable
    return Gap(
        difference=round(anywhere.difference, 12) + 0.0,
        low=anywhere.low,
        high=anywhere.high,
        p_value=anywhere.p_value,
        low_in_these_areas=here.low,
        high_in_these_areas=here.high,
        verdict="real" if anywhere.distinguishable else "real_in_these_areas" if settled else "unsettled",
        companies=len({place.company for place in where.values()}),
        areas=len({place.area for place in where.values()}),
        more_companies=companies_to_settle(one, other, where) if where and not settled else None,
    )
