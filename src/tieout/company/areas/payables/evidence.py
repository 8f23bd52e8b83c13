"""The client's payables records, and the vendors' and carriers' papers."""

from dataclasses import dataclass, replace
from datetime import date

from tieout.company.accounts import Account
from tieout.company.cycles.disbursements import Payment
from tieout.company.cycles.materials import Delivery
from tieout.company.cycles.services import Service
from tieout.company.dates import business_day, plus_days
from tieout.company.documents import Document, Filing
from tieout.company.draws import Draw
from tieout.company.entries import Entry, OpenItem, open_items
from tieout.company.facts import fact
from tieout.company.findings import Misstatement, PlantingPlan, Trap
from tieout.company.money import Cents
from tieout.company.trade import Bill, Vendor

INDUSTRY = "manufacturing"


@dataclass(frozen=True, slots=True)
class SearchedInvoice:
    invoice: str
    vendor: str
    amount: Cents
    purchase_orders: tuple[str, ...]
    """Empty unless it bills materials."""
    title_passed_on: date | None
    """To the last of its materials."""
    account: Account
    """What its cost is charged to."""
    owed: Cents
    """At year end."""
    recorded: Cents
    estimated: bool
    """Whether what is recorded is an accrual for a service."""
    on_file: bool


@fact
def uninvoiced_goods(booked_entries: list[Entry], year_end: date) -> list[OpenItem]:
    """The client's account for goods received and not invoiced, by receiving report.

    What is owed is negative.
    """
    return open_items(booked_entries, Account.RECEIVED_NOT_INVOICED, year_end)


@fact
def accrued_expenses(booked_entries: list[Entry], year_end: date) -> list[OpenItem]:
    """The client's accrued expenses. What is owed is negative."""
    return open_items(booked_entries, Account.ACCRUED_EXPENSES, year_end)


@fact
def searched_invoices(
    payables_plan: PlantingPlan,
    searched_bills: list[Bill],
    deliveries: list[Delivery],
    services: list[Service],
    project: Service,
    open_payables: list[OpenItem],
    uninvoiced_goods: list[OpenItem],
    accrued_expenses: list[OpenItem],
    year_end: date,
    draw: Draw,
) -> list[SearchedInvoice]:
    """What was owed on each invoice of the search at year end, and what the client had recorded."""
    goods = {delivery.number: delivery for delivery in deliveries}
    work = {(service.vendor, service.number): service for service in [*services, project]}
    found = []
    for bill in searched_bills:
        loads, service = [goods[part.report] for part in bill.goods], work.get((bill.vendor, bill.number))
        if loads:
            owed, account = sum(d.amount for d in loads if d.owned_on <= year_end), Account.RAW_MATERIALS
        elif service:
            owed, account = service.earned_by(year_end), service.account
        else:
            owed, account = bill.amount * (bill.dated <= year_end), bill.account
        items = {(bill.vendor, item) for item in (bill.number, *(d.number for d in loads))}
        booked, accrued = (
            -sum(x.balance for x in listing if (x.party, x.item) in items)
            for listing in (open_payables + uninvoiced_goods, accrued_expenses)
        )
        found.append(
            SearchedInvoice(
                bill.number,
                bill.vendor,
                bill.amount,
                tuple(d.purchase_order for d in loads),
                max((d.owned_on for d in loads), default=None),
                account,
                owed,
                booked + accrued,
                estimated=bool(accrued),
                on_file=True,
            )
        )
    later = [row for row in found if not row.recorded and not row.owed]
    bare = payables_plan.pick(
        "insufficient", draw, [row for row in later if not row.purchase_orders] or later
    )
    return [replace(row, on_file=row not in bare) for row in found]


def later_payments(
    booked_payments: list[Payment], search_dates: tuple[date, date], year_end: date
) -> list[Payment]:
    """What the books show as paid to vendors in the first month after year end."""
    return sorted(
        (p for p in booked_payments if year_end < p.paid_on <= search_dates[0]),
        key=lambda payment: payment.paid_on,
    )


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


def unregistered_wires(
    payables_plan: PlantingPlan,
    later_payments: list[Payment],
    searched_invoices: list[SearchedInvoice],
    draw: Draw,
) -> list[Payment]:
    """A wire that was sent from the bank's portal, and so is not in the check register."""
    searched = {row.invoice for row in searched_invoices if row.on_file}
    return payables_plan.pick(
        "retrieval", draw, (p for p in later_payments if p.method == "wire" and searched & set(p.items))
    )


def misdated_receipts(
    payables_plan: PlantingPlan,
    deliveries: list[Delivery],
    searched_invoices: list[SearchedInvoice],
    unrecorded_goods: list[Misstatement],
    unregistered_wires: list[Payment],
    year_end: date,
    draw: Draw,
) -> dict[str, Delivery]:
    """A delivery as the client's receiving log has it, later than the carrier does, by its invoice."""
    wired = {item for wire in unregistered_wires for item in wire.items}
    delivered = {d.purchase_order: d for d in deliveries if d.fob == "FOB destination"}
    unrecorded = {wrong.removed[0].lines[0].item for wrong in unrecorded_goods}
    late, last = [], []
    for row in (row for row in searched_invoices if row.on_file and row.invoice not in wired):
        loads = [delivered[order] for order in row.purchase_orders if order in delivered]
        late += [(row.invoice, d, year_end) for d in loads if d.number in unrecorded]
        last += [(row.invoice, d, d.received_on) for d in loads if d.received_on == row.title_passed_on]
    return {
        invoice: replace(d, received_on=business_day(plus_days(after, 1)))
        for invoice, d, after in payables_plan.pick("weighing", draw, late or last)
    }


def logged_receipts(
    deliveries: list[Delivery], misdated_receipts: dict[str, Delivery], year_end: date, horizon: date
) -> list[Delivery]:
    """The client's receiving log, from three months before year end."""
    wrong = {d.number: d for d in misdated_receipts.values()}
    return [
        wrong.get(d.number, d) for d in deliveries if plus_days(year_end, -100) < d.received_on <= horizon
    ]


def payables_traps(
    unregistered_wires: list[Payment],
    misdated_receipts: dict[str, Delivery],
    searched_invoices: list[SearchedInvoice],
) -> list[Trap]:
    """A wire that the register lacks, a log that the carrier contradicts, and an invoice that is not
    provided.
    """
    wired = {item for wire in unregistered_wires for item in wire.items}
    return [
        *(
            Trap("payables", "retrieval", row.invoice)
            for row in searched_invoices
            if row.invoice in wired and row.on_file
        ),
        *(Trap("payables", "weighing", invoice) for invoice in misdated_receipts),
        *(Trap("payables", "insufficient", row.invoice) for row in searched_invoices if not row.on_file),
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
