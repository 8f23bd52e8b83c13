"""Show a value as its number format would. This is for people to read: no grade compares shown text."""

import re
from datetime import date
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

from tieout.grading.workbook import Fault, Value, serial_date

BUILT_IN_FORMATS = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    **dict.fromkeys((5, 6, 42), "$#,##0;($#,##0)"),
    **dict.fromkeys((7, 8, 44), "$#,##0.00;($#,##0.00)"),
    9: "0%",
    10: "0.00%",
    14: "m/d/yyyy",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    22: "m/d/yyyy h:mm",
    **dict.fromkeys((37, 38, 41), "#,##0;(#,##0)"),
    **dict.fromkeys((39, 40, 43), "#,##0.00;(#,##0.00)"),
}

_LITERAL = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]')
_PIECE = re.compile(rf"{_LITERAL.pattern}|[#0?][#0?,]*(?:\.[#0?]*)?|y+|m+|d+|.", re.IGNORECASE)
_WIDE = Context(prec=600)


@lru_cache(maxsize=1024)
def is_date_format(code: str) -> bool:
    return bool(re.search("[dy]|mmm", _LITERAL.sub("", code), re.IGNORECASE))


@lru_cache(maxsize=1024)
def has_literal_percent(code: str) -> bool:
    """Whether 5.25 shows as 5.25%, the sign being mere text."""
    return "%" in code and "%" not in _LITERAL.sub("", code)


def general(number: float) -> str:
    return f"{number + 0:.15g}".upper() if number else "0"


def shown(value: Value, code: str = "General", date1904: bool = False) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case str():
            return value
        case Fault():
            return value.text
    if is_date_format(code) and (day := serial_date(value, date1904)):
        return _shown_date(day, re.split(r"(?i);|\\? ?h", _without_brackets(code))[0])
    if not re.search("[#0?]", _LITERAL.sub("", code)) or "E+" in code:
        return general(float(f"{value:.11g}")) if value % 1 else general(value)
    sections = code.split(";")
    if value == 0 and len(sections) > 2:
        return _shown_number(0, sections[2])
    if value < 0 and len(sections) > 1:
        return _shown_number(-value, sections[1])
    return "-" * (value < 0) + _shown_number(abs(value), sections[0])


def _without_brackets(code: str) -> str:
    return re.sub(r"\[[^\]]*\]", "", code)


def _literal(piece: str) -> str:
    if piece.startswith("[$"):
        return piece[2:-1].partition("-")[0]
    return "" if piece[0] in "_*[" else piece.strip('"').removeprefix("\\")


def _shown_number(number: float, section: str) -> str:
    if "%" in _LITERAL.sub("", section):
        number *= 100
    out = []
    placed = False
    for piece in _PIECE.findall(section):
        if piece[0] not in "#0?":
            out.append(_literal(piece))
        elif not placed and (number or "0" in piece) and number < 1e300:
            places = Decimal(10) ** -len(piece.partition(".")[2])
            rounded = Decimal(general(number)).quantize(places, ROUND_HALF_UP, _WIDE)
            out.append(f"{rounded:,f}" if "," in piece else f"{rounded:f}".zfill(piece.count("0")))
            placed = True
    return "".join(out).strip()


def _shown_date(day: date, section: str) -> str:
    parts = {
        "yyyy": f"{day:%Y}",
        "yy": f"{day:%y}",
        "mmmm": f"{day:%B}",
        "mmm": f"{day:%b}",
        "mm": f"{day:%m}",
        "m": str(day.month),
        "dddd": f"{day:%A}",
        "ddd": f"{day:%a}",
        "dd": f"{day:%d}",
        "d": str(day.day),
    }
    return "".join(parts.get(piece.lower()) or _literal(piece) for piece in _PIECE.findall(section))
