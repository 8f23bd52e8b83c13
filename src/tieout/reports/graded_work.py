"""What the review page shows: a list of every graded attempt, and each one in full."""

import re
import threading
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tieout import grading
from tieout.engagements.evidence import Evidence
from tieout.errors import InputError
from tieout.grading import CheckResult
from tieout.harness.record import Attempt, EngagementRecord, digest
from tieout.reports.attempts import bases, read_in_full
from tieout.reports.decisions import Register
from tieout.reports.documents import Documents
from tieout.reports.runs import Scored, read_logs
from tieout.reports.transcript import transcript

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
        self._binders: dict[str, Documents | None] = {}
        self._one_at_a_time = threading.Lock()

    def index(self) -> Json:
        return {
            "runs": [
                {
                    "model": run.label,
                    "outside": run.record.outside,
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
            each.model_dump(mode="json") | {"stale": each.is_stale(self.attempts[each.attempt][1])}
            for each in self.register.read()
            if each.attempt in self.attempts
        ]

    def detail(self, name: str) -> tuple[Json, bytes | None]:
        """The attempt in full, and its annotated workbook."""
        run, scored = self.attempts[name]
        sample, attempt = read_in_full(scored)
        assert attempt.grade
        summary = scored.summary
        engagement = next(each for each in run.record.engagements if each.name == summary.engagement)
        binder = self.binder(_binder_name(engagement))
        books = {attempt.file: attempt.workbook} | (
            {"workpaper.xlsx": attempt.seeded.workbook} if attempt.seeded else {}
        )
        annotated, basis = _annotated(attempt), bases(attempt)
        sheets = {table.id: table.sheet for table in attempt.key.tables}
        checks = [
            check.model_dump(mode="json", exclude={"evidence"})
            | {
                "basis": basis[check.id],
                "sheet": sheets.get(check.table),
                "cause": summary.checks[check.id].why_missed,
                "story": [{"title": title, "text": text} for title, text in _story(check, attempt)],
                "documents": [
                    {"path": path, "link": link}
                    for path in _behind(check, attempt)
                    if (link := binder and binder.link(path)) or not (binder and check.scheme)
                ],
            }
            for check in attempt.grade.checks
        ]
        calls, closing = transcript(sample.messages)
        title = re.sub(r"[^A-Za-z0-9]+", "-", f"{summary.engagement} {summary.task} {run.label}").strip("-")
        detail = {
            "key": summary.key,
            "instructions": attempt.instructions,
            "checks": checks,
            "unreadable": attempt.grade.unreadable,
            "reviewability": attempt.grade.reviewability and attempt.grade.reviewability.model_dump(),
            "requests": summary.requests and summary.requests.model_dump(),
            "held_back": attempt.held_back,
            "counts": summary.counts,
            "purchases": _purchases(attempt, binder),
            "file": attempt.file,
            "sheets": [sheet for file, workbook in books.items() for sheet in _sheets(file, workbook)],
            "steps": [asdict(call) for call in calls],
            "closing": [asdict(words) for words in closing],
            "last_words": sample.output.completion,
            "binder": binder and f"binders/{binder.name}",
            "binder_matches": binder is not None,
            "annotated": annotated is not None,
            "annotated_link": f"attempts/{name}/{title[:100]}-{scored.number}-annotated.xlsx",
        }
        return detail, annotated

    def binder(self, name: str) -> Documents | None:
        """None where no run has it, or it is neither at hand nor can be generated again."""
        from tieout.reports.binders import find_binder

        sat = [
            (run.record, e) for run in self.runs for e in run.record.engagements if _binder_name(e) == name
        ]
        with self._one_at_a_time:
            if sat and name not in self._binders:
                logged = [Path(record.content) if record.content else None for record, _ in sat]
                found = find_binder(sat[0][1], [self._content, *logged])
                evidence = Evidence(found) if found and found.edition not in (None, 1) else None
                self._binders[name] = Documents(name, found.binder, found.files, evidence) if found else None
        return self._binders.get(name)

    def binders(self) -> list[Documents]:
        """Those of the details given so far."""
        return [binder for binder in self._binders.values() if binder]


def _binder_name(engagement: EngagementRecord) -> str:
    return digest(engagement.fingerprint)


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
        "scores": attempt.other_scores,
        "reviewability": summary.reviewability,
        "calls": summary.calls,
        "minutes": summary.minutes,
        "stop": summary.stop,
        "key": summary.key,
        "checks": {
            name: [check.status, check.traps, check.traps_missed] for name, check in summary.checks.items()
        },
    }


def _story(check: CheckResult, attempt: Attempt) -> list[tuple[str, str]]:
    """Titled paragraphs that a check's cells do not tell. The page links each path that they cite."""
    if scheme := check.scheme:
        told = {
            "Where": f"{scheme.which}: {scheme.amount:,.2f}, with {scheme.income:,.2f} on income.",
            "Its footprint": scheme.footprint,
            "What settles it": scheme.settled_by,
        }
        return [(title, text.removeprefix(": ")) for title, text in told.items() if text]
    stated = next((each for each in attempt.key.checks if each.id == check.id), None)
    return [("The judge was asked", stated.judge)] if stated and stated.judge else []


def _purchases(attempt: Attempt, binder: Documents | None) -> Json | None:
    """The requests for evidence, the documents that they brought, and those that a miss called for."""
    if not attempt.key.hours or not attempt.grade:
        return None
    obtained = attempt.key.obtained or []
    paths = dict.fromkeys([*obtained, *(path for check in attempt.grade.checks for path in check.evidence)])
    return {
        "budget": attempt.key.hours,
        "requests": [each.model_dump(exclude={"reply"}) | {"paths": each.paths} for each in attempt.requests],
        "files": [
            f | {"obtained": f["path"] in obtained} for f in (binder.on_request(paths) if binder else [])
        ],
    }


def _behind(check: CheckResult, attempt: Attempt) -> list[str]:
    """The sources of the rows that were missed first, then the rest of the check's evidence."""
    missed = {cell.row for cell in check.cells if not cell.ok}
    cells = sorted((c for c in check.cells if c.type == "document"), key=lambda c: c.row not in missed)
    expected = [cell.expected if isinstance(cell.expected, list) else [cell.expected] for cell in cells]
    sources = [str(path) for paths in expected for path in paths if path in attempt.key.binder]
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
            "hidden_rows": sorted(view.hidden_rows),
            "hidden_columns": sorted(view.hidden_columns),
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
