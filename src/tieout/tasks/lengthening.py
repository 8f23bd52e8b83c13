"""Add rows to a sheet. openpyxl moves the cells under them, but not their merges or formulas."""

import re
from copy import copy

from openpyxl.worksheet.worksheet import Worksheet

_REFERENCE = re.compile(
    r"""("[^"]*"|(?:'[^']*'|\w+)![$:\w]+)|(:?)(?<![\w.])(\$?[A-Z]{1,3}\$?)(\d+)(?![\w(])"""
)


def lengthen(sheet: Worksheet, last: int, count: int) -> None:
    """Rows like `last` go under it, and a range that ended there takes them in."""

    def moved(found: re.Match[str]) -> str:
        if found[1]:
            return found[0]
        row = int(found[4])
        return f"{found[2]}{found[3]}{row + count if row > last or (row == last and found[2]) else row}"

    below = [area for area in sheet.merged_cells.ranges if area.min_row > last]
    for area in below:
        sheet.unmerge_cells(area.coord)
    sheet.insert_rows(last + 1, count)
    for area in below:
        sheet.merge_cells(None, area.min_row + count, area.min_col, area.max_row + count, area.max_col)
    for (y, x), cell in list(sheet._cells.items()):
        if cell.data_type == "f" and isinstance(cell.value, str):
            cell.value = _REFERENCE.sub(moved, cell.value)
        for row in range(last + 1, last + 1 + count) if y == last else ():
            sheet.cell(row, x)._style = copy(cell._style)  # type: ignore[union-attr]
