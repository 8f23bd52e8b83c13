"""The aging, the replies, and the evidence for customers who gave none."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from tieout.company.areas.receivables.misstated import Misapplied
from tieout.company.areas.receivables.selection import Request, Route
from tieout.company.cycles.collections import Receipt
from tieout.company.cycles.customers import Failure
from tieout.company.dates import business_day, last_business_day, plus_days
from tieout.company.documents import Document, Filing
from tieout.company.draws import Draw
from tieout.company.entries import OpenItem
from tieout.company.facts import fact
from tieout.company.findings import Misstatement, Plan, Trap
from tieout.company.misbilling import Misbilling, unused_after
from tieout.company.money import Cents, times
from tieout.company.names import Names
from tieout.company.trade import Customer, Invoice, LossRate, bucket

Nature = Literal[
    "payment in transit",
    "misapplied cash",
    "billing in transit",
    "fictitious",
    "unfounded claim",
    "overbilled",
]


@dataclass(frozen=True, slots=True)
class AgedItem:
    customer: str
    item: str
    balance: Cents
    dated: date
    bucket: str
    """By days past due. A credit is `Current`."""
    shown_date: date
    """As the client's aging has it, as are the next two."""
    shown_due: date
    shown_bucket: str


@dataclass(frozen=True, slots=True)
class Difference:
    """Something that the client's account shows and the customer's does not."""

    customer: str
    nature: Nature
    reference: str
    """An invoice's number, or the customer's check number or ACH trace."""
    dated: date
    amount: Cents


@dataclass(frozen=True, slots=True)
class Confirmation:
    customer: str
    key_item: bool
    route: Route
    balance: Cents
    """Per the client's aging."""
    confirmed: Cents | None
    """NULL where no reply came directly."""


@dataclass(frozen=True, slots=True)
class Alternative:
    invoice: str
    customer: str
    amount: Cents
    basis: str
    collected_on: date | None
    in_a_deposit: bool
    delivery_on_file: bool


@fact
def aged_receivables(
    open_receivables: list[OpenItem],
    redated_invoices: dict[str, date],
    master_terms: dict[str, int],
    customers: list[Customer],
    loss_rates: list[LossRate],
    year_end: date,
) -> list[AgedItem]:
    """The subledger as it should be aged, and as the client ages it."""
    terms = {customer.name: customer.terms for customer in customers}
    aged = []
    for item in open_receivables:
        shown = redated_invoices.get(item.item, item.dated)
        due, shown_due = plus_days(item.dated, terms[item.party]), plus_days(shown, master_terms[item.party])
        right, given = (
            bucket(loss_rates, day if item.balance > 0 else year_end, year_end).bucket
            for day in (due, shown_due)
        )
        aged.append(AgedItem(item.party, item.item, item.balance, item.dated, right, shown, shown_due, given))
    return aged


@fact
def reply_differences(
    confirmation_requests: list[Request],
    confirmed_invoices: list[Invoice],
    plainly_priced: list[Invoice],
    receivables_misbillings: list[Misbilling],
    misapplied_cash: list[Misapplied],
    receipts: list[Receipt],
    year_end: date,
    draw: Draw,
) -> list[Difference]:
    """Each exception that a reply raises.

    Each misstatement among them has an innocent twin that reads the same.
    """
    replying = {request.customer for request in confirmation_requests if request.route == "direct"}
    found = [
        Difference(r.customer, "payment in transit", r.reference, r.sent_on, r.amount)
        for r in receipts
        if r.customer in replying and r.sent_on <= year_end < r.received_on
    ]
    found += [
        Difference(r.customer, "misapplied cash", r.reference, r.sent_on, r.amount)
        for r in (m.receipt for m in misapplied_cash)
    ]
    found += [
        Difference(i.customer, "billing in transit", i.number, i.dated, i.amount)
        for i in confirmed_invoices
        if i.arrived_on > year_end
    ]
    for wrong in receivables_misbillings:
        booked, owed = wrong.booked, wrong.true.amount if wrong.true else 0
        nature: Nature = "overbilled" if wrong.true else "fictitious"
        found.append(Difference(booked.customer, nature, booked.number, booked.dated, booked.amount - owed))
    raised = {difference.reference for difference in found}
    for i in draw.sample((i for i in plainly_priced if i.number not in raised), draw.integer(3, 5)):
        claimed = replace(
            i, rate=i.other_rate if i.other_rate < i.rate else times(i.rate, draw.uniform(0.89, 0.97))
        )
        found.append(Difference(i.customer, "unfounded claim", i.number, i.dated, i.amount - claimed.amount))
    return sorted(found, key=lambda difference: (difference.customer, difference.dated, difference.reference))


@fact
def confirmations(
    confirmation_requests: list[Request],
    open_receivables: list[OpenItem],
    reply_differences: list[Difference],
) -> list[Confirmation]:
    """Each selected customer's balance, and what it confirmed."""
    found = []
    for request in confirmation_requests:
        balance = sum(item.balance for item in open_receivables if item.party == request.customer)
        theirs = balance - sum(d.amount for d in reply_differences if d.customer == request.customer)
        found.append(
            Confirmation(
                request.customer,
                request.key_item,
                request.route,
                balance,
                theirs if request.route == "direct" else None,
            )
        )
    return found


