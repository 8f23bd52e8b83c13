"""Vendors, and their bills for supplies and services."""

from collections.abc import Iterator
from datetime import date, timedelta

from tieout.company.dates import business_day
from tieout.company.draws import Draw
from tieout.company.field import roster as posts
from tieout.company.field.chart import Account
from tieout.company.field.common.setting import Budget
from tieout.company.field.directory import Directory
from tieout.company.field.noise import code, grouped, pick, shares, wobble
from tieout.company.field.records.buying import Bill, Habit, Trade, Vendor
from tieout.company.field.roster import Roster
from tieout.company.field.year import Year
from tieout.company.money import Cents

CONSULTING, BUILDING, UPKEEP, EVENTS = "Consulting", "Building services", "Equipment service", "Marketing"
LANDLORD, INSURER, LICENSOR, DEALER = "Landlord", "Insurance", "Software licenses", "Equipment dealer"
BENEFITS = "Benefit plans"
_OFFICE = (
    Trade(
        "Supplies", ("Office Products", "Supply", "Paper", "Safety Supply"), 16, Account.SUPPLIES, 0.17,
        ("Office supplies/case/64", "Safety gloves/case/118", "Toner/each/142", "Forms and labels/box/58"),
    ),
    Trade(
        "IT services", ("Networks", "Data Services", "Technology", "Cloud"), 12, Account.SOFTWARE, 0.18,
        ("Help desk/hour/95", "Hosting/server-month/310", "Network support/hour/135"),
    ),
    Trade(
        CONSULTING, ("Advisors", "Consulting", "Associates", "Law Group"), 12, Account.PROFESSIONAL, 0.2,
        ("Advisory work/hour/210", "Training/day/1150", "Compliance review/hour/175"),
        ("solo", "solo", "solo", "late", "late", "late"),
    ),
    Trade(
        EVENTS, ("Media", "Creative", "Expositions", "Printing"), 12, Account.MARKETING, 0.18,
        ("Advertising/insertion/420", "Design work/hour/110", "Printed matter/thousand/260"),
        ("advance", "advance", "advance"),
    ),
    Trade(
        BUILDING, ("Builders", "Facility Services", "Mechanical", "Grounds"), 12, Account.REPAIRS, 0.15,
        ("Cleaning/hour/34", "Building repairs/hour/92", "Grounds work/hour/55"),
        ("president", "president"),
    ),
    Trade(
        UPKEEP, ("Technical Services", "Systems Service", "Field Service"), 8, Account.REPAIRS, 0.12,
        ("Service call/hour/128", "Replacement parts/each/340"),
        ("capital", "capital", "capital"),
    ),
    Trade(LANDLORD, ("Properties", "Realty"), 3, Account.LEASE_LIABILITY, terms=0),
    Trade(INSURER, ("Mutual", "Casualty"), 2, Account.INSURANCE, terms=15),
    Trade(LICENSOR, ("Software", "Applications"), 3, Account.SOFTWARE),
    Trade(DEALER, ("Equipment", "Machinery Sales"), 5, Account.EQUIPMENT),
    Trade(BENEFITS, ("Health Plans",), 1, Account.BENEFITS, terms=10),
)  # fmt: skip


def trades(industry_trades: list[Trade]) -> list[Trade]:
    """Every category of vendor."""
    return [*_OFFICE, *industry_trades]


def suppliers(
    trades: list[Trade], roster: Roster, year: Year, directory: Directory, draw: Draw
) -> list[Vendor]:
    """The vendors as the books have them."""
    plain: Habit = ""
    seats = [(trade, habit) for trade in trades for habit in (*[plain] * trade.vendors, *trade.habits)]
    found = []
    for index, (trade, habit) in enumerate(seats):
        own, name = draw.of(index), directory.company("vendor", index, trade.styles)
        age = own.integer(10, 500) if own.chance(0.3) else own.integer(500, 5_000)
        found.append(
            Vendor(
                id="",
                name=name,
                trade=trade.name,
                habit=habit,
                address=directory.address(name, local=bool(habit) or own.chance(0.5)),
                tax_id=f"{own.integer(20, 88)}-{code(own, '', 7)}",
                terms=trade.terms,
                method="ACH" if own.chance(0.6) else "Check",
                bank_account=directory.account(name),
                created_on=business_day(year.first_day - timedelta(age + 370)),
                created_by=pick(own, roster.names(posts.PAYABLES_CLERK)),
                owner=directory.person(f"{name}/owner"),
                owner_address=directory.address(f"{name}/owner", local=True),
            )
        )
    found.sort(key=lambda vendor: (vendor.created_on, vendor.name))
    for number, vendor in enumerate(found):
        vendor.id = f"V-{2000 + number * 5 + draw.of(vendor.name).integer(0, 4)}"
    return found


def service_bills(
    trades: list[Trade],
    suppliers: list[Vendor],
    budget: Budget,
    plant_services: Cents,
    roster: Roster,
    scale: int,
    year: Year,
    draw: Draw,
) -> list[Bill]:
    """Routine orders. A vendor's price for a thing drifts up over the year, and varies by order."""
    by_trade, found = grouped(suppliers, lambda vendor: vendor.trade), list[Bill]()
    for trade in (trade for trade in trades if trade.share):
        vendors = [vendor for vendor in by_trade[trade.name] if not vendor.habit]
        spend = trade.share * (plant_services if trade.account < Account.SALARIES else budget.services * 0.6)
        for vendor, share in zip(vendors, shares(draw.of(trade.name), len(vendors), 0.6), strict=True):
            own = draw.of(vendor.name)
            count = max(8.0, spend * share / scale / 110_000) * scale
            found += _orders(vendor, trade, spend * share / count, list(year.days(count, own)), roster, own)
    return [bill for bill in found if bill.entered_on <= year.horizon]


def _orders(
    vendor: Vendor, trade: Trade, usual: float, days: list[date], roster: Roster, draw: Draw
) -> Iterator[Bill]:
    offerings = [(text.split("/"), draw.size(0.15)) for text in draw.sample(trade.offerings, 2)]
    for index, day in enumerate(days):
        (description, unit, dollars), level = draw.choice(offerings)
        drift = 1 + 0.03 * (day - days[0]).days / 365
        price = round(float(dollars) * level * 100 * drift * (1 + wobble(draw, 0.11)))
        dated = business_day(day, draw.integer(0, 5))
        yield Bill(
            vendor=vendor.id,
            dated=dated,
            source=f"#{index}",
            entered_on=business_day(dated, draw.integer(1, 9)),
            account=trade.account,
            description=description,
            quantity=float(max(1, round(usual * draw.size(0.6) / price))),
            unit=unit,
            price=price,
            approved_by=pick(draw, roster.names(posts.MANAGER)),
            ordered=True,
            price_ordered=price,
            served_from=max(day.replace(day=1), day - timedelta(draw.integer(0, 6))),
            served_to=day,
        )
