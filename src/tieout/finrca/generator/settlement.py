"""From payment to journal and bank."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from tieout.finrca import records as r
from tieout.finrca.generator.books import BANK_FEES, CASH, PAYABLES, ZERO, Books, Leg
from tieout.finrca.generator.masters import Supplier
from tieout.finrca.policy import CLEARING_DAYS, CUTOFF, business_days_after

BANK_TYPES = {
    "ACH": "ACH debit",
    "wire": "wire debit",
    "check": "check clearing",
    "virtual_card": "card settlement",
}


@dataclass(frozen=True)
class Paid:
    payment: r.Payment
    allocations: list[r.Allocation]
    journal: list[r.JournalLine]
    bank_row: r.BankRow


def pay(
    books: Books,
    supplier: Supplier,
    day: date,
    settles: Mapping[str, Decimal],
    *,
    amount: Decimal | None = None,
    clears_in: int | None = None,
    posted: date | None = None,
    month: str = "",
) -> Paid:
    """A payment of so much on each invoice, or of an `amount` on none."""
    vendor, key = supplier.vendor, books.new_id("PAY_")
    method, total = vendor.default_payment_method, amount or sum(settles.values(), ZERO)
    days = books.random.randint(1, CLEARING_DAYS[method]) if clears_in is None else clears_in
    cleared = business_days_after(day, days)
    # The ERP learns of settlement late or never, so its status says little.
    pending = cleared > CUTOFF or books.random.random() < 0.15
    payment = r.Payment(
        key, vendor.vendor_id, day, method, vendor.currency, total, supplier.as_of("bank_account_token", day),
        *(("submitted", "pending") if pending else ("completed", "settled")), books.new_id("PMTREF-"),
        books.during(day), "ERP-AP",
    )  # fmt: skip
    books.log_routine("payment", key, payment.created_at)
    allocations = [books.add(r.Allocation(key, *share, day, "ERP-AP")) for share in settles.items()]
    legs = [Leg(PAYABLES, share, vendor.currency) for share in list(settles.values()) or [total]]
    journal = books.post("payment", key, posted or day, [*legs, Leg(CASH, -total, vendor.currency)], month)
    row = debit(books, BANK_TYPES[method], (day, cleared), total, vendor.currency, payment.bank_account_id)
    return Paid(
        books.add(payment), allocations, journal, books.amend(row, payment_reference=payment.reference_number)
    )


def debit(
    books: Books, kind: str, days: tuple[date, date], amount: Decimal, currency: str, payee: str
) -> r.BankRow:
    """A row at the bank, under a reference that matches no payment."""
    row = r.BankRow(
        books.new_id("BT_"), f"BANK_ACCT_OPERATING_{currency}", *days, kind, amount, currency, "debit",
        books.new_id("BANKREF-"), payee, books.new_id("PMTREF-"), "posted", "Bank",
    )  # fmt: skip
    books.log_routine("bank_transaction", row.bank_transaction_id, books.during(row.posted_date))
    return books.add(row)


def charge_fee(books: Books, paid: Paid, fee: Decimal) -> r.BankRow:
    day, row = paid.bank_row.posted_date, paid.bank_row
    charge = debit(books, "bank fee", (day, day), fee, row.currency, "BANK")
    return books.amend(charge, payment_reference=row.payment_reference)


def book_fee(books: Books, row: r.BankRow, fee: Decimal) -> list[r.JournalLine]:
    legs = [Leg(BANK_FEES, fee, row.currency), Leg(CASH, -fee, row.currency)]
    return books.post("bank_fee", row.bank_transaction_id, row.posted_date, legs)


def reverse(books: Books, paid: Paid) -> tuple[r.BankRow, list[r.JournalLine]]:
    """The bank returns the money and the ledger reinstates the debt."""
    row, payment = paid.bank_row, paid.payment
    day = business_days_after(row.posted_date, books.random.randint(1, 2))
    back = debit(books, "payment reversal", (day, day), row.amount, row.currency, row.counterparty_token)
    books.amend(payment, payment_status="reversed", settlement_status="reversed")
    legs = [Leg(CASH, row.amount, row.currency), Leg(PAYABLES, -row.amount, row.currency)]
    journal = books.post("payment_reversal", payment.payment_id, day, legs)
    return books.amend(back, direction="credit", payment_reference=row.payment_reference), journal
