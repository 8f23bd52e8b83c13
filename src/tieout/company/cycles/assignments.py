"""A staffing firm's sales: job orders, timesheets, placements, invoices and unbilled hours."""

from calendar import SUNDAY
from dataclasses import dataclass
from datetime import date
from functools import partial

from tieout.company.accounts import Account
from tieout.company.cycles.concessions import Concessions
from tieout.company.cycles.customers import ContractChange
from tieout.company.dates import business_day, each_day, month_end, next_weekday, plus_days, weekdays_between
from tieout.company.draws import Draw
from tieout.company.entries import Entry, credit, debit, entry, with_reversal
from tieout.company.facts import fact
from tieout.company.money import Cents, dollars, rounded, times
from tieout.company.names import Names
from tieout.company.trade import CreditMemo, Customer, Invoice

INDUSTRY = "staffing"

# Hourly pay, as a multiple of the average.
_ROLES = {
    "Warehouse associate": 0.72, "Forklift operator": 0.82, "Assembler": 0.78, "Customer service agent": 0.85,
    "Accounting clerk": 1.0, "Lab technician": 1.15, "Maintenance technician": 1.25, "Help desk analyst": 1.3,
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class JobOrder:
    number: str
    customer: str
    role: str
    bill_rate: Cents
    overtime_rate: Cents
    pay_rate: Cents
    weekly_hours: float
    """For the whole crew, as planned."""

    def rates(self, change: ContractChange | None) -> tuple[Cents, Cents]:
        """Regular and overtime, as a change would set them."""
        factor = 1 + (change.change if change else 0)
        return times(self.bill_rate, factor) // 5 * 5, times(self.overtime_rate, factor)


@dataclass(frozen=True, slots=True)
class Timesheet:
    """One crew's hours for a week, as the customer approved them."""

    number: str
    job_order: str
    customer: str
    week_ending: date
    regular_hours: float
    overtime_hours: float
    bill_rate: Cents
    overtime_rate: Cents
    other_rate: Cents
    """The regular rate by terms that were not in force for this week."""
    wages: Cents
    billed_on: date

    @property
    def billable(self) -> Cents:
        return times(self.bill_rate, self.regular_hours) + times(self.overtime_rate, self.overtime_hours)

    def share_worked_by(self, day: date) -> float:
        """Hours are spread evenly from Monday to Friday."""
        return weekdays_between(plus_days(self.week_ending, -6), min(day, self.week_ending)) / 5


@dataclass(frozen=True, slots=True)
class Placement:
    number: str
    customer: str
    candidate: str
    started_on: date
    salary: Cents
    fee_rate: float
    left_on: date | None
    refunded_on: date | None
    """The date of the credit memo, where the candidate left within the guarantee period."""

    def refund_due(self, end: date, known_by: date) -> bool:
        """Whether the fee was earned by that day and had yet to be refunded."""
        return bool(
            self.left_on
            and self.refunded_on
            and self.left_on <= known_by
            and self.started_on <= end < self.refunded_on
        )

    @property
    def fee(self) -> Cents:
        return times(self.salary, self.fee_rate)


def placement_share(draw: Draw) -> float:
    """Placement fees as a share of revenue."""
    return draw.uniform(0.025, 0.05)


def guarantee_days(draw: Draw) -> int:
    """A placement fee is refunded if the candidate leaves within this many days."""
    return draw.choice((30, 45, 60))


@fact
def job_orders(
    customers: list[Customer],
    annual_revenue: Cents,
    placement_share: float,
    gross_margin: float,
    average_pay: Cents,
    employer_tax_rate: float,
    workers_compensation_rate: float,
    scale: int,
    draw: Draw,
) -> list[JobOrder]:
    """The crews on assignment, with their contract rates."""
    burden = 1 + employer_tax_rate + workers_compensation_rate
    markup = burden * (1 - placement_share) / (1 - gross_margin)
    numbers, orders = draw.serials("JO-", 9), []
    for customer in customers:
        weekly = annual_revenue * (1 - placement_share) * customer.share / 52.14 / scale
        for _ in range(scale):
            role = draw.choice(list(_ROLES))
            pay = round(average_pay / 2080 * _ROLES[role] * draw.uniform(0.93, 1.07) / 25) * 25
            bill = round(pay * markup * draw.uniform(0.97, 1.05) / 5) * 5
            overtime = times(bill, draw.choice((1.35, 1.4, 1.5)))
            orders.append(
                JobOrder(
                    number=next(numbers),
                    customer=customer.name,
                    role=role,
                    bill_rate=bill,
                    overtime_rate=overtime,
                    pay_rate=pay,
                    weekly_hours=weekly / bill / 1.055,
                )
            )
    return orders


def payroll_weeks(history_start: date, horizon: date) -> list[date]:
    """The Sundays on which work weeks end."""
    return each_day(next_weekday(history_start, SUNDAY), next_weekday(horizon, SUNDAY))[::7]


@fact
def timesheets(
    job_orders: list[JobOrder],
    contract_changes: list[ContractChange],
    favors: Concessions,
    payroll_weeks: list[date],
    activity: dict[date, float],
    horizon: date,
    draw: Draw,
) -> list[Timesheet]:
    """Approved hours, by crew and week."""
    numbers, sheets = draw.serials("TS-"), []
    changes = {change.customer: change for change in contract_changes}
    rates = {job.number: (job.rates(None), job.rates(changes.get(job.customer))) for job in job_orders}
    for sunday in payroll_weeks:
        for job in draw.shuffled(job_orders):
            hours = job.weekly_hours * activity[month_end(min(sunday, horizon))] * draw.uniform(0.8, 1.2)
            regular, overtime = max(1, round(hours * 4)) / 4, round(hours * draw.uniform(0, 0.08) * 4) / 4
            amended = job.customer in changes and changes[job.customer].applies(sunday)
            old, new = rates[job.number]
            (rate, overtime_rate), (other, _) = (new, old) if amended else (old, new)
            if cut := favors.asked(job.customer, "price", sunday):
                lower = rate - dollars(cut.size)
                rate, other = (lower, rate) if cut.covers(sunday) else (rate, lower)
            sheets.append(
                Timesheet(
                    number=next(numbers),
                    job_order=job.number,
                    customer=job.customer,
                    week_ending=sunday,
                    regular_hours=regular,
                    overtime_hours=overtime,
                    bill_rate=rate,
                    overtime_rate=rate if favors.granted(job.customer, "overtime", sunday) else overtime_rate,
                    other_rate=other,
                    wages=times(job.pay_rate, regular + 1.5 * overtime),
                    billed_on=business_day(sunday, draw.integer(1, 3)),
                )
            )
    return sheets


@fact
def placements(
    customers: list[Customer],
    annual_revenue: Cents,
    placement_share: float,
    guarantee_days: int,
    favors: Concessions,
    history_start: date,
    horizon: date,
    names: Names,
    draw: Draw,
) -> list[Placement]:
    """Permanent hires, billed on the day they start."""
    span = (horizon - history_start).days
    count = round(annual_revenue * placement_share * span / 365 / 1_750_000)
    starts = sorted(business_day(plus_days(history_start, draw.integer(0, span - 4))) for _ in range(count))
    found = []
    for number, start in zip(draw.serials("PL-"), starts, strict=False):
        customer = draw.choice(customers).name
        left = business_day(plus_days(start, draw.integer(8, guarantee_days + 45)))
        days_over = (left - start).days - guarantee_days - favors.granted(customer, "guarantee", start)
        # Nobody leaves on the last day, which is in or out according to how the first is counted.
        leaves, guaranteed = draw.chance(0.3) and days_over != 0, days_over < 0
        found.append(
            Placement(
                number=number,
                customer=customer,
                candidate=names.person(number),
                started_on=start,
                salary=rounded(draw.uniform(5_500_000, 13_000_000), 500),
                fee_rate=draw.choice((0.18, 0.2, 0.22, 0.25)),
                left_on=left if leaves else None,
                refunded_on=business_day(left, draw.integer(2, 35)) if leaves and guaranteed else None,
            )
        )
    return found


@fact
def invoices(
    timesheets: list[Timesheet],
    placements: list[Placement],
    customers: list[Customer],
    favors: Concessions,
    horizon: date,
    draw: Draw,
) -> list[Invoice]:
    """Sales invoices as they should have been raised: one for each timesheet and placement."""
    by_name = {customer.name: customer for customer in customers}
    numbers, found = draw.serials("INV-"), []
    work: list[tuple[date, Timesheet | Placement]] = [(sheet.billed_on, sheet) for sheet in timesheets]
    work += [(placement.started_on, placement) for placement in placements]
    for day, done in sorted(
        (pair for pair in work if pair[0] <= horizon), key=lambda pair: (pair[0], pair[1].number)
    ):
        invoice = partial(
            Invoice,
            number=next(numbers),
            customer=done.customer,
            dated=day,
            due_on=plus_days(day, favors.days_to_pay(by_name[done.customer], day)),
            basis=done.number,
        )
        arrived = business_day(day, draw.integer(0, 3))
        if isinstance(done, Timesheet):
            found.append(
                invoice(
                    account=Account.STAFFING_REVENUE,
                    arrived_on=arrived,
                    item=done.job_order,
                    quantity=done.regular_hours,
                    rate=done.bill_rate,
                    other_rate=done.other_rate,
                    overtime_hours=done.overtime_hours,
                    overtime_rate=done.overtime_rate,
                )
            )
        else:
            found.append(
                invoice(
                    account=Account.PLACEMENT_FEES,
                    arrived_on=day,
                    item=done.candidate,
                    quantity=1,
                    rate=done.fee,
                    other_rate=done.fee,
                )
            )
    return found


@fact
def credit_memos(
    invoices: list[Invoice], placements: list[Placement], year_end: date, horizon: date, draw: Draw
) -> list[CreditMemo]:
    """Credits to customers: placement refunds, and small service credits within the same year."""
    refunded = {placement.number: placement.refunded_on for placement in placements}
    credits = []
    for invoice in invoices:
        if refunded_on := refunded.get(invoice.basis):
            credits.append((refunded_on, invoice, invoice.amount, "Placement guarantee refund"))
        elif invoice.account is Account.STAFFING_REVENUE and draw.chance(0.015):
            day = business_day(plus_days(invoice.dated, draw.integer(6, 24)))
            if not plus_days(invoice.dated, -14) <= year_end < day:
                credits.append(
                    (day, invoice, times(invoice.amount, draw.uniform(0.02, 0.1)), "Service credit")
                )
    credits.sort(key=lambda credited: credited[0])
    return [
        CreditMemo(number, invoice.customer, day, amount, invoice.number, reason)
        for number, (day, invoice, amount, reason) in zip(draw.serials("CM-"), credits, strict=False)
        if day <= horizon
    ]


def unbilled_entries(timesheets: list[Timesheet], periods: list[date]) -> list[Entry]:
    """Hours worked by each month-end and billed after it."""
    entries = []
    for end in periods:
        last = plus_days(end, 6)
        waiting = (sheet for sheet in timesheets if sheet.billed_on > end and sheet.week_ending <= last)
        amount = sum(times(sheet.billable, sheet.share_worked_by(end)) for sheet in waiting)
        lines = debit(Account.UNBILLED, amount), credit(Account.STAFFING_REVENUE, amount)
        entries += with_reversal(
            entry(f"unbilled/{end}", end, "Sales", f"Unbilled hours, {end:%m/%Y}", *lines)
        )
    return entries


def refund_entries(placements: list[Placement], prior_year_end: date, year_end: date) -> list[Entry]:
    """At year end, the fees of the year's placements that were yet to be refunded."""
    entries = []
    for end in (prior_year_end, year_end):
        owed = sum(p.fee for p in placements if p.refund_due(end, month_end(end, 2)))
        lines = debit(Account.SALES_CREDITS, owed), credit(Account.REFUND_LIABILITY, owed)
        entries += with_reversal(entry(f"refunds/{end}", end, "Sales", "Placement guarantee refunds", *lines))
    return entries
