"""Assets, leases, loans and the entries that are made by hand."""

from dataclasses import dataclass
from datetime import date

from tieout.company.field.chart import Account
from tieout.company.money import Cents


@dataclass(slots=True, kw_only=True)
class Asset:
    id: str = ""
    description: str
    category: str
    location: str
    reviewed_by: str
    funding: str
    serial: str
    voucher: str = ""
    """For an addition."""
    in_service: date
    months: int
    """Its life as first estimated."""
    cost: Cents
    brought_forward: Cents
    """Depreciation accumulated before the year."""
    last_year: Cents
    depreciation: Cents
    depreciation_due: Cents
    """On the asset's file, as the life that remained when the year began."""
    account: Account

    @property
    def is_under_review(self) -> bool:
        """Whether it was charged a full year last year, and had two more to run."""
        return (
            self.brought_forward > self.last_year > 0
            and self.cost - self.brought_forward > 2 * self.last_year
        )


@dataclass(slots=True, kw_only=True)
class Lease:
    id: str
    premises: str
    landlord: str
    start: date
    months: int
    rent: Cents
    """A month in the first year, paid in advance. It rises 3% a year."""
    discount_rate: float
    opening_asset: Cents
    opening_liability: Cents
    monthly_cost: Cents
    payments: list[Cents]
    """In the fourteen months from the start of the year, as `interest` is."""
    interest: list[Cents]
    due_next_year: Cents
    """The current part of the closing liability."""


@dataclass(slots=True, kw_only=True)
class Prepaid:
    vendor: str
    description: str
    account: Account
    start: date
    amount: Cents

    def used_by(self, day: date) -> Cents:
        months = (day.year - self.start.year) * 12 + day.month - self.start.month + 1
        return self.amount * min(12, max(0, months)) // 12


@dataclass(slots=True, kw_only=True)
class ManualEntry:
    id: str = ""
    day: date
    prepared_by: str
    approved_by: str
    memo: str
    party: str = ""
    debit: Account
    credit: Account
    amount: Cents
    voucher: str = ""
    recent_party: bool = False
    """Whether the payee or payer first appears in the year."""
    support: str
    """On the entry's support: what is attached."""
    counterparty: str = ""
    """On the bank's record, as the fields below are."""
    bank_account: str = ""
    advice: str = ""


@dataclass(slots=True, kw_only=True)
class Loan:
    id: str
    bank: str
    officer: str
    bank_account: str
    signed_on: date
    matures_on: date
    rate: float
    opening_balance: Cents
    monthly_principal: Cents


@dataclass(slots=True, kw_only=True)
class PassedAdjustment:
    """A misstatement of last year that was left uncorrected, and turned around in this one."""

    description: str
    prior_income_overstated: Cents
    references: list[str]
