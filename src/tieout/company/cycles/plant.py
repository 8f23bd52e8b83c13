"""Fixed assets: what is bought, repaired, depreciated and sold."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from tieout.company.accounts import Account
from tieout.company.dates import business_day, months_between, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry, Line, credit, debit, entry
from tieout.company.facts import fact
from tieout.company.industries import traits
from tieout.company.money import Cents, rounded, times
from tieout.company.names import Names
from tieout.company.trade import Bill
from tieout.priors.model import IndustryPriors

Convention = Literal["full month", "mid-month", "following month"]
SALES_TAX = 6
"""Percent, on everything that an equipment vendor bills but freight and labor."""

# The lives in years that a policy might set, the vendors' trade, and what is bought.
_CLASSES = {
    Account.BUILDINGS: ((25, 30), "Builders", ("Plant bay", "Loading dock", "Roof system", "Mezzanine")),
    Account.LEASEHOLDS: ((7, 10), "Interiors", ("Branch build-out", "Training room", "Reception area")),
    Account.MACHINERY: (
        (10, 12),
        "Machine Tool",
        ("CNC lathe", "Machining center", "Press brake", "Grinder", "Welding cell"),
    ),
    Account.VEHICLES: ((5, 6), "Truck Sales", ("Box truck", "Cargo van", "Passenger van", "Pickup truck")),
    Account.FURNITURE: ((7, 8), "Furnishings", ("Workstations", "Conference furniture", "Shelving")),
    Account.COMPUTERS: ((4, 5), "Computer", ("Servers", "Network switches", "Laptops", "Time clocks")),
}


@dataclass(frozen=True, slots=True)
class AssetClass:
    account: Account
    life: int
    """In years."""
    vendor: str
    holds: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Asset:
    number: str
    account: Account
    description: str
    vendor: str
    cost: Cents
    bought_on: date
    in_service_on: date
    life: int
    """In years."""
    convention: Convention
    sold_on: date | None = None
    proceeds: Cents = 0
    installation: Cents = 0
    """The part of the cost that an installer billed."""
    revised_after: date | None = None
    """The month-end from which what is left is spread over `months_left`."""
    months_left: int = 0

    def depreciated_by(self, end: date) -> Cents:
        """Accumulated depreciation at a month-end: straight line, with no salvage value."""
        if self.revised_after and end > self.revised_after:
            taken = self.depreciated_by(self.revised_after)
            gone = months_between(self.revised_after, end) / self.months_left
            return taken + times(self.cost - taken, min(1.0, gone))
        first = {"full month": 1.0, "mid-month": 0.5, "following month": 0.0}[self.convention]
        months = months_between(self.in_service_on, end) + first
        if self.sold_on and self.sold_on <= end:
            # The month of sale takes what the first month did not.
            months = months_between(self.in_service_on, self.sold_on)
        return times(self.cost, min(1.0, max(0.0, months / (12 * self.life))))


def plant_cost(annual_revenue: Cents, priors: IndustryPriors, draw: Draw) -> Cents:
    """What the fixed assets cost, as planned."""
    return round(annual_revenue * draw.statistic(priors.plant_to_revenue))


def plant_budget(plant_cost: Cents, industry: str) -> Cents:
    """The year's planned depreciation and repairs."""
    return round(plant_cost * traits(industry).plant_upkeep)


def depreciation_convention(draw: Draw) -> Convention:
    """How the month in which an asset enters service is counted."""
    conventions: tuple[Convention, ...] = ("full month", "mid-month", "following month")
    return draw.choice(conventions)


def capitalization_threshold(draw: Draw) -> Cents:
    """A purchase below this is expensed."""
    return draw.choice((250_000, 500_000))


@fact
def asset_classes(industry: str, names: Names, draw: Draw) -> list[AssetClass]:
    """The policy's useful life for each class."""
    return [
        AssetClass(account, draw.choice(lives), names.company("plant", index, trade), things)
        for index, (account, (lives, trade, things)) in enumerate(_CLASSES.items())
        if account in traits(industry).plant_shares
    ]


