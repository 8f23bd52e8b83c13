"""Tell the copies of a table from the preparer's own workings, which may share its headers or labels.

Only the layout decides, never an answer, so a second guess in a working earns nothing.
"""

from tieout.grading.key import Table
from tieout.grading.layout import Site
from tieout.grading.words import squeezed


def copies(table: Table, sites: list[Site]) -> list[Site]:
    return _of_list(table, sites) if table.key else _of_form(table, sites)


def _of_list(table: Table, sites: list[Site]) -> list[Site]:
    """Each has every column but the notes, and adds none that the one under the title does not."""
    needed = {column.header for column in table.columns if column.type != "text"}
    whole = [site for site in sites if needed <= site.columns.keys()]
    added = {header for site in whole if site.titled for header in _added_headers(site)}
    return [site for site in whole if _added_headers(site) <= added]


def _added_headers(site: Site) -> set[str]:
    ours = {column for columns in site.columns.values() for column in columns}
    cells = site.sheet.visible[site.top]
    return {squeezed(cell) for x, cell in cells.items() if x not in ours and isinstance(cell, str)} - {""}


def _of_form(table: Table, sites: list[Site]) -> list[Site]:
    """Each has every label, or repeats a label within or right under one that has."""
    whole = [site for site in sites if len(site.labels) == len(table.columns)]
    ends = [(form.sheet, _row_after(form)) for form in whole]
    return [site for site in sites if any(site.sheet is sheet and site.top <= row for sheet, row in ends)]


def _row_after(form: Site) -> int:
    last = max(row for row, _ in form.labels.values())
    return min((row for row in form.sheet.visible if row > last), default=last)
