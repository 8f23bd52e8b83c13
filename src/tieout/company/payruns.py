"""How a payroll is booked, whoever it pays."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from tieout.company.accounts import Account
from tieout.company.dates import business_day, weekdays_between
from tieout.company.entries import Entry, Line, credit, debit, entry, with_reversal
from tieout.company.money import Cents, times


@dataclass(frozen=True, slots=True)
class PayRun:
    number: str
    first_day: date
    last_day: date
    paid_on: date
    wages: dict[Account, Cents]
    withheld: Cents
    tax_rate: float


def pay_entries(runs: list[PayRun], label: str) -> list[Entry]:
    """Net pay leaves the payroll account by direct deposit, and the taxes follow three days later."""
    entries = []
    for run in runs:
        taxes = [
            debit(
                Account.PAYROLL_TAXES if account is Account.SALARIES else Account.DIRECT_TAXES,
                times(gross, run.tax_rate),
            )
            for account, gross in run.wages.items()
        ]
        owed, net = run.withheld + sum(tax.amount for tax in taxes), sum(run.wages.values()) - run.withheld
        due = business_day(run.paid_on, 3)
        entries += [
            entry(
                f"payroll/{run.number}",
                run.paid_on,
                "Payroll",
                f"{label}, period ended {run.last_day:%m/%d/%Y}",
                *(debit(account, gross) for account, gross in run.wages.items()),
                *taxes,
                credit(Account.PAYROLL_TAXES_PAYABLE, owed),
                Line(Account.PAYROLL_CASH, -net, "Payroll direct deposit", run.number, "ach", run.paid_on),
            ),
            entry(
                f"payroll-taxes/{run.number}",
                due,
                "Payroll",
                f"Tax deposit for {run.number}",
                debit(Account.PAYROLL_TAXES_PAYABLE, owed),
                Line(Account.OPERATING_CASH, -owed, "Payroll tax deposit", f"TX{run.number}", "ach", due),
            ),
        ]
    return entries


def accrual_entries(runs: list[PayRun], periods: list[date], label: str) -> list[Entry]:
    """Gross wages earned by each month-end and paid after it, prorated by weekdays."""
    entries = []
    for end in periods:
        earned: dict[Account, Cents] = defaultdict(int)
        for run in (run for run in runs if run.first_day <= end < run.paid_on):
            worked = weekdays_between(run.first_day, min(end, run.last_day))
            for account, gross in run.wages.items():
                earned[account] += times(gross, worked / weekdays_between(run.first_day, run.last_day))
        lines = [debit(account, amount) for account, amount in earned.items()]
        lines.append(credit(Account.ACCRUED_WAGES, sum(earned.values())))
        memo = f"{label} earned and unpaid, {end:%m/%Y}"
        entries += with_reversal(entry(f"wages/{label}/{end}", end, "Payroll", memo, *lines))
    return entries
