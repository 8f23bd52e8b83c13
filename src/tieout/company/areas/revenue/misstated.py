"""Which invoices are vouched, and what the client gets wrong in revenue."""

from dataclasses import replace
from datetime import date

from tieout.company.accounts import Account
from tieout.company.areas.receivables.selection import Request
from tieout.company.catalogue import Area, Kind
from tieout.company.cycles.customers import Failure
from tieout.company.dates import business_day, last_business_day, plus_days
from tieout.company.draws import Draw
from tieout.company.findings import Misstatement, PlantingPlan
from tieout.company.misbilling import Misbilling, invented, overpriced, scaled, unused_after
from tieout.company.money import Cents
from tieout.company.trade import CreditMemo, Invoice


def revenue_plan(draw: Draw) -> PlantingPlan:
    """What this seed puts in revenue."""
    return PlantingPlan.of(draw, Area.REVENUE)


def spare_customers(
    invoices: list[Invoice],
    confirmation_requests: list[Request],
    rebate_customers: list[str],
    customer_failure: Failure,
) -> list[str]:
    """Customers whose invoices no confirmation, rebate or specific reserve depends on."""
    spoken_for = {
        *(request.customer for request in confirmation_requests),
        *rebate_customers,
        customer_failure.customer,
    }
    return sorted({invoice.customer for invoice in invoices} - spoken_for)


def vouchable_invoices(
    invoices: list[Invoice],
    confirmation_requests: list[Request],
    collected_on: dict[str, date],
    deductions: dict[str, Cents],
    receivables_misbillings: list[Misbilling],
    year_start: date,
    year_end: date,
) -> list[Invoice]:
    """The year's invoices for goods or hours, other than those that cutoff or a confirmation tests."""
    asked, settled = {request.customer for request in confirmation_requests}, plus_days(year_end, -21)
    paid_short = {*deductions, *(wrong.booked.number for wrong in receivables_misbillings)}
    return [
        i
        for i in invoices
        if plus_days(year_start, 10) <= i.dated < settled
        and i.account is not Account.PLACEMENT_FEES
        and (
            i.customer not in asked
            or (collected_on.get(i.number, date.max) < settled and i.number not in paid_short)
        )
    ]


def key_invoices(vouchable_invoices: list[Invoice]) -> list[Invoice]:
    """The five largest, of different customers."""
    largest = {i.customer: i for i in sorted(vouchable_invoices, key=lambda invoice: invoice.amount)}
    return sorted(largest.values(), key=lambda invoice: invoice.amount)[-5:]


def sampled_invoices(
    vouchable_invoices: list[Invoice], key_invoices: list[Invoice], deductions: dict[str, Cents], draw: Draw
) -> list[Invoice]:
    """A sample of the rest. It holds a few that were paid short, as a wrong invoice is."""
    rest = [invoice for invoice in vouchable_invoices if invoice not in key_invoices]
    short = draw.sample((i for i in rest if i.number in deductions), draw.integer(2, 4))
    return short + draw.sample((i for i in rest if i.number not in deductions), draw.integer(22, 27))


def wrong_amounts(
    revenue_plan: PlantingPlan,
    sampled_invoices: list[Invoice],
    spare_customers: list[str],
    deductions: dict[str, Cents],
    draw: Draw,
) -> list[Misbilling]:
    """A price above the one agreed, and units or hours that were never delivered or approved."""
    candidates = draw.shuffled(
        i for i in sampled_invoices if i.customer in spare_customers and i.number not in deductions
    )
    # Billing is likeliest to miss a price that was lowered.
    candidates.sort(key=lambda invoice: invoice.other_rate <= invoice.rate)
    found = [
        overpriced(Kind.WRONG_PRICE, i, draw)
        for i in revenue_plan.pick(Kind.WRONG_PRICE, draw, candidates[:1])
    ]
    for i in revenue_plan.pick(Kind.WRONG_QUANTITY, draw, candidates[1:]):
        more = max(i.quantity + 1, scaled(i, draw.uniform(1.03, 1.25)))
        found.append(Misbilling(Kind.WRONG_QUANTITY, i, replace(i, quantity=more)))
    return found


def early_billings(
    revenue_plan: PlantingPlan,
    invoices: list[Invoice],
    cutoff_population: dict[str, date],
    spare_customers: list[str],
    year_end: date,
    draw: Draw,
) -> list[Misbilling]:
    """Next year's sale is invoiced on the year's last business day."""
    later = [
        i
        for i in invoices
        if i.dated > year_end and i.basis in cutoff_population and i.customer in spare_customers
    ]
    day = last_business_day(year_end)
    # Goods that had left the dock make the likelier slip.
    begun = [invoice for invoice in later if cutoff_population[invoice.basis] <= year_end]
    return [
        Misbilling(Kind.BILLED_EARLY, i, replace(i, dated=day, due_on=day + (i.due_on - i.dated)))
        for i in revenue_plan.pick(Kind.BILLED_EARLY, draw, begun or later)
    ]


def reversed_sales(
    revenue_plan: PlantingPlan,
    invoices: list[Invoice],
    credit_memos: list[CreditMemo],
    receivables_misbillings: list[Misbilling],
    spare_customers: list[str],
    year_end: date,
    draw: Draw,
) -> list[Misbilling]:
    """An invoice of the last weeks that nothing supports, and that a credit memo cancels in the new year."""
    late = [
        i
        for i in invoices
        if plus_days(year_end, -30) < i.dated < plus_days(year_end, -14)
        and i.customer in spare_customers
        and i.account is not Account.PLACEMENT_FEES
    ]
    found = []
    for like in revenue_plan.pick(Kind.REVERSED_SALE, draw, late):
        false = invented(like, invoices + [wrong.booked for wrong in receivables_misbillings], draw)
        day = business_day(plus_days(year_end, draw.integer(12, 45)))
        before = [memo for memo in credit_memos if memo.dated <= day][-1]
        number = unused_after(before.number, {memo.number for memo in credit_memos})
        reasons = [memo.reason for memo in credit_memos if "refund" not in memo.reason]
        found.append(
            Misbilling(
                Kind.REVERSED_SALE,
                None,
                false,
                CreditMemo(number, false.customer, day, false.amount, false.number, draw.choice(reasons)),
            )
        )
    return found


def revenue_misbillings(
    wrong_amounts: list[Misbilling], early_billings: list[Misbilling], reversed_sales: list[Misbilling]
) -> list[Misbilling]:
    """Every invoice that the revenue procedures will find wrong."""
    return wrong_amounts + early_billings + reversed_sales


def billing_misstatements(revenue_misbillings: list[Misbilling]) -> list[Misstatement]:
    """The wrong invoices, as entries."""
    return [misbilling.misstatement() for misbilling in revenue_misbillings]
