"""What the client gets wrong in fixed assets. Each fault is a difference between an asset and its record."""

from dataclasses import dataclass, replace
from datetime import date

from tieout.company.accounts import Account
from tieout.company.catalogue import Area, Kind
from tieout.company.cycles.lives import LifeReview
from tieout.company.cycles.plant import Asset, AssetClass, Convention
from tieout.company.dates import business_day, last_business_day, month_end, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry, credit, debit, entry
from tieout.company.findings import Misstatement, PlantingPlan
from tieout.company.misbilling import unused_after
from tieout.company.money import Cents
from tieout.company.trade import Bill


@dataclass(frozen=True, slots=True)
class Misregistered:
    kind: Kind
    true: Asset | None
    booked: Asset | None
    bill: Bill | None = None


def fixed_assets_plan(draw: Draw) -> PlantingPlan:
    """What this seed puts in fixed assets."""
    return PlantingPlan.of(draw, Area.FIXED_ASSETS)


def purchase_bills(asset_bills: list[Bill]) -> dict[str, Bill]:
    """Each asset's main invoice, by the asset's number."""
    return {bill.basis: bill for bill in reversed(asset_bills)}


def year_repairs(repair_bills: list[Bill], year_start: date, year_end: date) -> list[Bill]:
    """The repairs of the year, largest first."""
    return sorted(
        (bill for bill in repair_bills if year_start <= bill.booked_on <= year_end),
        key=lambda bill: -bill.amount,
    )


def repairs_finished(repair_bills: list[Bill], draw: Draw) -> dict[str, date]:
    """When each repair was done, by its invoice."""
    return {bill.number: business_day(bill.dated, draw.integer(0, 25)) for bill in repair_bills}


def misregistered_assets(
    fixed_assets_plan: PlantingPlan,
    assets: list[Asset],
    asset_classes: list[AssetClass],
    life_reviews: list[LifeReview],
    purchase_bills: dict[str, Bill],
    year_repairs: list[Bill],
    repairs_finished: dict[str, date],
    capitalization_threshold: Cents,
    depreciation_convention: Convention,
    year_start: date,
    year_end: date,
    draw: Draw,
) -> list[Misregistered]:
    """Each is in a different asset."""
    new = draw.shuffled(
        a for a in assets if a.bought_on >= year_start and a.in_service_on <= year_end and not a.installation
    )
    found = [
        Misregistered(Kind.ASSET_EXPENSED, a, None, purchase_bills[a.number])
        for a in fixed_assets_plan.pick(
            Kind.ASSET_EXPENSED, draw, [a for a in new[:1] if not purchase_bills[a.number].expensed]
        )
    ]
    for a in fixed_assets_plan.pick(
        Kind.EXTRAS_CAPITALIZED, draw, (a for a in new[2::2] if purchase_bills[a.number].expensed)
    ):
        found.append(
            Misregistered(
                Kind.EXTRAS_CAPITALIZED,
                a,
                replace(a, cost=purchase_bills[a.number].amount),
                purchase_bills[a.number],
            )
        )
    for a in fixed_assets_plan.pick(Kind.WRONG_LIFE, draw, new[1:2]):
        found.append(
            Misregistered(
                Kind.WRONG_LIFE,
                a,
                replace(a, life=draw.choice([c.life for c in asset_classes if c.life != a.life])),
            )
        )
    for a in fixed_assets_plan.pick(
        Kind.EARLY_DEPRECIATION, draw, (a for a in new[3::2] if month_end(a.bought_on) < a.in_service_on)
    ):
        found.append(Misregistered(Kind.EARLY_DEPRECIATION, a, replace(a, in_service_on=a.bought_on)))
    for a in fixed_assets_plan.pick(Kind.UNRECORDED_SALE, draw, (a for a in assets if a.sold_on)):
        found.append(Misregistered(Kind.UNRECORDED_SALE, a, replace(a, sold_on=None, proceeds=0)))
    for review in fixed_assets_plan.pick(Kind.REVISION_MISAPPLIED, draw, life_reviews):
        true = next(a for a in assets if a.number == review.asset)
        used = draw.choice([month for month in (review.proposed, None) if month != review.adopted])
        found.append(Misregistered(Kind.REVISION_MISAPPLIED, true, review.applied(true, used)))
    large = (
        bill
        for bill in year_repairs[:6]
        if bill.amount >= capitalization_threshold and bill.dated < plus_days(year_end, -40)
    )
    for bill in fixed_assets_plan.pick(Kind.REPAIR_CAPITALIZED, draw, large):
        group = next(group for group in asset_classes if group.vendor == bill.vendor)
        number = unused_after(
            [a for a in assets if a.bought_on <= bill.dated][-1].number, {a.number for a in assets}
        )
        false = Asset(
            number=number,
            account=group.account,
            description=bill.description,
            vendor=bill.vendor,
            cost=bill.amount,
            bought_on=bill.dated,
            in_service_on=repairs_finished[bill.number],
            life=group.life,
            convention=depreciation_convention,
        )
        found.append(Misregistered(Kind.REPAIR_CAPITALIZED, None, false, bill))
    return found


def fixed_assets_misstatements(
    misregistered_assets: list[Misregistered], true_entry: dict[str, Entry], year_end: date
) -> list[Misstatement]:
    """The entries that put each fault in the ledger."""
    found = []
    for wrong in misregistered_assets:
        asset = wrong.booked or wrong.true
        assert asset
        removed, added = [], []
        if wrong.bill:
            removed.append(true := true_entry[f"bill/{wrong.bill.vendor}/{wrong.bill.number}"])
            account, item = (asset.account, asset.number) if wrong.booked else (Account.REPAIRS, "")
            added.append(
                replace(
                    true, lines=(debit(account, wrong.bill.amount, wrong.bill.vendor, item), true.lines[-1])
                )
            )
        elif wrong.kind is Kind.UNRECORDED_SALE:
            removed.append(true := true_entry[f"disposal/{asset.number}"])
            added.append(
                replace(
                    true,
                    memo="Wire received",
                    lines=(true.lines[0], credit(Account.OTHER_INCOME, true.lines[0].amount)),
                )
            )
        right, taken = (a.depreciated_by(year_end) if a else 0 for a in (wrong.true, wrong.booked))
        lines = (
            debit(Account.DEPRECIATION, taken - right),
            credit(Account.ACCUMULATED_DEPRECIATION, taken - right, item=asset.account.label),
        )
        added.append(
            entry(f"depreciation/{year_end}", year_end, "Assets", f"Depreciation, {year_end:%m/%Y}", *lines)
        )
        cost = abs((wrong.booked.cost if wrong.booked else 0) - (wrong.true.cost if wrong.true else 0))
        amount = cost or (asset.cost if removed else abs(taken - right))
        item = wrong.bill.number if wrong.bill and not wrong.booked else asset.number
        found.append(Misstatement(wrong.kind, item, amount, tuple(removed), tuple(added)))
    return found


def misdated_assets(
    fixed_assets_plan: PlantingPlan,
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
    return fixed_assets_plan.pick("weighing", draw, candidates)
