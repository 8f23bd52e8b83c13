"""Scripted auditors: a stand-alone program that sees only the binder and the template.

It shares no code with the generator or the keys, which is what makes its agreement with a key evidence.
"""

from .fieldwork import TASKS, NoProcedure, solve
from .packing import program
from .policy import NAMES

__all__ = ["NAMES", "TASKS", "NoProcedure", "program", "solve"]
