"""The scorer and its metrics. Every `inspect` command imports this, so the marking loads on use."""

from functools import cache
from typing import TYPE_CHECKING

from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, metric, scorer
from inspect_ai.solver import TaskState

from tieout.harness.metrics import reliability

if TYPE_CHECKING:
    from tieout.harness.finrca.marking import Marker, Source


@metric(scores="unreduced")
def evidence_ladder() -> Metric:
    """The ladder's headline figures over every scored attempt. `tieout finrca ladder LOG` gives the rest."""

    def compute(scores: list[SampleScore]) -> dict[str, float]:
        from tieout.harness.finrca.marking import headline

        return headline([each.score for each in scores])

    return compute


@scorer(metrics=[reliability(), evidence_ladder()])
def diagnosis() -> Scorer:
    """`strict` is the right cause, sufficient citations and no padding. `partial` is half for the cause."""

    @cache
    def marker(source: "Source") -> "Marker":
        from tieout.harness.finrca.marking import Marker

        return Marker(source)

    async def score(state: TaskState, target: Target) -> Score | None:
        from tieout.harness.finrca.marking import SOURCE, Source

        return await marker(Source(**state.metadata[SOURCE])).score(state)

    return score
