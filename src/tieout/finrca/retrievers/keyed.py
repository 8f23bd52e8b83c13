"""Retrievers that follow keys and values from the anchor: `relational`, `direct` and `provenance`."""

from tieout.finrca import records as r
from tieout.finrca.ledger import Ledger
from tieout.finrca.policy import period
from tieout.finrca.retrievers.budget import within_budget
from tieout.finrca.retrievers.tpgr import RELATIONS, Relation, joined
from tieout.finrca.trail import Anchor, Trail

_TO_VENDOR = tuple(Relation(table, "vendor_id", "vendors") for table in ("invoices", "payments"))


def relational(ledger: Ledger, anchor: Anchor) -> list[r.Record]:
    """The anchor and the rows one exact key away. An allocation brings the row at its other end."""
    start = anchor.records(ledger)
    near = [other for record in start for other in joined(ledger, record, RELATIONS + _TO_VENDOR)]
    for record in start:
        if isinstance(record, r.Payment):
            near += ledger.bank_rows.where("payment_reference", record.reference_number)
        elif isinstance(record, r.BankRow):
            near += ledger.payments.where("reference_number", record.payment_reference)
    far = [end for link in near if isinstance(link, r.Allocation) for end in joined(ledger, link, RELATIONS)]
    return within_budget([*start, *near, *far])


def direct(ledger: Ledger, anchor: Anchor) -> list[r.Record]:
    """All that the 14 tables hold on the anchor's transaction, with no budget."""
    trail = Trail(ledger, anchor)
    people = [order.created_by for order in trail.orders]
    statements = [
        statement
        for row in trail.bank_rows
        for statement in ledger.statements.where("bank_account_id", row.bank_account_id)
        if period(statement.statement_date) == period(row.posted_date)
    ]
    events = trail.events(*trail.documents)
    return list(dict.fromkeys([*trail.documents, *events, *ledger.employees.get(*people), *statements]))


def provenance(ledger: Ledger, anchor: Anchor) -> list[r.Record]:
    """The records that an accountant would pull for this kind of anchor, the most telling first.

    Keys cannot reach a duplicate, a swapped payment or the owner of an account, so it also joins by value.
    """
    trail = Trail(ledger, anchor)
    settlement = [*trail.payments, *trail.bank_rows]
    ranked = [*trail.start, *settlement, *trail.allocations, *trail.invoices, *trail.vendors]
    if anchor.type == "invoice":
        twins = trail.duplicates or trail.twins[:1]
        ranked += [*twins, *trail.orders, *trail.invoice_lines, *trail.order_lines]
        ranked += ledger.invoice_lines.where("invoice_id", *(twin.invoice_id for twin in trail.duplicates))
        ranked += [*trail.journals(*trail.invoices), *trail.events(*trail.start), *trail.approvals]
        ranked += trail.journals(*settlement)
        if len(trail.vendors) > 1:
            ranked += trail.events(*trail.orders, *trail.vendors)
        return within_budget([*ranked, *trail.changes])
    for other, theirs in trail.crossed:
        ranked += [other, theirs, *ledger.allocations.where("payment_id", other.payment_id)]
        ranked += trail.events(other, theirs)
    ranked += [*trail.journals(*settlement), *trail.events(*trail.start, *settlement)]
    if anchor.type == "payment":
        ranked += [*trail.approvals, *trail.changes, *trail.approvers, *trail.events(*trail.invoices)]
        ranked += ledger.allocations.where("invoice_id", *(invoice.invoice_id for invoice in trail.invoices))
    return within_budget([*ranked, *trail.events(*trail.vendors), *trail.changes])
