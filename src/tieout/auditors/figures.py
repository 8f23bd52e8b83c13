"""Amounts, rates and dates, however a document writes them. Figures are exact."""

import re
from datetime import date, datetime, time
from decimal import ROUND_HALF_UP, Decimal

ZERO = Decimal("0.00")
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = "(?:" + "|".join(MONTHS) + ")[a-z]*"
_DIGITS = r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?"
_FIGURE = re.compile(rf"(?P<before>[-(]?)\$?(?P<digits>{_DIGITS})(?P<percent>%?)(?P<after>[-)]?)")
_DATE = re.compile(
    r"\b(?:(?P<y1>\d{4})-(?P<m1>\d\d)-(?P<d1>\d\d)"
    r"|(?P<m2>\d\d?)/(?P<d2>\d\d?)/(?P<y2>\d{4}|\d\d)"
    rf"|(?P<d3>\d\d?)-(?P<m3>{_MONTH})-(?P<y3>\d{{4}})"
    rf"|(?P<m4>{_MONTH}) (?P<d4>\d\d?), (?P<y4>\d{{4}}))\b",
    re.IGNORECASE,
)


def figure(text: str) -> Decimal:
    """One amount, number or rate. A rate comes back as a fraction, and an empty cell as zero."""
    if not text:
        return ZERO
    match = _FIGURE.fullmatch(text)
    if match is None:
        raise ValueError(f"{text!r} is not a figure")
    value = Decimal(match["digits"].replace(",", ""))
    if match["percent"]:
        value = value.scaleb(-2)
    return -value if match["before"] or match["after"] else value


def cents(amount: Decimal) -> Decimal:
    """Rounded to the cent, half up."""
    return amount.quantize(ZERO, ROUND_HALF_UP)


def amounts(text: str) -> list[Decimal]:
    """The dollar amounts in a sentence."""
    return [figure(found) for found in re.findall(rf"(?:(?<!\w)-)?\${_DIGITS}", text)]


def percents(text: str) -> list[Decimal]:
    """The rates in a sentence, as fractions."""
    return [figure(found) for found in re.findall(rf"{_DIGITS}%", text)]


def numbers(text: str) -> list[Decimal]:
    """Every run of digits in a sentence, such as the 360 of a day count."""
    return [figure(found) for found in re.findall(_DIGITS, text)]


def dates(text: str) -> list[date]:
    """The dates in a sentence. With slashes, the month comes first."""
    found = []
    for match in _DATE.finditer(text):
        parts = {name[0]: part for name, part in match.groupdict().items() if part}
        month = int(parts["m"]) if parts["m"].isdigit() else MONTHS.index(parts["m"][:3].lower()) + 1
        year = int(parts["y"]) + (2000 if len(parts["y"]) == 2 else 0)
        found.append(date(year, month, int(parts["d"])))
    return found


def day(text: str) -> date:
    found = dates(text)
    if len(found) != 1:
        raise ValueError(f"{text!r} is not one date")
    return found[0]


def moment(text: str) -> datetime:
    clock = re.search(r"\d\d:\d\d(:\d\d)?", text)
    return datetime.combine(day(text), time.fromisoformat(clock[0]) if clock else time())
