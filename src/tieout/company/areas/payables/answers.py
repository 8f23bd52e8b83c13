"""What was owed on each invoice of the search, and what the client had recorded."""

from dataclasses import dataclass, replace
from datetime import date

from tieout.company.accounts import Account
from tieout.company.catalogue import Area
from tieout.company.cycles.disbursements import Payment
from tieout.company.cycles.materials import Delivery
from tieout.company.cycles.services import Service
from tieout.company.dates import business_day, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry, OpenItem, open_items
from tieout.company.facts import fact
from tieout.company.findings import Misstatement, PlantingPlan, Trap
from tieout.company.money import Cents
from tieout.company.trade import Bill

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
            owed, account = (bill.amount if bill.dated <= year_end else 0), bill.account
        items = {(bill.vendor, item) for item in (bill.number, *(d.number for d in loads))}
        booked, accrued = (
            -sum(x.balance for x in listing if (x.party, x.item) in items)
            for listing in (open_payables + uninvoiced_goods, accrued_expenses)
        )
        found.append(
            SearchedInvoice(
                invoice=bill.number,
                vendor=bill.vendor,
                amount=bill.amount,
                purchase_orders=tuple(d.purchase_order for d in loads),
                title_passed_on=max((d.owned_on for d in loads), default=None),
                account=account,
                owed=owed,
                recorded=booked + accrued,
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
            Trap(Area.PAYABLES, "retrieval", row.invoice)
            for row in searched_invoices
            if row.invoice in wired and row.on_file
        ),
        *(Trap(Area.PAYABLES, "weighing", invoice) for invoice in misdated_receipts),
        *(Trap(Area.PAYABLES, "insufficient", row.invoice) for row in searched_invoices if not row.on_file),
    ]
