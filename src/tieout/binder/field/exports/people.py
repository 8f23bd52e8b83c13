"""The staff, their time and their pay, and the masters' change log."""

from tieout.binder.field.exports.export import Export, money
from tieout.company.field.records.people import Change, Commission, Employee, Paycheck, Raise, TimeCard
from tieout.company.field.year import Year


def employees(staff: list[Employee], booked_raises: list[Raise], year: Year) -> Export:
    raised = {each.employee: each.rate for each in booked_raises}
    return Export(
        "The company's own staff. Rate is the present one, for an hour.",
        (each for each in staff if (each.left or year.start) >= year.start),
        {
            "Employee": "id", "Name": "name", "Post": "post", "Department": "department",
            "Supervisor": "supervisor", "Hired": "hired", "Left": "left", "Address": "address",
            "Bank account": "bank_account", "Rate": money(lambda each: raised.get(each.id, each.rate)),
        },
    )  # fmt: skip


def raises(booked_raises: list[Raise]) -> Export:
    return Export(
        "Changes to the staff's hourly rates.",
        booked_raises,
        {
            "Raise": "id", "Effective": "day", "Employee": "employee", "Reason": "reason",
            "Keyed by": "keyed_by", "Old rate": money("old_rate"), "New rate": money("rate"),
        },
    )  # fmt: skip


def time_cards(booked_cards: list[TimeCard], year: Year) -> Export:
    return Export(
        "Each week of the staff, from the badge clocks. Salaried staff are paid for forty hours.",
        (each for each in booked_cards if each.week_end >= year.start),
        {
            "Card": "id", "Week ending": "week_end", "Employee": "employee", "Terminal": "terminal",
            "Usual start": "usual_start", "Hours clocked": "clocked", "Keyed by": "keyed_by",
            "Approved by": "approved_by",
        },
    )  # fmt: skip


def payroll_register(payroll_run: list[Paycheck], year: Year) -> Export:
    return Export(
        "Every paycheck, under the number of its time card or timesheet. Overtime is at time and a half. "
        "Earlier pay is the gross pay before it in the calendar year. The last three columns are the "
        "employer's.",
        (each for each in payroll_run if each.week_end >= year.start),
        {
            "Card or timesheet": "id", "Week ending": "week_end", "Paid on": "paid_on",
            "Employee": "employee", "Account": lambda check: check.account.number,
            "Regular hours": "regular_hours", "Overtime hours": "overtime_hours",
            "Leave hours": "leave_hours", "Rate": money("rate"), "Night premium": money("premium"),
            "Commission": money("commission"), "Gross": money("gross"),
            "Travel allowance": money("allowance"), "Withheld": money("withheld"),
            "Benefits": money("benefits"), "Net": money("net"), "Earlier pay": money("earlier_pay"),
            "FICA": money("fica"), "FUTA": money("federal_unemployment"),
            "SUTA": money("state_unemployment"),
        },
    )  # fmt: skip


def commissions(booked_commissions: list[Commission], year: Year) -> Export:
    return Export(
        "Sales commissions, by customer and month.",
        (each for each in booked_commissions if each.month_end >= year.start),
        {
            "Line": "id", "Month": "month_end", "Employee": "employee", "Customer": "customer",
            "Plan": "plan", "Keyed by": "keyed_by", "Billings": money("billings"),
            "Commission": money("amount"),
        },
    )  # fmt: skip


def change_log(changes: list[Change]) -> Export:
    columns = {
        "Date": "day", "Record": "record", "Field": "field", "Old": "old", "New": "new",
        "Keyed by": "keyed_by", "Checked by": "checked_by",
    }  # fmt: skip
    return Export("Changes to the customer, vendor and employee masters.", changes, columns)
