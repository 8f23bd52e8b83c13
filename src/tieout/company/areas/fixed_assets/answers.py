"""The client's register, and what its additions, repairs and disposals should have been."""

from dataclasses import dataclass
from datetime import date

from tieout.company.accounts import Account
from tieout.company.areas.fixed_assets.misstated import Misregistered
from tieout.company.catalogue import Area
from tieout.company.cycles.lives import LifeReview
from tieout.company.cycles.plant import Asset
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
    fixed_assets_plan: PlantingPlan,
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
    bare = fixed_assets_plan.pick(
        "insufficient", draw, (a for a in new if a == true.get(a.number) and not a.installation)
    )
    found = []
    for a in new:
        right = true.get(a.number)
        found.append(
            Addition(
                asset=a.number,
                invoice=register_invoices[a.number].number,
                recorded_cost=a.cost,
                recorded_in_service=a.in_service_on,
                recorded_life=a.life,
                cost=right.cost if right else 0,
                in_service_on=right.in_service_on if right else None,
                life=right.life if right else None,
                installed=bool(a.installation),
                approved=draw.chance(0.92),
                on_file=a not in bare,
            )
        )
    return found


def expensed_bills(year_repairs: list[Bill], misregistered_assets: list[Misregistered]) -> list[Bill]:
    """What the client charged to repairs in the year."""
    moved = [wrong.bill for wrong in misregistered_assets if wrong.bill and not (wrong.true and wrong.booked)]
    return sorted(
        (b for b in year_repairs + moved if (b in year_repairs) != (b in moved)),
        key=lambda bill: (bill.dated, bill.number),
    )


@fact
def scanned_repairs(expensed_bills: list[Bill]) -> list[ScannedRepair]:
    """The largest repairs, down to and including any that is really an asset."""
    ranked = sorted(expensed_bills, key=lambda bill: -bill.amount)
    chosen = ranked[:14] + [bill for bill in ranked[14:] if bill.account is not Account.REPAIRS]
    chosen += [bill for bill in ranked if bill not in chosen][: 15 - len(chosen)]
    return [
        ScannedRepair(b.number, b.amount, 0 if b.account is Account.REPAIRS else b.amount)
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
                account=account,
                opening_cost=sum(asset.cost for asset in listed if asset.bought_on <= prior_year_end),
                additions=sum(asset.cost for asset in listed if asset.bought_on > prior_year_end),
                disposals=sum(asset.cost for asset in listed if asset.sold_on),
                opening_accumulated=sum(asset.depreciated_by(prior_year_end) for asset in listed),
                recorded_depreciation=depreciation(listed),
                accumulated_on_disposals=sum(
                    asset.depreciated_by(year_end) for asset in listed if asset.sold_on
                ),
                depreciation=depreciation([asset for asset in assets if asset.account is account]),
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


def fixed_assets_traps(additions: list[Addition]) -> list[Trap]:
    """Installation on a second invoice, a date that the certificate contradicts, and an addition with
    no invoice.
    """
    return [
        *(Trap(Area.FIXED_ASSETS, "retrieval", a.asset) for a in additions if a.installed),
        *(
            Trap(Area.FIXED_ASSETS, "weighing", a.asset)
            for a in additions
            if a.in_service_on not in (None, a.recorded_in_service)
        ),
        *(Trap(Area.FIXED_ASSETS, "insufficient", a.asset) for a in additions if not a.on_file),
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
