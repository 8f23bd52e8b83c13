"""Vendors' bills for a lump sum, with no purchase order."""

from datetime import date, timedelta
from typing import NamedTuple

from tieout.company.dates import business_day
from tieout.company.draws import Draw
from tieout.company.field import roster as posts
from tieout.company.field.cases import Stakes
from tieout.company.field.chart import Account
from tieout.company.field.common.buying import BUILDING, CONSULTING, EVENTS, UPKEEP
from tieout.company.field.noise import pick, shares
from tieout.company.field.records.buying import Bill, Habit, Vendor
from tieout.company.field.roster import Roster
from tieout.company.money import Cents


class _Work(NamedTuple):
    account: Account
    description: str
    """On the voucher."""
    jobs: tuple[str, ...]
    """On the vendor's invoice."""


_ADVICE = (
    "Contract review",
    "Systems selection",
    "Pay survey",
    "Policy drafting",
    "Market study",
    "Coaching",
)
_WORKS = {
    CONSULTING: _Work(Account.PROFESSIONAL, "Project fees", _ADVICE),
    EVENTS: _Work(Account.MARKETING, "Trade show", ("Booth space", "Sponsorship", "Exhibit rental")),
    BUILDING: _Work(
        Account.REPAIRS, "Building works", ("Roof repairs", "Repaving", "Window repairs", "Painting")
    ),
    UPKEEP: _Work(Account.REPAIRS, "Equipment work", ("Replace worn parts", "Periodic service")),
}
_IMPROVEMENT = _Work(
    Account.EQUIPMENT, "Equipment work", ("Supply and install a new unit", "Add a second station")
)


def routine_projects(suppliers: list[Vendor], stakes: Stakes, roster: Roster, draw: Draw) -> list[Bill]:
    """Ordinary vendors send lump sums too, so that a lump sum alone says nothing."""
    year, found = stakes.year, []
    for vendor in (vendor for vendor in suppliers if vendor.trade in _WORKS and not vendor.habit):
        own = draw.of(vendor.name)
        for index in range(own.integer(1, 7)):
            day = business_day(year.start + timedelta(own.integer(14, 410)))
            price = round(stakes.least * 0.16 * own.size(0.6))
            bill = _bill(vendor, day, price, pick(own, roster.names(posts.MANAGER)), own.of(index))
            # Work is billed in its own month, and only a bill entered in that year needs no accrual.
            if year.holds(bill.entered_on) == year.holds(day) and bill.entered_on <= year.horizon:
                found.append(bill)
    return found


def odd_projects(suppliers: list[Vendor], stakes: Stakes, roster: Roster, draw: Draw) -> list[Bill]:
    """The bills of those vendors who stand out."""
    year, found = stakes.year, []
    for vendor in (vendor for vendor in suppliers if vendor.habit):
        own = draw.of(vendor.name)
        days, total = _days(vendor.habit, year.start, own), stakes.least * own.uniform(1.3, 2.1)
        approver = roster.one(posts.PRESIDENT).name if vendor.habit == "president" else ""
        approver = approver or own.choice(roster.names(posts.MANAGER))
        for index, (day, share) in enumerate(zip(days, shares(own, len(days), 0.5), strict=True)):
            bill = _bill(vendor, day, round(total * share), approver, own.of(index))
            if vendor.habit == "advance":
                bill.served_to = year.end + timedelta(own.integer(75, 200))
                bill.served_from = bill.served_to - timedelta(own.integer(2, 4))
            found.append(bill)
    return found


def _days(habit: Habit, start: date, draw: Draw) -> list[date]:
    count = {"solo": draw.integer(9, 16), "late": draw.integer(3, 5), "advance": 4}.get(habit, 8)
    first, last = {"late": (372, 400), "advance": (150, 340)}.get(habit, (draw.integer(8, 90), 345))
    return sorted(business_day(start + timedelta(draw.integer(first, last))) for _ in range(count))


def _bill(vendor: Vendor, day: date, price: Cents, approver: str, draw: Draw) -> Bill:
    work = _IMPROVEMENT if vendor.habit == "capital" else _WORKS[vendor.trade]
    return Bill(
        vendor=vendor.id,
        dated=day,
        source=f"#project/{price}",
        entered_on=business_day(day, draw.integer(1, 6)),
        account=work.account,
        description=work.description,
        price=price,
        approved_by=approver,
        served_from=max(day.replace(day=1), day - timedelta(draw.integer(2, 12))),
        served_to=day,
        work=draw.choice(work.jobs),
    )
