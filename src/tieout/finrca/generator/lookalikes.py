"""Innocent look-alikes: the 16 of the published data, and more, so that every failure has one."""

from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

from tieout.finrca import records as r
from tieout.finrca.generator import settlement
from tieout.finrca.generator.books import CASH, FX_CLEARING, Leg, cents, working_day
from tieout.finrca.generator.deal import Deal, Proof
from tieout.finrca.generator.failures import Story, like_payments, month_end
from tieout.finrca.generator.purchases import draw_items, enter_invoice, items_for
from tieout.finrca.policy import CLEARING_DAYS, CUTOFF, business_days_after, period
from tieout.finrca.trail import AnchorType

_ALLOCATIONS = ("payment_allocations",)
_DOLLARS = {"EUR": 1.09, "GBP": 1.28, "CAD": 0.73}


def exact_po_match(deal: Deal) -> Proof:
    """The invoice agrees with its order, line for line."""
    items = deal.items()
    ordered, bill = deal.bill_against(items, items)
    deal.pay(bill)
    return Proof(bill.invoice, [ordered.order], ("invoice_lines", "po_lines"))


def po_tolerance(deal: Deal) -> Proof:
    """One price is above the order's, within tolerance."""
    items = deal.items()
    at, billed = deal.random.randrange(len(items)), items.copy()
    billed[at] = items[at]._replace(price=cents(float(items[at].price) * deal.size(1.0193, 1.003)))
    ordered, bill = deal.bill_against(items, billed)
    deal.pay(bill)
    return Proof(bill.invoice, [ordered.order, bill.lines[at], ordered.lines[at]])


def recurring_invoice(deal: Deal) -> Proof:
    """Two bills for one amount came days apart, each with its own number."""
    items, day = deal.items(), deal.invoice_day() - timedelta(7)
    first, second = deal.bill(items, day), deal.bill(items, day + timedelta(round(deal.size(0, 7))))
    deal.pay(first)
    deal.pay(second, day=deal.later())
    return Proof(second.invoice, [first.invoice])


def credit_memo(deal: Deal) -> Proof:
    """A credit memo mirrors the invoice that it cancels."""
    items, books = deal.items(), deal.books
    bill = deal.bill(items, status="approved")
    credited = [item._replace(price=-item.price) for item in items]
    day = bill.invoice.invoice_date + timedelta(deal.random.randint(1, 7))
    memo = enter_invoice(books, deal.supplier, credited, day, status="credit_applied")
    invoice = books.amend(memo.invoice, duplicate_reference=bill.invoice.invoice_id)
    return Proof(invoice, [bill.invoice, *memo.journal])


def invoice_cancellation(deal: Deal) -> Proof:
    """The invoice was canceled unpaid, and its journal reversed."""
    bill, books = deal.bill(status="canceled"), deal.books
    legs = [
        Leg(x.gl_account, x.credit - x.debit, x.currency, x.department, x.cost_center) for x in bill.journal
    ]
    key = bill.invoice.invoice_id
    books.log("invoice", key, "status_changed", books.during(deal.day), ("status", "approved", "canceled"))
    return Proof(bill.invoice, books.post("invoice_cancellation", key, deal.day, legs))


def due_date_payment(deal: Deal) -> Proof:
    """The invoice waited until its due date to be paid."""
    bill = deal.bill()
    paid = deal.pay(bill, day=working_day(bill.invoice.due_date))
    return Proof(bill.invoice, [paid.payment, paid.bank_row])


def pre_invoice_terms_change(deal: Deal) -> Proof:
    """The vendor's terms changed shortly before the invoice, which follows the new ones."""
    change = deal.around_change("payment_terms", 35, 50)
    bill = deal.bill(day=working_day(change.changed_at.date() + timedelta(deal.random.randint(1, 15))))
    deal.pay(bill)
    return Proof(bill.invoice, [deal.supplier.vendor, change])


def vendor_renamed(deal: Deal) -> Proof:
    """The vendor changed its name between the order and the payment, and is the same vendor."""
    deal.around_change("vendor_name", 1, 18)
    proof = exact_po_match(deal)
    return Proof(proof.anchor, [*proof.records, deal.supplier.vendor])


def split_cost_center(deal: Deal) -> Proof:
    """The invoice is charged to several departments, which add up to it."""
    bill = deal.bill(draw_items(deal.books, deal.random.randint(2, 4), one_department=False))
    deal.pay(bill)
    return Proof(bill.invoice, bill.journal, ("invoice_lines",))


