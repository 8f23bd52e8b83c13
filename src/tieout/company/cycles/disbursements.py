"""Vendors' invoices are booked, and paid in a weekly run."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from typing import Literal

from tieout.company.accounts import Account
from tieout.company.dates import business_day, next_weekday, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry, Line, credit, debit, entry
from tieout.company.facts import fact
from tieout.company.money import Cents
from tieout.company.trade import Bill
from tieout.priors.model import IndustryPriors


@dataclass(frozen=True, slots=True)
class Payment:
    number: str
    """The check number, or the bank's reference for an ACH or a wire."""
    vendor: str
    method: Literal["check", "ach", "wire"]
    paid_on: date
    cleared_on: date
    """Unless the check was stopped: `reissues` then has the day."""
    items: tuple[str, ...]
    """The invoices paid."""
    amounts: tuple[Cents, ...]
    """For each of `items`."""

    @property
    def amount(self) -> Cents:
        return sum(self.amounts)


def days_payables_outstanding(priors: IndustryPriors, draw: Draw) -> float:
    """How long the company takes to pay an invoice on 30-day terms."""
    return draw.statistic(priors.days_payables_outstanding)


def payment_day(draw: Draw) -> int:
    """The day of the week of the payment run; Monday is 0."""
    return draw.integer(1, 4)


def _charges(bill: Bill) -> list[Line]:
    return [debit(bill.account, part.amount, bill.vendor, part.report) for part in bill.goods] or [
        debit(bill.account, bill.amount - bill.expensed, bill.vendor, bill.basis),
        debit(Account.REPAIRS, bill.expensed, bill.vendor),
    ]


def bill_entries(bills: list[Bill]) -> list[Entry]:
    """An entry for each vendor's invoice."""
    return [
        entry(
            f"bill/{bill.vendor}/{bill.number}",
            bill.booked_on,
            "Purchases",
            f"{bill.description}, invoice {bill.number}",
            *_charges(bill),
            credit(Account.PAYABLES, bill.amount, bill.vendor, bill.number),
        )
        for bill in bills
    ]


@fact
def payments(
    bills: list[Bill], days_payables_outstanding: float, payment_day: int, horizon: date, draw: Draw
) -> list[Payment]:
    """Payments to vendors. Most checks clear within two weeks, and a few take over a month."""
    runs: dict[tuple[date, str], list[Bill]] = defaultdict(list)
    for bill in bills:
        ready = plus_days(bill.due_on, round(days_payables_outstanding) - 35 + draw.integer(-3, 3))
        runs[business_day(next_weekday(max(ready, bill.booked_on), payment_day)), bill.vendor].append(bill)
    check, found = draw.integer(10_000, 40_000), []
    for (day, vendor), paid in sorted(runs.items()):
        method = paid[0].paid_by
        if method == "check":
            check += 1
            wait = draw.integer(14, 30) if draw.chance(0.1) else draw.integer(3, 11)
            number, cleared = str(check), business_day(day, wait)
        else:
            number = f"{method.upper()}{draw.integer(10_000_000, 99_999_999)}"
            cleared = day
        if day <= horizon:
            items, amounts = tuple(bill.number for bill in paid), tuple(bill.amount for bill in paid)
            found.append(
                Payment(
                    number=number,
                    vendor=vendor,
                    method=method,
                    paid_on=day,
                    cleared_on=cleared,
                    items=items,
                    amounts=amounts,
                )
            )
    return found


def payment_entries(payments: list[Payment], stopped_checks: set[str]) -> list[Entry]:
    """An entry for each payment, applied to the invoices that it pays."""
    return [
        entry(
            f"payment/{p.number}",
            p.paid_on,
            "Payments",
            f"Check {p.number}" if p.method == "check" else f"Payment {p.number}",
            *(
                debit(Account.PAYABLES, amount, p.vendor, item)
                for item, amount in zip(p.items, p.amounts, strict=True)
            ),
            Line(
                Account.OPERATING_CASH,
                -p.amount,
                p.vendor,
                p.number,
                p.method,
                None if p.number in stopped_checks else p.cleared_on,
            ),
        )
        for p in payments
    ]
