"""Nodes marked `@fact` become the tables that keys are computed from."""

import ast
import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import EnumType
from itertools import pairwise
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import pyarrow as pa

from tieout.company.money import Cents

F = TypeVar("F", bound=Callable[..., Any])
R = TypeVar("R")

_MONEY = pa.decimal128(18, 2)
_SIMPLE = {
    bool: pa.bool_(),
    int: pa.int64(),
    float: pa.float64(),
    date: pa.date32(),
    datetime: pa.timestamp("us"),
}
_SQL = {_MONEY: "DECIMAL", pa.string(): "VARCHAR"} | dict(
    zip(_SIMPLE.values(), ("BOOLEAN", "BIGINT", "DOUBLE", "DATE", "TIMESTAMP"), strict=True)
)


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    type: str
    doc: str


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    doc: str
    industries: tuple[str, ...]
    columns: tuple[Column, ...]


def fact(node: F) -> F:
    """Publish a node that returns a dataclass, or a list of them, as the table of its name."""
    node.__dict__["is_fact"] = True
    return node


def _arrow_type(hint: Any) -> pa.DataType | None:
    """None for a nested record, which no table holds."""
    origin, arguments = get_origin(hint), get_args(hint)
    if hint == Cents:
        return _MONEY
    if origin in (Union, UnionType):
        return _arrow_type(next(argument for argument in arguments if argument is not NoneType))
    if origin in (tuple, list):
        member = _arrow_type(arguments[0])
        return None if member is None else pa.list_(member)
    if origin is Literal:
        return _arrow_type(type(arguments[0]))
    if is_dataclass(hint) or origin is dict:
        return None
    return pa.string() if issubclass(hint, str) else _SIMPLE[hint]


def _record(returns: Any) -> Any:
    return get_args(returns)[0] if get_origin(returns) is list else returns


def _schema(record: Any) -> dict[str, pa.DataType]:
    """A record's fields, then its properties."""
    declared = get_type_hints(record, include_extras=True)
    hints = {field.name: declared[field.name] for field in fields(record)}
    for name, member in vars(record).items():
        if isinstance(member, property):
            hints[name] = get_type_hints(member.fget, include_extras=True)["return"]
    return {name: kind for name, hint in hints.items() if (kind := _arrow_type(hint)) is not None}


def _in_dollars(cents: Any) -> Any:
    if isinstance(cents, tuple | list):
        return [_in_dollars(member) for member in cents]
    return None if cents is None else Decimal(cents).scaleb(-2)


def table(value: Any, returns: Any) -> pa.Table:
    """A node's value as a table, with money as exact decimal dollars."""
    rows, columns = value if isinstance(value, list) else [value], {}
    for name, kind in _schema(_record(returns)).items():
        cells = [getattr(row, name) for row in rows]
        columns[name] = pa.array(_in_dollars(cells) if kind in (_MONEY, pa.list_(_MONEY)) else cells, kind)
    return pa.table(columns)


def records(rows: pa.Table, record: type[R]) -> list[R]:
    """A table's rows as the records that it was made from."""
    hints = get_type_hints(record, include_extras=True)
    named = [field.name for field in fields(record)]  # type: ignore[arg-type]
    return [record(**{name: _stored(row[name], hints[name]) for name in named}) for row in rows.to_pylist()]


def _stored(value: Any, hint: Any) -> Any:
    if isinstance(value, list):
        return [_stored(member, None) for member in value]
    if isinstance(value, Decimal):
        return int(value.scaleb(2))
    return hint(value) if isinstance(hint, EnumType) else value


def columns(returns: Any) -> tuple[Column, ...]:
    """The columns of a node's table, each with the docstring of its field or property."""
    record = _record(returns)
    docs = {name: member.__doc__ for name, member in vars(record).items() if isinstance(member, property)}
    source: Any = ast.parse(inspect.getsource(record)).body[0]
    for field, after in pairwise(source.body):
        if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr):
            docs[ast.unparse(field.target)] = ast.literal_eval(after.value)
    return tuple(
        Column(
            name,
            f"{_SQL[kind.value_type]}[]" if pa.types.is_list(kind) else _SQL[kind],
            " ".join((docs.get(name) or "").split()),
        )
        for name, kind in _schema(record).items()
    )
