"""A folder of logs as runs. Only headers and sample summaries are read."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from inspect_ai.log import (
    EvalLog,
    EvalSampleSummary,
    list_eval_logs,
    read_eval_log,
    read_eval_log_sample_summaries,
)
from inspect_ai.scorer import Score

from tieout.content import is_litter
from tieout.errors import InputError
from tieout.harness.record import STANDARD_SOLVER, Run, Summary, digest, read_run, read_summary

_SETTINGS = (
    "reasoning_effort",
    "reasoning_tokens",
    "effort",
    "temperature",
    "top_p",
    "max_tokens",
    "verbosity",
)


@dataclass(frozen=True)
class Scored:
    """One attempt that has a score."""

    sample: EvalSampleSummary
    score: Score
    summary: Summary

    @property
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


@dataclass(frozen=True)
class LoggedRun:
    """One model configuration's attempts at one exam."""

    file: Path
    header: EvalLog
    record: Run
    label: str
    attempts: list[Scored]
    errors: int

    @property
    def started(self) -> datetime:
        return datetime.fromisoformat(self.header.eval.created)

    @property
    def epochs(self) -> int:
        return self.header.eval.config.epochs or 1

    @property
    def planned(self) -> int:
        return len(self.header.eval.dataset.sample_ids or self.record.samples) * self.epochs

    @property
    def shortfall(self) -> str | None:
        """Why it cannot be ranked."""
        unscored = self.planned - len(self.attempts)
        ungraded = sum(attempt.summary.ungraded for attempt in self.attempts)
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
    for file in _files(path):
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
    for run in sorted(furthest.values(), key=lambda run: (run.started, run.header.eval.task_id)):
        seen[run.label, run.record.fingerprint] += 1
        repeat = seen[run.label, run.record.fingerprint]
        logs.runs.append(replace(run, label=f"{run.label}, run {repeat}") if repeat > 1 else run)
    return logs


def _files(path: Path) -> list[Path]:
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
    samples = {(sample.id, sample.epoch): sample for sample in read_eval_log_sample_summaries(file)}
    attempts = [scored for _, sample in sorted(samples.items()) if (scored := _scored(sample))]
    if attempts:
        record = record.as_graded(attempts[0].summary)
    errors = sum(sample.error is not None for sample in samples.values())
    return LoggedRun(file, header, record, _label(header), attempts, errors)


def _scored(sample: EvalSampleSummary) -> Scored | None:
    """By tieout's latest score, as a regrade may append one."""
    for score in reversed((sample.scores or {}).values() if sample.error is None else ()):
        if summary := read_summary(score):
            return Scored(sample, score, summary)
    return None


def _label(header: EvalLog) -> str:
    config = header.eval.model_generate_config.merge(header.plan.config)
    settings = {name: getattr(config, name) for name in _SETTINGS} | {
        "retriever": header.eval.task_args.get("retriever")
    }
    stated = ", ".join(f"{name}={value}" for name, value in settings.items() if value is not None)
    return f"{header.eval.model} ({stated})" if stated else header.eval.model
