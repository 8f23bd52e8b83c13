"""The company's own employees, and their pay every second week."""

from calendar import SUNDAY
from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from tieout.company.accounts import Account
from tieout.company.arithmetic import float_sum
from tieout.company.dates import each_day, last_business_day, next_weekday, plus_days, weekdays_between
from tieout.company.draws import Draw
from tieout.company.entries import Entry
from tieout.company.facts import fact
from tieout.company.industries import traits
from tieout.company.money import Cents, dollars, rounded, times
from tieout.company.names import Names
from tieout.company.payruns import PayRun, accrual_entries, pay_entries
from tieout.priors.model import IndustryPriors

# Title and pay, as a multiple of the average. Every company has these.
_OFFICERS = {
    "President": 2.8, "Chief Financial Officer": 2.3, "Controller": 1.7, "Senior Accountant": 1.25,
    "Staff Accountant": 1.0, "Billing Specialist": 0.8, "Cash Applications Clerk": 0.75,
    "Accounts Payable Clerk": 0.75, "Payroll Administrator": 0.9, "IT Administrator": 1.2,
}  # fmt: skip
_PRODUCTION = {"Machinist": 1.0, "Assembler": 0.75, "Welder": 0.95, "Inspector": 0.9, "Material Handler": 0.7}


@dataclass(frozen=True, slots=True)
class Employee:
    number: str
    name: str
    title: str
    account: Account
    """Where the pay is charged."""
    salary: Cents
    """For a year."""
    hired_on: date
    left_on: date | None


@dataclass(frozen=True, slots=True)
class Paycheck:
    employee: str
    """The employee's number."""
    period_end: date
    paid_on: date
    account: Account
    gross: Cents
    withheld: Cents


def average_pay(priors: IndustryPriors, draw: Draw) -> Cents:
    """A full-time employee's pay for a year."""
    return dollars(draw.statistic(priors.average_pay))


def employer_tax_rate(draw: Draw) -> float:
    """Social Security, Medicare and unemployment taxes, as a share of wages."""
    return round(draw.uniform(0.085, 0.098), 4)


def office_payroll_budget(overhead_budget: Cents, industry: str) -> Cents:
    """The year's planned office salaries and their taxes."""
    return round(overhead_budget * traits(industry).office_pay_share)


@fact
def employees(
    industry: str,
    office_payroll_budget: Cents,
    production_payroll_budget: Cents,
    average_pay: Cents,
    employer_tax_rate: float,
    history_start: date,
    year_start: date,
    names: Names,
    draw: Draw,
) -> list[Employee]:
    """The personnel file.

    One post in eight changes hands in the year; the ten senior and finance posts do not.
    """
    posts = [(title, Account.SALARIES, average_pay * pay) for title, pay in _OFFICERS.items()]
    for account, titles, budget in (
        (Account.SALARIES, traits(industry).office_posts, office_payroll_budget),
        (Account.DIRECT_LABOR, _PRODUCTION, production_payroll_budget),
    ):
        committed = float_sum(pay for _, charged, pay in posts if charged is account)
        left = budget / (1 + employer_tax_rate) - committed
        while left > average_pay / 2 or len(posts) < len(_OFFICERS) + 3:
            title = draw.choice(list(titles))
            posts.append((title, account, average_pay * titles[title] * draw.uniform(0.88, 1.12)))
            left -= posts[-1][2]
    spells: list[tuple[date, date | None, str, Account, float]] = []
    for index, (title, account, pay) in enumerate(posts):
        hired = last_business_day(plus_days(history_start, -draw.integer(30, 4_000)))
        if title not in _OFFICERS and (draw.chance(0.125) or index == len(_OFFICERS)):
            leaves = last_business_day(plus_days(year_start, draw.integer(45, 320)))
            spells.append((hired, leaves, title, account, pay))
            hired = next_weekday(plus_days(leaves, draw.integer(3, 25)), 0)
        spells.append((hired, None, title, account, pay))
    people = iter(dict.fromkeys(names.person(f"employee/{n}") for n in range(2 * len(spells))))
    spells.sort(key=lambda spell: spell[0])
    return [
        Employee(
            number=number,
            name=next(people),
            title=title,
            account=account,
            salary=rounded(pay, 100),
            hired_on=hired,
            left_on=left_on,
        )
        for number, (hired, left_on, title, account, pay) in zip(draw.serials("E", 5), spells, strict=False)
    ]


def officers(employees: list[Employee]) -> dict[str, str]:
    """Who holds each senior and finance post, by title."""
    return {employee.title: employee.name for employee in employees if employee.title in _OFFICERS}


def sales_lead(industry: str, employees: list[Employee], year_start: date) -> str:
    """Who answers customers and has no authority: the longest in sales, or else in the office."""
    return min(
        (e for e in employees if e.account is Account.SALARIES and e.title not in _OFFICERS),
        key=lambda e: (
            e.left_on is not None or e.hired_on >= year_start,
            e.title != traits(industry).sales_post,
            e.hired_on,
        ),
    ).name


def pay_periods(history_start: date, horizon: date, draw: Draw) -> list[date]:
    """The Sundays on which two-week pay periods end."""
    first = plus_days(next_weekday(history_start, SUNDAY), draw.choice((0, 7)))
    return each_day(first, plus_days(horizon, 13))[::14]


@fact
def paychecks(employees: list[Employee], pay_periods: list[date], draw: Draw) -> list[Paycheck]:
    """A twenty-sixth of the salary, prorated by weekdays employed, paid on the Friday after the period."""
    withholding = {employee.number: round(draw.uniform(0.19, 0.29), 3) for employee in employees}
    found = []
    for end in pay_periods:
        start, paid = plus_days(end, -13), last_business_day(plus_days(end, 5))
        for e in employees:
            first, last = max(start, e.hired_on), min(end, e.left_on or end)
            days = 10 if (first, last) == (start, end) else weekdays_between(first, last)
            if gross := times(e.salary, days / 260):
                found.append(
                    Paycheck(e.number, end, paid, e.account, gross, times(gross, withholding[e.number]))
                )
    return found


def pay_runs(paychecks: list[Paycheck], employer_tax_rate: float) -> list[PayRun]:
    """Each payroll's totals."""
    runs: dict[tuple[date, date], list[Paycheck]] = defaultdict(list)
    for paycheck in paychecks:
        runs[paycheck.period_end, paycheck.paid_on].append(paycheck)
    found = []
    for (end, paid), checks in runs.items():
        wages: dict[Account, Cents] = defaultdict(int)
        for check in checks:
            wages[check.account] += check.gross
        withheld = sum(check.withheld for check in checks)
        found.append(
            PayRun(
                number=f"PR{end:%y%m%d}",
                first_day=plus_days(end, -13),
                last_day=end,
                paid_on=paid,
                wages=dict(wages),
                withheld=withheld,
                tax_rate=employer_tax_rate,
            )
        )
    return found


def payroll_entries(pay_runs: list[PayRun], periods: list[date]) -> list[Entry]:
    """Each payroll, the deposit of its taxes, and the wages earned and unpaid at each month-end."""
    return pay_entries(pay_runs, "Payroll") + accrual_entries(pay_runs, periods, "Payroll")
