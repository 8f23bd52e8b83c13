"""A column's type, from the text of its cells. Money stays exact, and `0042` stays text.

A column of amounts or dates never falls back to text for the sake of one cell: SQL would then sort 87.25
above 2,500, and say nothing.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal

import pyarrow as pa

_DIGITS = r"(?:(?:0|[1-9]\d{0,17}|[1-9]\d{0,2}(?:,\d{3}){1,5})(?:\.\d{1,18})?|\.\d{1,18})"
_NUMBER = re.compile(rf"[-−–+]? *{_DIGITS} *%?|\( *{_DIGITS}%? *\)|{_DIGITS}-|-?\d(\.\d{{1,9}})?[eE]-0\d")
_CURRENCY = re.compile(r"\s*([$€£¥₹]|\b(?:USD|EUR|GBP|CAD|AUD|CHF)(?=\s|$))\s*")
_CREDIT = re.compile(r"(.*\d) ?CR\.?", re.IGNORECASE)
_DASHES = frozenset(("-", "--", "–", "—", "−"))
_ABSENT = frozenset(("n/a", "na", "n.a.", "null", "none", "nan", r"\n"))
_LIKE_MONEY = re.compile(
    r"([A-Z]{3} )?[^\w.]{0,3}(\d[\d,'’\s]*\.\d\d|\d{1,3}([,'’]\d{3})+(\.\d+)?)\W{0,2}[A-Za-z]{0,3}\.?"
    r"|\W?[$€£¥₹]\W{0,2}\d.{0,20}|-?[\d.]+ ?%"
)
_NAMES_A_FIGURE = re.compile(
    r"\b(amount|amt|balance|cost|credit|debit|hours|price|qty|quantity|salary|total|units)s?$"
)
_NAMES_TEXT = re.compile(
    r"(\b(account|acct|code|comment|description|id|memo|no|note|num|number|ref|reference|section|text|version)s?"
    r"|#)$"
)
_NAMES_A_DATE = re.compile(r"^date\b|\b(date|dated|on|year end)$")
_SERIALS = (36526, 54789)  # the years 2000 to 2049
_SLASHED = re.compile(r"(\d\d?)/(\d\d?)/(\d{4}|\d\d)\b")
_ISO = re.compile(r"\d{4}-\d\d-\d\d")
_LIKE_A_DATE = re.compile(
    r"(\d\d?[-/]\d\d?[-/]\d{4}|\d\d?/\d\d?/\d\d|\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[- ][A-Za-z]{3,9}[- ]\d\d(\d\d)?"
    r"|[A-Za-z]{3,9} \d\d?, \d{4})([ T]\d\d?:.*)?"
)
_TIMES = ("", " %H:%M", " %H:%M:%S", "T%H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
_DATES = ("%Y-%m-%d", "%Y/%m/%d", "%d-%b-%Y", "%d-%b-%y", "%d %b %Y", "%d %B %Y", "%B %d, %Y", "%b %d, %Y")
_DAMAGED = {
    r"-?\d(\.\d+)?E\+\d\d": "is a number that Excel has shortened. Format the column as text or in full",
    r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!|#+)": "is a spreadsheet error. Correct it",
    r"-?\d{1,3}([. ]?\d{3})*,\d\d?": "has a decimal comma. Write amounts as 1234.50",
    r"\d\d?\.\d\d?\.\d{4}": "could have the day or the month first. Write dates as 2025-12-31",
}
_ANY_DAMAGE = re.compile("|".join(_DAMAGED))
_OR_TEXT = "leave the cell empty, or end the column's name with _text to read it all as text"


class BadCell(Exception):
    def __init__(self, cell: str, why: str) -> None:
        super().__init__(f"{cell!r} {why}")
        self.cell = cell


def slashed_dates(cells: Iterable[str]) -> list[re.Match[str]]:
    """Those of a whole file, which together show whether its days or its months come first."""
    return [match for cell in cells if (match := _SLASHED.match(cell))]


def typed(header: str, cells: Sequence[str], slashed: Sequence[re.Match[str]]) -> pa.Array:
    """Numbers, dates or booleans, where the column's values are; otherwise text."""
    given = list(dict.fromkeys(filter(None, cells)))
    for cell in filter(_ANY_DAMAGE.fullmatch, given):
        raise BadCell(cell, next(why for how, why in _DAMAGED.items() if re.fullmatch(how, cell)))

    def column(values: Mapping[str, object], kind: pa.DataType) -> pa.Array:
        return pa.array([values.get(cell) for cell in cells], kind)

    name = " ".join(re.findall(r"[a-z]+|#", re.sub(r"\(.*\)|(?<=[a-z])(?=[A-Z])", " ", header).lower()))
    if given and all(cell.lower() in ("true", "false") for cell in given):
        return column({cell: cell.lower() == "true" for cell in given}, pa.bool_())
    if numbers := _numbers(name, given):
        if _NAMES_A_DATE.search(name) and all(_SERIALS[0] <= n < _SERIALS[1] for n in numbers.values()):
            raise BadCell(next(iter(numbers)), "is Excel's number for a date. Format the column as dates")
        places = max(-int(number.as_tuple().exponent) for number in numbers.values())
        if places <= 0:
            return column({cell: int(number) for cell, number in numbers.items()}, pa.int64())
        return column(numbers, pa.decimal128(38, max(places, 2)))
    if moments := _moments(name, given, slashed):
        if all(moment.time() == datetime.min.time() for moment in moments.values()):
            days = {cell: date.fromordinal(moment.toordinal()) for cell, moment in moments.items()}
            return column(days, pa.date32())
        return column(moments, pa.timestamp("us"))
    return column({cell: cell for cell in given}, pa.string())


