"""From purchase order to approved, posted invoice."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from tieout.finrca import records as r
from tieout.finrca.generator.books import FREIGHT, PAYABLES, TAX, ZERO, Books, Leg, cents
from tieout.finrca.generator.masters import APPROVERS, DEPARTMENTS, Supplier
from tieout.finrca.policy import AUTO_APPROVAL_LIMIT, approval_levels


class Item(NamedTuple):
    id: str
    quantity: Decimal
    price: Decimal
    department: str
    cost_center: str

    @property
    def amount(self) -> Decimal:
        return self.quantity * self.price

    @property
    def coding(self) -> tuple[str, str, str]:
        return f"{DEPARTMENTS[self.department]}-{self.department.upper()}", self.department, self.cost_center


class Ordered(NamedTuple):
    order: r.Order
    lines: list[r.OrderLine]


@dataclass(frozen=True)
class Bill:
    invoice: r.Invoice
    lines: list[r.InvoiceLine]
    approvals: list[r.Approval]  # the submission, then each level
    journal: list[r.JournalLine]


def draw_items(books: Books, count: int = 0, *, one_department: bool = True) -> list[Item]:
    random, items = books.random, []
    departments = random.sample(list(DEPARTMENTS), 4)
    for place in range(count or random.randint(1, 4)):
        department = departments[0 if one_department else place]
        price = cents(20 + min(random.lognormvariate(4.7, 1.2), 6_000))
        item, center = f"ITEM-{random.randrange(10_000):04}", f"CC-{department[:3].upper()}-{place + 1:02}"
        items.append(Item(item, Decimal(random.randint(1, 24)), price, department, center))
    return items


def items_for(books: Books, supplier: Supplier, total: float) -> list[Item]:
    """One item that comes to this total with tax, to within a cent or two."""
    price = cents(total / float(1 + supplier.tax_rate))
    return [draw_items(books, 1)[0]._replace(quantity=Decimal(1), price=price)]


def _totals(
    supplier: Supplier, items: Sequence[Item], shipping: Decimal
) -> tuple[Decimal, Decimal, Decimal, Decimal]:
    subtotal = sum((item.amount for item in items), ZERO)
    tax = cents(subtotal * supplier.tax_rate) or ZERO
    return subtotal, tax, shipping, subtotal + tax + shipping


def place_order(
    books: Books, supplier: Supplier, items: Sequence[Item], billed: date, *, freight: bool
) -> Ordered:
    key, day = books.new_id("PO_"), billed - timedelta(books.random.randint(5, 25))
    shipping = cents(books.random.uniform(8, 120)) if freight else ZERO
    account, department, center = items[0].coding
    order = r.Order(
        key, supplier.vendor.vendor_id, day, supplier.vendor.currency, *_totals(supplier, items, shipping),
        department, center, account, "issued", books.day_between(day, billed), books.someone("requester"),
        "ERP-Procurement",
    )  # fmt: skip
    lines = [
        r.OrderLine(
            key, books.new_id("POL_"), item.id, f"{item.department} {supplier.vendor.vendor_type} item",
            item.quantity, item.price, item.amount, *item.coding, "ERP-Procurement",
        )
        for item in items
    ]  # fmt: skip
    books.log_routine("purchase_order", key, books.during(day))
    return Ordered(books.add(order), [books.add(line) for line in lines])


def enter_invoice(
    books: Books,
    supplier: Supplier,
    items: Sequence[Item],
    day: date,
    ordered: Ordered | None = None,
    *,
    number: str = "",
    status: str = "paid",
) -> Bill:
    """An invoice, or with negative prices a credit memo. It is approved within nine days of its date."""
    key, terms, vendor = books.new_id("INV_"), supplier.as_of("payment_terms", day), supplier.vendor
    received = day + timedelta(books.random.randint(0, 3))
    supplier.last_number += books.random.randint(1, 40)
    invoice = r.Invoice(
        key, vendor.vendor_id, ordered.order.po_id if ordered else "",
        number or f"{supplier.prefix}{supplier.last_number}", day, received, day + timedelta(int(terms[3:])),
        vendor.currency, *_totals(supplier, items, ordered.order.shipping if ordered else ZERO), terms,
        status, "", books.during(received), "ERP-AP",
    )  # fmt: skip
    against = [line.po_line_id for line in ordered.lines] if ordered else [""] * len(items)
    lines = [
        r.InvoiceLine(
            key, books.new_id("INVL_"), line, item.id, item.quantity, item.price, item.amount, *item.coding,
            "ERP-AP",
        )
        for item, line in zip(items, against, strict=True)
    ]  # fmt: skip
    legs = [Leg(item.coding[0], item.amount, vendor.currency, *item.coding[1:]) for item in items]
    for account, amount in (
        (TAX, invoice.tax),
        (FREIGHT, invoice.shipping),
        (PAYABLES, -invoice.invoice_total),
    ):
        legs.append(Leg(account, amount, vendor.currency))
    credit = invoice.invoice_total < 0
    journal = books.post("credit_memo" if credit else "invoice", key, received, legs)
    books.log_routine("invoice", key, invoice.created_at)
    approvals = [] if credit else _approve(books, invoice)
    return Bill(books.add(invoice), [books.add(line) for line in lines], approvals, journal)


def _approve(books: Books, invoice: r.Invoice) -> list[r.Approval]:
    levels = approval_levels(invoice.invoice_total)
    steps = [("SYSTEM-WORKFLOW", "workflow", "submitted")]
    if invoice.invoice_total <= AUTO_APPROVAL_LIMIT:
        steps.append(("SYSTEM-WORKFLOW", "auto", "auto_approved"))
    else:
        steps += [(books.someone(role), role, "approved") for role in APPROVERS[:levels]]
    states = ["received", "submitted", *(f"pending_level_{n}" for n in range(2, levels + 1)), "approved"]
    when, approvals = invoice.created_at, []
    for level, step in enumerate(steps):
        when += timedelta(minutes=books.random.randint(30, 1_500))
        approval = r.Approval(
            books.new_id("APR_"), invoice.invoice_id, level, *step, when, states[level], states[level + 1],
            "", "ERP-Workflow",
        )  # fmt: skip
        approvals.append(books.add(approval))
    return approvals
