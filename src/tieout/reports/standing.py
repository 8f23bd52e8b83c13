"""One run's row of the leaderboard. It holds figures only: no answer, seed or transcript."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import get_args

from pydantic import BaseModel

from tieout.harness import scripted
from tieout.harness.cost import Prices, agent_usage
from tieout.harness.record import MissCause, Requests
from tieout.harness.statistics import Tally, estimate, mean, pass_at_k, pass_hat_k
from tieout.reports.decisions import Decision, in_force
from tieout.reports.runs import LoggedRun, Scored

LADDER = {
    "accuracy": "Outcome: right cause",
    "macro_f1": "Outcome: macro F1",
    "macro_recall": "Access: recall",
    "full_coverage_share": "Access: full coverage",
    "sufficiency": "Sufficiency",
    "support": "Support",
}


class Share(BaseModel):
    count: int = 0
    of: int = 0


class AreaScore(BaseModel):
    strict: float
    tasks: int


class Spend(BaseModel):
    """The agent's alone."""

    calls_per_attempt: float
    tokens: int
    tokens_per_attempt: float
    dollars: float | None
    """Null where a price is unknown."""
    dollars_per_attempt: float | None


class Reviewed(BaseModel):
    """The scores once reviewers' overrulings are applied, and how often they agreed with the grader."""

    strict: float
    partial: float
    agreed_on_met: Share
    agreed_on_missed: Share
    stale: int


class Standing(BaseModel):
    rank: int = 0
    name: str
    model: str
    scripted: bool
    departures: list[str]
    tasks: int
    attempts: int
    strict: float
    strict_low: float
    strict_high: float
    partial: float
    pass_at: dict[int, float]
    pass_hat: dict[int, float]
    """pass^k, by k."""
    apart_from_next: bool | None = None
    """Whether a paired comparison tells it from the next row."""
    spend: Spend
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


def by_task(attempts: Iterable[Scored], value: Callable[[Scored], float]) -> dict[str, float]:
    values = defaultdict(list)
    for attempt in attempts:
        values[attempt.task].append(value(attempt))
    return {task: mean(each) for task, each in values.items()}


def strict_by_task(attempts: Iterable[Scored]) -> dict[str, float]:
    return by_task(attempts, lambda attempt: attempt.strict)


def standing(run: LoggedRun, prices: Prices, decisions: Mapping[str, Sequence[Decision]]) -> Standing:
    """`decisions` are by attempt, oldest first."""
    attempts, benchmark = run.attempts, run.record.benchmark
    strict = estimate(strict_by_task(attempts).values())
    sat, passed = Counter(a.task for a in attempts), Counter(a.task for a in attempts if a.strict)
    tallies = [Tally(count, passed[task]) for task, count in sat.items()]
    ks = range(1, min(sat.values()) + 1)
    checks = [
        check for a in attempts for check in a.summary.checks.values() if check.status in ("met", "missed")
    ]
    causes = Counter(check.cause or "unknown" for check in checks if check.status == "missed")
    reviewable = [attempt for attempt in attempts if attempt.summary.reviewability is not None]
    requests = [attempt.summary.requests.model_dump() for attempt in attempts if attempt.summary.requests]
    return Standing(
        name=run.label,
        model=run.header.eval.model,
        scripted=run.header.eval.model.startswith(f"{scripted.PROVIDER}/"),
        departures=run.departures,
        tasks=strict.tasks,
        attempts=len(attempts),
        strict=strict.value,
        strict_low=strict.low,
        strict_high=strict.high,
        partial=_over_tasks(attempts, lambda attempt: attempt.partial),
        pass_at={k: pass_at_k(tallies, k) or 0.0 for k in ks},
        pass_hat={k: pass_hat_k(tallies, k) or 0.0 for k in ks},
        spend=spend(run, prices),
        stops=dict(sorted(Counter(attempt.summary.stop for attempt in attempts).items())),
        areas=_areas(attempts),
        missed_by_procedure=_shares((c.procedure, c.status == "missed") for c in checks if c.procedure),
        missed_by_trap=_shares((trap, trap in c.traps_missed) for c in checks for trap in c.traps),
        miss_causes={cause: causes[cause] for cause in get_args(MissCause)},
        reviewability=_over_tasks(reviewable, lambda a: a.summary.reviewability or 0) if reviewable else None,
        requests=Requests(**_summed(requests)) if requests else None,
        review=_summed(attempt.summary.counts for attempt in attempts) if benchmark == "review" else None,
        ladder=_ladder(attempts) if benchmark == "finrca" else None,
        reviewed=_reviewed(attempts, decisions),
    )


def spend(run: LoggedRun, prices: Prices) -> Spend:
    used = [(agent_usage(a.sample, a.summary.judge), a.summary.calls) for a in run.attempts]
    costs = [prices.cost(usage, calls, run.started) for usage, calls in used]
    tokens = sum(each.total_tokens for usage, _ in used for each in usage.values())
    dollars, count = None if None in costs else sum(cost or 0 for cost in costs), max(len(used), 1)
    return Spend(
        calls_per_attempt=sum(calls for _, calls in used) / count,
        tokens=tokens,
        tokens_per_attempt=tokens / count,
        dollars=dollars,
        dollars_per_attempt=None if dollars is None else dollars / count,
    )


def _over_tasks(attempts: Iterable[Scored], value: Callable[[Scored], float]) -> float:
    return mean(list(by_task(attempts, value).values()))


def _areas(attempts: Sequence[Scored]) -> dict[str, AreaScore]:
    scores = {
        area: list(strict_by_task(attempt for attempt in attempts if attempt.area == area).values())
        for area in sorted({attempt.area for attempt in attempts})
    }
    return {area: AreaScore(strict=mean(each), tasks=len(each)) for area, each in scores.items()}


def _shares(outcomes: Iterable[tuple[str, bool]]) -> dict[str, Share]:
    counted = Counter(outcomes)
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
    standing_decisions = {attempt.id: in_force(own, attempt) for attempt, own in made}

    def partial(attempt: Scored) -> float:
        own = standing_decisions.get(attempt.id, {})
        overruled = {check for check, decision in own.items() if decision.verdict == "overrule"}
        met = [
            (check.status == "met") != (name in overruled)
            for name, check in attempt.summary.checks.items()
            if check.status != "not_applicable"
        ]
        return sum(met) / len(met) if overruled else attempt.partial

    agreed = _shares(
        (d.status, d.verdict == "agree") for own in standing_decisions.values() for d in own.values()
    )
    return Reviewed(
        strict=_over_tasks(attempts, lambda attempt: partial(attempt) == 1),
        partial=_over_tasks(attempts, partial),
        agreed_on_met=agreed.get("met", Share()),
        agreed_on_missed=agreed.get("missed", Share()),
        stale=sum(decision.is_stale(attempt) for attempt, own in made for decision in own),
    )
