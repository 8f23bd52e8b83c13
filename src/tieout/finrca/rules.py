"""Fifteen accounting checks. They read figures and keys: never an id's form, a memo or an event's name."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from tieout.finrca import records as r
from tieout.finrca.answer import Answer
from tieout.finrca.ledger import Ledger
from tieout.finrca.policy import (
    AUTO_APPROVAL_LIMIT,
    CLEARING_DAYS,
    PO_TOLERANCE,
    PROVED_BY_ABSENCE,
    Cause,
    approval_levels,
    authority_needed,
    business_days_after,
    period,
)
from tieout.finrca.trail import Anchor, AnchorType, Trail


@dataclass(frozen=True)
class Finding:
    verdict: Literal["anomaly", "match", "insufficient"]
    reason: str = ""
    records: tuple[r.Record, ...] = ()


MATCH = Finding("match")


def _anomaly(reason: str, *records: r.Record) -> Finding:
    return Finding("anomaly", reason, records)


def _logged(trail: Trail, field: str, *subjects: r.Record) -> list[r.Event]:
    """Audit events on a field. They are cited beside a finding and never make one."""
    return [event for event in trail.events(*subjects) if event.field == field]


def _total(amounts: Iterable[Decimal]) -> Decimal:
    return sum(amounts, Decimal(0))


def _matched_lines(trail: Trail) -> list[tuple[r.InvoiceLine, r.OrderLine]]:
    billed = trail.ledger.invoice_lines.where("invoice_id", trail.anchor.id)
    return [(line, ordered) for line in billed for ordered in trail.ledger.order_lines.get(line.po_line_id)]


def _settlements(trail: Trail) -> list[r.Allocation]:
    """What was paid on the invoice and stayed paid."""
    reversed_ = {p.payment_id for p in trail.payments if p.payment_status == "reversed"}
    return [a for a in trail.allocations if a.invoice_id == trail.anchor.id and a.payment_id not in reversed_]


def _debits(trail: Trail) -> list[r.BankRow]:
    """The debits matched to the payment, without the bank's charges, which carry the same reference."""
    return [row for row in trail.bank_rows if row.direction == "debit" and row.transaction_type != "bank fee"]


def duplicate(trail: Trail) -> Finding:
    if not trail.duplicates:
        return MATCH
    invoice, twin = trail.invoices[0], trail.duplicates[0]
    lines = trail.ledger.invoice_lines.where("invoice_id", invoice.invoice_id, twin.invoice_id)
    reason = f"{invoice.invoice_number} and {twin.invoice_number} are one bill for {twin.invoice_total}."
    return _anomaly(reason, invoice, twin, *lines)


def wrong_vendor(trail: Trail) -> Finding:
    invoice = trail.invoices[0]
    if invoice.po_id and not trail.orders:
        return Finding("insufficient", f"The order {invoice.po_id} is not in the ledger.")
    for order in trail.ledger.orders.get(invoice.po_id):
        if order.vendor_id != invoice.vendor_id:
            reason = f"The order was placed with {order.vendor_id} and billed to {invoice.vendor_id}."
            return _anomaly(reason, invoice, order, *trail.vendors, *_logged(trail, "vendor_id", invoice))
    return MATCH


def quantity(trail: Trail) -> Finding:
    for line, ordered in _matched_lines(trail):
        if line.quantity != ordered.quantity:
            reason = f"{line.quantity} were billed and {ordered.quantity} ordered."
            return _anomaly(reason, trail.invoices[0], line, ordered)
    return MATCH


def price(trail: Trail) -> Finding:
    for line, ordered in _matched_lines(trail):
        if line.unit_price > ordered.unit_price * (1 + PO_TOLERANCE):
            reason = f"The price billed is {line.unit_price} and the price ordered {ordered.unit_price}."
            return _anomaly(reason, trail.invoices[0], line, ordered, *trail.orders)
    return MATCH


def paid_twice(trail: Trail) -> Finding:
    invoice, settlements = trail.invoices[0], _settlements(trail)
    paid = _total(a.allocated_amount for a in settlements)
    if len(settlements) < 2 or paid <= invoice.invoice_total:
        return MATCH
    reason = f"{paid} was paid on an invoice for {invoice.invoice_total}."
    return _anomaly(reason, invoice, *settlements, *trail.payments, *trail.bank_rows)


