"""What the binder holds on cash."""

from dataclasses import dataclass, replace
from datetime import date

from tieout.company.accounts import Account
from tieout.company.areas.cash.answers import Reconciliation
from tieout.company.areas.cash.inquiries import Inquiry
from tieout.company.banks import BankItem, BankMonth
from tieout.company.cycles.banking import BankAccount
from tieout.company.cycles.disbursements import Payment
from tieout.company.cycles.mispostings import Posting
from tieout.company.cycles.stops import Reissue
from tieout.company.dates import business_day, last_business_day, month_end, month_ends, plus_days
from tieout.company.documents import Document, Filing
from tieout.company.draws import Draw
from tieout.company.findings import Misstatement
from tieout.company.money import Cents, rounded

PLEDGE_COVER = 125
"""The pledge, as a percentage of the letter of credit that it secures."""


def downloaded_items(
    bank_items: list[BankItem], redated_download_item: str, year_end: date
) -> list[BankItem]:
    """The operating account's first month after year end, as the client saved it from online banking."""
    first = business_day(plus_days(year_end, 1))
    items = [
        replace(item, cleared_on=first) if item.item == redated_download_item else item
        for item in bank_items
        if item.account is Account.OPERATING_CASH and year_end < item.cleared_on <= month_end(year_end, 1)
    ]
    return sorted(items, key=lambda item: (item.cleared_on, item.amount < 0, item.item))


def bank_documents(
    filing: Filing,
    bank_accounts: list[BankAccount],
    statements_on_file: list[BankMonth],
    main_bank: str,
    second_bank: str,
    year_start: date,
    year_end: date,
    horizon: date,
) -> list[Document]:
    """Statements, deposit detail and confirmations."""
    held, place = {account.account: account for account in bank_accounts}, "third_party/banks"
    replied = business_day(plus_days(year_end, 24))
    return [
        *(
            filing.file(
                "bank_statement",
                place,
                "Bank statement",
                held[m.account].bank,
                m.month_end,
                f"{held[m.account].number[-4:]} {m.month_end:%Y-%m}",
            )
            for m in statements_on_file
        ),
        *(
            filing.file("deposit_detail", place, "Deposit detail", main_bank, end, f"{end:%Y-%m}")
            for end in month_ends(year_start, horizon)
        ),
        *(
            filing.file("bank_confirmation", place, "Bank confirmation", bank, replied, bank)
            for bank in (main_bank, second_bank)
        ),
    ]


def cash_documents(
    filing: Filing,
    client: str,
    audit_firm: str,
    reconciliations: list[Reconciliation],
    books_closed_on: date,
    fieldwork_date: date,
) -> list[Document]:
    """The client's cash records, and the plan for testing them."""
    place = "client/cash"
    return [
        *(
            filing.file(
                "bank_reconciliation",
                place,
                "Bank reconciliation",
                client,
                books_closed_on,
                r.ending,
                suffix="xlsx",
            )
            for r in reconciliations
        ),
        filing.file("cash_book_listing", place, "Cash book", client, fieldwork_date, suffix="xlsx"),
        filing.file("release_log", place, "Check release log", client, fieldwork_date, suffix="csv"),
        filing.file("bank_download", place, "Online banking download", client, fieldwork_date, suffix="csv"),
        filing.file("cash_test_plan", "planning", "Test plan", audit_firm, fieldwork_date, "cash"),
    ]


def check_dates(
    held_checks: list[Misstatement], reissues: list[Reissue], mispostings: list[Posting]
) -> dict[str, date]:
    """The date on a check's face, where that may not be the day on which the company first paid."""
    return (
        {check.item: check.added[0].dated for check in held_checks}
        | {reissue.replacement: reissue.reissued_on for reissue in reissues}
        | {posting.item: posting.dated for posting in mispostings}
    )


@dataclass(frozen=True, slots=True)
class Release:
    check: str
    payee: str
    invoices: tuple[str, ...]
    mailed_on: date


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


def letter_of_credit(pledged_cash: Cents, year_end: date, draw: Draw) -> list[tuple[date, Cents]]:
    """Each amount that the standby letter of credit has been set to, and from when."""
    if not pledged_cash:
        return []
    face, days = (
        pledged_cash * 100 // PLEDGE_COVER,
        [-draw.integer(200, 330), -draw.integer(15, 150), draw.integer(8, 30)],
    )
    faces = [
        rounded(face * draw.uniform(0.5, 0.85), 5_000),
        face,
        rounded(face * draw.uniform(0.5, 0.85), 5_000),
    ]
    return [(business_day(plus_days(year_end, day)), amount) for day, amount in zip(days, faces, strict=True)]


def pledge_documents(
    filing: Filing, letter_of_credit: list[tuple[date, Cents]], second_bank: str
) -> list[Document]:
    """The pledge, and each later change to the letter of credit that it secures."""
    place = "third_party/banks"
    return [
        filing.file("pledge_agreement", place, "Pledge agreement", second_bank, day)
        for day, _ in letter_of_credit[:1]
    ] + [
        filing.file(
            "credit_advice",
            place,
            "Letter of credit advice",
            second_bank,
            last_business_day(day, 12),
            str(number),
        )
        for number, (day, _) in enumerate(letter_of_credit[1:], 1)
    ]


@dataclass(frozen=True, slots=True)
class CashTestTerms:
    deposits_due_on: date
    """A deposit that was in transit at year end has reached the bank by this day."""
    insured: Cents
    """At each bank."""


def cash_test_terms(year_end: date) -> CashTestTerms:
    """The figures in the plan for testing cash."""
    return CashTestTerms(business_day(plus_days(year_end, 1), 1), 25_000_000)
