"""Checks that are lost in the mail, stopped at the bank, and written again by hand."""

from dataclasses import dataclass
from datetime import date

from tieout.company.accounts import Account
from tieout.company.cycles.disbursements import Payment
from tieout.company.dates import business_day, last_business_day, month_end, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry, Line, credit, debit, entry
from tieout.company.facts import fact
from tieout.company.money import Cents
from tieout.company.trade import Bill


@dataclass(frozen=True, slots=True)
class Reissue:
    order_number: str
    """The bank's number for the stop payment."""
    original: str
    replacement: str
    vendor: str
    invoice: str
    amount: Cents
    written_on: date
    """The original's date."""
    stopped_on: date
    reissued_on: date
    cleared_on: date
    """When the bank paid the replacement."""


def provider_checks(payments: list[Payment], service_bills: list[Bill]) -> list[Payment]:
    """Checks that pay one invoice for a service. No vendor's statement in the binder shows them."""
    providers = {bill.vendor for bill in service_bills}
    return [p for p in payments if p.method == "check" and p.vendor in providers and len(p.items) == 1]


@fact
def reissues(provider_checks: list[Payment], year_end: date, draw: Draw) -> list[Reissue]:
    """A few of the year's last checks are replaced, some before year end and some after it.

    None is replaced in the new year's first month, whose payments the search for liabilities covers.
    """
    mailed = [check for check in provider_checks if 21 <= (year_end - check.paid_on).days <= 58]
    second_month, replaced = plus_days(month_end(year_end, 1), 1), []
    for index, check in enumerate(draw.sample(mailed, draw.integer(3, 5))):
        in_the_year = index == 0 or (index > 1 and draw.chance(0.5))
        if in_the_year:
            replaced.append((last_business_day(year_end, draw.integer(0, 7)), check))
        else:
            replaced.append((business_day(second_month, draw.integer(2, 7)), check))
    orders, first = draw.serials("SP-", 400), draw.integer(5_000, 9_000)
    return [
        Reissue(
            order_number=next(orders),
            original=check.number,
            replacement=str(number),
            vendor=check.vendor,
            invoice=check.items[0],
            amount=check.amount,
            written_on=check.paid_on,
            stopped_on=last_business_day(day, draw.integer(0, 2)),
            reissued_on=day,
            cleared_on=business_day(day, draw.integer(3, 9)),
        )
        for number, (day, check) in enumerate(sorted(replaced, key=lambda pair: pair[0]), first)
    ]


def stopped_checks(reissues: list[Reissue]) -> set[str]:
    """The numbers of the checks that the bank never pays."""
    return {reissue.original for reissue in reissues}


def reissue_entries(reissues: list[Reissue]) -> list[Entry]:
    """The stopped check is voided as its replacement is written."""
    entries = []
    for r in reissues:
        voided = (
            Line(Account.OPERATING_CASH, r.amount, r.vendor, r.original, "void"),
            credit(Account.PAYABLES, r.amount, r.vendor, r.invoice),
        )
        paid = (
            debit(Account.PAYABLES, r.amount, r.vendor, r.invoice),
            Line(Account.OPERATING_CASH, -r.amount, r.vendor, r.replacement, "check", r.cleared_on),
        )
        entries += [
            entry(f"void/{r.original}", r.reissued_on, "Payments", f"Void check {r.original}", *voided),
            entry(f"payment/{r.replacement}", r.reissued_on, "Payments", f"Check {r.replacement}", *paid),
        ]
    return entries
