"""The tables and forms of a workpaper, as a procedure fills them in. Nothing here touches the file."""

import datetime as dt
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from . import figures
from .read_office import text
from .reading import Reading, Record

REFERENCE = re.compile(r"\[([^\]]+)\]")


@dataclass(frozen=True)
class Formula:
    """A live formula over other cells of the same row or form: `Formula("[Per books] - [Per bank]")`."""

    text: str


@dataclass(frozen=True)
class Total:
    """A live sum of a column, to be written on any sheet."""

    table: "Schedule"
    column: str


Entry = str | bool | int | float | Decimal | dt.date | Reading | Sequence[Reading] | Formula | Total | None
"""Money is in dollars and a rate is a fraction. A document is written as its path, a bool as Yes or No."""


@dataclass(frozen=True)
class Column:
    """A column of a table or a line of a form, as the template formats it."""

    position: int
    number_format: str = "General"
    figure: bool = False
    choices: Sequence[str] = ()
    formula: str = ""

    @property
    def holds_money(self) -> bool:
        return "#,##0.00" in self.number_format

    @property
    def holds_date(self) -> bool:
        return "yy" in self.number_format.lower()


class Row(Record):
    """A row or a form. Indexing it reads what the template gave or the procedure has written."""

    def __init__(self, columns: Mapping[str, Column], given: Mapping[str, object]) -> None:
        super().__init__({name: text(given.get(name)) for name in columns})
        self.columns = columns
        self.given = {name for name, value in self.cells.items() if value}
        self.entries: dict[str, Entry] = {}

    def fill(self, entries: Mapping[str, Entry]) -> "Row":
        for name, entry in entries.items():
            if name not in self.columns:
                raise KeyError(f"The template has no {name!r} here, only {list(self.columns)}")
            if isinstance(entry, bool):
                entry = "Yes" if entry else "No"
            choices = self.columns[name].choices
            if choices and entry and entry not in choices:
                raise ValueError(f"{name} offers {choices}, not {entry!r}")
            self.entries[name] = entry
            if isinstance(entry, Decimal):
                self.cells[name] = f"{entry:f}"
            else:
                self.cells[name] = text(entry) if isinstance(entry, str | int | float | dt.date) else ""
        return self

    def formula(self, name: str) -> str:
        """A column that the template derives is kept live wherever its inputs are all there."""
        if isinstance(entry := self.entries.get(name), Formula):
            return entry.text
        formula = self.columns[name].formula
        withheld = name in self.given or (name in self.entries and entry is None)
        return formula if not withheld and all(map(self.has, REFERENCE.findall(formula))) else ""

    def has(self, name: str) -> bool:
        written = name in self.given or self.entries.get(name) not in (None, "")
        return written or bool(self.formula(name))


@dataclass(eq=False)
class Schedule:
    """A table. Left with no rows, it says `No items`."""

    sheet: str
    columns: Mapping[str, Column]
    first: int
    """The worksheet row under the header."""
    room: int
    """How many rows the template has ruled."""
    totalled: bool
    rows: list[Row] = field(default_factory=list)

    def __iter__(self) -> Iterator[Row]:
        return iter(list(self.rows))

    def add(self, entries: Mapping[str, Entry]) -> Row:
        self.rows.append(Row(self.columns, {}).fill(entries))
        return self.rows[-1]

    def by(self, column: str) -> dict[str, Row]:
        return {row[column]: row for row in self.rows}

    def sum(self, column: str) -> Decimal:
        """What the figures written in a column come to."""
        if any(row.has(column) and not row[column] for row in self.rows):
            raise ValueError(f"{column} has formulas with no figure to add: write the figures as well")
        return sum((row.number(column) for row in self.rows), figures.ZERO)

    def total(self, column: str) -> Total:
        """The same as a live formula, for another table or form."""
        return Total(self, column)
