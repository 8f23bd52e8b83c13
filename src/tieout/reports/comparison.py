"""Two runs side by side: the gap, and the tasks and checks that it comes from."""

from typing import Literal

from pydantic import BaseModel

from tieout.errors import InputError
from tieout.harness.statistics import mean
from tieout.reports.gaps import Gap, by_task, gap
from tieout.reports.runs import LoggedRun, Logs
from tieout.reports.standing import Share, shares
from tieout.reports.wording import counted


class Scores(BaseModel):
    strict: float
    partial: float


class Side(Scores):
    name: str
    attempts: int


class TaskChange(BaseModel):
    task: str
    a: Scores
    b: Scores


class CheckChange(BaseModel):
    """How often it was met, of the times that it applied."""

    task: str
    check: str
    a: Share
    b: Share


class Comparison(BaseModel):
    """Each gap is B less A, and better means better in B. The largest changes come first."""

    version: Literal[1] = 1
    benchmark: str
    a: Side
    b: Side
    tasks: int
    strict: Gap
    partial: Gap
    tasks_better: list[TaskChange]
    tasks_worse: list[TaskChange]
    checks_better: list[CheckChange]
    checks_worse: list[CheckChange]
    notes: list[str]


def runs_named(logs: Logs, name: str) -> list[LoggedRun]:
    """By the label that the leaderboard gives or, failing that, by the run's name or model."""
    found = [run for run in logs.runs if run.label == name] or [
        run for run in logs.runs if name in (run.record.name, run.header.eval.model)
    ]
    if not found:
        raise InputError(f"{logs.folder} holds no run named {name!r}. Its runs are:{_choices(logs.runs)}")
    return found


def pair(a: list[LoggedRun], b: list[LoggedRun]) -> tuple[LoggedRun, LoggedRun]:
    """A name may have sat several exams, of which just one must be the other's too."""
    pairs = [(one, other) for one in a for other in b]
    for fits in (_common_tasks, lambda one, other: one.exam == other.exam):
        if len(pairs) > 1:
            pairs = [each for each in pairs if fits(*each)] or pairs
    if len(pairs) > 1:
        several = [run for runs in (a, b) if len(runs) > 1 for run in runs]
        raise InputError(f"That fits more than one run. Give the label or the log of one:{_choices(several)}")
    return pairs[0]


def compare_runs(a: LoggedRun, b: LoggedRun) -> Comparison:
    for run in (a, b):
        if run.shortfall:
            raise InputError(f"{run.label} cannot be compared. {run.shortfall}")
    tasks = _common_tasks(a, b)
    if not tasks:
        raise InputError(
            f"{a.label} and {b.label} sat no task of the same exam against the same key. "
            "Run both on the same tasks and engagements, or regrade both with the same rubrics."
        )
    notes, a, b = _notes(a, b, tasks), a.on(tasks), b.on(tasks)
    before, after = _scores(a), _scores(b)
    moved = {
        task: tuple(round(getattr(after[task], s) - getattr(before[task], s), 9) for s in Scores.model_fields)
        for task in sorted(tasks)
    }
    changes = [TaskChange(task=task, a=before[task], b=after[task]) for task in moved]
    checks = _check_changes(a, b)
    return Comparison(
        benchmark=a.record.benchmark,
        a=_side(a, before),
        b=_side(b, after),
        tasks=len(tasks),
        strict=gap(b, a),
        partial=gap(b, a, "partial"),
        tasks_better=sorted(
            (c for c in changes if moved[c.task] > (0, 0)), key=lambda c: moved[c.task], reverse=True
        ),
        tasks_worse=sorted((c for c in changes if moved[c.task] < (0, 0)), key=lambda c: moved[c.task]),
        checks_better=sorted((c for c in checks if _rise(c) > 0), key=_rise, reverse=True),
        checks_worse=sorted((c for c in checks if _rise(c) < 0), key=_rise),
        notes=notes,
    )


def _choices(runs: list[LoggedRun]) -> str:
    return "".join(f"\n  {run.label}  ({run.record.benchmark}, {run.file.name})" for run in runs)


def _common_tasks(a: LoggedRun, b: LoggedRun) -> set[str]:
    def papers(run: LoggedRun) -> set[tuple[str, str, str, str]]:
        binders = {engagement.name: engagement.fingerprint for engagement in run.record.engagements}
        # A reconciliation case has no key of its own, and its engagement's name stands for its data.
        return {
            (
                each.task,
                run.record.benchmark,
                each.summary.key,
                binders.get(name := each.summary.engagement, name),
            )
            for each in run.attempts
        }

    return {task for task, *_ in papers(a) & papers(b)}


def _notes(a: LoggedRun, b: LoggedRun, tasks: set[str]) -> list[str]:
    notes = [
        f"Left out: {counted(len(run.tasks - tasks), 'task')} of {side}'s, with no match in the other."
        for side, run in (("A", a), ("B", b))
        if run.tasks - tasks
    ]
    for term in ("options", "limits", "judge", "grader_version"):
        ours, theirs = getattr(a.record, term), getattr(b.record, term)
        if ours != theirs:
            what = term.replace("_", " ")
            notes.append(f"They differ in {what}: {ours or 'none'} in A, and {theirs or 'none'} in B.")
    if a.record.terms and b.record.terms and a.record.terms != b.record.terms:
        notes.append("They were given different prompts or tools.")
    return notes + [
        f"{side}: {'; '.join(run.departures)}."
        for side, run in (("A", a), ("B", b))
        if a.departures != b.departures and run.departures
    ]


def _scores(run: LoggedRun) -> dict[str, Scores]:
    strict, partial = by_task(run.attempts, lambda a: a.strict), by_task(run.attempts, lambda a: a.partial)
    return {task: Scores(strict=strict[task], partial=partial[task]) for task in strict}


def _side(run: LoggedRun, scores: dict[str, Scores]) -> Side:
    return Side(
        name=run.label,
        attempts=len(run.attempts),
        strict=mean([each.strict for each in scores.values()]),
        partial=mean([each.partial for each in scores.values()]),
    )


def _check_changes(a: LoggedRun, b: LoggedRun) -> list[CheckChange]:
    before, after = (
        shares(
            ((attempt.summary.task, name), check.status == "met")
            for attempt in run.attempts
            for name, check in attempt.graded_checks.items()
        )
        for run in (a, b)
    )
    return [CheckChange(task=n[0], check=n[1], a=before[n], b=after[n]) for n in before if n in after]


def _rise(change: CheckChange) -> float:
    return round(change.b.count / change.b.of - change.a.count / change.a.of, 9)
