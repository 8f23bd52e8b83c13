"""A senior's review: a completed workpaper with up to three seeded errors, and a sheet for the notes."""

import base64
import random
from dataclasses import dataclass
from textwrap import indent

from tieout import grading
from tieout.grading import NO_ITEMS, Check, Column, ExpectedRow, Grade, Key, Table
from tieout.grading.notes import NOTES, OMITTED, RETURNED, SIGN_OFF, SIGNED, Seeded, SeededError
from tieout.tasks import slips, template
from tieout.tasks.answers import Answers, keyed_answers
from tieout.tasks.assignment import Assignment, filled
from tieout.tasks.slips import Slip
from tieout.tasks.workpaper import Schedule, Sheet, Workpaper

FILE = "review.xlsx"
_HOW_MANY = (0, 1, 1, 2, 2, 3)
_SAYS = {
    "transposed": "Two digits are transposed",
    "trusted": "The client's figure was trusted over the outside evidence",
    "missed-item": "An item was left out",
    "unsupported": "An item is signed off that the evidence does not support",
    "wrong-conclusion": "A conclusion is wrong",
}
_INSTRUCTIONS = f"""\
# Review: {{title}}

You are the senior on this engagement. A staff auditor has completed `workpaper.xlsx` from the documents in \
`binder/`. It may be right, or it may have errors. Check it against the evidence, and record your review in \
`{FILE}`, which is the only file that counts.

- Under **Review notes**, give each wrong entry one row: its sheet, its cell (one address, such as D12) and \
what it should be. Note the cell where the error was entered; what is computed from it needs no note.
- Under **Items omitted**, give each item that a list should have and lacks: the table's title, and the \
values that identify the item, with semicolons between them.
- Raise errors of substance only. Wording, layout, sign-offs and cells for narrative that are left empty are \
outside this review. A note on work that is right counts against you.
- If a list has nothing in it, write `{NO_ITEMS}` in its first row.
- Under **Sign-off**, the decision is `{RETURNED}` if you raise anything, and otherwise `{SIGNED}`.

## What the preparer was asked

{{asked}}
"""


@dataclass(frozen=True)
class Review:
    instructions: str
    template: bytes
    key: Key
    """Describes the notes' tables. What is right to write in them is in `seeded`."""
    seeded: Seeded


def review(assignment: Assignment) -> Review:
    """The same task and engagement always give the same errors."""
    key, paper = assignment.key, assignment.workpaper
    work, errors = _seed(assignment, random.Random(f"{assignment.engagement.fingerprint} {key.task}"))
    prepared = base64.b64encode(filled(assignment, work)).decode()
    sheet = Sheet("Review", f"Review the {paper.title} workpaper against the binder.", _schedules(key))
    notes = Workpaper(key.task, f"{paper.title} review", paper.client, paper.period, "", [sheet])
    # Named as rows that may appear, so that a sheet called Totals or Notes payable is not read as a remark.
    places = [
        Check(id=name, says="", table=name, optional=[ExpectedRow(values={header: p}) for p in sorted(names)])
        for name, header, names in (
            (NOTES, "Sheet", {table.sheet for table in key.tables}),
            (OMITTED, "Table", {table.title for table in key.tables}),
        )
    ]
    return Review(
        _INSTRUCTIONS.format(title=paper.title, asked=indent(assignment.instructions, "> ", lambda _: True)),
        template.workbook(notes),
        key.model_copy(update={"tables": notes.tables, "checks": places, "binder": []}),
        Seeded(key=key, workbook_base64=prepared, errors=errors),
    )


def _seed(assignment: Assignment, chance: random.Random) -> tuple[Answers, list[SeededError]]:
    """Kinds are drawn evenly, and a slip is kept only if the grader would fail the paper for it alone."""
    right = keyed_answers(assignment.key)
    # Only random() is promised to give the same stream in every Python.
    wanted = _HOW_MANY[int(chance.random() * len(_HOW_MANY))]
    order = {kind: chance.random() for kind in _SAYS}
    candidates = sorted(slips.possible(assignment.key, right), key=lambda s: (order[s.kind], chance.random()))
    work, errors = right, list[SeededError]()
    for slip in candidates:
        if len(errors) == wanted:
            break
        if any(e.kind == slip.kind or (e.table, e.row) == (slip.table.id, slip.row) for e in errors):
            continue
        grade = grading.grade(filled(assignment, slip.made_in(right)), assignment.key)
        if any(check.status == "missed" and not check.judged for check in grade.checks):
            work = slip.made_in(work)
            errors.append(_described(slip, grade))
    return work, errors


def _described(slip: Slip, grade: Grade) -> SeededError:
    table = slip.table
    place = ", ".join([table.title, *(str(slip.row.get(header, "")) for header in table.key)])
    changes = "; ".join(f"{h} is {value} and should be {slip.row[h]}" for h, value in slip.entered.items())
    evidence = {path for c in grade.checks if c.status == "missed" and not c.judged for path in c.evidence}
    cited = {str(value) for value in slip.row.values()} & evidence
    return SeededError(
        kind=slip.kind,
        table=table.id,
        row=slip.row,
        wrong=list(slip.entered),
        says=f"{_SAYS[slip.kind]} ({place}){': ' if changes else ''}{changes}.",
        evidence=sorted(cited or evidence),
    )


def _schedules(key: Key) -> list[Schedule]:
    def listing(name: str, title: str, *headers: str) -> Table:
        columns = [Column(header=header, type="text") for header in headers]
        return Table(id=name, sheet="Review", title=title, key=[headers[0]], columns=columns)

    decision = [Column(header="Decision", type="choice", choices=[SIGNED, RETURNED])]
    identified = [
        f"• {table.title}: identified by {'; '.join(table.key)}" for table in key.tables if table.key
    ]
    widths = {"Sheet": 28, "Table": 28, "Cell": 24, "Item": 24}
    return [
        Schedule(listing(NOTES, "Review notes", "Sheet", "Cell", "Should be", "Note"), [], 12, widths),
        Schedule(listing(OMITTED, "Items omitted", "Table", "Item", "Why it belongs"), identified, 8, widths),
        Schedule(
            Table(id=SIGN_OFF, sheet="Review", title="Sign-off", columns=decision),
            [f"• Decision: One of: {SIGNED} / {RETURNED}."],
            0,
            {},
        ),
    ]
