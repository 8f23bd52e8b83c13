"""Find the lists on a page: their headers, and the rows that are their items."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from tieout.grading.columns import as_text
from tieout.grading.formats import is_date_format
from tieout.grading.words import labels_a_note, labels_a_total, words
from tieout.grading.workbook import Formula, column_letters, serial_date
from tieout.importing.kinds import HEADING
from tieout.importing.pages import Line, Page
from tieout.tasks.anchoring import corner

Headers = dict[int, str]
"""By column, with the words of each of its rows of headers."""
_LONGEST_HEADER = 80
_MOST_LINES_BEFORE_AN_ITEM = 3


@dataclass(frozen=True)
class Listing:
    title: str
    headers: Headers
    items: list[Line]
    rows: list[int]
    """The template's rows for items, spare ones included."""
    under: list[Line]
    """The lines that stand under its headers, totals included."""


def listings(page: Page) -> Iterator[Listing]:
    lines = page.lines
    heads = [at for at, line in enumerate(lines) if _may_head(page, line)]
    blocks = [[at for _, at in run] for _, run in groupby(enumerate(heads), lambda pair: pair[1] - pair[0])]
    for block, following in pairwise([*blocks, [len(lines)]]):
        # An item that is given and was left empty follows its headers, and is not bold as they are.
        block = ([at for at in block if _is_bold(page, lines[at])] or block)[-3:]
        rows, body = [lines[at].source for at in block], lines[block[-1] + 1 : following[0]]
        for headers in _side_by_side(_headers(page, rows), body):
            items, under = _items(headers, body)
            if items:
                spare = _rows(page, headers, items, body)
                yield Listing(_title(page, rows[0], headers), headers, items, spare, under)


def _is_bold(page: Page, line: Line) -> bool:
    return all(page.template.style(line.source, x).bold for x in line.printed)


def _may_head(page: Page, line: Line) -> bool:
    texts, cells = list(line.printed.values()), page.template.visible.get(line.source, {})
    if line.entries or not texts or any(isinstance(cell, Formula) for cell in cells.values()):
        return False
    if any(text.endswith(":") or len(text) > _LONGEST_HEADER for text in texts):
        return False
    if words(texts[0]) != "date" and HEADING.fullmatch(words(texts[0])) and not _is_bold(page, line):
        return False
    if len(cells) > 1:
        return _is_bold(page, line) or (len(texts) > 2 and len(texts) * 2 > len(cells))
    # One header over some of the next row's columns. A title would start where they do.
    spans = any(area.top == line.source and area.left < area.right for area in page.template.merged)
    return spans and min(page.printed(line.source + 1), default=10**6) < min(line.printed)


def _headers(page: Page, rows: list[int]) -> Headers:
    sheet, found = page.template, {}
    merged = [area.right for area in sheet.merged if area.top in rows]
    for x in range(1, max(*merged, *(x for row in rows for x in sheet.visible[row]), 0) + 1):
        cells = dict.fromkeys(corner(sheet, row, x) for row in rows)
        lowest = next((cell for cell in reversed(cells) if sheet.get(*cell) is not None), None)
        # The later columns of a header that is merged across have no cells of their own.
        if lowest and lowest[1] == x and x not in sheet.hidden_columns:
            found[x] = " ".join(" ".join(_shown(page, *cell) for cell in cells).split())
    return found


def _shown(page: Page, row: int, column: int) -> str:
    cell = page.template.get(row, column)
    if isinstance(cell, float) and is_date_format(page.template.style(row, column).number_format):
        return f"{serial_date(cell):%m/%d/%Y}"
    return "" if isinstance(cell, Formula) else as_text(cell)


def _side_by_side(headers: Headers, body: list[Line]) -> Iterator[Headers]:
    """An empty column parts two lists where each has figures, and words follow it. Or it is a spacer."""
    first = next((line for line in body if line.entries), None)
    values = {**first.printed, **{x: entry.value for x, entry in first.entries.items()}} if first else {}
    figures = [x for x, value in values.items() if isinstance(value, float)]
    parts: list[Headers] = [{}]
    for x, name in headers.items():
        after_a_gap = len(parts[-1]) > 1 and x - max(parts[-1]) > 1
        worded = isinstance(value := values.get(x), str) and len(value) > 3
        if after_a_gap and worded and parts[-1].keys() & figures and max(figures) > x:
            parts.append({})
        parts[-1][x] = name
    for part in parts:
        count = Counter(name.casefold() for name in part.values())
        yield {x: f"{n} ({column_letters(x)})" if count[n.casefold()] > 1 else n for x, n in part.items()}


def _words_within(headers: Headers, line: Line) -> list[str]:
    return [text for x, text in line.printed.items() if min(headers) <= x <= max(headers)]


def _items(headers: Headers, body: list[Line]) -> tuple[list[Line], list[Line]]:
    """The items, and all the lines down to whatever ends the list."""
    items, apart = list[Line](), False
    for at, line in enumerate(body):
        printed, filled = _words_within(headers, line), [e for x, e in line.entries.items() if x in headers]
        label = printed[0] if printed else next((e.value for e in filled[:1] if isinstance(e.value, str)), "")
        too_far = not items and at > _MOST_LINES_BEFORE_AN_ITEM
        if too_far or _ends_a_list(label, len(filled), body[at + 1 : at + 2]):
            return items, body[:at]
        if label and labels_a_total(label):
            apart = True
        elif not filled:
            apart = apart or not printed
        elif items and _is_an_aside(headers, items[0], line, apart):
            apart = True
        else:
            items.append(line)
            apart = False
    return items, body


def _ends_a_list(label: str, filled: int, following: list[Line]) -> bool:
    """A legend, a note or a sign-off does. `Current assets:` over its items does not."""
    if not label or labels_a_total(label) or not labels_a_note(label):
        return False
    if not label.endswith(":"):
        return filled < 2
    next_is_an_item = any(
        len(line.entries) > 1 and not any(text.endswith(":") for text in line.printed.values())
        for line in following
    )
    return bool(filled) or not next_is_an_item


def _is_an_aside(headers: Headers, first: Line, line: Line, apart: bool) -> bool:
    """A labelled figure or a remark, which has less in it than an item."""
    is_labelled = bool(_words_within(headers, line))
    if is_labelled and not _words_within(headers, first):
        return True
    usual = min(2, len(first.entries.keys() & headers))
    return (apart or not is_labelled) and len(line.entries.keys() & headers) < usual


def _rows(page: Page, headers: Headers, items: list[Line], body: list[Line]) -> list[int]:
    """Those of the items and, where items are not given, the empty ones that follow them."""
    rows = {line.source for line in items if not line.inserted}
    typed = {x for line in items for x in line.entries if x in headers}
    taken = [
        line.source
        for line in body
        if _words_within(headers, line)
        or (
            line.source not in rows
            and any(isinstance(page.template.get(line.source, x), Formula) for x in typed)
        )
    ]
    for row in sorted(rows.difference(taken)):
        rows.update(range(row, next((later for later in taken if later > row), row + 1)))
    return sorted(rows)


def _title(page: Page, row: int, headers: Headers) -> str:
    for above in range(row - 1, max(0, row - 4), -1):
        cells = page.template.visible.get(above, {})
        own = [cell for x, cell in cells.items() if min(headers) - 1 <= x <= max(headers)]
        text = " ".join(own[0].split()) if len(own) == 1 and isinstance(own[0], str) else ""
        if 3 < len(text) <= _LONGEST_HEADER and not text.endswith((":", ".")):
            return text
    return f"{page.name}, row {row}"
