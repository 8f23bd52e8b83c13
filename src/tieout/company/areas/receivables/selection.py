"""Which customers are asked to confirm, and how each answers."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import Literal

from tieout.company.accounts import Account
from tieout.company.cycles.collections import Receipt
from tieout.company.cycles.customers import Failure
from tieout.company.dates import plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry, open_items
from tieout.company.findings import Misstatement, PlantingPlan
from tieout.company.money import Cents
from tieout.company.trade import Invoice

Route = Literal["direct", "through the client", "no reply"]


@dataclass(frozen=True, slots=True)
class Request:
    customer: str
    key_item: bool
    route: Route


def collected_on(receipts: list[Receipt], returned_checks: list[Receipt], horizon: date) -> dict[str, date]:
    """When the bank credited the payment of each invoice, as far as its statements run, unless it bounced."""
    return {
        item: r.cleared_on
        for r in receipts
        if r.cleared_on <= horizon and r not in returned_checks
        for item in r.items
    }


def unpaid(true_entries: list[Entry], year_end: date) -> dict[str, Cents]:
    """What was truly open on each invoice and credit memo at year end."""
    return {item.item: item.balance for item in open_items(true_entries, Account.RECEIVABLES, year_end)}


def quiet_invoices(
    invoices: list[Invoice],
    unpaid: dict[str, Cents],
    early_deposits: list[Misstatement],
    customer_failure: Failure,
) -> list[Invoice]:
    """Invoices open at year end, of customers whose accounts neither a cash misstatement nor a
    failure touches.
    """
    touched = {line.party for m in early_deposits for posted in m.added for line in posted.lines}
    return [
        i for i in invoices if i.number in unpaid and i.customer not in {*touched, customer_failure.customer}
    ]


def stale_invoices(
    quiet_invoices: list[Invoice], receipts: list[Receipt], year_end: date, draw: Draw
) -> list[Invoice]:
    """Two invoices from well before year end that are still unpaid at fieldwork."""
    paid = {item for receipt in receipts for item in receipt.items}
    unpaid = (i for i in quiet_invoices if i.number not in paid and i.dated < plus_days(year_end, -20))
    return draw.sample(unpaid, 2)


def confirmation_requests(
    receivables_plan: PlantingPlan,
    quiet_invoices: list[Invoice],
    unpaid: dict[str, Cents],
    stale_invoices: list[Invoice],
    returned_checks: list[Receipt],
    draw: Draw,
) -> list[Request]:
    """The largest balances and a sample of the rest. About a third give no reply that can be used."""
    owed: Counter[str] = Counter()
    for invoice in quiet_invoices:
        owed[invoice.customer] += unpaid[invoice.number]
    largest = [name for name, _ in owed.most_common(3)]
    slow = [invoice.customer for invoice in stale_invoices] + [
        r.customer for r in returned_checks[-1:] if r.customer in owed
    ]
    chosen = list(dict.fromkeys([*slow, *largest, *draw.shuffled(owed)]))[: draw.integer(19, 23)]
    silent = list(dict.fromkeys([*slow, *draw.shuffled(chosen)]))[: draw.integer(5, 7)]
    forwarded = receivables_plan.pick("weighing", draw, (name for name in silent if name not in slow))
    return [
        Request(
            name,
            name in largest,
            "through the client" if name in forwarded else "no reply" if name in silent else "direct",
        )
        for name in sorted(chosen)
    ]


def confirmed_invoices(quiet_invoices: list[Invoice], confirmation_requests: list[Request]) -> list[Invoice]:
    """The open invoices of the customers who reply directly."""
    replying = {request.customer for request in confirmation_requests if request.route == "direct"}
    return [invoice for invoice in quiet_invoices if invoice.customer in replying]
