"""From what was filled in on a page to the tables of a task, with their answers."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from tieout.grading.columns import as_text
from tieout.grading.key import BLANK, Scalar
from tieout.grading.words import squeezed
from tieout.grading.workbook import Fault, Formula, address, column_letters
from tieout.importing.kinds import NARRATIVE, Kind, Reader
from tieout.importing.lists import Listing, listings
from tieout.importing.pages import Entry, Line, Page
from tieout.tasks.anchoring import label_of

Offered = Callable[[int, int], Sequence[str]]
"""The drop-down of the template's cell at a row and column."""
Answer = Scalar | list[Scalar]
_KEY_TYPES = ("id", "name", "text", "document", "date", "choice", "money", "number")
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
        self.left_out.setdefault(reason, []).extend(entry.address for entry in entries)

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
        cells = {x: self._cells(listing, x) for x in listing.headers}
        kinds = {
            x: self._reader.kind(listing.headers[x], present, self._offered(listing.rows[0], x), listed=True)
            for x, own in cells.items()
            if (present := [each for each in own if each]) and listing.rows
        }
        filled = {x: [line.entries[x] for line in listing.items if x in line.entries] for x in kinds}
        for x in [x for x in kinds if _numbers_the_rows(cells[x])]:
            kinds[x] = "a row number"
        given = [x for x in kinds if any(x in line.printed for line in listing.items) or not filled[x]]
        given = (
            given
            if any(x in line.printed for x in given for line in listing.items)
            or any(isinstance(kind := kinds[x], Kind) and kind.type == "id" for x in given)
            else []
        )
        # Words that the template gives, or that are all there is, can name a row.
        usable = {x: Kind("text") if kind == NARRATIVE else kind for x, kind in kinds.items()}
        graded = {x: kind for x, kind in kinds.items() if isinstance(kind, Kind) and filled[x]}
        key, adds_up = self._key(
            {x: k for x, k in usable.items() if isinstance(k, Kind) and (x in given or not given)},
            cells,
            graded,
            bool(given),
        )
        if not key or not graded.keys() - set(key):
            if not given:
                why = "in a list whose rows nothing tells apart" if graded else NARRATIVE
                self._leave(why, [entry for own in filled.values() for entry in own])
            return None  # where items are given, each cell is then taken by its label
        columns = {
            x: kind for x in kinds if (x in key or x in graded) and isinstance(kind := usable[x], Kind)
        }
        table = Found(listing.title, self._page.name, rows=listing.rows, adds_up=adds_up)
        table.key = [listing.headers[x] for x in key]
        table.columns = {listing.headers[x]: (column_letters(x), kind) for x, kind in columns.items()}
        table.given = (
            bool(given) and not any(filled[x] for x in key) and len(listing.rows) == len(listing.items)
        )
        for at, line in enumerate(listing.items):
            own = {x: cells[x][at] if x in key else line.entries.get(x) for x in columns}
            answers = {
                listing.headers[x]: self._answer(entry, columns[x], listing.headers[x])
                for x, entry in own.items()
            }
            table.answers.append({header: each for header, each in answers.items() if each is not None})
        for x, kind in kinds.items():
            if x not in columns and filled[x]:
                self._leave(str(kind), filled[x])
        return _summed(table) if adds_up else table

    def _key(
        self,
        candidates: dict[int, Kind],
        cells: dict[int, list[Entry | None]],
        graded: dict[int, Kind],
        given: bool,
    ) -> tuple[list[int], bool]:
        """The fewest columns that tell the rows apart, and whether rows that share them have to be added."""
        values = {
            x: [squeezed(str((each and self._reader.answer(each, kind)) or "")) for each in cells[x]]
            for x, kind in candidates.items()
            if kind.type in _KEY_TYPES
        }
        whole = sorted(
            (x for x in values if all(values[x]) and squeezed(BLANK) not in values[x]),
            key=lambda x: _KEY_TYPES.index(candidates[x].type),
        )
        firm = [x for x in whole if given or candidates[x].type in ("id", "name")]
        sided = sum(kind.type == "money" and None in cells[x] for x, kind in graded.items()) > 1
        for columns in ([x] for x in firm), map(list, combinations(firm, 2)):
            for key in columns:
                if len(set(zip(*(values[x] for x in key), strict=True))) == len(values[key[0]]):
                    return key, False
        if sided and firm and not given:
            return [max(firm, key=lambda x: len(set(values[x])))], True
        for key in (list(each) for count in (1, 2) for each in combinations(whole, count)):
            if len(set(zip(*(values[x] for x in key), strict=True))) == len(
                values[key[0]]
            ) and graded.keys() - set(key):
                return key, False
        return [], False

    def _answer(self, entry: Entry | None, kind: Kind, header: str = "") -> Answer | None:
        if entry is None:
            return [0, BLANK] if kind.type == "money" and _ONE_SIDE.search(header) else None
        answer = self._reader.answer(entry, kind)
        if answer is None:
            fault = (
                entry.value.explain()
                if isinstance(entry.value, Fault)
                else f"not a {kind.type}, as its column is"
            )
            self._leave(fault, [entry])
        self._seen.add(entry)
        return answer

    def _form(self, found: list[Listing]) -> Found:
        sheet, form = (
            self._page.template,
            Found(f"{self._page.name}: labelled cells", self._page.name, answers=[{}]),
        )
        for line, entry in ((line, entry) for line in self._page.lines for entry in line.entries.values()):
            if entry in self._seen:
                continue
            place = None if line.inserted else label_of(sheet, line.source, entry.column)
            if place is None or (
                place[0] != line.source
                and line.entries.keys() & range(entry.column)
                and not _is_across(self._page, place, line)
            ):
                prose = isinstance(entry.value, str) and len(entry.value.split()) > 3
                self._leave(NARRATIVE if prose else "under no header and beside no label", [entry])
                continue
            label = " ".join(as_text(sheet.get(*place)).split()).rstrip(":")[:120]  # type: ignore[arg-type]
            above = next((each.headers.get(entry.column) for each in found if line in each.under), None)
            kind = self._reader.kind(label, [entry], self._offered(line.source, entry.column), listed=False)
            if isinstance(kind, str):
                self._leave(kind, [entry])
            elif (answer := self._answer(entry, kind)) is not None:
                cell, several = (
                    address(line.source, entry.column),
                    sum(isinstance(e.value, float) for e in line.entries.values()) > 1,
                )
                name = f"{label}, {above}" if above and several else label
                name = f"{name} ({cell})" if name.casefold() in map(str.casefold, form.columns) else name
                form.columns[name], form.answers[0][name] = (cell, kind), answer
        return form


def _is_across(page: Page, place: tuple[int, int], line: Line) -> bool:
    """Labels in a row, with one answer under each."""
    return place[0] == line.source - 1 and line.entries.keys() <= page.printed(place[0]).keys()


def _numbers_the_rows(cells: list[Entry | None]) -> bool:
    numbers = [as_text(each.value).strip(" .)") if each else "" for each in cells]
    return len(numbers) > 1 and numbers == [str(n) for n in range(1, len(numbers) + 1)]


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
