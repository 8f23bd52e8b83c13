"""A ledger as it stood at the cutoff, read from a folder of 14 CSV files.

The scripted reference carries this module into the sandbox, so it needs only the standard library, and it
reads a table, indexes a column or types a row only when asked.
"""

import csv
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields
from datetime import date, datetime
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

from tieout.errors import InputError
from tieout.finrca import records as r
from tieout.finrca.policy import CUTOFF

R = TypeVar("R", bound=r.Record)
_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}


def _number(text: str) -> Decimal:
    number = Decimal(text)
    if not number.is_finite():
        raise ValueError(text)
    return number


_PARSERS: dict[Any, tuple[Callable[[str], Any], str]] = {
    str: (str, "text"),
    int: (int, "a whole number"),
    Decimal: (_number, "a plain number, such as 1250.50"),
    date: (date.fromisoformat, "a date, such as 2026-06-30"),
    datetime: (datetime.fromisoformat, "a time, such as 2026-06-30T09:00:00"),
}


def write_table(folder: Path, kind: type[r.Record], rows: Iterable[Sequence[str]]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / f"{kind.table}.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(field.name for field in fields(kind))
        writer.writerows(rows)


class Table(Generic[R]):
    def __init__(
        self, folder: Path, kind: type[R], header: "Table[Any] | None" = None, cutoff: date = CUTOFF
    ) -> None:
        self.kind, self.cutoff = kind, cutoff
        self.path = folder / f"{kind.table}.csv"
        self.columns = [field.name for field in fields(kind)]
        self._header = header
        self._parsers = [_PARSERS[field.type] for field in fields(kind)]
        self._indexes: dict[str, dict[str, list[list[str]]]] = {}

    @cached_property
    def written(self) -> list[list[str]]:
        """Every row of the file, as text."""
        try:
            with self.path.open(newline="", encoding="utf-8-sig") as file:
                names, *rows = [row for row in csv.reader(file) if any(row)] or [[]]
        except FileNotFoundError:
            raise InputError(f"{self.path} is missing. A ledger needs all 14 tables.") from None
        except (UnicodeDecodeError, csv.Error) as error:
            raise InputError(f"{self.path} cannot be read ({error}). Save it as CSV in UTF-8.") from None
        if missing := [column for column in self.columns if column not in names]:
            raise InputError(f"{self.path} {self._why_lacking(missing[0], [names, *rows[:20]])}.")
        if ragged := next((row for row in rows if len(row) != len(names)), None):
            raise InputError(f"{self.path}: row {ragged[0]} has {len(ragged)} cells. Give it {len(names)}.")
        order = [names.index(column) for column in self.columns]
        return rows if names == self.columns else [[row[i] for i in order] for row in rows]

    def _why_lacking(self, column: str, top: list[list[str]]) -> str:
        for at, row in enumerate(top):
            for separator, name in _SEPARATORS.items():
                if set(self.columns) <= {cell.strip('" ') for cell in ",".join(row).split(separator)}:
                    if separator != ",":
                        return f"is separated by {name}. Save it as CSV UTF-8 (comma delimited)"
                    if at:
                        return f"has {top[0][0]!r} above its column names. Remove the rows above them"
        for name in top[0]:
            if name.strip().lower().replace(" ", "_") == column:
                return f"has the column {name!r}. Name it exactly {column}"
        return f"lacks the column {column}. It needs {','.join(self.columns)}"

    @cached_property
    def rows(self) -> list[list[str]]:
        """The rows inside the cutoff. Lines follow their header."""
        if self._header is not None:
            at, kept = self.columns.index(self._header.kind.key[0]), self._header.index("")
            return [row for row in self.written if row[at] in kept]
        if not self.kind.dated_by:
            return self.written
        at, last = self.columns.index(self.kind.dated_by), self.cutoff.isoformat()
        return [row for row in self.written if row[at][:10] <= last]

    def index(self, column: str) -> dict[str, list[list[str]]]:
        """Rows by their text in a column, or by their key where no column is named."""
        if column not in self._indexes:
            places = [self.columns.index(name) for name in ([column] if column else self.kind.key)]
            index = defaultdict(list)
            for row in self.rows:
                index[row[places[0]] if len(places) == 1 else "|".join(row[i] for i in places)].append(row)
            index.pop("", None)  # blank references join nothing
            self._indexes[column] = dict(index)
        return self._indexes[column]

    def where(self, column: str, *values: str) -> list[R]:
        index = self.index(column)
        return [self._typed(row) for value in dict.fromkeys(values) for row in index.get(value, ())]

    def get(self, *keys: str) -> list[R]:
        return self.where("", *keys)

    def __iter__(self) -> Iterator[R]:
        return map(self._typed, self.rows)

    def _typed(self, row: list[str]) -> R:
        return self.kind(*(parse(cell) for (parse, _), cell in zip(self._parsers, row, strict=True)))

    def validate(self) -> None:
        for at, (parse, wanted) in enumerate(self._parsers):
            for cell in () if parse is str else dict.fromkeys(row[at] for row in self.written):
                try:
                    parse(cell)
                except (ValueError, ArithmeticError):
                    raise InputError(
                        f"{self.path}: {self.columns[at]} holds {cell!r}. Write {wanted}."
                    ) from None
        if repeated := next((key for key, rows in self.index("").items() if len(rows) > 1), None):
            raise InputError(f"{self.path} holds {repeated} twice. Give each row its own key.")


class Ledger:
    def __init__(self, folder: Path, cutoff: date = CUTOFF) -> None:
        self.vendors = Table(folder, r.Vendor, cutoff=cutoff)
        self.changes = Table(folder, r.VendorChange, cutoff=cutoff)
        self.employees = Table(folder, r.Employee, cutoff=cutoff)
        self.orders = Table(folder, r.Order, cutoff=cutoff)
        self.order_lines = Table(folder, r.OrderLine, self.orders)
        self.invoices = Table(folder, r.Invoice, cutoff=cutoff)
        self.invoice_lines = Table(folder, r.InvoiceLine, self.invoices)
        self.approvals = Table(folder, r.Approval, cutoff=cutoff)
        self.payments = Table(folder, r.Payment, cutoff=cutoff)
        self.allocations = Table(folder, r.Allocation, cutoff=cutoff)
        self.journal_lines = Table(folder, r.JournalLine, cutoff=cutoff)
        self.bank_rows = Table(folder, r.BankRow, cutoff=cutoff)
        self.statements = Table(folder, r.Statement, cutoff=cutoff)
        self.events = Table(folder, r.Event, cutoff=cutoff)
        self.tables: dict[str, Table[Any]] = {table.kind.table: table for table in vars(self).values()}
        self.cutoff = cutoff

    @classmethod
    def of(cls, rows: Iterable[tuple[str, Sequence[str]]], cutoff: date = CUTOFF) -> "Ledger":
        """A ledger of these rows alone, each given as its table's name and its cells."""
        ledger = cls(Path(), cutoff)
        for table in ledger.tables.values():
            table.rows = []
        for name, cells in rows:
            ledger.tables[name].rows.append(list(cells))
        return ledger

    def __iter__(self) -> Iterator[r.Record]:
        for table in self.tables.values():
            yield from table

    def find(self, citation: str) -> list[r.Record]:
        """What `table:key`, or a bare key, names: one record, a journal's lines, or nothing."""
        name, _, key = (part.strip() for part in citation.rpartition(":"))
        tables = [table for known, table in self.tables.items() if name in ("", known)]
        found = [record for table in tables for record in table.get(key)]
        if not found and self.journal_lines in tables:
            return [*self.journal_lines.where("journal_id", key)]
        return found

    def write(self, folder: Path) -> None:
        """Write what is inside the cutoff: all that a system under test may see."""
        for table in self.tables.values():
            write_table(folder, table.kind, table.rows)
