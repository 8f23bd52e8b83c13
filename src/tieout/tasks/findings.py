"""A rubric's `findings` check: its schemes from SQL, and a workpaper that reports them all."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from tieout.engagements.database import Database
from tieout.engagements.evidence import named_by
from tieout.errors import InputError
from tieout.grading import Key, Table
from tieout.grading.findings import reported as columns
from tieout.grading.guide import members
from tieout.grading.key import Findings, Scalar, Scheme
from tieout.tasks import model
from tieout.tasks.wording import render
from tieout.yamlfile import suggestion

_EXAMINED = 5
"""How many of a scheme's transactions the key's own workpaper lists."""
_NEEDS = {
    "table": {
        columns.FINDING: "id",
        columns.AMOUNT: "money",
        columns.INCOME: "money",
        columns.EVIDENCE: "document",
    },
    "transactions": {columns.FINDING: "id", columns.REFERENCE: "id", columns.AMOUNT: "money"},
    "entries": {columns.FINDING: "id", columns.ACCOUNT: "id", columns.POSTING: "money"},
    "suspicions": {},
}


def compute(
    check: model.Check,
    stated: model.Findings,
    tables: Mapping[str, Table],
    database: Database,
    variables: Mapping[str, Any],
) -> Findings:
    where = f"{check.file}, check {check.id}"
    for part, needed in _NEEDS.items():
        if name := check.table if part == "table" else getattr(stated, part):
            _verify(name, needed, tables, f"{where}, {part}")
    result = database.query(stated.schemes, f"{where}, schemes")
    rows = [{c: v for c, v in zip(result.columns, row, strict=True) if v is not None} for row in result.rows]
    chart = database.query(stated.chart, f"{where}, chart") if stated.chart else None
    if chart and len(chart.columns) not in (2, 3):
        raise InputError(f"{where}, chart: select each account's number, and whether it is part of income.")
    accounts = sorted(chart.rows if chart else (), key=lambda row: str(row[0]))
    try:
        return Findings(
            schemes=sorted(map(Scheme.model_validate, rows), key=lambda scheme: scheme.name),
            transactions=stated.transactions,
            entries=stated.entries,
            suspicions=stated.suspicions,
            chart={str(row[0]): row[1] for row in accounts},
            groups={str(row[0]): row[2] for row in accounts if any(row[2:])},
            trivial=render(stated.trivial, variables, f"{where}, trivial"),
            tolerance=stated.tolerance,
        )
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{where}: {'.'.join(map(str, first['loc']))}: {first['msg']}.") from None


def _verify(name: str, needed: Mapping[str, str], tables: Mapping[str, Table], where: str) -> None:
    if name not in tables:
        raise InputError(f"{where}: the task has no table {name!r}. {suggestion(name, [*tables])}")
    has = {column.header: column.type for column in tables[name].columns}
    if not tables[name].key:
        raise InputError(f"{where}: {name} is a form, and this needs a list. Give it a key.")
    for header, kind in needed.items():
        if has.get(header) != kind:
            raise InputError(f"{where}: the table {name} needs a column {header!r} of type {kind}.")


def settling(key: Key) -> Key:
    """The key of an attempt that bought what its answers cite, and one document on each scheme."""
    schemes = [scheme for check in key.checks if check.findings for scheme in check.findings.schemes]
    return key.having([*cited(key), *(scheme.shown_by[0] for scheme in schemes)]) if key.hours else key


def cited(key: Key) -> list[str]:
    """The documents that the expected rows name, and that are not in the free binder."""
    paths = (
        str(path)
        for check in key.checks
        for row in (row for answer in check.answers for row in answer)
        for header, value in row.values.items()
        if key.table(check.table).column(header).type == "document"
        for path in members(value)
    )
    return sorted({path for path in paths if named_by(path) and path not in key.binder})


def answers(table: Table, stated: Findings) -> dict[str, list[dict[str, Scalar]]]:
    """Each scheme as one finding, estimated from a few of its transactions."""
    findings, transactions, entries = (list[dict[str, Scalar]]() for _ in range(3))
    for number, scheme in enumerate((scheme for scheme in stated.schemes if scheme.in_scope), 1):
        name: dict[str, Scalar] = {columns.FINDING: f"F{number}"}
        figures = {columns.AMOUNT: scheme.amount, columns.INCOME: scheme.income}
        row = name | figures | {columns.EVIDENCE: scheme.shown_by[0]}
        for column in table.columns:
            if column.choices:
                row[column.header] = scheme.nature if scheme.nature in column.choices else column.choices[0]
            elif column.type == "text" and column.header != columns.PARTY:
                row[column.header] = scheme.story or scheme.name
        findings.append(row)
        each = round(scheme.amount / max(1, len(scheme.items)), 2)
        transactions += [
            name | {columns.REFERENCE: i, columns.AMOUNT: each} for i in scheme.items[:_EXAMINED]
        ]
        entries += [
            name | {columns.ACCOUNT: a, columns.POSTING: posted} for a, posted in scheme.entry.items()
        ]
    found = {table.id: findings, stated.transactions: transactions, stated.entries: entries}
    return {name: rows for name, rows in found.items() if name}
