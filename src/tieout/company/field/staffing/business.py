"""What a staffing firm brings to the cycles that both industries share."""

from tieout.company.field.chart import Account
from tieout.company.field.market import Market
from tieout.company.field.plant import AssetClass
from tieout.company.field.records.buying import Trade
from tieout.company.field.records.people import Post, TimeCard
from tieout.company.money import Cents

RECRUITER, SUBCONTRACTOR = "Recruiter", "Subcontractor"


def market() -> Market:
    """Who buys, and what they claim for."""
    return Market(
        styles=("Logistics", "Plastics", "Foods", "Distribution", "Packaging", "Assembly", "Health Products"),
        segments=(
            "Distribution",
            "Food",
            "Plastics",
            "Metalworking",
            "Print",
            "Medical",
            "Retail",
            "Facilities",
        ),
        regions=(
            "Account group A",
            "Account group B",
            "Account group C",
            "Account group D",
            "Account group E",
        ),
        local=True,
        claims=(
            ("Guarantee", "A worker was unsuitable, and we claim the first-day guarantee", 0.11),
            ("Damage", "Stock damaged by a worker", 0.07),
            ("Unfilled shift", "Charge for shifts left unfilled", 0.09),
            ("Badges and gear", "Badges and gear not returned", 0.05),
        ),
        refusal="The crew was sent after we had cancelled the order in writing. We will not pay",
        mishap="A burst main closed our plant. You have offered to share the loss, though your service was "
        "good",
        fault="Workers lacked the certificates that the contract requires, and we gave you notice that day",
    )


def office_posts() -> list[Post]:
    """The office's posts that only this industry has."""
    return [
        Post(RECRUITER, "Operations", 8, 0.95),
        Post("Branch coordinator", "Operations", 12, 0.95, turns_over=True),
        Post("On-site coordinator", "Customer service", 10, 0.95, turns_over=True),
    ]


def industry_posts(office_posts: list[Post]) -> list[Post]:
    """Its own staff are all in the office."""
    return office_posts


def other_costs() -> float:
    """Selling, premises and depreciation, as a share of revenue."""
    return 0.105


def industry_trades() -> list[Trade]:
    """The categories of vendor that only this industry has."""
    return [
        Trade(SUBCONTRACTOR, ("Labor", "Crews", "Contract Services"), 10, Account.SUBCONTRACTORS),
        Trade(
            "Screening", ("Screening", "Clinics", "Job Boards"), 10, Account.SCREENING, 0.16,
            ("Background check/each/42", "Drug test/each/38", "Job posting/each/190"),
        ),
    ]  # fmt: skip


def plant_services() -> Cents:
    """It has no plant."""
    return 0


def asset_classes() -> list[AssetClass]:
    """The first is that of an upgrade."""
    office = Account.DEPRECIATION
    return [
        AssetClass("Systems", 72, office, ("Time clocks", "Servers", "Telephone system", "Kiosks")),
        AssetClass("Software", 72, office, ("Applicant tracking", "Scheduling software", "Customer portal")),
        AssetClass("Movable fittings", 84, office, ("Partitions", "Training benches", "Signs")),
        AssetClass("Site equipment", 72, office, ("Radios", "Badge printers")),
        AssetClass("Furniture", 96, office, ("Desks", "Lockers")),
    ]


def booked_cards(routine_cards: list[TimeCard]) -> list[TimeCard]:
    """Its own staff are salaried."""
    return routine_cards
