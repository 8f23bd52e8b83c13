"""The scorer. It keeps the workbook in the log, and grades from there, so that a regrade needs no sandbox."""

from pathlib import Path

from inspect_ai.scorer import Score, Scorer, Target, scorer
from inspect_ai.solver import TaskState

from tieout.harness.metrics import reliability


@scorer(metrics=[reliability()])
def workpaper(rekey: str | None = None) -> Scorer:
    """Grade the workbook against the key: `strict` is 0 or 1, and `partial` the share of checks met.

    Args:
        rekey: A content folder whose rubrics give new keys, in place of those in the log.
    """

    async def score(state: TaskState, target: Target) -> Score | None:
        from tieout.harness import marking

        attempt = await marking.collect(state)
        if attempt is None:
            return None
        if rekey:
            attempt.key = marking.current_key(attempt, state, Path(rekey).resolve())
            marking.keep(attempt, state)
        return await marking.mark(attempt, state)

    return score
