"""The payables ledger's listings, and the plan for testing them."""

from dataclasses import replace
from datetime import date

from tieout.binder.paper import Bullets, Fields, Number, Paper, Table, one
from tieout.company.accounts import Account
from tieout.company.cycles.disbursements import Payment
from tieout.company.cycles.materials import Delivery
from tieout.company.cycles.services import Service
from tieout.company.entries import OpenItem
from tieout.company.findings import Misstatement
from tieout.company.trade import Bill, Vendor
from tieout.english import dollars, long_date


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
    rows = [(x.party, orders[x.item], x.dated, -x.balance) for x in uninvoiced_goods]
    columns = ["Vendor", "Order", "Booked", "Balance"]
    return [Fields({"As of": year_end}), Table(columns, rows, total=["Balance"], group_by="Vendor")]


def accrual_listing(
    accrued_expenses: list[OpenItem], services: list[Service], project: Service, year_end: date
) -> Paper:
    """A service is listed by its days, since its invoice had no number when it was accrued."""
    work = {(s.vendor, s.number): s for s in [*services, project]}
    rows = [
        (x.party, "Estimate", s.first_day, min(s.last_day, year_end), x.dated, -x.balance)
        if (s := work.get((x.party, x.item)))
        else (x.party, x.item, None, None, x.dated, -x.balance)
        for x in accrued_expenses
    ]
    columns = ["Vendor", "Reference", "From", "Through", "Booked", "Balance"]
    return [Fields({"As of": year_end}), Table(columns, rows, total=["Balance"], group_by="Vendor")]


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


def vendor_master(
    bills: list[Bill], suppliers: list[Vendor], services: list[Service], project: Service
) -> Paper:
    accounts = {supplier.name: Account.RAW_MATERIALS.value for supplier in suppliers}
    accounts |= {service.vendor: service.account.value for service in [*services, project]}
    methods = {bill.vendor: bill.paid_by.upper() for bill in bills}
    rows = [(vendor, methods[vendor], accounts.get(vendor, "By invoice")) for vendor in sorted(methods)]
    return [Table(["Vendor", "Paid by", "Account charged"], rows)]
