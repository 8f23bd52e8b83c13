"""The related parties, and the trial balance that was superseded."""

from dataclasses import dataclass, replace
from datetime import date

from tieout.company.accounts import Account
from tieout.company.books import Balance
from tieout.company.dates import business_day, plus_days
from tieout.company.entries import balances
from tieout.company.facts import fact
from tieout.company.journal import JournalEntry
from tieout.company.names import Names
from tieout.company.trade import Customer


@dataclass(frozen=True, slots=True)
class RelatedParty:
    name: str
    relationship: str


@fact
def related_parties(customers: list[Customer], officers: dict[str, str], names: Names) -> list[RelatedParty]:
    """The owners, and the businesses that they control."""
    owner, partner = officers["President"], names.person("shareholder")
    return [
        RelatedParty(owner, "President and majority shareholder"),
        RelatedParty(partner, "Director and minority shareholder"),
        RelatedParty(names.company("related", 0, "Holdings"), f"Controlled by {owner}"),
        *(
            RelatedParty(customer.name, f"Controlled by {partner}")
            for customer in customers
            if customer.related
        ),
    ]


def preliminary_date(year_end: date) -> date:
    """The day on which the client ran a first trial balance, before its close was done."""
    return business_day(plus_days(year_end, 1), 1)


def preliminary_balances(
    trial_balance: list[Balance], journal: list[JournalEntry], preliminary_date: date, year_end: date
) -> list[Balance]:
    """The superseded trial balance: it lacks what was keyed later."""
    later = (
        j.entry
        for j in journal
        if j.entry.status == "posted" and j.stamp.entered_at.date() > preliminary_date
    )
    unkeyed: dict[Account, int] = balances(later, year_end)
    return [replace(row, balance=row.balance - unkeyed[row.account]) for row in trial_balance]
