"""The causes a case can have, and the company's policy, which no table states."""

from datetime import date, timedelta
from decimal import Decimal
from enum import StrEnum

CUTOFF = date(2026, 6, 30)
"""That of the published data and of our own, and of any data set that states none."""
PO_TOLERANCE = Decimal("0.02")
CLEARING_DAYS = {"ACH": 3, "wire": 1, "check": 10, "virtual_card": 2}
AUTO_APPROVAL_LIMIT = 500
APPROVAL_STEPS = (10_000, 50_000, 250_000)
DUPLICATE_DAYS = 7


class Cause(StrEnum):
    DUPLICATE = "F01_DUPLICATE_INVOICE"
    PRICE = "F02_PO_INVOICE_AMOUNT_MISMATCH"
    QUANTITY = "F03_QUANTITY_MISMATCH"
    WRONG_VENDOR = "F04_INCORRECT_VENDOR_ASSOCIATION"
    NO_INVOICE = "F05_PAYMENT_WITHOUT_VALID_INVOICE"
    PAID_TWICE = "F06_INVOICE_PAID_TWICE"
    PART_PAID = "F07_PARTIAL_PAYMENT_RESIDUAL_BALANCE"
    UNAPPROVED = "F08_APPROVAL_WORKFLOW_FAILURE"
    LEDGER_AMOUNT = "F09_GL_POSTING_MISMATCH"
    WRONG_PERIOD = "F10_WRONG_ACCOUNTING_PERIOD"
    STALE_ACCOUNT = "F11_VENDOR_MASTER_CHANGE_CONFLICT"
    NOT_AT_BANK = "F12_ERP_PAYMENT_MISSING_FROM_BANK"
    NOT_IN_LEDGER = "F13_BANK_TRANSACTION_MISSING_FROM_ERP"
    BANK_AMOUNT = "F14_BANK_ERP_AMOUNT_MISMATCH"
    SWAPPED = "F15_INCORRECT_PAYMENT_BANK_MATCH"
    NONE = "NO_FAILURE"


# Three causes are proved by a row that is not there, in this table.
PROVED_BY_ABSENCE = {
    Cause.NO_INVOICE: "payment_allocations",
    Cause.NOT_AT_BANK: "bank_transactions",
    Cause.NOT_IN_LEDGER: "payments",
}


def approval_levels(total: Decimal) -> int:
    """How many levels must approve an invoice, by its face amount in its own currency."""
    return 1 + sum(total > step for step in APPROVAL_STEPS)


def authority_needed(total: Decimal, level: int) -> Decimal:
    """The least limit that a level's approver must have: its step, or the invoice's total if that is less."""
    return min([total, *map(Decimal, APPROVAL_STEPS[level - 1 : level])])


def business_days_after(day: date, count: int) -> date:
    while count:
        day += timedelta(1)
        count -= day.weekday() < 5
    return day


def period(day: date) -> str:
    return day.isoformat()[:7]
