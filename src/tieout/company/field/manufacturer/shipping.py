"""Orders, shipments, their freight and their invoices."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import cycle, islice

from tieout.company.dates import business_day, month_end, next_weekday
from tieout.company.draws import Draw
from tieout.company.field import roster as posts
from tieout.company.field.chart import Account
from tieout.company.field.manufacturer.business import CARRIER, PACKER
from tieout.company.field.market import is_ordering, is_withholding
from tieout.company.field.noise import by_id, code, numbered, pick, wobble
from tieout.company.field.postings import Posting
from tieout.company.field.records.buying import Bill, Vendor
from tieout.company.field.records.making import Delivery, Part, Shipment
from tieout.company.field.records.selling import Customer, Invoice
from tieout.company.field.roster import Roster
from tieout.company.field.year import Year
from tieout.company.money import Cents

_A_YEAR = 6_400
_PACKING = {"Cartons": 0.18, "Totes": 0.21, "Crates": 0.26}
"""Its usual weight with the pallet, as a share of the goods'."""
_CHANNELS = ("EDI", "Email", "Portal", "Phone", "Blanket release", "Sales visit", "Kanban")
_SERVICES = {"Standard": 1.0, "Scheduled": 1.0, "Expedite": 1.05}


def demand(
    clientele: list[Customer],
    part_list: list[Part],
    suppliers: list[Vendor],
    planned_revenue: Cents,
    roster: Roster,
    scale: int,
    year: Year,
    draw: Draw,
) -> list[Shipment]:
    """Every order. They run past the last day simulated, so that the plant is still making for them then."""
    carriers = [vendor.id for vendor in suppliers if vendor.trade == CARRIER]
    dealt, usual, found = cycle(draw.shuffled(part_list)), planned_revenue / _A_YEAR / scale, []
    for customer in clientele:
        own = draw.of(customer.id)
        parts, zone = list(islice(dealt, 2 + round(customer.share * 420))), own.integer(1, 5)
        for day in year.days(customer.share * _A_YEAR * scale, own, months_after=5):
            part = own.choice(parts)
            live = not part.last_order_on or day <= part.last_order_on
            if is_ordering(customer, day, year) and (live or (part.revives and day > year.month(12))):
                found.append(_shipment(customer, part, day, usual, zone, pick(own, carriers), roster, own))
    return numbered(found, "INV", lambda shipment: shipment.day, draw)


def _shipment(
    customer: Customer,
    part: Part,
    day: date,
    usual: float,
    zone: int,
    carrier: str,
    roster: Roster,
    draw: Draw,
) -> Shipment:
    service, packing = pick(draw, list(_SERVICES)), pick(draw, list(_PACKING))
    listed = part.new_price if day >= part.repriced_on else part.list_price
    price = round(listed * (1 - customer.discount / 100) * _SERVICES[service] * (1 + wobble(draw, 0.028)))
    quantity = max(4, round(usual * draw.size(0.6) / price / 10)) * 10
    pounds = round(quantity * part.net_pounds * (1 + _PACKING[packing] + wobble(draw, 0.032)))
    freight = round((3_800 + pounds * (3 + 1.4 * zone)) * max(0.4, 1 + wobble(draw, 0.24)))
    return Shipment(
        customer=customer.id,
        part=part.id,
        day=day,
        ordered_on=business_day(day - timedelta(draw.integer(8, 40))),
        order_number=code(draw, "PO"),
        channel=pick(draw, _CHANNELS),
        service=service,
        keyed_by=pick(draw, roster.names(posts.ORDER_CLERK)),
        dock=f"Dock {pick(draw, range(1, 8))}",
        packed_by=pick(draw, roster.names(PACKER)),
        packing=packing,
        carrier=carrier,
        freight_bill=code(draw, "FB-", 9),
        zone=zone,
        destination=customer.site,
        delivered_on=business_day(day, draw.integer(6, 11) if draw.chance(0.03) else draw.integer(1, zone)),
        quantity=quantity,
        price=price,
        pounds=pounds,
        freight=freight,
        price_ordered=price,
        delivered=quantity,
        picked_up_on=day,
        freight_agreed=freight,
        consignee=customer.name,
        lot=code(draw, "L"),
        signed_by=draw.choice(("R. Okafor", "J. Meade", "T. Alvarez", "S. Nguyen", "D. Kowal", "M. Brandt")),
    )


def routine_shipments(demand: list[Shipment], year: Year) -> list[Shipment]:
    """What left by the last day simulated."""
    return [shipment for shipment in demand if shipment.day <= year.horizon]


def booked_invoices(booked_shipments: list[Shipment], clientele: list[Customer], year: Year) -> list[Invoice]:
    """One for each shipment. A customer books it when the goods arrive."""
    customers = by_id(clientele)
    return [
        Invoice(
            id=each.id,
            customer=each.customer,
            day=each.day,
            amount=each.amount,
            withheld=each.withheld or is_withholding(customers[each.customer], each.day, year),
            accepted_on=each.delivered_on,
        )
        for each in booked_shipments
    ]


def sales_postings(booked_shipments: list[Shipment], part_list: list[Part]) -> list[Posting]:
    """Each sale, and its cost at standard."""
    costs = {part.id: part.cost for part in part_list}

    def posted(each: Shipment) -> Iterator[Posting]:
        yield Posting(each.day, "Sales", Account.RECEIVABLES, Account.SALES, each.amount)
        yield Posting(
            each.day, "Sales", Account.STANDARD_COST, Account.FINISHED, each.quantity * costs[each.part]
        )

    return [posting for shipment in booked_shipments for posting in posted(shipment)]


def freight_bills(
    booked_shipments: list[Shipment], booked_deliveries: list[Delivery], year: Year
) -> list[Bill]:
    """A carrier bills each week's loads, and closes its bill at a month's end."""
    loads: list[Shipment | Delivery] = [*booked_shipments, *booked_deliveries]
    owed = Counter[tuple[str, date]]()
    for load in loads:
        owed[load.carrier, min(next_weekday(load.day, 6), month_end(load.day))] += load.freight
    return [
        Bill(
            vendor=carrier,
            dated=business_day(last, 1),
            source=f"#{last}",
            entered_on=business_day(last, 4),
            account=Account.FREIGHT,
            description=f"Loads to {last}",
            price=amount,
            served_from=max(last.replace(day=1), last - timedelta(last.weekday())),
            served_to=last,
        )
        for (carrier, last), amount in owed.items()
        if business_day(last, 4) <= year.horizon
    ]
