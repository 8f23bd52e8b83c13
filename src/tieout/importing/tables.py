"""From what was filled in on a page to the tables of a task, with their answers."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from tieout.grading.columns import as_text
from tieout.grading.key import BLANK, Scalar
from tieout.grading.words import SIGN_OFF, squeezed, words
from tieout.grading.workbook import Fault, Formula, address, column_letters
from tieout.importing.keys import key_columns
from tieout.importing.kinds import NARRATIVE, SIGNED, TICKMARK, Kind, Reader
from tieout.importing.lists import Listing, listings
from tieout.importing.pages import Entry, Line, Page
from tieout.tasks.anchoring import label_of

Offered = Callable[[int, int], Sequence[str]]
"""The drop-down of the template's cell at a row and column."""
Answer = Scalar | list[Scalar]
_ONE_SIDE = re.compile(r"\b(?:debits?|credits?|dr|cr)\b", re.I)


@dataclass
class Found:
    """A list, or with no key the page's labelled cells."""

    title: str
    sheet: str
    columns: dict[str, tuple[str, Kind]] = field(default_factory=dict)
    """By header, its letters or its cell, and its kind."""
    answers: list[dict[str, Answer]] = field(default_factory=list)
    key: list[str] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)
    given: bool = False
    """Whether the template gives all its items."""
    adds_up: bool = False


