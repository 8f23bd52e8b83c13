"""Oddities in hours, rates, allowances and insurance classes."""

from collections import Counter
from collections.abc import Callable, Sequence

from tieout.company.draws import Draw
from tieout.company.field.cases import Case, Edit, Item, Stakes, add, as_booked, put
from tieout.company.field.catalogue import payroll, purchases, revenue
from tieout.company.field.cohorts import Flow, Shift, diffuse
from tieout.company.field.noise import by_id, cents, quarters
from tieout.company.field.records.people import paid_hours
from tieout.company.field.records.placing import CLERICAL, COMP_RATES, Assignment, Timesheet
from tieout.company.field.records.selling import Customer
from tieout.company.field.staffing.assignments import SUPPLIER_MARKUP
from tieout.company.field.traits import Traits, lag, one_of_several, part_of_month
from tieout.company.field.year import Year

_ALLOWANCE = 150
_ASSIGNMENT_TRAITS: dict[str, Callable[[Assignment], str]] = {
    "Branch": lambda each: each.branch,
    "Recruiter": lambda each: each.recruiter,
    "Order keyed by": lambda each: each.keyed_by,
    "Order channel": lambda each: each.order_channel,
    "Shift": lambda each: each.shift,
}


def _sheets(
    every: Sequence[Timesheet], assignments: dict[str, Assignment], among: Callable[[Assignment], bool]
) -> Flow[Timesheet]:
    on_site = Counter((assignments[sheet.assignment].customer, sheet.week_end) for sheet in every)
    sheets = [sheet for sheet in every if among(assignments[sheet.assignment])]
    traits: dict[str, Callable[[Timesheet], str]] = {
        "Source": lambda sheet: sheet.source,
        "Keyed by": lambda sheet: sheet.keyed_by,
        "Batch": lambda sheet: sheet.batch,
        "Branch": lambda sheet: assignments[sheet.assignment].branch,
        "Shift": lambda sheet: assignments[sheet.assignment].shift,
    }

    def stage(sheet: Timesheet) -> str:
        own = assignments[sheet.assignment]
        if (sheet.week_end - own.start).days < 14:
            return "one of its assignment's first two"
        return "one of its assignment's last two" * ((own.end - sheet.week_end).days < 14)

    unlisted: Traits[Timesheet] = {
        "Week ending": lambda sheet: part_of_month(sheet.week_end, 7),
        "The week": stage,
        "The assignment's start": lambda sheet: part_of_month(assignments[sheet.assignment].start, 7),
        "The assignment's age": lambda sheet: lag(
            assignments[sheet.assignment].start, sheet.week_end, -1, 112
        ),
        "The worker": lambda sheet: (
            "the customer's only one that week"
            * (on_site[assignments[sheet.assignment].customer, sheet.week_end] == 1)
        ),
    }
    return Flow(sheets, lambda sheet: sheet.week_end, traits, fewest=200, unlisted=unlisted)


def padded_billing(
    routine_timesheets: list[Timesheet], assignment_of: dict[str, Assignment], stakes: Stakes, draw: Draw
) -> list[Case]:
    """Cohorts that bill further beyond the hours paid."""

    def item(sheet: Timesheet, rate: float) -> Item:
        extra, assignment = quarters(40 * rate), assignment_of[sheet.assignment]
        guilty, booked = add(sheet, billed_only=-extra), add(sheet, billed=extra, billed_only=extra)
        return Item(
            sheet.id, cents(extra * assignment.bill_rate), [("timesheet", sheet.id)], [guilty], [booked]
        )

    shift = Shift[Timesheet](
        lambda sheet: 40 * assignment_of[sheet.assignment].bill_rate, (0.028, 0.042), item
    )
    return diffuse(
        revenue.PADDED_BILLING,
        _sheets(routine_timesheets, assignment_of, lambda _: True),
        shift,
        stakes,
        draw,
    )


