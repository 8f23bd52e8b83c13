"""Customers, and what they are billed and pay."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from tieout.company.money import Cents

WRITTEN_OFF, GOODWILL = "Written off", "Allowance"


@dataclass(slots=True, kw_only=True)
class Customer:
    id: str
    name: str
    segment: str
    region: str
    address: str
    site: str
    """Where goods go or work is done."""
    contact: str
    since: date
    terms: int
    discount: int
    """Percent off the list price or the standard markup."""
    salesperson: str
    method: str
    bank_account: str
    share: float
    """Of planned sales."""
    days_late: int
    stalls: Literal["", "for good", "for a while"] = ""
    """Whether it stops ordering and paying before the year end."""
    rebate_points: int = 0
    """Last year's volume rebate, in basis points."""
    rebate_accrued: bool = False
    rebate_in_force: bool = False
    """On the contract."""
    replies: bool = True
    """To a confirmation."""
    bankrupt_on: date | None = None
    """On the credit report."""


@dataclass(slots=True, kw_only=True)
class Invoice:
    id: str
    customer: str
    day: date
    amount: Cents
    withheld: bool = False
    """Whether the customer leaves it unpaid past the last day simulated."""
    accepted_on: date | None
    """On a confirmation: when the customer took it into its own books."""


@dataclass(slots=True, kw_only=True)
class Credit:
    id: str = ""
    invoice: str
    customer: str
    day: date
    reason: str
    channel: str
    keyed_by: str
    approved_by: str
    amount: Cents
    claimed: Cents
    """On the customer's claim, as the fields below are."""
    claim_number: str
    cause: str
    cause_on: date
    paid_into: str = ""
    """The account that took a payment which the books do not have."""


@dataclass(slots=True, kw_only=True)
class Receipt:
    id: str = ""
    customer: str
    day: date
    method: str
    number: str
    posted_by: str
    banked_on: date
    invoices: list[str]
    amounts: list[Cents]
    """Applied to each. It is negative where the customer takes a credit on an invoice that it has paid."""

    @property
    def amount(self) -> Cents:
        return sum(self.amounts)


@dataclass(slots=True, kw_only=True)
class OpenInvoice:
    as_of: date
    invoice: str
    customer: str
    day: date
    balance: Cents
    allowance: Cents


@dataclass(slots=True, kw_only=True)
class Rebate:
    customer: str
    brought_forward: Cents
    paid_on: date
    billings: Cents
    accrued: Cents