def split_payment(deal: Deal) -> Proof:
    """Two payments together settle the invoice exactly."""
    bill = deal.bill()
    first = deal.pay(bill, share=deal.random.uniform(0.3, 0.9))
    rest = {bill.invoice.invoice_id: bill.invoice.invoice_total - first.payment.payment_amount}
    second = settlement.pay(deal.books, deal.supplier, deal.later(), rest)
    return Proof(bill.invoice, [first.payment, second.payment], _ALLOCATIONS)


def part_paid_and_open(deal: Deal) -> Proof:
    """Part of the invoice is paid, and it is rightly still open."""
    bill = deal.bill(status="approved")
    return Proof(bill.invoice, [deal.pay(bill, share=deal.size(0.99, 0.3)).payment], _ALLOCATIONS)


def reversed_and_reissued(deal: Deal) -> Proof:
    """The invoice has two payments in full, of which the first came back."""
    bill = deal.bill()
    first = deal.pay(bill, clears_in=1)
    back, _ = settlement.reverse(deal.books, first)
    second = deal.pay(bill, day=business_days_after(back.posted_date, deal.random.randint(1, 8)))
    return Proof(bill.invoice, [first.payment, second.payment, back], _ALLOCATIONS)


def batch_payment(deal: Deal) -> Proof:
    """The payment equals no one invoice, because it settles several."""
    bills = [deal.bill() for _ in range(deal.random.randint(2, 3))]
    paid = deal.pay(*bills)
    return Proof(paid.payment, [*(bill.invoice for bill in bills), paid.bank_row], _ALLOCATIONS)


def check_clearing(deal: Deal) -> Proof:
    """A check took nearly all of its clearing time."""
    deal.with_supplier(lambda supplier: supplier.vendor.default_payment_method == "check")
    paid = deal.settle(clears_in=round(deal.size(10, 7)))
    return Proof(paid.payment, [paid.bank_row])


def weekend_clearing(deal: Deal) -> Proof:
    """A payment made on a Friday cleared after the weekend."""
    deal.day += timedelta(4 - deal.day.weekday())
    paid = deal.settle()
    return Proof(paid.payment, [paid.bank_row])


def pending_settlement(deal: Deal) -> Proof:
    """The payment is not at the bank, and its clearing time runs past the cutoff."""
    allowed = CLEARING_DAYS[deal.supplier.vendor.default_payment_method]
    days = (CUTOFF - timedelta(n) for n in range(20))
    running = [day for day in days if day.weekday() < 5 and business_days_after(day, allowed) > CUTOFF]
    deal.day = running[round(deal.size(len(running) - 1, 0))]
    return Proof(deal.settle(clears_in=allowed).payment, [], (*_ALLOCATIONS, "bank_transactions"))


def net_fee_accounting(deal: Deal) -> Proof:
    """The bank took its fee with the payment, and a journal records the fee."""
    paid, fee = deal.settle(), deal.fee()
    row = deal.books.amend(paid.bank_row, amount=paid.bank_row.amount + fee)
    return Proof(paid.payment, [row, *settlement.book_fee(deal.books, row, fee)])


def fx_settlement(deal: Deal) -> Proof:
    """The bank settled in dollars, and a journal records the conversion."""
    deal.with_supplier(lambda supplier: supplier.vendor.currency != "USD")
    paid, books = deal.settle(), deal.books
    amount, currency = paid.payment.payment_amount, paid.payment.payment_currency
    rate = Decimal(f"{_DOLLARS[currency] * deal.random.uniform(0.96, 1.04):.4f}")
    dollars = cents(amount * rate)
    row = books.amend(
        paid.bank_row, amount=dollars, currency="USD", bank_account_id="BANK_ACCT_OPERATING_USD"
    )
    books.log(
        "bank_transaction",
        row.own_id,
        "rate_applied",
        books.during(row.posted_date),
        ("fx_rate", "", str(rate)),
    )
    legs = [Leg(CASH, amount, currency), Leg(FX_CLEARING, -amount, currency)]
    legs += [Leg(FX_CLEARING, dollars, "USD"), Leg(CASH, -dollars, "USD")]
    return Proof(paid.payment, [row, *books.post("fx_settlement", row.own_id, row.posted_date, legs)])