def _overpaid(
    worth: Callable[[Timesheet, float], float],
    rates: tuple[float, float],
) -> Shift[Timesheet]:
    def item(sheet: Timesheet, rate: float) -> Item:
        extra = quarters(40 * rate)
        guilty, booked = add(sheet, paid_only=-extra), add(sheet, paid=extra, paid_only=extra)
        return Item(sheet.id, cents(worth(sheet, extra)), [("timesheet", sheet.id)], [guilty], [booked])

    return Shift[Timesheet](lambda sheet: worth(sheet, 2) * 20, rates, item, 2)


def temp_hours_overpaid(
    routine_timesheets: list[Timesheet],
    assignment_of: dict[str, Assignment],
    padded_billing: list[Case],
    stakes: Stakes,
    draw: Draw,
) -> list[Case]:
    """Cohorts of the firm's own workers that are paid further beyond the hours billed."""

    def worth(sheet: Timesheet, extra: float) -> float:
        return (paid_hours(sheet.paid + extra) - paid_hours(sheet.paid)) * assignment_of[
            sheet.assignment
        ].pay_rate

    own = _sheets(routine_timesheets, assignment_of, lambda each: not each.supplier)
    return diffuse(
        payroll.TEMP_HOURS_OVERPAID, own, _overpaid(worth, (0.032, 0.046)), stakes, draw, padded_billing
    )


def subcontractor_hours(
    routine_timesheets: list[Timesheet],
    assignment_of: dict[str, Assignment],
    padded_billing: list[Case],
    stakes: Stakes,
    draw: Draw,
) -> list[Case]:
    """The same, among subcontractors' workers."""

    def worth(sheet: Timesheet, extra: float) -> float:
        return extra * assignment_of[sheet.assignment].pay_rate * SUPPLIER_MARKUP

    hired = _sheets(routine_timesheets, assignment_of, lambda each: bool(each.supplier))
    return diffuse(
        purchases.SUBCONTRACTOR_HOURS, hired, _overpaid(worth, (0.06, 0.08)), stakes, draw, padded_billing
    )


def booked_timesheets(
    routine_timesheets: list[Timesheet],
    padded_billing: list[Case],
    temp_hours_overpaid: list[Case],
    subcontractor_hours: list[Case],
) -> list[Timesheet]:
    """As they were paid and billed."""
    return as_booked(routine_timesheets, padded_billing, temp_hours_overpaid, subcontractor_hours)


class Orders:
    """Builds the cases whose items are whole assignments."""

    def __init__(
        self,
        every: list[Assignment],
        weeks: dict[str, list[Timesheet]],
        customers: dict[str, Customer],
        year: Year,
    ) -> None:
        self._weeks, self._customers, self._year = weeks, customers, year
        running = [each for each in every if each.end >= year.start]
        self._together = one_of_several(
            running, lambda each: (each.customer, each.start), "for its customer that week"
        )

    def flow(self, assignments: Sequence[Assignment]) -> Flow[Assignment]:
        start = self._year.start
        running = [each for each in assignments if each.end >= start]
        unlisted: Traits[Assignment] = {
            "Start": lambda each: part_of_month(each.start, 7),
            "The customer": lambda each: (
                "under three years old"
                * ((self._year.end - self._customers[each.customer].since).days < 1_096)
            ),
            "The order": self._together,
            "The customer's terms": lambda each: f"{self._customers[each.customer].terms} days",
            "The customer's salesperson": lambda each: self._customers[each.customer].salesperson,
        }
        return Flow(
            running, lambda each: max(each.start, start), _ASSIGNMENT_TRAITS, fewest=70, unlisted=unlisted
        )

    def hours(self, assignment: Assignment, count: Callable[[Timesheet], float]) -> float:
        # Quarters of an hour add up exactly.
        return sum(count(sheet) for sheet in self._weeks[assignment.id] if self._year.holds(sheet.week_end))

    def item(self, assignment: Assignment, amount: float, guilty: Edit, booked: Edit) -> Item:
        aliases = [assignment.worker, *(sheet.id for sheet in self._weeks[assignment.id])]
        return Item(assignment.id, cents(amount), [("job_order", assignment.id)], [guilty], [booked], aliases)


