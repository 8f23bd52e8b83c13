"""What the client gets wrong in receivables."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date

from tieout.company.accounts import Account
from tieout.company.areas.receivables.selection import Request
from tieout.company.catalogue import Area, Kind
from tieout.company.cycles.collections import Receipt, WriteOff
from tieout.company.cycles.customers import Failure
from tieout.company.dates import last_business_day, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry, credit, debit, entry
from tieout.company.findings import Misstatement, PlantingPlan
from tieout.company.misbilling import Misbilling, invented, overpriced
from tieout.company.money import Cents, times
from tieout.company.trade import Customer, Invoice, LossRate, bucket


@dataclass(frozen=True, slots=True)
class Misapplied:
    receipt: Receipt
    credited_to: str


def plainly_priced(
    invoices: list[Invoice],
    confirmation_requests: list[Request],
    stale_invoices: list[Invoice],
    deductions: dict[str, Cents],
    write_offs: list[WriteOff],
    rebate_customers: list[str],
    year_start: date,
    year_end: date,
) -> list[Invoice]:
    """The selected customers' invoices whose price no rebate, cutoff test or other trap depends on."""
    customers = {request.customer for request in confirmation_requests} - set(rebate_customers)
    taken = {*deductions, *(lost.invoice for lost in write_offs), *(i.number for i in stale_invoices)}
    return [
        i
        for i in invoices
        if i.customer in customers
        and i.number not in taken
        and i.account is not Account.PLACEMENT_FEES
        and year_start < i.dated < plus_days(year_end, -16)
    ]


def receivables_misbillings(
    receivables_plan: PlantingPlan,
    plainly_priced: list[Invoice],
    confirmed_invoices: list[Invoice],
    invoices: list[Invoice],
    year_end: date,
    draw: Draw,
) -> list[Misbilling]:
    """Invoices above the agreed price, which their customers pay short, and an invoice for nothing."""
    count = receivables_plan.count(Kind.OVERBILLED_INVOICE, draw.integer(1, 2))
    lowered = [invoice for invoice in plainly_priced if invoice.other_rate > invoice.rate]
    found = [
        overpriced(Kind.OVERBILLED_INVOICE, i, draw) for i in draw.sample(lowered or plainly_priced, count)
    ]
    customers = {invoice.customer for invoice in plainly_priced}
    recent = (
        i
        for i in confirmed_invoices
        if i.customer in customers
        and i.account is not Account.PLACEMENT_FEES
        and i.dated > plus_days(year_end, -10)
    )
    fictitious = receivables_plan.pick(Kind.FICTITIOUS_INVOICE, draw, recent)
    return found + [
        Misbilling(Kind.FICTITIOUS_INVOICE, None, invented(like, invoices, draw)) for like in fictitious
    ]


def misapplied_cash(
    receivables_plan: PlantingPlan,
    receipts: list[Receipt],
    returned_checks: list[Receipt],
    confirmation_requests: list[Request],
    quiet_invoices: list[Invoice],
    year_end: date,
    draw: Draw,
) -> list[Misapplied]:
    """One customer's payment is credited to another's account."""
    routes = {request.customer: request.route for request in confirmation_requests}
    late = [
        r
        for r in receipts
        if r not in returned_checks
        and routes.get(r.customer) == "direct"
        and plus_days(year_end, -20) < r.cleared_on <= year_end
    ]
    others = sorted({invoice.customer for invoice in quiet_invoices} - routes.keys())
    return [
        Misapplied(receipt, draw.choice(others))
        for receipt in receivables_plan.pick(Kind.MISAPPLIED_CASH, draw, late)
    ]


def customer_misstatements(
    receivables_misbillings: list[Misbilling], misapplied_cash: list[Misapplied], true_entry: dict[str, Entry]
) -> list[Misstatement]:
    """What is wrong in single customers' accounts."""
    found = [misbilling.misstatement() for misbilling in receivables_misbillings]
    for wrong in misapplied_cash:
        receipt, true = wrong.receipt, true_entry[f"receipt/{wrong.receipt.number}"]
        cash = replace(true.lines[0], party=wrong.credited_to)
        booked = replace(
            true, lines=(cash, credit(Account.RECEIVABLES, receipt.amount, wrong.credited_to, receipt.number))
        )
        found.append(
            Misstatement(Kind.MISAPPLIED_CASH, receipt.reference, receipt.amount, (true,), (booked,))
        )
    return found


