"""What a run found in the field: schemes, dollars, false accusations and hours."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import fsum
from typing import get_args

from pydantic import BaseModel

from tieout.grading.result import Detection
from tieout.harness.record import SchemeSummary
from tieout.reports.runs import Scored


class Found(BaseModel):
    schemes: int
    outcomes: dict[str, int]
    """How many were found, and what became of the others."""
    dollars: float
    dollars_found: float


class Effort(BaseModel):
    attempts: int
    accusations: int
    dollars_accused: float
    hours: float
    budget: float


class FieldWork(BaseModel):
    """Totals over all attempts."""

    found: Found
    effort: Effort
    by_cycle: dict[str, Found]
    by_kind: dict[str, Found]
    by_task: dict[str, Effort]
    hours_by_document: dict[str, float]


def field_work(attempts: Sequence[Scored]) -> FieldWork | None:
    sat = [a for a in attempts if a.summary.budget or any(c.scheme for c in a.summary.checks.values())]
    schemes = [check.scheme for attempt in sat for check in attempt.graded_checks.values() if check.scheme]

    def by(name: Callable[[SchemeSummary], str]) -> dict[str, Found]:
        names = sorted(set(map(name, schemes)) - {""})
        return {each: _found([scheme for scheme in schemes if name(scheme) == each]) for each in names}

    if not sat:
        return None
    spent = [each for attempt in sat for each in (attempt.summary.hours_by_document or {}).items()]
    return FieldWork(
        found=_found(schemes),
        effort=_effort(sat),
        by_cycle=by(lambda scheme: scheme.cycle),
        by_kind=by(lambda scheme: scheme.kind),
        by_task={name: _effort([a for a in sat if a.area == name]) for name in sorted({a.area for a in sat})},
        hours_by_document={kind: fsum(h for k, h in spent if k == kind) for kind in sorted(dict(spent))},
    )


def _found(schemes: Sequence[SchemeSummary]) -> Found:
    outcomes = Counter(scheme.detection for scheme in schemes)
    return Found(
        schemes=len(schemes),
        outcomes={outcome: outcomes[outcome] for outcome in get_args(Detection)},
        dollars=round(fsum(scheme.amount for scheme in schemes), 2),
        dollars_found=round(fsum(each.amount for each in schemes if each.detection == "found"), 2),
    )


def _effort(attempts: Sequence[Scored]) -> Effort:
    accused = [
        check.accused for attempt in attempts for check in attempt.summary.checks.values() if check.accused
    ]
    return Effort(
        attempts=len(attempts),
        accusations=len(accused),
        dollars_accused=round(fsum(accused), 2),
        hours=fsum(attempt.summary.hours or 0 for attempt in attempts),
        budget=fsum(attempt.summary.budget or 0 for attempt in attempts),
    )
