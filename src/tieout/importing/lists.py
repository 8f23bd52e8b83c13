"""Find the lists on a page: their headers, and the rows that are their items."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from tieout.grading.columns import as_text
from tieout.grading.formats import is_date_format
from tieout.grading.words import labels_a_note, labels_a_total
from tieout.grading.workbook import Formula, column_letters, serial_date
from tieout.importing.pages import Line, Page
from tieout.tasks.anchoring import corner

_LONGEST_HEADER = 80


@dataclass(frozen=True)
class Listing:
    title: str
    headers: dict[int, str]
    """By column, with the words of each of its rows of headers."""
    items: list[Line]
    rows: list[int]
    """The template's rows for items, spare ones included."""
    under: list[Line]
    """The lines that stand under its headers, totals included."""


def listings(page: Page) -> Iterator[Listing]:
    lines = page.lines
    heads = [at for at, line in enumerate(lines) if _may_head(page, line)]
    blocks = [[at for _, at in run] for _, run in groupby(enumerate(heads), lambda pair: pair[1] - pair[0])]
    for block, following in zip(blocks, [*blocks[1:], [len(lines)]], strict=True):
        rows = _header_rows(page, [lines[at].source for at in block])
        body = lines[block[0] + [lines[at].source for at in block].index(rows[-1]) + 1 : following[0]]
        for headers in _side_by_side(_headers(page, rows), body):
            items, under = _items(headers, body)
            if items:
                title = _title(page, rows[0], headers)
                yield Listing(title, headers, items, _rows(page, headers, items, body), under)


def _may_head(page: Page, line: Line) -> bool:
    texts, cells = list(line.printed.values()), page.template.visible.get(line.source, {})
    if line.entries or line.inserted or not texts or any(isinstance(c, Formula) for c in cells.values()):
        return False
    if any(text.endswith(":") or len(text) > _LONGEST_HEADER for text in texts):
        return False
    bold = all(page.template.style(line.source, x).bold for x in line.printed)
    spans = any(
        area.top == line.source and area.left > 1 and area.left < area.right for area in page.template.merged
    )
    return (
        (len(cells) > 1 and bold)
        or (len(texts) > 2 and len(texts) * 2 > len(cells))
        or (spans and bold and len(texts) == 1 and _heads_a_group(page, line))
    )


def _heads_a_group(page: Page, line: Line) -> bool:
    """One merged header over some of the columns of the next row, and not a title over all of them."""
    return min(page.printed(line.source + 1), default=10**6) < min(line.printed)


def _header_rows(page: Page, block: list[int]) -> list[int]:
    """At most three. An item that is given and was left empty is not bold, as its headers are."""

    def is_bold(row: int) -> bool:
        return all(page.template.style(row, x).bold for x in page.printed(row))

    return ([row for row in block if is_bold(row)] or block)[-3:]


def _headers(page: Page, rows: list[int]) -> dict[int, str]:
    sheet, found = page.template, {}
    merged = [area.right for area in sheet.merged if area.top in rows]
    for x in range(1, max(*merged, *(x for row in rows for x in sheet.visible[row]), 0) + 1):
        cells = dict.fromkeys(corner(sheet, row, x) for row in rows)
        lowest = next((cell for cell in reversed(cells) if sheet.get(*cell) is not None), None)
        # The later columns of a header that is merged across have no cells of their own.
        if lowest and lowest[1] == x and x not in sheet.hidden_columns:
            found[x] = " ".join(" ".join(_shown(page, *cell) for cell in cells).split())
    repeated = {
        name for name in found.values() if [n.casefold() for n in found.values()].count(name.casefold()) > 1
    }
    return {x: f"{name} ({column_letters(x)})" if name in repeated else name for x, name in found.items()}


def _shown(page: Page, row: int, column: int) -> str:
    cell = page.template.get(row, column)
    if isinstance(cell, float) and is_date_format(page.template.style(row, column).number_format):
        return f"{serial_date(cell):%m/%d/%Y}"
    return "" if isinstance(cell, Formula) else as_text(cell)


def _side_by_side(headers: dict[int, str], body: list[Line]) -> list[dict[int, str]]:
    """An empty column parts two lists where words follow it. Before figures it is only a spacer."""
    first = next((line for line in body if line.entries), None)
    parts: list[dict[int, str]] = [{}]
    for x, name in headers.items():
        entry = first and first.entries.get(x)
        worded = bool(first) and (
            x in first.printed or bool(entry and isinstance(entry.value, str) and len(entry.value) > 3)
        )  # type: ignore[union-attr]
        figures = first and any(
            isinstance(first.entries[y].value, float) for y in parts[-1] if y in first.entries
        )
        later = first and any(y > x and isinstance(e.value, float) for y, e in first.entries.items())
        if len(parts[-1]) > 1 and x - max(parts[-1]) > 1 and worded and figures and later:
            parts.append({})
        parts[-1][x] = name
    return parts


def _items(headers: dict[int, str], body: list[Line]) -> tuple[list[Line], list[Line]]:
    items, under, apart = list[Line](), list[Line](), False
    for line in body:
        words = [text for x, text in line.printed.items() if min(headers) <= x <= max(headers)]
        filled = [entry for x, entry in line.entries.items() if x in headers]
        label = words[0] if words else next((e.value for e in filled[:1] if isinstance(e.value, str)), "")
        if label and labels_a_note(label) and (words or len(filled) < 3) and not labels_a_total(label):
            if not label.endswith(":") or filled or not _heads_a_section(line, body):
                break
        given = bool(items) and any(x in headers for x in items[0].printed)
        usual = min(2, sum(x in headers for x in items[0].entries)) if items else 1
        if label and labels_a_total(label):
            apart = True
        elif not filled:
            apart = apart or not words
        elif items and (bool(words) > given or ((apart or not words) and len(filled) < usual)):
            apart = True  # a labelled figure or a remark under the list
        elif not items and body.index(line) > 3:
            break
        else:
            items.append(line)
            apart = False
        under.append(line)
    return items, under


def _heads_a_section(line: Line, body: list[Line]) -> bool:
    following = body[body.index(line) + 1 :][:1]
    return (
        bool(following)
        and len(following[0].entries) > 1
        and not any(t.endswith(":") for t in following[0].printed.values())
    )


def _rows(page: Page, headers: dict[int, str], items: list[Line], body: list[Line]) -> list[int]:
    """Those of the items and, where items are not given, the empty ones that follow them."""
    rows = {line.source for line in items if not line.inserted}
    worded = [line.source for line in body if any(min(headers) <= x <= max(headers) for x in line.printed)]
    for row in sorted(row for row in rows if row not in worded):
        end = next((later for later in worded if later > row), row + 1)
        rows.update(range(row, end))
    return sorted(rows)


def _title(page: Page, row: int, headers: dict[int, str]) -> str:
    for above in range(row - 1, max(0, row - 4), -1):
        words = [text for x, text in page.printed(above).items() if min(headers) - 1 <= x <= max(headers)]
        if len(words) == 1 and len(words[0]) <= _LONGEST_HEADER and not words[0].endswith((":", ".")):
            return " ".join(words[0].split())
    return f"{page.name}, row {row}"
