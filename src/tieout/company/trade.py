"""Customers, vendors and the papers that pass between them and the company, in either industry."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from tieout.company.accounts import Account
from tieout.company.entries import Entry, credit, debit, entry
from tieout.company.money import Cents, times

Fob = Literal["FOB shipping point", "FOB destination"]


@dataclass(frozen=True, slots=True)
class Customer:
    number: str
    name: str
    share: float
    """Of revenue, as planned."""
    terms: int
    """Days from invoice to due date."""
    days_to_pay: int
    pays_by: Literal["check", "ach"]
    pay_day: int
    """The day of the week of its payment run; Monday is 0."""
    related: bool
    """Whether a shareholder controls it."""


@dataclass(frozen=True, slots=True)
class Invoice:
    """A sales invoice."""

    number: str
    customer: str
    dated: date
    due_on: date
    account: Account
    basis: str
    """The shipment, timesheet or placement that it bills."""
    arrived_on: date
    """When the customer had both the goods or work and the invoice, and so booked it."""
    item: str
    """The product, job order or candidate."""
    quantity: float
    """Units, or regular hours."""
    rate: Cents
    other_rate: Cents
    """By terms that were superseded, not yet in force or never signed.

    Where there are none, the same as `rate`.
    """
    overtime_hours: float = 0
    overtime_rate: Cents = 0

    @property
    def amount(self) -> Cents:
        return times(self.rate, self.quantity) + times(self.overtime_rate, self.overtime_hours)

    def booking(self) -> Entry:
        amount, tag = self.amount, (self.customer, self.number)
        lines = debit(Account.RECEIVABLES, amount, *tag), credit(self.account, amount, *tag)
        return entry(f"invoice/{self.number}", self.dated, "Sales", f"Invoice {self.number}", *lines)


@dataclass(frozen=True, slots=True)
class CreditMemo:
    number: str
    customer: str
    dated: date
    amount: Cents
    invoice: str
    reason: str

    def booking(self) -> Entry:
        tag = self.customer, self.number
        lines = (
            debit(Account.SALES_CREDITS, self.amount, *tag),
            credit(Account.RECEIVABLES, self.amount, *tag),
        )
        return entry(f"credit-memo/{self.number}", self.dated, "Sales", f"Credit memo {self.number}", *lines)


@dataclass(frozen=True, slots=True)
class Vendor:
    name: str
    supplies: str
    terms: int
    """Days from invoice to due date."""
    paid_by: Literal["check", "ach", "wire"]


@dataclass(frozen=True, slots=True)
class BilledDelivery:
    report: str
    """The number of the receiving report."""
    amount: Cents


@dataclass(frozen=True, slots=True)
class Bill:
    """A vendor's invoice."""

    number: str
    vendor: str
    dated: date
    booked_on: date
    due_on: date
    amount: Cents
    account: Account
    """What is debited when it is booked."""
    description: str
    paid_by: Literal["check", "ach", "wire"]
    basis: str = ""
    """The service or asset that it bills."""
    expensed: Cents = 0
    """The part of an asset's invoice that is for training or a service plan, and goes to repairs."""
    goods: tuple[BilledDelivery, ...] = ()
    """The deliveries of materials that it bills."""


@dataclass(frozen=True, slots=True)
class LossRate:
    bucket: str
    through_days: int
    """The most days past due that fall in this bucket."""
    rate: float


def bucket(loss_rates: list[LossRate], due_on: date, on: date) -> LossRate:
    return next(rate for rate in loss_rates if (on - due_on).days <= rate.through_days)


def invoice_prefix(vendor: str, index: int) -> str:
    """Three letters that no vendor with another index has, so that a number alone names one invoice."""
    letters = "BDFGLMNPRTVWXZ"  # they spell no word
    return vendor[0].upper() + letters[index // len(letters)] + letters[index % len(letters)]
