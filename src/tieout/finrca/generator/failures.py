"""The 15 failures. Each story goes wrong in one way, by a size drawn afresh, and names what proves it."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta

from tieout.finrca import records as r
from tieout.finrca.generator import settlement
from tieout.finrca.generator.books import cents, working_day
from tieout.finrca.generator.deal import Deal, Proof
from tieout.finrca.generator.purchases import Bill, enter_invoice, items_for
from tieout.finrca.policy import CLEARING_DAYS, CUTOFF, Cause, business_days_after, period

Story = Callable[[Deal], Proof]


def keyed_again(deal: Deal) -> Proof:
    """The same bill was entered twice, its number keyed another way."""
    items, day = deal.items(), deal.invoice_day() - timedelta(7)
    ordered = deal.order(items, day) if deal.random.random() < 0.62 else None
    first = enter_invoice(deal.books, deal.supplier, items, day, ordered)
    number, digits = first.invoice.invoice_number, deal.supplier.last_number
    number = deal.random.choice([number, str(digits), f"{number}A", f"INV-{digits}", f"No. 00{digits}"])
    again = day + timedelta(round(deal.size(7, 0)))
    second = enter_invoice(deal.books, deal.supplier, items, again, ordered, number=number)
    deal.pay(first)
    deal.pay(second, day=deal.later())
    return Proof(second.invoice, [first.invoice], ("invoice_lines",))


def price_above_order(deal: Deal) -> Proof:
    """One line was billed at more than the tolerance above its ordered price."""
    items = deal.items()
    at, billed = deal.random.randrange(len(items)), items.copy()
    billed[at] = items[at]._replace(price=cents(float(items[at].price) * deal.size(1.0215, 1.16)))
    ordered, bill = deal.bill_against(items, billed)
    deal.pay(bill)
    return Proof(bill.invoice, [ordered.order, bill.lines[at], ordered.lines[at]])


def _other_quantity(deal: Deal, *, same_amount: bool) -> Proof:
    items = deal.items()
    at, billed = deal.random.randrange(len(items)), items.copy()
    quantity = items[at].quantity + round(deal.size(1, 9))
    price = cents(items[at].amount / quantity) if same_amount else items[at].price
    billed[at] = items[at]._replace(quantity=quantity, price=price)
    ordered, bill = deal.bill_against(items, billed)
    deal.pay(bill)
    return Proof(bill.invoice, [bill.lines[at], ordered.lines[at]])


def more_than_ordered(deal: Deal) -> Proof:
    """One line bills more units than were ordered."""
    return _other_quantity(deal, same_amount=False)


def quantity_offset_by_price(deal: Deal) -> Proof:
    """One line bills more units than were ordered, at a price that hides it in the total."""
    return _other_quantity(deal, same_amount=True)


def booked_to_namesake(deal: Deal) -> Proof:
    """The invoice was booked to a vendor whose name is like that on the order."""
    items, day, meant = deal.items(), deal.invoice_day(), deal.supplier
    ordered = deal.order(items, day)
    deal.supplier = meant.namesake
    bill = enter_invoice(deal.books, deal.supplier, items, day, ordered)
    deal.pay(bill)
    return Proof(bill.invoice, [ordered.order, meant.vendor, deal.supplier.vendor])


def paid_on_no_invoice(deal: Deal) -> Proof:
    """A payment was made and posted with no invoice behind it."""
    paid = deal.pay(amount=cents(sum(item.amount for item in deal.items()) * (1 + deal.supplier.tax_rate)))
    return Proof(paid.payment, [*paid.journal, paid.bank_row], ("payment_allocations",))


def paid_in_two_runs(deal: Deal) -> Proof:
    """A second payment run paid the invoice again, alone or in a batch."""
    bill = deal.bill()
    others = [deal.bill() for _ in range(deal.random.choice([0, 0, 1]))]
    first, second = deal.pay(bill), deal.pay(bill, *others, day=deal.later())
    return Proof(bill.invoice, [first.payment, second.payment, first.bank_row, second.bank_row], _ALLOCATIONS)


def closed_short(deal: Deal) -> Proof:
    """The invoice was marked paid with part of it still owed."""
    bill = deal.bill()
    shares = deal.random.choice([[1.0], [1.0], [0.5, 0.5]])
    part = deal.size(0.99, 0.3)
    paid = [
        deal.pay(bill, share=part * share, day=deal.later() if n else None) for n, share in enumerate(shares)
    ]
    records: list[r.Record] = [record for p in paid for record in (p.payment, p.bank_row, p.journal[0])]
    return Proof(bill.invoice, records, _ALLOCATIONS)


def _needing_approval(deal: Deal) -> Bill:
    step = deal.random.choice([500, 10_000, 10_000, 50_000, 250_000])
    return deal.bill(items_for(deal.books, deal.supplier, step * deal.size(1.002, 1.9)))


def _paid_unapproved(deal: Deal, bill: Bill, *shown_by: r.Record) -> Proof:
    paid = deal.pay(bill, *(deal.bill() for _ in range(deal.random.choice([0, 0, 0, 1]))))
    return Proof(paid.payment, [bill.invoice, *shown_by], ("approval_events", *_ALLOCATIONS))


def level_skipped(deal: Deal) -> Proof:
    """The invoice was paid with one level of approval missing."""
    bill = _needing_approval(deal)
    deal.books.drop(deal.random.choice(bill.approvals[1:]))
    return _paid_unapproved(deal, bill)


def rejection_ignored(deal: Deal) -> Proof:
    """The invoice was paid although its last approver rejected it."""
    bill = _needing_approval(deal)
    return _paid_unapproved(
        deal, bill, deal.books.amend(bill.approvals[-1], action="rejected", new_status="rejected")
    )


def approved_beyond_authority(deal: Deal) -> Proof:
    """The last approval came from someone whose limit is too low for that level."""
    bill = deal.bill(items_for(deal.books, deal.supplier, deal.size(10_020, 48_000)))
    junior = deal.random.choice(deal.books.staff["manager"])
    approval = deal.books.amend(bill.approvals[-1], approver_id=junior.employee_id, approver_role=junior.role)
    return _paid_unapproved(deal, bill, approval)


def posted_at_wrong_amount(deal: Deal) -> Proof:
    """The payment's journal balances, at the wrong amount."""
    paid = deal.settle()
    first, cash = paid.journal[0], paid.journal[-1]
    error = cents(float(first.debit) * deal.size(0.002, 0.4)) * deal.random.choice([1, -1])
    deal.books.amend(first, debit=first.debit + error)
    deal.books.amend(cash, credit=cash.credit + error)
    return Proof(paid.payment, paid.journal)


