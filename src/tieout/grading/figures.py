"""Read an amount, a rate or a date as people type it. Text that could mean two things reads as nothing."""

import re
from datetime import date

from tieout.grading.workbook import serial_date

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("−‐‑‒–—―", "-")
    | dict.fromkeys("\u00a0\u2009\u202f", " ")
    | dict.fromkeys("✓✔√\u200b\ufeff")
)
_LONGEST = 60
_DIGITS = r"(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+"
_FIGURE = re.compile(rf"([^\d.]*)({_DIGITS})(\D*)", re.ASCII)
_SIGNS = {("", ""): 1, ("+", ""): 1, ("-", ""): -1, ("", "-"): -1, ("(", ")"): -1, ("<", ">"): -1}
_CURRENCY = re.compile(r"usd|us\$|\$")
_UNIT = re.compile(r"\$|(?:x|×|times|days?|months?|years?|hours?|hrs|units?|items?|entries|lines)(?=\)?$)")
_PERCENT = re.compile(r"(?:%|percent|pct)(?=[)-]?$)")
SIDE = re.compile(r"^(?:dr|cr|debit|credit)(?![a-z])\.?|(?<=[\d)]) ?\(?(?:dr|cr|debit|credit)\.?\)?$", re.I)
"""The side of the ledger, before or after a figure."""
BOUND = re.compile(
    r"^\s*(?:[<>]=?|[≤≥]|min(?:imum)?|max(?:imum)?|at (?:least|most)|not? (?:less|more|greater) than)[ .:]*"
    r"(?:of )?| \(?(?:min(?:imum)?|max(?:imum)?|or (?:more|less|higher|lower|greater))\.?\)?$",
    re.IGNORECASE,
)
"""How a limit is stated: ≥ 1.15."""

_MONTHS = "january february march april may june july august september october november december"
_MONTH = {name[:length]: n for n, name in enumerate(_MONTHS.split(), 1) for length in (3, 9)} | {"sept": 9}
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_TIME = r"(?:(?:t|,? )\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?:z|[+-]\d\d:\d\d)?)?"
_DATES = [
    re.compile(_WEEKDAY + pattern + _TIME, re.ASCII)
    for pattern in (
        r"(?P<year>\d{4})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)",
        rf"(?P<month>\d\d?)([-/.])(?P<day>\d\d?)\2{_YEAR}",
        rf"{_DAY}[-/ ]?(?P<month>[a-z]+)\.?,?[-/ ]?{_YEAR}",
        rf"(?P<month>[a-z]+)\.?[-/ ]?{_DAY}(?:, ?|[-/ ]){_YEAR}",
    )
]


def _tidy(text: str) -> str:
    return " ".join(text.translate(_TYPOGRAPHY).lower().split()).removeprefix("'")


def is_dash(text: str) -> bool:
    """The accountant's zero."""
    return _CURRENCY.sub("", _tidy(text)).strip() in ("-", "--", "---", "-0-")


def _signed(text: str, unit: re.Pattern[str]) -> float | None:
    if is_dash(text) or text in ("nil", "zero", "none"):
        return 0.0
    if len(text) > _LONGEST or not (match := _FIGURE.fullmatch(text)):
        return None
    before, after = (unit.sub("", side).replace(" ", "") for side in (match[1], match[3]))
    sign = _SIGNS.get((before, after))
    return None if sign is None else sign * float(match[2].replace(",", ""))


def read_money(text: str) -> float | None:
    """A debit is positive and a credit negative. With a sign as well, it could mean either."""
    text = _tidy(text)
    if not (side := SIDE.search(text)):
        return _signed(text, _CURRENCY)
    amount = _signed(SIDE.sub("", text, count=1).strip(), _CURRENCY)
    return None if amount is None or amount < 0 else -amount if "c" in side[0] else amount


def read_number(text: str) -> float | None:
    """A count or a ratio, with or without its unit: 45 days, 1.25x, 1.25:1."""
    return _signed(re.sub(r"(?<=\d) ?(?::|to) ?1(?:\.0+)?$", "", _tidy(text)), _UNIT)


def read_percent(text: str) -> float | None:
    """As a fraction. With no sign of percent, the figure is one already."""
    text = _tidy(text)
    figure = _signed(text, _PERCENT)
    return figure / 100 if figure and _PERCENT.search(text) else figure


def read_date(text: str) -> date | None:
    """Month first, as the templates say."""
    text = _tidy(text)
    if len(text) > _LONGEST:
        return None
    if re.fullmatch(r"[0-9]{5}(?:\.0+)?", text):
        return serial_date(float(text))
    for pattern in _DATES:
        if match := pattern.fullmatch(text):
            year, month = int(match["year"]), match["month"]
            if len(match["year"]) == 2:
                year += 2000 if year < 70 else 1900
            try:
                return date(year, int(month) if month.isdigit() else _MONTH[month], int(match["day"]))
            except (ValueError, KeyError):
                return None
    return None
