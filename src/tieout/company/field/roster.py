"""Who holds which post."""

from collections.abc import Sequence

from tieout.company.field.noise import grouped
from tieout.company.field.records.people import Employee

PRESIDENT, CFO, CONTROLLER = "President", "Chief Financial Officer", "Controller"
ACCOUNTANT, MANAGER, SELLER = "Senior accountant", "Department manager", "Sales representative"
PAYABLES_CLERK, CREDIT_CLERK = "Payables clerk", "Receivables clerk"
PAYROLL_CLERK, ORDER_CLERK = "Payroll clerk", "Order clerk"
SUPERVISOR = "Shift supervisor"
DEPARTMENTS = ("Operations", "Sales", "Customer service", "Administration", "Quality", "Information systems")


class Roster:
    def __init__(self, staff: Sequence[Employee]) -> None:
        self._posts = grouped(staff, lambda employee: employee.post)
        self._names = {post: [each.name for each in holders] for post, holders in self._posts.items()}
        self.by_name = {employee.name: employee for employee in staff}

    def holders(self, post: str) -> list[Employee]:
        return self._posts[post]

    def names(self, post: str) -> list[str]:
        return self._names[post]

    def one(self, post: str) -> Employee:
        return self._posts[post][0]
