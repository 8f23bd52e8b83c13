"""What `ml` learns from: counts, gaps and agreements along a case's trail.

No feature reads an id's form, a row's place, a memo or the audit log, and none is a rule's verdict.
"""

from collections.abc import Iterable
from decimal import Decimal
from math import copysign, log1p

from tieout.finrca import records as r
from tieout.finrca.policy import (
    CLEARING_DAYS,
    approval_levels,
    authority_needed,
    business_days_after,
    period,
)
from tieout.finrca.trail import Trail, bare_number


def features(trail: Trail) -> dict[str, float]:
    found: dict[str, float] = {f"anchor={trail.anchor.type}": 1}
    for record in trail.documents:
        found[f"rows:{record.table}"] = found.get(f"rows:{record.table}", 0) + 1
    if not trail.start:
        return found
    if trail.anchor.type == "invoice":
        return found | _invoice(trail, trail.invoices[0])
    found["bank_journals"] = len(trail.journals(*trail.bank_rows))
    if not trail.payments:
        return found
    payment = trail.payments[0]
    return found | _journal(trail, payment) | _bank(trail, payment) | _controls(trail, payment)


def _gap(name: str, found: Decimal, expected: Decimal) -> dict[str, float]:
    """A difference as a flag, a size and a share, since a cent matters as much as a thousand."""
    gap = float(found - expected)
    return {
        f"{name}:over": gap > 0,
        f"{name}:under": gap < 0,
        f"{name}:differs": gap != 0,
        f"{name}:size": copysign(log1p(abs(gap)), gap),
        f"{name}:share": max(-2, min(2, gap / float(expected))) if expected else 0,
    }


def _sum(amounts: Iterable[Decimal]) -> Decimal:
    return sum(amounts, Decimal(0))


def _invoice(trail: Trail, invoice: r.Invoice) -> dict[str, float]:
    pairs = [
        (line, ordered)
        for line in trail.invoice_lines
        for ordered in trail.ledger.order_lines.get(line.po_line_id)
        if ordered.unit_price
    ]
    standing = {p.payment_id for p in trail.payments if p.payment_status != "reversed"}
    paid = [
        a.allocated_amount
        for a in trail.allocations
        if a.invoice_id == invoice.invoice_id and a.payment_id in standing
    ]
    days = [abs((twin.invoice_date - invoice.invoice_date).days) for twin in trail.twins]
    return {
        "marked_paid": invoice.status == "paid",
        "credit": invoice.invoice_total < 0,
        "price_over_order": max(
            [min(1.0, float(a.unit_price / b.unit_price - 1)) for a, b in pairs], default=0
        ),
        "quantities_differ": sum(line.quantity != ordered.quantity for line, ordered in pairs),
        "order_vendor_differs": any(order.vendor_id != invoice.vendor_id for order in trail.orders),
        "standing_payments": len(paid),
        "twins": len(trail.twins),
        "days_to_twin": min([*days, 60]),
        "twin_number_agrees": any(
            bare_number(twin.invoice_number) == bare_number(invoice.invoice_number) for twin in trail.twins
        ),
        **(_gap("paid", _sum(paid), invoice.invoice_total) if paid else {}),
    }


def _journal(trail: Trail, payment: r.Payment) -> dict[str, float]:
    lines = [line for line in trail.journals(payment) if line.transaction_type == "payment"]
    return {
        "period_differs": any(line.accounting_period != period(payment.payment_date) for line in lines),
        "days_to_post": max([(line.posting_date - payment.payment_date).days for line in lines], default=0),
        **_gap("journal", _sum(line.debit for line in lines), payment.payment_amount),
        **_gap("allocated", _sum(a.allocated_amount for a in trail.allocations), payment.payment_amount),
    }


def _bank(trail: Trail, payment: r.Payment) -> dict[str, float]:
    due = business_days_after(payment.payment_date, CLEARING_DAYS.get(payment.payment_method, 0))
    debits = [row for row in trail.bank_rows if row.direction == "debit"]
    if not debits:
        return {"unmatched": 1, "days_overdue": max(-10, min(10, (trail.ledger.cutoff - due).days))}
    row = max(debits, key=lambda debit: debit.amount)
    others = trail.ledger.payments.where("vendor_id", payment.vendor_id)
    booked = _sum(line.debit for line in trail.journals(row))
    return {
        "currency_differs": row.currency != payment.payment_currency,
        "bank_date_differs": row.transaction_date != payment.payment_date,
        "amount_is_another_payment's": any(o != payment and o.payment_amount == row.amount for o in others),
        **_gap("bank", row.amount, payment.payment_amount),
        **_gap("bank_gap_booked", booked, abs(row.amount - payment.payment_amount)),
    }


def _controls(trail: Trail, payment: r.Payment) -> dict[str, float]:
    totals = {invoice.invoice_id: invoice.invoice_total for invoice in trail.invoices}
    limits = {person.employee_id: person.approval_limit for person in trail.approvers}
    given = [event for event in trail.approvals if event.action in ("approved", "auto_approved")]
    replaced = [c for c in trail.changes if c.old_value == payment.bank_account_id]
    return {
        "approvals_short": sum(map(approval_levels, totals.values())) - len(given),
        "rejections": sum(event.action == "rejected" for event in trail.approvals),
        "approvers_short_of_limit": sum(
            limits[event.approver_id] < authority_needed(totals[event.invoice_id], event.approval_level)
            for event in given
            if event.approver_id in limits
        ),
        "account_differs": any(v.bank_account_token != payment.bank_account_id for v in trail.vendors),
        "account_replaced_before": any(change.changed_at <= payment.created_at for change in replaced),
    }
