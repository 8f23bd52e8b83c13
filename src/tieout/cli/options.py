"""Arguments and output that several commands share."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from tieout.tasks import Assignment, Task

TaskName = Annotated[str, typer.Argument(metavar="TASK", help="A name from `tieout list`.")]
EngagementName = Annotated[
    str, typer.Argument(metavar="ENGAGEMENT", help="A name, INDUSTRY:SEED, a YAML file or a folder.")
]
Edition = Annotated[
    int, typer.Option(help="The generator's edition for a bare INDUSTRY:SEED: 1, or 2 for the field exam.")
]
Content = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Holds your own tasks/, rubrics/ and so on. By default, this folder."),
]


def assign(task: "Task", reference: str, content: Path | None) -> "Assignment":
    """A bare INDUSTRY:SEED takes the task's edition."""
    from tieout import engagements, tasks

    return tasks.prepare(task, engagements.resolve(task.reference(reference), content, task.edition))


def split(*lists: str | None) -> list[str]:
    """The items of comma-separated lists."""
    return [item.strip() for text in lists for item in (text or "").split(",") if item.strip()]


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned plain text that is never wrapped or cut, so that it can be searched and piped."""
    lines = [list(headers), *(["" if cell is None else str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * len(header) for header in headers])
    for line in lines:
        print("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())
