"""Vendors, their bills and their payment."""

from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from tieout.company.field.chart import Account
from tieout.company.field.noise import cents
from tieout.company.money import Cents

Habit = Literal["", "solo", "president", "capital", "late", "advance"]


class Trade(NamedTuple):
    """A category of vendor."""

    name: str
    styles: tuple[str, ...]
    """What its vendors' names end in."""
    vendors: int
    account: Account
    share: float = 0
    """Of the budget of the office or the plant. With none, another cycle writes its bills."""
    offerings: tuple[str, ...] = ()
    """Each as `description/unit/dollars`."""
    habits: tuple[Habit, ...] = ()
    """One more vendor for each, who stands out in that way."""
    terms: int = 30


@dataclass(slots=True, kw_only=True)
class Vendor:
    id: str
    name: str
    trade: str
    habit: Habit
    address: str
    tax_id: str
    terms: int
    method: str
    bank_account: str
    """Before any change in the log."""
    created_on: date
    created_by: str
    owner: str
    """On the vendor's file, as the fields below are."""
    owner_address: str
    registered: bool = True


@dataclass(slots=True, kw_only=True, order=True)
class Bill:
    vendor: str
    dated: date
    source: str
    """The receipt that it is for, or a key that tells the vendor's bills of one day apart."""
    entered_on: date
    account: Account
    description: str
    quantity: float = 1
    unit: str = ""
    price: Cents
    approved_by: str = ""
    ordered: bool = False
    """Whether there is a purchase order."""
    price_ordered: Cents = 0
    """On the purchase order."""
    served_from: date
    """On the vendor's invoice, as the fields below are."""
    served_to: date
    work: str = ""
    site: str = ""
    """Where the work was done, if not at the company's own address."""


@dataclass(slots=True, kw_only=True)
class Voucher(Bill):
    id: str = ""
    number: str
    """The vendor's own."""
    department: str
    channel: str
    keyed_by: str
    ticket: str
    """On the vendor's invoice: the job or delivery that it is for."""
    accepted_by: str

    @property
    def amount(self) -> Cents:
        return cents(self.quantity * self.price)


@dataclass(slots=True, kw_only=True)
class Payment:
    id: str = ""
    vendor: str
    day: date
    method: str
    bank_account: str
    cleared_on: date
    vouchers: list[str]
    amount: Cents
    beneficiary: str
    """On the bank's record."""
    reached_vendor: bool = True
    """On the vendor's statement."""


@dataclass(slots=True, kw_only=True)
class Claim:
    """An employee's expense."""

    id: str = ""
    employee: str
    day: date
    category: str
    merchant: str
    city: str
    channel: str
    purpose: str
    approved_by: str
    keyed_by: str
    paid_on: date
    amount: Cents
    spent: Cents
    """On the merchant's receipt."""
