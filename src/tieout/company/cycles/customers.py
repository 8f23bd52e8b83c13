"""Who buys from the company, and on what terms."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from tieout.company.arithmetic import float_sum
from tieout.company.dates import business_day, plus_days
from tieout.company.draws import Draw
from tieout.company.facts import fact
from tieout.company.industries import traits
from tieout.company.names import Names
from tieout.company.trade import Customer
from tieout.priors.model import IndustryPriors


def days_sales_outstanding(priors: IndustryPriors, draw: Draw) -> float:
    """How long customers take to pay, on average."""
    return draw.statistic(priors.days_sales_outstanding)


@fact
def customers(industry: str, names: Names, days_sales_outstanding: float, draw: Draw) -> list[Customer]:
    """The customer master file, largest first."""
    count = draw.integer(*traits(industry).customer_count)
    steepness = draw.uniform(1.0, 4.0)
    weights = [1 / (rank + steepness) for rank in range(count)]
    numbers = draw.sample(range(1001, 1999), count)
    related = draw.integer(4, 20) if draw.chance(0.7) else None
    found = []
    for rank, weight in enumerate(weights):
        days = max(15, round(draw.normal(days_sales_outstanding - 9, 8)))
        found.append(
            Customer(
                number=f"C{numbers[rank]}",
                name=names.company("customers", rank, draw.choice(traits(industry).customer_trades)),
                share=weight / float_sum(weights),
                terms=60 if days > 54 else 45 if days > 42 else 30,
                days_to_pay=days,
                pays_by="check" if draw.chance(0.6) else "ach",
                pay_day=draw.integer(0, 4),
                related=rank == related,
            )
        )
    return found


@dataclass(frozen=True, slots=True)
class Failure:
    customer: str
    cause_arose_on: date
    """When its trouble began. It pays nothing after this."""
    filed_on: date
    first_estimate: float
    recovery: float
    """The share of their claims that creditors can expect, by the later of two notices."""


@fact
def customer_failure(customers: list[Customer], year_end: date, draw: Draw) -> Failure:
    """One row: a customer that fails after year end, from long decline or from a sudden loss."""
    failing = draw.choice([customer for customer in customers[8:24] if not customer.related])
    arose = plus_days(year_end, -draw.integer(20, 60) if draw.chance(0.65) else draw.integer(6, 18))
    filed = business_day(plus_days(year_end, draw.integer(25, 40)))
    first_estimate, recovery = draw.sample((0.1, 0.15, 0.2, 0.25, 0.3, 0.4), 2)
    return Failure(failing.name, arose, filed, first_estimate, recovery)


@dataclass(frozen=True, slots=True)
class ContractChange:
    customer: str
    effective_on: date
    change: float
    """In prices: points off the discount, or a share added to the rates."""
    signed: bool
    """Whether both parties signed it. Otherwise it stayed a proposal."""

    def applies(self, day: date) -> bool:
        return self.signed and day >= self.effective_on

    def signed_by(self, party: Literal["customer", "supplier"]) -> bool:
        """Whoever would gain by it signed first."""
        return self.signed or party == ("supplier" if self.change > 0 else "customer")


@fact
def contract_changes(customers: list[Customer], year_start: date, draw: Draw) -> list[ContractChange]:
    """Prices are reopened with most customers in the year."""
    return [
        ContractChange(
            c.name,
            business_day(plus_days(year_start, draw.integer(40, 345))),
            draw.choice((-0.04, -0.03, -0.02, 0.02, 0.03, 0.04)),
            draw.chance(0.7),
        )
        for c in customers
        if draw.chance(0.65)
    ]
