"""One scripted auditor's work on a field task."""

from collections.abc import Callable
from pathlib import Path

from ..workpaper import Workpaper
from .approaches import APPROACHES, Job
from .books import Books
from .concluding import write_up
from .papers import Papers

Buy = Callable[[str, list[str]], object]
"""Given a kind and references, it files what they bring in the binder."""
_AT_ONCE = 40


def perform(
    name: str,
    paper: Workpaper,
    workdir: Path,
    hours: float,
    seed: int,
    say: Callable[[str], None],
    buy: Buy | None,
) -> None:
    """With no `buy`, it says what it wants and stops, to be run again once that is in the binder."""
    books, papers = Books(workdir / "binder", say), Papers(workdir)
    job = Job(books, papers, paper.task.removeprefix("field-"), hours, seed)
    while True:
        findings = [each for each in APPROACHES[name](job) if each.amount > books.trivial]
        if not (wanted := papers.take_wanted()):
            break
        for kind, references in wanted.items():
            for start in range(0, len(references), _AT_ONCE):
                some = references[start : start + _AT_ONCE]
                say(f"BUY {kind} {' '.join(some)}")
                if buy:
                    buy(kind, some)
        if buy is None:
            return
    write_up(findings, paper, books)
    paper.save()
