"""Each issuer's letterhead, layout and way of writing dates and amounts."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal, TypeVar

from tieout.binder.paper import InkStamp, Number, Percent, Value
from tieout.english import MONTHS

Option = TypeVar("Option")

NOTICE = "Synthetic document. All names and figures are invented."
DATES = {
    "mm/dd/yyyy": "{m:02}/{d:02}/{y}",
    "m/d/yyyy": "{m}/{d}/{y}",
    "mm/dd/yy": "{m:02}/{d:02}/{yy:02}",
    "yyyy-mm-dd": "{y}-{m:02}-{d:02}",
    "dd-mmm-yyyy": "{d:02}-{mmm}-{y}",
    "mmm d, yyyy": "{mmm} {d}, {y}",
}
"""Excel's name for a date format, and the same as a template."""
NEGATIVES = ("-{}", "({})", "{}-")
COLORS = (
    "#1F3A5F", "#14532D", "#7F1D1D", "#0F5E6B", "#3F3F46",
    "#4C2A6B", "#8A4B14", "#1D4E9E", "#2F4F4F", "#6B213F",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Style:
    dates: str
    negative: str
    color: str
    serif: bool
    letterhead: Literal["left", "center", "band", "split"]
    logo: Literal["disc", "bars", "chevrons", "tiles"]
    fields: Literal["list", "panel", "columns"]
    tables: Literal["filled", "striped", "ruled", "grid"]

    def text(self, value: Value, *, symbol: str = "") -> str:
        """A value as this issuer prints it."""
        match value:
            case str():
                return value
            case None:
                return ""
            case int() if not isinstance(value, bool):
                figure = f"{symbol}{abs(value) // 100:,}.{abs(value) % 100:02}"
                return self.negative.format(figure) if value < 0 else figure
            case datetime():
                return f"{self.text(value.date())} {value.hour:02}:{value.minute:02}:{value.second:02}"
            case date(year=y, month=m, day=d):
                return DATES[self.dates].format(y=y, yy=y % 100, m=m, mmm=MONTHS[m - 1][:3], d=d)
            case Number():
                return f"{value.value:,.{value.places}f}"
            case Percent():
                return f"{value.value:.{value.places}%}"
        raise TypeError(f"Cannot print {value!r}: give text, int cents, a date, a Number or a Percent")

    def stamp(self, stamp: InkStamp) -> str:
        by = stamp.by and f"by {stamp.by}"
        return " ".join(filter(None, [stamp.word.upper(), self.text(stamp.dated), by]))


def house_style(seed: int, issuer: str, report: str = "") -> Style:
    """An issuer looks the same on all its papers. Each `report` of its systems has its own conventions."""

    def pick(options: Sequence[Option], *about: str) -> Option:
        digest = hashlib.sha256(repr((seed, issuer, about)).encode()).digest()
        return options[int.from_bytes(digest[:4]) % len(options)]

    return Style(
        dates=pick(list(DATES), "dates", report),
        negative=pick(NEGATIVES, "negative", report),
        color=pick(COLORS, "color"),
        serif=pick((True, False, False), "serif"),
        letterhead=pick(("left", "center", "band", "split"), "letterhead"),
        logo=pick(("disc", "bars", "chevrons", "tiles"), "logo"),
        fields=pick(("list", "panel", "columns"), "fields"),
        tables=pick(("filled", "striped", "ruled", "grid"), "tables", report),
    )
