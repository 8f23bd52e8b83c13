"""One scripted auditor's work on the workpaper in a folder."""

import importlib
import pkgutil
from collections.abc import Callable
from pathlib import Path

from . import procedures
from .policy import FIELD_NAMES, NAMES, Policy

TASKS = frozenset(module.name.replace("_", "-") for module in pkgutil.iter_modules(procedures.__path__))
"""The tasks that have a procedure."""
FIELD_TASKS = frozenset(
    f"field-{scope}" for scope in ("revenue", "purchases", "payroll", "inventory", "treasury", "audit")
)


class NoProcedure(LookupError):
    """The template is of a task that no scripted auditor knows."""


def knows(name: str, task: str) -> bool:
    return (
        name == "blank" or (name in NAMES and task in TASKS) or (name in FIELD_NAMES and task in FIELD_TASKS)
    )


def solve(
    name: str,
    workdir: Path,
    seed: int = 0,
    say: Callable[[str], None] | None = None,
    hours: float = 0,
    buy: Callable[[str, list[str]], object] | None = None,
) -> list[str]:
    """Fill in `workpaper.xlsx` from the `binder/` beside it. Returns the lines that the program prints.

    Where there is a `review.xlsx`, the workpaper is someone else's, and it is the review that is filled in.
    In a field task, `buy` spends some of its `hours` on documents.
    """
    if name not in (*NAMES, *FIELD_NAMES):
        raise ValueError(f"There is no scripted auditor {name!r}. Choose from {', '.join(NAMES)}.")
    if name == "blank":
        return []
    # Imported late, so that a command can list the auditors without loading their libraries.
    from . import flaws, reviewing
    from .binder import Binder
    from .reading import Missing
    from .workpaper import Workpaper

    lines: list[str] = []

    def note(line: str) -> None:
        lines.append(line)
        if say:
            say(line)

    file, review = workdir / "workpaper.xlsx", workdir / "review.xlsx"
    paper = Workpaper(reviewing.cleared(file, workdir / "reperformed.xlsx") if review.exists() else file)
    if not knows(name, paper.task):
        known = ", ".join(task for task in sorted(TASKS | FIELD_TASKS) if knows(name, task))
        raise NoProcedure(
            f"No scripted auditor knows the task {paper.task!r} as {name}, which knows {known}."
        )
    if paper.task in FIELD_TASKS:
        from .field.fieldwork import perform

        perform(name, paper, workdir, hours, seed, note, buy)
        return lines
    binder = Binder(workdir / "binder", note)
    procedure = importlib.import_module(f"{procedures.__name__}.{paper.task.replace('-', '_')}")
    try:
        procedure.perform(binder, paper, Policy.of(name))
    except Missing as missing:
        note(f"STOPPED {missing}")
    match name:
        case "rubber-stamp":
            flaws.rubber_stamp(paper, binder)
        case "alarmist":
            flaws.alarmist(paper)
        case "careless":
            flaws.careless(paper, seed)
    if review.exists():
        reviewing.write_review(paper, file, review, dispute_all=name == "alarmist")
    else:
        paper.save()
    return lines
