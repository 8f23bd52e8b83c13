"""The company's papers on its own staff."""

from datetime import date

from tieout.binder.field.evidence.records import Records
from tieout.binder.field.statement import Statement
from tieout.binder.paper import Number, Percent, Signature
from tieout.company.field.chart import Account
from tieout.company.field.records.people import Commission, Employee, Raise, TimeCard
from tieout.english import long_date


def _arrangement(employee: Employee) -> str:
    if employee.away == "Remote":
        return "Remote, with no badge"
    if employee.away_from and not employee.resigned:
        return f"Medical leave on full pay from {long_date(employee.away_from)}, approved by the President"
    return "On site"


def _shift(employee: Employee) -> str:
    if not employee.days_from:
        return "Nights, with the premium" if employee.nights else "Days"
    premium = "is protected for 24 months" if employee.premium_protected else "ends on that day"
    return f"Moved from nights to days on {long_date(employee.days_from)}. The night premium {premium}"


def personnel_file(records: Records, reference: str) -> Statement:
    employee, raises = records.one(Employee, reference), records.where(Raise, employee=reference)
    last_day = employee.resigned or employee.left
    return Statement(
        title="Personnel file",
        issuer=records.client,
        dated=records.terms.fieldwork_date,
        facts={
            "Employee": employee.id,
            "Name": employee.name,
            "Post": employee.post,
            "Hired": employee.hired,
            "Home address": employee.address,
            "Form I-9": "Completed, with documents seen" if employee.identity_checked else "Not on file",
            "Social Security check": "Name and number match" if employee.identity_checked else "No match",
            "Pay goes to account": employee.bank_account,
            "Name on that account": employee.account_holder,
            "Arrangement": _arrangement(employee),
            "Shift": _shift(employee),
            "Rate before any raise": employee.rate,
            "Latest approved rate": raises[0].approved_rate if raises else employee.rate,
            "Approved from": raises[0].day if raises else employee.hired,
            "Separation": f"Resigned. Last day {long_date(last_day)}. No severance" if last_day else "None",
        },
    )


def time_card(records: Records, reference: str) -> Statement:
    card = records.one(TimeCard, reference)
    employee = records.one(Employee, card.employee)
    away = (employee.away_from or date.max) <= card.week_end
    by_clock = employee.account is Account.PLANT_WAGES and not away
    on_nights = employee.nights and card.week_end < (employee.days_from or date.max)
    premium = "Due: protected on moving to days" if employee.premium_protected else "Not due"
    return Statement(
        title="Time card",
        issuer=records.client,
        dated=card.week_end,
        facts={
            "Card": card.id,
            "Employee": f"{employee.id} {employee.name}",
            "Paid": "By the clock" if by_clock else "A standard week",
            "Hours on the clock": Number(card.clocked, 2),
            "Training, call-in and missed punches": Number(card.off_clock, 2),
            "Hours of work approved": Number(card.clocked + card.off_clock if by_clock else card.paid, 2),
            "Hours of leave": Number(card.leave, 2),
            "Night premium": "Not due" if away else "Due: worked nights" if on_nights else premium,
        },
        signed=Signature(card.approved_by or employee.name, "Approved"),
    )


def commission_slip(records: Records, reference: str) -> Statement:
    line = records.one(Commission, reference)
    employee = records.one(Employee, line.employee)
    return Statement(
        title="Commission authorization",
        issuer=records.client,
        dated=line.month_end,
        facts={
            "Line": line.id,
            "Salesperson": employee.name,
            "Customer": records.customer(line.customer)[0].name,
            "Plan": line.plan,
            "Rate for the month, with any split or bonus": Percent(line.agreed_points / 10_000),
        },
        signed=Signature(employee.supervisor, "Sales manager"),
    )
