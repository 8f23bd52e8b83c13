"""Find a table of a firm's own template by the words that stand around it, wherever rows were inserted."""

from collections.abc import Iterator

from tieout.grading.columns import as_text
from tieout.grading.key import Anchor, Mark, Table
from tieout.grading.layout import Site
from tieout.grading.workbook import Formula, Sheet, Value, Workbook


def wording(cell: Value | Formula) -> str:
    """Without case or spacing, which saving and retyping do not keep."""
    text = cell.text if isinstance(cell, Formula) else as_text(cell)
    return "".join(text[:300].casefold().split())


def places(sheet: Sheet, text: str, rows: range | None = None) -> list[tuple[int, int]]:
    """The visible cells with that wording, in reading order."""
    wanted = sheet.visible if rows is None else [row for row in rows if row in sheet.visible]
    return [(y, x) for y in wanted for x, cell in sheet.visible[y].items() if wording(cell) == text]


def header_rows(sheet: Sheet, marks: dict[str, Mark]) -> Iterator[tuple[int, dict[str, list[int]]]]:
    """Each row at which the headers end, with their columns."""
    first = next(iter(marks.values()))
    for row in dict.fromkeys(y + first.down for y, _ in places(sheet, first.text)):
        found = {
            h: _marked(sheet, mark, range(row - mark.down, row - mark.down + 1)) for h, mark in marks.items()
        }
        if None not in found.values():
            yield row, {header: [place[1]] for header, place in found.items() if place}


def anchored(book: Workbook, table: Table, anchor: Anchor) -> list[Site]:
    """On its own sheet or, if that was renamed, on any that has it."""
    own = book.by_name.get(table.sheet.casefold())
    find = _list if table.key else _form
    return [site for sheet in ([own] if own else book.sheets) if (site := find(sheet, anchor))]


def _marked(sheet: Sheet, mark: Mark, rows: range | None = None) -> tuple[int, int] | None:
    found = places(sheet, mark.text, rows)[mark.nth : mark.nth + 1]
    return (found[0][0] + mark.down, found[0][1] + mark.right) if found else None


def _form(sheet: Sheet, anchor: Anchor) -> Site | None:
    found = {label: place for label, mark in anchor.marks.items() if (place := _marked(sheet, mark))}
    shown = {
        h: (y, x)
        for h, (y, x) in found.items()
        if y not in sheet.hidden_rows and x not in sheet.hidden_columns
    }
    return Site(sheet, min(shown.values())[0], labels=shown, exact=True) if shown else None


def _list(sheet: Sheet, anchor: Anchor) -> Site | None:
    copies = list(header_rows(sheet, anchor.marks))
    if len(copies) <= anchor.nth:
        return None
    top, columns = copies[anchor.nth]
    below = [row for row in sheet.visible if row > top]
    ends = [y for y, _ in places(sheet, anchor.end.text) if y > top][anchor.end.nth :] if anchor.end else []
    site = Site(sheet, top, columns, titled=True, exact=True)
    for row in (row for row in below if not ends or row < ends[0]):
        own = site.within(row)
        is_fixed = any(isinstance(cell, str) and wording(cell) in anchor.fixed for cell in own.values())
        if not is_fixed and any(at[0] in own for at in columns.values()):
            site.rows.append(row)
    return site