def posted_to_next_period(deal: Deal) -> Proof:
    """The journal was posted after month end, into the next period."""
    posted = working_day(month_end(deal) + timedelta(deal.random.randint(0, 3)))
    paid = deal.settle(posted=posted)
    return Proof(paid.journal[0], [paid.payment])


def put_in_another_period(deal: Deal) -> Proof:
    """The journal was posted on the day, but to the period before or after."""
    other = deal.day.replace(day=15) + timedelta(deal.random.choice([-30, 30]))
    paid = deal.settle(month=period(other))
    return Proof(paid.journal[0], [paid.payment])


def paid_to_old_account(deal: Deal) -> Proof:
    """The payment went to a bank account that the vendor had already replaced."""
    change = deal.around_change("bank_account_token", 1, round(deal.size(2, 60)))
    paid = deal.settle()
    deal.books.amend(paid.payment, bank_account_id=change.old_value)
    deal.books.amend(paid.bank_row, counterparty_token=change.old_value)
    return Proof(paid.payment, [deal.supplier.vendor, change, paid.bank_row])


def never_reached_bank(deal: Deal) -> Proof:
    """The payment was posted, and is past its clearing time with nothing at the bank."""
    paid = deal.settle()
    deal.books.drop(paid.bank_row)
    return Proof(paid.payment, paid.journal, ("bank_transactions",))


def just_overdue_at_bank(deal: Deal) -> Proof:
    """The payment's clearing time ran out days before the cutoff, with nothing at the bank."""
    allowed = CLEARING_DAYS[deal.supplier.vendor.default_payment_method]
    days = (CUTOFF - timedelta(n) for n in range(2, 30))
    overdue = [day for day in days if day.weekday() < 5 and business_days_after(day, allowed + 1) < CUTOFF]
    deal.day = overdue[round(deal.size(0, 5))]
    return never_reached_bank(deal)