@fact
def alternatives(
    receivables_plan: Plan,
    confirmation_requests: list[Request],
    quiet_invoices: list[Invoice],
    stale_invoices: list[Invoice],
    collected_on: dict[str, date],
    customers: list[Customer],
) -> list[Alternative]:
    """The open invoices of the customers who gave no usable reply."""
    silent = {request.customer for request in confirmation_requests if request.route != "direct"}
    by_check = {customer.name for customer in customers if customer.pays_by == "check"}
    bare = stale_invoices[:1] if "insufficient" in receivables_plan.traps else []
    return [
        Alternative(
            i.number,
            i.customer,
            i.amount,
            i.basis,
            collected_on.get(i.number),
            i.number in collected_on and i.customer in by_check,
            i not in bare,
        )
        for i in quiet_invoices
        if i.customer in silent
    ]


def phantom_receipts(
    receivables_plan: Plan, stale_invoices: list[Invoice], receipts: list[Receipt], year_end: date, draw: Draw
) -> list[Receipt]:
    """A payment that the client's report shows and the bank never had."""
    found = []
    for invoice in stale_invoices[1:] if "weighing" in receivables_plan.traps else []:
        later = [r for r in receipts if plus_days(year_end, 10) < r.received_on < plus_days(year_end, 50)]
        for like in draw.sample((r for r in later if r.customer == invoice.customer), 1):
            digits = like.reference.removeprefix("ACH")
            reference = like.reference.replace(digits, str(int(digits) + draw.integer(1, 6)))
            number = unused_after(like.number, {receipt.number for receipt in receipts})
            found.append(
                replace(
                    like,
                    number=number,
                    reference=reference,
                    items=(invoice.number,),
                    amounts=(invoice.amount,),
                )
            )
    return found


def reported_receipts(
    receipts: list[Receipt],
    phantom_receipts: list[Receipt],
    misapplied_cash: list[Misapplied],
    early_deposits: list[Misstatement],
    year_start: date,
    year_end: date,
    horizon: date,
) -> list[Receipt]:
    """The client's report of cash received and applied."""
    credited = {wrong.receipt.number: wrong.credited_to for wrong in misapplied_cash}
    early, reported = {deposit.item for deposit in early_deposits}, []
    for r in (
        r for r in receipts + phantom_receipts if year_start <= r.received_on and r.cleared_on <= horizon
    ):
        if r.number in credited:
            r = replace(r, customer=credited[r.number], items=("On account",), amounts=(r.amount,))
        reported.append(replace(r, received_on=last_business_day(year_end)) if r.deposit in early else r)
    return sorted(reported, key=lambda receipt: (receipt.received_on, receipt.number))


def receivables_traps(
    alternatives: list[Alternative],
    confirmations: list[Confirmation],
    phantom_receipts: list[Receipt],
    returned_checks: list[Receipt],
) -> list[Trap]:
    """A check inside a deposit, a reply or a receipt on the client's word alone, and an invoice with
    no evidence.
    """
    return [
        *(Trap("receivables", "retrieval", a.invoice) for a in alternatives if a.in_a_deposit),
        *(
            Trap("receivables", "weighing", c.customer)
            for c in confirmations
            if c.route == "through the client"
        ),
        *(
            Trap("receivables", "weighing", a.invoice)
            for a in alternatives
            for r in phantom_receipts + returned_checks
            if a.invoice in r.items
        ),
        *(Trap("receivables", "insufficient", a.invoice) for a in alternatives if not a.delivery_on_file),
    ]


def receivables_documents(
    filing: Filing,
    client: str,
    audit_firm: str,
    confirmations: list[Confirmation],
    customer_failure: Failure,
    names: Names,
    year_end: date,
    books_closed_on: date,
    fieldwork_date: date,
    draw: Draw,
) -> list[Document]:
    """The client's schedules, the replies, and a trustee's notice."""
    place, outside = "client/receivables", "third_party/customers"
    trustee = "{} & {} LLP".format(*names.stems("receivables")[:2])
    return [
        filing.file("receivables_aging", place, "Receivables aging", client, books_closed_on, suffix="xlsx"),
        filing.file(
            "allowance_schedule", place, "Allowance calculation", client, fieldwork_date, suffix="xlsx"
        ),
        filing.file("customer_master", place, "Customer master", client, fieldwork_date, suffix="csv"),
        filing.file("receipts_report", place, "Cash receipts report", client, fieldwork_date, "year", "csv"),
        filing.file(
            "receipts_report", place, "Cash receipts report", client, fieldwork_date, "subsequent", "xlsx"
        ),
        filing.file("confirmation_log", "planning", "Test plan", audit_firm, fieldwork_date, "receivables"),
        filing.file(
            "failure_notice",
            outside,
            "Notice to creditors",
            trustee,
            business_day(customer_failure.filed_on, 4),
        ),
        *(
            filing.file(
                "customer_reply",
                outside,
                "Confirmation reply",
                c.customer,
                business_day(plus_days(year_end, draw.integer(25, 50))),
                c.customer,
            )
            for c in confirmations
            if c.route != "no reply"
        ),
    ]
