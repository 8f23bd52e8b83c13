"""Grade a workbook against a key."""

from tieout.grading.annotation import annotate
from tieout.grading.grader import failed, grade, grade_file, preflight, unreadable
from tieout.grading.judging import Judge
from tieout.grading.key import ANY, BLANK, NO_ITEMS, Check, Column, ExpectedRow, Key, Rules, Table
from tieout.grading.limits import MAX_FILE_BYTES
from tieout.grading.linting import Fault, lint
from tieout.grading.result import GRADER_VERSION, CellResult, CheckResult, Grade, Reviewability
from tieout.grading.rules import load_rules
from tieout.grading.soundness import key_faults
from tieout.grading.views import display

__all__ = [
    "ANY",
    "BLANK",
    "GRADER_VERSION",
    "MAX_FILE_BYTES",
    "NO_ITEMS",
    "CellResult",
    "Check",
    "CheckResult",
    "Column",
    "ExpectedRow",
    "Fault",
    "Grade",
    "Judge",
    "Key",
    "Reviewability",
    "Rules",
    "Table",
    "annotate",
    "display",
    "failed",
    "grade",
    "grade_file",
    "key_faults",
    "lint",
    "load_rules",
    "preflight",
    "unreadable",
]
