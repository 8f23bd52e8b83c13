"""The client's cash records."""

from datetime import date

from tieout.binder.paper import Fields, Paper, Sheet, Signature, Table, one
from tieout.company.accounts import Account
from tieout.company.areas.cash.answers import CashItem, Reconciliation
from tieout.company.areas.cash.inquiries import BankClaim
from tieout.company.areas.cash.papers import CashTestTerms, Release
from tieout.company.banks import BankItem
from tieout.company.cycles.banking import BankAccount
from tieout.company.documents import Document
from tieout.english import long_date


def bank_reconciliation(
    document: Document,
    reconciliations: list[Reconciliation],
    reconciling_items: list[CashItem],
    bank_claims: list[BankClaim],
    officers: dict[str, str],
    year_end: date,
) -> Paper:
    found = one(reconciliations, ending=document.subject)
    items = [item for item in reconciling_items if item.account is found.account]
    titles = {
        "deposit": "Deposits in transit",
        "check": "Outstanding checks",
        "transfer": "Transfers in transit",
    }
    parts = {
        title: [(i.item, i.booked_on, i.party, i.amount) for i in items if i.method == method]
        for method, title in titles.items()
    }
    parts["Bank errors"] = [
        (c.item, c.posted_on, c.payee, c.amount)
        for c in bank_claims
        if found.account is Account.OPERATING_CASH
    ]
    yield Fields(
        {
            "Ledger account": found.account.value,
            "Bank": found.bank,
            "Account ending": found.ending,
            "As of": year_end,
        }
    )
    totals = {title: sum(amount for *_, amount in rows) for title, rows in parts.items()}
    yield Fields(
        {"Balance per bank": found.client_bank_balance, **totals, "Balance per books": found.per_books}
    )
    for title, rows in parts.items():
        yield Table(["Reference", "Date", "Party", "Amount"], rows, title=title, total=["Amount"])
    yield Signature(officers["Senior Accountant"], "Senior Accountant")


def cash_book_listing(cash_book: list[CashItem], bank_accounts: list[BankAccount]) -> Paper:
    for held in bank_accounts:
        yield Sheet(f"{held.account} {held.purpose}")
        rows = [
            (
                i.booked_on,
                i.method.upper(),
                i.item,
                i.party,
                max(0, i.amount) or None,
                max(0, -i.amount) or None,
            )
            for i in cash_book
            if i.account is held.account
        ]
        yield Table(
            ["Date", "Type", "Reference", "Party", "Receipts", "Payments"],
            rows,
            total=["Receipts", "Payments"],
        )


def bank_download(downloaded_items: list[BankItem], bank_accounts: list[BankAccount]) -> Paper:
    rows = [(item.cleared_on, item.method.upper(), item.item, item.amount) for item in downloaded_items]
    return [
        Fields({"Account ending": bank_accounts[0].number[-4:]}),
        Table(["Posted", "Type", "Reference", "Amount"], rows),
    ]


def release_log(releases: list[Release], officers: dict[str, str]) -> Paper:
    clerk = officers["Staff Accountant"]
    rows = [(r.check, r.payee, " ".join(r.invoices), r.mailed_on, clerk) for r in releases]
    return [Table(["Check", "Payee", "Invoices", "Mailed", "By"], rows)]


def cash_test_plan(
    cash_test_terms: CashTestTerms, transfer_window: tuple[date, date], year_end: date
) -> Paper:
    return [
        f"We test every bank account at {long_date(year_end)} and every reconciling item, so nothing is "
        "projected.",
        Fields(
            {
                "Transfers from": transfer_window[0],
                "Transfers to": transfer_window[1],
                "Deposits in transit must reach the bank by": cash_test_terms.deposits_due_on,
                "Deposit insurance at each bank": cash_test_terms.insured,
            }
        ),
        "The company takes each day's checks to the bank that evening. A deposit that reached the bank "
        "after the date above was therefore received in the new year.",
    ]
