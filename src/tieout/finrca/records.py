"""The 14 tables of a payables-to-bank ledger: one class a table, with the published columns in order."""

import json
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import ClassVar


@dataclass(frozen=True)
class Record:
    table: ClassVar[str]
    key: ClassVar[tuple[str, ...]]
    dated_by: ClassVar[str] = ""  # the column that the cutoff reads
    refers_by: ClassVar[tuple[str, ...]] = ()  # the columns, besides its key, that can hold an evidence id

    @property
    def own_id(self) -> str:
        return "|".join(str(getattr(self, column)) for column in self.key)

    @property
    def id(self) -> str:
        """The id by which the record is cited."""
        return f"{self.table}:{self.own_id}"

    @property
    def carries(self) -> set[str]:
        return {self.own_id, *(getattr(self, column) for column in self.refers_by)}

    @property
    def cells(self) -> list[str]:
        """The row as its file holds it."""
        return [v.isoformat() if isinstance(v, date) else str(v) for v in vars(self).values()]

    def __str__(self) -> str:
        """One line of JSON, so that no cell's text can pass for another record."""
        filled = {column: cell for column, cell in zip(vars(self), self.cells, strict=True) if cell}
        return json.dumps({"record": self.id, **filled}, separators=(",", ":"))


@dataclass(frozen=True)
class Vendor(Record):
    table = "vendors"
    key = ("vendor_id",)
    dated_by = "created_at"

    vendor_id: str
    vendor_name: str
    vendor_type: str
    tax_id_hash: str
    country: str
    currency: str
    payment_terms: str
    default_payment_method: str
    bank_account_token: str
    bank_routing_token: str
    vendor_status: str
    created_at: datetime
    updated_at: datetime
    source_system: str


@dataclass(frozen=True)
class VendorChange(Record):
    table = "vendor_change_log"
    key = ("change_id",)
    dated_by = "changed_at"
    refers_by = ("vendor_id",)

    change_id: str
    vendor_id: str
    field_changed: str
    old_value: str
    new_value: str
    changed_at: datetime
    changed_by: str
    change_reason: str
    source_system: str


@dataclass(frozen=True)
class Employee(Record):
    table = "employees"
    key = ("employee_id",)

    employee_id: str
    role: str
    department: str
    approval_limit: Decimal
    active_status: str
    source_system: str


@dataclass(frozen=True)
class Order(Record):
    table = "purchase_orders"
    key = ("po_id",)
    dated_by = "po_date"

    po_id: str
    vendor_id: str
    po_date: date
    currency: str
    subtotal: Decimal
    tax: Decimal
    shipping: Decimal
    po_total: Decimal
    department: str
    cost_center: str
    gl_account: str
    status: str
    expected_delivery_date: date
    created_by: str
    source_system: str


@dataclass(frozen=True)
class OrderLine(Record):
    table = "po_lines"
    key = ("po_line_id",)
    refers_by = ("po_id",)

    po_id: str
    po_line_id: str
    item_id: str
    description: str
    quantity: Decimal
    unit_price: Decimal
    line_amount: Decimal
    gl_account: str
    department: str
    cost_center: str
    source_system: str


@dataclass(frozen=True)
class Invoice(Record):
    table = "invoices"
    key = ("invoice_id",)
    dated_by = "created_at"

    invoice_id: str
    vendor_id: str
    po_id: str
    invoice_number: str
    invoice_date: date
    received_date: date
    due_date: date
    currency: str
    subtotal: Decimal
    tax: Decimal
    shipping: Decimal
    invoice_total: Decimal
    payment_terms: str
    status: str
    duplicate_reference: str
    created_at: datetime
    source_system: str


@dataclass(frozen=True)
class InvoiceLine(Record):
    table = "invoice_lines"
    key = ("invoice_line_id",)
    refers_by = ("invoice_id",)

    invoice_id: str
    invoice_line_id: str
    po_line_id: str
    item_id: str
    quantity: Decimal
    unit_price: Decimal
    line_amount: Decimal
    gl_account: str
    department: str
    cost_center: str
    source_system: str


@dataclass(frozen=True)
class Approval(Record):
    table = "approval_events"
    key = ("approval_event_id",)
    dated_by = "event_timestamp"
    refers_by = ("invoice_id",)

    approval_event_id: str
    invoice_id: str
    approval_level: int
    approver_id: str
    approver_role: str
    action: str
    event_timestamp: datetime
    previous_status: str
    new_status: str
    comments: str
    source_system: str


@dataclass(frozen=True)
class Payment(Record):
    table = "payments"
    key = ("payment_id",)
    dated_by = "created_at"
    refers_by = ("reference_number",)

    payment_id: str
    vendor_id: str
    payment_date: date
    payment_method: str
    payment_currency: str
    payment_amount: Decimal
    bank_account_id: str
    payment_status: str
    settlement_status: str
    reference_number: str
    created_at: datetime
    source_system: str


@dataclass(frozen=True)
class Allocation(Record):
    table = "payment_allocations"
    key = ("payment_id", "invoice_id", "allocation_date")
    dated_by = "allocation_date"
    refers_by = ("payment_id", "invoice_id")

    payment_id: str
    invoice_id: str
    allocated_amount: Decimal
    allocation_date: date
    source_system: str


@dataclass(frozen=True)
class JournalLine(Record):
    table = "gl_entries"
    key = ("journal_line_id",)
    dated_by = "posting_date"
    refers_by = ("journal_id", "source_transaction_id")

    journal_id: str
    journal_line_id: str
    transaction_type: str
    source_transaction_id: str
    posting_date: date
    accounting_period: str
    gl_account: str
    debit: Decimal
    credit: Decimal
    currency: str
    department: str
    cost_center: str
    memo: str
    source_system: str


@dataclass(frozen=True)
class BankRow(Record):
    table = "bank_transactions"
    key = ("bank_transaction_id",)
    dated_by = "posted_date"
    refers_by = ("payment_reference", "bank_reference")

    bank_transaction_id: str
    bank_account_id: str
    transaction_date: date
    posted_date: date
    transaction_type: str
    amount: Decimal
    currency: str
    direction: str
    bank_reference: str
    counterparty_token: str
    payment_reference: str
    status: str
    source_system: str


@dataclass(frozen=True)
class Statement(Record):
    table = "bank_statements"
    key = ("bank_statement_id",)
    dated_by = "statement_date"

    bank_statement_id: str
    bank_account_id: str
    statement_date: date
    opening_balance: Decimal
    closing_balance: Decimal
    total_debits: Decimal
    total_credits: Decimal
    source_system: str


@dataclass(frozen=True)
class Event(Record):
    table = "audit_log"
    key = ("event_id",)
    dated_by = "timestamp"
    refers_by = ("entity_id",)

    event_id: str
    entity_type: str
    entity_id: str
    event_type: str
    timestamp: datetime
    actor_id: str
    field: str
    old_value: str
    new_value: str
    source_system: str
