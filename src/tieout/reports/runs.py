"""A folder of logs as runs. Only headers and sample summaries are read."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path

from inspect_ai.log import (
    EvalLog,
    EvalSampleSummary,
    list_eval_logs,
    read_eval_log,
)
from inspect_ai.scorer import Score

from tieout.content import is_litter
from tieout.errors import InputError
from tieout.harness.record import STANDARD_SOLVER, CheckSummary, Run, Summary, digest, read_run, read_summary
from tieout.reports.summaries import read_summaries

_SETTINGS = (
    "reasoning_effort",
    "reasoning_tokens",
    "effort",
    "temperature",
    "top_p",
    "max_tokens",
    "verbosity",
    "top_k",
    "seed",
    "frequency_penalty",
    "presence_penalty",
    "reasoning_summary",
    "reasoning_history",
    "parallel_tool_calls",
)
_PRIVATE_SETTINGS = ("system_message", "extra_body")
"""Labels are published, so these are told apart by a digest."""


@dataclass(frozen=True)
class Scored:
    """One attempt that has a score."""

    sample: EvalSampleSummary
    score: Score
    summary: Summary
    file: Path
    """The log that holds it."""
    number: int
    """Among its run's attempts at its task: the epoch, counted on from log to log under one name."""

    @cached_property
    def id(self) -> str:
        """The same after a regrade or a resume, and safe as a file name."""
        return digest(self.sample.uuid, self.sample.id, self.sample.epoch)

    @property
    def task(self) -> str:
        """One task on one engagement."""
        return str(self.sample.id)

    @property
    def area(self) -> str:
        return str(self.sample.metadata.get("area") or self.summary.task)

    @property
    def strict(self) -> bool:
        return self.score.as_dict()["strict"] == 1

    @property
    def partial(self) -> float:
        return float(self.score.as_dict()["partial"] or 0)

    @property
    def graded_checks(self) -> dict[str, CheckSummary]:
        return {
            name: check for name, check in self.summary.checks.items() if check.status in ("met", "missed")
        }

    @property
    def other_scores(self) -> dict[str, float]:
        """An exam's own, each from 0 to 1. The reports show whichever there are."""
        named = self.score.as_dict().items()
        return {n: v for n, v in named if n not in ("strict", "partial") and isinstance(v, int | float)}


@dataclass(frozen=True)
class LoggedRun:
    """One model configuration's attempts at one exam, or all that were made under one name."""

    file: Path
    header: EvalLog
    """Of its first log, as `file` is."""
    record: Run
    label: str
    attempts: list[Scored]
    errors: int
    planned: int
    repeat: int = 1
    """Among the runs that are alike in label and exam."""

    @property
    def title(self) -> str:
        """Its label, less its settings."""
        if self.record.name:
            return self.label
        return self.header.eval.model + f", run {self.repeat}" * (self.repeat > 1)

    @property
    def settings(self) -> dict[str, str]:
        return _settings(self.header)

    @property
    def started(self) -> datetime:
        return datetime.fromisoformat(self.header.eval.created)

    @property
    def epochs(self) -> int:
        return self.header.eval.config.epochs or 1

    @property
    def tasks(self) -> set[str]:
        return {attempt.task for attempt in self.attempts}

    @property
    def exam(self) -> str:
        """Complete runs may be ranked together where this is the same."""
        # A regrade may change an exam's keys, with no change to the log's header.
        sat = sorted({f"{attempt.task} {attempt.summary.key}" for attempt in self.attempts})
        return digest(self.record.fingerprint, *sat)

    def on(self, tasks: Collection[str]) -> "LoggedRun":
        """A complete run's attempts at some of its tasks, to set beside a run that sat only those."""
        attempts = [attempt for attempt in self.attempts if attempt.task in tasks]
        return replace(self, record=self.record.on(tasks), attempts=attempts, planned=len(attempts))

    @property
    def shortfall(self) -> str | None:
        """Why it cannot be ranked."""
        unscored = self.planned - len(self.attempts)
        ungraded = sum(attempt.summary.ungraded for attempt in self.attempts)
        if unscored > 0 and self.record.outside:
            return (
                f"Incomplete: {unscored} of {self.planned} attempts are open or were abandoned. "
                "Finish them, or sit those tasks again under the same name."
            )
        if unscored > 0:
            errored = f" ({self.errors} errored)" if self.errors else ""
            return f"Incomplete: {unscored} of {self.planned} attempts are unscored{errored}. Resume the run."
        if ungraded:
            return f"Incomplete: {ungraded} checks are ungraded. Regrade the log with inspect score."
        if len({(a.summary.judge, a.summary.grader_version) for a in self.attempts}) > 1:
            return (
                "Its attempts were graded by different judges or graders. Regrade the log with inspect score."
            )
        return None

    @property
    def departures(self) -> list[str]:
        """Where its solver or tools are not the standard ones."""
        record, notes = self.record, []
        if record.outside:
            own_tools = record.sandbox is not None and not record.sandbox.standard
            return [
                "sat outside",
                *["own tools"] * own_tools,
                *[f"{self.errors} unfinished"] * bool(self.errors),
            ]
        if record.benchmark != "finrca" and record.solver != STANDARD_SOLVER:
            notes.append(f"solver: {record.solver.rpartition('/')[2]}")
        if record.sandbox and not record.sandbox.standard:
            notes.append(f"own tools ({record.sandbox.provider} sandbox)")
        return notes


