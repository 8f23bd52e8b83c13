"""Whether a senior could review a workpaper, right or wrong. It uses the template's form and no answer."""

import re
from collections import defaultdict
from math import fsum

from tieout.grading.citations import Citation
from tieout.grading.columns import as_text
from tieout.grading.extraction import Extract, FoundTable
from tieout.grading.formats import shown
from tieout.grading.guide import Cell, FoundRow, Guide, is_empty
from tieout.grading.key import FORMULA_INPUT
from tieout.grading.result import Deduction, Reviewability
from tieout.grading.workbook import Fault, Formula, address, position

_REFERENCE = re.compile(r"[A-Za-z]\$?\d|[A-Za-z]:\$?[A-Za-z]|\[")
_TRACED = ("choice", "text", "document")
_SMALLEST_TYPE = 7
_MOST_DEDUCTIONS = 300


class _Review:
    def __init__(self, found: Extract) -> None:
        self._found = found
        self.points: dict[str, list[bool]] = defaultdict(list)
        self.deductions: list[Deduction] = []

    def point(self, criterion: str, earned: bool, sheet: str, cell: str, reason: str) -> None:
        self.points[criterion].append(earned)
        if not earned and len(self.deductions) < _MOST_DEDUCTIONS:
            self.deductions.append(Deduction(criterion=criterion, sheet=sheet, cell=cell, reason=reason))

    def table(self, table: FoundTable | None, guide: Guide) -> bool:
        """Returns whether the preparer worked in it."""
        title = guide.table.title
        if table is None or table.fault:
            self.point("intact", False, guide.table.sheet, "A1", f'"{title}" is missing, or is there twice.')
            return False
        lost = [header for header in guide.readers if header not in table.headers]
        dropped = guide.prefilled.keys() - set(map(guide.identity, table.rows))
        what = ", ".join(lost) or f"{len(dropped)} of its given rows"
        self.point(
            "intact", not lost and not dropped, table.sheet, table.corner, f'"{title}" has lost {what}.'
        )
        rows = [row for row in table.rows if guide.is_worked(row)]
        derived = {c.header: FORMULA_INPUT.findall(c.formula) for c in guide.table.columns if c.formula}
        typed = {kind: [h for h in table.headers if guide.readers[h].type == kind] for kind in _TRACED}
        for row in rows:
            self._formulas(row, table, derived)
            self._sources_and_explanations(row, table, guide, typed)
        self._totals(rows, table, guide)
        self._legibility(rows, table)
        if not rows and not table.says_no_items:
            self.deductions.append(
                Deduction(
                    criterion="complete", sheet=table.sheet, cell=table.corner, reason=f'"{title}" is empty.'
                )
            )
        return bool(rows) or table.says_no_items

    def _formulas(self, row: FoundRow, table: FoundTable, derived: dict[str, list[str]]) -> None:
        for header, inputs in derived.items():
            cells = [row.cells.get(name) for name in (header, *inputs)]
            if all(cell and isinstance(cell.value, (float, Fault)) for cell in cells):
                cell, reason = (
                    row.cells[header],
                    f"{header} is a typed figure, not a formula over its inputs.",
                )
                self.point("formulas", _is_live(cell), table.sheet, cell.address, reason)

    def _sources_and_explanations(
        self, row: FoundRow, table: FoundTable, guide: Guide, typed: dict[str, list[str]]
    ) -> None:
        readers, cells = guide.readers, row.cells
        findings = [
            str(cells[h].typed) for h in typed["choice"] if cells[h].typed in readers[h].choices.findings
        ]
        if findings and (texts := [cells[header] for header in typed["text"]]):
            explained = any(len(as_text(cell.value).split()) >= 3 for cell in texts)
            reason = f"{findings[0]} is not explained."
            self.point("explanations", explained, table.sheet, texts[-1].address, reason)
        for header in typed["document"]:
            cell = cells[header]
            if not (any("unable" in c.lower() for c in findings) and readers[header].is_blank(cell.value)):
                sound = isinstance(cell.typed, Citation) and not cell.typed.unknown
                reason = (
                    "No source is cited."
                    if is_empty(cell.value)
                    else "The source is not a file of the binder."
                )
                self.point("sources", sound, table.sheet, cell.address, reason)

    def _totals(self, rows: list[FoundRow], table: FoundTable, guide: Guide) -> None:
        for header in (
            h for h in table.headers if guide.readers[h].column.total and guide.table.key and rows
        ):
            figures = [row.cells[header].typed for row in table.rows]
            total = fsum(figure for figure in figures if isinstance(figure, float | int))
            cell = (
                table.totals[-1].cells[header] if table.totals else Cell(rows[-1].cells[header].address, None)
            )
            foots = isinstance(cell.typed, float) and abs(cell.typed - total) < 0.011
            if not (isinstance(cell.value, Fault) and cell.value.ours):
                self.point("totals", foots, table.sheet, cell.address, f"{header} should total {total:,.2f}.")
            if foots:
                self.point(
                    "formulas", _is_live(cell), table.sheet, cell.address, "The total is a typed figure."
                )

    def _legibility(self, rows: list[FoundRow], table: FoundTable) -> None:
        sheet = self._found.book.by_name[table.sheet.casefold()]
        for header in table.headers if rows else ():
            top, column = position(rows[0].cells[header].address)
            width = sheet.widths.get(column, 8.43)
            for row in rows:
                cell, style = row.cells[header], sheet.style(row.number or top, column)
                if width >= 15 and style.font_size >= _SMALLEST_TYPE:
                    continue
                narrow = width < 15 and style.number_format != "General" and not style.shrinks
                cut = (
                    narrow
                    and isinstance(cell.value, float)
                    and len(shown(cell.value, style.number_format)) > width + 2
                )
                if cut or style.font_size < _SMALLEST_TYPE:
                    reason = (
                        "The column is too narrow for its figure."
                        if cut
                        else "The type is too small to read."
                    )
                    self.point("intact", False, table.sheet, cell.address, reason)
                    return

    def errors(self) -> None:
        for sheet in self._found.book.sheets:
            faults = [
                (address(row, column), value.text)
                for row, cells in sheet.visible.items()
                for column, cell in cells.items()
                if isinstance(cell, (Formula, Fault))
                and isinstance(value := self._found.calculator.value((sheet, row, column)), Fault)
                and not value.ours
            ]
            for cell, text in faults:
                self.point("errors", False, sheet.name, cell, f"The cell shows {text}.")
            if sheet.visible and not faults:
                self.points["errors"].append(True)


def _is_live(cell: Cell) -> bool:
    return bool(cell.formula and _REFERENCE.search(cell.formula))


def reviewability(found: Extract) -> Reviewability:
    """The mean over the criteria that apply, times the share of the tables that are filled in."""
    review = _Review(found)
    worked = [review.table(found.tables.get(name), guide) for name, guide in found.guides.items()]
    review.errors()
    criteria = {name: sum(points) / len(points) for name, points in review.points.items()}
    score = fsum(criteria.values()) / len(criteria) * sum(worked) / len(worked)
    return Reviewability(score=round(score, 4), criteria=criteria, deductions=review.deductions)
