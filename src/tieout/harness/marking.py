"""From the end of an agent's work to its score."""

import base64
import logging
from functools import cache
from pathlib import Path

import anyio
from inspect_ai.model import ChatMessageAssistant
from inspect_ai.scorer import Score
from inspect_ai.solver import TaskState
from inspect_ai.util._sandbox.context import sandbox_environments_context_var

from tieout import engagements, grading, tasks
from tieout.errors import InputError
from tieout.grading import Grade, Key, notes
from tieout.grading.limits import MAX_FILE_BYTES
from tieout.harness import evidence, judge, requests
from tieout.harness.agent import EXHAUSTED
from tieout.harness.record import Attempt, Stop, Summary, read_attempt
from tieout.harness.sandboxes import desk

CALL_LIMIT, ENGAGEMENT = "call_limit", "engagement_source"
"""In each sample's metadata: a number, and a reference with its fingerprint."""
_log = logging.getLogger(__name__)


async def collect(state: TaskState) -> Attempt | None:
    """The attempt with its workbook, which is taken from the sandbox once and from the log ever after.

    None where a log is being regraded and this sample errored: it has no workbook, and earns no 0.
    """
    attempt = read_attempt(dict(state.store.items()))
    if attempt is None or attempt.collected:
        return attempt
    if not sandbox_environments_context_var.get(None):
        return None
    try:
        attempt.workbook_base64 = base64.b64encode(await desk.take(attempt.file, MAX_FILE_BYTES)).decode()
    except desk.NoWorkbook as error:
        attempt.unreadable = str(error)
    attempt.calls = sum(isinstance(message, ChatMessageAssistant) for message in state.messages)
    attempt.stop = why_stopped(state, attempt.calls)
    _keep(attempt, state)
    return attempt


def current_key(attempt: Attempt, state: TaskState, content: Path) -> Key:
    """The key that the rubric in `content` gives now, for the same binder."""
    if attempt.seeded:
        raise InputError(
            "A review's errors were seeded from its old key, so it needs a new run, not a new key."
        )
    reference, fingerprint = state.metadata[ENGAGEMENT]
    return _key(attempt.key.task, reference, fingerprint, content)


@cache
def _key(task: str, reference: str, fingerprint: str, content: Path) -> Key:
    engagement = engagements.resolve(reference, content)
    if engagement.fingerprint != fingerprint:
        raise InputError(
            f"{reference} is no longer the engagement that the agent saw. Restore it, or run again."
        )
    return tasks.prepare(tasks.load(task, content), engagement).key


async def mark(attempt: Attempt, state: TaskState) -> Score:
    model = judge.configured()
    ask = judge.from_worker(model) if model else None
    grade = attempt.grade = await anyio.to_thread.run_sync(_grade, attempt, ask)
    _keep(attempt, state)
    for check in grade.ungraded:
        _log.warning("%s: %s is ungraded. %s", state.sample_id, check.id, check.reason)
    summary = Summary.of(grade, calls=attempt.calls, stop=attempt.stop, judge=str(model) if model else None)
    summary.key = attempt.key_digest
    made = requests.exchanges()
    if attempt.held_back is not None:
        summary.requests = requests.tally(attempt.held_back, made)
    if attempt.seeded:
        summary.counts = notes.counts(grade)
    withheld = set(attempt.held_back or ()).difference(*(each.documents for each in made))
    trace = evidence.Trace(evidence.steps(state.messages), withheld)
    for name, cause in trace.causes(grade, attempt.key).items():
        summary.checks[name].cause = cause
        if grade.unreadable:  # or a lost workbook would count as every trap avoided
            summary.checks[name].traps_missed = summary.checks[name].traps
    return Score(
        value={"strict": int(grade.strict), "partial": grade.partial},
        explanation=_explain(grade, attempt.stop),
        metadata=summary.as_metadata(),
    )


def _grade(attempt: Attempt, ask: judge.Judge | None) -> Grade:
    key, workbook = attempt.key, attempt.workbook
    try:
        if attempt.seeded:
            return notes.grade_review(workbook, key, attempt.seeded, attempt.unreadable)
        if workbook is None:
            return grading.unreadable(key, attempt.unreadable or "", judged=ask is not None)
        return grading.grade(workbook, key, ask)
    except Exception as error:
        # As a sample's error this would have a resume pay for the episode again, when a regrade will do.
        _log.exception("The grader failed on %s/%s. Regrade with `inspect score`.", key.engagement, key.task)
        return grading.failed(key, error)


def _keep(attempt: Attempt, state: TaskState) -> None:
    for name, value in attempt.as_store().items():
        state.store.set(name, value)


def why_stopped(state: TaskState, calls: int) -> Stop:
    reason = state.output.stop_reason if state.output.choices else None
    if reason == "model_length":
        return "context_overflow"
    if reason == "content_filter":
        return "refusal"
    last = state.messages[-1]
    if reason == "max_tokens" or not isinstance(last, ChatMessageAssistant) or last.tool_calls:
        return "call_limit" if calls == state.metadata.get(CALL_LIMIT) else "other_limit"
    return "sandbox_exhausted" if state.store.get(EXHAUSTED) else "finished"


def _explain(grade: Grade, stop: Stop) -> str:
    lines = [] if stop == "finished" else [f"Graded as it stood: {stop.replace('_', ' ')}."]
    if grade.unreadable:
        return "\n".join([*lines, grade.unreadable])
    lines += [
        f"{c.status.replace('_', ' ')}: {c.id}. {c.reason}".strip() for c in grade.checks if c.status != "met"
    ]
    return "\n".join(lines) or "Every check is met."
