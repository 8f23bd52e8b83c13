"""Answers that follow from the preparer's own tables, so that one mistake is not charged twice."""

from collections.abc import Mapping, Sequence
from datetime import date

from tieout.grading.formulas import Calculator
from tieout.grading.key import Check, Key, Scalar
from tieout.grading.workbook import Area, Fault, Formula, ListObject, Sheet, Value, Workbook, day_zero

Rows = Mapping[str, Sequence[Mapping[str, object]]]
"""Each list's rows, by its id."""


def followed(check: Check, key: Key, rows: Rows) -> dict[str, Scalar | Fault]:
    """What each of the check's formulas gives. To them a list is an Excel table: `findings[Amount]`."""
    book = Workbook()
    for table in (table for table in key.tables if table.key):
        sheet, headers = Sheet(table.id), [column.header for column in table.columns]
        sheet.rows[1] = dict(enumerate(headers, 1))
        for number, row in enumerate(rows.get(table.id, ()), 2):
            values = (_value(row.get(header)) for header in headers)
            sheet.rows[number] = {x: value for x, value in enumerate(values, 1) if value is not None}
        body = Area(2, 1, max(2, len(sheet.rows)), len(headers))
        book.sheets.append(sheet)
        book.lists[table.id.casefold()] = ListObject(sheet, body, [h.casefold() for h in headers])
    answers = Sheet(" answers")
    for number, formula in enumerate(check.follows.values(), 1):
        answers.rows[number] = {1: Formula(formula.removeprefix("="), element=(0, 0))}
    book.sheets.append(answers)
    calculator = Calculator(book)
    return {header: _answer(calculator.value((answers, n, 1))) for n, header in enumerate(check.follows, 1)}


def _value(reading: object) -> Value:
    """An account's number is a number, so that a formula can pick a range of accounts."""
    if isinstance(reading, date):
        return float((reading - day_zero()).days)
    if isinstance(reading, str):
        return float(reading) if reading.isascii() and reading.isdigit() and len(reading) < 16 else reading
    return float(reading) if isinstance(reading, int | float) else None


def _answer(value: Value) -> Scalar | Fault:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return round(value, 6) + 0.0 if isinstance(value, float) else "" if value is None else value
