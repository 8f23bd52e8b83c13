"""The client's cash records."""

from datetime import date

from tieout.binder.paper import Fields, Paper, Sheet, Signature, Table, one
from tieout.company.areas.cash.evidence import CashItem, Reconciliation
from tieout.company.banks import BankItem
from tieout.company.cycles.banking import BankAccount
from tieout.company.cycles.disbursements import Payment
from tieout.company.dates import business_day, plus_days
from tieout.company.documents import Document
from tieout.english import long_date


def bank_reconciliation(
    document: Document,
    reconciliations: list[Reconciliation],
    reconciling_items: list[CashItem],
    officers: dict[str, str],
    year_end: date,
) -> Paper:
    found = one(reconciliations, ending=document.subject)
    items = [item for item in reconciling_items if item.account is found.account]
    parts = {
        "Deposits in transit": [item for item in items if item.method == "deposit"],
        "Outstanding checks": [item for item in items if item.method == "check"],
        "Transfers in transit": [item for item in items if item.method == "transfer"],
    }
    yield Fields(
        {
            "Ledger account": found.account.value,
            "Bank": found.bank,
            "Account ending": found.ending,
            "As of": year_end,
        }
    )
    totals = {title: sum(item.amount for item in listed) for title, listed in parts.items()}
    yield Fields(
        {"Balance per bank": found.client_bank_balance, **totals, "Balance per books": found.per_books}
    )
    for title, listed in parts.items():
        rows = [(item.item, item.booked_on, item.party, item.amount) for item in listed]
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


def release_log(payments: list[Payment], officers: dict[str, str], year_end: date) -> Paper:
    checks = [p for p in payments if p.method == "check" and -62 < (p.paid_on - year_end).days < 32]
    return [
        Table(
            ["Check", "Payee", "Mailed", "By"],
            [(p.number, p.vendor, p.paid_on, officers["Staff Accountant"]) for p in checks],
        )
    ]


def cash_test_plan(transfer_window: tuple[date, date], year_end: date) -> Paper:
    return [
        f"We test every bank account at {long_date(year_end)} and every reconciling item, so nothing is "
        "projected.",
        Fields(
            {
                "Transfers from": transfer_window[0],
                "Transfers to": transfer_window[1],
                "Deposits in transit must reach the bank by": business_day(plus_days(year_end, 1), 1),
                "Deposit insurance at each bank": 25_000_000,
            }
        ),
        "The company takes each day's checks to the bank that evening. A deposit that reached the bank "
        "after the date above was therefore received in the new year.",
    ]
