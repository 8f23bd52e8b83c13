"""Who works where, at what rates, and for how many hours."""

from collections.abc import Iterator
from datetime import date, timedelta

from tieout.company.dates import next_weekday
from tieout.company.draws import Draw
from tieout.company.field import roster as posts
from tieout.company.field.common.setting import Budget
from tieout.company.field.directory import Directory
from tieout.company.field.market import is_ordering
from tieout.company.field.noise import by_id, code, grouped, numbered, pick, quarters, wobble
from tieout.company.field.records.buying import Vendor
from tieout.company.field.records.placing import CLERICAL, COMP_RATES, Assignment, Timesheet
from tieout.company.field.records.selling import Customer
from tieout.company.field.roster import Roster
from tieout.company.field.staffing.business import RECRUITER, SUBCONTRACTOR
from tieout.company.field.year import Year
from tieout.company.money import Cents

FEES = 0.04
"""Placement fees as a share of revenue."""
SUPPLIER_MARKUP = 1.24
_BURDEN = 1.2
"""What an hour costs, over its pay rate: overtime, taxes, insurance and unbilled time."""
_SKILLS = {
    "Grade 1": (2_050, 1.0),
    "Grade 2": (2_500, 1.02),
    "Grade 3": (3_100, 1.04),
    "Grade 4": (4_000, 1.07),
}
"""The usual pay, and the markup as a multiple of the standard one."""
_WEEKS, _HOURS = 15, 37
_SOURCES = ("Time clock", "Phone app", "Portal", "Paper", "Customer's file", "Email", "Kiosk")


def standard_markup(budget: Budget, planned_revenue: Cents) -> float:
    """Bill rate over pay rate, before a customer's discount."""
    return round(_BURDEN * planned_revenue * (1 - FEES) / budget.direct, 2)


def routine_assignments(
    clientele: list[Customer],
    suppliers: list[Vendor],
    standard_markup: float,
    planned_revenue: Cents,
    roster: Roster,
    year: Year,
    directory: Directory,
    draw: Draw,
) -> list[Assignment]:
    """A customer's orders begin all through the year, and last about fifteen weeks."""
    firms = [vendor.id for vendor in suppliers if vendor.trade == SUBCONTRACTOR]
    a_year = planned_revenue * (1 - FEES) / (2_760 * standard_markup * _HOURS * _WEEKS)
    branches, found = [town.split(",")[0] for town in directory.towns[:7]], []
    for customer in clientele:
        own = draw.of(customer.id)
        site_class = own.choice(sorted(COMP_RATES))
        for index, (start, weeks) in enumerate(_spells(customer, customer.share * a_year, year, own)):
            skill = pick(own, list(_SKILLS))
            usual, markup = _SKILLS[skill]
            pay = round(usual * own.size(0.07) / 5) * 5
            markup *= standard_markup * (1 - customer.discount / 100) * (1 + wobble(own, 0.04))
            bill, supplier = round(pay * markup), own.choice(firms) if own.chance(0.14) else ""
            allowance = 150 if not supplier and own.chance(0.12) else 0
            comp_class = CLERICAL if own.chance(0.14) else site_class
            found.append(
                Assignment(
                    worker="",
                    worker_name=directory.person(f"{customer.id}/{index}"),
                    supplier=supplier,
                    customer=customer.id,
                    skill=skill,
                    start=start,
                    end=start + timedelta(7 * weeks - 1),
                    branch=pick(own, branches),
                    recruiter=pick(own, roster.names(RECRUITER)),
                    keyed_by=pick(own, roster.names(posts.ORDER_CLERK)),
                    order_channel=pick(
                        own, ("Email", "Phone", "Vendor portal", "On site", "Web form", "Renewal")
                    ),
                    shift=pick(own, ("First", "Second", "Third", "Weekend", "Rotating")),
                    site_class=site_class,
                    comp_class=comp_class,
                    pay_rate=pay,
                    bill_rate=bill,
                    allowance=allowance,
                    order_number=code(own, "JO"),
                    pay_ordered=pay,
                    bill_ordered=bill,
                    allowance_ordered=allowance,
                    class_worked=comp_class,
                )
            )
    made = numbered(found, "AS", lambda assignment: assignment.start, draw)
    _staff(made, draw)
    return made


def _spells(customer: Customer, a_year: float, year: Year, draw: Draw) -> Iterator[tuple[date, int]]:
    """Each one's first Monday and length. Some are already running when the records begin."""
    opening = year.weeks[0] - timedelta(6)
    running = int(a_year * _WEEKS / 52 + draw.uniform(0, 1))
    starts = [(opening, draw.integer(1, _WEEKS + 6)) for _ in range(running)]
    starts += [
        (next_weekday(day, 0), max(3, round(_WEEKS * draw.size(0.5)))) for day in year.days(a_year, draw)
    ]
    for start, weeks in starts:
        while weeks and not is_ordering(customer, start + timedelta(7 * weeks - 1), year):
            weeks -= 1
        if weeks and start + timedelta(6) <= year.weeks[-1]:
            yield start, weeks


def _staff(assignments: list[Assignment], draw: Draw) -> None:
    """Give each its worker. One in three has worked for the firm before."""
    free: list[Assignment] = []
    number = draw.integer(20_000, 50_000)
    for each in assignments:
        before = next((old for old in free if old.end < each.start), None)
        if before and not each.supplier and draw.of(each.id).chance(0.33):
            each.worker, each.worker_name = before.worker, before.worker_name
            free.remove(before)
        else:
            number += 1
            each.worker = f"W-{number}"
        if not each.supplier:
            free.append(each)


def routine_timesheets(
    routine_assignments: list[Assignment], roster: Roster, year: Year, draw: Draw
) -> list[Timesheet]:
    """One for each week of each assignment. Some hours are paid and not billed, and some the other way."""
    clerks, found = roster.names(posts.PAYROLL_CLERK), []
    batches = ("Monday early", "Monday late", "Tuesday early", "Tuesday late", "Wednesday", "Reopened")
    for assignment in routine_assignments:
        own, week = draw.of(assignment.id), assignment.start + timedelta(6)
        while week <= min(assignment.end, year.horizon):
            worked = quarters(own.uniform(34, 44) if own.chance(0.75) else own.uniform(20, 40))
            paid_only = quarters(own.uniform(0.25, 5)) if own.chance(0.22) else 0.0
            billed_only = quarters(own.uniform(0.25, 5)) if own.chance(0.22) else 0.0
            found.append(
                Timesheet(
                    assignment=assignment.id,
                    week_end=week,
                    source=pick(own, _SOURCES),
                    keyed_by=pick(own, clerks),
                    batch=pick(own, batches),
                    paid=worked + paid_only,
                    billed=worked + billed_only,
                    worked=worked,
                    paid_only=paid_only,
                    billed_only=billed_only,
                )
            )
            week += timedelta(7)
    return numbered(found, "TS", lambda sheet: sheet.week_end, draw)


def sheets_by_assignment(booked_timesheets: list[Timesheet]) -> dict[str, list[Timesheet]]:
    """Each assignment's weeks."""
    return grouped(booked_timesheets, lambda sheet: sheet.assignment)


def assignment_of(routine_assignments: list[Assignment]) -> dict[str, Assignment]:
    """By its id."""
    return by_id(routine_assignments)