@dataclass
class Logs:
    folder: Path
    runs: list[LoggedRun] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)
    """Why each file that gave no run gave none."""


def read_logs(path: Path) -> Logs:
    """Every run under a folder, or in one log. Of a resumed run's logs, the one that got furthest counts."""
    if not path.exists():
        raise InputError(f"{path} does not exist. Name the folder that Inspect wrote its logs to.")
    logs = Logs(path if path.is_dir() else path.parent)
    furthest: dict[str, LoggedRun] = {}
    for file in log_files(path):
        try:
            run = _read(file)
        except Exception as error:  # a damaged archive fails in as many ways as it has layers
            why = (
                str(error)
                if isinstance(error, InputError)
                else f"It is not a readable log ({type(error).__name__})."
            )
            logs.skipped[file.relative_to(logs.folder).as_posix()] = why
            continue
        name = run.header.eval.task_id
        furthest[name] = max(furthest.get(name, run), run, key=_progress)
    if not furthest:
        causes = "".join(f"\n{name}: {why}" for name, why in list(logs.skipped.items())[:5])
        raise InputError(
            f"{path} holds no tieout logs. Run `inspect eval tieout/workpapers --log-dir` there.{causes}"
        )
    seen = Counter[tuple[str, str]]()
    for run in _by_name(sorted(furthest.values(), key=lambda run: (run.started, run.header.eval.task_id))):
        seen[run.label, run.record.fingerprint] += 1
        repeat = seen[run.label, run.record.fingerprint]
        logs.runs.append(
            replace(run, label=f"{run.label}, run {repeat}", repeat=repeat) if repeat > 1 else run
        )
    return logs


def _by_name(logs: Sequence[LoggedRun]) -> Iterator[LoggedRun]:
    """Logs are one run where they share a name, a solver and the exam's terms, and differ on no paper."""
    groups: list[list[LoggedRun]] = []
    by_terms: dict[str, list[list[LoggedRun]]] = defaultdict(list)
    solvers: dict[str | None, set[str]] = defaultdict(set)
    for log in logs:
        record = log.record
        solvers[record.name].add(_solver(log))
        limits = [f"{name} {float(value)}" for name, value in sorted(record.limits.items())]
        terms = digest(
            record.name, _solver(log), record.benchmark, record.terms or record.exam, record.options, *limits
        )
        alike = by_terms[terms] if record.name else []
        if joins := next((group for group in alike if all(_agree(log, other) for other in group)), None):
            joins.append(log)
        else:
            groups.append([log])
            alike.append(groups[-1])
    for group in groups:
        first = group[0]
        if name := first.record.name:
            yield _joined(group, f"{name} ({_solver(first)})" if len(solvers[name]) > 1 else name)
        else:
            yield first


def _solver(log: LoggedRun) -> str:
    if log.record.outside:
        return "sat outside"
    own = log.record.solver != STANDARD_SOLVER
    return f"{log.label}, {log.record.solver.rpartition('/')[2]}" if own else log.label


