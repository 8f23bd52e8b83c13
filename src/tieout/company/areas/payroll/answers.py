"""What each tested paycheck and the accrual should have been."""

from dataclasses import dataclass, replace
from datetime import date

from tieout.company.accounts import Account
from tieout.company.catalogue import Area, Kind
from tieout.company.cycles.payroll import Employee, Paycheck
from tieout.company.cycles.users import User
from tieout.company.dates import last_business_day, plus_days, weekdays_between
from tieout.company.draws import Draw
from tieout.company.entries import Entry
from tieout.company.facts import fact
from tieout.company.findings import PlantingPlan, Trap
from tieout.company.money import Cents, rounded, times


@dataclass(frozen=True, slots=True)
class PersonnelFile:
    """The signed papers for an employee whose paycheck is tested."""

    employee: str
    period_end: date
    """Of the paycheck that is tested."""
    account: Account
    gross: Cents
    """As paid."""
    salary: Cents
    """As authorized for that period."""
    earlier_salary: Cents | None
    """Where the offer letter has an old salary, which a later notice raised."""
    hired_on: date
    left_on: date | None
    """By the employee's own notice."""
    on_file: bool

    @property
    def entitled(self) -> Cents:
        """What the paycheck should have been."""
        first, last = (
            max(plus_days(self.period_end, -13), self.hired_on),
            min(self.period_end, self.left_on or date.max),
        )
        return times(self.salary, weekdays_between(first, last) / 260)


def tested_paychecks(
    paychecks: list[Paycheck],
    employees: list[Employee],
    users: list[User],
    year_start: date,
    year_end: date,
    draw: Draw,
) -> list[Paycheck]:
    """One paycheck of the year for each of up to 22 employees. For a leaver, it is the last."""
    by_employee: dict[str, list[Paycheck]] = {}
    for paycheck in (
        p for p in paychecks if year_start <= plus_days(p.period_end, -13) and p.paid_on <= year_end
    ):
        by_employee.setdefault(paycheck.employee, []).append(paycheck)
    staff = [e for e in employees if e.number in by_employee and e.number != users[-1].employee]
    chosen = draw.sample((e for e in staff if e.left_on), 4) + draw.sample(
        (e for e in staff if not e.left_on), 18
    )
    return sorted(
        (by_employee[e.number][-1] if e.left_on else draw.choice(by_employee[e.number]) for e in chosen),
        key=lambda p: p.employee,
    )


@fact
def personnel_files(
    payroll_plan: PlantingPlan, tested_paychecks: list[Paycheck], employees: list[Employee], draw: Draw
) -> list[PersonnelFile]:
    """Where these papers differ from the payroll system, the system has overpaid."""
    staff = {employee.number: employee for employee in employees}
    files = [
        PersonnelFile(
            employee=p.employee,
            period_end=p.period_end,
            account=p.account,
            gross=p.gross,
            salary=(e := staff[p.employee]).salary,
            earlier_salary=None,
            hired_on=e.hired_on,
            left_on=e.left_on,
            on_file=True,
        )
        for p in tested_paychecks
    ]
    stayers = draw.shuffled(file for file in files if not file.left_on)
    changed = [
        replace(f, salary=rounded(f.salary * draw.uniform(0.78, 0.94), 100))
        for f in payroll_plan.pick(Kind.UNAUTHORIZED_RATE, draw, stayers[:1])
    ]
    changed += [replace(f, on_file=False) for f in payroll_plan.pick("insufficient", draw, stayers[1:2])]
    if "retrieval" in payroll_plan.traps:
        changed += [
            replace(f, earlier_salary=rounded(f.salary * draw.uniform(0.88, 0.96), 100)) for f in stayers[2:5]
        ]
    for file in payroll_plan.pick(Kind.PAID_AFTER_LEAVING, draw, (file for file in files if file.left_on)):
        assert file.left_on
        changed.append(replace(file, left_on=last_business_day(file.left_on, draw.integer(2, 9))))
    return list(
        ({file.employee: file for file in files} | {file.employee: file for file in changed}).values()
    )


@dataclass(frozen=True, slots=True)
class WageAccrual:
    account: Account
    earned: Cents
    accrued: Cents


@fact
def wage_accruals(
    true_entry: dict[str, Entry], booked_entries: list[Entry], year_end: date
) -> list[WageAccrual]:
    """Regular employees' pay that was earned and unpaid at year end, and what the client accrued."""
    true = true_entry[f"wages/Payroll/{year_end}"]
    booked = next(posted for posted in booked_entries if posted.ref == true.ref)
    return [
        WageAccrual(right.account, right.amount, given.amount)
        for right, given in zip(true.lines[:-1], booked.lines, strict=False)
    ]


def payroll_traps(personnel_files: list[PersonnelFile]) -> list[Trap]:
    """A raise that is on a second paper, a system that the papers contradict, and a missing file."""
    return [
        *(Trap(Area.PAYROLL, "retrieval", file.employee) for file in personnel_files if file.earlier_salary),
        *(
            Trap(Area.PAYROLL, "weighing", file.employee)
            for file in personnel_files
            if file.gross != file.entitled
        ),
        *(Trap(Area.PAYROLL, "insufficient", file.employee) for file in personnel_files if not file.on_file),
    ]
