"""What the review page shows: a list of every graded attempt, and each one in full."""

import re
import threading
from dataclasses import asdict
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any

from inspect_ai.log import EvalSample, read_eval_log_sample

from tieout import grading
from tieout.errors import InputError
from tieout.grading import CheckResult
from tieout.grading.guide import members
from tieout.harness.record import Attempt, digest, read_attempt
from tieout.reports.decisions import Register
from tieout.reports.runs import LoggedRun, Scored, read_logs

if TYPE_CHECKING:
    from tieout.engagements import Engagement

_COMMAND_CHARACTERS = 20_000
_OPENED_IN_PLACE = (".pdf", ".txt", ".csv", ".xlsx", ".docx", ".png", ".jpg")
Json = dict[str, Any]


class GradedWork:
    def __init__(self, logs: Path, content: Path | None = None) -> None:
        self.logs = read_logs(logs)
        self.register = Register(self.logs.folder)
        self.runs = [run for run in self.logs.runs if run.record.benchmark != "finrca"]
        self.attempts = {attempt.id: (run, attempt) for run in self.runs for attempt in run.attempts}
        if not self.attempts:
            raise InputError(f"{logs} holds no graded workpaper. Run `inspect eval tieout/workpapers` first.")
        self._content = content
        self._binders: dict[str, Engagement | None] = {}
        self._documents: dict[str, Path] = {}
        self._one_at_a_time = threading.Lock()

    def index(self) -> Json:
        return {
            "runs": [
                {
                    "model": run.label,
                    "exam": run.record.benchmark
                    + " with requests" * bool(run.record.options.get("requests")),
                    "shortfall": run.shortfall,
                    "attempts": [_line(attempt) for attempt in run.attempts],
                }
                for run in self.runs
            ],
            "skipped": self.logs.skipped,
            "decisions": self.decisions(),
        }

    def decisions(self) -> list[Json]:
        return [
            each.model_dump(mode="json") for each in self.register.read() if each.attempt in self.attempts
        ]

    def detail(self, name: str) -> tuple[Json, bytes | None]:
        """The attempt in full, and its annotated workbook."""
        from tieout.harness.marking import steps

        run, scored = self.attempts[name]
        with self._one_at_a_time:
            sample, attempt = _read(scored)
            binder = self._binder(run, scored.summary.engagement)
        assert attempt.grade
        books = {attempt.file: attempt.workbook} | (
            {"workpaper.xlsx": attempt.seeded.workbook} if attempt.seeded else {}
        )
        annotated = _annotated(attempt)
        checks = [
            check.model_dump(mode="json", exclude={"evidence"})
            | {
                "cause": scored.summary.checks[check.id].cause,
                "documents": [
                    {"path": path, "link": self._link(binder, path)} for path in _behind(check, attempt)
                ],
            }
            for check in attempt.grade.checks
        ]
        detail = {
            "instructions": attempt.instructions,
            "checks": checks,
            "unreadable": attempt.grade.unreadable,
            "reviewability": attempt.grade.reviewability and attempt.grade.reviewability.model_dump(),
            "requests": scored.summary.requests and scored.summary.requests.model_dump(),
            "held_back": attempt.held_back,
            "counts": scored.summary.counts,
            "file": attempt.file,
            "sheets": [sheet for file, workbook in books.items() for sheet in _sheets(file, workbook)],
            "steps": [
                asdict(step) | {"command": _shortened(step.command)} for step in steps(sample.messages)
            ],
            "last_words": sample.output.completion,
            "binder_matches": binder is not None,
            "annotated": annotated is not None,
        }
        return detail, annotated

    def documents(self) -> dict[str, Path]:
        """The files that the details given so far link to, by link."""
        return self._documents

    def _binder(self, run: LoggedRun, name: str) -> "Engagement | None":
        from tieout.reports.binders import find_binder

        record = next(engagement for engagement in run.record.engagements if engagement.name == name)
        if record.fingerprint not in self._binders:
            logged = Path(run.record.content) if run.record.content else None
            self._binders[record.fingerprint] = find_binder(record, [self._content, logged])
        return self._binders[record.fingerprint]

    def _link(self, binder: "Engagement | None", path: str) -> str | None:
        if binder is None or path not in binder.files:
            return None
        # Any other kind, such as a web page, is given a name under which no browser will run it.
        suffix = PurePosixPath(path).suffix.lower()
        link = (
            f"documents/{digest(binder.fingerprint, path)}{suffix if suffix in _OPENED_IN_PLACE else '.txt'}"
        )
        self._documents[link] = binder.binder / path
        return link


def _line(attempt: Scored) -> Json:
    summary = attempt.summary
    return {
        "id": attempt.id,
        "task": summary.task,
        "area": attempt.area,
        "engagement": summary.engagement,
        "epoch": attempt.number,
        "strict": attempt.strict,
        "partial": attempt.partial,
        "reviewability": summary.reviewability,
        "calls": summary.calls,
        "stop": summary.stop,
        "key": summary.key,
        "checks": {
            name: [check.status, check.traps, check.traps_missed] for name, check in summary.checks.items()
        },
    }


def _read(scored: Scored) -> tuple[EvalSample, Attempt]:
    sample = read_eval_log_sample(
        scored.file, scored.sample.id, scored.sample.epoch, resolve_attachments="core"
    )
    attempt = read_attempt(sample.store)
    if attempt is None or attempt.grade is None:
        raise InputError(
            f"{scored.file.name} keeps no workbook for {scored.task}. Run without --no-log-samples."
        )
    verdicts = {check.id: check.status for check in attempt.grade.checks}
    if verdicts != {name: check.status for name, check in scored.summary.checks.items()}:
        raise InputError(
            f"{scored.file.name} has been regraded since it was read. Start `tieout review` again."
        )
    return sample, attempt


def _behind(check: CheckResult, attempt: Attempt) -> list[str]:
    """The sources of the rows that were missed first, then the rest of the check's evidence."""
    missed = {cell.row for cell in check.cells if not cell.ok}
    cells = sorted(
        (c for c in check.cells if c.type == "document" and c.expected), key=lambda c: c.row not in missed
    )
    sources = [
        str(path) for cell in cells for path in members(cell.expected or []) if path in attempt.key.binder
    ]
    return list(dict.fromkeys([*sources, *check.evidence]))


def _sheets(file: str, workbook: bytes | None) -> list[Json]:
    try:
        views = grading.display(workbook) if workbook else []
    except InputError:
        return []  # the grade says why
    return [
        {
            "file": file,
            "name": view.name,
            "hidden": view.hidden,
            "truncated": view.truncated,
            "widths": view.widths,
            "merged": [[area.top, area.left, area.bottom, area.right] for area in view.merged],
            "cells": [[c.row, c.column, c.text, c.formula, c.numeric, c.bold] for c in view.cells],
        }
        for view in views
    ]


def _annotated(attempt: Attempt) -> bytes | None:
    if not attempt.workbook or not attempt.grade or attempt.grade.unreadable:
        return None
    try:
        return grading.annotate(attempt.workbook, attempt.grade)
    except InputError:
        return None


def _shortened(command: str) -> str:
    """Long runs of encoded data tell a reader nothing."""
    command = re.sub(r"[A-Za-z0-9+/=]{400,}", lambda run: f"[{len(run[0]):,} characters of data]", command)
    return command if len(command) <= _COMMAND_CHARACTERS else f"{command[:_COMMAND_CHARACTERS]}\n[cut]"
