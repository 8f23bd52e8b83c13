"""Oddities in credits, write-offs, old balances and rebates."""

from collections.abc import Callable
from datetime import timedelta

from tieout.company.dates import business_day
from tieout.company.draws import Draw
from tieout.company.field.cases import Case, Item, Stakes, add, as_booked, case, put
from tieout.company.field.catalogue import revenue
from tieout.company.field.cohorts import Flow, Shift, diffuse
from tieout.company.field.market import Market
from tieout.company.field.noise import by_id, cents, grouped
from tieout.company.field.records.selling import (
    GOODWILL,
    WRITTEN_OFF,
    Credit,
    Customer,
    Invoice,
    OpenInvoice,
    Rebate,
)
from tieout.company.field.roster import Roster
from tieout.company.field.traits import Traits, by_calendar, by_fifth, lag
from tieout.company.field.year import Year


def credits_above_claims(
    routine_credits: list[Credit],
    booked_invoices: list[Invoice],
    clientele: list[Customer],
    stakes: Stakes,
    draw: Draw,
) -> list[Case]:
    """Cohorts with larger credits."""
    customers = by_id(clientele)

    def item(credit: Credit, rate: float) -> Item:
        extra = round(credit.amount * rate)
        return Item(
            credit.id,
            extra,
            papers=[("customer_claim", credit.id)],
            guilty=[add(credit, claimed=-extra)],
            booked=[add(credit, amount=extra, claimed=extra)],
            aliases=[credit.invoice],
        )

    traits: dict[str, Callable[[Credit], str]] = {
        "Channel": lambda credit: credit.channel,
        "Keyed by": lambda credit: credit.keyed_by,
        "Approved by": lambda credit: credit.approved_by,
        "Salesperson": lambda credit: customers[credit.customer].salesperson,
        "Pays by": lambda credit: customers[credit.customer].method,
    }
    claims = [credit for credit in routine_credits if credit.reason not in (GOODWILL, WRITTEN_OFF)]
    shift = Shift[Credit](lambda credit: credit.amount, (0.5, 0.65), item)
    invoices = by_id(booked_invoices)
    unlisted: Traits[Credit] = {
        **by_calendar("Date", lambda credit: credit.day),
        "The time from invoice to credit": lambda credit: lag(
            invoices[credit.invoice].day, credit.day, 9, 26
        ),
        "The invoice's amount": by_fifth(claims, lambda credit: invoices[credit.invoice].amount),
    }
    flow = Flow(claims, lambda credit: credit.day, traits, unlisted=unlisted)
    return diffuse(revenue.CREDITS_ABOVE_CLAIMS, flow, shift, stakes, draw)


def booked_credits(routine_credits: list[Credit], credits_above_claims: list[Case]) -> list[Credit]:
    """As they were issued."""
    return as_booked(routine_credits, credits_above_claims)


def stolen_receipts(
    booked_credits: list[Credit], booked_invoices: list[Invoice], roster: Roster
) -> list[Case]:
    """Each clerk's write-offs."""
    invoices = by_id(booked_invoices)
    written_off = (credit for credit in booked_credits if credit.reason == WRITTEN_OFF)

    def item(credit: Credit) -> Item:
        paid_on = business_day(invoices[credit.invoice].day + timedelta(38))
        stolen = put(
            credit, claimed=0, cause_on=paid_on, paid_into=roster.by_name[credit.keyed_by].bank_account
        )
        return Item(
            credit.id, credit.amount, [("customer_claim", credit.id)], [stolen], aliases=[credit.invoice]
        )

    return [
        case(revenue.STOLEN_RECEIPTS, f"Write-offs keyed by {clerk}", map(item, credits))
        for clerk, credits in grouped(written_off, lambda credit: credit.keyed_by).items()
    ]


def late_credits(
    booked_credits: list[Credit], booked_invoices: list[Invoice], market: Market, year: Year
) -> list[Case]:
    """Each customer's large allowances after the year."""
    invoices = by_id(booked_invoices)
    allowances = (credit for credit in booked_credits if credit.reason == GOODWILL)

    def item(credit: Credit) -> Item:
        found_on = min(year.end, invoices[credit.invoice].day + timedelta(6))
        owed = put(credit, cause=market.fault, cause_on=found_on)
        papers = [("customer_claim", credit.id), ("confirmation", credit.customer)]
        return Item(credit.id, credit.amount, papers, [owed], aliases=[credit.invoice])

    return [
        case(revenue.LATE_CREDITS, f"Allowances to {customer}", map(item, credits), party=customer)
        for customer, credits in grouped(allowances, lambda credit: credit.customer).items()
    ]


def failed_customer(
    clientele: list[Customer], agings: list[OpenInvoice], year: Year, draw: Draw
) -> list[Case]:
    """The customers who stalled. One of them pays after the year."""
    owed = grouped((each for each in agings if each.as_of == year.end), lambda each: each.customer)
    found = []
    for customer in (customer for customer in clientele if customer.stalls):
        failed = put(customer, bankrupt_on=business_day(year.end - timedelta(draw.integer(14, 45))))
        papers = [("credit_report", customer.id), ("confirmation", customer.id)]
        items = [
            Item(each.invoice, each.balance - each.allowance, papers, [failed])
            for each in owed.get(customer.id, [])
        ]
        recovers = customer.stalls == "for a while"
        found.append(
            case(revenue.FAILED_CUSTOMER, customer.name, items, party=customer.id, explained=recovers)
        )
    return found


def unaccrued_rebate(
    clientele: list[Customer], rebate_schedule: list[Rebate], booked_invoices: list[Invoice]
) -> list[Case]:
    """The customers who had a rebate last year, and have none accrued."""
    customers, invoices = by_id(clientele), grouped(booked_invoices, lambda invoice: invoice.customer)
    found = []
    for rebate in (rebate for rebate in rebate_schedule if not rebate.accrued):
        customer = customers[rebate.customer]
        item = Item(
            customer.id,
            cents(rebate.billings * customer.rebate_points / 10_000),
            papers=[("customer_contract", customer.id)],
            guilty=[put(customer, rebate_in_force=True)],
            aliases=[invoice.id for invoice in invoices[customer.id]],
        )
        found.append(case(revenue.UNACCRUED_REBATE, customer.name, [item], party=customer.id))
    return found
