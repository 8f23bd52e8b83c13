"""One run's row of the leaderboard. It holds figures only: no answer, seed or transcript."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar, get_args

from pydantic import BaseModel

from tieout.harness import scripted
from tieout.harness.cost import Prices, agent_usage
from tieout.harness.record import MissCause, Requests
from tieout.harness.statistics import Tally, estimate, mean, pass_at_k, pass_hat_k
from tieout.reports.decisions import Decision, outcomes
from tieout.reports.detection import FieldWork, field_work
from tieout.reports.exams import check_wordings, places
from tieout.reports.gaps import Gap, by_task
from tieout.reports.runs import LoggedRun, Scored

LADDER = {
    "accuracy": "Outcome: right cause",
    "macro_f1": "Outcome: macro F1",
    "macro_recall": "Access: recall",
    "full_coverage_share": "Access: full coverage",
    "sufficiency": "Sufficiency",
    "support": "Support",
}
Name = TypeVar("Name", str, tuple[str, str])


class Share(BaseModel):
    count: int = 0
    of: int = 0


class MissedCheck(Share):
    task: str
    check: str
    says: str | None


class AreaScore(BaseModel):
    strict: float
    tasks: int
    partial: float
    missed: Share
    checks: list[MissedCheck]
    """Those that were ever missed, the most often first."""


class Spend(BaseModel):
    """The agent's alone."""

    calls_per_attempt: float
    tokens: int
    tokens_per_attempt: float
    dollars: float | None
    """Null where a price is unknown."""
    dollars_per_attempt: float | None


class Reviewed(BaseModel):
    """The scores once reviewers' overrulings are applied, and how often they agreed with the grader.

    On a check that they dispute the grader's verdict stands, and it does not count as agreed.
    """

    strict: float
    partial: float
    agreed_on_met: Share
    agreed_on_missed: Share
    stale: int
    overruled: int
    disputed: int


class Standing(BaseModel):
    rank: int = 0
    name: str
    title: str
    """Its name, less its settings."""
    settings: dict[str, str]
    """Those in which the rows of its table differ."""
    model: str
    outside: bool
    scripted: bool
    departures: list[str]
    tasks: int
    attempts: int
    strict: float
    strict_low: float
    strict_high: float
    partial: float
    other_scores: dict[str, float]
    pass_at: dict[int, float]
    pass_hat: dict[int, float]
    """pass^k, by k."""
    apart_from_next: bool | None = None
    """Whether a paired comparison tells it from the next row."""
    gap_to_next: Gap | None = None
    spend: Spend
    minutes_per_attempt: float | None
    stops: dict[str, int]
    areas: dict[str, AreaScore]
    missed_by_procedure: dict[str, Share]
    missed_by_trap: dict[str, Share]
    miss_causes: dict[str, int]
    reviewability: float | None
    requests: Requests | None
    review: dict[str, int] | None
    ladder: dict[str, float | None] | None
    reviewed: Reviewed | None
    field: FieldWork | None = None

    @property
    def short_name(self) -> str:
        """Enough to tell it from the other rows of its table."""
        stated = ", ".join(f"{name}={value}" for name, value in self.settings.items())
        return f"{self.title} ({stated})" if stated and stated not in self.title else self.title

    @property
    def weakest_first(self) -> list[tuple[str, AreaScore]]:
        return sorted(self.areas.items(), key=lambda item: (round(item[1].strict, 12), item[1].partial))


def standing(run: LoggedRun, prices: Prices, decisions: Mapping[str, Sequence[Decision]]) -> Standing:
    """`decisions` are by attempt, oldest first."""
    attempts, benchmark = run.attempts, run.record.benchmark
    scores, where = by_task(attempts, lambda attempt: attempt.strict), places(run)
    strict = estimate(scores.values(), [where[task] for task in scores if where])
    sat, passed = Counter(a.task for a in attempts), Counter(a.task for a in attempts if a.strict)
    tallies = [Tally(count, passed[task]) for task, count in sat.items()]
    ks = range(1, min(sat.values()) + 1)
    checks = [check for attempt in attempts for check in attempt.graded_checks.values()]
    field = field_work(attempts)
    minutes = [attempt.summary.minutes for attempt in attempts if attempt.summary.minutes is not None]
    causes = Counter(check.cause or "unknown" for check in checks if check.status == "missed" and not field)
    reviewable = [attempt for attempt in attempts if attempt.summary.reviewability is not None]
    requests = [attempt.summary.requests.model_dump() for attempt in attempts if attempt.summary.requests]
    return Standing(
        name=run.label,
        title=run.title,
        settings=run.settings,
        model=run.header.eval.model,
        outside=run.record.outside,
        scripted=run.header.eval.model.startswith(f"{scripted.PROVIDER}/"),
        departures=run.departures,
        tasks=strict.tasks,
        attempts=len(attempts),
        strict=strict.value,
        strict_low=strict.low,
        strict_high=strict.high,
        partial=over_tasks(attempts, lambda attempt: attempt.partial),
        other_scores=_other_scores(attempts),
        pass_at={k: pass_at_k(tallies, k) or 0.0 for k in ks},
        pass_hat={k: pass_hat_k(tallies, k) or 0.0 for k in ks},
        spend=spend(run, prices),
        minutes_per_attempt=mean(minutes) if minutes else None,
        stops=dict(sorted(Counter(attempt.summary.stop for attempt in attempts).items())),
        areas=_areas(attempts, benchmark),
        missed_by_procedure=shares((c.procedure, c.status == "missed") for c in checks if c.procedure),
        missed_by_trap=shares((trap, trap in c.traps_missed) for c in checks for trap in c.traps),
        miss_causes={cause: causes[cause] for cause in get_args(MissCause)},
        reviewability=over_tasks(reviewable, lambda a: a.summary.reviewability or 0) if reviewable else None,
        requests=Requests(**_summed(requests)) if requests else None,
        review=_summed(attempt.summary.counts for attempt in attempts) if benchmark == "review" else None,
        ladder=_ladder(attempts) if benchmark == "finrca" else None,
        reviewed=_reviewed(attempts, decisions),
        field=field,
    )


