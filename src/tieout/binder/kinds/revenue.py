"""Sales records and contracts, in either industry."""

from collections.abc import Sequence
from datetime import date
from typing import assert_never

from tieout.binder.paper import Fields, Heading, Number, Paper, Percent, Signature, Table, To, Value, one
from tieout.company.areas.revenue.answers import Refund, VouchedSale
from tieout.company.cycles.assignments import JobOrder
from tieout.company.cycles.customers import ContractChange
from tieout.company.cycles.shipping import SalesContract
from tieout.company.documents import Document
from tieout.company.industries import traits
from tieout.company.money import times
from tieout.company.names import Names
from tieout.company.trade import CreditMemo, Customer, Invoice
from tieout.english import dollars, long_date


def sales_journal(booked_invoices: list[Invoice]) -> Paper:
    rows = [(i.number, i.dated, i.customer, i.basis, i.account.value, i.amount) for i in booked_invoices]
    return [Table(["Invoice", "Date", "Customer", "Reference", "Account", "Amount"], rows)]


def credit_memo_register(booked_credit_memos: list[CreditMemo]) -> Paper:
    rows = [(m.number, m.dated, m.customer, m.invoice, m.reason, -m.amount) for m in booked_credit_memos]
    return [Table(["Credit memo", "Date", "Customer", "Invoice", "Reason", "Amount"], rows)]


def sales_invoice(document: Document, booked_invoices: list[Invoice]) -> Paper:
    i = one(booked_invoices, number=document.subject)
    places = 2 if i.overtime_rate else 0
    rows: list[tuple[Value, ...]] = [
        (
            i.item,
            "Regular hours" if places else "Units",
            Number(i.quantity, places),
            i.rate,
            times(i.rate, i.quantity),
        )
    ]
    if i.overtime_hours:
        rows.append(
            (
                i.item,
                "Overtime hours",
                Number(i.overtime_hours, 2),
                i.overtime_rate,
                times(i.overtime_rate, i.overtime_hours),
            )
        )
    return [
        To(i.customer, "Bill to"),
        Fields({"Invoice": i.number, "Reference": i.basis, "Due": i.due_on}),
        Table(["Item", "Billed as", "Quantity", "Rate", "Amount"], rows, total=["Amount"]),
    ]


def cutoff_schedule(
    booked_invoices: list[Invoice],
    cutoff_population: dict[str, date],
    unscheduled: list[str],
    officers: dict[str, str],
) -> Paper:
    listed = [i for i in booked_invoices if i.basis in cutoff_population and i.basis not in unscheduled]
    return [
        "These are the sales around year end that the auditors asked for. All are in the right period.",
        Table(
            ["Reference", "Customer", "Invoice", "Invoice date", "Amount"],
            [(i.basis, i.customer, i.number, i.dated, i.amount) for i in listed],
        ),
        Signature(officers["Billing Specialist"], "Billing Specialist"),
    ]


def refund_schedule(refunds_owed: list[Refund], year_end: date) -> Paper:
    rows = [(refund.customer, refund.accrued) for refund in refunds_owed if refund.accrued]
    return [Fields({"As of": year_end}), Table(["Customer", "Accrued"], sorted(rows), total=["Accrued"])]


def _prices_of_goods(contract: SalesContract) -> Paper:
    yield Fields(
        {
            "Discount from list": Percent(contract.discount, 0),
            "Delivery terms": contract.fob,
            "Carrier": contract.carrier,
        }
    )
    yield (
        "A unit's price is the supplier's list price less all discounts, each a share of the list "
        "price, rounded to the cent."
    )
    if rate := contract.rebate_rate:
        threshold = dollars(contract.rebate_threshold)
        terms = {
            "flat": f"{rate:.1%} of them",
            "excess": f"{rate:.1%} of what they exceed {threshold} by",
            "step": f"{rate / 2:.1%} of them or, if they reach {threshold}, {rate:.1%} of them all",
        }
        yield (
            "On the amounts that it invoices in each of its fiscal years, the supplier will rebate "
            f"{terms[contract.rebate_form]}."
        )
    else:
        yield "This agreement gives no further credit for volume."


