"""Read a cell by its column's type, and say whether two cells give one answer."""

import re
from collections.abc import Callable, Iterable
from datetime import date
from functools import cached_property
from typing import Any

from tieout.grading import figures
from tieout.grading.choices import Choices
from tieout.grading.citations import MOST_FILES, Citation, binder_of
from tieout.grading.formats import general
from tieout.grading.identity import Ids, Names
from tieout.grading.key import ANY, BLANK, Column, Key, Scalar
from tieout.grading.words import unmarked, words
from tieout.grading.workbook import Fault, Value, serial_date

Entry = Value | int | date
"""What a cell of a table holds, once its formula is computed and its date format applied."""
Reading = float | str | date | Citation | frozenset[str]
"""What an entry means in its column. Entries that mean the same have equal readings."""

_FIGURES = {"money": figures.read_money, "number": figures.read_number, "percent": figures.read_percent}
_EVIDENCE = re.compile(r"\d[.,/]\d|\$ ?\d|(?<![\w-])\d{3}|\d{4}-\d\d|\w\.(?:pdf|xlsx|csv|docx|txt)\b")
_LIMIT = re.compile(r"\b(?:required|requirement|limit|threshold|minimum|maximum|min|max|cap|floor)\b")
_WANTED = {
    "id": "one id",
    "name": "one name",
    "text": "words",
    "money": "one amount",
    "number": "one number",
    "percent": "one rate",
    "date": "one date, month first",
    "document": "a plain citation of the binder's files",
}


def as_text(entry: Entry) -> str:
    match entry:
        case str():
            return entry
        case None:
            return ""
        case bool():
            return str(entry).upper()
        case date():
            return entry.isoformat()
        case Fault():
            return entry.text
    return general(entry)


def is_empty(entry: Entry) -> bool:
    return entry is None or (isinstance(entry, str) and not entry.strip())


def opening(text: str) -> tuple[str, str]:
    """The words of its first clause, and the remark that follows."""
    head, *remark = re.split(r"[,;:(\n–—]|\s-|-\s|\.\s", unmarked(text).lstrip("(-–— "), maxsplit=1)
    return words(head), "".join(remark)


