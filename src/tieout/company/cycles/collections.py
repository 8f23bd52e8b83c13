"""Customers pay, or do not: receipts, deposits, write-offs and the allowance."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date

from tieout.company.accounts import Account
from tieout.company.cycles.customers import Failure
from tieout.company.dates import business_day, month_end, next_weekday, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry, Line, balances, credit, debit, entry, open_items
from tieout.company.facts import fact
from tieout.company.money import Cents, times
from tieout.company.trade import CreditMemo, Customer, Invoice, LossRate, bucket
from tieout.priors.model import IndustryPriors


@dataclass(frozen=True, slots=True)
class WriteOff:
    invoice: str
    customer: str
    dated: date
    amount: Cents


@dataclass(frozen=True, slots=True)
class Receipt:
    number: str
    customer: str
    method: str
    """`check` or `ach`."""
    reference: str
    """The customer's check number or ACH trace."""
    sent_on: date
    received_on: date
    deposit: str
    """What the bank statement calls it: the day's deposit slip, or the ACH trace."""
    cleared_on: date
    items: tuple[str, ...]
    """The invoices paid and credit memos taken."""
    amounts: tuple[Cents, ...]
    """For each of `items`; a credit memo is negative."""

    @property
    def amount(self) -> Cents:
        return sum(self.amounts)


def bad_debt_rate(priors: IndustryPriors, draw: Draw) -> float:
    """The share of billings that is never collected."""
    return draw.statistic(priors.bad_debt_rate)


