"""What happens between year end and the audit report."""

from dataclasses import dataclass
from datetime import date

from tieout.company.accounts import Account
from tieout.company.dates import business_day, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry, credit, debit, entry
from tieout.company.facts import fact
from tieout.company.money import Cents
from tieout.company.names import Names

# The outsider's trade, and whether the matter can stem from before year end.
_MATTERS = {
    "injury claim": ("Legal Group", True),
    "employment claim": ("Law Offices", True),
    "contract dispute": ("Arbitration Services", True),
    "state assessment": ("Tax Advisors", True),
    "storm damage": ("Adjusters", False),
    "new lease": ("Properties", False),
    "purchase of a business": ("Capital Advisors", False),
}
_SLOW = ("contract dispute", "state assessment")
"""These take months, so they always stem from before it."""


@dataclass(frozen=True, slots=True)
class LaterEvent:
    number: str
    matter: str
    party: str
    """The outsider who can report on it."""
    arose_on: date
    """When the underlying event took place."""
    settled_on: date
    """When its amount was fixed."""
    amount: Cents


@fact
def later_events(annual_revenue: Cents, year_end: date, names: Names, draw: Draw) -> list[LaterEvent]:
    """Matters whose amount was fixed after year end. Some stem from before it."""
    claims = [matter for matter, (_, old) in _MATTERS.items() if old]
    matters = [*_MATTERS, *claims, *draw.sample(claims, draw.integer(0, 3))]
    numbers, events = sorted(draw.sample(range(101, 199), len(matters))), []
    for index, (number, matter) in enumerate(zip(numbers, draw.shuffled(matters), strict=True)):
        trade, old = _MATTERS[matter]
        arose = plus_days(
            year_end,
            -draw.integer(120 if matter in _SLOW else 3, 300)
            if old and (matter in _SLOW or draw.chance(0.45))
            else draw.integer(2, 20),
        )
        settled, amount = (
            business_day(plus_days(year_end, draw.integer(28, 54))),
            round(annual_revenue * (0.0011 if old else 0.005) * draw.size(1.0) / 5_000 + 1) * 5_000,
        )
        events.append(
            LaterEvent(
                f"M-{number}",
                matter,
                names.company("subsequent-events", index, trade),
                arose,
                settled,
                amount,
            )
        )
    return events


def later_event_entries(later_events: list[LaterEvent], year_end: date) -> list[Entry]:
    """A loss that stems from before year end is accrued at what it was settled for."""
    return [
        entry(
            f"event/{e.number}",
            year_end,
            "Recurring",
            f"Provide for matter {e.number}",
            debit(Account.CLAIMS, e.amount),
            credit(Account.CLAIMS_RESERVE, e.amount, item=e.number),
        )
        for e in later_events
        if e.arose_on <= year_end
    ]
