"""A manufacturer's cutoff and rebates."""

from datetime import date

from tieout.company.accounts import Account
from tieout.company.areas.revenue.answers import CutoffItem, Refund
from tieout.company.catalogue import Kind
from tieout.company.cycles.concessions import Concessions
from tieout.company.cycles.shipping import SalesContract, Shipment
from tieout.company.dates import business_day, last_business_day, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry
from tieout.company.facts import fact
from tieout.company.findings import Misstatement, PlantingPlan
from tieout.company.misbilling import Misbilling
from tieout.company.trade import Invoice

INDUSTRY = "manufacturing"


def cutoff_window(year_end: date) -> tuple[date, date]:
    """The last four business days of the year, and the first two after it."""
    return last_business_day(year_end, 3), business_day(plus_days(year_end, 1), 1)


def cutoff_population(shipments: list[Shipment], cutoff_window: tuple[date, date]) -> dict[str, date]:
    """What left the dock in the window, and when, by bill of lading."""
    return {s.number: s.shipped_on for s in shipments if cutoff_window[0] <= s.shipped_on <= cutoff_window[1]}


@fact
def cutoff_items(
    shipments: list[Shipment],
    cutoff_population: dict[str, date],
    booked_invoices: list[Invoice],
    year_end: date,
) -> list[CutoffItem]:
    """What the cutoff test covers."""
    billed = {invoice.basis: invoice for invoice in booked_invoices}
    return [
        CutoffItem(
            s.number,
            i.amount if i.dated <= year_end else 0,
            i.amount if s.earned_on <= year_end else 0,
            s.earned_on,
            None,
        )
        for s in shipments
        if s.number in cutoff_population and (i := billed[s.number])
    ]


def mislogged(
    revenue_plan: PlantingPlan,
    shipments: list[Shipment],
    cutoff_population: dict[str, date],
    early_billings: list[Misbilling],
    draw: Draw,
) -> list[str]:
    """A shipment whose date of delivery the client's log has earlier than the carrier does."""
    delivered = [s.number for s in shipments if s.number in cutoff_population and s.fob == "FOB destination"]
    early = [wrong.booked.basis for wrong in early_billings if wrong.booked.basis in delivered]
    return revenue_plan.pick("weighing", draw, early or delivered)


def unaccrued_refunds(
    revenue_plan: PlantingPlan,
    rebate_customers: list[str],
    sales_contracts: list[SalesContract],
    rebate_entries: list[Entry],
    year_start: date,
    year_end: date,
    draw: Draw,
) -> list[Misstatement]:
    """One customer's rebate is not accrued all year. One that is in no agreement is the likelier."""
    aside = [c.customer for c in sales_contracts if c.customer in rebate_customers and not c.rebate_rate]
    found = []
    for name in revenue_plan.pick(Kind.UNACCRUED_REFUND, draw, aside * 3 + rebate_customers):
        year = tuple(
            e
            for e in rebate_entries
            if e.ref.startswith(f"rebate/{name}/") and e.lines and year_start <= e.dated <= year_end
        )
        owed = sum(line.amount for e in year for line in e.lines if line.account is Account.REBATES)
        if owed:
            found.append(Misstatement(Kind.UNACCRUED_REFUND, name, owed, year))
    return found


@fact
def refunds_owed(
    sales_contracts: list[SalesContract],
    rebate_customers: list[str],
    favors: Concessions,
    invoices: list[Invoice],
    unaccrued_refunds: list[Misstatement],
    year_start: date,
    year_end: date,
) -> list[Refund]:
    """Rebates or placement refunds that the year's revenue should bear, by customer."""
    unaccrued, found = {misstatement.item for misstatement in unaccrued_refunds}, []
    for contract in (contract for contract in sales_contracts if contract.customer in rebate_customers):
        sales = [i for i in invoices if i.customer == contract.customer and year_start <= i.dated <= year_end]
        owed = contract.rebate(sales, favors)
        found.append(Refund(contract.customer, owed, 0 if contract.customer in unaccrued else owed))
    return found
