"""An export: rows, and how each column is read from one."""

import csv
import io
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

Column = str | Callable[[Any], object]
"""An attribute's name, or a function of the row."""


def dollars(cents: int) -> str:
    return f"{'-' if cents < 0 else ''}{abs(cents) // 100}.{abs(cents) % 100:02}"


def money(column: Column) -> Column:
    read = attrgetter(column) if isinstance(column, str) else column
    return lambda row: dollars(read(row))  # type: ignore[arg-type]


@dataclass(frozen=True)
class Export:
    about: str
    """For the guide to the exports."""
    rows: Iterable[Any]
    columns: Mapping[str, Column]

    def csv(self) -> bytes:
        rows, text = list(self.rows), io.StringIO()
        cells = (map(attrgetter(c) if isinstance(c, str) else c, rows) for c in self.columns.values())
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(self.columns)
        writer.writerows(zip(*cells, strict=True))
        return text.getvalue().encode()
