"""What the banks send."""

from datetime import date

from tieout.binder.paper import Fields, Paper, Signature, Table, To, one
from tieout.company.areas.cash.answers import Reconciliation
from tieout.company.areas.cash.inquiries import Inquiry
from tieout.company.areas.cash.papers import PLEDGE_COVER
from tieout.company.banks import BankItem, BankMonth
from tieout.company.cycles.banking import BankAccount
from tieout.company.cycles.collections import Receipt
from tieout.company.cycles.stops import Reissue
from tieout.company.dates import month_end
from tieout.company.documents import Document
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
    check_dates: dict[str, date],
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
    if checks := sorted(
        (i.item, check_dates.get(i.item, i.booked_on), i.party, i.cleared_on, -i.amount)
        for i in items
        if i.method == "check"
    ):
        yield Table(
            ["Check", "Dated", "Payee", "Paid", "Amount"],
            checks,
            title="Checks paid, at the amounts posted",
            total=["Amount"],
        )
    yield "Please examine this statement and report any error within 30 days. Member FDIC."


def stop_notice(
    document: Document, client: str, bank_accounts: list[BankAccount], reissues: list[Reissue]
) -> Paper:
    stop = one(reissues, order_number=document.subject)
    return [
        To(client, "Account holder"),
        Fields(
            {
                "Order": stop.order_number,
                "Account ending": bank_accounts[0].number[-4:],
                "Check": stop.original,
                "Payee": stop.vendor,
                "Amount": stop.amount,
                "In force from": stop.stopped_on,
            }
        ),
        "At your request we will refuse this check, which we have not paid. The order stands for six months.",
    ]


def research_notice(
    document: Document, client: str, bank_accounts: list[BankAccount], inquiries: list[Inquiry]
) -> Paper:
    (inquiry,) = (inquiry for inquiry in inquiries if inquiry.posting.item == document.subject)
    check, ending = inquiry.posting, bank_accounts[0].number[-4:]
    return [
        To(client, "Account holder"),
        "We have compared the image of this check with our posting of it.",
        Fields(
            {
                "Case": inquiry.case_number,
                "Check": check.item,
                "Payee": check.payee,
                "Drawn on account ending": inquiry.drawn_on or ending,
                "Written for": check.written,
                "Posted to account ending": ending,
                "Posted for": check.posted,
            }
        ),
        "If our posting was wrong, your statement will show an adjustment under the case number. "
        "This case is closed.",
    ]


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
        f"The Pledgor may not draw the account ending {bank_accounts[-1].number[-4:]} below {PLEDGE_COVER}% "
        "of the amount of that letter, as it stands from time to time.",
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
