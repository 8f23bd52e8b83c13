"""Oddities in prices, weights, freight and the last shipments of the year."""

from collections.abc import Callable
from datetime import timedelta

from tieout.company.dates import business_day
from tieout.company.draws import Draw
from tieout.company.field.cases import Case, Correction, Edit, Item, Stakes, add, as_booked, case, put
from tieout.company.field.catalogue import purchases, revenue
from tieout.company.field.chart import Account
from tieout.company.field.cohorts import Flow, Shift, diffuse
from tieout.company.field.directory import Directory
from tieout.company.field.noise import by_id, grouped
from tieout.company.field.records.making import Part, Shipment
from tieout.company.field.records.selling import Customer, Invoice
from tieout.company.field.traits import Traits, by_calendar, by_fifth, lag, one_of_several
from tieout.company.field.year import Year


def shipment_flow(
    routine_shipments: list[Shipment], part_list: list[Part], clientele: list[Customer], year: Year
) -> Flow[Shipment]:
    """The traits by which shipments can be grouped."""
    parts = by_id(part_list)
    traits: dict[str, Callable[[Shipment], str]] = {
        "Order channel": lambda shipment: shipment.channel,
        "Keyed by": lambda shipment: shipment.keyed_by,
        "Dock": lambda shipment: shipment.dock,
        "Packed by": lambda shipment: shipment.packed_by,
        "Carrier": lambda shipment: shipment.carrier,
        "Family": lambda shipment: parts[shipment.part].family,
    }
    customers = by_id(clientele)
    unlisted: Traits[Shipment] = {
        **by_calendar("Date", lambda shipment: shipment.day),
        "The time from order to invoice": lambda each: lag(each.ordered_on, each.day, 13, 35),
        "The invoice": one_of_several(
            routine_shipments, lambda s: (s.customer, s.day), "to its customer that day"
        ),
        "Quantity": lambda each: "a multiple of 50" * (not each.quantity % 50),
        "The pieces billed": by_fifth(routine_shipments, lambda each: each.quantity),
        "The part's price": lambda each: (
            "under 60 days old" * (0 <= (each.day - parts[each.part].repriced_on).days < 60)
        ),
        "The customer": lambda each: (
            "under three years old" * ((year.end - customers[each.customer].since).days < 1_096)
        ),
    }
    return Flow(routine_shipments, lambda shipment: shipment.day, traits, fewest=150, unlisted=unlisted)


def price_above_order(shipment_flow: Flow[Shipment], stakes: Stakes, draw: Draw) -> list[Case]:
    """Cohorts with higher prices."""

    def item(each: Shipment, rate: float) -> Item:
        extra = round(each.price * rate)
        guilty, booked = add(each, price_ordered=-extra), add(each, price=extra, price_ordered=extra)
        return Item(each.id, extra * each.quantity, [("customer_order", each.id)], [guilty], [booked])

    shift = Shift[Shipment](lambda each: each.amount, (0.026, 0.036), item)
    return diffuse(revenue.PRICE_ABOVE_ORDER, shipment_flow, shift, stakes, draw)


def short_shipped(
    shipment_flow: Flow[Shipment], part_list: list[Part], stakes: Stakes, draw: Draw
) -> list[Case]:
    """Cohorts that weigh less."""
    parts = by_id(part_list)

    def item(each: Shipment, rate: float) -> Item:
        short = round(each.quantity * rate)
        lighter = add(each, pounds=-round(short * parts[each.part].net_pounds))
        papers = [("delivery_receipt", each.id)]
        return Item(each.id, short * each.price, papers, [add(each, delivered=-short)], [lighter])

    shift = Shift[Shipment](lambda each: each.amount, (0.03, 0.04), item)
    return diffuse(revenue.SHORT_SHIPPED, shipment_flow, shift, stakes, draw)


