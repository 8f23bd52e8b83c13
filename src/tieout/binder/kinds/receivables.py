"""The receivables ledger's reports, and what customers say of their balances."""

from datetime import date

from tieout.binder.paper import Fields, Number, Paper, Percent, Signature, Table, To, Value, one
from tieout.company.accounts import Account
from tieout.company.areas.receivables.evidence import AgedItem, Confirmation, Difference
from tieout.company.books import Balance
from tieout.company.cycles.collections import Receipt
from tieout.company.cycles.customers import Failure
from tieout.company.dates import business_day
from tieout.company.documents import Document
from tieout.company.money import times
from tieout.company.names import Names
from tieout.company.trade import Customer, LossRate
from tieout.english import long_date

_EXPLANATIONS = {
    "payment in transit": "We paid this before that date",
    "misapplied cash": "We paid this before that date",
    "billing in transit": "This invoice was not on our books at that date",
    "fictitious": "This invoice was not on our books at that date",
    "unfounded claim": "Priced too high by this amount, for which we claim a credit",
    "overbilled": "Priced too high by this amount, for which we claim a credit",
}


def receivables_aging(aged_receivables: list[AgedItem], loss_rates: list[LossRate], year_end: date) -> Paper:
    buckets = [rate.bucket for rate in loss_rates]
    rows = [
        (
            a.customer,
            a.item,
            a.shown_date,
            a.shown_due,
            *(a.balance if b == a.shown_bucket else None for b in buckets),
            a.balance,
        )
        for a in sorted(aged_receivables, key=lambda a: (a.customer, a.shown_date, a.item))
    ]
    columns = ["Customer", "Item", "Date", "Due", *buckets, "Balance"]
    return [
        Fields({"As of": year_end}),
        Table(columns, rows, total=[*buckets, "Balance"], group_by="Customer"),
    ]


def allowance_schedule(
    aged_receivables: list[AgedItem],
    loss_rates: list[LossRate],
    customer_failure: Failure,
    failure_overlooked: bool,
    trial_balance: list[Balance],
    year_end: date,
) -> Paper:
    reserved = customer_failure.cause_arose_on <= year_end and not failure_overlooked
    invoices = [item for item in aged_receivables if item.balance > 0]
    specific = [item for item in invoices if reserved and item.customer == customer_failure.customer]
    groups = [
        (r.bucket, r.rate, [i for i in invoices if i.shown_bucket == r.bucket and i not in specific])
        for r in loss_rates
    ]
    groups += [("Specific accounts", 1 - customer_failure.recovery, specific)] * reserved
    rows: list[tuple[Value, ...]] = []
    left = -one(trial_balance, account=Account.ALLOWANCE).balance
    for name, rate, items in groups:
        balance = sum(item.balance for item in items)
        rows.append((name, balance, Percent(rate), times(balance, rate)))
        left -= times(balance, rate)
    rows.append(("Rounding and entries after the calculation", None, None, left))
    return [Table(["Days past due", "Invoices", "Rate", "Allowance"], rows, total=["Invoices", "Allowance"])]


def customer_master(customers: list[Customer], master_terms: dict[str, int]) -> Paper:
    rows = [
        (c.number, c.name, Number(master_terms[c.name]), c.pays_by.upper())
        for c in sorted(customers, key=lambda c: c.number)
    ]
    return [Table(["Number", "Customer", "Terms in days", "Pays by"], rows)]


def receipts_report(document: Document, reported_receipts: list[Receipt], year_end: date) -> Paper:
    rows = [
        (r.number, r.received_on, r.customer, r.method.upper(), r.reference, item, amount)
        for r in reported_receipts
        if (r.received_on > year_end) == (document.subject == "subsequent")
        for item, amount in zip(r.items, r.amounts, strict=True)
    ]
    return [
        Table(
            ["Receipt", "Date", "Customer", "Method", "Reference", "Applied to", "Amount"],
            rows,
            total=["Amount"],
        )
    ]


def confirmation_log(
    confirmations: list[Confirmation], documents: list[Document], officers: dict[str, str]
) -> Paper:
    replied = {d.subject: business_day(d.dated, 2) for d in documents if d.kind == "customer_reply"}
    routes = {
        "direct": "By mail, from the customer",
        "through the client": f"By email, from {officers['Controller']}",
        "no reply": None,
    }
    rows = [
        (c.customer, "Key item" if c.key_item else "Sample", replied.get(c.customer), routes[c.route])
        for c in confirmations
    ]
    return [
        "We asked these customers to confirm their year-end balances to us, and wrote twice to those who "
        "did not answer. Key items are large ones that we chose by judgment, and the rest are a sample. "
        "The population is the total of the aging.",
        Table(["Customer", "Selected as", "Reply received", "How it came"], rows),
        "A reply is evidence only if it came to us straight from the customer.",
    ]


def customer_reply(
    document: Document,
    confirmations: list[Confirmation],
    reply_differences: list[Difference],
    client: str,
    audit_firm: str,
    year_end: date,
    names: Names,
) -> Paper:
    found = one(confirmations, customer=document.subject)
    rows = [
        (d.reference, d.dated, d.amount, _EXPLANATIONS[d.nature])
        for d in reply_differences
        if d.customer == found.customer
    ]
    yield To(audit_firm)
    yield f"You asked what we owed {client} at {long_date(year_end)}."
    ours = found.balance if found.confirmed is None else found.confirmed
    yield Fields({"Balance per your request": found.balance, "Balance per our records": ours})
    if rows:
        yield Table(
            ["Reference", "Date", "Amount", "Explanation"], rows, title="Differences", total=["Amount"]
        )
    else:
        yield "The balance agrees with our records."
    yield Signature(names.person(f"{found.customer}/payables"), "Accounts Payable Manager")


def failure_notice(customer_failure: Failure, client: str, year_end: date, names: Names) -> Paper:
    failure = customer_failure
    cause = (
        "The debtor had lost money for two years, and has been unable to pay its debts since "
        f"{long_date(failure.cause_arose_on)}."
        if failure.cause_arose_on <= year_end
        else (
            "The debtor traded profitably until a fire destroyed its uninsured premises on "
            f"{long_date(failure.cause_arose_on)}."
        )
    )
    return [
        To(client),
        Fields({"Debtor": failure.customer, "Petition filed": failure.filed_on}),
        f"The debtor has filed for bankruptcy, and our records list you as an unsecured creditor. {cause}",
        f"Unsecured creditors can expect to recover about {failure.recovery:.0%} of their claims.",
        Signature(names.person("trustee"), "Counsel to the debtor"),
    ]
