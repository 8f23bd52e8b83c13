"""A staffing firm's assignments, hours and billing."""

from datetime import date

from tieout.binder.field.exports.export import Export, money
from tieout.company.field.directory import Directory
from tieout.company.field.noise import cents
from tieout.company.field.records.placing import (
    COMP_CLASSES,
    COMP_RATES,
    Assignment,
    Charge,
    Placement,
    Timesheet,
)
from tieout.company.field.records.selling import Invoice
from tieout.company.field.staffing.billing import Billing
from tieout.company.field.year import Year
from tieout.company.money import Cents


def assignments(booked_assignments: list[Assignment], year: Year) -> Export:
    return Export(
        "Who works where. Subcontractor is empty for the firm's own workers, who are paid through the "
        "payroll. Site class is the insurance class of the customer's main work, and Class is the one that "
        "was declared.",
        (each for each in booked_assignments if each.end >= year.start),
        {
            "Assignment": "id", "Worker": "worker", "Subcontractor": "supplier", "Customer": "customer",
            "Skill": "skill", "Start": "start",
            "End": lambda each: each.end if each.end <= year.horizon else "", "Branch": "branch",
            "Recruiter": "recruiter", "Order keyed by": "keyed_by", "Order channel": "order_channel",
            "Shift": "shift", "Site class": "site_class", "Class": "comp_class",
        },
    )  # fmt: skip


def workers(booked_assignments: list[Assignment], directory: Directory, year: Year) -> Export:
    own = {each.worker: each for each in booked_assignments if each.end >= year.start and not each.supplier}
    return Export(
        "The firm's temporary workers.",
        (own[worker] for worker in sorted(own)),
        {
            "Worker": "worker",
            "Name": "worker_name",
            "Address": lambda each: directory.address(each.worker, local=True),
            "Bank account": lambda each: directory.account(each.worker),
        },
    )


def timesheets(booked_timesheets: list[Timesheet], year: Year) -> Export:
    return Export(
        "How each week of each assignment reached the office. Its hours went on to payroll and to billing.",
        (each for each in booked_timesheets if each.week_end >= year.start),
        {
            "Timesheet": "id", "Week ending": "week_end", "Assignment": "assignment", "Source": "source",
            "Batch": "batch", "Keyed by": "keyed_by",
        },
    )  # fmt: skip


def sales(billing: Billing, year: Year) -> Export:
    rows: list[Invoice] = [each for each in billing.invoices if each.day >= year.start]
    columns = {"Invoice": "id", "Date": "day", "Customer": "customer"}
    return Export("The weekly invoices for hours.", rows, {**columns, "Amount": money("amount")})


def billing_detail(billing: Billing, year: Year) -> Export:
    kept = {each.id for each in billing.invoices if each.day >= year.start}
    return Export(
        "The lines of those invoices. Hours worked past forty are billed at time and a half.",
        (each for each in billing.charges if each.invoice in kept),
        {
            "Invoice": "invoice", "Timesheet": "timesheet",
            "Regular hours": lambda each: each.hours - each.overtime, "Overtime hours": "overtime",
            "Rate": money("rate"), "Amount": money("amount"),
        },
    )  # fmt: skip


def subcontractor_detail(supplier_charges: list[Charge], year: Year) -> Export:
    return Export(
        "The lines of the subcontractors' weekly invoices. For is the same on the voucher.",
        (each for each in supplier_charges if each.invoice.split("/")[1] >= year.start.isoformat()),
        {
            "For": "invoice",
            "Timesheet": "timesheet",
            "Hours": "hours",
            "Rate": money("rate"),
            "Amount": money("amount"),
        },
    )


def placements(booked_placements: list[Placement], year: Year) -> Export:
    return Export(
        "The invoices for candidates whom customers hired.",
        (each for each in booked_placements if each.day >= year.start),
        {
            "Invoice": "id", "Date": "day", "Customer": "customer", "Candidate": "candidate",
            "Position": "position", "Recruiter": "recruiter", "Offer accepted": "offer_on",
            "Salary": money("salary"), "Fee": money("fee"),
        },
    )  # fmt: skip


def workers_comp(comp_premiums: dict[tuple[date, str], Cents], year: Year) -> Export:
    return Export(
        "The premium accrued on temporary workers' gross pay, by week and declared class.",
        (row for row in comp_premiums.items() if row[0][0] >= year.start),
        {
            "Week ending": lambda row: row[0][0],
            "Class": lambda row: row[0][1],
            "Work": lambda row: COMP_CLASSES[row[0][1]],
            "Gross pay": money(lambda row: row[1]),
            "Rate": lambda row: COMP_RATES[row[0][1]],
            "Premium": money(lambda row: cents(row[1] * COMP_RATES[row[0][1]])),
        },
    )
