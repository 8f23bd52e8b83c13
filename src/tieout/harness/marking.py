"""From the end of an agent's work to its score."""

import base64
import logging
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path

import anyio
from inspect_ai.event import ScoreEvent, StoreEvent
from inspect_ai.log import transcript
from inspect_ai.model import ChatMessage, ChatMessageAssistant, ChatMessageTool
from inspect_ai.scorer import Score
from inspect_ai.solver import TaskState

from tieout import tasks
from tieout.engagements.references import as_logged
from tieout.errors import InputError
from tieout.grading import Key
from tieout.grading.limits import MAX_FILE_BYTES
from tieout.harness import hiccups, judge, returning, workers
from tieout.harness.agent import EXHAUSTED
from tieout.harness.inspect_private import sandbox_environments_context_var
from tieout.harness.record import NAMESPACE, Attempt, Stop, read_attempt, read_summary
from tieout.harness.sandboxes import desk
from tieout.harness.sitting.provider import HANDED_IN
from tieout.harness.workpapers import purchases, requests, verdict
from tieout.harness.workpapers.evidence import Step

CALL_LIMIT, ENGAGEMENT = "call_limit", "engagement_source"
"""In each sample's metadata: a number, and a reference with its fingerprint."""
FILE, MINUTES = "tieout:file", "tieout:minutes"
"""In the sample's store: the workbook that is graded, and what an outside solver took."""
_PAPER = "tieout:paper"
_set_papers: dict[str, Attempt] = {}
_log = logging.getLogger(__name__)


def begin(state: TaskState, paper: str, attempt: Attempt, returns: int = 0) -> None:
    """The key stays out of the sample's store, which any solver can read, until the work is over."""
    _set_papers[paper] = attempt
    state.store.set(_PAPER, paper)
    state.store.set(FILE, attempt.file)
    returning.allow(returns, paper, attempt.file, attempt.key)


async def collect(state: TaskState) -> Attempt | None:
    """The attempt with its workbook, which is taken from the sandbox once and from the log ever after.

    None where a log is being regraded and this sample errored: it has no workbook, and earns no 0.
    """
    if NAMESPACE in state.store:
        state.store.set(NAMESPACE, _as_last_graded(state))
    attempt = read_attempt(dict(state.store.items()))
    if attempt and attempt.collected:
        return attempt
    if state.store.get(_PAPER) not in _set_papers or not sandbox_environments_context_var.get(None):
        return None
    hiccups.raise_if_rejected(state.output)
    attempt = _set_papers[state.store.get(_PAPER)].model_copy()
    try:
        attempt.workbook_base64 = base64.b64encode(await desk.take(attempt.file, MAX_FILE_BYTES)).decode()
    except desk.NoWorkbook as error:
        attempt.unreadable = str(error)
    attempt.calls = sum(isinstance(message, ChatMessageAssistant) for message in state.messages)
    attempt.stop = why_stopped(state, attempt.calls)
    attempt.minutes, attempt.hiccups = state.store.get(MINUTES), state.store.get(hiccups.COUNT, 0)
    attempt.returned = returning.shown()
    if attempt.key.hours:
        attempt.requests, attempt.key = purchases.made(), attempt.key.having(purchases.obtained())
    keep(attempt, state)
    return attempt


def _as_last_graded(state: TaskState) -> object:
    """`inspect score` leaves a log's store as it was, and keeps what a regrade changed only as an event."""
    changes = [
        change for event in transcript().events if isinstance(event, StoreEvent) for change in event.changes
    ]
    kept = [change.value for change in changes if change.path == f"/{NAMESPACE}"]
    return kept[-1] if kept else state.store.get(NAMESPACE)


def earlier_scores() -> dict[str, Score]:
    """Those of a sample that is being regraded, which `--action overwrite` leaves only in its transcript."""
    return {str(event.scorer): event.score for event in transcript().events if isinstance(event, ScoreEvent)}


