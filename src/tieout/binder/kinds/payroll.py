"""Personnel and payroll records."""

from tieout.binder.paper import Paper, Table
from tieout.company.cycles.payroll import Employee


def employee_list(employees: list[Employee]) -> Paper:
    rows = [(e.number, e.name, e.title, e.account.value, e.salary, e.hired_on, e.left_on) for e in employees]
    return [Table(["Employee", "Name", "Title", "Account", "Annual salary", "Hired", "Last day"], rows)]
