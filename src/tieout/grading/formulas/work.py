"""The work that a workbook's formulas may do. It is counted, so a busy machine gives the same grade."""

import time
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from tieout.grading.workbook import Fault, Sheet, Value, Workbook

Place = tuple[Sheet, int, int]
"""A cell's sheet, row and column."""


class Refused(Exception):
    """The formula gives no answer. Unlike an error value, this is past the reach of IFERROR."""

    def __init__(self, text: str, cause: str, ours: bool = False) -> None:
        self.fault = Fault(text, f"its formula {cause}", ours)


@dataclass(eq=False)
class Work:
    book: Workbook
    results: dict[Place, Value] = field(default_factory=dict)
    grids: dict[Any, Any] = field(default_factory=dict)
    """The ranges that were last read."""
    spills: dict[Place, Any] = field(default_factory=dict)
    """Each array formula's whole result, by its first cell."""
    steps: int = 0
    last_step: int = 0
    """Where the formula in hand must stop."""
    deadline: float = 0


WORK: ContextVar[Work] = ContextVar("work")


def spend(steps: float) -> None:
    """Called before the work is done. A step is about the cost of adding one cell to a sum."""
    work = WORK.get()
    if work.steps + steps > work.last_step:
        raise Refused("#LIMIT", "is past the limit on work. Give it smaller ranges, or enter its result")
    if time.monotonic() > work.deadline:
        raise Refused("#?", "ran out of time on this machine. Grade again", ours=True)
    work.steps += int(steps)
