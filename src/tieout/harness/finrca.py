"""`inspect eval tieout/finrca`. Every `inspect` command imports this, so the engine loads on use."""

from functools import cache
from typing import TYPE_CHECKING

from inspect_ai import Task, task
from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, metric, scorer
from inspect_ai.solver import TaskState

from tieout.harness.metrics import reliability

if TYPE_CHECKING:
    from tieout.harness.finrca_scoring import Marker, Source


@task
def finrca(
    retriever: str | None = None,
    data: str | None = None,
    split: str = "test",
    seed: int | None = None,
    sandbox: str = "auto",
) -> Task:
    """Find why a payment, invoice, journal or bank row does not reconcile, and cite the proof.

    Args:
        retriever: Give the model this retriever's records in one prompt. By default, it uses bash.
        data: A data set in the published layout. By default, our own.
        split: train, validation, test, challenge_test or all.
        seed: The seed of our own data. By default, 1.
        sandbox: auto, docker, bubblewrap, k8s or local. Not used with a retriever.
    """
    from tieout.harness import exam, finrca_exam

    with exam.plain_errors():
        return finrca_exam.build(retriever, data, split, seed, sandbox)


@metric(scores="unreduced")
def evidence_ladder() -> Metric:
    """The ladder's headline figures over every scored attempt. `tieout finrca ladder LOG` gives the rest."""

    def compute(scores: list[SampleScore]) -> dict[str, float]:
        from tieout.harness.finrca_scoring import headline

        return headline([each.score for each in scores])

    return compute


@scorer(metrics=[reliability(), evidence_ladder()])
def diagnosis() -> Scorer:
    """`strict` is the right cause, sufficient citations and no padding. `partial` is half for the cause."""

    @cache
    def marker(source: "Source") -> "Marker":
        from tieout.harness.finrca_scoring import Marker

        return Marker(source)

    async def score(state: TaskState, target: Target) -> Score | None:
        from tieout.harness.finrca_scoring import SOURCE, Source

        return await marker(Source(**state.metadata[SOURCE])).score(state)

    return score
