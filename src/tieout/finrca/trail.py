"""The documents that one transaction left, from purchase order to bank, found by key from a case's anchor."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from tieout.finrca import records as r
from tieout.finrca.ledger import Ledger
from tieout.finrca.policy import DUPLICATE_DAYS

AnchorType = Literal["invoice", "payment", "gl_journal", "bank_transaction"]
ANCHOR_TABLES: dict[AnchorType, str] = {
    "invoice": "invoices",
    "payment": "payments",
    "gl_journal": "gl_entries",
    "bank_transaction": "bank_transactions",
}


@dataclass(frozen=True)
class Anchor:
    """The record that a case asks about. With the ledger, it is all that a system is told."""

    type: AnchorType
    id: str

    def records(self, ledger: Ledger) -> list[r.Record]:
        return ledger.find(f"{ANCHOR_TABLES[self.type]}:{self.id}")


def bare_number(number: str) -> str:
    """An invoice's number without the letters, punctuation and leading zeros that clerks key differently."""
    return re.sub(r"\D", "", number).lstrip("0") or number


class Trail:
    def __init__(self, ledger: Ledger, anchor: Anchor) -> None:
        self.ledger = ledger
        self.anchor = anchor
        self.start = anchor.records(ledger)
        sources = [line.source_transaction_id for line in self.start if isinstance(line, r.JournalLine)]
        self._keys = sources or [anchor.id]

    @cached_property
    def payments(self) -> list[r.Payment]:
        ledger = self.ledger
        paying = [a.payment_id for a in ledger.allocations.where("invoice_id", *self._keys)]
        references = [row.payment_reference for row in ledger.bank_rows.get(*self._keys)]
        return ledger.payments.get(*self._keys, *paying) + ledger.payments.where(
            "reference_number", *references
        )

    @cached_property
    def allocations(self) -> list[r.Allocation]:
        """All that the payments settled, other invoices of a batch included."""
        own = self.ledger.allocations.where("invoice_id", *self._keys)
        batch = self.ledger.allocations.where("payment_id", *(p.payment_id for p in self.payments))
        return list(dict.fromkeys(own + batch))

    @cached_property
    def invoices(self) -> list[r.Invoice]:
        """The invoice that the trail starts from and any that it credits, or else those that were paid."""
        if own := self.ledger.invoices.get(*self._keys):
            return own + self.ledger.invoices.get(*(invoice.duplicate_reference for invoice in own))
        return self.ledger.invoices.get(*(a.invoice_id for a in self.allocations))

    @cached_property
    def invoice_lines(self) -> list[r.InvoiceLine]:
        return self.ledger.invoice_lines.where("invoice_id", *(i.invoice_id for i in self.invoices))

    @cached_property
    def approvals(self) -> list[r.Approval]:
        return self.ledger.approvals.where("invoice_id", *(i.invoice_id for i in self.invoices))

    @cached_property
    def approvers(self) -> list[r.Employee]:
        return self.ledger.employees.get(*(approval.approver_id for approval in self.approvals))

    @cached_property
    def orders(self) -> list[r.Order]:
        return self.ledger.orders.get(*(invoice.po_id for invoice in self.invoices))

    @cached_property
    def order_lines(self) -> list[r.OrderLine]:
        return self.ledger.order_lines.where("po_id", *(order.po_id for order in self.orders))

    @cached_property
    def bank_rows(self) -> list[r.BankRow]:
        matched = self.ledger.bank_rows.where(
            "payment_reference", *(p.reference_number for p in self.payments)
        )
        return list(dict.fromkeys(self.ledger.bank_rows.get(*self._keys) + matched))

    @cached_property
    def vendors(self) -> list[r.Vendor]:
        """The vendors that the documents name, or else whoever has held the account that the bank paid."""
        named: list[r.Invoice | r.Payment | r.Order] = [*self.invoices, *self.payments, *self.orders]
        if named:
            return self.ledger.vendors.get(*(document.vendor_id for document in named))
        accounts = [row.counterparty_token for row in self.bank_rows]
        former = [change.vendor_id for change in self.ledger.changes.where("old_value", *accounts)]
        return self.ledger.vendors.where("bank_account_token", *accounts) or self.ledger.vendors.get(*former)

    @cached_property
    def changes(self) -> list[r.VendorChange]:
        return self.ledger.changes.where("vendor_id", *(vendor.vendor_id for vendor in self.vendors))

    @cached_property
    def twins(self) -> list[r.Invoice]:
        """The vendor's other invoices for the same total, the nearest in date first."""
        return [
            other
            for invoice in self.ledger.invoices.get(*self._keys)
            for other in sorted(
                self.ledger.invoices.where("vendor_id", invoice.vendor_id),
                key=lambda other: abs(other.invoice_date - invoice.invoice_date),
            )
            if other != invoice
            and (other.currency, other.invoice_total) == (invoice.currency, invoice.invoice_total)
        ]

    @cached_property
    def duplicates(self) -> list[r.Invoice]:
        return [
            twin
            for twin in self.twins
            if abs((twin.invoice_date - self.invoices[0].invoice_date).days) <= DUPLICATE_DAYS
            and bare_number(twin.invoice_number) == bare_number(self.invoices[0].invoice_number)
        ]

    @cached_property
    def crossed(self) -> list[tuple[r.Payment, r.BankRow]]:
        """The vendor's other payments that are matched to this one's debit, as it is to theirs."""
        return [
            (other, theirs)
            for payment in self.payments
            for ours in self.bank_rows
            if ours.payment_reference == payment.reference_number and not _fits(ours, payment)
            for other in self.ledger.payments.where("vendor_id", payment.vendor_id)
            if _fits(ours, other)
            for theirs in self.ledger.bank_rows.where("payment_reference", other.reference_number)
            if _fits(theirs, payment)
        ]

    def journals(self, *sources: r.Record) -> list[r.JournalLine]:
        return self.ledger.journal_lines.where("source_transaction_id", *(s.own_id for s in sources))

    def events(self, *subjects: r.Record) -> list[r.Event]:
        keys = (s.journal_id if isinstance(s, r.JournalLine) else s.own_id for s in subjects)
        return self.ledger.events.where("entity_id", *keys)

    @cached_property
    def documents(self) -> list[r.Record]:
        """Every record of the transaction and its vendor, apart from the audit log."""
        batch = self.ledger.invoices.get(*(a.invoice_id for a in self.allocations))
        records = [
            *self.start,
            *self.invoices,
            *self.invoice_lines,
            *self.approvals,
            *self.approvers,
            *self.orders,
            *self.order_lines,
            *self.allocations,
            *batch,
            *self.payments,
            *self.bank_rows,
            *self.journals(*self.invoices, *self.payments, *self.bank_rows),
            *self.vendors,
            *self.changes,
        ]
        return list(dict.fromkeys(records))

    @cached_property
    def tested(self) -> list[r.Record]:
        """The documents that clear the anchor. What was bought, and its coding, bears only on an invoice."""
        if self.anchor.type == "invoice":
            return [*self.documents, *self.twins[:1]]
        bought = {*self.invoice_lines, *self.orders, *self.order_lines, *self.journals(*self.invoices)}
        return [record for record in self.documents if record not in bought]


def _fits(row: r.BankRow, payment: r.Payment) -> bool:
    return (row.amount, row.transaction_date) == (payment.payment_amount, payment.payment_date)
