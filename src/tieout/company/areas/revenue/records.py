"""Rows that both industries' revenue tests share."""

from dataclasses import dataclass
from datetime import date

from tieout.company.money import Cents


@dataclass(frozen=True, slots=True)
class CutoffItem:
    basis: str
    """The bill of lading or timesheet."""
    recorded: Cents
    """In the audited year, by invoice or accrual."""
    earned: Cents
    """In the audited year."""
    earned_on: date | None
    """Of goods: when control passed."""
    hours: float | None
    """Of a timesheet: regular and overtime, as approved."""


@dataclass(frozen=True, slots=True)
class Refund:
    """A rebate or a placement refund."""

    customer: str
    owed: Cents
    accrued: Cents
