"""What the hours and placements earn, and what they cost."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta

from tieout.company.dates import business_day, last_business_day, month_end
from tieout.company.draws import Draw
from tieout.company.field.cases import Case, Edit, Item, Stakes, case, put
from tieout.company.field.catalogue import revenue
from tieout.company.field.chart import Account
from tieout.company.field.directory import Directory
from tieout.company.field.market import is_ordering, is_withholding
from tieout.company.field.noise import by_id, cents, grouped, numbered, pick
from tieout.company.field.postings import Posting, accrual
from tieout.company.field.records.buying import Bill
from tieout.company.field.records.people import Earning, Paycheck
from tieout.company.field.records.placing import COMP_RATES, Assignment, Charge, Placement, Timesheet
from tieout.company.field.records.selling import Customer, Invoice
from tieout.company.field.roster import Roster
from tieout.company.field.staffing.assignments import FEES, SUPPLIER_MARKUP
from tieout.company.field.staffing.business import RECRUITER
from tieout.company.field.year import Year
from tieout.company.money import Cents, rounded

_POSITIONS = (
    "Plant accountant",
    "Buyer",
    "Maintenance lead",
    "Quality engineer",
    "Planner",
    "Office manager",
)
_SALARY, _FEE = 7_200_000, 0.2


@dataclass(frozen=True)
class Billing:
    invoices: list[Invoice]
    charges: list[Charge]


def booked_placements(
    clientele: list[Customer],
    planned_revenue: Cents,
    roster: Roster,
    stakes: Stakes,
    directory: Directory,
    draw: Draw,
) -> list[Placement]:
    """A fee is billed when the candidate starts. Two recruiters' last candidates start almost at once."""
    year, recruiters = stakes.year, roster.names(RECRUITER)
    hiring = [customer for customer in clientele if is_ordering(customer, year.horizon, year)]
    routine = list(year.days(planned_revenue * FEES / _SALARY / _FEE, draw))
    made = [(day, pick(draw, recruiters), False) for day in routine]
    for recruiter in draw.sample(recruiters, 2):
        count = round(stakes.size(draw) * 0.8 / _SALARY / _FEE) + 1
        made += [(last_business_day(year.end, draw.integer(0, 14)), recruiter, True) for _ in range(count)]
    found = []
    for index, (day, recruiter, hasty) in enumerate(made):
        own = draw.of(index)
        salary = rounded(_SALARY * own.size(0.2), 500)
        found.append(
            Placement(
                customer=own.choice(hiring).id,
                candidate=directory.person(f"candidate/{index}"),
                position=own.choice(_POSITIONS),
                recruiter=recruiter,
                offer_on=last_business_day(
                    day, own.integer(1, 4) if hasty or own.chance(0.08) else own.integer(9, 28)
                ),
                day=day,
                salary=salary,
                fee=cents(salary * _FEE),
                withheld=hasty,
                started_on=day,
            )
        )
    return numbered(found, "FEE", lambda placement: placement.day, draw)


def early_placements(booked_placements: list[Placement], year: Year, draw: Draw) -> list[Case]:
    """Each of those recruiters' placements."""

    def item(each: Placement) -> Item:
        start = business_day(year.end + timedelta(draw.of(each.id).integer(5, 35)))
        guilty = [put(each, started_on=start), Edit(Invoice, each.id, {"accepted_on": start}, adds=False)]
        return Item(
            each.id, each.fee, [("placement_letter", each.id), ("confirmation", each.customer)], guilty
        )

    hasty = grouped((each for each in booked_placements if each.withheld), lambda each: each.recruiter)
    return [
        case(revenue.EARLY_PLACEMENTS, f"The last placements of {recruiter}", map(item, own))
        for recruiter, own in hasty.items()
    ]


def billing(
    booked_timesheets: list[Timesheet],
    booked_assignments: list[Assignment],
    clientele: list[Customer],
    year: Year,
    draw: Draw,
) -> Billing:
    """A customer has one invoice a week. Hours worked past forty are billed at time and a half."""
    assignments, customers = by_id(booked_assignments), by_id(clientele)
    weeks = grouped(booked_timesheets, lambda sheet: (assignments[sheet.assignment].customer, sheet.week_end))
    blank = (
        Invoice(id="", customer=customer, day=week, amount=0, accepted_on=week) for customer, week in weeks
    )
    invoices, charges = numbered(blank, "INV", lambda invoice: invoice.day, draw), []
    for invoice in invoices:
        invoice.withheld = is_withholding(customers[invoice.customer], invoice.day, year)
        for sheet in weeks[invoice.customer, invoice.day]:
            rate, overtime = assignments[sheet.assignment].bill_rate, max(0.0, sheet.worked - 40)
            amount = cents((sheet.billed + overtime / 2) * rate)
            invoice.amount += amount
            charges.append(
                Charge(
                    timesheet=sheet.id,
                    invoice=invoice.id,
                    hours=sheet.billed,
                    overtime=overtime,
                    rate=rate,
                    amount=amount,
                )
            )
    return Billing(invoices, charges)


