"""What a manufacturer brings to the cycles that both industries share."""

from tieout.company.field import roster as posts
from tieout.company.field.chart import Account
from tieout.company.field.common.setting import Budget
from tieout.company.field.market import Market
from tieout.company.field.plant import AssetClass
from tieout.company.field.records.buying import Trade
from tieout.company.field.records.making import SHOP_RATE, Job, Part
from tieout.company.field.records.people import Paycheck, Post
from tieout.company.field.records.treasury import Asset
from tieout.company.field.year import Year
from tieout.company.money import Cents

MILL, CARRIER = "Metal", "Freight"
BUYER, RECEIVER, ENGINEER, STOREKEEPER, PACKER = "Buyer", "Receiver", "Engineer", "Storekeeper", "Packer"
CONVERSION = 0.45
"""Labor and overhead as a share of a usual part's cost."""


def market() -> Market:
    """Who buys, and what they claim for."""
    return Market(
        styles=("Equipment", "Hydraulics", "Motors", "Machine Works", "Trailer", "Pump", "Automation"),
        segments=(
            "Agriculture",
            "Fluid power",
            "Trucks",
            "Construction",
            "Energy",
            "Rail",
            "Food plant",
            "Marine",
        ),
        regions=(
            "Account group A",
            "Account group B",
            "Account group C",
            "Account group D",
            "Account group E",
        ),
        local=False,
        claims=(
            ("Quality", "Pieces out of tolerance, scrapped at our plant", 0.11),
            ("Damage", "Pieces damaged in their packing", 0.07),
            ("Rework", "Our labor to deburr and clean pieces", 0.09),
            ("Late delivery", "Charge for late delivery", 0.05),
        ),
        refusal="The lot was made to a withdrawn drawing. We have scrapped it, and will not pay",
        mishap="A burst main flooded our stores. You have offered to share the loss, though the parts were "
        "good",
        fault="Our incoming inspection rejected pieces for wrong hardness, and we gave you notice that day",
    )


def office_posts() -> list[Post]:
    """The office's posts that only this industry has."""
    return [Post("Customer service agent", "Customer service", 8, 0.8, turns_over=True)]


def industry_posts(office_posts: list[Post], budget: Budget) -> list[Post]:
    """Enough machinists for the planned hours, and those who keep them supplied."""
    machinists = round(budget.direct * CONVERSION / SHOP_RATE / 1_950)
    salaried = {posts.SUPERVISOR: (8, 1.15), ENGINEER: (5, 1.35), BUYER: (5, 1.0)}
    salaried |= {RECEIVER: (5, 0.7), STOREKEEPER: (5, 0.7), PACKER: (6, 0.65)}
    return [
        *office_posts,
        *(Post(title, "Operations", *terms, Account.PLANT_SALARIES) for title, terms in salaried.items()),
        Post("Machinist", "Production", machinists, 0.8, Account.PLANT_WAGES, turns_over=True),
    ]


def other_costs() -> float:
    """Selling, premises and freight, with waste and less scrap sales, as a share of revenue."""
    return 0.175


def industry_trades() -> list[Trade]:
    """The categories of vendor that only this industry has."""
    return [
        Trade(MILL, ("Steel", "Metals", "Alloys", "Bar and Tube"), 14, Account.NOT_INVOICED, terms=45),
        Trade(CARRIER, ("Freight Lines", "Trucking", "Express", "Carriers"), 8, Account.FREIGHT, terms=15),
        Trade(
            "Tooling", ("Tool", "Abrasives", "Industrial Supply"), 16, Account.TOOLING, 0.36,
            ("Carbide inserts/box/165", "Coolant/drum/640", "Drills/pack/88", "Grinding wheels/each/74"),
        ),
        Trade(
            "Outside processing", ("Heat Treat", "Plating", "Finishing"), 10, Account.PROCESSING, 0.3,
            ("Heat treating/hundredweight/58", "Zinc plating/hundredweight/46", "Coating/rack/82"),
        ),
        Trade(
            "Plant maintenance", ("Millwrights", "Electric", "Machine Repair"), 8, Account.PLANT_UPKEEP, 0.2,
            ("Millwright/hour/105", "Electrician/hour/118", "Bearings and belts/set/230"),
        ),
        Trade(
            "Power and gas", ("Energy", "Power and Gas"), 4, Account.POWER, 0.14,
            ("Furnace gas/tank/520", "Electricity/megawatt-hour/104"),
        ),
    ]  # fmt: skip


def plant_services(
    booked_jobs: list[Job],
    part_list: list[Part],
    payroll_run: list[Paycheck],
    older_assets: list[Asset],
    year: Year,
) -> Cents:
    """What the shop rate leaves after pay and depreciation, so that standards stay near actual cost."""
    conversion = {part.id: part.cost - part.material_cost for part in part_list}
    absorbed = sum(
        j.good * conversion[j.part] for j in booked_jobs if j.finished_on and year.holds(j.finished_on)
    )
    pay = sum(
        check.gross + check.fica + check.state_unemployment
        for check in payroll_run
        if check.account is not Account.SALARIES and year.holds(check.week_end)
    )
    wear = sum(asset.depreciation for asset in older_assets if asset.account is Account.PLANT_DEPRECIATION)
    return max(absorbed // 20, absorbed - pay - wear)


def asset_classes() -> list[AssetClass]:
    """The first is that of an upgrade."""
    plant, office = Account.PLANT_DEPRECIATION, Account.DEPRECIATION
    return [
        AssetClass(
            "Machinery", 144, plant, ("CNC lathe", "Machining center", "Grinder", "Bar feeder", "Saw")
        ),
        AssetClass("Machinery", 120, plant, ("Swiss lathe", "Broach", "Parts washer", "Press", "Robot cell")),
        AssetClass("Plant equipment", 120, plant, ("Compressor", "Crane", "Forklift", "Measuring machine")),
        AssetClass("Movable fittings", 96, office, ("Racking", "Partitions", "Air cleaners")),
        AssetClass("Office and software", 60, office, ("Servers", "Planning software", "Furniture")),
    ]
