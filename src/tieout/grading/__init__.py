"""Grade a workbook against a key."""

from tieout.grading.key import ANY, BLANK, NO_ITEMS, Check, Column, ExpectedRow, Key, Rules, Table
from tieout.grading.result import GRADER_VERSION, CellResult, CheckResult, Grade, Reviewability
from tieout.grading.rules import load_rules

__all__ = [
    "ANY",
    "BLANK",
    "GRADER_VERSION",
    "NO_ITEMS",
    "CellResult",
    "Check",
    "CheckResult",
    "Column",
    "ExpectedRow",
    "Grade",
    "Key",
    "Reviewability",
    "Rules",
    "Table",
    "load_rules",
]
