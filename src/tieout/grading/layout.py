"""Find where each table of the key stands in a workbook, by its title and headers and never by address."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from tieout.grading import limits
from tieout.grading.key import Table
from tieout.grading.limits import Unreadable
from tieout.grading.words import squeezed, words
from tieout.grading.workbook import Formula, Sheet, Value, Workbook

_LONGEST_LABEL = 150
# A unit, a footnote letter, a tick mark or the index of a schedule.
_DECORATION = re.compile(r"\s*[(\[{](?:\$|%|usd|in \$|in usd|[a-z]{1,2}|\d\d?)[)\]}]\s*$|[ü√ⓐ-ⓩ①-⑳¹²³]", re.I)
_INDEX = re.compile(r"^(?:table |schedule )?\w{1,2}(?:[-.]\d+)?[.):]\s+|\s*\((?:copy|continued|\d)\)$", re.I)
_CONTINUED = re.compile(r"\b(?:cont|contd|continued|continuation|additional|further|(?:page|part) \d)\b")


@dataclass
class Site:
    """One copy of a table, or something that looks like one."""

    sheet: Sheet
    top: int
    columns: dict[str, list[int]] = field(default_factory=dict)
    """Of a list: where each header stands."""
    rows: list[int] = field(default_factory=list)
    """Of a list: the filled rows under its headers."""
    labels: dict[str, tuple[int, int]] = field(default_factory=dict)
    """Of a form: the row and column of each label."""
    titled: bool = False
    """Of a list: whether it stands under its title."""
    repeats: list[int] = field(default_factory=list)
    """Of a list: the rows within it that repeat its headers."""
    exact: bool = False
    """Whether it is anchored, so that `labels` are the answers' own cells and nothing beside it is read."""

    def within(self, row: int) -> dict[int, Value | Formula]:
        """The cells of a list's row, without those of any list beside it."""
        cells = self.sheet.visible[row]
        if not self.exact:
            return cells
        own = [at[0] for at in self.columns.values()]
        return {x: cell for x, cell in cells.items() if min(own) <= x <= max(own)}

    @property
    def has_other_columns(self) -> bool:
        return len(self.sheet.visible[self.top]) > len(self.columns)

    @property
    def heading(self) -> str:
        """The words of the short lines just above it."""
        above = [self.sheet.visible.get(self.top - step, {}) for step in (3, 2, 1)]
        return words(" ".join(c for row in above if len(row) < 3 for c in row.values() if isinstance(c, str)))


def _signed(text: str) -> str:
    return re.sub(r"[^\w%#$<>≤≥+]", "", text.casefold())


def by_spelling(headers: Iterable[str]) -> dict[str, str]:
    """A sign counts only where it alone tells two headers apart, as Change from Change %."""
    plain = {header: squeezed(header) for header in headers}
    count = Counter(plain.values())
    return {text if text and count[text] == 1 else _signed(header): header for header, text in plain.items()}


@lru_cache(maxsize=16_384)
def _spellings(text: str) -> tuple[str, ...]:
    plain = (text, _DECORATION.sub("", text), _INDEX.sub("", text))
    return tuple(dict.fromkeys(filter(None, [_signed(text), *map(squeezed, plain)])))


def spelling(text: str, known: Container[str]) -> str | None:
    """The title, header or label that a cell's text is."""
    for each in _spellings(text) if len(text) < _LONGEST_LABEL else ():
        if each in known:
            return each
    return None


