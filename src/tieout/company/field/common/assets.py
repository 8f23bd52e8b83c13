"""Fixed assets, leases and prepaid contracts."""

from collections.abc import Iterator
from datetime import date, timedelta

from tieout.company.dates import business_day, month_end, months_between
from tieout.company.draws import Draw
from tieout.company.facts import fact
from tieout.company.field import roster as posts
from tieout.company.field.chart import Account
from tieout.company.field.common import buying
from tieout.company.field.directory import Directory
from tieout.company.field.noise import cents, code, grouped, numbered, pick, shares, wobble
from tieout.company.field.plant import AssetClass
from tieout.company.field.postings import Posting, brought_forward
from tieout.company.field.records.buying import Bill, Vendor, Voucher
from tieout.company.field.records.people import Employee
from tieout.company.field.records.treasury import Asset, Lease, Prepaid
from tieout.company.field.roster import Roster
from tieout.company.field.year import Year
from tieout.company.money import Cents, rounded
from tieout.priors.model import IndustryPriors

_ASSETS = 260
_LOCATIONS = ("Main building", "North bay", "South bay", "Annex", "Second floor", "Yard")
_FUNDING = ("Cash", "Term loan", "Revolver", "Vendor's terms")


def plant_cost(priors: IndustryPriors, planned_revenue: Cents, draw: Draw) -> Cents:
    """What the fixed assets cost, before the year's additions."""
    return round(draw.statistic(priors.plant_to_revenue) * planned_revenue)


def _asset(
    kind: AssetClass, description: str, day: date, cost: Cents, roster: Roster, year: Year, draw: Draw
) -> Asset:
    """Depreciation is straight-line from the month after an asset enters service."""

    def by(end: date) -> Cents:
        return cost * min(kind.months, max(0, months_between(day, end))) // kind.months

    charge = by(year.end) - by(year.prior_end)
    return Asset(
        description=description,
        category=kind.name,
        location=pick(draw, _LOCATIONS),
        reviewed_by=pick(draw, roster.names(posts.MANAGER)),
        funding=pick(draw, _FUNDING),
        serial=code(draw, draw.choice("ABKMSX"), 7),
        in_service=day,
        months=kind.months,
        cost=cost,
        brought_forward=by(year.prior_end),
        last_year=by(year.prior_end) - by(month_end(year.prior_end, -12)),
        depreciation=charge,
        depreciation_due=charge,
        account=kind.account,
    )


def older_assets(
    asset_classes: list[AssetClass], plant_cost: Cents, roster: Roster, year: Year, draw: Draw
) -> list[Asset]:
    """The register as the year opens. A review of lives moves most charges a little, and some a lot."""
    found = []
    for index, share in enumerate(shares(draw.of("shares"), _ASSETS, 0.55)):
        own = draw.of(index)
        kind = pick(own, asset_classes)
        day = business_day(year.start - timedelta(own.integer(20, kind.months * 29)))
        asset = _asset(kind, own.choice(kind.things), day, round(plant_cost * share), roster, year, own)
        if asset.is_under_review:
            reviewed = round(asset.depreciation * (1 + wobble(own, 0.13)))
            asset.depreciation = asset.depreciation_due = reviewed
        found.append(asset)
    return numbered(found, "FA", lambda asset: asset.in_service, draw)


def equipment_bills(
    asset_classes: list[AssetClass], suppliers: list[Vendor], plant_cost: Cents, year: Year, draw: Draw
) -> list[Bill]:
    """The year's new equipment."""
    dealers = [vendor for vendor in suppliers if vendor.trade == buying.DEALER]
    found = []
    for index, share in enumerate(shares(draw.of("shares"), 24, 0.7)):
        own = draw.of(index)
        day = business_day(year.start + timedelta(own.integer(3, 340)))
        thing = own.choice(pick(own, asset_classes).things)
        bill = _bill(own.choice(dealers).id, day, Account.EQUIPMENT, thing, round(plant_cost * 0.09 * share))
        bill.source, bill.work = f"#{index}", "Supply and install a new unit"
        found.append(bill)
    return found


def _bill(vendor: str, day: date, account: Account, description: str, amount: Cents) -> Bill:
    return Bill(
        vendor=vendor,
        dated=day,
        source=f"#{description}",
        entered_on=day,
        account=account,
        description=description,
        price=amount,
        served_from=day,
        served_to=day,
    )


def additions(
    booked_vouchers: list[Voucher],
    older_assets: list[Asset],
    asset_classes: list[AssetClass],
    roster: Roster,
    year: Year,
    draw: Draw,
) -> list[Asset]:
    """An asset for each voucher that was capitalized."""
    classes = {thing: kind for kind in asset_classes for thing in kind.things}
    last = int(older_assets[-1].id.removeprefix("FA-"))
    found = []
    for number, each in enumerate((v for v in booked_vouchers if v.account is Account.EQUIPMENT), last + 1):
        kind = classes.get(each.description, asset_classes[0])
        asset = _asset(kind, each.description, each.entered_on, each.amount, roster, year, draw.of(each.id))
        asset.id, asset.voucher = f"FA-{number}", each.id
        found.append(asset)
    return found


