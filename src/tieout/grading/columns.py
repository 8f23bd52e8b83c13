"""Read a cell by its column's type, and say whether it is the answer that the key expects."""

import re
from collections.abc import Callable, Iterable
from datetime import date
from functools import lru_cache
from typing import Any

from tieout.grading import figures
from tieout.grading.choices import Choices
from tieout.grading.citations import MOST_FILES, Citation, binder_of
from tieout.grading.formats import general
from tieout.grading.identity import Ids, Names
from tieout.grading.key import ANY, BLANK, Column, Key, Scalar
from tieout.grading.words import words
from tieout.grading.workbook import Fault, Value, serial_date

Entry = Value | int | date
"""What a cell of a table holds, once its formula is computed and its date format applied."""
Reading = float | str | date | Citation
"""What an entry means in its column. Entries that mean the same have equal readings."""

_FIGURES = {"money": figures.read_money, "number": figures.read_number, "percent": figures.read_percent}
_EVIDENCE = re.compile(r"\d[.,/]\d|\$ ?\d|(?<![\w-])\d{3}|\d{4}-\d\d|\w\.(?:pdf|xlsx|csv|docx|txt)\b")
_WANTED = {
    "money": "one amount",
    "number": "one number",
    "percent": "one rate",
    "date": "one date, month first",
    "document": "a file of the binder",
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


@lru_cache(maxsize=64)
def _plain(wordings: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(words, wordings))


def opens_with(text: str, wordings: list[str]) -> bool:
    """Whether the text is one of these wordings, perhaps with a remark that holds no figure or file."""
    listed = _plain(tuple(wordings))
    if not words(text[:60]).startswith(listed):
        return False
    head, *remark = re.split(r"[,;:(\n–—]|\s-|-\s|\.\s", text.strip().lstrip("(-–— "), maxsplit=1)
    return words(head) in listed and not _EVIDENCE.search("".join(remark))


class ColumnReader:
    """One column's rules. `known` is every value that the key gives the column, in any row."""

    def __init__(self, column: Column, key: Key, known: Iterable[Scalar]) -> None:
        self.column = column
        self.type = column.type
        self.is_figure = column.type in _FIGURES
        self.tolerance: float = (
            getattr(key.rules.tolerances, column.type, 0.0) if column.tolerance is None else column.tolerance
        )
        self._wordings = wordings = key.rules.wordings
        self._readings: dict[str, Reading | None] = {}
        self._blanks: dict[str, bool] = {}
        self.choices = Choices(column.choices, wordings)
        texts = (as_text(value) for value in known if value not in (BLANK, ANY))
        self._read_text: Callable[[str], Reading | None]
        match column.type:
            case "id":
                self._read_text = Ids(texts, wordings.id_labels).identify
            case "name":
                self._read_text = Names(set(texts), wordings.legal_suffixes).identify
            case "choice":
                self._read_text = self.choices.read
            case "date":
                self._read_text = figures.read_date
            case "document":
                self._read_text = binder_of(tuple(key.binder or sorted(set(texts)))).cited
            case "text":
                self._read_text = words
            case _:
                self._read_text = _FIGURES[column.type]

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
            self._readings[entry] = None if reading in ("", Citation(frozenset())) else reading
        return self._readings[entry]

    def is_blank(self, entry: Entry) -> bool:
        """Whether the entry claims nothing: it is empty, a dash or N/A."""
        if not isinstance(entry, str):
            return entry is None
        if entry in self.column.choices:
            return words(entry) in ("n a", "not applicable")
        if entry not in self._blanks:
            dash = len(entry) < 12 and figures.is_dash(entry)
            self._blanks[entry] = not entry.strip() or dash or opens_with(entry, self._wordings.blank)
        return self._blanks[entry]

    def same(self, one: Any, other: Any) -> bool:
        """Whether two readings are one answer."""
        if one is None or other is None:
            return False
        if self.is_figure:
            # The slack keeps a difference of exactly the tolerance inside it, despite binary fractions.
            return bool(abs(one - other) <= self.tolerance + 1e-12 + abs(one) * 1e-15)
        if self.type == "document":
            return bool(one.files & other.files) and not other.unknown and len(other.files) <= MOST_FILES
        return bool(one == other)

    def matches(self, expected: Scalar | list[Scalar], entry: Entry) -> bool:
        if expected == entry and type(entry) is (float if self.is_figure else str) and expected != BLANK:
            return True
        if isinstance(expected, list):
            return any(self.matches(member, entry) for member in expected)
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
        reading = self.read(entry)
        hint = ""
        if members == [BLANK]:
            hint = ", which no evidence in the binder supports"
        elif reading is None and self.type == "choice":
            hint = f", which is not plainly one of: {', '.join(self.column.choices)}"
        elif reading is None and self.type in _WANTED:
            hint = f", which is not {_WANTED[self.type]}"
        elif isinstance(reading, Citation) and reading.unknown:
            hint = f"; {reading.unknown[0][:80]} is not in the binder"
        elif isinstance(reading, Citation) and len(reading.files) > MOST_FILES:
            hint = f"; cite at most {MOST_FILES} files"
        elif isinstance(reading, float | int) and self.matches(expected, -reading):
            hint = ", which has the wrong sign"
        return f"expected {wanted}, found {self.show(entry)}{hint}"
