"""The scorer. It keeps the workbook in the log, and grades from there, so that a regrade needs no sandbox."""

from inspect_ai.scorer import Score, Scorer, Target, scorer
from inspect_ai.solver import TaskState

from tieout.harness.metrics import reliability


@scorer(metrics=[reliability()])
def workpaper() -> Scorer:
    """Grade the workbook against the key: `strict` is 0 or 1, and `partial` the share of checks met."""

    async def score(state: TaskState, target: Target) -> Score | None:
        from tieout.harness import marking

        attempt = await marking.collect(state)
        return None if attempt is None else await marking.mark(attempt, state)

    return score
