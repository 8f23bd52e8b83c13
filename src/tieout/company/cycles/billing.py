"""Invoices and credit memos reach the ledger."""

from tieout.company.accounts import Account
from tieout.company.entries import Entry, credit, debit, entry
from tieout.company.trade import CreditMemo, Invoice


def invoice_entries(invoices: list[Invoice]) -> list[Entry]:
    """An entry for each sales invoice."""
    return [
        entry(
            f"invoice/{invoice.number}",
            invoice.dated,
            "Sales",
            f"Invoice {invoice.number}",
            debit(Account.RECEIVABLES, invoice.amount, invoice.customer, invoice.number),
            credit(invoice.account, invoice.amount, invoice.customer, invoice.number),
        )
        for invoice in invoices
    ]


def credit_memo_entries(credit_memos: list[CreditMemo]) -> list[Entry]:
    """A credit memo stays open on the customer's account until a payment takes it."""
    return [
        entry(
            f"credit-memo/{memo.number}",
            memo.dated,
            "Sales",
            f"Credit memo {memo.number}",
            debit(Account.SALES_CREDITS, memo.amount, memo.customer, memo.number),
            credit(Account.RECEIVABLES, memo.amount, memo.customer, memo.number),
        )
        for memo in credit_memos
    ]