def part_paid(trail: Trail) -> Finding:
    invoice, settlements = trail.invoices[0], _settlements(trail)
    paid = _total(a.allocated_amount for a in settlements)
    if invoice.status != "paid" or not 0 < paid < invoice.invoice_total:
        return MATCH
    reason = f"The invoice is marked paid, with {paid} paid of {invoice.invoice_total}."
    journals = trail.journals(*trail.payments)
    return _anomaly(reason, invoice, *settlements, *trail.payments, *trail.bank_rows, *journals)


def no_invoice(trail: Trail) -> Finding:
    if trail.invoices:
        return MATCH
    payment = trail.payments[0]
    records = [*trail.journals(payment), *trail.bank_rows, *_logged(trail, "invoice_id", payment)]
    return _anomaly("The payment is allocated to no invoice.", payment, *records)


def stale_account(trail: Trail) -> Finding:
    payment = trail.payments[0]
    history = [c for c in trail.changes if c.field_changed == "bank_account_token"]
    history = [c for c in history if c.vendor_id == payment.vendor_id and c.changed_at <= payment.created_at]
    if history and max(history, key=lambda c: c.changed_at).new_value == payment.bank_account_id:
        return MATCH
    for change in history:
        if change.old_value == payment.bank_account_id:
            reason = f"The payment went to an account that was replaced on {change.changed_at.date()}."
            events = _logged(trail, "settlement_status", payment)
            vendor = trail.ledger.vendors.get(payment.vendor_id)
            return _anomaly(reason, payment, change, *vendor, *trail.bank_rows, *events)
    return MATCH


def swapped(trail: Trail) -> Finding:
    if not trail.crossed:
        return MATCH
    payment, (other, theirs) = trail.payments[0], trail.crossed[0]
    reason = f"{payment.payment_id} and {other.payment_id} are each matched to the other's debit."
    events = _logged(trail, "payment_reference", *trail.bank_rows, theirs)
    return _anomaly(reason, payment, other, *trail.bank_rows, theirs, *trail.allocations, *events)


def not_at_bank(trail: Trail) -> Finding:
    payment = trail.payments[0]
    if _debits(trail):
        return MATCH
    if payment.payment_method not in CLEARING_DAYS:
        return Finding("insufficient", f"Policy gives no clearing time for {payment.payment_method}.")
    due = business_days_after(payment.payment_date, CLEARING_DAYS[payment.payment_method])
    if due >= trail.ledger.cutoff:
        return MATCH
    events = _logged(trail, "transmission_status", payment)
    reason = f"The payment should have cleared by {due}, and the bank has no record of it."
    return _anomaly(reason, payment, *trail.journals(payment), *events)


def bank_amount(trail: Trail) -> Finding:
    payment = trail.payments[0]
    debits = _debits(trail)
    if not debits or any(row.amount == payment.payment_amount for row in debits):
        return MATCH
    row = max(debits, key=lambda debit: debit.amount)
    booked = _total(line.debit for line in trail.journals(row))
    if row.currency != payment.payment_currency:
        return MATCH if booked else Finding("insufficient", "No journal records the conversion.")
    if abs(row.amount - payment.payment_amount) == booked:
        return MATCH
    reason = f"The bank took {row.amount} for a payment of {payment.payment_amount}; no journal explains it."
    return _anomaly(
        reason, payment, row, *trail.journals(payment, row), *_logged(trail, "settlement_amount", payment)
    )


def ledger_amount(trail: Trail) -> Finding:
    payment = trail.payments[0]
    lines = [line for line in trail.journals(payment) if line.transaction_type == "payment"]
    if not lines:
        return Finding("insufficient", "The payment has no journal.")
    debits, credits = _total(line.debit for line in lines), _total(line.credit for line in lines)
    if debits == credits == payment.payment_amount:
        return MATCH
    reason = f"A payment of {payment.payment_amount} was posted as {debits} debit and {credits} credit."
    return _anomaly(reason, payment, *lines, *trail.bank_rows)


def _approval_fault(trail: Trail, invoice: r.Invoice, level: int) -> str:
    paid_on = trail.payments[0].payment_date
    decisions = [
        event
        for event in trail.approvals
        if (event.invoice_id, event.approval_level) == (invoice.invoice_id, level)
        and event.event_timestamp.date() <= paid_on
    ]
    if not decisions:
        return "had no approval"
    last = max(decisions, key=lambda event: event.event_timestamp)
    if last.action == "auto_approved":
        return (
            "" if invoice.invoice_total <= AUTO_APPROVAL_LIMIT else "was too large to approve automatically"
        )
    if last.action != "approved":
        return f"stood {last.action}"
    needed = authority_needed(invoice.invoice_total, level)
    short = any(person.approval_limit < needed for person in trail.ledger.employees.get(last.approver_id))
    return f"was approved by someone whose limit is below {needed}" if short else ""


