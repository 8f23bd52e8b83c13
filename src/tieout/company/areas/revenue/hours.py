"""A staffing firm's cutoff, unbilled hours and placement refunds."""

from calendar import SUNDAY
from collections import Counter
from datetime import date

from tieout.company.accounts import Account
from tieout.company.areas.revenue.answers import CutoffItem, Refund
from tieout.company.catalogue import Kind
from tieout.company.cycles.assignments import JobOrder, Placement, Timesheet
from tieout.company.dates import next_weekday, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry
from tieout.company.facts import fact
from tieout.company.findings import Misstatement, PlantingPlan
from tieout.company.money import Cents, times
from tieout.company.trade import Invoice

INDUSTRY = "staffing"


def rebate_customers() -> list[str]:
    """A staffing firm gives no rebates."""
    return []


def cutoff_window(year_end: date) -> tuple[date, date]:
    """The last Sunday of the year, and the first after it."""
    return next_weekday(plus_days(year_end, -6), SUNDAY), next_weekday(plus_days(year_end, 1), SUNDAY)


def cutoff_jobs(job_orders: list[JobOrder], spare_customers: list[str], draw: Draw) -> list[str]:
    """The job orders whose timesheets the cutoff test covers."""
    return sorted(
        draw.sample(
            (job.number for job in job_orders if job.customer in spare_customers), draw.integer(9, 12)
        )
    )


def cutoff_population(
    timesheets: list[Timesheet], cutoff_jobs: list[str], cutoff_window: tuple[date, date]
) -> dict[str, date]:
    """Those jobs' timesheets for the two weeks, with the day on which each week began."""
    tested = (t for t in timesheets if t.job_order in cutoff_jobs and t.week_ending in cutoff_window)
    return {sheet.number: plus_days(sheet.week_ending, -6) for sheet in tested}


def unbilled_accruals(timesheets: list[Timesheet], year_end: date) -> dict[str, Cents]:
    """What the client accrued at year end for each timesheet."""
    waiting = (t for t in timesheets if t.billed_on > year_end and t.week_ending <= plus_days(year_end, 6))
    return {t.number: amount for t in waiting if (amount := times(t.billable, t.share_worked_by(year_end)))}


@fact
def cutoff_items(
    timesheets: list[Timesheet],
    cutoff_population: dict[str, date],
    booked_invoices: list[Invoice],
    unbilled_accruals: dict[str, Cents],
    year_end: date,
) -> list[CutoffItem]:
    """What the cutoff test covers."""
    billed = {invoice.basis: invoice.amount for invoice in booked_invoices if invoice.dated <= year_end}
    return [
        CutoffItem(
            t.number,
            billed.get(t.number, 0) + unbilled_accruals.get(t.number, 0),
            times(t.billable, t.share_worked_by(year_end)),
            None,
            t.regular_hours + t.overtime_hours,
        )
        for t in timesheets
        if t.number in cutoff_population
    ]


def mislogged(revenue_plan: PlantingPlan, cutoff_population: dict[str, date], draw: Draw) -> list[str]:
    """A timesheet for which the client's log has more hours than the customer approved."""
    return revenue_plan.pick("weighing", draw, cutoff_population)


def unaccrued_refunds(revenue_plan: PlantingPlan, refund_entries: list[Entry]) -> list[Misstatement]:
    """The year's placement fees that are due back are not accrued."""
    accrual, reversal = refund_entries[-2:]
    owed = sum(line.amount for line in accrual.lines if line.account is Account.SALES_CREDITS)
    wrong = Misstatement(Kind.UNACCRUED_REFUND, "placements", owed, (accrual, reversal))
    return [wrong] if owed and wrong.kind in revenue_plan.kinds else []


@fact
def refunds_owed(
    placements: list[Placement], unaccrued_refunds: list[Misstatement], year_end: date, horizon: date
) -> list[Refund]:
    """Rebates or placement refunds that the year's revenue should bear, by customer."""
    owed: Counter[str] = Counter()
    for p in placements:
        if p.refund_due(year_end, horizon):
            owed[p.customer] += p.fee
    return [Refund(name, amount, 0 if unaccrued_refunds else amount) for name, amount in owed.items()]
