"""What the client claims from its bank, what the bank answers, and the trail of each check."""

from dataclasses import dataclass
from datetime import date

from tieout.company.cycles.disbursements import Payment
from tieout.company.cycles.mispostings import BankError, Posting
from tieout.company.cycles.stops import Reissue
from tieout.company.dates import business_day, last_business_day, plus_days
from tieout.company.documents import Document, Filing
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


@dataclass(frozen=True, slots=True)
class Release:
    check: str
    payee: str
    invoices: tuple[str, ...]
    mailed_on: date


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
    found = [
        Inquiry(
            error.case_number,
            last_business_day(error.corrected_on, draw.integer(1, 2)),
            posting,
            f"{draw.integer(100, 1_099):04}" * posting.foreign,
        )
        for posting, error in zip(mispostings, bank_errors, strict=True)
    ]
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


def check_dates(
    held_checks: list[Misstatement], reissues: list[Reissue], mispostings: list[Posting]
) -> dict[str, date]:
    """The date on a check's face, where that may not be the day on which the company first paid."""
    return (
        {check.item: check.added[0].dated for check in held_checks}
        | {reissue.replacement: reissue.reissued_on for reissue in reissues}
        | {posting.item: posting.dated for posting in mispostings}
    )


def releases(
    payments: list[Payment], reissues: list[Reissue], year_end: date, horizon: date, draw: Draw
) -> list[Release]:
    """Checks wait a day or two for a signature, and the tray is emptied as the year ends."""
    checks = [
        (p.paid_on, p.number, p.vendor, p.items)
        for p in payments
        if p.method == "check" and (year_end - p.paid_on).days < 62
    ]
    checks += [(r.reissued_on, r.replacement, r.vendor, (r.invoice,)) for r in reissues]
    found = []
    for day, number, payee, invoices in checks:
        latest = last_business_day(year_end if day <= year_end else horizon)
        found.append(Release(number, payee, invoices, min(business_day(day, draw.integer(0, 2)), latest)))
    return sorted(found, key=lambda release: (release.mailed_on, release.check))


def inquiry_documents(
    filing: Filing, inquiries: list[Inquiry], reissues: list[Reissue], main_bank: str
) -> list[Document]:
    """The bank's notices. One on an item goes by the check's number, so that an auditor can ask for it."""
    place = "third_party/banks"
    return [
        filing.file(
            "research_notice", place, "Item research notice", main_bank, i.answered_on, i.posting.item
        )
        for i in inquiries
    ] + [
        filing.file("stop_notice", place, "Stop payment notice", main_bank, r.stopped_on, r.order_number)
        for r in reissues
    ]
