"""Employees, their time and their pay."""

from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from tieout.company.field.chart import Account
from tieout.company.field.noise import cents
from tieout.company.money import Cents

NIGHT_PREMIUM = 0.15


class Post(NamedTuple):
    title: str
    department: str
    seats: int
    pay: float
    """As a multiple of the average."""
    account: Account = Account.SALARIES
    turns_over: bool = False
    """Whether its holders come and go. Those who key or approve records stay."""


@dataclass(slots=True, kw_only=True)
class Employee:
    id: str = ""
    name: str
    post: str
    department: str
    supervisor: str
    account: Account
    hired: date
    left: date | None = None
    address: str
    bank_account: str
    rate: Cents
    """An hour, before any raise in `raises`."""
    benefits: Cents = 0
    """Deducted each week."""
    nights: bool = False
    days_from: date | None = None
    """When a night worker moved to days."""
    premium_paid_on_days: bool = False
    away_from: date | None = None
    """From this day the employee is paid, and never badges in."""
    away: Literal["", "Remote", "Leave"] = ""
    away_logged: bool = False
    """Whether the change log tells of it."""
    account_holder: str
    """On the personnel file, as the fields below are."""
    identity_checked: bool = True
    resigned: date | None = None
    premium_protected: bool = False


@dataclass(slots=True, kw_only=True)
class Raise:
    id: str = ""
    employee: str
    day: date
    reason: str
    keyed_by: str
    old_rate: Cents
    rate: Cents
    approved_rate: Cents
    """On the personnel file."""


@dataclass(slots=True, kw_only=True)
class TimeCard:
    """A week of the company's own staff."""

    id: str = ""
    employee: str
    week_end: date
    terminal: str
    keyed_by: str
    approved_by: str
    usual_start: str
    clocked: float
    leave: float
    paid: float
    """Hours of work paid for."""
    off_clock: float
    """On the card: approved hours of training, call-in and missed punches."""
    premium: bool


@dataclass(slots=True, kw_only=True)
class Commission:
    id: str = ""
    employee: str
    customer: str
    month_end: date
    plan: str
    keyed_by: str
    billings: Cents
    basis_points: int
    agreed_points: int
    """On the commission slip."""

    @property
    def amount(self) -> Cents:
        return cents(self.billings * self.basis_points / 10_000)


class Earning(NamedTuple):
    """A week's work, ready for the payroll."""

    week_end: date
    id: str
    employee: str
    account: Account
    hours: float
    leave: float
    rate: Cents
    premium: bool = False
    commission: Cents = 0
    allowance: Cents = 0


@dataclass(slots=True, kw_only=True)
class Paycheck:
    id: str
    """That of its time card or timesheet."""
    employee: str
    account: Account
    week_end: date
    paid_on: date
    regular_hours: float
    overtime_hours: float
    leave_hours: float
    rate: Cents
    premium: Cents
    commission: Cents
    gross: Cents
    allowance: Cents
    """For travel. It is not taxed, and is no part of gross pay."""
    earlier_pay: Cents
    """Gross pay earlier in the calendar year, which uses up the wage bases."""
    withheld: Cents
    benefits: Cents
    fica: Cents
    """The employer's half. The employee's is in `withheld`."""
    federal_unemployment: Cents
    state_unemployment: Cents

    @property
    def net(self) -> Cents:
        return self.gross + self.allowance - self.withheld - self.benefits


@dataclass(slots=True, kw_only=True, order=True)
class Change:
    """A line of the masters' change log."""

    day: date
    record: str
    field: str
    old: str
    new: str
    keyed_by: str
    checked_by: str = ""


def paid_hours(hours: float) -> float:
    """With time and a half past forty."""
    return hours + max(0.0, hours - 40) / 2
