"""Suppliers' statements at year end, and where the client's aging is wrong against them."""

from dataclasses import dataclass, replace
from datetime import date

from tieout.company.accounts import Account
from tieout.company.catalogue import Kind
from tieout.company.cycles.disbursements import Payment
from tieout.company.cycles.returns import VendorReturn
from tieout.company.dates import business_day, month_end, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry, OpenItem, credit, debit, entry
from tieout.company.facts import fact
from tieout.company.findings import Misstatement, PlantingPlan
from tieout.company.money import Cents
from tieout.company.trade import Bill

INDUSTRY = "manufacturing"


@dataclass(frozen=True, slots=True)
class VendorAccount:
    vendor: str
    per_statement: Cents
    """Net of the vendor's credit notes."""
    payments_in_transit: Cents
    not_on_aging: Cents
    returns_not_credited: Cents
    """Picked up by year end, and credited by the vendor after it."""
    per_aging: Cents


def statement_vendors(
    material_bills: list[Bill], vendor_returns: list[VendorReturn], year_end: date, draw: Draw
) -> list[str]:
    """Suppliers that billed in the year's last month, whose statements are reconciled. Most have a return."""
    recent = sorted({bill.vendor for bill in material_bills if month_end(bill.booked_on) == year_end})
    returned = draw.sample(sorted({sent.vendor for sent in vendor_returns}), 6)
    others = draw.shuffled(vendor for vendor in recent if vendor not in returned)
    return sorted((returned + others)[: draw.integer(8, 10)])


def duplicate_bills(
    payables_plan: PlantingPlan,
    material_bills: list[Bill],
    statement_vendors: list[str],
    search_threshold: Cents,
    year_end: date,
    draw: Draw,
) -> list[Misstatement]:
    """An invoice is keyed again, under a number with two digits swapped, and is charged straight to
    inventory.
    """
    recent = [
        b
        for b in material_bills
        if b.vendor in statement_vendors
        and month_end(b.booked_on) == year_end
        and b.amount < search_threshold
    ]
    found = []
    for bill in payables_plan.pick(
        Kind.DUPLICATE_INVOICE, draw, (b for b in recent if b.number[-1] != b.number[-2])
    ):
        number = bill.number[:-2] + bill.number[:-3:-1]
        lines = (
            debit(Account.RAW_MATERIALS, bill.amount, bill.vendor),
            credit(Account.PAYABLES, bill.amount, bill.vendor, number),
        )
        again = entry(
            f"bill/{bill.vendor}/{number}/again",
            bill.booked_on,
            "Purchases",
            f"{bill.description}, invoice {number}",
            *lines,
        )
        found.append(Misstatement(Kind.DUPLICATE_INVOICE, number, bill.amount, (), (again,)))
    return found


def misdated_returns(
    payables_plan: PlantingPlan,
    vendor_returns: list[VendorReturn],
    statement_vendors: list[str],
    true_entry: dict[str, Entry],
    year_end: date,
    draw: Draw,
) -> list[Misstatement]:
    """A return is booked on the other side of year end from the day on which the goods left."""
    raised = [r for r in vendor_returns if r.vendor in statement_vendors and r.raised_on <= year_end]
    found = []
    for kind, gone in ((Kind.RETURN_BOOKED_LATE, True), (Kind.RETURN_BOOKED_EARLY, False)):
        for r in payables_plan.pick(kind, draw, (r for r in raised if (r.picked_up_on <= year_end) == gone)):
            true = true_entry[f"vendor-return/{r.number}"]
            day = max(r.credited_on, business_day(plus_days(year_end, 1))) if gone else r.raised_on
            found.append(Misstatement(kind, r.number, r.amount, (true,), (replace(true, dated=day),)))
    return found


@fact
def vendor_accounts(
    statement_vendors: list[str],
    material_bills: list[Bill],
    payments: list[Payment],
    vendor_returns: list[VendorReturn],
    open_payables: list[OpenItem],
    year_end: date,
) -> list[VendorAccount]:
    """Each statement against the client's aging. A vendor credits a payment when the bank has paid it."""
    accounts = []
    for vendor in statement_vendors:
        billed = [bill for bill in material_bills if bill.vendor == vendor and bill.dated <= year_end]
        paid = [payment for payment in payments if payment.vendor == vendor and payment.paid_on <= year_end]
        gone = [r for r in vendor_returns if r.vendor == vendor and r.picked_up_on <= year_end]
        accounts.append(
            VendorAccount(
                vendor,
                sum(bill.amount for bill in billed)
                - sum(p.amount for p in paid if p.cleared_on <= year_end)
                - sum(r.amount for r in gone if r.credited_on <= year_end),
                sum(payment.amount for payment in paid if payment.cleared_on > year_end),
                sum(bill.amount for bill in billed if bill.booked_on > year_end),
                sum(r.amount for r in gone if r.credited_on > year_end),
                -sum(item.balance for item in open_payables if item.party == vendor),
            )
        )
    return accounts