def spent_on(attempt: Scored, run: LoggedRun, prices: Prices) -> tuple[int, float | None]:
    """Tokens and dollars."""
    usage = agent_usage(attempt.sample, attempt.summary.judge)
    cost = None if run.record.outside else prices.cost(usage, attempt.summary.calls, run.started)
    return sum(each.total_tokens for each in usage.values()), cost


def spend(run: LoggedRun, prices: Prices) -> Spend:
    used = [spent_on(attempt, run, prices) for attempt in run.attempts]
    tokens, costs = sum(tokens for tokens, _ in used), [cost for _, cost in used]
    dollars, count = None if None in costs else sum(cost or 0 for cost in costs), max(len(used), 1)
    return Spend(
        calls_per_attempt=sum(attempt.summary.calls for attempt in run.attempts) / count,
        tokens=tokens,
        tokens_per_attempt=tokens / count,
        dollars=dollars,
        dollars_per_attempt=None if dollars is None else dollars / count,
    )


def over_tasks(attempts: Iterable[Scored], value: Callable[[Scored], float]) -> float:
    return mean(list(by_task(attempts, value).values()))


def _other_scores(attempts: Sequence[Scored]) -> dict[str, float]:
    def averaged(name: str) -> float:
        return over_tasks((a for a in attempts if name in a.other_scores), lambda a: a.other_scores[name])

    return {name: averaged(name) for name in dict.fromkeys(n for a in attempts for n in a.other_scores)}


def _areas(attempts: Sequence[Scored], benchmark: str) -> dict[str, AreaScore]:
    names = sorted({attempt.area for attempt in attempts})
    return {name: _area([a for a in attempts if a.area == name], benchmark) for name in names}


def _area(attempts: Sequence[Scored], benchmark: str) -> AreaScore:
    misses = shares(
        ((attempt.summary.task, check.public_name(name)), check.status == "missed")
        for attempt in attempts
        for name, check in attempt.graded_checks.items()
    )
    checks = [
        MissedCheck(
            task=task,
            check=check,
            says=None if benchmark == "review" else check_wordings(task).get(check),
            **share.model_dump(),
        )
        for (task, check), share in misses.items()
        if share.count
    ]
    return AreaScore(
        strict=over_tasks(attempts, lambda attempt: attempt.strict),
        tasks=len({attempt.task for attempt in attempts}),
        partial=over_tasks(attempts, lambda attempt: attempt.partial),
        missed=Share(count=sum(each.count for each in checks), of=sum(each.of for each in misses.values())),
        checks=sorted(checks, key=lambda each: (-each.count / each.of, -each.count)),
    )


def shares(events: Iterable[tuple[Name, bool]]) -> dict[Name, Share]:
    """By name, how many of its events are true."""
    counted = Counter(events)
    return {
        name: Share(count=counted[name, True], of=counted[name, True] + counted[name, False])
        for name in sorted({name for name, _ in counted})
    }


def _summed(tallies: Iterable[Mapping[str, int]]) -> dict[str, int]:
    total = Counter[str]()
    for tally in tallies:
        total.update(tally)
    return dict(total)


def _ladder(attempts: Sequence[Scored]) -> dict[str, float | None]:
    from tieout.finrca.ladder import Mark
    from tieout.finrca.measures import ladder_measures

    measures = ladder_measures([Mark.model_validate((a.score.metadata or {})["finrca"]) for a in attempts])
    return {name: measures.get(name) for name in LADDER}


def _reviewed(attempts: Sequence[Scored], decisions: Mapping[str, Sequence[Decision]]) -> Reviewed | None:
    made = [(attempt, decisions[attempt.id]) for attempt in attempts if attempt.id in decisions]
    if not made:
        return None
    settled = {attempt.id: outcomes(own, attempt) for attempt, own in made}

    def partial(attempt: Scored) -> float:
        overruled = {
            check for check, outcome in settled.get(attempt.id, {}).items() if outcome == "overruled"
        }
        met = [
            (check.status == "met") != (name in overruled)
            for name, check in attempt.summary.checks.items()
            if check.status != "not_applicable"
        ]
        return sum(met) / len(met) if overruled else attempt.partial

    decided = [
        (str(attempt.summary.checks[check].status), outcome)
        for attempt, _ in made
        for check, outcome in settled[attempt.id].items()
    ]
    agreed = shares((status, outcome == "agreed") for status, outcome in decided)
    return Reviewed(
        strict=over_tasks(attempts, lambda attempt: partial(attempt) == 1),
        partial=over_tasks(attempts, partial),
        agreed_on_met=agreed.get("met", Share()),
        agreed_on_missed=agreed.get("missed", Share()),
        stale=sum(decision.is_stale(attempt) for attempt, own in made for decision in own),
        overruled=sum(outcome == "overruled" for _, outcome in decided),
        disputed=sum(outcome == "disputed" for _, outcome in decided),
    )
