"""Read a CSV file as Excel saves it. Money stays exact, and `0042` stays text."""

import csv
import re
from collections.abc import Callable, Sequence
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path

import pyarrow as pa

from tieout.errors import InputError

_DIGITS = r"(?:(?:0|[1-9]\d{0,17}|[1-9]\d{0,2}(?:,\d{3}){1,5})(?:\.\d{1,18})?|\.\d{1,18})"
_NUMBER = re.compile(rf"[-−+]?\$? *{_DIGITS}%?|\$ *-{_DIGITS}|\$? *\(\$? *{_DIGITS}%?\)|\$? *{_DIGITS}-")
_ACCOUNTING_ZERO = re.compile(r"\$ *-")
_SLASHED = re.compile(r"(\d\d?)/(\d\d?)/(\d{4}|\d\d)\b")
_TIMES = ("", " %H:%M", " %H:%M:%S", "T%H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
_DATES = ("%Y-%m-%d", "%Y/%m/%d", "%d-%b-%Y", "%d-%b-%y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y")
_DAMAGED = {
    r"-?\d(\.\d+)?E\+\d\d": "is a number that Excel has shortened. Format the column as text or in full",
    r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|#+)": "is a spreadsheet error. Correct the cell",
    r"-?\d{1,3}([. ]?\d{3})*,\d\d?": "has a decimal comma. Write amounts as 1234.50",
    r"\d\d?\.\d\d?\.\d{4}": "could have the day or the month first. Write dates as 2025-12-31",
}
_ANY_DAMAGE = re.compile("|".join(_DAMAGED))


def read_csv(path: Path) -> pa.Table:
    """A column is a number, a date or a boolean where all its values are; otherwise it is text."""
    headers, rows = _rows(path)
    slashed = [match for row in rows for cell in row if (match := _SLASHED.match(cell))]
    columns = {}
    for index, header in enumerate(headers):
        cells = [row[index] for row in rows]
        try:
            columns[header] = _column(cells, slashed)
        except ValueError as error:
            raise InputError(f"{path}, column {header}: {error}.") from None
    return pa.table(columns)


def _rows(path: Path) -> tuple[list[str], list[list[str]]]:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            reader = csv.reader(file, strict=True, skipinitialspace=True)
            read = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. In Excel, save it as CSV UTF-8.") from None
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: {error}. Save it as CSV UTF-8.") from None
    lines = [(number, row) for number, row in read if any(row)]
    if not lines:
        raise InputError(f"{path} is empty. Its first row must name the columns.")
    (first, headers), *body = lines
    if len(headers) == 1 and re.search(r"[;\t|\0]", headers[0]):
        raise InputError(f"{path} is not separated by commas. Save it as CSV UTF-8 (comma delimited).")
    named = [index for index, header in enumerate(headers) if header]
    names = [headers[index] for index in named]
    if len({name.lower() for name in names}) < len(names):
        raise InputError(f"{path}, line {first}: two columns have the same name. Rename one.")
    for number, row in body:
        if stray := [cell for index, cell in enumerate(row) if cell and index not in named]:
            raise InputError(
                f"{path}, line {number}: {stray[0]!r} is under no column name. The first row must name "
                "every column, with no title above it, and a value that holds a comma needs quotes."
            )
        if row == headers:
            raise InputError(f"{path}, line {number}: the column names are repeated. Remove this row.")
        row += [""] * (len(headers) - len(row))
        if len(named) > 1 and re.fullmatch(r"(grand |sub)?totals?:?", row[named[0]], re.IGNORECASE):
            raise InputError(f"{path}, line {number}: a total would be read as a fact. Remove this row.")
    return names, [[row[index] for index in named] for _, row in body]


def _column(cells: Sequence[str], slashed: Sequence[re.Match[str]]) -> pa.Array:
    given = [cell for cell in cells if cell]
    for cell in filter(_ANY_DAMAGE.fullmatch, given):
        raise ValueError(next(f"{cell!r} {why}" for how, why in _DAMAGED.items() if re.fullmatch(how, cell)))

    def typed(read: Callable[[str], object], kind: pa.DataType) -> pa.Array:
        return pa.array([read(cell) if cell else None for cell in cells], kind)

    if not given:
        return typed(str, pa.string())
    if all(cell.lower() in ("true", "false") for cell in given):
        return typed(lambda cell: cell.lower() == "true", pa.bool_())
    if all(_NUMBER.fullmatch(cell) or _ACCOUNTING_ZERO.fullmatch(cell) for cell in given):
        places = max(-int(_number(cell).as_tuple().exponent) for cell in given)
        if places <= 0:
            return typed(lambda cell: int(_number(cell)), pa.int64())
        return typed(_number, pa.decimal128(38, max(places, 2)))
    if moments := _moments(given, slashed):
        if all(moment.time() == datetime.min.time() for moment in moments.values()):
            return typed(lambda cell: date.fromordinal(moments[cell].toordinal()), pa.date32())
        return typed(moments.get, pa.timestamp("us"))
    return typed(str, pa.string())


def _number(cell: str) -> Decimal:
    size = Decimal(re.sub(r"[^\d.]", "", cell) or 0)
    if "%" in cell:
        size = size.scaleb(-2)
    return -size if re.search(r"[-−(]", cell) else size


def _moments(cells: Sequence[str], slashed: Sequence[re.Match[str]]) -> dict[str, datetime]:
    """Each cell's date and time, or nothing if any cell is not one."""
    dates: tuple[str, ...] = _DATES
    if any(_SLASHED.match(cell) for cell in cells) and all(cell[0].isdigit() for cell in cells):
        order = _day_and_month(slashed)
        dates = (f"{order}/%Y", f"{order}/%y", *dates)
    formats = [day + time for day in dates for time in _TIMES]
    moments = {}
    for cell in dict.fromkeys(cells):
        for form in formats:
            try:
                moments[cell] = datetime.strptime(cell, form)
            except ValueError:
                continue
            formats = [form, *(other for other in formats if other != form)]
            break
        else:
            return {}
    return moments


def _day_and_month(slashed: Sequence[re.Match[str]]) -> str:
    """Which comes first, as the file's own dates show."""
    day_first = any(int(match[1]) > 12 for match in slashed)
    month_first = any(int(match[2]) > 12 for match in slashed)
    unsure = [match[0] for match in slashed if int(match[1]) != int(match[2])]
    if day_first == month_first and unsure:
        raise ValueError(f"{unsure[0]!r} could have the day or the month first. Write dates as 2025-12-31")
    return "%d/%m" if day_first else "%m/%d"
