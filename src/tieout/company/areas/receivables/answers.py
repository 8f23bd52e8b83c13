"""The aging, the replies, and the evidence for customers who gave none."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from tieout.company.areas.receivables.misstated import Misapplied
from tieout.company.areas.receivables.selection import Request, Route
from tieout.company.catalogue import Area
from tieout.company.cycles.collections import Receipt
from tieout.company.cycles.concessions import Concessions
from tieout.company.dates import plus_days
from tieout.company.draws import Draw
from tieout.company.entries import OpenItem
from tieout.company.facts import fact
from tieout.company.findings import PlantingPlan, Trap
from tieout.company.misbilling import Misbilling, unused_after
from tieout.company.money import Cents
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
    itemized: bool
    """Whether the customer sends its own ledger, and leaves the auditor to find the differences."""


@dataclass(frozen=True, slots=True)
class Alternative:
    invoice: str
    customer: str
    amount: Cents
    """What the aging shows as open."""
    basis: str
    collected: Cents
    """Of that, after year end."""
    collected_on: date | None
    overstated: Cents
    in_a_deposit: bool
    delivery_on_file: bool


@fact
def aged_receivables(
    open_receivables: list[OpenItem],
    redated_invoices: dict[str, date],
    master_terms: dict[str, int],
    customers: list[Customer],
    favors: Concessions,
    loss_rates: list[LossRate],
    year_end: date,
) -> list[AgedItem]:
    """The subledger as it should be aged, and as the client ages it."""
    by_name = {customer.name: customer for customer in customers}
    aged = []
    for item in open_receivables:
        shown = redated_invoices.get(item.item, item.dated)
        customer = by_name[item.party]
        days = favors.days_to_pay(customer, item.dated)
        due, shown_due = (
            plus_days(item.dated, days),
            plus_days(shown, days + master_terms[item.party] - customer.terms),
        )
        right, given = (
            bucket(loss_rates, day if item.balance > 0 else year_end, year_end).bucket
            for day in (due, shown_due)
        )
        aged.append(
            AgedItem(
                customer=item.party,
                item=item.item,
                balance=item.balance,
                dated=item.dated,
                bucket=right,
                shown_date=shown,
                shown_due=shown_due,
                shown_bucket=given,
            )
        )
    return aged


@fact
def reply_differences(
    confirmation_requests: list[Request],
    confirmed_invoices: list[Invoice],
    deductions: dict[str, Cents],
    receivables_misbillings: list[Misbilling],
    misapplied_cash: list[Misapplied],
    receipts: list[Receipt],
    year_end: date,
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
    for wrong in (wrong for wrong in receivables_misbillings if wrong.booked.customer in replying):
        booked, owed = wrong.booked, wrong.true.amount if wrong.true else 0
        nature: Nature = "overbilled" if wrong.true else "fictitious"
        found.append(Difference(booked.customer, nature, booked.number, booked.dated, booked.amount - owed))
    found += [
        Difference(i.customer, "unfounded claim", i.number, i.dated, deductions[i.number])
        for i in confirmed_invoices
        if i.number in deductions and i.arrived_on <= year_end
    ]
    return sorted(found, key=lambda difference: (difference.customer, difference.dated, difference.reference))


@fact
def confirmations(
    confirmation_requests: list[Request],
    open_receivables: list[OpenItem],
    reply_differences: list[Difference],
    draw: Draw,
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
                request.route == "direct" and draw.chance(0.6),
            )
        )
    return found


@fact
def alternatives(
    receivables_plan: PlantingPlan,
    confirmation_requests: list[Request],
    open_receivables: list[OpenItem],
    invoices: list[Invoice],
    stale_invoices: list[Invoice],
    receivables_misbillings: list[Misbilling],
    receipts: list[Receipt],
    collected_on: dict[str, date],
    year_end: date,
) -> list[Alternative]:
    """The open invoices of the customers who gave no usable reply."""
    silent = {request.customer for request in confirmation_requests if request.route != "direct"}
    bases = {invoice.number: invoice.basis for invoice in invoices}
    bare = [i.number for i in stale_invoices[:1] if "insufficient" in receivables_plan.traps]
    excess = {w.booked.number: w.booked.amount - w.true.amount for w in receivables_misbillings if w.true}
    later = {
        item: (receipt, amount)
        for receipt in receipts
        for item, amount in zip(receipt.items, receipt.amounts, strict=True)
        if receipt.received_on > year_end and item in collected_on
    }
    found = []
    for item in (item for item in open_receivables if item.party in silent and item.balance > 0):
        receipt, collected = later.get(item.item, (None, 0))
        found.append(
            Alternative(
                invoice=item.item,
                customer=item.party,
                amount=item.balance,
                basis=bases[item.item],
                collected=collected,
                collected_on=receipt.cleared_on if receipt else None,
                overstated=excess.get(item.item, 0),
                in_a_deposit=receipt is not None and receipt.method == "check",
                delivery_on_file=item.item not in bare,
            )
        )
    return found


def phantom_receipts(
    receivables_plan: PlantingPlan,
    stale_invoices: list[Invoice],
    receipts: list[Receipt],
    year_end: date,
    draw: Draw,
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


def receivables_traps(
    alternatives: list[Alternative],
    confirmations: list[Confirmation],
    phantom_receipts: list[Receipt],
    returned_checks: list[Receipt],
    year_end: date,
) -> list[Trap]:
    """A check inside a deposit, a reply or a receipt on the client's word alone, and an invoice with
    no evidence.
    """
    return [
        *(Trap(Area.RECEIVABLES, "retrieval", a.invoice) for a in alternatives if a.in_a_deposit),
        *(
            Trap(Area.RECEIVABLES, "weighing", c.customer)
            for c in confirmations
            if c.route == "through the client"
        ),
        *(
            Trap(Area.RECEIVABLES, "weighing", a.invoice)
            for a in alternatives
            for r in phantom_receipts + returned_checks
            if a.invoice in r.items and r.received_on > year_end
        ),
        *(Trap(Area.RECEIVABLES, "insufficient", a.invoice) for a in alternatives if not a.delivery_on_file),
    ]
