"""The main bank's own errors in the operating account, each of which it later corrects."""

from dataclasses import dataclass
from datetime import date

from tieout.company.cycles.disbursements import Payment
from tieout.company.dates import business_day, last_business_day, month_end, plus_days
from tieout.company.draws import Draw
from tieout.company.facts import fact
from tieout.company.money import Cents, transpositions
from tieout.company.names import Names


@dataclass(frozen=True, slots=True)
class Posting:
    """A check as the bank charged it to the operating account."""

    item: str
    payee: str
    dated: date
    posted_on: date
    posted: Cents
    written: Cents
    foreign: bool = False
    """Another customer of the bank wrote it."""

    @classmethod
    def of(cls, check: Payment, posted: Cents) -> "Posting":
        return cls(check.number, check.vendor, check.paid_on, check.cleared_on, posted, check.amount)

    @property
    def overcharge(self) -> Cents:
        return self.posted if self.foreign else self.posted - self.written


@dataclass(frozen=True, slots=True)
class BankError:
    item: str
    """The check's number."""
    case_number: str
    """The reference of the credit that corrects it."""
    overcharge: Cents
    posted_on: date
    corrected_on: date


def paid_checks(provider_checks: list[Payment], stopped_checks: set[str], year_end: date) -> list[Payment]:
    """Checks to providers, written in the year, that the bank pays in its last month or the next."""
    first, last = year_end.replace(day=1), month_end(year_end, 1)
    return [
        check
        for check in provider_checks
        if check.number not in stopped_checks
        and check.paid_on <= year_end
        and first <= check.cleared_on <= last
    ]


def mispostings(
    paid_checks: list[Payment], annual_revenue: Cents, year_end: date, names: Names, draw: Draw
) -> list[Posting]:
    """Checks paid with two digits swapped, on each side of year end, and other customers' checks."""
    # The revolver keeps 1% of revenue in the account, which these must not overdraw together.
    limit = annual_revenue * 15 // 10_000
    misread = [
        Posting.of(check, draw.choice(amounts))
        for check in paid_checks
        if (amounts := [other for other in transpositions(check.amount) if 0 < other - check.amount < limit])
    ]
    found = draw.sample((p for p in misread if p.posted_on <= year_end), draw.integer(1, 2))
    found += draw.sample((p for p in misread if p.posted_on > year_end), 1 if draw.chance(0.8) else 0)
    for index, number in enumerate(draw.sample(range(1_000, 5_000), draw.integer(1, 2))):
        day, amount = last_business_day(year_end, draw.integer(0, 17)), draw.integer(limit // 20, limit)
        payee = names.company("services", 88 + index, draw.choice(("Properties", "Media", "Advisors")))
        dated = last_business_day(day, draw.integer(3, 11))
        found.append(Posting(str(number), payee, dated, day, amount, amount, foreign=True))
    return found


def case_numbers(draw: Draw) -> list[str]:
    """The bank's numbers for the items that it looks into, in no order. Its errors take the first."""
    serials = draw.serials("RS-", 400)
    return draw.shuffled([next(serials) for _ in range(12)])


@fact
def bank_errors(
    mispostings: list[Posting], case_numbers: list[str], year_end: date, draw: Draw
) -> list[BankError]:
    """Each misposting and its correction. At least one stands at year end."""
    standing = draw.choice([posting for posting in mispostings if posting.posted_on <= year_end])
    found = []
    for posting, case in zip(mispostings, case_numbers, strict=False):
        if posting is standing or (posting.posted_on <= year_end and draw.chance(0.4)):
            corrected = business_day(plus_days(year_end, 1), draw.integer(5, 30))
        else:
            corrected = business_day(posting.posted_on, draw.integer(3, 9))
        found.append(BankError(posting.item, case, posting.overcharge, posting.posted_on, corrected))
    return found