class Survey:
    def __init__(self, page: Page, reader: Reader, offered: Offered) -> None:
        self._page, self._reader, self._offered = page, reader, offered
        self._seen: set[Entry] = set()
        self.left_out: dict[str, list[str]] = {}
        """By reason, the cells of the completed copy."""
        found = list(listings(page))
        lists = [table for listing in found if (table := self._list(listing))]
        form = self._form(found)
        self.tables = [*lists, form] if form.columns else lists

    def _leave(self, reason: str, entries: Sequence[Entry]) -> None:
        self._seen.update(entries)
        for entry in entries:
            self.left_out.setdefault(reason, []).append(entry.address)

    def _cells(self, listing: Listing, column: int) -> list[Entry | None]:
        """What each item has there, whether it was given or filled in."""

        def cell(line: Line) -> Entry | None:
            given = None if line.inserted else self._page.template.get(line.source, column)
            if column in line.entries or given is None or isinstance(given, Formula):
                return line.entries.get(column)
            return Entry(
                line.row, column, given, self._page.template.style(line.source, column).number_format
            )

        return [cell(line) for line in listing.items]

    def _list(self, listing: Listing) -> Found | None:
        """None where it is better taken cell by cell, or cannot be taken."""
        cells = {x: own for x in listing.headers if any(own := self._cells(listing, x)) and listing.rows}
        filled = {x: [line.entries[x] for line in listing.items if x in line.entries] for x in cells}
        read = {x: self._kind(listing, x, own) for x, own in cells.items()}
        graded = [x for x, kind in read.items() if isinstance(kind, Kind) and filled[x]]
        # Narrative is not graded, but it can name a row.
        kinds = {
            x: kind
            for x, own in read.items()
            if isinstance(kind := Kind("text") if own == NARRATIVE else own, Kind)
        }
        given = [x for x in kinds if len(filled[x]) < len(listing.items) and all(cells[x])]
        values = {x: [self._plain(entry, kind) for entry in cells[x]] for x, kind in kinds.items()}
        is_mixed = any(sum(self._reader.answer(e, kinds[x]) is None for e in filled[x]) > 1 for x in graded)
        if not any(kinds[x].type not in ("name", "date") for x in graded) or (given and is_mixed):
            return None
        one_sided = sum(kinds[x].type == "money" and None in cells[x] for x in graded) > 1
        key, adds_up = key_columns(
            {x: kinds[x] for x in given or kinds}, values, graded, one_sided and not given
        )
        if not key:
            if not given:
                self._leave(
                    "in a list whose rows nothing tells apart", [e for own in filled.values() for e in own]
                )
            return None
        table = Found(listing.title, self._page.name, rows=listing.rows, adds_up=adds_up)
        table.key = [listing.headers[x] for x in key]
        table.given = not any(filled[x] for x in key) and len(listing.rows) == len(listing.items)
        table.answers = [{} for _ in listing.items]
        for x, header in ((x, listing.headers[x]) for x in cells):
            if x not in (*key, *graded):
                self._leave(str(read[x]), filled[x])
                continue
            table.columns[header] = column_letters(x), kinds[x]
            for row, line, cell in zip(table.answers, listing.items, cells[x], strict=True):
                if (
                    answer := self._answer(cell if x in key else line.entries.get(x), kinds[x], header)
                ) is not None:
                    row[header] = answer
        return _summed(table) if adds_up else table

    def _kind(self, listing: Listing, column: int, cells: list[Entry | None]) -> Kind | str:
        if _numbers_the_rows(cells):
            return "a row number"
        offered = self._offered(listing.rows[0], column)
        return self._reader.kind(listing.headers[column], list(filter(None, cells)), offered, listed=True)

    def _plain(self, entry: Entry | None, kind: Kind) -> str:
        answer = self._reader.answer(entry, kind) if entry else None
        return "" if answer in (None, BLANK) else squeezed(str(answer))

    def _answer(self, entry: Entry | None, kind: Kind, header: str = "") -> Answer | None:
        if entry is None:
            return [0, BLANK] if kind.type == "money" and _ONE_SIDE.search(header) else None
        answer = self._reader.answer(entry, kind)
        if isinstance(entry.value, Fault):
            self._leave(entry.value.explain(), [entry])
        elif answer is None:
            what = "amount" if kind.type == "money" else kind.type
            self._leave(f"it is no {what}, as the rest of its column is", [entry])
        self._seen.add(entry)
        return answer

    def _form(self, found: list[Listing]) -> Found:
        form = Found(f"{self._page.name}: labelled cells", self._page.name, answers=[{}])
        for line in self._page.lines:
            signed = any(
                SIGN_OFF.match(words(text)) and "date" not in words(text) for text in line.printed.values()
            )
            for entry in (entry for entry in line.entries.values() if entry not in self._seen):
                label = self._label(line, entry)
                kind = self._reader.kind(
                    label, [entry], self._offered(line.source, entry.column), listed=False
                )
                if not label:
                    kind = kind if kind in (NARRATIVE, TICKMARK) else "under no header and beside no label"
                elif signed and isinstance(kind, Kind) and kind.type in ("date", "name"):
                    kind = SIGNED
                if isinstance(kind, str):
                    self._leave(kind, [entry])
                elif (answer := self._answer(entry, kind)) is not None:
                    above = next(
                        (each.headers.get(entry.column) for each in found if line in each.under), None
                    )
                    name = f"{label}, {above}" if above and len(line.entries) > 1 else label
                    cell = address(line.source, entry.column)
                    name += f" ({cell})" * (name.casefold() in map(str.casefold, form.columns))
                    form.columns[name], form.answers[0][name] = (cell, kind), answer
        return form

    def _label(self, line: Line, entry: Entry) -> str:
        """One above counts where it is the line's first entry, or where each entry has one."""
        sheet = self._page.template
        place = None if line.inserted else label_of(sheet, line.source, entry.column)
        if place is None:
            return ""
        each_has_one = (
            place[0] == line.source - 1 and line.entries.keys() <= self._page.printed(place[0]).keys()
        )
        if place[0] != line.source and entry.column != min(line.entries) and not each_has_one:
            return ""
        return " ".join(str(sheet.get(*place)).split()).rstrip(":")[:120]


def _numbers_the_rows(cells: list[Entry | None]) -> bool:
    numbers = [as_text(each.value).strip(" .)") if each else "" for each in cells]
    return numbers == [str(n) for n in range(1, len(numbers) + 1)]


def _summed(table: Found) -> Found:
    """The lines of an entry that share an account are one row of the key."""
    amounts = [header for header, (_, kind) in table.columns.items() if kind.type == "money"]
    rows: dict[str, dict[str, float]] = {}
    for answer in table.answers:
        totals = rows.setdefault(str(answer[table.key[0]]), dict.fromkeys(amounts, 0.0))
        for header in amounts:
            totals[header] += own if isinstance(own := answer.get(header), int | float) else 0
    answers: list[dict[str, Answer]] = [
        {table.key[0]: name} | {header: round(total, 2) or [0, BLANK] for header, total in totals.items()}
        for name, totals in rows.items()
    ]
    return replace(table, answers=answers, columns={h: table.columns[h] for h in (*table.key, *amounts)})