def _prices_of_hours(customer: Customer, job_orders: Sequence[JobOrder], guarantee_days: int) -> Paper:
    rows = [
        (job.number, job.role, job.bill_rate, job.overtime_rate)
        for job in job_orders
        if job.customer == customer.name
    ]
    yield Table(["Job order", "Role", "Regular rate", "Overtime rate"], rows)
    yield (
        "Only hours on a timesheet that we have approved may be billed. The fee for a permanent hire "
        f"is agreed for each hire, and is refunded if the hire leaves within {guarantee_days} days."
    )


def sales_agreement(
    document: Document,
    industry: str,
    customers: list[Customer],
    empowered_posts: dict[str, tuple[str, ...]],
    client: str,
    officers: dict[str, str],
    names: Names,
    sales_contracts: Sequence[SalesContract] = (),
    job_orders: Sequence[JobOrder] = (),
    guarantee_days: int = 0,
) -> Paper:
    customer = one(customers, name=document.subject)
    yield To(client, "Supplier")
    yield (
        f"This agreement runs from {long_date(document.dated)} until either party gives 90 days' notice. "
        "Only an amendment that both parties sign can change it, except that the supplier's "
        f"{' or '.join(empowered_posts[customer.name]).lower()}, and nobody else, may grant the customer's "
        "request for a limited period by a written message, and may extend that period or end it early in "
        "the same way."
    )
    yield Heading("Prices")
    match sells := traits(industry).sells:
        case "goods":
            yield from _prices_of_goods(one(sales_contracts, customer=customer.name))
        case "hours":
            yield from _prices_of_hours(customer, job_orders, guarantee_days)
        case _:
            assert_never(sells)
    yield Heading("Payment")
    yield f"Invoices are due {customer.terms} days from their date."
    yield Signature(names.person(f"{customer.name}/buyer"), "for the customer")
    yield Signature(officers["President"], "for the supplier")


def price_amendment(
    document: Document,
    industry: str,
    contract_changes: list[ContractChange],
    client: str,
    officers: dict[str, str],
    names: Names,
    sales_contracts: Sequence[SalesContract] = (),
    job_orders: Sequence[JobOrder] = (),
) -> Paper:
    change = one(contract_changes, customer=document.subject)
    day = long_date(change.effective_on)
    yield To(client, "Supplier")
    match sells := traits(industry).sells:
        case "goods":
            discount = one(sales_contracts, customer=change.customer).discount - change.change
            yield f"For orders placed on or after {day}, the discount from list is {abs(discount):.0%}."
        case "hours":
            yield f"For weeks that end on or after {day}, these rates apply."
            rows = [
                (job.number, job.role, *job.rates(change))
                for job in job_orders
                if job.customer == change.customer
            ]
            yield Table(["Job order", "Role", "Regular rate", "Overtime rate"], rows)
        case _:
            assert_never(sells)
    yield "All other terms stand."
    for name, role, signed in (
        (names.person(f"{change.customer}/buyer"), "for the customer", change.signed_by("customer")),
        (officers["President"], "for the supplier", change.signed_by("supplier")),
    ):
        yield Signature(name, role) if signed else f"____________________ {name}, {role}"


def revenue_test_plan(
    industry: str,
    vouched_sales: list[VouchedSale],
    cutoff_window: tuple[date, date],
    cutoff_jobs: Sequence[str] = (),
) -> Paper:
    yield Heading("Cutoff")
    yield Fields({"Cutoff from": cutoff_window[0], "Cutoff to": cutoff_window[1]})
    match sells := traits(industry).sells:
        case "hours":
            yield (
                "We test every timesheet for the weeks that end on those two dates, for job orders "
                f"{', '.join(cutoff_jobs)}."
            )
        case "goods":
            yield (
                "We test every shipment that left the dock from the first of those dates to the second, both "
                "included."
            )
        case _:
            assert_never(sells)
    yield Heading("Vouching")
    yield (
        "The population is every invoice of the year in the sales journal. Key items are large ones that "
        "we chose by judgment, and the rest were drawn at random."
    )
    rows = [
        (sale.invoice, sale.customer, "Key item" if sale.key_item else "Sample") for sale in vouched_sales
    ]
    yield Table(["Invoice", "Customer", "Selected as"], rows)
