"""Runs sorted into tables of those that sat the same exam, and ranked within each."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from pydantic import BaseModel

from tieout.engagements import Spec
from tieout.engagements.pins import standard_with_seed
from tieout.engagements.spec import STANDARD_OF
from tieout.harness.cost import Prices
from tieout.reports.answers import Entry, answer
from tieout.reports.decisions import Decision, by_attempt
from tieout.reports.exams import EXAMS, engagements_sat, exam_of, is_public
from tieout.reports.gaps import gap
from tieout.reports.runs import LoggedRun, Logs
from tieout.reports.standing import Spend, Standing, spend, standing
from tieout.reports.wording import counted


class Table(BaseModel):
    benchmark: str
    title: str
    fingerprint: str
    conditions: list[str]
    answer: list[str]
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
    decided, exams, unranked = by_attempt(decisions), defaultdict(list), []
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
        _table(fingerprint, [(run, standing(run, prices, decided)) for run in runs])
        for fingerprint, runs in exams.items()
    ]
    order = {benchmark: place for place, benchmark in enumerate(EXAMS)}
    tables.sort(
        key=lambda t: (order.get(t.benchmark, len(order)), -t.tasks, -len(t.rows), t.title, t.fingerprint)
    )
    return Leaderboard(tables=tables, unranked=unranked, skipped=logs.skipped)


def _table(fingerprint: str, entries: list[Entry]) -> Table:
    def merit(row: Standing) -> tuple[float, float]:
        return -round(row.strict, 12), -round(row.partial, 12)

    entries.sort(key=lambda entry: (merit(entry[1]), entry[1].name))
    rows = [row for _, row in entries]
    for row in rows:
        row.rank = 1 + sum(merit(other) < merit(row) for other in rows)
    for (run, row), (following, _) in pairwise(entries):
        row.gap_to_next = gap(run, following)
        row.apart_from_next = row.gap_to_next.verdict == "real"
    record = entries[0][0].record
    title, common = exam_of(record.benchmark).title, _keep_differing_settings(rows)
    return Table(
        benchmark=record.benchmark,
        title=f"{title}, with client requests" if record.options.get("requests") else title,
        fingerprint=fingerprint,
        conditions=[*_conditions(entries[0][0], rows[0].tasks), *common],
        answer=answer(entries),
        tasks=rows[0].tasks,
        rows=rows,
    )


def _keep_differing_settings(rows: Sequence[Standing]) -> list[str]:
    """Returns those that all share. One that is unset is named if another run of that model sets it."""
    common = dict(each for each in rows[0].settings.items() if all(each in r.settings.items() for r in rows))
    of_model = defaultdict[str, dict[str, str]](dict)
    for row in rows:
        of_model[row.model] |= dict.fromkeys(row.settings, "default")
    for row in rows:
        row.settings = {n: v for n, v in (of_model[row.model] | row.settings).items() if n not in common}
    return [f"{name}={value}" for name, value in common.items()]


def _conditions(run: LoggedRun, tasks: int) -> list[str]:
    record, engagements = run.record, engagements_sat(run)
    noun, whole = exam_of(record.benchmark).noun, len(record.samples)
    conditions = [f"{tasks} of {whole} {noun}s" if tasks < whole else counted(tasks, noun)]
    public = [engagement.name for engagement in engagements if is_public(engagement)]
    private = len(engagements) - len(public)
    seeded = [Spec.model_validate(each.spec) for each in engagements if each.spec and not is_public(each)]
    if set(public) in map(set, STANDARD_OF.values()):
        public = ["the standard six engagements"]
    if engagements:
        conditions.append(", ".join(public + [counted(private, "private engagement")] * bool(private)))
    if known := sum(standard_with_seed(spec) is not None for spec in seeded):
        conditions.append(f"{known} of the private ones drawn from a standard seed, which is public")
    limits = [
        f"{name.replace('turn', 'call').replace('_', ' ')} {value:g}" for name, value in record.limits.items()
    ]
    if hours := record.options.get("hours"):
        conditions.append(f"{hours} times the hours")
    return [*conditions, *limits, f"judge {record.judge}" if record.judge else "no judge"]
