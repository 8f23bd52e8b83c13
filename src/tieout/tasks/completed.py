"""Know a completed workbook again, however it has been saved since."""

import hashlib

from tieout.grading.columns import as_text
from tieout.grading.formulas import Calculator
from tieout.grading.workbook import Workbook


def contents(book: Workbook) -> str:
    """A digest of what its visible cells come to."""
    calculator, whole = Calculator(book), hashlib.sha256()
    for sheet in book.sheets:
        for row, column in ((row, column) for row, cells in sheet.visible.items() for column in cells):
            value = calculator.value((sheet, row, column))
            text = f"{value + 0.0:.6f}" if isinstance(value, float) else " ".join(as_text(value).split())
            whole.update(f"{row} {column} {text}\0".encode(errors="replace") * bool(text))
    return whole.hexdigest()[:16]
