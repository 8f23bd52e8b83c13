"""Runs sorted into tables of those that sat the same exam, and ranked within each."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from pydantic import BaseModel

from tieout.engagements import STANDARD
from tieout.harness.cost import Prices
from tieout.harness.statistics import compare
from tieout.reports.decisions import Decision
from tieout.reports.runs import LoggedRun, Logs
from tieout.reports.standing import Spend, Standing, spend, standing, strict_by_task

TITLES = {"workpapers": "Workpapers", "review": "Review of workpapers", "finrca": "FinRCA reconciliation"}


class Table(BaseModel):
    benchmark: str
    title: str
    fingerprint: str
    conditions: list[str]
    tasks: int
    rows: list[Standing]


class Unranked(BaseModel):
    name: str
    benchmark: str
    reason: str
    spend: Spend


class Leaderboard(BaseModel):
    version: Literal[1] = 1
    tables: list[Table]
    unranked: list[Unranked]
    skipped: dict[str, str]


def rank(logs: Logs, prices: Prices, decisions: Sequence[Decision]) -> Leaderboard:
    by_attempt, exams, unranked = defaultdict(list), defaultdict(list), []
    for decision in decisions:
        by_attempt[decision.attempt].append(decision)
    for run in logs.runs:
        if reason := run.shortfall:
            unranked.append(
                Unranked(
                    name=run.label, benchmark=run.record.benchmark, reason=reason, spend=spend(run, prices)
                )
            )
        else:
            exams[run.exam].append(run)
    complete = [run for runs in exams.values() for run in runs]
    for exam, runs in exams.items():
        # Few people sit every task, so runs that sat more are set beside them, on their tasks alone.
        if any(run.record.outside for run in runs):
            tasks = runs[0].tasks
            runs += [part for run in complete if run.tasks > tasks and (part := run.on(tasks)).exam == exam]
    tables = [
        _table(fingerprint, [(run, standing(run, prices, by_attempt)) for run in runs])
        for fingerprint, runs in exams.items()
    ]
    order = {benchmark: place for place, benchmark in enumerate(TITLES)}
    tables.sort(
        key=lambda t: (order.get(t.benchmark, len(order)), -t.tasks, -len(t.rows), t.title, t.fingerprint)
    )
    return Leaderboard(tables=tables, unranked=unranked, skipped=logs.skipped)


def _table(fingerprint: str, entries: list[tuple[LoggedRun, Standing]]) -> Table:
    def merit(row: Standing) -> tuple[float, float]:
        return -round(row.strict, 12), -round(row.partial, 12)

    entries.sort(key=lambda entry: (merit(entry[1]), entry[1].name))
    rows = [row for _, row in entries]
    for row in rows:
        row.rank = 1 + sum(merit(other) < merit(row) for other in rows)
    for (run, row), (following, _) in pairwise(entries):
        row.apart_from_next = compare(
            strict_by_task(run.attempts), strict_by_task(following.attempts)
        ).distinguishable
    record = entries[0][0].record
    title = TITLES.get(record.benchmark, record.benchmark)
    return Table(
        benchmark=record.benchmark,
        title=f"{title}, with client requests" if record.options.get("requests") else title,
        fingerprint=fingerprint,
        conditions=_conditions(entries[0][0], rows[0].tasks),
        tasks=rows[0].tasks,
        rows=rows,
    )


def _conditions(run: LoggedRun, tasks: int) -> list[str]:
    record = run.record
    noun = "case" if record.benchmark == "finrca" else "task"
    whole = len(record.samples)
    conditions = [f"{tasks} of {whole} {noun}s" if tasks < whole else f"{tasks} {noun}{'s' * (tasks != 1)}"]
    # The name of any other engagement may be its seed, from which its keys can be generated.
    public = [engagement.name for engagement in record.engagements if engagement.name in STANDARD]
    private = len(record.engagements) - len(public)
    if len(public) == len(STANDARD):
        public = ["the standard six engagements"]
    if record.engagements:
        conditions.append(
            ", ".join(public + [f"{private} private engagement{'s' * (private > 1)}"] * bool(private))
        )
    limits = [
        f"{name.replace('turn', 'call').replace('_', ' ')} {value:g}" for name, value in record.limits.items()
    ]
    return [*conditions, *limits, f"judge {record.judge}" if record.judge else "no judge"]
