"""What the client claims from its bank, and what the bank answers."""

from dataclasses import dataclass
from datetime import date

from tieout.company.cycles.disbursements import Payment
from tieout.company.cycles.mispostings import BankError, Posting
from tieout.company.dates import business_day, last_business_day, plus_days
from tieout.company.draws import Draw
from tieout.company.facts import fact
from tieout.company.findings import Misstatement
from tieout.company.money import Cents


@dataclass(frozen=True, slots=True)
class Inquiry:
    """A check that the bank looked into, whether or not it had erred."""

    case_number: str
    answered_on: date
    posting: Posting
    drawn_on: str
    """The last four digits of the account that the check names, where that is another customer's."""


@dataclass(frozen=True, slots=True)
class BankClaim:
    item: str
    posted_on: date
    payee: str
    amount: Cents


def inquiries(
    mispostings: list[Posting],
    bank_errors: list[BankError],
    paid_checks: list[Payment],
    misclaimed_checks: list[Misstatement],
    transposed_checks: list[Misstatement],
    case_numbers: list[str],
    year_end: date,
    draw: Draw,
) -> list[Inquiry]:
    """The bank's errors, the checks that the client misbooked, and some that a payee asked about."""
    found = []
    for posting, error in zip(mispostings, bank_errors, strict=True):
        answered = last_business_day(error.corrected_on, draw.integer(1, 2))
        other_account = f"{draw.integer(100, 1_099):04}"
        found.append(Inquiry(error.case_number, answered, posting, other_account if posting.foreign else ""))
    misbooked = {wrong.item for wrong in misclaimed_checks + transposed_checks}
    taken = misbooked | {posting.item for posting in mispostings}
    asked = [check for check in paid_checks if check.number in misbooked]
    asked += draw.sample((check for check in paid_checks if check.number not in taken), draw.integer(1, 3))
    for check, case in zip(asked, case_numbers[len(found) :], strict=False):
        answered = max(
            business_day(plus_days(year_end, 1), draw.integer(3, 29)), business_day(check.cleared_on, 2)
        )
        found.append(Inquiry(case, answered, Posting.of(check, check.amount), ""))
    return found


@fact
def bank_claims(
    inquiries: list[Inquiry],
    bank_errors: list[BankError],
    misclaimed_checks: list[Misstatement],
    year_end: date,
) -> list[BankClaim]:
    """What the operating account's reconciliation lists as the bank's errors."""
    claimed = {e.item: e.overcharge for e in bank_errors if e.posted_on <= year_end < e.corrected_on}
    claimed |= {wrong.item: wrong.amount for wrong in misclaimed_checks}
    claims = [
        BankClaim(check.item, check.posted_on, check.payee, claimed[check.item])
        for inquiry in inquiries
        if (check := inquiry.posting).item in claimed
    ]
    return sorted(claims, key=lambda claim: (claim.posted_on, claim.item))