@fact
def lease_schedule(
    suppliers: list[Vendor],
    planned_revenue: Cents,
    client_address: str,
    year: Year,
    directory: Directory,
    draw: Draw,
) -> list[Lease]:
    """Operating leases under ASC 842: a level cost, and a liability at the present value of the rent."""
    landlords = [vendor for vendor in suppliers if vendor.trade == buying.LANDLORD]
    found = []
    for index, (landlord, share) in enumerate(zip(landlords, (0.0065, 0.002, 0.0012), strict=True)):
        own = draw.of(index)
        months, rate = own.choice((84, 96, 120)), own.integer(22, 30) / 400
        elapsed, rent = own.integer(6, months - 40), rounded(planned_revenue * share / 12, 50)
        rents = [rent]
        for month in range(1, months):
            rents.append(cents(rents[-1] * 1.03) if month % 12 == 0 else rents[-1])
        owed = [0] * (months + 1)
        for month in reversed(range(months)):
            owed[month] = rents[month] + cents(owed[month + 1] / (1 + rate / 12))
        level, ahead = sum(rents) // months, range(elapsed, elapsed + 14)
        found.append(
            Lease(
                id=f"L-{index + 1}",
                premises=directory.address(f"lease/{index}", local=True) if index else client_address,
                landlord=landlord.id,
                start=year.month(-elapsed),
                months=months,
                rent=rent,
                discount_rate=rate,
                opening_asset=owed[elapsed] - (level * elapsed - sum(rents[:elapsed])),
                opening_liability=owed[elapsed],
                monthly_cost=level,
                payments=[rents[month] for month in ahead],
                interest=[owed[month + 1] - owed[month] + rents[month] for month in ahead],
                due_next_year=owed[elapsed + 12] - owed[elapsed + 24],
            )
        )
    return found


def prepaid_contracts(
    suppliers: list[Vendor], planned_revenue: Cents, year: Year, draw: Draw
) -> list[Prepaid]:
    """Insurance and licenses, each paid for a year ahead."""
    covers = {
        buying.INSURER: (
            Account.INSURANCE,
            0.0035,
            ("Property and liability cover", "Umbrella and cyber cover"),
        ),
        buying.LICENSOR: (Account.SOFTWARE, 0.0012, ("Accounting system", "Payroll system", "Sales system")),
    }
    vendors, found = grouped(suppliers, lambda vendor: vendor.trade), []
    for trade, (account, share, descriptions) in covers.items():
        for vendor, description in zip(vendors[trade], descriptions, strict=True):
            own = draw.of(description)
            month, amount = own.integer(2, 11), planned_revenue * share * own.size(0.25)
            for start, price in ((month - 12, amount), (month, amount * own.uniform(1.02, 1.1))):
                found.append(
                    Prepaid(
                        vendor=vendor.id,
                        description=description,
                        account=account,
                        start=year.month(start),
                        amount=rounded(price, 1),
                    )
                )
    return found


def contract_bills(
    lease_schedule: list[Lease],
    prepaid_contracts: list[Prepaid],
    staff: list[Employee],
    suppliers: list[Vendor],
    year: Year,
) -> list[Bill]:
    """Rent, renewals, and the health plan, of which employees pay a third."""
    return [*_rent(lease_schedule, year), *_renewals(prepaid_contracts), *_premiums(staff, suppliers, year)]


def _rent(leases: list[Lease], year: Year) -> Iterator[Bill]:
    for lease in leases:
        for month, rent in enumerate(lease.payments):
            bill = _bill(
                lease.landlord, year.month(month), Account.LEASE_LIABILITY, f"Rent, {lease.id}", rent
            )
            bill.served_to, bill.site = month_end(bill.dated), lease.premises
            yield bill


def _renewals(contracts: list[Prepaid]) -> Iterator[Bill]:
    for each in contracts:
        bill = _bill(each.vendor, each.start, Account.PREPAID, each.description, each.amount)
        bill.served_to = month_end(each.start, 11)
        yield bill


def _premiums(staff: list[Employee], suppliers: list[Vendor], year: Year) -> Iterator[Bill]:
    plan = next(vendor for vendor in suppliers if vendor.trade == buying.BENEFITS)
    for day in map(year.month, range(-3, 14)):
        weekly = sum(each.benefits for each in staff if each.hired <= day <= (each.left or day))
        bill = _bill(plan.id, day, Account.BENEFITS, "Health plan", weekly * 13)
        bill.served_to = month_end(day)
        yield bill


def asset_postings(
    booked_assets: list[Asset], lease_schedule: list[Lease], prepaid_contracts: list[Prepaid], year: Year
) -> list[Posting]:
    """What was brought forward, and each month's depreciation, lease cost and prepaid expense."""
    found, opened = list[Posting](), year.prior_end
    for asset in booked_assets:
        if not asset.voucher:
            found.append(brought_forward(opened, Account.EQUIPMENT, asset.cost))
            found.append(brought_forward(opened, Account.ACCUMULATED, -asset.brought_forward))
        ends = [end for end in year.month_ends if end > month_end(asset.in_service)]
        for at, end in enumerate(ends):
            part = asset.depreciation * (at + 1) // len(ends) - asset.depreciation * at // len(ends)
            found.append(Posting(end, "Close", asset.account, Account.ACCUMULATED, part, "Depreciation"))
    for lease in lease_schedule:
        found.append(brought_forward(opened, Account.RIGHT_OF_USE, lease.opening_asset))
        found.append(brought_forward(opened, Account.LEASE_LIABILITY, -lease.opening_liability))
        for end, interest in zip(year.month_ends, lease.interest, strict=False):
            parts = {Account.LEASE_LIABILITY: interest, Account.RIGHT_OF_USE: lease.monthly_cost - interest}
            found += [Posting(end, "Close", Account.LEASE_COST, a, n, "Lease cost") for a, n in parts.items()]
    for each in prepaid_contracts:
        for end in (month_end(each.start, later) for later in range(12)):
            used = each.used_by(end) - each.used_by(month_end(end, -1))
            found.append(Posting(end, "Close", each.account, Account.PREPAID, used, "Prepaids used"))
    return found
