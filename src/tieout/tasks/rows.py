"""Rows from SQL or YAML, with each value read as its column's type."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal, InvalidOperation
from typing import Any, get_args

from tieout.engagements.database import Database
from tieout.errors import InputError
from tieout.grading import ANY, BLANK, Column, ExpectedRow, Table
from tieout.grading.key import Scalar, Trap
from tieout.tasks.model import NUMERIC, Rows
from tieout.yamlfile import suggestion

TRAP_COLUMN = "_trap"
_NUMBER = re.compile(r"[-+]?(\d+|\d{1,3}(,\d{3})+)?(\.\d+)?([eE][-+]?\d\d?)?")


def expected_rows(
    rows: Rows, table: Table, database: Database, where: str, trap: Trap | None = None
) -> list[ExpectedRow]:
    """A check's `trap` goes to every row, or to those that a `_trap` column picks."""
    found = []
    for row in _raw(rows, table, database, where, extra=(TRAP_COLUMN,)):
        place = _place(row, table, where)
        values: dict[str, Scalar | list[Scalar]] = {}
        for column in table.columns:
            if column.header in row:
                values[column.header] = _answer(row[column.header], column, f"{place}, {column.header}")
        if any(values[header] in (ANY, BLANK, "") for header in table.key):
            raise InputError(f"{place}: a key cannot be empty, {BLANK} or {ANY}. Give the row's identity.")
        found.append(ExpectedRow(values=values, trap=_trap(row.get(TRAP_COLUMN, bool(trap)), trap, place)))
    if not table.key and len(found) > 1:
        raise InputError(f"{where}: {table.id} is a form, which takes one row, and this gives {len(found)}.")
    if isinstance(rows, str):  # a join or a grouping gives its rows in an order that DuckDB's version decides
        found.sort(key=lambda row: ([str(row.values[header]) for header in table.key], row.model_dump_json()))
    return found


def prefilled_rows(rows: Rows, table: Table, database: Database, where: str) -> list[dict[str, Scalar]]:
    found: dict[tuple[Scalar | None, ...], dict[str, Scalar]] = {}
    for row in _raw(rows, table, database, where):
        place = _place(row, table, where)
        given = {
            h: _typed(v, table.column(h), f"{place}, {h}") for h, v in row.items() if v not in (None, "")
        }
        key = tuple(given.get(header) for header in table.key)
        if None in key:
            raise InputError(f"{place}: a key is NULL. Leave the row out, or give its identity.")
        if key in found:
            raise InputError(f"{place}: the row is repeated. Give each key once, and a form one row.")
        found[key] = given
    return list(found.values())


def _raw(
    rows: Rows, table: Table, database: Database, where: str, extra: Sequence[str] = ()
) -> Iterator[Mapping[str, Any]]:
    headers = [column.header for column in table.columns]

    def verify(names: Sequence[str]) -> None:
        for name in names:
            if name not in (*headers, *extra):
                raise InputError(f"{where}: {table.id} has no column {name!r}. {suggestion(name, headers)}")
            if names.count(name) > 1:
                raise InputError(f"{where}: the column {name!r} is selected twice. Keep one.")
        for header in table.key:
            if header not in names:
                raise InputError(f"{where}: the key column {header!r} is missing. Add it.")

    if isinstance(rows, str):
        result = database.query(rows, where)
        verify(result.columns)
        yield from (dict(zip(result.columns, row, strict=True)) for row in result.rows)
    else:
        for row in rows:
            verify(list(row))
            yield row


def _place(row: Mapping[str, Any], table: Table, where: str) -> str:
    key = " / ".join("NULL" if row[header] is None else str(row[header]) for header in table.key)
    return f"{where}, row {key}" if key else where


def _trap(mark: object, tag: Trap | None, where: str) -> Trap | None:
    if mark in (None, False, ""):
        return None
    for trap in get_args(Trap):
        if trap == (tag if mark is True else mark):
            return trap  # type: ignore[no-any-return]
    raise InputError(
        f"{where}: {TRAP_COLUMN} is {mark!r}. Give one of {', '.join(get_args(Trap))}, or true with `trap:`."
    )


def _answer(value: object, column: Column, where: str) -> Scalar | list[Scalar]:
    members = list(value) if isinstance(value, list | tuple) else [value]
    if not members or None in members or "" in members:
        cause = "NULL" if None in members else "empty"
        raise InputError(f"{where}: the value is {cause}. Write '{BLANK}' for an empty cell, or '{ANY}'.")
    if ANY in members:
        return ANY
    typed = list(dict.fromkeys(BLANK if each == BLANK else _typed(each, column, where) for each in members))
    return typed if len(typed) > 1 else typed[0]


def _typed(value: object, column: Column, where: str) -> Scalar:
    try:
        if column.type in NUMERIC:
            return _number(value, column)
        if column.type == "date":
            day = datetime.fromisoformat(value) if isinstance(value, str) else value
            if not isinstance(day, date):
                raise ValueError
            return day.isoformat()[:10]
    except (ValueError, InvalidOperation):
        example = {"date": "2025-12-31", "percent": "0.0525 or 5.25%"}.get(column.type, "1234.50")
        raise InputError(f"{where}: {value!r} is not of type {column.type}. Write it as {example}.") from None
    if isinstance(value, dict | list | bytes):
        raise InputError(f"{where}: {value!r} is not one value. Give text or a number.")
    if column.type != "choice":
        return str(value).lower() if isinstance(value, bool) else str(value)
    spellings = {True: ("yes", "true"), False: ("no", "false")}[value] if isinstance(value, bool) else ()
    for choice in column.choices:
        if choice.casefold() in (*spellings, str(value).casefold()):
            return choice
    raise InputError(f"{where}: {value!r} is not a choice. {suggestion(str(value), column.choices)}")


def _number(value: object, column: Column) -> float:
    if isinstance(value, str):
        digits = value.removesuffix("%") if column.type == "percent" else value
        if not _NUMBER.fullmatch(digits):
            raise ValueError
        value = Decimal(digits.replace(",", "")) / (1 if digits == value else 100)
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal) or not math.isfinite(value):
        raise ValueError
    return float(value) + 0.0  # never minus zero
