"""The leaderboard's CSV files. An empty cell is a figure that is undefined or unknown."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence

from tieout.reports.decisions import Decision, by_attempt, outcomes
from tieout.reports.detection import Effort, Found
from tieout.reports.exams import exam_of, public_names
from tieout.reports.leaderboard import Leaderboard, Table
from tieout.reports.runs import Logs
from tieout.reports.standing import Standing

Row = Mapping[str, object]
_RUN = ("model", "benchmark", "fingerprint")


def ranking(board: Leaderboard) -> str:
    """The ranked rows, table by table."""
    ks = range(1, max((len(row.pass_at) for table in board.tables for row in table.rows), default=0) + 1)
    rows = [
        {"rank": row.rank} | _run(table, row) | _figures(row, ks)
        for table in board.tables
        for row in table.rows
    ]
    return _csv(list(dict.fromkeys(["rank", "model", *(header for row in rows for header in row)])), rows)


def breakdown(board: Leaderboard) -> str:
    """Each ranked row by area, procedure and trap, and in the field by cycle, kind and document."""
    rows = [_run(table, row) | part for table in board.tables for row in table.rows for part in _parts(row)]
    usual = [*_RUN, "by", "name", "tasks", "strict", "partial", "checks", "missed"]
    return _csv(list(dict.fromkeys([*usual, *(header for row in rows for header in row)])), rows)


def checks(logs: Logs, decisions: Sequence[Decision]) -> str:
    """Every check of every scored attempt. What it expected, and the traps that it held, are left out."""
    own = [
        "ranked",
        "engagement",
        "task",
        "area",
        "attempt",
        "check",
        "procedure",
        "status",
        "cause",
        "review",
    ]
    return _csv([*_RUN, *own], _checks(logs, by_attempt(decisions)))


def _run(table: Table, row: Standing) -> dict[str, object]:
    return {"model": row.name, "benchmark": table.benchmark, "fingerprint": table.fingerprint}


def _figures(row: Standing, ks: range) -> dict[str, object]:
    plain = [
        "scripted",
        "tasks",
        "attempts",
        "strict",
        "strict_low",
        "strict_high",
        "partial",
        "apart_from_next",
    ]
    return {
        **{name: getattr(row, name) for name in plain},
        **{f"pass@{k}": row.pass_at.get(k) for k in ks},
        **{f"pass^{k}": row.pass_hat.get(k) for k in ks},
        **row.spend.model_dump(),
        "reviewability": row.reviewability,
        "reviewed_strict": row.reviewed and row.reviewed.strict,
        "reviewed_partial": row.reviewed and row.reviewed.partial,
        "departures": "; ".join(row.departures),
        **{f"missed_{cause}": count for cause, count in row.miss_causes.items()},
        "overruled": row.reviewed and row.reviewed.overruled,
        "disputed": row.reviewed and row.reviewed.disputed,
        "minutes_per_attempt": row.minutes_per_attempt,
        **row.other_scores,
        **{f"requests_{name}": count for name, count in row.requests or ()},
        **(row.review or {}),
        **(row.ladder or {}),
        **(_found(row.field.found) | _effort(row.field.effort) if row.field else {}),
    }


def _parts(row: Standing) -> Iterator[dict[str, object]]:
    for name, area in row.areas.items():
        counts = {"checks": area.missed.of, "missed": area.missed.count} if area.missed.of else {}
        yield {
            "by": "area",
            "name": name,
            **area.model_dump(include={"tasks", "strict", "partial"}),
            **counts,
        }
    for by, shares in (("procedure", row.missed_by_procedure), ("trap", row.missed_by_trap)):
        for name, share in shares.items():
            yield {"by": by, "name": name, "checks": share.of, "missed": share.count}
    if field := row.field:
        for by, groups in (("cycle", field.by_cycle), ("kind", field.by_kind)):
            yield from ({"by": by, "name": name} | _found(found) for name, found in groups.items())
        yield from ({"by": "task", "name": name} | _effort(effort) for name, effort in field.by_task.items())
        yield from ({"by": "document", "name": n, "hours": h} for n, h in field.hours_by_document.items())


def _found(found: Found) -> dict[str, object]:
    return found.model_dump(exclude={"outcomes"}) | found.outcomes


def _effort(effort: Effort) -> dict[str, object]:
    return effort.model_dump(exclude={"attempts"})


def _checks(logs: Logs, decisions: Mapping[str, Sequence[Decision]]) -> Iterator[Row]:
    aliases = public_names(engagement for run in logs.runs for engagement in run.record.engagements)
    for run in logs.runs:
        benchmark = run.record.benchmark
        secret = exam_of(benchmark).tags_are_secret
        names = {each.name: aliases[each.name, each.fingerprint] for each in run.record.engagements}
        of_run = {
            "model": run.label,
            "benchmark": benchmark,
            "fingerprint": run.exam,
            "ranked": not run.shortfall,
        }
        # A run's own order is by name, and would show how its private seeds sort.
        for attempt in sorted(run.attempts, key=lambda a: names.get(a.summary.engagement, "")):
            summary, reviewed = attempt.summary, outcomes(decisions.get(attempt.id, ()), attempt)
            for name, check in summary.checks.items():
                yield of_run | {
                    "engagement": names[summary.engagement],
                    "task": summary.task,
                    "area": attempt.area,
                    "attempt": attempt.number,
                    "check": check.public_name(name),
                    "procedure": None if secret else check.procedure,
                    "status": check.status,
                    "cause": check.why_missed,
                    "review": reviewed.get(name),
                }


def _csv(headers: Sequence[str], rows: Iterable[Row]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(headers)
    writer.writerows([_cell(row.get(header)) for header in headers] for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 6)
    # A spreadsheet would run text that starts like a formula.
    return (
        f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value
    )
