"""From a task's YAML and an engagement's facts to instructions, a template and a key."""

from tieout.tasks.answers import Answers, answers
from tieout.tasks.assignment import Assignment, export, filled, prepare
from tieout.tasks.library import STANDARD, Task, available, load, pairs

__all__ = [
    "STANDARD",
    "Answers",
    "Assignment",
    "Task",
    "answers",
    "available",
    "export",
    "filled",
    "load",
    "pairs",
    "prepare",
]