def unrecorded_transfer(deal: Deal) -> Proof:
    """Money left the bank for a vendor, and no payment or journal records it."""
    vendor, days = deal.supplier.vendor, (deal.day, business_days_after(deal.day, 1))
    amount = cents(sum(item.amount for item in deal.items()) * (1 + deal.supplier.tax_rate))
    kind, payee = (
        settlement.BANK_TYPES[vendor.default_payment_method],
        deal.supplier.as_of("bank_account_token", deal.day),
    )
    row = settlement.debit(deal.books, kind, days, amount, vendor.currency, payee)
    return Proof(row, [vendor], ("payments", "gl_entries"))


def unrecorded_difference(deal: Deal) -> Proof:
    """The bank took more or less than the payment, and no journal records the difference."""
    paid = deal.settle()
    difference = deal.random.choice([deal.fee(), -min(deal.fee(), cents(paid.bank_row.amount / 4))])
    deal.books.amend(paid.bank_row, amount=paid.bank_row.amount + difference)
    return Proof(paid.payment, [paid.bank_row, *paid.journal])


def fee_explains_only_part(deal: Deal) -> Proof:
    """The bank took more than the payment, and the fee that was booked covers only part of it."""
    paid, fee = deal.settle(), deal.fee()
    deal.books.amend(paid.bank_row, amount=paid.bank_row.amount + fee + deal.fee())
    return Proof(
        paid.payment, [paid.bank_row, *paid.journal, *settlement.book_fee(deal.books, paid.bank_row, fee)]
    )


def matched_crosswise(deal: Deal) -> Proof:
    """Two like payments to one vendor were each matched to the other's debit."""
    first, second = like_payments(deal)
    deal.books.add(replace(first.bank_row, payment_reference=second.payment.reference_number))
    deal.books.add(replace(second.bank_row, payment_reference=first.payment.reference_number))
    return Proof(first.payment, [second.payment, first.bank_row, second.bank_row], _ALLOCATIONS)


def like_payments(deal: Deal) -> tuple[settlement.Paid, settlement.Paid]:
    bill = deal.bill()
    factor = 1 + deal.size(0.004, 0.12) * deal.random.choice([1, -1])
    other = deal.bill(items_for(deal.books, deal.supplier, float(bill.invoice.invoice_total) * factor))
    day = working_day(deal.day + timedelta(deal.random.randint(-2, 6)))
    return deal.pay(bill), deal.pay(other, day=day)


def month_end(deal: Deal) -> date:
    """Move the payment into the last week of a month, and return the first day of the next."""
    first = deal.day.replace(day=1)
    deal.day = working_day(first - timedelta(deal.random.randint(3, 7)))
    return first


_ALLOCATIONS = ("payment_allocations",)

FAILURES: dict[Cause, tuple[Story, ...]] = {
    Cause.DUPLICATE: (keyed_again,),
    Cause.PRICE: (price_above_order,),
    Cause.QUANTITY: (more_than_ordered, quantity_offset_by_price),
    Cause.WRONG_VENDOR: (booked_to_namesake,),
    Cause.NO_INVOICE: (paid_on_no_invoice,),
    Cause.PAID_TWICE: (paid_in_two_runs,),
    Cause.PART_PAID: (closed_short,),
    Cause.UNAPPROVED: (level_skipped, rejection_ignored, approved_beyond_authority),
    Cause.LEDGER_AMOUNT: (posted_at_wrong_amount,),
    Cause.WRONG_PERIOD: (posted_to_next_period, put_in_another_period),
    Cause.STALE_ACCOUNT: (paid_to_old_account,),
    Cause.NOT_AT_BANK: (never_reached_bank, just_overdue_at_bank),
    Cause.NOT_IN_LEDGER: (unrecorded_transfer,),
    Cause.BANK_AMOUNT: (unrecorded_difference, fee_explains_only_part),
    Cause.SWAPPED: (matched_crosswise,),
}
