"""How an industry's customers are described, and what they complain of."""

from dataclasses import dataclass
from datetime import date, timedelta

from tieout.company.field.records.selling import Customer
from tieout.company.field.year import Year


@dataclass(frozen=True, slots=True, kw_only=True)
class Market:
    styles: tuple[str, ...]
    segments: tuple[str, ...]
    regions: tuple[str, ...]
    local: bool
    claims: tuple[tuple[str, str, float], ...]
    """A credit's reason, its cause in the customer's words, and its usual share of the invoice."""
    refusal: str
    """Why a customer refuses a whole invoice."""
    mishap: str
    """What befalls a customer, that earns it a goodwill credit."""
    fault: str
    """What the company did wrong, that earns it a large one by right."""


def is_ordering(customer: Customer, day: date, year: Year) -> bool:
    return not customer.stalls or day <= year.end - timedelta(62)


def is_withholding(customer: Customer, day: date, year: Year) -> bool:
    """Whether an invoice of this day goes unpaid."""
    return bool(customer.stalls) and day >= year.end - timedelta(155)
