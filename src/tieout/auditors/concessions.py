"""Reading a customer's correspondence for what was granted, and by whom."""

import datetime as dt
import re
from dataclasses import dataclass
from decimal import Decimal

from . import figures
from .reading import Reading

FAVORS = {
    "in discount": "price",
    "off the regular": "price",
    "overtime": "overtime",
    "FOB": "delivery",
    "to pay": "terms",
    "rebate": "rebate",
    "guarantee": "guarantee",
}
REFUSAL = re.compile("stay with the agreement|decline|answer is no")
SIZE = re.compile(r"\$\d+(?:\.\d+)?|\d+(?:\.\d+)?%|\d+(?= more days)")


@dataclass
class Concession:
    favor: str
    size: Decimal
    least_units: int
    first_day: dt.date
    last_day: dt.date
    granted: bool = False

    def covers(self, day: dt.date) -> bool:
        return self.first_day <= day <= self.last_day


def granted(correspondence: Reading, empowered: list[str]) -> list[Concession]:
    """A request names a period. Whoever the agreement empowers may grant it, refuse it or move its end."""
    threads: dict[str, Concession] = {}
    for message in correspondence.sections():
        subject, text = message.title.removeprefix("Re: "), message.text
        days, size = figures.dates(text), SIZE.search(text)
        if subject == message.title and len(days) == 2:
            favor = next(favor for words, favor in FAVORS.items() if words in text)
            least = re.search(r"(\d+) units or more", text)
            threads[subject] = Concession(favor, Decimal(1), int(least[1]) if least else 0, days[0], days[1])
        if (asked := threads.get(subject)) is None:
            continue
        if size:
            asked.size = figures.figure(size[0])
        if message["From"].partition(",")[0] not in empowered:
            continue
        if len(days) == 1:
            asked.last_day = days[0]
        else:
            asked.granted = not REFUSAL.search(text)
    return [concession for concession in threads.values() if concession.granted]
