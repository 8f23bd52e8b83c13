"""The client's register, and what its additions, repairs and disposals should have been."""

from dataclasses import dataclass, replace
from datetime import date

from tieout.company.accounts import Account
from tieout.company.areas.assets.misstated import Misregistered
from tieout.company.cycles.lives import LifeReview
from tieout.company.cycles.plant import Asset
from tieout.company.dates import last_business_day, month_end
from tieout.company.draws import Draw
from tieout.company.facts import fact
from tieout.company.findings import PlantingPlan, Trap
from tieout.company.money import Cents
from tieout.company.trade import Bill


@dataclass(frozen=True, slots=True)
class Addition:
    asset: str
    invoice: str
    recorded_cost: Cents
    recorded_in_service: date
    recorded_life: int
    cost: Cents
    """What should be capitalized: nothing, for a repair."""
    in_service_on: date | None
    life: int | None
    installed: bool
    """Whether an installer billed part of the cost."""
    approved: bool
    on_file: bool


@dataclass(frozen=True, slots=True)
class ScannedRepair:
    invoice: str
    amount: Cents
    to_capitalize: Cents


@dataclass(frozen=True, slots=True)
class ClassRoll:
    """As the register has it, but for `depreciation`, which is what it should have been."""

    account: Account
    opening_cost: Cents
    additions: Cents
    disposals: Cents
    opening_accumulated: Cents
    recorded_depreciation: Cents
    accumulated_on_disposals: Cents
    depreciation: Cents


@dataclass(frozen=True, slots=True)
class Disposal:
    asset: str
    proceeds: Cents
    carrying_amount: Cents


def misdated_assets(
    assets_plan: PlantingPlan,
    assets: list[Asset],
    misregistered_assets: list[Misregistered],
    year_start: date,
    draw: Draw,
) -> list[Asset]:
    """An addition that the register puts in service too early in the right month, which misstates nothing."""
    spoken_for = [wrong.true for wrong in misregistered_assets]
    new = [a for a in assets if a.bought_on >= year_start and a not in spoken_for and not a.installation]
    earlier = (replace(a, in_service_on=max(a.bought_on, last_business_day(a.in_service_on, 3))) for a in new)
    candidates = [
        b
        for a, b in zip(new, earlier, strict=True)
        if a != b and month_end(a.in_service_on) == month_end(b.in_service_on)
    ]
    return assets_plan.pick("weighing", draw, candidates)


@fact
def registered_assets(
    assets: list[Asset], misregistered_assets: list[Misregistered], misdated_assets: list[Asset]
) -> list[Asset]:
    """The client's register."""
    gone = {wrong.true.number for wrong in misregistered_assets if wrong.true}
    register = {asset.number: asset for asset in assets if asset.number not in gone}
    register |= {
        asset.number: asset
        for asset in [*(w.booked for w in misregistered_assets if w.booked), *misdated_assets]
    }
    return sorted(register.values(), key=lambda asset: asset.number)


def register_invoices(
    purchase_bills: dict[str, Bill], misregistered_assets: list[Misregistered]
) -> dict[str, Bill]:
    """The invoice that the register gives for each asset."""
    return purchase_bills | {
        wrong.booked.number: wrong.bill for wrong in misregistered_assets if wrong.booked and wrong.bill
    }


@fact
def additions(
    assets_plan: PlantingPlan,
    registered_assets: list[Asset],
    assets: list[Asset],
    register_invoices: dict[str, Bill],
    year_start: date,
    draw: Draw,
) -> list[Addition]:
    """Each addition on the register, and what its papers show."""
    true, new = (
        {asset.number: asset for asset in assets},
        [a for a in registered_assets if a.bought_on >= year_start],
    )
    bare = assets_plan.pick(
        "insufficient", draw, (a for a in new if a == true.get(a.number) and not a.installation)
    )
    found = []
    for a in new:
        right = true.get(a.number)
        shown: tuple[Cents, date | None, int | None] = (
            (right.cost, right.in_service_on, right.life) if right else (0, None, None)
        )
        recorded = a.number, register_invoices[a.number].number, a.cost, a.in_service_on, a.life
        found.append(Addition(*recorded, *shown, bool(a.installation), draw.chance(0.92), a not in bare))
    return found


def expensed_bills(year_repairs: list[Bill], misregistered_assets: list[Misregistered]) -> list[Bill]:
    """What the client charged to repairs in the year."""
    moved = [wrong.bill for wrong in misregistered_assets if wrong.bill and not (wrong.true and wrong.booked)]
    return sorted(
        (b for b in year_repairs + moved if (b in year_repairs) != (b in moved)),
        key=lambda bill: (bill.dated, bill.number),
    )