def freight_overbilled(shipment_flow: Flow[Shipment], stakes: Stakes, draw: Draw) -> list[Case]:
    """Cohorts with dearer freight."""

    def item(each: Shipment, rate: float) -> Item:
        extra = round(each.freight * rate)
        guilty, booked = add(each, freight_agreed=-extra), add(each, freight=extra, freight_agreed=extra)
        return Item(each.id, extra, [("delivery_receipt", each.id)], [guilty], [booked], [each.freight_bill])

    shift = Shift[Shipment](lambda each: each.freight, (0.27, 0.36), item)
    return diffuse(purchases.FREIGHT_OVERBILLED, shipment_flow, shift, stakes, draw)


def _invoice(shipment: Shipment, **values: object) -> Edit:
    return Edit(Invoice, shipment.id, values, adds=False)


def _cost(shipments: list[Shipment], parts: dict[str, Part]) -> Correction:
    cost = sum(each.quantity * parts[each.part].cost for each in shipments)
    return Correction(Account.FINISHED, Account.STANDARD_COST, cost)


def parked_goods(
    routine_shipments: list[Shipment],
    clientele: list[Customer],
    part_list: list[Part],
    stakes: Stakes,
    directory: Directory,
    draw: Draw,
) -> list[Case]:
    """Customers whose late orders went to a warehouse nearby. One of them pays."""
    customers, end = by_id(clientele), stakes.year.end
    late = (each for each in routine_shipments if 12 <= (end - each.day).days <= 50)
    lots = [own[-14:] for own in grouped(late, lambda each: each.customer).values()]
    fitting = [own for own in lots if sum(each.amount for each in own) > stakes.least * 1.3]
    found = []
    for index, shipments in enumerate(draw.sample(fitting, 3)):
        customer = customers[shipments[0].customer]
        warehouse = directory.company("other", 130 + index, ("Warehousing", "Storage", "Logistics"))
        place, items = directory.address(warehouse, local=True), []
        for each in shipments:
            papers = [
                ("delivery_receipt", each.id),
                ("customer_order", each.id),
                ("confirmation", customer.id),
            ]
            sent = put(each, destination=place, consignee=warehouse, held_for="customer", withheld=index > 0)
            guilty = [put(each, held_for="shipper"), _invoice(each, accepted_on=None)]
            items.append(Item(each.id, each.amount, papers, guilty, [sent]))
        offsets = [_cost(shipments, by_id(part_list))]
        found.append(
            case(
                revenue.PARKED_GOODS,
                customer.name,
                items,
                party=customer.id,
                explained=not index,
                offsets=offsets,
            )
        )
    return found


def early_cutoff(
    routine_shipments: list[Shipment], part_list: list[Part], stakes: Stakes, draw: Draw
) -> list[Case]:
    """The docks whose last loads of the year were slow to arrive."""
    end = stakes.year.end
    last = (each for each in routine_shipments if 0 <= (end - each.day).days <= 6)
    docks = [own for own in grouped(last, lambda each: each.dock).values() if len(own) >= 7]
    fitting = [own for own in docks if stakes.least * 1.2 < sum(each.amount for each in own) < stakes.most]
    found = []
    for shipments in draw.sample(fitting, 2):
        items = []
        for each in shipments:
            own = draw.of(each.id)
            left = business_day(end + timedelta(1), own.integer(2, 5))
            slow = put(each, delivered_on=business_day(left, own.integer(1, each.zone)))
            papers = [("delivery_receipt", each.id)]
            items.append(Item(each.id, each.amount, papers, [put(each, picked_up_on=left)], [slow]))
        label = f"The last week's loads from {shipments[0].dock}"
        found.append(case(revenue.EARLY_CUTOFF, label, items, offsets=[_cost(shipments, by_id(part_list))]))
    return found


def booked_shipments(
    routine_shipments: list[Shipment],
    price_above_order: list[Case],
    short_shipped: list[Case],
    freight_overbilled: list[Case],
    parked_goods: list[Case],
    early_cutoff: list[Case],
) -> list[Shipment]:
    """As they were billed and weighed."""
    patterns = price_above_order, short_shipped, freight_overbilled, parked_goods, early_cutoff
    return as_booked(routine_shipments, *patterns)
