"""Scripted auditors: a stand-alone program that sees only the binder and the template.

It shares no code with the generator or the keys, which is what makes its agreement with a key evidence.
"""

from .fieldwork import FIELD_TASKS, TASKS, NoProcedure, knows, solve
from .packing import program
from .policy import FIELD_NAMES, NAMES

__all__ = ["FIELD_NAMES", "FIELD_TASKS", "NAMES", "TASKS", "NoProcedure", "knows", "program", "solve"]
