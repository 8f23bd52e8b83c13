"""The payables ledger's listings, and what vendors, carriers and the bank say of purchases."""

from dataclasses import replace
from datetime import date

from tieout.binder.paper import Bullets, Fields, Number, Paper, Signature, Stamp, Table, To, one
from tieout.company.cycles.disbursements import Payment
from tieout.company.cycles.materials import Delivery
from tieout.company.cycles.services import Service
from tieout.company.documents import Document
from tieout.company.entries import OpenItem
from tieout.company.findings import Misstatement
from tieout.company.names import Names
from tieout.company.trade import Bill
from tieout.english import dollars, long_date


def _listing(items: list[OpenItem], reference: str, year_end: date) -> Paper:
    rows = [(item.party, item.item, item.dated, -item.balance) for item in items]
    return [
        Fields({"As of": year_end}),
        Table(["Vendor", reference, "Booked", "Balance"], rows, total=["Balance"], group_by="Vendor"),
    ]


def payables_aging(open_payables: list[OpenItem], year_end: date) -> Paper:
    limits = {"0-30 days": range(31), "31-60 days": range(31, 61), "Over 60 days": range(61, 9_999)}
    rows = [
        (
            x.party,
            x.item,
            x.dated,
            *(-x.balance if (year_end - x.dated).days in days else None for days in limits.values()),
            -x.balance,
        )
        for x in open_payables
    ]
    columns = ["Vendor", "Invoice", "Booked", *limits, "Balance"]
    return [Fields({"As of": year_end}), Table(columns, rows, total=[*limits, "Balance"], group_by="Vendor")]


def uninvoiced_listing(uninvoiced_goods: list[OpenItem], deliveries: list[Delivery], year_end: date) -> Paper:
    orders = {delivery.number: delivery.purchase_order for delivery in deliveries}
    return _listing(
        [OpenItem(x.party, orders[x.item], x.dated, x.balance) for x in uninvoiced_goods], "Order", year_end
    )


def accrual_listing(accrued_expenses: list[OpenItem], year_end: date) -> Paper:
    return _listing(accrued_expenses, "Reference", year_end)


def check_register(
    later_payments: list[Payment],
    unregistered_wires: list[Payment],
    booked_payments: list[Payment],
    year_end: date,
) -> Paper:
    before = [p for p in booked_payments if 0 <= (year_end - p.paid_on).days < 62]
    rows = [
        (p.number, p.paid_on, p.method.upper(), p.vendor, item, amount)
        for p in before + later_payments
        if p not in unregistered_wires
        for item, amount in zip(p.items, p.amounts, strict=True)
    ]
    return [Table(["Payment", "Date", "Method", "Vendor", "Invoice", "Amount"], rows, total=["Amount"])]


def unpaid_listing(
    bills: list[Bill],
    duplicate_bills: list[Misstatement],
    payments: list[Payment],
    search_dates: tuple[date, date],
) -> Paper:
    keyed = [(m.added[0].lines[1].party, m.item, m.amount) for m in duplicate_bills]
    bills = bills + [
        replace(one(bills, vendor=vendor, amount=amount), number=number) for vendor, number, amount in keyed
    ]
    through = search_dates[0]
    paid = {(p.vendor, item) for p in payments if p.paid_on <= through for item in p.items}
    rows = sorted(
        (b.vendor, b.number, b.dated, b.due_on, b.amount)
        for b in bills
        if b.booked_on <= through and (b.vendor, b.number) not in paid
    )
    return [
        Fields({"As of": through}),
        Table(["Vendor", "Invoice", "Dated", "Due", "Amount"], rows, total=["Amount"]),
    ]


def receiving_log(logged_receipts: list[Delivery]) -> Paper:
    rows = [
        (d.number, d.received_on, d.purchase_order, d.vendor, d.description, Number(d.quantity))
        for d in logged_receipts
    ]
    return [Table(["Report", "Received", "Order", "Vendor", "Goods", "Quantity"], rows)]


def payables_test_plan(
    search_threshold: int, search_dates: tuple[date, date], statement_vendors: list[str]
) -> Paper:
    return [
        Fields(
            {
                "Threshold": search_threshold,
                "Payments through": search_dates[0],
                "Unpaid invoices dated by": search_dates[1],
            }
        ),
        "The search for unrecorded liabilities covers every vendor's invoice of "
        f"{dollars(search_threshold)} or more that:",
        Bullets(
            [
                f"the company paid, by any method, after year end and by {long_date(search_dates[0])}, "
                "going by its own date for a check; or",
                f"it had booked and not paid on that day, and that is dated {long_date(search_dates[1])} or "
                "earlier.",
            ]
        ),
        "A payment that is not made on a vendor's invoice, such as payroll, tax or a loan installment, is "
        "outside the search. Nothing is projected.",
        Table(
            ["Number", "Vendor"],
            [(Number(n), vendor) for n, vendor in enumerate(statement_vendors, 1)],
            title="Statements to reconcile",
        ),
    ]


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
    delivery = next((d for d in deliveries if d.number == bill.basis), None)
    service = next(
        (s for s in [*services, project] if (s.vendor, s.number) == (bill.vendor, bill.number)), None
    )
    yield To(client, "Bill to")
    if delivery:
        origin = (delivery.fob == "FOB shipping point") != (bill.vendor in misprinted_terms)
        terms = "FOB shipping point" if origin else "FOB destination"
        yield Fields(
            {
                "Invoice": bill.number,
                "Order": delivery.purchase_order,
                "Terms": terms,
                "Due": bill.due_on,
            }
        )
        rows = [(bill.description, Number(delivery.quantity), delivery.unit_price, bill.amount)]
        yield Table(["Description", "Quantity", "Price", "Amount"], rows, total=["Amount"])
    else:
        first, last = (service.first_day, service.last_day) if service else (bill.dated, bill.dated)
        yield Fields(
            {"Invoice": bill.number, "Supplied from": first, "Supplied to": last, "Due": bill.due_on}
        )
        yield Table(["Description", "Amount"], [(bill.description, bill.amount)], total=["Amount"])
    yield Stamp(f"Coded {'1200' if delivery else (service or bill).account}", bill.booked_on)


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


def vendor_statement(
    document: Document, material_bills: list[Bill], payments: list[Payment], client: str, year_end: date
) -> Paper:
    vendor = document.subject
    paid = {item for p in payments if p.vendor == vendor and p.cleared_on <= year_end for item in p.items}
    rows = [
        (b.number, b.dated, b.due_on, b.amount)
        for b in material_bills
        if b.vendor == vendor and b.dated <= year_end and b.number not in paid
    ]
    return [
        To(client, "Customer"),
        Fields({"As of": year_end}),
        Table(["Invoice", "Dated", "Due", "Amount"], rows, title="Open invoices", total=["Amount"]),
    ]
