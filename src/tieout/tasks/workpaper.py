"""A task on one engagement, as the preparer sees it: sheets, tables, given cells and wording."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from tieout import grading
from tieout.engagements import Engagement
from tieout.engagements.database import Database
from tieout.english import long_date
from tieout.errors import InputError
from tieout.grading.workbook import Workbook
from tieout.tasks import anchoring, model
from tieout.tasks.library import Task
from tieout.tasks.rows import prefilled_rows
from tieout.tasks.wording import render

SPARE_ROWS = 15
MONTH_FIRST = "Enter dates month first (12/31/2025) and amounts in US dollars and cents."


@dataclass(frozen=True)
class Schedule:
    """A table, with what the template says about it."""

    table: grading.Table
    guidance: list[str]
    spare_rows: int
    widths: dict[str, int]


@dataclass(frozen=True)
class Sheet:
    name: str
    procedure: str
    schedules: list[Schedule]


@dataclass(frozen=True)
class Workpaper:
    task: str
    title: str
    client: str
    period: str
    instructions: str
    sheets: list[Sheet]

    @property
    def tables(self) -> list[grading.Table]:
        return [schedule.table for sheet in self.sheets for schedule in sheet.schedules]


def context(files: Iterable[model.Queries], database: Database) -> dict[str, Any]:
    """The Jinja variables that the files' `context:` queries give."""
    variables: dict[str, Any] = {}
    for file in files:
        if file.context:
            result = database.query(file.context, f"{file.file}, context")
            if len(result.rows) != 1:
                raise InputError(
                    f"{file.file}, context: the query must return one row, and returns {len(result.rows)}. "
                    "Gather several with list()."
                )
            variables |= zip(result.columns, result.rows[0], strict=True)
    return variables


def refuse_repeats(names: Iterable[str], what: str, where: object) -> None:
    for name, count in Counter(name.casefold() for name in names).items():
        if count > 1:
            raise InputError(f"{where}: {count} {what} {name!r}. Rename all but one.")


def draw_up(
    task: Task, engagement: Engagement, database: Database, variables: Mapping[str, Any]
) -> Workpaper:
    sheets, template = [], task.definition.template
    placed = [
        t for sheet in task.sheets for t in sheet.tables if isinstance(t, model.Table) and t.is_anchored
    ]
    if placed and not template:
        raise InputError(f"{placed[0].file}, table {placed[0].id}: `at` needs a `template` of your own.")
    book = anchoring.read(task.definition.file.parent / template) if placed and template else None
    for sheet in task.sheets:
        tables = [t for t in sheet.tables if isinstance(t, model.Table) and t.is_for(engagement.industry)]
        if sheet.is_for(engagement.industry) and tables:
            procedure = render(
                sheet.procedure or "", variables, f"{sheet.file}, sheet {sheet.name}, procedure"
            )
            schedules = [
                _schedule(table, sheet.name, not template, book, database, variables) for table in tables
            ]
            sheets.append(Sheet(sheet.name, procedure, schedules))
    file, year_end = task.definition.file, engagement.summary.get("year_end")
    workpaper = Workpaper(
        task=task.name,
        title=task.title,
        client=str(engagement.summary.get("client") or engagement.name),
        period=f"Year ended {long_date(year_end)}" if isinstance(year_end, date) else "",
        instructions=render(task.definition.instructions, variables, f"{file}, instructions"),
        sheets=sheets,
    )
    refuse_repeats((sheet.name for sheet in sheets), "sheets are named", file)
    refuse_repeats((table.id for table in workpaper.tables), "tables have the id", file)
    refuse_repeats((table.title for table in workpaper.tables), "tables have the title", file)
    lists = [table.id for table in workpaper.tables if table.key]
    for column in (column for table in workpaper.tables for column in table.columns if column.of):
        if column.of not in lists or column.type != "id":
            raise InputError(f"{file}, column {column.header}: `of` is for an id, and names one of {lists}.")
    return workpaper


def _schedule(
    stated: model.Table,
    sheet: str,
    drawn: bool,
    book: Workbook | None,
    database: Database,
    variables: Mapping[str, Any],
) -> Schedule:
    where = f"{stated.file}, table {stated.id}"
    table = grading.Table(
        id=stated.id,
        sheet=sheet,
        title=stated.title,
        key=stated.key,
        rows_add_up=stated.rows_add_up,
        closed=stated.closed,
        drawn=drawn,
        columns=[
            grading.Column(
                header=header,
                type=column.type,
                choices=column.choice,
                tolerance=column.tolerance,
                total=column.total,
                formula=column.formula,
                many=column.many,
                required=column.required,
                of=column.of,
            )
            for header, column in stated.columns.items()
        ],
    )
    if stated.prefill is not None:
        given = prefilled_rows(stated.prefill, table, database, f"{where}, prefill")
        table = table.model_copy(update={"prefilled": given})
    if book and stated.is_anchored:
        table = anchoring.anchored(stated, table, book, where)
    guidance = [render(stated.procedure, variables, f"{where}, procedure")] if stated.procedure else []
    for header, column in stated.columns.items():
        if notes := _notes(column, variables, f"{where}, note on {header}"):
            guidance.append(f"• {header}: {notes}")
    if table.key and not table.prefilled:
        first = table.key[0] if table.anchor else table.columns[0].header
        guidance.append(f'If there is nothing to list, write "{grading.NO_ITEMS}" under {first}.')
    spare = stated.spare_rows if table.prefilled else stated.spare_rows or SPARE_ROWS
    widths = {header: column.width for header, column in stated.columns.items() if column.width}
    return Schedule(table, guidance, spare or 0, widths)


def _notes(column: model.Column, variables: Mapping[str, Any], where: str) -> str:
    """In plain sight, since an agent that reads only the cells never sees a drop-down."""
    notes = [render(column.note, variables, where)] if column.note else []
    if column.formula:
        notes.append(f"Computed as {column.formula.removeprefix('=')}.")
    if column.many:
        notes.append("Separate several with semicolons.")
    if column.choice:
        notes.append(f"One of: {' / '.join(column.choice)}.")
    return " ".join(notes)