def unapproved(trail: Trail) -> Finding:
    payment = trail.payments[0]
    for invoice in trail.invoices:
        for level in range(1, approval_levels(invoice.invoice_total) + 1):
            if fault := _approval_fault(trail, invoice, level):
                reason = f"At level {level}, {invoice.invoice_id} for {invoice.invoice_total} {fault}."
                allocations = [a for a in trail.allocations if a.invoice_id == invoice.invoice_id]
                events = [event for event in trail.approvals if event.invoice_id == invoice.invoice_id]
                people = trail.ledger.employees.get(
                    *(e.approver_id for e in events if e.approval_level == level)
                )
                overrides = _logged(trail, "approval_gate", payment)
                return _anomaly(reason, payment, invoice, *allocations, *events, *people, *overrides)
    return MATCH


def wrong_period(trail: Trail) -> Finding:
    lines = trail.ledger.journal_lines.where("journal_id", trail.anchor.id)
    if not lines or lines[0].transaction_type != "payment":
        return Finding("insufficient", "Only a payment's journal is tested for its period.")
    for payment in trail.payments:
        if wrong := {line.accounting_period for line in lines} - {period(payment.payment_date)}:
            reason = f"A payment of {payment.payment_date} is in period {min(wrong)}."
            return _anomaly(reason, payment, *lines, *_logged(trail, "accounting_period", *lines))
    return MATCH if trail.payments else Finding("insufficient", "The journal's payment is not in the ledger.")


def not_in_ledger(trail: Trail) -> Finding:
    row = trail.bank_rows[0]
    if trail.journals(row) or (trail.payments and row.transaction_type != "bank fee"):
        return MATCH
    reason = f"No payment or journal records the bank's {row.direction} of {row.amount}."
    return _anomaly(reason, row, *trail.vendors, *_logged(trail, "origin", row))


# The first anomaly wins, so a cause comes before its symptoms: a swap also shows as a wrong bank amount.
CHECKS: dict[AnchorType, dict[Cause, Callable[[Trail], Finding]]] = {
    "invoice": {
        Cause.DUPLICATE: duplicate,
        Cause.WRONG_VENDOR: wrong_vendor,
        Cause.QUANTITY: quantity,
        Cause.PRICE: price,
        Cause.PAID_TWICE: paid_twice,
        Cause.PART_PAID: part_paid,
    },
    "payment": {
        Cause.NO_INVOICE: no_invoice,
        Cause.STALE_ACCOUNT: stale_account,
        Cause.SWAPPED: swapped,
        Cause.NOT_AT_BANK: not_at_bank,
        Cause.BANK_AMOUNT: bank_amount,
        Cause.LEDGER_AMOUNT: ledger_amount,
        Cause.UNAPPROVED: unapproved,
    },
    "gl_journal": {Cause.WRONG_PERIOD: wrong_period},
    "bank_transaction": {Cause.NOT_IN_LEDGER: not_in_ledger},
}


def diagnose(ledger: Ledger, anchor: Anchor) -> Answer:
    trail = Trail(ledger, anchor)
    if not trail.start:
        return Answer(None, f"{anchor.id} is not in the ledger at the cutoff.")
    findings = {cause: check(trail) for cause, check in CHECKS[anchor.type].items()}
    for cause, finding in findings.items():
        if finding.verdict == "anomaly":
            absent = (PROVED_BY_ABSENCE[cause],) if cause in PROVED_BY_ABSENCE else ()
            return Answer(cause, finding.reason, tuple(record.id for record in finding.records), absent)
    if doubts := [finding.reason for finding in findings.values() if finding.verdict == "insufficient"]:
        return Answer(None, " ".join(doubts))
    canceled = [e for e in _logged(trail, "status", *trail.start) if e.new_value == "canceled"]
    records = [*trail.tested, *canceled, *_logged(trail, "fx_rate", *trail.bank_rows)]
    return Answer(Cause.NONE, "The documents agree, within policy.", tuple(record.id for record in records))
