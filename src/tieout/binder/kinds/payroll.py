"""Personnel and payroll records."""

from datetime import date

from tieout.binder.paper import Fields, Paper, Signature, Table, one
from tieout.company.areas.payroll.answers import PersonnelFile, WageAccrual
from tieout.company.cycles.payroll import Employee, Paycheck
from tieout.company.dates import plus_days
from tieout.company.documents import Document
from tieout.english import dollars, long_date


def employee_list(employees: list[Employee]) -> Paper:
    rows = [(e.number, e.name, e.title, e.account.value, e.salary, e.hired_on, e.left_on) for e in employees]
    return [Table(["Employee", "Name", "Title", "Account", "Annual salary", "Hired", "Last day"], rows)]


def payroll_register(paychecks: list[Paycheck], year_start: date, year_end: date) -> Paper:
    rows = [
        (
            p.paid_on,
            plus_days(p.period_end, -13),
            p.period_end,
            p.employee,
            p.account.value,
            p.gross,
            p.withheld,
            p.gross - p.withheld,
        )
        for p in paychecks
        if year_start <= p.paid_on <= plus_days(year_end, 31)
    ]
    return [
        Table(["Paid", "Period from", "Period to", "Employee", "Account", "Gross", "Withheld", "Net"], rows)
    ]


def wage_accrual_schedule(wage_accruals: list[WageAccrual], year_end: date) -> Paper:
    rows = [(accrual.account.value, accrual.account.label, accrual.accrued) for accrual in wage_accruals]
    return [
        Fields({"As of": year_end, "Covers": "Regular employees"}),
        Table(["Account", "Name", "Accrued"], rows, total=["Accrued"]),
    ]


def _letter(document: Document, employees: list[Employee], officers: dict[str, str], text: str) -> Paper:
    employee = one(employees, number=document.subject)
    return [
        Fields({"Name": employee.name, "Employee": employee.number, "Post": employee.title}),
        text,
        Signature(
            officers["Chief Financial Officer" if employee.title == "President" else "President"],
            "for the company",
        ),
        Signature(employee.name, "Employee"),
    ]


def offer_letter(
    document: Document,
    personnel_files: list[PersonnelFile],
    employees: list[Employee],
    officers: dict[str, str],
) -> Paper:
    file = one(personnel_files, employee=document.subject)
    text = (
        f"We are pleased to offer you this post from {long_date(file.hired_on)}, at an annual salary of "
        f"{dollars(file.earlier_salary or file.salary)}. Only a signed notice can change your salary."
    )
    return _letter(document, employees, officers, text)


def salary_notice(
    document: Document,
    personnel_files: list[PersonnelFile],
    employees: list[Employee],
    officers: dict[str, str],
) -> Paper:
    salary = one(personnel_files, employee=document.subject).salary
    return _letter(
        document,
        employees,
        officers,
        f"From {long_date(document.dated)}, your annual salary is {dollars(salary)}.",
    )


def separation_notice(document: Document, employees: list[Employee], officers: dict[str, str]) -> Paper:
    text = (
        f"Your last day of employment is {long_date(document.dated)}. You will be paid through that day, "
        "and no severance or leave is owed."
    )
    return _letter(document, employees, officers, text)
