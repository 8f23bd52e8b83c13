"""The papers of a manufacturer's loads, jobs and stock."""

from datetime import timedelta

from tieout.binder.field.evidence.records import Records
from tieout.binder.field.statement import Statement
from tieout.binder.paper import InkStamp, Number, Signature
from tieout.company.dates import month_end
from tieout.company.field.records.making import Delivery, Haul, Job, Material, Part, Shipment, Standard, Tag
from tieout.english import long_date


def customer_order(records: Records, reference: str) -> Statement:
    shipment = records.one(Shipment, reference)
    (customer, issuer), part = records.customer(shipment.customer), records.one(Part, shipment.part)
    return Statement(
        title="Purchase order",
        issuer=issuer,
        to=records.client,
        dated=shipment.ordered_on,
        facts={
            "Order": shipment.order_number,
            "Part": part.id,
            "Description": part.description,
            "Quantity": Number(shipment.quantity),
            "Unit price": shipment.price_ordered,
            "Order total": shipment.price_ordered * shipment.quantity,
            "Service": shipment.service,
            "Ship to": customer.site if shipment.held_for == "shipper" else shipment.destination,
        },
        text=["FOB shipping point, freight prepaid. The unit price is firm, and includes every surcharge."],
        signed=Signature(customer.contact, "Purchasing"),
    )


def delivery_receipt(records: Records, reference: str) -> Statement:
    shipment = records.one(Shipment, reference)
    (customer, _), part = records.customer(shipment.customer), records.one(Part, shipment.part)
    held = shipment.held_for == "shipper"
    return Statement(
        title="Bill of lading and delivery receipt",
        issuer=records.vendor(shipment.carrier)[1],
        to=records.client,
        dated=shipment.delivered_on,
        facts={
            "Freight bill": shipment.freight_bill,
            "Shipper's invoice": shipment.id,
            "Picked up": shipment.picked_up_on,
            "Delivered": shipment.delivered_on,
            "Consignee": shipment.consignee,
            "Ship to": shipment.destination,
            "To the order of": records.client.name if held else customer.name,
            "Part": part.id,
            "Lot": shipment.lot,
            "Pieces counted on delivery": Number(shipment.delivered),
            "Gross weight (lb)": Number(shipment.pounds),
            "Of which packing (lb)": Number(round(shipment.pounds - shipment.delivered * part.net_pounds)),
            "Agreed charge, all in": shipment.freight_agreed,
        },
        signed=Signature(shipment.signed_by, "For the consignee"),
    )


def supplier_quote(records: Records, reference: str) -> Statement:
    lot = records.one(Delivery, reference)
    return Statement(
        title="Quotation, accepted",
        issuer=records.vendor(lot.vendor)[1],
        to=records.client,
        dated=lot.ordered_on,
        facts={
            "Your order": lot.order_number,
            "Metal": records.one(Material, lot.material).description,
            "Pounds": Number(lot.pounds),
            "Price per lb": lot.price_quoted,
            "Priority": lot.priority,
        },
        text=["The price is firm for this order. It includes alloy and rush surcharges, and not freight."],
        stamp=InkStamp("Accepted", lot.ordered_on, lot.buyer),
    )


def weight_ticket(records: Records, reference: str) -> Statement:
    lot = records.one(Delivery, reference)
    return Statement(
        title="Certified weight ticket",
        issuer=records.vendor(lot.carrier)[1],
        to=records.client,
        dated=lot.day,
        facts={
            "Freight bill": lot.freight_bill,
            "Shipper": records.vendor(lot.vendor)[0].name,
            "Consignee's order": lot.order_number,
            "Metal": records.one(Material, lot.material).description,
            "Heat": lot.heat,
            "Gross (lb)": Number(lot.gross_pounds),
            "Packing, weighed empty (lb)": Number(lot.gross_pounds - lot.net_pounds),
            "Net metal (lb)": Number(lot.net_pounds),
        },
        stamp=InkStamp("Received", lot.day, lot.receiver),
    )


def job_traveler(records: Records, reference: str) -> Statement:
    job = records.one(Job, reference)
    status = f"Finished {long_date(job.finished_on)}" if job.finished_on else "In process"
    if job.scrapped_on:
        status = f"Failed first inspection. The whole lot was scrapped on {long_date(job.scrapped_on)}"
    elif job.stalled and not job.finished_on:
        status = "On hold for the customer's release. All pieces were on the floor at the year-end count"
    return Statement(
        title="Job traveler",
        issuer=records.client,
        dated=job.released_on,
        facts={
            "Job": job.id,
            "Part": job.part,
            "Heat": job.heat,
            "Line": job.machine,
            "Metal weighed in at the machine (lb)": Number(job.loaded),
            "Metal returned to stores (lb)": Number(0),
            "Pieces started": Number(job.started),
            "Good pieces": Number(job.good),
            "Status": status,
        },
        signed=Signature(job.supervisor, "Shift supervisor"),
    )


def scrap_ticket(records: Records, reference: str) -> Statement:
    haul = records.one(Haul, reference)
    net = haul.pounds + haul.cash_pounds
    return Statement(
        title="Scale ticket and settlement",
        issuer=records.party(haul.dealer),
        to=records.client,
        dated=haul.day,
        facts={
            "Bin": haul.id,
            "Metal": haul.metal,
            "Weighed (lb)": Number(haul.gross_pounds),
            "Docked for oil and dirt (lb)": Number(haul.gross_pounds - net),
            "Bought (lb)": Number(net),
            "Price per lb": haul.price,
            "Settlement": net * haul.price,
            "By check": haul.pounds * haul.price,
            "In cash, at the scale": haul.cash_pounds * haul.price,
        },
        signed=Signature(haul.driver, "Driver"),
    )


def count_sheet(records: Records, reference: str) -> Statement:
    tag = records.one(Tag, reference)
    return Statement(
        title="Count tag",
        issuer=records.client,
        dated=records.terms.year_end,
        facts={
            "Tag": tag.id,
            "Item": tag.item,
            "Zone": tag.zone,
            "Method": tag.method,
            "First count": Number(tag.counted),
            "Second count": Number(tag.counted),
        },
        text=["The plant was closed for the count. Goods that had been billed were not counted."],
        signed=Signature(tag.counted_by, tag.team),
    )


def part_file(records: Records, reference: str) -> Statement:
    part, standard, end = (
        records.one(Part, reference),
        records.one(Standard, reference),
        records.terms.year_end,
    )
    program = "In production"
    if part.last_order_on and part.discontinued:
        notice = long_date(part.last_order_on + timedelta(20))
        program = (
            f"Cancelled by notice of {notice}. The customer owes nothing, and the stock may not be resold"
        )
    elif part.last_order_on:
        program = (
            f"Paused. The customer is bound to take all stock at list price by {long_date(month_end(end, 9))}"
        )
    return Statement(
        title="Engineering file",
        issuer=records.client,
        dated=end,
        facts={
            "Part": part.id,
            "Description": part.description,
            "Metal": part.material,
            "Metal per piece (lb)": Number(part.gross_pounds, 2),
            "Work center": part.work_center,
            "Approved routing, hours per 100 pieces": Number(standard.routed_hundredths / 100, 2),
            "Routing in force from": end - timedelta(45),
            "Program": part.program,
            "State of the program": program,
        },
        signed=Signature(standard.revised_by, "Engineer"),
    )
