"""The papers of a purchase: the order, the invoice, the freight, a return, the wire and the statement."""

from datetime import date

from tieout.binder.paper import Fields, Number, Paper, Signature, Table, To, one
from tieout.company.cycles.disbursements import Payment
from tieout.company.cycles.materials import Delivery
from tieout.company.cycles.returns import VendorReturn
from tieout.company.cycles.services import Service
from tieout.company.documents import Document
from tieout.company.names import Names
from tieout.company.trade import Bill


def vendor_invoice(
    document: Document,
    filed_bills: list[Bill],
    misprinted_terms: list[str],
    deliveries: list[Delivery],
    services: list[Service],
    project: Service,
    client: str,
) -> Paper:
    bill = one(filed_bills, number=document.subject)
    yield To(client, "Bill to")
    if loads := [one(deliveries, number=part.report) for part in bill.goods]:
        origin = (loads[0].fob == "FOB shipping point") != (bill.vendor in misprinted_terms)
        terms = "FOB shipping point" if origin else "FOB destination"
        yield Fields({"Invoice": bill.number, "Terms": terms, "Due": bill.due_on})
        rows = [(d.purchase_order, d.description, Number(d.quantity), d.unit_price, d.amount) for d in loads]
        yield Table(["Order", "Description", "Quantity", "Price", "Amount"], rows, total=["Amount"])
    else:
        periods = {
            (s.vendor, s.number): {"Supplied from": s.first_day, "Supplied to": s.last_day}
            for s in [*services, project]
        }
        when = periods.get((bill.vendor, bill.number), {"Supplied on": bill.dated})
        yield Fields({"Invoice": bill.number, **when, "Due": bill.due_on})
        yield Table(["Description", "Amount"], [(bill.description, bill.amount)], total=["Amount"])


def purchase_order(document: Document, deliveries: list[Delivery], names: Names) -> Paper:
    d = one(deliveries, purchase_order=document.subject)
    return [
        To(d.vendor, "Vendor"),
        Fields({"Order": d.purchase_order, "Terms": d.fob}),
        Table(
            ["Description", "Quantity", "Price", "Amount"],
            [(d.description, Number(d.quantity), d.unit_price, d.amount)],
        ),
        "By accepting this order, the vendor agrees that its terms prevail over any on the vendor's own "
        "forms.",
        Signature(names.person(f"{d.vendor}/sales"), "accepted for the vendor"),
    ]


def freight_bill(document: Document, deliveries: list[Delivery], client: str, names: Names) -> Paper:
    d = one(deliveries, purchase_order=document.subject)
    return [
        To(client, "Consignee"),
        Fields({"Order": d.purchase_order, "Picked up": d.shipped_on, "Delivered": d.received_on}),
        Table(["Shipper", "Goods", "Quantity"], [(d.vendor, d.description, Number(d.quantity))]),
        Signature(names.person("receiving dock"), "for the consignee"),
    ]


def wire_advice(document: Document, later_payments: list[Payment], client: str) -> Paper:
    wire = one(later_payments, number=document.subject)
    return [
        To(client, "Sender"),
        Fields(
            {
                "Reference": wire.number,
                "Sent": wire.paid_on,
                "Beneficiary": wire.vendor,
                "Amount": wire.amount,
            }
        ),
        Table(
            ["Invoice", "Amount"],
            list(zip(wire.items, wire.amounts, strict=True)),
            title="Message to the beneficiary",
        ),
    ]


def return_note(
    document: Document, vendor_returns: list[VendorReturn], deliveries: list[Delivery], names: Names
) -> Paper:
    r = one(vendor_returns, number=document.subject)
    goods = one(deliveries, purchase_order=r.purchase_order).description
    return [
        To(r.vendor, "Vendor"),
        Fields({"Return": r.number, "Order": r.purchase_order, "Reason": r.fault}),
        Table(
            ["Description", "Quantity", "Price", "Amount"],
            [(goods, Number(r.quantity), r.unit_price, r.amount)],
        ),
        Signature(names.person(f"{r.vendor}/sales"), "return authorized for the vendor"),
    ]


def return_freight_bill(
    document: Document,
    vendor_returns: list[VendorReturn],
    deliveries: list[Delivery],
    client: str,
    names: Names,
) -> Paper:
    r = one(vendor_returns, number=document.subject)
    goods = one(deliveries, purchase_order=r.purchase_order).description
    return [
        To(r.vendor, "Consignee"),
        Fields({"Reference": r.number, "Picked up": r.picked_up_on, "Delivered": r.delivered_on}),
        Table(["Shipper", "Goods", "Quantity"], [(client, goods, Number(r.quantity))]),
        Signature(names.person(f"{r.vendor}/dock"), "for the consignee"),
    ]


def vendor_statement(
    document: Document,
    material_bills: list[Bill],
    payments: list[Payment],
    vendor_returns: list[VendorReturn],
    client: str,
    year_end: date,
) -> Paper:
    vendor = document.subject
    paid = {item for p in payments if p.vendor == vendor and p.cleared_on <= year_end for item in p.items}
    billed = [
        b for b in material_bills if b.vendor == vendor and b.dated <= year_end and b.number not in paid
    ]
    credited = [r for r in vendor_returns if r.vendor == vendor and r.credited_on <= year_end]
    rows = [
        *((b.number, "Invoice", b.dated, b.due_on, b.amount) for b in billed),
        *((r.credit_note, f"Credit on {r.purchase_order}", r.credited_on, None, -r.amount) for r in credited),
    ]
    return [
        To(client, "Customer"),
        Fields({"As of": year_end}),
        Table(
            ["Number", "Item", "Dated", "Due", "Amount"],
            sorted(rows, key=lambda row: row[2]),
            title="Open items",
            total=["Amount"],
        ),
    ]
