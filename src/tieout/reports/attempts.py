"""One attempt in full, from its log."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from inspect_ai.log import EvalSample, read_eval_log_sample

from tieout.errors import InputError
from tieout.harness.record import NAMESPACE, Attempt, digest, read_attempt
from tieout.reports.runs import Scored

_TAGS = {"evidence", "procedure", "trap"}


def read_in_full(scored: Scored) -> tuple[EvalSample, Attempt]:
    """With the key and the grade that its score came from."""
    sample = _sample(scored.file, scored.sample.id, scored.sample.epoch)
    graded = [(each, each.grade) for each in _as_graded(sample) if each.grade]
    if not graded:
        raise InputError(
            f"{scored.file.name} keeps no workbook for {scored.task}. Run without --no-log-samples."
        )
    verdicts = {name: check.status for name, check in scored.summary.checks.items()}
    alike = [each for each, grade in graded if {c.id: c.status for c in grade.checks} == verdicts]
    if not alike:
        raise InputError(
            f"{scored.file.name} has been regraded since it was read. Start `tieout review` again."
        )
    return sample, next((each for each in alike if each.key_digest == scored.summary.key), alike[0])


def bases(attempt: Attempt) -> dict[str, str]:
    """By check, a digest of what it asks and expects, which no change to another check moves."""
    stated = {
        check.id: check.model_dump(mode="json", exclude=_TAGS, exclude_defaults=True)
        for check in attempt.key.checks
    }
    graded = attempt.grade.checks if attempt.grade else []
    return {check.id: digest(check.says, stated.get(check.id, attempt.key_digest)) for check in graded}


def logged_bases(scored: Scored) -> dict[str, str]:
    return _logged_bases(scored.file, scored.sample.id, scored.sample.epoch, scored.summary.key)


@lru_cache(maxsize=4096)
def _logged_bases(file: Path, sample: str | int, epoch: int, key: str) -> dict[str, str]:
    graded = _as_graded(_sample(file, sample, epoch))
    return next((bases(attempt) for attempt in graded if attempt.key_digest == key), {})


def _sample(file: Path, sample: str | int, epoch: int) -> EvalSample:
    return read_eval_log_sample(file, sample, epoch, resolve_attachments="core")


def _as_graded(sample: EvalSample) -> Iterator[Attempt]:
    """Latest first. `inspect score` leaves a sample's store as it was, and logs a regrade's as an event."""
    changes = [change for event in sample.events if event.event == "store" for change in event.changes]
    kept = [change.value for change in reversed(changes) if change.path == f"/{NAMESPACE}"]
    for stored in dict.fromkeys(
        each for each in [*kept, sample.store.get(NAMESPACE)] if isinstance(each, str)
    ):
        if attempt := read_attempt({NAMESPACE: stored}):
            yield attempt
