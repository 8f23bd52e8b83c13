"""Invoices and credit memos reach the ledger."""

from tieout.company.entries import Entry
from tieout.company.trade import CreditMemo, Invoice


def invoice_entries(invoices: list[Invoice]) -> list[Entry]:
    """An entry for each sales invoice."""
    return [invoice.booking() for invoice in invoices]


def credit_memo_entries(credit_memos: list[CreditMemo]) -> list[Entry]:
    """A credit memo stays open on the customer's account until a payment takes it."""
    return [memo.booking() for memo in credit_memos]
