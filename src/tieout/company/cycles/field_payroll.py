"""A staffing firm's temporary employees are paid weekly."""

from collections import defaultdict
from datetime import date

from tieout.company.accounts import Account
from tieout.company.cycles.assignments import Timesheet
from tieout.company.dates import business_day, last_business_day, month_end, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry, Line, credit, debit, entry
from tieout.company.money import Cents, times
from tieout.company.names import Names
from tieout.company.payruns import PayRun, accrual_entries, pay_entries

INDUSTRY = "staffing"


def production_payroll_budget() -> Cents:
    """A staffing firm has no production employees of its own."""
    return 0


def direct_service_budgets() -> dict[Account, Cents]:
    """A staffing firm's cost of revenue is all payroll."""
    return {}


def workers_compensation_rate(draw: Draw) -> float:
    """The premium, as a share of temporary employees' wages."""
    return round(draw.uniform(0.018, 0.035), 4)


def field_pay_runs(timesheets: list[Timesheet], employer_tax_rate: float, draw: Draw) -> list[PayRun]:
    """Each week's approved hours are paid on the next Friday."""
    wages: dict[date, Cents] = defaultdict(int)
    for sheet in timesheets:
        wages[sheet.week_ending] += sheet.wages
    return [
        PayRun(
            number=f"TW{end:%y%m%d}",
            first_day=plus_days(end, -6),
            last_day=end,
            paid_on=last_business_day(plus_days(end, 5)),
            wages={Account.FIELD_WAGES: gross},
            withheld=times(gross, draw.uniform(0.17, 0.19)),
            tax_rate=employer_tax_rate,
        )
        for end, gross in wages.items()
    ]


def field_payroll_entries(field_pay_runs: list[PayRun], periods: list[date]) -> list[Entry]:
    """Each weekly payroll, the deposit of its taxes, and the month-end accrual."""
    label = "Temporary payroll"
    return pay_entries(field_pay_runs, label) + accrual_entries(field_pay_runs, periods, label)


def workers_compensation_entries(
    field_pay_runs: list[PayRun], workers_compensation_rate: float, names: Names
) -> list[Entry]:
    """The premium on each month's wages is accrued, and drafted in the middle of the next."""
    insurer = names.company("payroll", 0, "Casualty")
    wages: dict[date, Cents] = defaultdict(int)
    for run in field_pay_runs:
        wages[month_end(run.paid_on)] += sum(run.wages.values())
    entries = []
    for end, gross in wages.items():
        premium, day = times(gross, workers_compensation_rate), business_day(plus_days(end, 15))
        memo, item = f"Workers' compensation premium, {end:%m/%Y}", f"WC{end:%y%m}"
        accrued = (
            debit(Account.WORKERS_COMPENSATION, premium),
            credit(Account.ACCRUED_EXPENSES, premium, insurer, item),
        )
        paid = (
            debit(Account.ACCRUED_EXPENSES, premium, insurer, item),
            Line(Account.OPERATING_CASH, -premium, insurer, item, "ach", day),
        )
        entries += [
            entry(f"premium/{end}", end, "Payroll", memo, *accrued),
            entry(f"premium-paid/{end}", day, "Payments", memo, *paid),
        ]
    return entries
