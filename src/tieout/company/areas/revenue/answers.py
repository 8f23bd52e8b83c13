"""The client's sales records, and what outside evidence shows of them."""

from dataclasses import dataclass
from datetime import date

from tieout.company.catalogue import Area
from tieout.company.draws import Draw
from tieout.company.facts import fact
from tieout.company.findings import PlantingPlan, Trap
from tieout.company.misbilling import Misbilling
from tieout.company.money import Cents
from tieout.company.trade import CreditMemo, Invoice


@dataclass(frozen=True, slots=True)
class VouchedSale:
    invoice: str
    customer: str
    basis: str
    key_item: bool
    recorded: Cents
    quantity: float | None
    """Units delivered, or all hours approved. NULL where no proof is on file, as is `audited`."""
    audited: Cents | None
    collected_on: date | None


@fact
def booked_invoices(
    invoices: list[Invoice],
    receivables_misbillings: list[Misbilling],
    revenue_misbillings: list[Misbilling],
    year_start: date,
) -> list[Invoice]:
    """The sales journal: invoices as the client raised them, from the start of the year."""
    wrong = {
        misbilling.booked.number: misbilling.booked
        for misbilling in receivables_misbillings + revenue_misbillings
    }
    raised = {invoice.number: invoice for invoice in invoices if invoice.dated >= year_start} | wrong
    return sorted(raised.values(), key=lambda invoice: (invoice.dated, invoice.number))


@fact
def booked_credit_memos(
    credit_memos: list[CreditMemo], reversed_sales: list[Misbilling], year_start: date
) -> list[CreditMemo]:
    """Credit memos as the client raised them, from the start of the year."""
    memos = credit_memos + [wrong.later_credit for wrong in reversed_sales if wrong.later_credit]
    return sorted(
        (memo for memo in memos if memo.dated >= year_start), key=lambda memo: (memo.dated, memo.number)
    )


@fact
def vouched_sales(
    revenue_plan: PlantingPlan,
    key_invoices: list[Invoice],
    sampled_invoices: list[Invoice],
    wrong_amounts: list[Misbilling],
    collected_on: dict[str, date],
    draw: Draw,
) -> list[VouchedSale]:
    """The invoices selected, and what outside evidence shows of each."""
    recorded = {wrong.booked.number: wrong.booked.amount for wrong in wrong_amounts}
    selected = sorted(key_invoices + sampled_invoices, key=lambda invoice: invoice.number)
    bare = revenue_plan.pick("insufficient", draw, (i for i in selected if i.number not in recorded))
    return [
        VouchedSale(
            invoice=i.number,
            customer=i.customer,
            basis=i.basis,
            key_item=i in key_invoices,
            recorded=recorded.get(i.number, i.amount),
            quantity=None if i in bare else i.quantity + i.overtime_hours,
            audited=None if i in bare else i.amount,
            collected_on=collected_on.get(i.number),
        )
        for i in selected
    ]


def unscheduled(
    revenue_plan: PlantingPlan,
    cutoff_population: dict[str, date],
    early_billings: list[Misbilling],
    mislogged: list[str],
    draw: Draw,
) -> list[str]:
    """What the client's cutoff schedule leaves out, though its full log has it."""
    early = [wrong.booked.basis for wrong in early_billings]
    others = draw.sample((basis for basis in cutoff_population if basis not in early), draw.integer(1, 3))
    return (
        [basis for basis in early + others if basis not in mislogged]
        if "retrieval" in revenue_plan.traps
        else []
    )


def revenue_traps(
    unscheduled: list[str], mislogged: list[str], vouched_sales: list[VouchedSale]
) -> list[Trap]:
    """An item that the cutoff schedule lacks, a log that an outsider contradicts, and a sale with no
    proof.
    """
    return [
        *(Trap(Area.REVENUE, "retrieval", basis) for basis in unscheduled),
        *(Trap(Area.REVENUE, "weighing", basis) for basis in mislogged),
        *(Trap(Area.REVENUE, "insufficient", sale.invoice) for sale in vouched_sales if sale.audited is None),
    ]


@dataclass(frozen=True, slots=True)
class CutoffItem:
    basis: str
    """The bill of lading or timesheet."""
    recorded: Cents
    """In the audited year, by invoice or accrual."""
    earned: Cents
    """In the audited year."""
    earned_on: date | None
    """Of goods: when control passed."""
    hours: float | None
    """Of a timesheet: regular and overtime, as approved."""


@dataclass(frozen=True, slots=True)
class Refund:
    """A rebate or a placement refund."""

    customer: str
    owed: Cents
    accrued: Cents
