"""A document as it was read: its fields, paragraphs and tables."""

import datetime as dt
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from . import figures


class Missing(LookupError):
    """Evidence that the procedure cannot go on without."""


class Record:
    """Text by label: a row of a table, the fields of a document or a row of the workpaper."""

    def __init__(self, cells: dict[str, str]) -> None:
        self.cells = cells

    def __repr__(self) -> str:
        return repr(self.cells)

    def __contains__(self, label: str) -> bool:
        return label in self.cells

    def __getitem__(self, label: str) -> str:
        if label not in self.cells:
            raise KeyError(f"No {label!r} in {self!r}")
        return self.cells[label]

    def get(self, label: str) -> str:
        return self.cells.get(label, "")

    def money(self, label: str) -> Decimal:
        """In dollars. An empty cell is zero."""
        return figures.cents(figures.figure(self[label]))

    def number(self, label: str) -> Decimal:
        """A quantity, or a rate as a fraction."""
        return figures.figure(self[label])

    def date(self, label: str) -> dt.date:
        return figures.day(self[label])

    def time(self, label: str) -> dt.datetime:
        return figures.moment(self[label])


@dataclass
class Listing:
    """A table. A group's heading is put back in each of its rows, and subtotals are left out."""

    title: str
    columns: list[str]
    rows: list[Record] = field(default_factory=list)
    total: Record = field(default_factory=lambda: Record({}))
    """The total that the document prints, which need not be the sum of its rows."""
    _group: dict[str, str] = field(default_factory=dict)

    def __iter__(self) -> Iterator[Record]:
        return iter(self.rows)

    def sum(self, column: str) -> Decimal:
        return sum((row.number(column) for row in self.rows), figures.ZERO)

    def by(self, column: str) -> dict[str, Record]:
        """The rows by a column that identifies them. Of two rows with one value, the last is kept."""
        return {row[column]: row for row in self.rows}

    def grouped(self, column: str) -> dict[str, list[Record]]:
        groups: dict[str, list[Record]] = {}
        for row in self.rows:
            groups.setdefault(row[column], []).append(row)
        return groups

    def take(self, cells: list[str]) -> None:
        """Add the next printed line."""
        first, alone = cells[0], not any(cells[1:])
        record = dict(zip(self.columns, cells, strict=False))
        if first == "Total":
            self.total = Record(record)
        elif alone and ": " in first:
            name, _, value = first.partition(": ")
            self._group = {name: value}
        elif first != "Subtotal" and not (alone and first == "(none)"):
            self.rows.append(Record(self._group | record))


@dataclass
class Heading:
    text: str


@dataclass
class Field:
    label: str
    value: str


@dataclass
class StampedText:
    text: str


Part = str | Heading | Field | Listing | StampedText


def prose(text: str) -> str | StampedText:
    """A paragraph of a format in which a stamp is typed between stars."""
    return StampedText(text.strip("* ")) if text.startswith("***") else text.removeprefix("• ")


class Reading(Record):
    """A document, or a section of one. Index it for a field; write it in a cell to cite it."""

    def __init__(self, path: str, issuer: str, title: str, dated: dt.date, parts: Iterable[Part]) -> None:
        self.path, self.issuer, self.title, self.dated = path, issuer, title, dated
        self.parts = list(parts)
        # Of two fields with one label, the first is kept; `section` reaches the other.
        super().__init__({p.label: p.value for p in reversed(self.parts) if isinstance(p, Field)})
        self.paragraphs = [part for part in self.parts if isinstance(part, str)]
        self.tables = [part for part in self.parts if isinstance(part, Listing)]
        self.text = "\n".join(self.paragraphs)

    def __repr__(self) -> str:
        return f"{self.path}, whose fields are {list(self.cells)}"

    def table(self, name: str = "") -> Listing:
        """The table with this title, or else with this column. With no name, the first."""
        titled = [table for table in self.tables if table.title == name or not name]
        for table in titled or [table for table in self.tables if name in table.columns]:
            return table
        raise KeyError(f"{self.path} has no table {name!r}: {[(t.title, t.columns) for t in self.tables]}")

    def sections(self) -> list["Reading"]:
        """What stands under each heading or on each worksheet, with the heading for a title."""
        starts = [index for index, part in enumerate(self.parts) if isinstance(part, Heading)]
        return [
            Reading(self.path, self.issuer, heading.text, self.dated, self.parts[start + 1 : end])
            for start, end in zip(starts, [*starts[1:], None], strict=False)
            if isinstance(heading := self.parts[start], Heading)
        ]

    def section(self, words: str) -> "Reading":
        """The section with this heading, or else the first whose heading holds these words."""
        found = [section for section in self.sections() if words.casefold() in section.title.casefold()]
        if not found:
            raise KeyError(f"{self.path} has no section {words!r}")
        return next((section for section in found if section.title == words), found[0])

    def saying(self, *phrases: str) -> str:
        """The first paragraph that holds all these phrases, or an empty string."""
        holds = (text for text in self.paragraphs if all(p.casefold() in text.casefold() for p in phrases))
        return next(holds, "")

    def stamp(self, word: str) -> str:
        """The whole text of the stamp that starts with this word, or an empty string."""
        stamps = (part.text for part in self.parts if isinstance(part, StampedText))
        return next((text for text in stamps if text.startswith(word.upper())), "")

    @property
    def signers(self) -> list[str]:
        return [text.removeprefix("/s/ ") for text in self.paragraphs if text.startswith("/s/ ")]
