"""The receivables ledger's reports, and what customers say of their balances."""

from datetime import date

from tieout.binder.paper import Fields, Heading, Number, Paper, Signature, Table, To, one
from tieout.company.accounts import Account
from tieout.company.areas.receivables.answers import AgedItem, Confirmation, Difference
from tieout.company.areas.receivables.interests import Interest
from tieout.company.books import Balance
from tieout.company.cycles.collections import Receipt, WriteOff
from tieout.company.cycles.customers import Failure
from tieout.company.documents import Document
from tieout.company.names import Names
from tieout.company.trade import Customer, LossRate
from tieout.english import long_date

_EXPLANATIONS = {
    "payment in transit": "We paid this before that date",
    "misapplied cash": "We paid this before that date",
    "billing in transit": "This invoice was not on our books at that date",
    "fictitious": "This invoice was not on our books at that date",
    "unfounded claim": "We do not accept this part of the invoice",
    "overbilled": "We do not accept this part of the invoice",
}
_TIES = {
    "owner": "I hold most of the shares of {}, as the board knows",
    "spouse's": "My spouse founded {} and still holds 70% of it. I take no part in it",
    "child's": "My daughter, who lives with us, bought {} two years ago and runs it",
    "small holding": "My retirement account holds about 0.5% of {}, and I have no say in it",
    "sold": "I once owned {} outright. I sold all of it six years ago, and have had no tie to it since",
    "friend's": "A college friend owns {}, and we play golf most months",
    "brother's employer": "My brother is a shift supervisor at {} and owns no part of it",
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
    trial_balance: list[Balance], write_offs: list[WriteOff], year_start: date, year_end: date
) -> Paper:
    allowance = one(trial_balance, account=Account.ALLOWANCE)
    lost = [w for w in write_offs if year_start <= w.dated <= year_end]
    written_off = sum(w.amount for w in lost)
    rows = [
        ("Opening balance", -allowance.opening),
        ("Provided in the year", allowance.opening - allowance.balance + written_off),
        ("Written off", -written_off),
    ]
    return [
        Table(["Movement", "Allowance"], rows, total=["Allowance"]),
        Table(
            ["Invoice", "Customer", "Written off on", "Amount"],
            [(w.invoice, w.customer, w.dated, w.amount) for w in lost],
            title="Write-offs",
            total=["Amount"],
        ),
    ]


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
    confirmations: list[Confirmation], replies_received: dict[str, date], officers: dict[str, str]
) -> Paper:
    routes = {
        "direct": "By mail, from the customer",
        "through the client": f"By email, from {officers['Controller']}",
        "no reply": None,
    }
    rows = [
        (
            c.customer,
            "Key item" if c.key_item else "Sample",
            replies_received.get(c.customer),
            routes[c.route],
        )
        for c in confirmations
    ]
    return [
        "We asked these customers to confirm their year-end balances to us, and wrote twice to those who "
        "did not answer. Key items are large ones that we chose by judgment, and the rest are a sample. "
        "The population is the total of the aging.",
        Table(["Customer", "Selected as", "Reply received", "How it came"], rows),
        "A reply is evidence only if it came to us straight from the customer.",
    ]


def _own_ledger(
    customer: str,
    aged: list[AgedItem],
    differences: list[Difference],
    receipts: list[Receipt],
    year_end: date,
) -> Paper:
    """The customer's open items, and its last payments."""
    paid = [r for r in receipts if r.customer == customer and 0 <= (year_end - r.sent_on).days < 35]
    raised = {difference.reference: difference.amount for difference in differences}
    raised |= {
        item: raised.get(item, 0) + amount
        for r in paid
        if r.reference in raised
        for item, amount in zip(r.items, r.amounts, strict=True)
    }
    held = [(a.dated, a.item, a.balance - raised.get(a.item, 0)) for a in aged if a.customer == customer]
    yield "Our system cannot reconcile to your figure. Here is our own ledger."
    yield Table(
        ["Item", "Date", "Amount"],
        [(item, day, amount) for day, item, amount in sorted(held) if amount],
        title="Open items",
        total=["Amount"],
    )
    yield Table(
        ["Reference", "Date", "Item", "Amount"],
        [(r.reference, r.sent_on, *line) for r in paid for line in zip(r.items, r.amounts, strict=True)],
        title="Payments in the last five weeks",
    )


def customer_reply(
    document: Document,
    confirmations: list[Confirmation],
    reply_differences: list[Difference],
    aged_receivables: list[AgedItem],
    receipts: list[Receipt],
    client: str,
    audit_firm: str,
    year_end: date,
    names: Names,
) -> Paper:
    found = one(confirmations, customer=document.subject)
    raised = [difference for difference in reply_differences if difference.customer == found.customer]
    yield To(audit_firm)
    yield f"You asked what we owed {client} at {long_date(year_end)}."
    ours = found.balance if found.confirmed is None else found.confirmed
    yield Fields({"Balance per your request": found.balance, "Balance per our records": ours})
    if not raised:
        yield "The balance agrees with our records."
    elif found.itemized:
        yield from _own_ledger(found.customer, aged_receivables, raised, receipts, year_end)
    else:
        rows = [(d.reference, d.dated, d.amount, _EXPLANATIONS[d.nature]) for d in raised]
        yield Table(
            ["Reference", "Date", "Amount", "Explanation"], rows, title="Differences", total=["Amount"]
        )
    yield Signature(names.person(f"{found.customer}/payables"), "Accounts Payable Manager")


def failure_notice(
    document: Document,
    documents: list[Document],
    customer_failure: Failure,
    client: str,
    year_end: date,
    names: Names,
) -> Paper:
    failure, began = customer_failure, long_date(customer_failure.cause_arose_on)
    yield To(client)
    yield Fields({"Debtor": failure.customer, "Petition filed": failure.filed_on})
    if document.dated == min(d.dated for d in documents if d.kind == document.kind):
        cause = (
            f"The debtor had lost money for two years, and has been unable to pay its debts since {began}."
            if failure.cause_arose_on <= year_end
            else f"The debtor traded profitably until a fire destroyed its uninsured premises on {began}."
        )
        yield (
            f"The debtor has filed for bankruptcy, and our records list you as an unsecured creditor. {cause}"
        )
        yield f"Unsecured creditors can expect to recover about {failure.first_estimate:.0%} of their claims."
    else:
        yield (
            "We have now finished listing what the debtor owned and owed when it filed. Unsecured creditors "
            f"can expect to recover about {failure.recovery:.0%} of their claims."
        )
    yield Signature(names.person("trustee"), "Counsel to the debtor")


def interest_questionnaire(document: Document, declared_interests: list[Interest]) -> Paper:
    ties = [_TIES[i.tie].format(i.customer) for i in declared_interests if i.person == document.subject]
    return [
        Fields({"Answered by": document.subject}),
        Heading("Have you borrowed from the company?"),
        "No.",
        Heading("Have you, or has anyone close to you, a tie to a business that deals with it?"),
        *([f"{tie}." for tie in ties] or ["None that I know of."]),
        Signature(document.subject),
    ]
