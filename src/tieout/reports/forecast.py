"""What a whole exam would cost, from the attempts of a trial."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tieout import tasks
from tieout.content import BUILT_IN
from tieout.harness.cost import Prices
from tieout.harness.statistics import mean
from tieout.reports.exams import exam_of
from tieout.reports.runs import LoggedRun
from tieout.reports.standing import spent_on
from tieout.tasks.library import FIELD


class Range(NamedTuple):
    """If every attempt were like the trial's average, its cheapest and its dearest."""

    likely: float
    low: float
    high: float


class Forecast(NamedTuple):
    tasks: int
    epochs: int
    untried: list[str]
    """The kinds of task that are priced from the others."""
    tokens: Range
    dollars: Range | None


def forecast(run: LoggedRun, prices: Prices, epochs: int | None = None) -> Forecast | None:
    """None where no attempt is scored yet, or no usage was seen."""
    if not run.attempts or run.record.outside:
        return None
    exam, whole = exam_of(run.record.benchmark), _whole_exam(run)
    tokens, dollars = defaultdict(list), defaultdict(list)
    for attempt in run.attempts:
        kind = attempt.summary.task if attempt.summary.task in whole else exam.noun
        used, cost = spent_on(attempt, run, prices)
        tokens[kind].append(float(used))
        dollars[kind].append(cost)
    epochs = epochs or exam.epochs
    attempts = {kind: count * epochs for kind, count in whole.items()}
    priced = {kind: [cost or 0.0 for cost in costs] for kind, costs in dollars.items() if None not in costs}
    return Forecast(
        tasks=whole.total(),
        epochs=epochs,
        untried=[kind for kind in whole if kind not in tokens],
        tokens=_scaled(tokens, attempts),
        dollars=_scaled(priced, attempts) if len(priced) == len(dollars) else None,
    )


def _whole_exam(run: LoggedRun) -> Counter[str]:
    """How many of each kind of task: in the standard exam for a trial of that, or else in the run's own."""
    exam, samples = exam_of(run.record.benchmark), run.record.samples
    if not exam.clustered:
        return Counter({exam.noun: len(samples)})
    own = Counter(sample.rpartition("/")[2] for sample in samples)
    names = FIELD if run.record.benchmark == "field" else tasks.STANDARD
    if not own.keys() <= set(names):
        return own
    standard = Counter({name: len(tasks.load(name, BUILT_IN).default_engagements) for name in names})
    return max(standard, own, key=Counter.total)


def _scaled(seen: Mapping[str, Sequence[float]], attempts: Mapping[str, int]) -> Range:
    each = {kind: Range(mean(values), min(values), max(values)) for kind, values in seen.items()}
    likely, low, high = zip(*each.values(), strict=True)
    untried = Range(mean(likely), min(low), max(high))
    return Range(
        *(sum(count * each.get(kind, untried)[end] for kind, count in attempts.items()) for end in range(3))
    )
