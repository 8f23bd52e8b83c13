"""What the banks send."""

from datetime import date

from tieout.binder.paper import Fields, Paper, Signature, Table, To, one
from tieout.company.areas.cash.evidence import Reconciliation
from tieout.company.banks import BankItem, BankMonth
from tieout.company.cycles.banking import BankAccount
from tieout.company.cycles.collections import Receipt
from tieout.company.dates import month_end
from tieout.company.documents import Document
from tieout.company.findings import Misstatement
from tieout.company.names import Names
from tieout.english import dollars, long_date

_METHODS = {"ach": "ACH", "fee": "Service charge", "interest": "Interest credit", "return": "Returned item"}


def _description(item: BankItem) -> str:
    method = _METHODS.get(item.method, item.method.capitalize())
    return f"{method} {item.party}" if item.method in ("ach", "wire", "transfer", "return") else method


def bank_statement(
    document: Document,
    client: str,
    bank_accounts: list[BankAccount],
    bank_months: list[BankMonth],
    bank_items: list[BankItem],
    held_checks: list[Misstatement],
) -> Paper:
    held = next(held for held in bank_accounts if held.number.endswith(document.subject[:4]))
    month = one(bank_months, account=held.account, month_end=document.dated)
    first = document.dated.replace(day=1)
    items = [
        item
        for item in bank_items
        if item.account is held.account and first <= item.cleared_on <= document.dated
    ]
    yield To(client, "Account holder")
    yield Fields(
        {
            "Account": f"{held.purpose} {held.number}",
            "Period from": first,
            "Period to": document.dated,
            "Opening balance": month.opening,
            "Deposits and credits": month.deposits,
            "Checks and debits": month.withdrawals,
            "Closing balance": month.closing,
        }
    )
    balance, rows = month.opening, []
    for item in items:
        balance += item.amount
        out, into = max(0, -item.amount) or None, max(0, item.amount) or None
        rows.append((item.cleared_on, _description(item), item.item, out, into, balance))
    columns = ["Date", "Description", "Reference", "Debits", "Credits", "Balance"]
    yield Table(columns, rows, title="Activity", total=["Debits", "Credits"])
    written = {check.item: check.added[0].dated for check in held_checks}
    if checks := sorted(
        (i.item, written.get(i.item, i.booked_on), i.party, i.cleared_on, -i.amount)
        for i in items
        if i.method == "check"
    ):
        yield Table(
            ["Check", "Dated", "Payee", "Paid", "Amount"],
            checks,
            title="Checks paid, as imaged",
            total=["Amount"],
        )
    yield "Please examine this statement and report any error within 30 days. Member FDIC."


def deposit_detail(
    document: Document, client: str, bank_accounts: list[BankAccount], receipts: list[Receipt]
) -> Paper:
    checks = [r for r in receipts if r.method == "check" and month_end(r.cleared_on) == document.dated]
    rows = sorted((r.deposit, r.cleared_on, r.customer, r.reference, r.amount) for r in checks)
    return [
        To(client, "Account holder"),
        Fields({"Account": f"Operating {bank_accounts[0].number}", "Period to": document.dated}),
        Table(
            ["Deposit", "Credited", "Drawer", "Check", "Amount"], rows, total=["Amount"], group_by="Deposit"
        ),
    ]


def bank_confirmation(
    document: Document,
    client: str,
    audit_firm: str,
    bank_accounts: list[BankAccount],
    reconciliations: list[Reconciliation],
    main_bank: str,
    year_end: date,
    names: Names,
) -> Paper:
    held = [(a, one(reconciliations, account=a.account)) for a in bank_accounts if a.bank == document.issuer]
    yield To(audit_firm)
    yield f"At the close of business on {long_date(year_end)}, our records showed these balances for {client}"
    yield Table(
        ["Account name", "Account number", "Balance"], [(a.purpose, a.number, r.confirmed) for a, r in held]
    )
    for account, found in held:
        if found.restricted:
            yield f"The account ending {found.ending} is subject to a pledge agreement in our favor."
        elif account.purpose == "Money market":
            yield (
                f"The account ending {found.ending} earns our premium rate while its average balance stays "
                "above $100,000. The customer may withdraw the whole balance at any time."
            )
    if document.issuer == main_bank:
        yield "Our commercial lending department confirms loans separately."
    yield "We know of no other deposit account of this customer."
    yield Signature(names.person(f"{document.issuer}/operations"), "Deposit Operations")


def pledge_agreement(
    document: Document,
    letter_of_credit: list[tuple[date, int]],
    bank_accounts: list[BankAccount],
    client: str,
    names: Names,
) -> Paper:
    return [
        To(client, "Pledgor"),
        f"We have issued a standby letter of credit for {dollars(letter_of_credit[0][1])} to the Pledgor's "
        "insurer. It renews each year.",
        f"The Pledgor may not draw the account ending {bank_accounts[-1].number[-4:]} below 125% of the "
        "amount of that letter, as it stands from time to time.",
        Signature(names.person(f"{document.issuer}/lending"), "Vice President, Commercial Lending"),
    ]


def credit_advice(
    document: Document, letter_of_credit: list[tuple[date, int]], client: str, names: Names
) -> Paper:
    day, amount = letter_of_credit[int(document.subject)]
    return [
        To(client),
        f"With the beneficiary's consent, your standby letter of credit will stand at {dollars(amount)} "
        f"from {long_date(day)}.",
        Signature(names.person(f"{document.issuer}/lending"), "Vice President, Commercial Lending"),
    ]
