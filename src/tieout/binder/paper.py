"""What a document says, apart from how it looks. A paper is a sequence of blocks, in any file format."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import date
from typing import Literal, TypeVar

from tieout.company.arithmetic import float_sum

Row = TypeVar("Row")


@dataclass(frozen=True, slots=True)
class Number:
    """A quantity, a count or hours. A bare `int` is always money."""

    value: float
    places: int = 0


@dataclass(frozen=True, slots=True)
class Percent:
    """A rate, given as a fraction: 0.0525 prints as 5.25%."""

    value: float
    places: int = 2


Value = str | int | date | Number | Percent | None
"""Text, money in cents, a date or a time, a number, a rate, or an empty cell."""


@dataclass(frozen=True, slots=True)
class To:
    """The addressee, with its address from the graph."""

    name: str
    label: str = "To"


@dataclass(frozen=True, slots=True)
class Fields:
    """Labelled values. One whose value is None is left out."""

    values: Mapping[str, Value]


@dataclass(frozen=True, slots=True)
class Heading:
    """Starts a section."""

    text: str


@dataclass(frozen=True, slots=True)
class Sheet:
    """Starts a worksheet in a workbook, and a section in any other format."""

    name: str


@dataclass(frozen=True, slots=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True, slots=True)
class Signature:
    name: str
    role: str = ""


@dataclass(frozen=True, slots=True)
class InkStamp:
    """Such as RECEIVED, PAID or DRAFT."""

    word: str
    dated: date | None = None
    by: str = ""


class Bold(tuple[Value, ...]):
    """A row that stands out, such as gross profit. It holds its own figures, and no total counts it."""


@dataclass(frozen=True, slots=True)
class Line:
    """A row of a table as it is printed."""

    role: Literal["row", "bold", "group", "subtotal", "total"]
    cells: Sequence[Value]


@dataclass(frozen=True, slots=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[Value]]
    _: KW_ONLY
    title: str = ""
    total: Sequence[str] = ()
    """The columns to foot. In a workbook the totals are formulas."""
    group_by: str = ""
    """A column to print as headings, each over its rows and their subtotal."""

    def __post_init__(self) -> None:
        for column in [*self.total, *filter(None, [self.group_by])]:
            if column not in self.columns:
                raise ValueError(f"{column!r} is not among the columns {list(self.columns)}")
        header = self.header
        if len(header) < 2 or len(set(header)) < len(header) or not all(header) or header[0] in self.total:
            raise ValueError(f"{header} must be two or more distinct names, the first of them not totalled")
        for row in self.rows:
            if len(row) != len(self.columns):
                raise ValueError(f"The row {row} does not fit the columns {list(self.columns)}")

    @property
    def header(self) -> list[str]:
        return [column for column in self.columns if column != self.group_by]

    def lines(self) -> Iterator[Line]:
        """Everything under the header, in order."""
        groups: dict[Value, list[Line]] = {}
        at = self.columns.index(self.group_by) if self.group_by else None
        for row in self.rows:
            group, cells = (None, row) if at is None else (row[at], [*row[:at], *row[at + 1 :]])
            groups.setdefault(group, []).append(Line("bold" if isinstance(row, Bold) else "row", cells))
        blanks = [None] * (len(self.header) - 1)
        if not groups:
            yield Line("row", ["(none)", *blanks])
        for group, lines in groups.items():
            if self.group_by:
                yield Line("group", [f"{self.group_by}: {group}", *blanks])
            yield from lines
            if self.group_by and self.total:
                yield Line("subtotal", ["Subtotal", *self._footed(lines)])
        if self.total:
            yield Line("total", ["Total", *self._footed([line for part in groups.values() for line in part])])

    def _footed(self, lines: list[Line]) -> list[Value]:
        return [
            _sum([line.cells[index] for line in lines if line.role == "row"]) if name in self.total else None
            for index, name in enumerate(self.header)
            if index
        ]


def _sum(cells: list[Value]) -> Value:
    if numbers := [cell for cell in cells if isinstance(cell, Number)]:
        places = max(number.places for number in numbers)
        total = float_sum(round(number.value, number.places) for number in numbers)
        return Number(round(total, places), places)
    return sum(cell for cell in cells if isinstance(cell, int))


Block = str | To | Fields | Heading | Sheet | Bullets | Table | Signature | InkStamp
"""A string is a paragraph."""

Paper = Iterable[Block]
"""What a renderer returns or yields. The letterhead, title, date and footer come from the `Document`."""


def one(rows: Iterable[Row], **attributes: object) -> Row:
    """The row that a document is about: `one(invoices, number=document.subject)`."""
    found = [row for row in rows if all(getattr(row, name) == value for name, value in attributes.items())]
    if len(found) != 1:
        raise LookupError(f"{len(found)} rows have {attributes}, where one should")
    return found[0]