class ColumnReader:
    """One column's rules. `known` are the values by which an id or a name is recognized."""

    def __init__(self, column: Column, key: Key, known: Iterable[Scalar]) -> None:
        self.column = column
        self.type = column.type
        self.is_figure = column.type in _FIGURES
        self._key, self._known, self._wordings = key, known, key.rules.wordings
        self._readings: dict[str, Reading | None] = {}
        self._blanks: dict[str, bool] = {}

    @cached_property
    def tolerance(self) -> float:
        stated = self.column.tolerance
        return getattr(self._key.rules.tolerances, self.type, 0.0) if stated is None else stated

    @cached_property
    def _texts(self) -> list[str]:
        return [as_text(value) for value in dict.fromkeys(self._known) if value not in (BLANK, ANY)]

    @cached_property
    def _blank_wordings(self) -> tuple[str, ...]:
        return tuple(map(words, self._wordings.blank))

    @cached_property
    def ids(self) -> Ids:
        return Ids(self._texts, self._wordings.id_labels)

    @cached_property
    def names(self) -> Names:
        return Names(self._texts, self._wordings.legal_suffixes)

    @cached_property
    def choices(self) -> Choices:
        return Choices(self.column.choices, self._wordings, binder_of(tuple(self._key.binder)))

    @cached_property
    def _read_text(self) -> Callable[[str], Reading | None]:
        match self.type:
            case "id":
                return self.ids.listed if self.column.many else self.ids.identify
            case "name":
                return self.names.identify
            case "choice":
                return self.choices.read
            case "document":
                return binder_of(tuple(self._key.binder or sorted(self._texts))).cited
            case "text":
                return words
        return self._read_figure

    def _read_figure(self, text: str) -> float | date | None:
        read = figures.read_date if self.type == "date" else _FIGURES[self.type]
        if (figure := read(text)) is not None:
            return figure
        # A limit may be stated as one. Anywhere else, "≥ 1.15" is a figure that was not worked out.
        is_limit = self.is_figure and _LIMIT.search(words(self.column.header))
        return read(figures.BOUND.sub("", unmarked(text)[:100]) if is_limit else unmarked(text))

    def read(self, entry: Entry) -> Reading | None:
        """None where the entry is empty, or is not one value of this type."""
        if not isinstance(entry, str):
            if self.is_figure:
                return entry if isinstance(entry, float | int) and not isinstance(entry, bool) else None
            if entry is None or isinstance(entry, Fault):
                return None
            if self.type == "date" and not isinstance(entry, bool):
                return entry if isinstance(entry, date) else serial_date(entry)
            entry = as_text(entry)
        if entry not in self._readings:
            reading = self._read_text(entry)
            self._readings[entry] = None if reading in ("", frozenset()) else reading
        return self._readings[entry]

    def is_blank(self, entry: Entry) -> bool:
        """Whether the entry claims nothing: it is empty, a dash, or N/A with no figure or file after it."""
        if not isinstance(entry, str):
            return entry is None
        if entry not in self._blanks:
            if self.type == "choice" and (choice := self.read(entry)):
                blank = words(str(choice)) in ("n a", "not applicable")
            elif words(entry[:60]).startswith(self._blank_wordings):
                head, remark = opening(entry)
                blank = head in self._blank_wordings and not _EVIDENCE.search(remark)
            else:
                blank = not entry.strip() or (len(entry) < 12 and not words(entry) and figures.is_dash(entry))
            self._blanks[entry] = blank or entry == "-0-"
        return self._blanks[entry]

    def doubt(self, entry: Entry) -> str:
        """Why a filled cell is not plainly one value of the column's type, if it is not."""
        reading, text = self.read(entry), as_text(entry)
        if isinstance(reading, Citation):
            if reading.unknown and not self._key.lacks_requests:
                return f"{reading.unknown[0][:80]} is not in the binder"
            many = len(reading.files) + len(reading.unknown) > MOST_FILES and not self.column.many
            return f"it cites over {MOST_FILES} files" * many
        if self.type == "id" and self.column.many:
            return "it is not a list of ids" * (not reading or not all(map(self.ids.is_one, Ids.parts(text))))
        if reading is None and self.type == "choice":
            return f"it is not plainly one of: {' / '.join(self.column.choices)}"
        named = {"id": lambda: self.ids.is_one(text), "name": lambda: self.names.is_one(text)}.get(self.type)
        return f"it is not {_WANTED[self.type]}" if reading is None or (named and not named()) else ""

    def same(self, one: Any, other: Any) -> bool:
        """Whether two readings are one answer."""
        if one is None or other is None:
            return False
        if self.is_figure:
            # The slack keeps a difference of exactly the tolerance inside it, despite binary fractions.
            return bool(abs(one - other) <= self.tolerance + 1e-12 + abs(one) * 1e-15)
        if self.type == "document":
            few = self.column.many or len(other.files) <= MOST_FILES
            return bool(one.files & other.files) and not other.unknown and few
        return bool(one == other)

    def matches(self, expected: Scalar | list[Scalar], entry: Entry) -> bool:
        if expected == entry and type(entry) is (float if self.is_figure else str) and expected != BLANK:
            return True
        if type(entry) is date and expected == entry.isoformat():
            return True
        if isinstance(expected, list):
            return (type(entry) is str and entry != BLANK and entry in expected) or any(
                self.matches(member, entry) for member in expected
            )
        if expected == BLANK:
            return self.is_blank(entry)
        return expected == ANY or self.same(self.read(expected), self.read(entry))

    def show(self, entry: Entry) -> str:
        if entry == BLANK:
            return "an empty cell or N/A"
        if isinstance(entry, float | int) and not isinstance(entry, bool):
            if self.type == "money":
                return f"{entry:,.2f}"
            return f"{entry * 100:.6g}%" if self.type == "percent" else general(entry)
        text = " ".join(as_text(entry).split())
        if self.type == "date" and self.read(entry):
            return text
        return f'"{text[:77]}..."' if len(text) > 80 else f'"{text}"'

    def explain(self, expected: Scalar | list[Scalar], entry: Entry) -> str:
        """Why the entry does not match, for the preparer to act on."""
        members = expected if isinstance(expected, list) else [expected]
        wanted = " or ".join(map(self.show, members[:4])) + ", among others" * (len(members) > 4)
        if isinstance(entry, Fault):
            return f"expected {wanted}, but {entry.explain()}"
        if not as_text(entry).strip():
            return f"expected {wanted}, but the cell is empty"
        reading, hint = self.read(entry), ""
        if members == [BLANK]:
            hint = ", which no evidence in the binder supports"
        elif not self.is_blank(entry) and (doubt := self.doubt(entry)):
            hint = doubt.replace("it", ", which", 1) if doubt.startswith("it ") else f"; {doubt}"
        elif isinstance(reading, float | int) and self.matches(expected, -reading):
            hint = ", which has the wrong sign"
        return f"expected {wanted}, found {self.show(entry)}{hint}"