def _stated(given: Sequence[str]) -> list[str]:
    """Without the cells that only say that there is no value."""
    return [cell for cell in given if cell not in _DASHES and cell.lower() not in _ABSENT]


def _numbers(name: str, given: Sequence[str]) -> dict[str, Decimal]:
    """Each cell's number, or nothing if the column is not of numbers. A cell that is left out is NULL."""
    stated = _stated(given)
    numbers = {cell: number for cell in stated if (number := _number(cell)) is not None}
    if len(numbers) < len(given):
        if _NAMES_TEXT.search(name) or not _are_figures(name, stated, numbers):
            return {}
        numbers |= {cell: Decimal(0) for cell in given if cell in _DASHES}  # as accountants write zero
        credits = _credits(stated, numbers)
        for cell in stated:
            if cell not in numbers and cell not in credits:
                raise BadCell(cell, f"is not an amount. Write it as 1234.50 or -1234.50, {_OR_TEXT}")
        numbers |= credits
    currencies = {found[1].replace("USD", "$"): cell for cell in numbers if (found := _CURRENCY.search(cell))}
    if len(currencies) > 1:
        first, second, *_ = currencies.values()
        raise BadCell(second, f"is in another currency than {first!r}. Give the currency its own column")
    return numbers


def _are_figures(name: str, stated: Sequence[str], numbers: Mapping[str, Decimal]) -> bool:
    """Whole numbers among other things may be check numbers, so the header or their form has to say so."""
    money = {cell for cell in stated if _LIKE_MONEY.fullmatch(cell)}
    mostly = 2 * len(money | numbers.keys()) >= len(stated)
    if _NAMES_A_FIGURE.search(name):
        return bool(money or numbers)
    fractions = any(number != int(number) for number in numbers.values())
    only_gaps = len(numbers) == len(stated)
    return bool(numbers and only_gaps) or (mostly and bool(money or fractions))


def _credits(stated: Sequence[str], numbers: Mapping[str, Decimal]) -> dict[str, Decimal]:
    """`19.99 CR` is negative where it is the only mark in a column of plain amounts."""
    credits = {
        cell: -size
        for cell in stated
        if (marked := _CREDIT.fullmatch(cell)) and (size := _number(marked[1])) is not None and size >= 0
    }
    debits = [cell for cell in stated if re.search(r"\d ?DR\.?$", cell, re.IGNORECASE)]
    if debits or (credits and (not any(numbers.values()) or min(numbers.values()) < 0)):
        cell = next(iter([*debits, *credits]))
        raise BadCell(cell, "could be positive or negative. Write the column's amounts with signs, as -19.99")
    return credits


def _number(cell: str) -> Decimal | None:
    bare = _CURRENCY.sub("", cell, count=1)
    if bare != cell and bare in _DASHES:
        return Decimal(0)
    if not _NUMBER.fullmatch(bare):
        return None
    if "e" in bare.lower():
        return Decimal(bare)
    size = Decimal(re.sub(r"[^\d.]", "", bare))
    if "%" in bare:
        size = size.scaleb(-2)
    return -size if re.search(r"[-−–(]", bare) else size


def _moments(name: str, given: Sequence[str], slashed: Sequence[re.Match[str]]) -> dict[str, datetime]:
    """Each cell's date and time, or nothing if the column is not of dates."""
    stated = _stated(given)
    dated = [cell for cell in stated if _LIKE_A_DATE.fullmatch(cell)]
    if not dated or 2 * len(dated) < len(stated) or (len(dated) < len(given) and _NAMES_TEXT.search(name)):
        return {}
    dates: tuple[str, ...] = _DATES
    if own := [cell for cell in dated if _SLASHED.match(cell)]:
        order = _day_and_month(slashed, own)
        dates = (f"{order}/%Y", f"{order}/%y", *dates)
    formats = [day + time for day in dates for time in _TIMES]
    moments = {}
    for cell in stated:
        for form in formats:
            try:
                moments[cell] = datetime.strptime(cell, form)
            except ValueError:
                continue
            formats = [form, *(other for other in formats if other != form)]
            break
        else:
            if _NAMES_TEXT.search(name) or all(map(_ISO.match, dated)):  # as text, these still sort rightly
                return {}
            raise BadCell(cell, f"is not read as a date. Write it as 2025-12-31, {_OR_TEXT}")
    return moments


def _day_and_month(slashed: Sequence[re.Match[str]], own: Sequence[str]) -> str:
    """Which comes first, as the file's own dates show."""
    day_first = any(int(match[1]) > 12 for match in slashed)
    month_first = any(int(match[2]) > 12 for match in slashed)
    unsure = [match.string for match in slashed_dates(own) if int(match[1]) != int(match[2])]
    if day_first == month_first and unsure:
        raise BadCell(unsure[0], "could have the day or the month first. Write dates as 2025-12-31")
    return "%d/%m" if day_first else "%m/%d"
