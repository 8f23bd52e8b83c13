"""A manufacturer's sales, production and stock."""

from datetime import date

from tieout.binder.field.exports.export import Export, money
from tieout.company.field.noise import by_id
from tieout.company.field.records.making import (
    Delivery,
    Haul,
    Job,
    Material,
    Movement,
    Part,
    Shipment,
    Standard,
    Tag,
)
from tieout.company.field.year import Year


def parts(part_list: list[Part]) -> Export:
    return Export(
        "The item master, bill of material and price list. Metal lb is what a piece takes, and Net lb what "
        "it weighs when made. Hours and Standard cost are a piece's, during the year.",
        part_list,
        {
            "Part": "id", "Description": "description", "Family": "family", "Program": "program",
            "Work center": "work_center", "Metal": "material", "Metal lb": "gross_pounds",
            "Net lb": "net_pounds", "Hours": "hours", "Standard cost": money("cost"),
            "Old list price": money("list_price"), "New list price": money("new_price"),
            "New price from": "repriced_on",
        },
    )  # fmt: skip


def metals(materials: list[Material]) -> Export:
    columns = {"Metal": "id", "Description": "description", "Family": "metal", "Form": "form"}
    return Export("Raw materials.", materials, {**columns, "Standard cost per lb": money("standard")})


def sales(booked_shipments: list[Shipment], year: Year) -> Export:
    return Export(
        "The invoices, one for each shipment.",
        (each for each in booked_shipments if each.day >= year.start),
        {
            "Invoice": "id", "Date": "day", "Customer": "customer", "Customer's order": "order_number",
            "Ordered on": "ordered_on", "Order channel": "channel", "Service": "service",
            "Keyed by": "keyed_by", "Part": "part", "Quantity": "quantity", "Unit price": money("price"),
            "Amount": money("amount"),
        },
    )  # fmt: skip


def shipping_log(booked_shipments: list[Shipment], year: Year) -> Export:
    return Export(
        "How each invoice's goods were packed and sent.",
        (each for each in booked_shipments if each.day >= year.start),
        {
            "Invoice": "id",
            "Dock": "dock",
            "Packed by": "packed_by",
            "Packing": "packing",
            "Freight bill": "freight_bill",
        },
    )


def freight_out(booked_shipments: list[Shipment], year: Year) -> Export:
    return Export(
        "The carriers' data on outbound loads. Weight is gross, with packing.",
        sorted((e for e in booked_shipments if e.day >= year.start), key=lambda each: each.freight_bill),
        {
            "Freight bill": "freight_bill", "Carrier": "carrier", "Zone": "zone",
            "Destination": "destination",
            "Delivered": lambda each: each.delivered_on if each.delivered_on <= year.horizon else "",
            "Weight lb": "pounds", "Charge": money("freight"),
        },
    )  # fmt: skip


def receiving_log(booked_deliveries: list[Delivery], year: Year) -> Export:
    return Export(
        "Metal received. The pounds are those of the supplier's packing list, and are paid for.",
        (each for each in booked_deliveries if each.day >= year.start),
        {
            "Receipt": "id", "Date": "day", "Vendor": "vendor", "Metal": "material", "Order": "order_number",
            "Ordered on": "ordered_on", "Priority": "priority", "Buyer": "buyer", "Door": "dock",
            "Receiver": "receiver", "Packing": "packing", "Pounds": "pounds", "Price per lb": money("price"),
            "Freight bill": "freight_bill",
        },
    )  # fmt: skip


def freight_in(booked_deliveries: list[Delivery], year: Year) -> Export:
    return Export(
        "The carriers' data on inbound loads. Weight is gross, with packing.",
        sorted(
            (each for each in booked_deliveries if each.day >= year.start), key=lambda each: each.freight_bill
        ),
        {
            "Freight bill": "freight_bill",
            "Carrier": "carrier",
            "Weight lb": "gross_pounds",
            "Charge": money("freight"),
        },
    )


def jobs(booked_jobs: list[Job], booked_hauls: list[Haul], year: Year) -> Export:
    bins = {job: haul.id for haul in booked_hauls if haul.day >= year.start for job in haul.jobs}
    return Export(
        "Production orders. Scrap lb is the chips and spoiled pieces that the job logged into a bin.",
        (job for job in booked_jobs if job.id in bins or (job.finished_on or year.start) >= year.start),
        {
            "Job": "id", "Part": "part", "Released": "released_on", "Finished": "finished_on",
            "Shift": "shift", "Line": "machine", "Supervisor": "supervisor", "Storekeeper": "storekeeper",
            "Started": "started", "Good": "good", "Hours": "hours", "Issued lb": "issued",
            "Scrap lb": "offal", "Bin": lambda job: bins.get(job.id, ""),
        },
    )  # fmt: skip


def scrap_sales(booked_hauls: list[Haul], year: Year) -> Export:
    return Export(
        "Bins of scrap sold, from the dealers' checks.",
        (each for each in booked_hauls if each.day >= year.start),
        {
            "Bin": "id", "Date": "day", "Family": "metal", "Dealer": "dealer", "Driver": "driver",
            "Released by": "released_by", "Gate": "yard", "Pounds": "pounds", "Price per lb": money("price"),
            "Amount": money(lambda haul: haul.pounds * haul.price),
        },
    )  # fmt: skip


def stock_movements(movements: list[Movement], on_hand: dict[date, dict[str, int]], year: Year) -> Export:
    opening = [
        Movement(day=year.prior_end, item=item, kind="Opening", reference="", quantity=quantity)
        for item, quantity in on_hand[year.prior_end].items()
    ]
    return Export(
        "The perpetual record, in pieces and pounds, before the count's adjustments.",
        [*opening, *(each for each in movements if each.day >= year.start)],
        {"Date": "day", "Item": "item", "Movement": "kind", "Reference": "reference", "Quantity": "quantity"},
    )


def stock_listing(booked_tags: list[Tag]) -> Export:
    return Export(
        "The year-end count as it was keyed and priced. The ledger was adjusted to it.",
        booked_tags,
        {
            "Tag": "id", "Item": "item", "Zone": "zone", "Team": "team", "Method": "method",
            "Keyed by": "keyed_by", "Book quantity": "book", "Listed quantity": "listed",
            "Unit cost": money("cost"), "Value": money(lambda tag: tag.listed * tag.cost),
        },
    )  # fmt: skip


def cost_roll(booked_standards: list[Standard], part_list: list[Part]) -> Export:
    known = by_id(part_list)
    return Export(
        "The standards as they were revised at the year end, to price the closing stock.",
        booked_standards,
        {
            "Part": "id", "Revised by": "revised_by", "Reason": "reason",
            "Metal cost": money("material_cost"),
            "Old standard cost": money(lambda each: known[each.id].cost), "New standard cost": money("cost"),
        },
    )  # fmt: skip