def _agree(one: LoggedRun, other: LoggedRun) -> bool:
    return all(other.record.papers.get(task, paper) == paper for task, paper in one.record.papers.items())


def _joined(logs: Sequence[LoggedRun], label: str) -> LoggedRun:
    records = [log.record for log in logs]
    attempts = _numbered(attempt for log in logs for attempt in log.attempts)
    papers = {task: paper for record in records for task, paper in record.papers.items()}
    sandboxes = [record.sandbox for record in records if record.sandbox]
    together = {
        "samples": list(dict.fromkeys(sample for record in records for sample in record.samples)),
        "papers": papers,
        "engagements": list({each.name: each for record in records for each in record.engagements}.values()),
        "content": next((record.content for record in records if record.content), None),
        "sandbox": min(sandboxes, key=lambda sandbox: sandbox.standard, default=None),
    }
    record = records[0].model_copy(update=together).on(papers)
    if attempts:
        record = record.as_graded(attempts[0].summary)
    planned, errors = sum(log.planned for log in logs), sum(log.errors for log in logs)
    if record.outside:
        # A desk cannot be resumed. Its task is owed until it is sat again, and the run says that it was.
        in_order = sorted(logs, key=lambda log: (log.started, len(log.attempts)))
        latest = {tuple(log.record.samples): log for log in in_order}
        owed = sum(not log.attempts for log in latest.values())
        planned, errors = len(attempts) + owed, planned - len(attempts) - owed
    return replace(logs[0], record=record, label=label, attempts=attempts, errors=errors, planned=planned)


def _numbered(attempts: Iterable[Scored]) -> list[Scored]:
    made, numbered = Counter[str](), []
    for attempt in sorted(attempts, key=lambda attempt: attempt.task):
        made[attempt.task] += 1
        numbered.append(replace(attempt, number=made[attempt.task]))
    return numbered


def log_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    # Other JSON lies beside logs, and Inspect knows its own by their names.
    as_json = {Path(log.name).name for log in list_eval_logs(str(path), formats=["json"])}
    files = [*path.rglob("*.eval"), *(file for file in path.rglob("*.json") if file.name in as_json)]
    return sorted(file for file in files if not is_litter(file))


def _progress(run: LoggedRun) -> tuple[int, bool, datetime]:
    return len(run.attempts), run.shortfall is None, run.started


def _read(file: Path) -> LoggedRun:
    header = read_eval_log(file, header_only=True)
    record = read_run(header)
    if record is None:
        raise InputError("It is not a log of tieout's.")
    samples = {(sample.id, sample.epoch): sample for sample in read_summaries(file)}
    attempts = [scored for _, sample in sorted(samples.items()) if (scored := _scored(sample, file))]
    if attempts:
        record = record.as_graded(attempts[0].summary)
    errors = sum(sample.error is not None for sample in samples.values())
    tasks = [str(task) for task in header.eval.dataset.sample_ids or record.samples]
    planned = len(tasks) * (header.eval.config.epochs or 1)
    return LoggedRun(file, header, record.on(tasks), _label(header), attempts, errors, planned)


def _scored(sample: EvalSampleSummary, file: Path) -> Scored | None:
    """By tieout's latest score, as a regrade may append one."""
    for score in reversed((sample.scores or {}).values() if sample.error is None else ()):
        if summary := read_summary(score):
            return Scored(sample, score, summary, file, sample.epoch)
    return None


def _settings(header: EvalLog) -> dict[str, str]:
    config = header.eval.model_generate_config.merge(header.plan.config)
    settings = {
        **{name: getattr(config, name) for name in _SETTINGS},
        **{name: f"own-{digest(own)[:6]}" for name in _PRIVATE_SETTINGS if (own := getattr(config, name))},
        "retriever": header.eval.task_args.get("retriever"),
    }
    return {name: str(value) for name, value in settings.items() if value is not None}


def _label(header: EvalLog) -> str:
    stated = ", ".join(f"{name}={value}" for name, value in _settings(header).items())
    return f"{header.eval.model} ({stated})" if stated else header.eval.model
