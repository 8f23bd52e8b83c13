"""What the binder holds on payables."""

from datetime import date

from tieout.company.areas.payables.answers import SearchedInvoice
from tieout.company.cycles.disbursements import Payment
from tieout.company.cycles.materials import Delivery
from tieout.company.cycles.returns import VendorReturn
from tieout.company.dates import plus_days
from tieout.company.documents import Document, Filing
from tieout.company.draws import Draw
from tieout.company.money import Cents
from tieout.company.trade import Bill, Vendor

INDUSTRY = "manufacturing"


def filed_bills(
    material_bills: list[Bill],
    service_bills: list[Bill],
    searched_bills: list[Bill],
    searched_invoices: list[SearchedInvoice],
    search_threshold: Cents,
    year_end: date,
) -> list[Bill]:
    """The vendors' invoices that the client pulled: those of the search, and others of about their
    size and date.
    """
    near = (
        b
        for b in material_bills + service_bills
        if abs((b.dated - year_end).days) < 32 and b.amount > search_threshold * 0.7
    )
    absent = {row.invoice for row in searched_invoices if not row.on_file}
    return [bill for bill in dict.fromkeys([*searched_bills, *near]) if bill.number not in absent]


def misprinted_terms(filed_bills: list[Bill], suppliers: list[Vendor], draw: Draw) -> list[str]:
    """Suppliers whose invoices print their own stock delivery terms, and not those of the order that
    they accepted.
    """
    billing = {bill.vendor for bill in filed_bills}
    return [supplier.name for supplier in suppliers if supplier.name in billing and draw.chance(0.3)]


def logged_receipts(
    deliveries: list[Delivery], misdated_receipts: dict[str, Delivery], year_end: date, horizon: date
) -> list[Delivery]:
    """The client's receiving log, from three months before year end."""
    wrong = {d.number: d for d in misdated_receipts.values()}
    return [
        wrong.get(d.number, d) for d in deliveries if plus_days(year_end, -100) < d.received_on <= horizon
    ]


def vendor_documents(
    filing: Filing,
    client: str,
    filed_bills: list[Bill],
    deliveries: list[Delivery],
    later_payments: list[Payment],
    statement_vendors: list[str],
    main_bank: str,
    year_end: date,
) -> list[Document]:
    """Invoices, orders, freight bills, wire advices and statements."""
    billed, place = {part.report for bill in filed_bills for part in bill.goods}, "third_party/vendors"
    goods = [delivery for delivery in deliveries if delivery.number in billed]
    return [
        *(
            filing.file("vendor_invoice", place, "Vendor invoice", b.vendor, b.dated, b.number)
            for b in filed_bills
        ),
        *(
            filing.file(
                "purchase_order",
                "client/payables/orders",
                "Purchase order",
                client,
                d.ordered_on,
                d.purchase_order,
            )
            for d in goods
        ),
        *(
            filing.file(
                "freight_bill",
                "third_party/deliveries",
                "Freight bill",
                d.carrier,
                d.received_on,
                d.purchase_order,
            )
            for d in goods
        ),
        *(
            filing.file("wire_advice", "third_party/banks", "Wire advice", main_bank, p.paid_on, p.number)
            for p in later_payments
            if p.method == "wire"
        ),
        *(
            filing.file("vendor_statement", place, "Vendor statement", vendor, year_end, vendor)
            for vendor in statement_vendors
        ),
    ]


def payables_documents(
    filing: Filing, client: str, audit_firm: str, books_closed_on: date, fieldwork_date: date
) -> list[Document]:
    """The client's listings, and the plan for testing them."""
    place = "client/payables"
    return [
        filing.file("payables_aging", place, "Payables aging", client, books_closed_on, suffix="xlsx"),
        filing.file(
            "uninvoiced_listing", place, "Goods received not invoiced", client, books_closed_on, suffix="xlsx"
        ),
        filing.file("accrual_listing", place, "Accrued expenses", client, fieldwork_date, suffix="xlsx"),
        filing.file("check_register", place, "Check register", client, fieldwork_date, suffix="csv"),
        filing.file("unpaid_listing", place, "Unpaid invoices", client, fieldwork_date, suffix="xlsx"),
        filing.file("receiving_log", place, "Receiving log", client, fieldwork_date, suffix="csv"),
        filing.file("vendor_master", place, "Vendor master", client, fieldwork_date, suffix="csv"),
        filing.file("payables_test_plan", "planning", "Test plan", audit_firm, fieldwork_date, "payables"),
    ]


def return_documents(
    filing: Filing, client: str, vendor_returns: list[VendorReturn], deliveries: list[Delivery]
) -> list[Document]:
    """The client's note of each return, and the carrier's bill for taking the goods back."""
    carriers = {delivery.purchase_order: delivery.carrier for delivery in deliveries}
    notes, bills = "client/payables/returns", "third_party/deliveries"
    return [
        document
        for r in vendor_returns
        for document in (
            filing.file("return_note", notes, "Return to vendor", client, r.raised_on, r.number),
            filing.file(
                "return_freight_bill",
                bills,
                "Freight bill",
                carriers[r.purchase_order],
                r.delivered_on,
                r.number,
            ),
        )
    ]