def redated_invoices(
    receivables_plan: PlantingPlan, quiet_invoices: list[Invoice], year_end: date, draw: Draw
) -> dict[str, date]:
    """Overdue invoices that the aging shows under a recent date, by number."""
    overdue = [invoice for invoice in quiet_invoices if (year_end - invoice.due_on).days > 20]
    chosen = draw.sample(overdue, receivables_plan.count(Kind.REDATED_INVOICES, draw.integer(2, 5)))
    return {
        invoice.number: last_business_day(plus_days(year_end, -draw.integer(2, 27))) for invoice in chosen
    }


def master_terms(
    receivables_plan: PlantingPlan,
    customers: list[Customer],
    quiet_invoices: list[Invoice],
    year_end: date,
    draw: Draw,
) -> dict[str, int]:
    """Each customer's terms as the client's master file has them. A few may be longer than the contract's."""
    late = sorted({invoice.customer for invoice in quiet_invoices if invoice.due_on < year_end})
    stretched = draw.sample(late, receivables_plan.count(Kind.STRETCHED_TERMS, draw.integer(2, 4)))
    longer = {c.name: c.terms + draw.choice((15, 30)) for c in customers}
    return {c.name: longer[c.name] if c.name in stretched else c.terms for c in customers}


def failure_overlooked(receivables_plan: PlantingPlan, customer_failure: Failure, year_end: date) -> bool:
    """Whether the client leaves a customer unreserved that was already failing at year end."""
    return Kind.UNRESERVED_FAILURE in receivables_plan.kinds and customer_failure.cause_arose_on <= year_end


def allowance_misstatements(
    redated_invoices: dict[str, date],
    master_terms: dict[str, int],
    failure_overlooked: bool,
    customer_failure: Failure,
    invoices: list[Invoice],
    loss_rates: list[LossRate],
    unpaid: dict[str, Cents],
    customers: list[Customer],
    allowance_entries: list[Entry],
    year_end: date,
) -> list[Misstatement]:
    """These faults lower the same entry, so the first carries it."""
    terms = {customer.name: customer.terms for customer in customers}
    short: Counter[tuple[Kind, str]] = Counter()
    for invoice in (invoice for invoice in invoices if invoice.number in unpaid):
        balance, rate = unpaid[invoice.number], bucket(loss_rates, invoice.due_on, year_end).rate
        stretch = master_terms[invoice.customer] - terms[invoice.customer]
        if invoice.number in redated_invoices:
            short[Kind.REDATED_INVOICES, invoice.number] = times(balance, rate - loss_rates[0].rate)
        elif failure_overlooked and invoice.customer == customer_failure.customer:
            short[Kind.UNRESERVED_FAILURE, invoice.customer] += times(
                balance, 1 - customer_failure.recovery - rate
            )
        elif stretch:
            short[Kind.STRETCHED_TERMS, invoice.customer] += times(
                balance, rate - bucket(loss_rates, plus_days(invoice.due_on, stretch), year_end).rate
            )
    found = [Misstatement(kind, item, abs(amount)) for (kind, item), amount in short.items()]
    if found:
        true = allowance_entries[-1]
        amount = true.lines[0].amount - sum(short.values())
        lines = debit(Account.CREDIT_LOSSES, amount), credit(Account.ALLOWANCE, amount)
        found[0] = replace(
            found[0], removed=(true,), added=(entry(true.ref, true.dated, true.source, true.memo, *lines),)
        )
    return found


def receivables_plan(draw: Draw) -> PlantingPlan:
    """What this seed puts in receivables."""
    return PlantingPlan.of(draw, Area.RECEIVABLES)
