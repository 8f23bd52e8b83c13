"""How the industries differ.

Shared nodes and renderers ask `traits`, and never compare an industry's name. What only one industry has at
all is marked where it is defined: a module of nodes by its `INDUSTRY`, and an account by its `industry`.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from tieout.company.accounts import Account
from tieout.errors import TieoutError

Favor = Literal["price", "overtime", "delivery", "terms", "rebate", "guarantee"]
Sells = Literal["goods", "hours"]


class Occasion(NamedTuple):
    """A favor that a customer may ask for."""

    favor: Favor
    chance: float
    days_before_year_end: tuple[int, int]
    """When it may start."""
    sizes: tuple[float, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Traits:
    business: str
    """What the company does, as the planning file puts it."""
    sells: Sells
    """Decides the form of its agreements, its revenue policy and its cutoff test."""
    buys_materials: bool
    """Payables are audited only where it does."""
    revenue_account: Account
    highest_gross_margin: float
    client_trades: tuple[str, ...]
    """What the company's name may end in."""
    customer_trades: tuple[str, ...]
    customer_count: tuple[int, int]
    price_cuts: tuple[float, ...]
    """What a customer may ask to have taken off: a share of the list price, or dollars an hour."""
    other_favors: tuple[Occasion, ...]
    """Besides a lower price and more time to pay."""
    office_posts: dict[str, float]
    """Title and pay, as a multiple of the average."""
    sales_post: str
    office_pay_share: float
    """Of operating expenses."""
    plant_shares: dict[Account, float]
    """Each class's share of what the fixed assets cost."""
    plant_upkeep: float
    """A year's depreciation and repairs, as a share of that cost."""


_TRAITS: dict[str, Traits] = {
    "manufacturing": Traits(
        business="makes machined components to order at one plant, and sells them to equipment makers",
        sells="goods",
        buys_materials=True,
        revenue_account=Account.PRODUCT_SALES,
        highest_gross_margin=0.48,
        client_trades=("Precision Products", "Manufacturing", "Components", "Metalworks", "Industries"),
        customer_trades=(
            "Equipment", "Hydraulics", "Motors", "Distribution", "Machine Works", "Systems", "Trailer",
            "Pump", "Industrial Supply", "Automation", "Implement", "Controls",
        ),
        customer_count=(48, 64),
        price_cuts=(0.02, 0.03, 0.04, 0.05, 0.06),
        other_favors=(
            Occasion("delivery", 0.5, (15, 85), (1,)),
            Occasion("rebate", 0.14, (130, 340), (0.01, 0.015, 0.02, 0.03)),
        ),
        office_posts={"Sales Representative": 1.3, "Engineer": 1.45, "Buyer": 1.05, "Scheduler": 0.9},
        sales_post="Sales Representative",
        office_pay_share=0.42,
        plant_shares={
            Account.BUILDINGS: 0.25, Account.MACHINERY: 0.6, Account.VEHICLES: 0.05,
            Account.FURNITURE: 0.04, Account.COMPUTERS: 0.06,
        },
        plant_upkeep=0.115,
    ),
    "staffing": Traits(
        business="supplies temporary crews to businesses by the hour, and places permanent hires for a fee",
        sells="hours",
        buys_materials=False,
        revenue_account=Account.STAFFING_REVENUE,
        highest_gross_margin=0.4,
        client_trades=("Staffing", "Workforce Partners", "Personnel", "Talent Group", "Staffing Services"),
        customer_trades=(
            "Logistics", "Health Network", "Foods", "Fulfillment", "Packaging", "Insurance Group", "Plastics",
            "Financial", "Laboratories", "Distribution", "Hospitality", "Engineering",
        ),
        customer_count=(34, 42),
        price_cuts=(0.4, 0.5, 0.75, 1.0, 1.25),
        other_favors=(
            Occasion("overtime", 0.4, (15, 320), (1,)),
            Occasion("guarantee", 0.6, (45, 90), (15, 30, 45)),
        ),
        office_posts={"Recruiter": 1.0, "Account Manager": 1.3, "Branch Manager": 1.55, "Coordinator": 0.8},
        sales_post="Account Manager",
        office_pay_share=0.56,
        plant_shares={
            Account.LEASEHOLDS: 0.35, Account.VEHICLES: 0.2, Account.FURNITURE: 0.17, Account.COMPUTERS: 0.28,
        },
        plant_upkeep=0.19,
    ),
}  # fmt: skip


def traits(industry: str) -> Traits:
    if industry not in _TRAITS:
        raise TieoutError(f"The industry {industry!r} has no traits. Declare them in company/industries.py.")
    return _TRAITS[industry]