def booked_invoices(billing: Billing, booked_placements: list[Placement]) -> list[Invoice]:
    """For hours, and for placements."""
    fees = (
        Invoice(id=p.id, customer=p.customer, day=p.day, amount=p.fee, withheld=p.withheld, accepted_on=p.day)
        for p in booked_placements
    )
    return sorted([*billing.invoices, *fees], key=lambda invoice: (invoice.day, invoice.id))


def temp_earnings(booked_timesheets: list[Timesheet], booked_assignments: list[Assignment]) -> list[Earning]:
    """The weeks of the firm's own temporary workers."""
    assignments = by_id(booked_assignments)
    return [
        Earning(
            week_end=sheet.week_end,
            id=sheet.id,
            employee=each.worker,
            account=Account.TEMP_WAGES,
            hours=sheet.paid,
            leave=0.0,
            rate=each.pay_rate,
            allowance=cents(sheet.paid * each.allowance),
        )
        for sheet in booked_timesheets
        if not (each := assignments[sheet.assignment]).supplier
    ]


def supplier_charges(
    booked_timesheets: list[Timesheet], booked_assignments: list[Assignment]
) -> list[Charge]:
    """What subcontractors bill: a flat rate for every hour. Its `invoice` is the vendor and the week."""
    assignments, found = by_id(booked_assignments), []
    for sheet in booked_timesheets:
        if (each := assignments[sheet.assignment]).supplier:
            rate, bill = cents(each.pay_rate * SUPPLIER_MARKUP), f"{each.supplier}/{sheet.week_end}"
            amount = cents(sheet.paid * rate)
            found.append(
                Charge(
                    timesheet=sheet.id, invoice=bill, hours=sheet.paid, overtime=0.0, rate=rate, amount=amount
                )
            )
    return found


def supplier_bills(supplier_charges: list[Charge], year: Year) -> list[Bill]:
    """One a week from each subcontractor."""
    found = []
    for key, charges in grouped(supplier_charges, lambda charge: charge.invoice).items():
        vendor, week = key.split("/")[0], date.fromisoformat(key.split("/")[1])
        bill = Bill(
            vendor=vendor,
            dated=business_day(week, 1),
            source=key,
            entered_on=business_day(week, 3),
            account=Account.SUBCONTRACTORS,
            description=f"Hours to {week}",
            price=sum(charge.amount for charge in charges),
            served_from=week - timedelta(6),
            served_to=week,
        )
        found.append(bill)
    return [bill for bill in found if bill.entered_on <= year.horizon]


def comp_premiums(
    payroll_run: list[Paycheck], booked_timesheets: list[Timesheet], booked_assignments: list[Assignment]
) -> dict[tuple[date, str], Cents]:
    """Temporary workers' gross pay, by week and class."""
    assignments = by_id(booked_assignments)
    classes = {sheet.id: assignments[sheet.assignment].comp_class for sheet in booked_timesheets}
    wages = Counter[tuple[date, str]]()
    for check in payroll_run:
        if check.id in classes:
            wages[check.week_end, classes[check.id]] += check.gross
    return dict(sorted(wages.items()))


def staffing_postings(
    billing: Billing,
    booked_placements: list[Placement],
    supplier_bills: list[Bill],
    comp_premiums: dict[tuple[date, str], Cents],
    year: Year,
) -> list[Posting]:
    """Sales and workers' compensation, and the part of a week that lies before a year end."""
    found = [
        Posting(p.day, "Sales", Account.RECEIVABLES, Account.PLACEMENT_FEES, p.fee) for p in booked_placements
    ]

    def last_days(week: date, debit: Account, credit: Account, amount: Cents) -> None:
        if part := year.straddled(week):
            found.extend(accrual(part.year_end, debit, credit, cents(amount * part.share), "Last days' work"))

    for invoice in billing.invoices:
        found.append(Posting(invoice.day, "Sales", Account.RECEIVABLES, Account.SALES, invoice.amount))
        last_days(invoice.day, Account.UNBILLED, Account.SALES, invoice.amount)
    for bill in supplier_bills:
        last_days(bill.served_to, bill.account, Account.ACCRUED, bill.price)
    owed = Counter[date]()
    for (week, comp_class), wages in comp_premiums.items():
        premium = cents(wages * COMP_RATES[comp_class])
        found.append(Posting(week, "Payroll", Account.COMP, Account.ACCRUED_COMP, premium))
        last_days(week, Account.COMP, Account.ACCRUED_COMP, premium)
        owed[business_day(month_end(week) + timedelta(15))] += premium
    for day, premium in owed.items():
        found.append(
            Posting(day, "Payroll", Account.ACCRUED_COMP, Account.CASH, premium, "Workers' compensation")
        )
    return found
