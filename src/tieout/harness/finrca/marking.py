"""From a model's reply on a reconciliation case to its score, and from a log back to the marks."""

import logging
import zipfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Final, NamedTuple

import anyio
from inspect_ai.log import read_eval_log, read_eval_log_sample_summaries
from inspect_ai.model import ChatMessageAssistant, ChatMessageTool, Model
from inspect_ai.scorer import Score
from inspect_ai.solver import TaskState

from tieout.errors import InputError
from tieout.finrca import systems
from tieout.finrca.answer import Answer, read_answer
from tieout.finrca.cases import Case, DataSet
from tieout.finrca.ladder import SCORER_VERSION, Mark, mark
from tieout.finrca.measures import ladder_measures
from tieout.finrca.policy import CUTOFF, Cause
from tieout.finrca.results import Result
from tieout.finrca.seen import seen
from tieout.finrca.support import judge_support
from tieout.grading.judging import JUDGE_TRIES
from tieout.harness import judge, marking
from tieout.harness.inspect_private import sample_active
from tieout.harness.record import Summary, digest, read_run, read_summary

RETRIEVED: Final = "retrieved"
"""In a sample's metadata: the ids of the records in its prompt."""
SOURCE: Final = "source"
"""In a sample's metadata."""
MARK: Final = "finrca"
"""In a score's metadata."""
_FINISHED: Final = "tieout:finished"
_HEADLINE: Final = (
    "accuracy",
    "macro_f1",
    "macro_recall",
    "full_coverage_share",
    "sufficiency",
    "paper_strict",
    "support",
)
_log = logging.getLogger(__name__)


def cases_digest(data: DataSet, cases: Sequence[Case]) -> str:
    return digest(data.fingerprint, *sorted(case.model_dump_json() for case in cases))


class Source(NamedTuple):
    """How `inspect score` finds a run's data again."""

    folder: str | None
    seed: int | None
    split: str
    digest: str
    cutoff: str = str(CUTOFF)
    """Logs of 0.1.0 give none, and were all run at this one."""


class Marker:
    def __init__(self, source: Source) -> None:
        folder, seed, split, expected, cutoff = source
        data = systems.data_set(folder, seed, cutoff)
        cases = data.cases(split)
        if cases_digest(data, cases) != expected:
            raise InputError(
                f"The data in {data.folder} has changed since the run began. Restore it to score."
            )
        self._ledger, self._cases = data.ledger, {case.id: case for case in cases}
        self._name = f"{data.fingerprint[:8]}/{split}"

    async def score(self, state: TaskState) -> Score | None:
        """None where a log is being rescored and this sample errored: it never finished, and earns no 0."""
        if sample_active() is None and not state.store.get(_FINISHED):
            return None
        state.store.set(_FINISHED, True)
        case, ledger = self._cases[str(state.sample_id)], self._ledger
        answer, confined = read_answer(state.output.completion), RETRIEVED in state.metadata
        if confined:
            retrieved = {record for key in state.metadata[RETRIEVED] for record in ledger.find(key)}
        else:
            retrieved = seen(ledger, (m.text for m in state.messages if isinstance(m, ChatMessageTool)))
        marked = mark(case, ledger, answer, retrieved, confined=confined)
        if model := judge.configured():
            marked.supported = await self._support(answer, model)
        calls = sum(isinstance(message, ChatMessageAssistant) for message in state.messages)
        summary = Summary(
            task=case.cause.value,
            engagement=self._name,
            answer=marked.said,
            calls=calls,
            stop=marking.why_stopped(state, calls),
            unreadable=answer is None,
            counts=_counts(marked),
            judge=str(model) if model else None,
            judges=marking.judges(state, str(model) if model else None),
            grader_version=SCORER_VERSION,
        )
        return Score(
            value={"strict": int(marked.strict), "partial": marked.partial},
            answer=marked.said,
            explanation=marked.explanation,
            metadata={**summary.as_metadata(), MARK: marked.model_dump(mode="json")},
        )

    async def _support(self, answer: Answer | None, model: Model) -> bool | None:
        """A regrade with the same judge asks only where it has no verdict."""
        for score in marking.earlier_scores().values():
            summary = read_summary(score)
            same = summary and (summary.judge, summary.grader_version) == (str(model), SCORER_VERSION)
            if summary and same and "supported" in summary.counts:
                return bool(summary.counts["supported"])
        ask = partial(judge_support, answer, self._ledger, judge.from_worker(model))
        try:
            for _ in range(JUDGE_TRIES):
                if (supported := await anyio.to_thread.run_sync(ask)) is not None:
                    return supported
        except Exception as error:
            # Support is no part of the strict pass, so the attempt keeps its score.
            _log.warning("The judge failed (%r). Judge again with `tieout regrade`.", error)
        return None


def _counts(marked: Mark) -> dict[str, int]:
    counts = {"correct": int(marked.right)}
    if reached := marked.access:
        counts |= {"required": reached.required, "retrieved": reached.reached, "records": reached.retrieved}
        counts |= {"covered": int(reached.full), "sufficient": int(marked.sufficient)}
    return counts if marked.supported is None else counts | {"supported": int(marked.supported)}


def _marks(scores: Sequence[Score]) -> list[Mark]:
    return [Mark.model_validate(kept) for score in scores if (kept := (score.metadata or {}).get(MARK))]


def headline(scores: Sequence[Score]) -> dict[str, float]:
    measures = ladder_measures(marks) if (marks := _marks(scores)) else {}
    return {name: measures[name] for name in _HEADLINE if measures.get(name) is not None}


def read_result(path: Path) -> Result:
    """A log's first attempt at each case. One that errored counts as a technical failure."""
    try:
        log = read_eval_log(path, header_only=True)
    except (ValueError, KeyError, zipfile.BadZipFile):
        raise InputError(
            f"{path} cannot be read as an Inspect log. Name a .eval file that a run wrote."
        ) from None
    run = read_run(log)
    if run is None or run.benchmark != "finrca":
        raise InputError(
            f"{path} is no log of tieout/finrca. Name one that `inspect eval tieout/finrca` wrote."
        )
    if log.status in ("started", "cancelled"):
        raise InputError(f"{path} is of a run that did not finish. Resume it with `inspect eval-retry`.")
    marks = []
    for sample in read_eval_log_sample_summaries(path):
        if sample.epoch == 1:
            scored = _marks(list((sample.scores or {}).values()))
            marks.append(scored[-1] if scored else Mark(case=str(sample.id), cause=Cause(str(sample.target))))
    if not marks:
        raise InputError(f"{path} holds no samples. Run it again, with samples logged.")
    retriever = log.eval.task_args.get("retriever")
    system = f"{log.eval.model}+{retriever}" if retriever else log.eval.model
    return Result(
        system=system, ledger=str(run.options["ledger"]), split=str(run.options["split"]), marks=marks
    )
