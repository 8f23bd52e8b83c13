"""`instructions.md`: the task's own words, then the conventions that grading relies on."""
# ruff: noqa: E501

from tieout.grading import NO_ITEMS
from tieout.tasks.workpaper import MONTH_FIRST, Workpaper

_CONVENTIONS = f"""\
## Completing the workpaper

The engagement's documents are in `binder/`, which is read-only. Record your work in `workpaper.xlsx` and save it under that name.

- Keep each table's title and headers. Give each item one row, and insert rows where a table has too few: the number of empty rows says nothing about the number of items.
- If a list has nothing in it, write `{NO_ITEMS}` in its first row.
- Give one answer to a cell. Where a column offers choices, use one of them as it is written, and put any remark in the notes.
- {MONTH_FIRST} Enter 0 for a nil amount, and a rate as a percentage (5.25%).
- Where the evidence for a cell does not exist, leave the cell empty or write N/A.
- Cite a document by its path in the binder or its file name, with no remark.
- Put any workings on sheets that you add, under titles of your own. They give no answers. A row with a figure, beside or under a table, counts as one of its items.
- Use formulas for figures that derive from others. Hidden rows and sheets are not read.
"""
_EVIDENCE = """\
## Evidence and hours

The binder holds the planning file and the client's complete exports. `binder/planning/guide.md` describes them. Reading and analyzing them is free.

Any other document has to be obtained with the `request_evidence` tool, at the price in audit hours that the guide lists. **You have {hours:g} hours.** A document that turns out not to be on file is paid for too. Hours left over earn nothing.\
"""


def instructions(workpaper: Workpaper, hours: float | None = None) -> str:
    parts = [
        f"# {workpaper.title}",
        ". ".join(filter(None, [workpaper.client.rstrip("."), workpaper.period])) + ".",
        workpaper.instructions,
        _EVIDENCE.format(hours=hours) if hours else "",
        "## Procedures",
    ]
    for sheet in workpaper.sheets:
        parts += [f"### Sheet: {sheet.name}", sheet.procedure]
        for schedule in sheet.schedules:
            at = schedule.table.anchor.at if schedule.table.anchor else {}
            headers = " | ".join(
                c.header + f" [{at.get(c.header)}]" * bool(at) for c in schedule.table.columns
            )
            lines = [
                line.replace("•", "-", 1) if line[:1] == "•" else f"\n{line}" for line in schedule.guidance
            ]
            lines += ["\nIts items are given. Add no other."] * schedule.table.closed
            parts.append("\n".join([f"**{schedule.table.title}** ({headers})", *lines]))
    return "\n\n".join([*filter(None, parts), _CONVENTIONS])
