"""A copy of a workpaper with its missed cells marked and explained, behind a summary sheet."""

import io
from collections import defaultdict
from typing import TYPE_CHECKING

from tieout.grading.result import Grade

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

_FILLS = {"met": "D8EFD9", "missed": "F8CFCB", "not_applicable": "EEEEEE", "ungraded": "FFE9B0"}


def annotate(workbook: bytes, grade: Grade) -> bytes:
    """A file that could not be read gives the summary alone."""
    # Imported here, as it takes longer to load than a workpaper takes to grade.
    import openpyxl
    from openpyxl.cell import Cell
    from openpyxl.comments import Comment
    from openpyxl.styles import PatternFill

    book = (
        openpyxl.Workbook()
        if grade.unreadable
        else openpyxl.load_workbook(io.BytesIO(workbook), keep_links=False)
    )
    if grade.unreadable:
        book.remove(book.worksheets[0])
    notes: dict[tuple[str, str], list[str]] = defaultdict(list)
    for check in grade.checks:
        for compared in check.cells:
            if not compared.ok and compared.cell and compared.sheet in book.sheetnames:
                notes[compared.sheet, compared.cell].append(f"{check.id}: {compared.reason}")
    for (name, address), reasons in notes.items():
        if isinstance(cell := book[name][address], Cell):
            cell.fill = PatternFill("solid", fgColor=_FILLS["missed"])
            earlier = [cell.comment.text] if cell.comment else []
            cell.comment = Comment(_printable("\n".join(reasons + earlier)), "tieout", height=130, width=340)
    _summary(book.create_sheet("Grade", 0), grade)
    book.active = 0
    for sheet in book.worksheets[1:]:
        sheet.sheet_view.tabSelected = False
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def _printable(text: str) -> str:
    return "".join(c if c >= " " or c == "\n" else " " for c in text)


def _summary(sheet: "Worksheet", grade: Grade) -> None:
    from openpyxl.styles import Alignment, Font, PatternFill

    verdict = "Not fully graded" if grade.ungraded else "Strict pass" if grade.strict else "Not passed"
    lines = [
        [f"{grade.task} on {grade.engagement}"],
        [f"{verdict}; partial credit {grade.partial:.0%}"],
        [],
        ["Check", "Result", "What it asks", "Why it was missed"],
        *([c.id, c.status.replace("_", " "), c.says, c.reason] for c in grade.checks),
    ]
    if review := grade.reviewability:
        lines += [[], ["Reviewability", f"{review.score:.0%}"]]
        lines += [[lost.criterion, lost.cell, lost.sheet, lost.reason] for lost in review.deductions]
    for row, line in enumerate(lines, 1):
        for column, text in enumerate(line, 1):
            cell = sheet.cell(row, column, _printable(text))
            cell.data_type = "s"  # a reason quotes the workbook, and may start with =
            cell.alignment = Alignment(wrap_text=row > 3, vertical="top")
            cell.font = Font(bold=row <= 4 or line[0] == "Reviewability")
    for row, check in enumerate(grade.checks, 5):
        sheet.cell(row, 2).fill = PatternFill("solid", fgColor=_FILLS[check.status])
    for letter, width in zip("ABCD", (28, 15, 55, 75), strict=True):
        sheet.column_dimensions[letter].width = width
    sheet.page_setup.orientation = "landscape"