def acquired_assets(
    industry: str,
    asset_classes: list[AssetClass],
    plant_cost: Cents,
    capitalization_threshold: Cents,
    depreciation_convention: Convention,
    year_start: date,
    draw: Draw,
) -> list[Asset]:
    """Every asset held in the year, on the life that it began with."""
    found = []
    for group in asset_classes:
        share = traits(industry).plant_shares[group.account]
        old, new = max(6, round(90 * share)), max(2, round(28 * share))
        spread = 0.6
        if group.account is Account.VEHICLES:  # a vehicle costs much the same, whoever buys it
            fleet, spread = max(3, round(plant_cost * share / 5_000_000)), 0.25
            old, new = fleet - max(1, fleet // 5), max(1, fleet // 5)
        ages = [-draw.integer(60, 365 * min(group.life + 1, 18)) for _ in range(old)]
        for days in ages + [draw.integer(3, 320) for _ in range(new)]:
            cost = round(plant_cost * share / (old + new) * draw.size(spread) * (0.7 if days > 0 else 1.05))
            bought = business_day(plus_days(year_start, days))
            asset = Asset(
                number="",
                account=group.account,
                description=draw.choice(group.holds),
                vendor=group.vendor,
                cost=max(cost, round(capitalization_threshold * draw.uniform(1.1, 1.9))),
                bought_on=bought,
                in_service_on=business_day(bought, draw.integer(0, 25)),
                life=group.life,
                convention=depreciation_convention,
            )
            movable = group.account not in (Account.BUILDINGS, Account.LEASEHOLDS)
            if movable and days < -700 and draw.chance(0.1):
                sold = business_day(plus_days(year_start, draw.integer(20, 340)))
                worth = asset.cost - asset.depreciated_by(sold) + asset.cost // 20
                asset = replace(asset, sold_on=sold, proceeds=rounded(worth * draw.uniform(0.5, 1.3), 100))
            if days > 0 and group.account in (Account.MACHINERY, Account.COMPUTERS) and draw.chance(0.3):
                asset = replace(asset, installation=round(asset.cost * draw.uniform(0.04, 0.12)))
            found.append(asset)
    found.sort(key=lambda asset: asset.bought_on)
    return [replace(asset, number=number) for number, asset in zip(draw.serials("FA-"), found, strict=False)]


def plant_invoice_numbers(draw: Draw) -> list[str]:
    """Numbers for the invoices of equipment vendors and repairers, in no order."""
    return [str(number) for number in draw.sample(range(draw.integer(100_000, 100_576), 999_999, 577), 600)]


def asset_bills(
    assets: list[Asset], plant_invoice_numbers: list[str], names: Names, draw: Draw
) -> list[Bill]:
    """The vendor's invoice for each asset, often with extras, and the installer's where there is one."""
    numbers, installer, found = iter(plant_invoice_numbers), names.company("plant", 31, "Installations"), []
    for a in assets:
        price = a.cost - a.installation
        has_extras = a.account > Account.LEASEHOLDS and draw.chance(0.55)
        untaxed = rounded(price * draw.uniform(0.03, 0.14), 10)
        extras = untaxed * (100 + SALES_TAX) // 100 if has_extras else 0
        bill = Bill(
            number=next(numbers),
            vendor=a.vendor,
            dated=a.bought_on,
            booked_on=a.bought_on,
            due_on=plus_days(a.bought_on, 30),
            amount=price + extras,
            account=a.account,
            description=a.description,
            paid_by="check",
            basis=a.number,
            expensed=extras,
        )
        found.append(bill)
        if a.installation:
            found.append(
                replace(
                    bill,
                    number=next(numbers),
                    vendor=installer,
                    amount=a.installation,
                    description="Installation",
                    expensed=0,
                )
            )
    return found


def repair_bills(
    plant_cost: Cents,
    asset_classes: list[AssetClass],
    periods: list[date],
    plant_invoice_numbers: list[str],
    draw: Draw,
) -> list[Bill]:
    """Upkeep by the vendors of the equipment: a few small jobs each month, and now and then an overhaul."""
    days = sorted(business_day(end.replace(day=draw.integer(1, 22))) for end in periods for _ in range(4))
    found = []
    for number, day in zip(reversed(plant_invoice_numbers), days, strict=False):
        group = draw.choice(asset_classes)
        amount = round(plant_cost * (0.0025 if draw.chance(0.12) else 0.00025) * draw.size(0.6))
        what = draw.choice(group.holds)
        found.append(
            Bill(
                number=number,
                vendor=group.vendor,
                dated=day,
                booked_on=day,
                due_on=plus_days(day, 30),
                amount=amount,
                account=Account.REPAIRS,
                description=what,
                paid_by="check",
            )
        )
    return found


def depreciation_entries(assets: list[Asset], periods: list[date]) -> list[Entry]:
    """Each month's depreciation, a line for each class.

    The first entry brings forward all that came before.
    """
    entries, before = [], dict.fromkeys(sorted({asset.account for asset in assets}), 0)
    for end in periods:
        after = {
            account: sum(a.depreciated_by(end) for a in assets if a.account is account) for account in before
        }
        lines = [credit(Account.ACCUMULATED_DEPRECIATION, after[a] - before[a], item=a.label) for a in before]
        total = debit(Account.DEPRECIATION, -sum(line.amount for line in lines))
        entries.append(
            entry(f"depreciation/{end}", end, "Assets", f"Depreciation, {end:%m/%Y}", total, *lines)
        )
        before = after
    return entries


def disposal_entries(assets: list[Asset], names: Names) -> list[Entry]:
    """Each sale of an asset, with its gain or loss."""
    buyer = names.company("plant", 30, "Surplus")
    return [
        entry(
            f"disposal/{a.number}",
            a.sold_on,
            "Assets",
            f"Sale of {a.number}",
            Line(Account.OPERATING_CASH, a.proceeds, buyer, a.number, "wire", a.sold_on),
            debit(Account.ACCUMULATED_DEPRECIATION, a.depreciated_by(a.sold_on), item=a.account.label),
            credit(a.account, a.cost, item=a.number),
            credit(Account.DISPOSAL_GAINS, a.proceeds + a.depreciated_by(a.sold_on) - a.cost, item=a.number),
        )
        for a in assets
        if a.sold_on
    ]