def expensed_extras(
    asset_bills: list[Bill], misregistered_assets: list[Misregistered], year_start: date, year_end: date
) -> list[Bill]:
    """The year's asset invoices of which the client charged a part to repairs."""
    whole = [wrong.bill for wrong in misregistered_assets]
    return [b for b in asset_bills if b.expensed and year_start <= b.booked_on <= year_end and b not in whole]


@fact
def scanned_repairs(expensed_bills: list[Bill]) -> list[ScannedRepair]:
    """The largest repairs, down to and including any that is really an asset."""
    ranked = sorted(expensed_bills, key=lambda bill: -bill.amount)
    chosen = ranked[:14] + [bill for bill in ranked[14:] if bill.account is not Account.REPAIRS]
    chosen += [bill for bill in ranked if bill not in chosen][: 15 - len(chosen)]
    return [
        ScannedRepair(b.number, b.amount, b.amount * (b.account is not Account.REPAIRS))
        for b in expensed_bills
        if b in chosen
    ]


@fact
def class_rolls(
    registered_assets: list[Asset], assets: list[Asset], prior_year_end: date, year_end: date
) -> list[ClassRoll]:
    """Each class's cost and depreciation through the year."""

    def depreciation(held: list[Asset]) -> Cents:
        return sum(asset.depreciated_by(year_end) - asset.depreciated_by(prior_year_end) for asset in held)

    rolls = []
    for account in sorted({asset.account for asset in assets}):
        listed = [asset for asset in registered_assets if asset.account is account]
        rolls.append(
            ClassRoll(
                account,
                sum(asset.cost for asset in listed if asset.bought_on <= prior_year_end),
                sum(asset.cost for asset in listed if asset.bought_on > prior_year_end),
                sum(asset.cost for asset in listed if asset.sold_on),
                sum(asset.depreciated_by(prior_year_end) for asset in listed),
                depreciation(listed),
                sum(asset.depreciated_by(year_end) for asset in listed if asset.sold_on),
                depreciation([asset for asset in assets if asset.account is account]),
            )
        )
    return rolls


@fact
def disposals(assets: list[Asset], year_end: date) -> list[Disposal]:
    """Each asset sold in the year."""
    return [Disposal(a.number, a.proceeds, a.cost - a.depreciated_by(year_end)) for a in assets if a.sold_on]


@dataclass(frozen=True, slots=True)
class IdleAsset:
    asset: str
    for_good: bool
    carrying_amount: Cents


@fact
def idle_assets(
    assets: list[Asset], life_reviews: list[LifeReview], year_start: date, year_end: date, draw: Draw
) -> list[IdleAsset]:
    """Assets out of use at year end: most only for a while."""
    old = [
        a
        for a in assets
        if a.in_service_on < year_start
        and not a.sold_on
        and a.number not in {review.asset for review in life_reviews}
        and a.account > Account.LEASEHOLDS
        and a.depreciated_by(year_end) < a.cost
    ]
    return [
        IdleAsset(a.number, draw.chance(0.4), a.cost - a.depreciated_by(year_end))
        for a in draw.sample(old, 3)
    ]


def asset_traps(additions: list[Addition]) -> list[Trap]:
    """Installation on a second invoice, a date that the certificate contradicts, and an addition with
    no invoice.
    """
    return [
        *(Trap("fixed-assets", "retrieval", a.asset) for a in additions if a.installed),
        *(
            Trap("fixed-assets", "weighing", a.asset)
            for a in additions
            if a.in_service_on not in (None, a.recorded_in_service)
        ),
        *(Trap("fixed-assets", "insufficient", a.asset) for a in additions if not a.on_file),
    ]


@dataclass(frozen=True, slots=True)
class ReviewedLife:
    asset: str
    depreciation: Cents
    recorded: Cents


@fact
def reviewed_lives(
    life_reviews: list[LifeReview],
    assets: list[Asset],
    registered_assets: list[Asset],
    prior_year_end: date,
    year_end: date,
) -> list[ReviewedLife]:
    """The year's depreciation on each asset that was surveyed."""
    true, recorded = (
        {a.number: a.depreciated_by(year_end) - a.depreciated_by(prior_year_end) for a in held}
        for held in (assets, registered_assets)
    )
    return [ReviewedLife(r.asset, true[r.asset], recorded[r.asset]) for r in life_reviews]