def judges(state: TaskState, now: str | None) -> list[str] | None:
    summaries = [summary for score in earlier_scores().values() if (summary := read_summary(score))]
    earlier = [name for each in summaries for name in (each.judge, *(each.judges or ()))]
    named = {name for name in (*earlier, now) if name}
    return sorted(named, key=lambda name: (name == str(state.model), name)) if named - {now} else None


def keep(attempt: Attempt, state: TaskState) -> None:
    # As text, because Inspect copies and compares the whole store, value by value, at every step.
    state.store.set(NAMESPACE, attempt.model_dump_json())


def current_key(attempt: Attempt, state: TaskState, content: Path) -> Key:
    """The key that the rubric in `content` gives now, for the same binder."""
    if attempt.seeded:
        raise InputError(
            "A review's errors were seeded from its old key, so it needs a new run, not a new key."
        )
    reference, fingerprint = state.metadata[ENGAGEMENT]
    key = _key(attempt.key.task, reference, fingerprint, content)
    if attempt.key.obtained is None:
        return key
    return key.model_copy(update={"hours": attempt.key.hours}).having(attempt.key.obtained)


@cache
def _key(task: str, reference: str, fingerprint: str, content: Path) -> Key:
    loaded = tasks.load(task, content)
    engagement = as_logged(reference, fingerprint, content, loaded.edition)
    if engagement is None:
        raise InputError(
            f"{reference} is no longer the engagement that the agent saw. Restore it, or run again."
        )
    return tasks.prepare(loaded, engagement).key


async def mark(attempt: Attempt, state: TaskState) -> Score:
    """Grade the attempt as it was last kept."""
    model, made = judge.configured(), requests.exchanges()
    withheld = set(attempt.held_back or ()).difference(*(each.documents for each in made))
    work = partial(verdict.reach, state.store.get(NAMESPACE), steps(state.messages), withheld)
    try:
        # A judge's calls have to come back to the event loop, which only a thread can reach.
        reached = await (
            anyio.to_thread.run_sync(work, judge.from_worker(model, judge.VERDICT), str(model))
            if model
            else workers.run(work)
        )
    except Exception as error:
        # As a sample's error this would have a resume pay for the episode again, when a regrade will do.
        _log.exception("The grader failed on %s. Run `tieout regrade` on the log.", state.sample_id)
        reached = work(failure=error)
    state.store.set(NAMESPACE, reached.attempt)
    for check, reason in reached.ungraded.items():
        _log.warning("%s: %s is ungraded. %s", state.sample_id, check, reason)
    reached.summary.judge = str(model) if model else None
    reached.summary.judges = judges(state, reached.summary.judge)
    if attempt.held_back is not None:
        reached.summary.requests = requests.tally(attempt.held_back, made)
    detected = {} if reached.detected is None else {"detected": reached.detected}
    return Score(
        value={"strict": int(reached.strict), "partial": reached.partial} | detected,
        explanation=reached.explanation,
        metadata=reached.summary.as_metadata(),
    )


def steps(messages: Iterable[ChatMessage]) -> list[Step]:
    asked: dict[str | None, tuple[str, str]] = {}
    found = []
    for message in messages:
        if isinstance(message, ChatMessageAssistant):
            for call in message.tool_calls or []:
                asked[call.id] = call.function, "\n".join(map(str, call.arguments.values()))
        elif isinstance(message, ChatMessageTool) and message.tool_call_id in asked:
            found.append(
                Step(*asked[message.tool_call_id], message.error.message if message.error else message.text)
            )
    return found


def why_stopped(state: TaskState, calls: int) -> Stop:
    reason = state.output.stop_reason if state.output.choices else None
    if reason == "model_length":
        return "context_overflow"
    if reason == "content_filter":
        return "refusal"
    last = state.messages[-1]
    if not isinstance(last, ChatMessageAssistant) or last.tool_calls:
        if str(state.model) == HANDED_IN:
            return "finished"
        return "call_limit" if calls == state.metadata.get(CALL_LIMIT) else "other_limit"
    if reason and hiccups.notice(state.output):
        return "no_reply"
    return "sandbox_exhausted" if state.store.get(EXHAUSTED) else "finished"