@fact
def write_offs(invoices: list[Invoice], bad_debt_rate: float, draw: Draw) -> list[WriteOff]:
    """Small invoices that are never paid, and the month-end at which each is given up."""
    typical = sorted(invoice.amount for invoice in invoices)[len(invoices) // 2]
    return [
        WriteOff(i.number, i.customer, month_end(i.due_on, draw.integer(4, 6)), i.amount)
        for i in invoices
        if i.amount < typical and draw.chance(bad_debt_rate * 8)
    ]


def deductions(
    invoices: list[Invoice], write_offs: list[WriteOff], year_start: date, scale: int, draw: Draw
) -> dict[str, Cents]:
    """What customers withhold from right invoices, by number. Most go by terms that were not in force."""
    lost = {write_off.invoice for write_off in write_offs}
    priced = [
        i
        for i in invoices
        if i.dated > year_start and i.number not in lost and i.account is not Account.PLACEMENT_FEES
    ]
    mistaken = draw.sample((i for i in priced if i.other_rate < i.rate), 40 * scale)
    claims = [(i, times(i.rate, draw.uniform(0.89, 0.97))) for i in draw.sample(priced, 12 * scale)]
    claims += [(invoice, invoice.other_rate) for invoice in mistaken]
    return {invoice.number: invoice.amount - replace(invoice, rate=rate).amount for invoice, rate in claims}


@fact
def receipts(
    invoices: list[Invoice],
    deductions: dict[str, Cents],
    credit_memos: list[CreditMemo],
    write_offs: list[WriteOff],
    customers: list[Customer],
    customer_failure: Failure,
    horizon: date,
    draw: Draw,
) -> list[Receipt]:
    """Customers' payments. Each pays on its weekly run; a day's checks go to the bank as one deposit."""
    by_name = {customer.name: customer for customer in customers}
    lost = {write_off.invoice for write_off in write_offs}
    runs: dict[tuple[date, str], dict[str, Cents]] = defaultdict(dict)
    for invoice in (invoice for invoice in invoices if invoice.number not in lost):
        customer = by_name[invoice.customer]
        late = customer.days_to_pay - customer.terms + draw.integer(-7, 7)
        late += draw.integer(25, 110) if draw.chance(0.05) else 0
        sent = business_day(next_weekday(plus_days(invoice.due_on, late), customer.pay_day))
        if customer.name != customer_failure.customer or sent < customer_failure.cause_arose_on:
            runs[sent, customer.name][invoice.number] = invoice.amount - deductions.get(invoice.number, 0)
    untaken: dict[str, list[CreditMemo]] = defaultdict(list)
    for memo in credit_memos:
        untaken[memo.customer].append(memo)
    checks = {customer.name: draw.integer(2_000, 80_000) for customer in customers}
    found, numbers, first_slip = [], draw.serials("R-"), draw.integer(1_000, 5_000)
    for (sent, name), paid in sorted(runs.items()):
        for memo in list(untaken[name]):
            if plus_days(memo.dated, 10) <= sent and memo.amount < sum(paid.values()):
                paid[memo.number] = -memo.amount
                untaken[name].remove(memo)
        checks[name] += draw.integer(7, 90)
        method = by_name[name].pays_by
        if method == "check":
            reference, received = str(checks[name]), business_day(sent, draw.integer(2, 4))
            slip = first_slip + (received - invoices[0].dated).days
            deposit, cleared = f"DEP-{slip}", business_day(received, 1)
        else:
            reference = deposit = f"ACH{draw.integer(10_000_000, 99_999_999)}"
            received = cleared = business_day(sent, 1)
        if received <= horizon:
            items, amounts = tuple(paid), tuple(paid.values())
            found.append(
                Receipt(
                    number=next(numbers),
                    customer=name,
                    method=method,
                    reference=reference,
                    sent_on=sent,
                    received_on=received,
                    deposit=deposit,
                    cleared_on=cleared,
                    items=items,
                    amounts=amounts,
                )
            )
    return found


def receipt_entries(receipts: list[Receipt]) -> list[Entry]:
    """An entry for each receipt, applied to the invoices that it pays."""
    return [
        entry(
            f"receipt/{r.number}",
            r.received_on,
            "Receipts",
            f"Receipt {r.number}",
            Line(
                Account.OPERATING_CASH,
                r.amount,
                r.customer,
                r.deposit,
                "deposit" if r.method == "check" else "ach",
                r.cleared_on,
            ),
            *(
                credit(Account.RECEIVABLES, amount, r.customer, item)
                for item, amount in zip(r.items, r.amounts, strict=True)
            ),
        )
        for r in receipts
    ]


def write_off_entries(write_offs: list[WriteOff]) -> list[Entry]:
    """Uncollectible invoices are charged to the allowance."""
    return [
        entry(
            f"write-off/{lost.invoice}",
            lost.dated,
            "Recurring",
            f"Write off {lost.invoice}",
            debit(Account.ALLOWANCE, lost.amount, lost.customer),
            credit(Account.RECEIVABLES, lost.amount, lost.customer, lost.invoice),
        )
        for lost in write_offs
    ]


@fact
def loss_rates(draw: Draw) -> list[LossRate]:
    """The credit-loss policy: a rate for each bucket of days past due."""
    return [
        LossRate("Current", 0, draw.choice((0.0025, 0.005, 0.01))),
        LossRate("1-30", 30, draw.choice((0.015, 0.02, 0.03))),
        LossRate("31-60", 60, draw.choice((0.05, 0.08, 0.10))),
        LossRate("61-90", 90, draw.choice((0.15, 0.20, 0.25))),
        LossRate("Over 90", 99_999, draw.choice((0.40, 0.50, 0.60))),
    ]


def allowance_entries(
    invoices: list[Invoice],
    invoice_entries: list[Entry],
    receipt_entries: list[Entry],
    write_off_entries: list[Entry],
    loss_rates: list[LossRate],
    customer_failure: Failure,
    year_end: date,
) -> list[Entry]:
    """Each quarter, the allowance is brought to what the policy gives on the open invoices."""
    due = {invoice.number: invoice.due_on for invoice in invoices}
    subledger = invoice_entries + receipt_entries + write_off_entries
    entries: list[Entry] = []
    for end in (month_end(year_end, months) for months in range(-12, 1, 3)):
        failed = customer_failure.customer if customer_failure.cause_arose_on <= year_end == end else None
        needed = sum(
            times(
                item.balance,
                1 - customer_failure.recovery
                if item.party == failed
                else bucket(loss_rates, due[item.item], end).rate,
            )
            for item in open_items(subledger, Account.RECEIVABLES, end)
            if item.item in due
        )
        more = needed + balances(entries + write_off_entries, end)[Account.ALLOWANCE]
        lines = debit(Account.CREDIT_LOSSES, more), credit(Account.ALLOWANCE, more)
        entries.append(entry(f"allowance/{end}", end, "Recurring", "Adjust allowance to the aging", *lines))
    return entries


def returned_checks(receipts: list[Receipt], year_start: date, year_end: date, draw: Draw) -> list[Receipt]:
    """A few customers' checks bounce: one in the year's last month, and one or two after it."""
    checks = [
        r for r in receipts if r.method == "check" and year_start < r.cleared_on < plus_days(year_end, -8)
    ]
    last = [receipt for receipt in checks if month_end(receipt.cleared_on) == year_end]
    later = [r for r in receipts if r.method == "check" and 12 < (r.cleared_on - year_end).days < 45]
    earlier = draw.sample((receipt for receipt in checks if receipt not in last), draw.integer(1, 4))
    return earlier + draw.sample(last, 1) + draw.sample(later, draw.integer(1, 2))


def returned_check_entries(returned_checks: list[Receipt], year_end: date, draw: Draw) -> list[Entry]:
    """A returned check is held in other receivables until the customer wires the money."""
    entries = []
    for r in returned_checks:
        day, item = business_day(r.cleared_on, 2), f"RET{r.reference}"
        wired = business_day(day, draw.integer(5, 22) + (40 if day > year_end else 0))
        returned = (
            debit(Account.OTHER_RECEIVABLES, r.amount, r.customer, item),
            Line(Account.OPERATING_CASH, -r.amount, r.customer, item, "return", day),
        )
        paid = Line(
            Account.OPERATING_CASH,
            r.amount,
            r.customer,
            f"WIRE{draw.integer(10_000_000, 99_999_999)}",
            "wire",
            wired,
        )
        entries += [
            entry(f"returned/{r.number}", day, "Receipts", f"Check {r.reference} returned", *returned),
            entry(
                f"made-good/{r.number}",
                wired,
                "Receipts",
                "Returned check made good",
                paid,
                credit(Account.OTHER_RECEIVABLES, r.amount, r.customer, item),
            ),
        ]
    return entries