def orders(
    routine_assignments: list[Assignment],
    sheets_by_assignment: dict[str, list[Timesheet]],
    clientele: list[Customer],
    year: Year,
) -> Orders:
    """The assignments' weeks and customers."""
    return Orders(routine_assignments, sheets_by_assignment, by_id(clientele), year)


def _billed(sheet: Timesheet) -> float:
    return sheet.billed + max(0.0, sheet.worked - 40) / 2


def _paid(sheet: Timesheet) -> float:
    return paid_hours(sheet.paid)


def rate_above_order(
    routine_assignments: list[Assignment], orders: Orders, stakes: Stakes, draw: Draw
) -> list[Case]:
    """Cohorts with a higher markup."""

    def item(each: Assignment, rate: float) -> Item:
        extra = round(each.bill_rate * rate)
        booked = add(each, bill_rate=extra, bill_ordered=extra)
        return orders.item(each, extra * orders.hours(each, _billed), add(each, bill_ordered=-extra), booked)

    shift = Shift[Assignment](
        lambda each: each.bill_rate * orders.hours(each, _billed), (0.042, 0.055), item, 2
    )
    return diffuse(revenue.RATE_ABOVE_ORDER, orders.flow(routine_assignments), shift, stakes, draw)


def pay_above_order(
    routine_assignments: list[Assignment],
    rate_above_order: list[Case],
    orders: Orders,
    stakes: Stakes,
    draw: Draw,
) -> list[Case]:
    """Cohorts with a lower markup."""

    def item(each: Assignment, rate: float) -> Item:
        extra = round(each.pay_rate * rate / 5) * 5
        booked = add(each, pay_rate=extra, pay_ordered=extra)
        return orders.item(each, extra * orders.hours(each, _paid), add(each, pay_ordered=-extra), booked)

    own = orders.flow([each for each in routine_assignments if not each.supplier])
    shift = Shift[Assignment](lambda each: each.pay_rate * orders.hours(each, _paid), (0.046, 0.06), item, 2)
    return diffuse(payroll.PAY_ABOVE_ORDER, own, shift, stakes, draw, rate_above_order)


def comp_misclassed(
    routine_assignments: list[Assignment], orders: Orders, stakes: Stakes, draw: Draw
) -> list[Case]:
    """Cohorts at industrial sites that are all classed as clerical."""

    def short(each: Assignment) -> float:
        return (
            each.pay_rate * orders.hours(each, _paid) * (COMP_RATES[each.site_class] - COMP_RATES[CLERICAL])
        )

    def item(each: Assignment, _rate: float) -> Item:
        booked = put(each, comp_class=CLERICAL, class_worked=CLERICAL)
        return orders.item(each, short(each), put(each, class_worked=each.site_class), booked)

    own = orders.flow(
        [each for each in routine_assignments if not each.supplier and each.site_class != CLERICAL]
    )
    return diffuse(payroll.COMP_MISCLASSED, own, Shift[Assignment](short, (1, 1), item, 2), stakes, draw)


def unearned_allowances(
    routine_assignments: list[Assignment], orders: Orders, stakes: Stakes, draw: Draw
) -> list[Case]:
    """Cohorts that are all paid for travel."""

    def paid(each: Assignment) -> float:
        return _ALLOWANCE * orders.hours(each, lambda sheet: sheet.paid)

    def item(each: Assignment, _rate: float) -> Item:
        booked = put(each, allowance=_ALLOWANCE, allowance_ordered=_ALLOWANCE)
        return orders.item(each, paid(each), put(each, allowance_ordered=0), booked)

    own = orders.flow([each for each in routine_assignments if not each.supplier])
    return diffuse(payroll.UNEARNED_ALLOWANCES, own, Shift[Assignment](paid, (1, 1), item, 2), stakes, draw)


def booked_assignments(
    routine_assignments: list[Assignment],
    rate_above_order: list[Case],
    pay_above_order: list[Case],
    comp_misclassed: list[Case],
    unearned_allowances: list[Case],
) -> list[Assignment]:
    """As they were set up."""
    return as_booked(
        routine_assignments, rate_above_order, pay_above_order, comp_misclassed, unearned_allowances
    )
