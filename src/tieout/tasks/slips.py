"""The errors that a preparer makes, found from a key's shape alone so that any task can have them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import combinations

from tieout.grading import ANY, BLANK, Column, Key, Table
from tieout.grading.formulas import Calculator
from tieout.grading.guide import members
from tieout.grading.key import Scalar
from tieout.grading.notes import ErrorKind
from tieout.grading.workbook import Formula, Sheet, Workbook
from tieout.tasks import formulas
from tieout.tasks.answers import Answers, identity

Row = dict[str, Scalar]
_ROUNDING = 5
"""Dollars. A reviewer would fairly pass over a smaller difference."""


@dataclass(frozen=True)
class Slip:
    kind: ErrorKind
    table: Table
    row: Row
    """As it should be."""
    entered: Row
    """What the preparer wrote in its place. Nothing, if the row was left out."""

    def made_in(self, answers: Answers) -> Answers:
        """The answers with this slip, and with what derives from it recomputed."""
        rows = [
            _recomputed(self.table, row, row | self.entered) if row == self.row else row
            for row in answers[self.table.id]
            if self.entered or row != self.row
        ]
        return answers | {self.table.id: rows}


def possible(key: Key, answers: Answers) -> Iterator[Slip]:
    for table in key.tables:
        given = {identity(row, table): row for row in table.prefilled}
        stated = [row for c in key.checks if c.table == table.id for rows in c.answers[:1] for row in rows]
        rows = answers[table.id]
        for row in rows:
            own = [each.values for each in stated if identity(each.values, table) == identity(row, table)]
            # In a cell with several right answers, what looks like an error may be another of them.
            open_to_error = [
                column
                for column in table.columns
                if column.header in row
                and column.header not in (*table.key, *given.get(identity(row, table), ()))
                and not formulas.live(column, row, dict.fromkeys(row, ""))
                and any(len(members(v.get(column.header, []))) == 1 and v[column.header] != ANY for v in own)
            ]
            yield from _transpositions(table, row, open_to_error)
            yield from _trust(table, row, rows, open_to_error)
            if table.key and own and identity(row, table) not in given:
                yield Slip("missed-item", table, row, {})
            untested = any(BLANK in values.values() for values in own)
            for column in open_to_error:
                yield from _verdicts(key, table, row, rows, column, untested)


def _transpositions(table: Table, row: Row, columns: list[Column]) -> Iterator[Slip]:
    for column in columns:
        amount = row[column.header]
        if column.type == "money" and not isinstance(amount, str):
            swapped = re.sub(r"(?<![.\d])([1-9])(?!\1)([1-9])", r"\2\1", f"{amount:.2f}", count=1)
            if _apart(float(swapped), amount):
                yield Slip("transposed", table, row, {column.header: float(swapped)})


def _trust(table: Table, row: Row, rows: list[Row], columns: list[Column]) -> Iterator[Slip]:
    """Two amounts that agree on most rows are the client's and, to its right, the outside party's."""
    for clients, outside in combinations([c for c in table.columns if c.type == "money"], 2):
        pairs = [each for each in rows if clients.header in each and outside.header in each]
        agreeing = [each for each in pairs if each[clients.header] == each[outside.header] != 0]
        if outside in columns and row in pairs and row not in agreeing and 2 * len(agreeing) >= len(pairs):
            usual = {c.header: _usual(agreeing, c) for c in columns if c.choices}
            entered = {outside.header: row[clients.header], **usual}
            changed = {h: value for h, value in entered.items() if value is not None and value != row[h]}
            if _apart(row[clients.header], row[outside.header]):
                yield Slip("trusted", table, row, changed)


def _verdicts(
    key: Key, table: Table, row: Row, rows: list[Row], column: Column, untested: bool
) -> Iterator[Slip]:
    others = [choice for choice in column.choices if choice != row[column.header]]
    findings = {finding.casefold() for finding in key.rules.wordings.findings}
    clean = [choice for choice in others if choice.casefold() not in findings]
    if others and not table.key:
        yield Slip("wrong-conclusion", table, row, {column.header: others[0]})
    elif clean and (untested or str(row[column.header]).casefold() in findings):
        usual = _usual(rows, column)
        yield Slip("unsupported", table, row, {column.header: usual if usual in clean else clean[0]})


def _apart(one: Scalar, other: Scalar) -> bool:
    return not isinstance(one, str) and not isinstance(other, str) and abs(one - other) > _ROUNDING


def _usual(rows: list[Row], column: Column) -> Scalar | None:
    counted = Counter(row[column.header] for row in rows if column.header in row)
    return counted.most_common(1)[0][0] if counted else None


def _recomputed(table: Table, right: Row, row: Row) -> Row:
    derived = {column.header: formulas.inputs(column.formula) for column in table.columns if column.formula}
    for header in TopologicalSorter(derived).static_order():
        if any(row.get(name) != right.get(name) for name in derived.get(header, ())):
            figures = {name: f"({value})" for name, value in row.items()}
            if formula := formulas.live(table.column(header), row, figures):
                sheet = Sheet("Row", rows={1: {1: Formula(formula)}})
                if isinstance(value := Calculator(Workbook([sheet])).value((sheet, 1, 1)), int | float):
                    row[header] = round(value, 8)
    return row