def payment_reversal(deal: Deal) -> Proof:
    """The payment came back, and the ledger reinstated the debt."""
    paid = deal.pay(deal.bill(status="approved"))
    back, journal = settlement.reverse(deal.books, paid)
    return Proof(paid.payment, [paid.bank_row, back, *journal])


def approved_on_resubmission(deal: Deal) -> Proof:
    """The last approver rejected the invoice and then approved it, before it was paid."""
    bill = deal.bill(
        items_for(deal.books, deal.supplier, deal.random.choice([600, 10_100]) * deal.size(1, 4))
    )
    last = bill.approvals[-1]
    deal.books.amend(last, action="rejected", new_status="rejected")
    when = last.event_timestamp + timedelta(hours=deal.random.randint(1, 40))
    again = replace(
        last, approval_event_id=deal.books.new_id("APR_"), event_timestamp=when, previous_status="rejected"
    )
    return Proof(deal.pay(bill).payment, [bill.invoice, deal.books.add(again)])


def just_under_approval_step(deal: Deal) -> Proof:
    """The invoice is just too small to need another level of approval."""
    step = deal.random.choice([500, 10_000, 50_000, 250_000])
    bill = deal.bill(items_for(deal.books, deal.supplier, step * deal.size(0.999, 0.95)))
    return Proof(deal.pay(bill).payment, [bill.invoice, bill.approvals[-1]])


def account_changed_nearby(deal: Deal) -> Proof:
    """The vendor's account changed shortly before or after the payment, which used the one then in force."""
    change = deal.around_change("bank_account_token", -12, 6)
    return Proof(deal.settle().payment, [deal.supplier.vendor, change])


def like_payments_matched(deal: Deal) -> Proof:
    """Two like payments to one vendor are each matched to their own debit."""
    first, _ = like_payments(deal)
    return Proof(first.payment, [first.bank_row])


def posted_late_to_right_period(deal: Deal) -> Proof:
    """The journal was posted after month end, into the period of the payment."""
    posted = working_day(month_end(deal) + timedelta(deal.random.randint(0, 3)))
    paid = deal.settle(posted=posted, month=period(deal.day))
    return Proof(paid.journal[0], [paid.payment])


def cleared_in_next_period(deal: Deal) -> Proof:
    """The journal is in the period of the payment, whichever month the bank cleared it in."""
    month_end(deal)
    paid = deal.settle(clears_in=CLEARING_DAYS[deal.supplier.vendor.default_payment_method])
    return Proof(paid.journal[0], [paid.payment])


def posted_on_the_day(deal: Deal) -> Proof:
    """The journal was posted on the day of the payment, to its period."""
    paid = deal.settle()
    return Proof(paid.journal[0], [paid.payment])


def accounted_bank_fee(deal: Deal) -> Proof:
    """The debit is a bank charge with no payment of its own, and a journal records it."""
    fee = deal.fee()
    row = settlement.charge_fee(deal.books, deal.settle(), fee)
    return Proof(row, settlement.book_fee(deal.books, row, fee))


def matched_debit(deal: Deal) -> Proof:
    """The debit is a recorded payment."""
    paid = deal.settle()
    return Proof(paid.bank_row, [paid.payment])


def returned_credit(deal: Deal) -> Proof:
    """The credit is a payment that came back, and a journal records it."""
    paid = deal.pay(deal.bill(status="approved"))
    back, journal = settlement.reverse(deal.books, paid)
    records: list[r.Record] = [paid.payment, *journal]
    return Proof(back, records)


# How many of each anchor a full set has. No kind of anchor is much more often one failure than innocent.
LOOKALIKES: dict[AnchorType, tuple[int, tuple[Story, ...]]] = {
    "invoice": (270, (
        exact_po_match, po_tolerance, recurring_invoice, credit_memo, invoice_cancellation, due_date_payment,
        pre_invoice_terms_change, vendor_renamed, split_cost_center, split_payment, part_paid_and_open,
        reversed_and_reissued,
    )),
    "payment": (280, (
        batch_payment, check_clearing, weekend_clearing, pending_settlement, net_fee_accounting,
        fx_settlement, payment_reversal, approved_on_resubmission, just_under_approval_step,
        account_changed_nearby, like_payments_matched,
    )),
    "gl_journal": (100, (posted_late_to_right_period, cleared_in_next_period, posted_on_the_day)),
    "bank_transaction": (100, (matched_debit, accounted_bank_fee, matched_debit, returned_credit)),
}  # fmt: skip
