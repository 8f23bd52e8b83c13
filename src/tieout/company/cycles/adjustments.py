"""Manual journal entries that are in order, though some look odd."""

from datetime import date

from tieout.company.accounts import Account
from tieout.company.cycles.users import User
from tieout.company.dates import business_day, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry, credit, debit, entry
from tieout.company.industries import traits
from tieout.company.money import Cents
from tieout.company.names import Names
from tieout.company.trade import Customer
from tieout.company.vouchers import MATTERS, Voucher, VoucherBook

_EXPENSES = (Account.MARKETING, Account.TRAVEL, Account.PROFESSIONAL_FEES, Account.SOFTWARE, Account.OFFICE)


def voucher_book(
    industry: str,
    users: list[User],
    customers: list[Customer],
    names: Names,
    approval_limit: Cents,
    year_end: date,
    books_closed_on: date,
    draw: Draw,
) -> VoucherBook:
    """What it takes to write a manual entry: the people, the limit and a stock of voucher numbers."""
    numbers = tuple(f"JV-{number}" for number in draw.sample(range(1000, 9999), 40))
    revenue = traits(industry).revenue_account
    parties = {
        "fees": (names.company("journal", 0, "Consulting"), names.company("journal", 1, "Tax Advisors")),
        "cancellation": tuple(customer.name for customer in customers[-6:]),
        "release": ("{} & {} LLP".format(*names.stems("journal")[2:4]),),
        "recovery": (names.company("services", 90, "Mutual Insurance"),),
    }
    return VoucherBook(
        numbers=numbers,
        users=tuple(users),
        parties=parties,
        revenue=revenue,
        limit=approval_limit,
        year_end=year_end,
        closed_on=books_closed_on,
    )


def sound_vouchers(voucher_book: VoucherBook, draw: Draw) -> list[Voucher]:
    """Estimates and claims that outside parties bear out.

    Most meet two or three of an auditor's risk criteria.
    """
    matters = [*MATTERS, *MATTERS, *(draw.choice(MATTERS) for _ in range(draw.integer(18, 24)))]
    return [voucher_book.write(draw, index, matter, sound=True) for index, matter in enumerate(matters)]


def voucher_entries(sound_vouchers: list[Voucher]) -> list[Entry]:
    """An entry for each voucher."""
    return [voucher.entry for voucher in sound_vouchers]


def reclassification_entries(approval_limit: Cents, year_start: date, draw: Draw) -> list[Entry]:
    """Small corrections of coding between expense accounts."""
    entries = []
    for index in range(draw.integer(40, 70)):
        (right, wrong), amount = draw.sample(_EXPENSES, 2), round(approval_limit * draw.uniform(0.005, 0.08))
        day = business_day(plus_days(year_start, draw.integer(5, 355)))
        memo = f"Recode to {right.label.lower()}"
        entries.append(
            entry(f"recode/{index}", day, "Manual", memo, debit(right, amount), credit(wrong, amount))
        )
    return entries