class _Finder:
    def __init__(self, book: Workbook, tables: Sequence[Table]) -> None:
        self.sites: dict[str, list[Site]] = {table.id: [] for table in tables}
        self._titles = {squeezed(table.title): table for table in tables}
        self._headers = {t.id: by_spelling(c.header for c in t.columns) for t in tables}
        self._lists = [table for table in tables if table.key]
        self._forms = [table for table in tables if not table.key]
        known = {*self._titles, *(header for headers in self._headers.values() for header in headers)}
        self._landmarks = {
            sheet: {row: _known_texts(cells, known) for row, cells in sheet.visible.items()}
            for sheet in book.sheets
        }
        seen = {s for rows in self._landmarks.values() for row in rows.values() for _, s in row}
        self._untitled = [form for form in self._forms if squeezed(form.title) not in seen]

    def scan(self, sheet: Sheet) -> None:
        titled: Table | None = None
        site: Site | None = None
        for row, texts in self._landmarks[sheet].items():
            if texts:
                if header := self._header(sheet, row, texts, titled, site):
                    site, titled = header, None
                    continue
                column, text = texts[0]
                before = (cell for x, cell in sheet.visible[row].items() if x < column)
                leads = not any(isinstance(cell, str) and len(cell) > 3 for cell in before)
                forms = [titled] if titled and not titled.key else []
                form = next((f for f in forms + self._untitled if text in self._headers[f.id]), None)
                alone = len(sheet.visible[row]) == 1
                if leads and form and not (alone and text in self._titles and form is not titled):
                    self._label(form, sheet, row, column, self._headers[form.id][text])
                    site = None
                    continue
                if leads and text in self._titles and (not site or _stands_alone(site, row, column)):
                    site, titled = None, self._titles[text]
                    continue
            if site:
                site.rows.append(row)
                if len(site.rows) > limits.MAX_TABLE_ROWS:
                    raise Unreadable(f"A table is over the limit of {limits.MAX_TABLE_ROWS:,} rows.")

    def _header(
        self, sheet: Sheet, row: int, texts: list[tuple[int, str]], titled: Table | None, above: Site | None
    ) -> Site | None:
        if len(texts) < 2:
            return None
        candidates = []
        for table in self._lists:
            columns: dict[str, list[int]] = {}
            for column, text in texts:
                if header := self._headers[table.id].get(text):
                    columns.setdefault(header, []).append(column)
            share = len(columns) / len(table.columns)
            if (
                len(columns) > len(table.key)
                and columns.keys() >= set(table.key)
                and (share > 0.5 or table is titled)
            ):
                fit = (table is titled, len(columns), share, squeezed(table.sheet) == squeezed(sheet.name))
                candidates.append(((*fit, not self.sites[table.id]), table, columns))
        if not candidates:
            return None
        _, table, columns = max(candidates, key=lambda candidate: candidate[0])
        if above and above.columns == columns and any(above is site for site in self.sites[table.id]):
            above.repeats.append(row)
            return above
        return self._add(table, Site(sheet, row, columns, titled=table is titled))

    def _label(self, form: Table, sheet: Sheet, row: int, column: int, label: str) -> None:
        sites = self.sites[form.id]
        if not sites or sites[-1].sheet is not sheet or label in sites[-1].labels:
            self._add(form, Site(sheet, row))
        sites[-1].labels[label] = row, column

    def _add(self, table: Table, site: Site) -> Site:
        self.sites[table.id].append(site)
        if len(self.sites[table.id]) > limits.MAX_TABLE_COPIES:
            raise Unreadable(f'"{table.title}" is there over {limits.MAX_TABLE_COPIES} times. Keep one copy.')
        return site


def _known_texts(cells: dict[int, Value | Formula], known: set[str]) -> list[tuple[int, str]]:
    return [(x, found) for x, cell in cells.items() if type(cell) is str and (found := spelling(cell, known))]


def _stands_alone(site: Site, row: int, column: int) -> bool:
    """Inside a list, words that match a title may be an item's key."""
    last = max(max(columns) for columns in site.columns.values())
    return not any(column < x <= last for x in site.sheet.visible[row])


def locate(book: Workbook, tables: Sequence[Table]) -> dict[str, list[Site]]:
    """Every visible copy of each table, by its id."""
    finder = _Finder(book, tables)
    for sheet in book.sheets:
        finder.scan(sheet)
    return finder.sites


def copies(table: Table, sites: list[Site]) -> list[Site]:
    """Those that are the table, and not the preparer's own workings under the same headers or labels."""
    if not table.key:  # labels are found only under their title, if the workbook has it
        homes = {site.sheet for site in sites if len(site.labels) == len(table.columns)}
        return [site for site in sites if site.sheet in homes]
    needed = {column.header for column in table.columns if column.type != "text"}
    whole = [site for site in sites if needed <= site.columns.keys()]
    homes = {site.sheet for site in whole if site.titled}
    return [site for site in whole if site.sheet in homes or (homes and _continues(table, site))]


def _continues(table: Table, site: Site) -> bool:
    """Whether it says that it is more of the table, or has the same columns and no title of its own."""
    heading, sheet = site.heading, words(site.sheet.name)
    if (
        _CONTINUED.search(f"{heading} {sheet}")
        or heading.startswith("more ")
        or words(table.title) in heading
    ):
        return True
    return not site.has_other_columns and (not heading or sheet.rstrip("0123456789 ") == words(table.sheet))
