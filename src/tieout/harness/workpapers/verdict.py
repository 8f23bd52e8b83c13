"""From a collected attempt to its grade and summary. It runs in a worker, so it imports none of Inspect."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tieout import grading
from tieout.grading import Grade, notes
from tieout.harness.record import Attempt, Stop, Summary, digest
from tieout.harness.workpapers.evidence import Step, Trace


@dataclass(frozen=True)
class Verdict:
    attempt: str
    """With its grade, as the log keeps it."""
    strict: bool
    partial: float
    explanation: str
    summary: Summary
    ungraded: dict[str, str]
    """Each such check, with the reason."""
    detected: float | None = None


def reach(
    stored: str,
    steps: Sequence[Step],
    withheld: Collection[str],
    judge: grading.Judge | None = None,
    judge_name: str = "",
    failure: Exception | None = None,
) -> Verdict:
    """`withheld` are the documents that never reached the binder. After a `failure`, nothing is graded."""
    attempt = Attempt.model_validate_json(stored)
    judge = _remembering(judge, judge_name, attempt) if judge else None
    grade = attempt.grade = grading.failed(attempt.key, failure) if failure else _grade(attempt, judge)
    summary = Summary.of(grade, calls=attempt.calls, stop=attempt.stop)
    summary.key = attempt.key_digest
    summary.minutes, summary.returned, summary.hiccups = (
        attempt.minutes,
        len(attempt.returned),
        attempt.hiccups,
    )
    if attempt.seeded:
        summary.counts = notes.counts(grade)
    if attempt.key.hours:
        summary.hours, summary.budget = sum(each.hours for each in attempt.requests), attempt.key.hours
        summary.hours_by_document = {
            kind: sum(each.hours for each in attempt.requests if each.kind == kind)
            for kind in sorted({each.kind for each in attempt.requests if each.hours})
        }
    # Where evidence is bought, the requests say exactly what became of each scheme.
    causes = {} if attempt.key.hours else Trace(steps, withheld).causes(grade, attempt.key)
    for name, cause in causes.items():
        summary.checks[name].cause = cause
        if grade.unreadable:  # or a lost workbook would count as every trap avoided
            summary.checks[name].traps_missed = summary.checks[name].traps
    return Verdict(
        attempt.model_dump_json(),
        grade.strict,
        grade.partial,
        _explain(grade, attempt.stop),
        summary,
        {check.id: check.reason for check in grade.ungraded},
        grade.detected,
    )


def _remembering(judge: grading.Judge, name: str, attempt: Attempt) -> grading.Judge:
    """An earlier reply is offered once. If it was a slip the grader asks again, and then the judge hears."""
    earlier, attempt.judgments = attempt.judgments, dict(attempt.judgments)

    def ask(system: str, question: str) -> str:
        asked = digest(name, system, question)
        attempt.judgments[asked] = earlier.pop(asked) if asked in earlier else judge(system, question)
        return attempt.judgments[asked]

    return ask


def _grade(attempt: Attempt, judge: grading.Judge | None) -> Grade:
    key, workbook = attempt.key, attempt.workbook
    if attempt.seeded:
        return notes.grade_review(workbook, key, attempt.seeded, attempt.unreadable)
    if workbook is None:
        return grading.unreadable(key, attempt.unreadable or "", judged=judge is not None)
    return grading.grade(workbook, key, judge)


def _explain(grade: Grade, stop: Stop) -> str:
    lines = [] if stop == "finished" else [f"Graded as it stood: {stop.replace('_', ' ')}."]
    if grade.unreadable:
        return "\n".join([*lines, grade.unreadable])
    lines += [
        f"{c.status.replace('_', ' ')}: {c.id}. {c.reason}".strip() for c in grade.checks if c.status != "met"
    ]
    return "\n".join(lines) or "Every check is met."
