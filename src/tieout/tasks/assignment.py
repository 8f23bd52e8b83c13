"""A task on one engagement: what the preparer gets, and the key."""

import shutil
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tieout import grading
from tieout.engagements import Engagement
from tieout.engagements.database import Database
from tieout.engagements.folders import digest, is_vacant, staged
from tieout.errors import InputError
from tieout.grading import ExpectedRow, Key
from tieout.tasks import findings, rubric
from tieout.tasks.answers import Answers, TooFewRows
from tieout.tasks.answers import answers as right_answers
from tieout.tasks.instructions import instructions
from tieout.tasks.library import Task
from tieout.tasks.workpaper import Workpaper, context, draw_up, refuse_repeats

ANSWER_TABLES = (
    *("misstatements", "traps"),
    *(
        "schemes",
        "scheme_items",
        "scheme_papers",
        "scheme_entries",
        "look_alikes",
        "excuses",
        "own_documents",
    ),
)


@dataclass(frozen=True)
class Assignment:
    task: Task
    engagement: Engagement
    workpaper: Workpaper
    key: Key
    planted: dict[str, list[ExpectedRow]]
    """By check, the wrong figures that must not meet it."""

    @cached_property
    def instructions(self) -> str:
        return instructions(self.workpaper, self.key.hours)

    @cached_property
    def template(self) -> bytes:
        """The Excel file that the preparer starts from."""
        return _workbook(self, None)


def prepare(task: Task, engagement: Engagement, hours: float = 1) -> Assignment:
    """`hours` multiplies the budget of a task whose evidence comes on request."""
    if engagement.edition not in (None, task.edition):
        raise InputError(
            f"{task.name} is written for edition {task.edition} of the generator, and {engagement.name} is "
            f"of edition {engagement.edition}. Use one of {', '.join(task.default_engagements)}, or "
            "INDUSTRY:SEED."
        )
    if not task.applies_to(engagement):
        scope = ", ".join([*task.definition.industries, *task.definition.engagements])
        raise InputError(f"{task.name} does not apply to {engagement.name}. It is for: {scope}.")
    stated = {check.id: check for check in task.checks if check.is_for(engagement.industry)}
    rubric_file = task.rubric_files[-1].file
    refuse_repeats(
        (c.id for c in task.checks if c.is_for(engagement.industry)), "checks have the id", rubric_file
    )
    with closing(Database(engagement)) as database:
        # A firm's own tables may have any name.
        database.withheld = ANSWER_TABLES if engagement.spec else ANSWER_TABLES[:2]
        database.define(task.task_files)
        variables = engagement.summary | context(task.task_files, database)
        workpaper = draw_up(task, engagement, database, variables)

        database.withheld = ()
        database.define(task.rubric_files)
        variables |= context(task.rubric_files, database)
        tables = {table.id: table for table in workpaper.tables}
        computed = [rubric.compute(check, tables, database, variables) for check in stated.values()]
    checks = []
    for check, _ in computed:
        parts = rubric.by_column(check, tables[check.table]) if stated[check.id].by_column else [check]
        stated |= dict.fromkeys((part.id for part in parts), stated[check.id])
        checks += parts
    refuse_repeats((check.id for check in checks), "checks have the id", rubric_file)
    budget = _budget(task, engagement, hours)
    newer = budget or any(check.findings or check.follows for check in checks)
    newer = newer or any(t.anchor or any(c.required or c.of for c in t.columns) for t in workpaper.tables)
    key = Key(
        version=3 if newer else 2,
        task=task.name,
        engagement=engagement.name,
        tables=workpaper.tables,
        checks=checks,
        binder=engagement.files,
        rules=task.rules,
        hours=budget,
    )
    for check_id, cause in grading.key_faults(findings.settling(key)):
        where = f"{stated[check_id].file}, check {check_id}" if check_id in stated else rubric_file
        raise InputError(f"{where}, on {engagement.name}: {cause}")
    assignment = Assignment(task, engagement, workpaper, key, {c.id: rows for c, rows in computed if rows})
    for missed in _impossible(assignment):
        file = stated[missed.id].file if missed.id in stated else rubric_file
        raise InputError(
            f"{file}, check {missed.id}, on {engagement.name}: no workpaper can pass, "
            f"since the key's own answers fail. {missed.reason} Give each table and column a name of its "
            "own, and see that the checks and formulas agree."
        )
    return assignment


def _budget(task: Task, engagement: Engagement, times: float) -> float | None:
    stated = task.definition.hours
    if stated is None:
        return None
    if engagement.edition in (None, 1):
        raise InputError(f"{task.definition.file}: hours need a company of edition 2. Add `edition: 2`.")
    hours = stated.get(engagement.industry or "") if isinstance(stated, dict) else stated
    if hours is None:
        raise InputError(f"{task.definition.file}: hours gives none for {engagement.industry}. Add them.")
    return round(hours * times, 2)


def _impossible(assignment: Assignment) -> list[grading.CheckResult]:
    """The checks that the key itself misses. They are the author's fault, and never the preparer's."""
    key = assignment.key
    try:
        answered = filled(assignment)
    except TooFewRows:  # a preparer can insert more
        return []
    # The first alternatives of two checks need not go together, and a table may rightly be left as given.
    tables = [check.table for check in key.checks]
    untried = {check.table for check in key.checks if check.any_of and tables.count(check.table) > 1}
    return [
        check
        for check in grading.grade(answered, findings.settling(key)).checks
        if check.status == "missed"
        and check.table not in untried
        and not (
            check.cells and check.reason.startswith("Nothing is entered") and all(c.ok for c in check.cells)
        )
    ]


def filled(assignment: Assignment, answers: Answers | None = None) -> bytes:
    """The template with the key, or other answers, written in. Derived figures are live formulas."""
    return _workbook(assignment, right_answers(assignment.key) if answers is None else answers)


def export(assignment: Assignment, out: Path) -> None:
    """Write `instructions.md`, `workpaper.xlsx` and `binder/` to a new or empty folder."""
    refusal = InputError(f"{out} is not empty, and may hold someone's work. Name a new or empty folder.")
    if out.is_file():
        raise refusal
    with staged(out) as folder:
        (folder / "instructions.md").write_bytes(assignment.instructions.encode())
        (folder / "workpaper.xlsx").write_bytes(assignment.template)
        (folder / "binder").mkdir()
        for name in assignment.engagement.files:
            (folder / "binder" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(assignment.engagement.binder / name, folder / "binder" / name)
        if not is_vacant(out) and not ((out / "instructions.md").is_file() and digest(out) == digest(folder)):
            raise refusal


def _workbook(assignment: Assignment, answers: Answers | None) -> bytes:
    # Imported here because grading needs the key and no workbook.
    definition = assignment.task.definition
    if definition.template:
        from tieout.tasks import own_template

        return own_template.workbook(
            definition.file.parent / definition.template, assignment.key.tables, answers
        )
    from tieout.tasks import template

    return template.workbook(assignment.workpaper, answers)
