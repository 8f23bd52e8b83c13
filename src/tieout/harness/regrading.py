"""Logs graded again where they lie, with no sandbox and no key for the agent's model."""

from pathlib import Path

from inspect_ai import score
from inspect_ai.log import EvalLog, read_eval_log, write_eval_log

from tieout.errors import InputError
from tieout.harness import judge
from tieout.harness.finrca.scoring import diagnosis
from tieout.harness.record import Summary, read_run, read_summary
from tieout.harness.workpapers.scoring import workpaper


def regrade(file: Path, judge_model: str | None = None, rekey: Path | None = None) -> int:
    """How many checks are still ungraded. By default the judge is the one that graded the log last."""
    try:
        log = read_eval_log(file)
    except Exception as error:  # a damaged archive fails in as many ways as it has layers
        raise InputError(f"It is not a readable log ({type(error).__name__}).") from None
    run = read_run(log)
    if run is None:
        raise InputError("It is not a log of tieout's.")
    if log.status == "started":
        raise InputError("Its run has not ended. Let it finish, or resume it.")
    ours = "diagnosis" if run.benchmark == "finrca" else "workpaper"
    scorers = {name for sample in log.samples or [] for name in sample.scores or {}}
    if others := {name for name in scorers if not name.startswith(ours)}:
        raise InputError(f"It holds scores by {', '.join(sorted(others))}. Use `inspect score --model none`.")
    # A log that was regraded with another judge still names its first in its header.
    last = next((summary.judge for summary in _summaries(log)), None)
    named = judge_model or (last if last != run.judge else None)
    roles, recorded = {judge.ROLE: judge.named(named)} if named else None, log.eval.model_roles
    if roles:
        log.eval.model_roles = None  # or Inspect would want a key for the judge that is replaced
    scorer = diagnosis() if ours == "diagnosis" else workpaper(str(rekey) if rekey else None)
    with judge.usable(run.judge or ""):
        log = score(
            log, scorer, model="none", model_roles=roles, action="overwrite", display="none", copy=False
        )
    log.eval.model_roles = recorded
    draft = file.with_name(f".regrading-{file.name}")
    try:
        write_eval_log(log, draft)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
    return sum(summary.ungraded for summary in _summaries(log))


def _summaries(log: EvalLog) -> list[Summary]:
    scores = (each for sample in log.samples or [] for each in (sample.scores or {}).values())
    return [summary for each in scores if (summary := read_summary(each))]
