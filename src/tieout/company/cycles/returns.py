"""Materials that fail inspection and go back to their supplier."""

from dataclasses import dataclass
from datetime import date

from tieout.company.accounts import Account
from tieout.company.cycles.materials import Delivery
from tieout.company.dates import business_day, month_end
from tieout.company.draws import Draw
from tieout.company.entries import Entry, credit, debit, entry
from tieout.company.facts import fact
from tieout.company.money import Cents
from tieout.company.trade import Bill

INDUSTRY = "manufacturing"

_FAULTS = ("Out of tolerance", "Wrong grade", "Surface damage", "Failed inspection", "Not to drawing")


@dataclass(frozen=True, slots=True)
class VendorReturn:
    number: str
    """Of the company's return note."""
    vendor: str
    purchase_order: str
    fault: str
    quantity: int
    unit_price: Cents
    raised_on: date
    picked_up_on: date
    """From this day the company no longer owes for the goods."""
    delivered_on: date
    credit_note: str
    credited_on: date
    """By the vendor."""

    @property
    def amount(self) -> Cents:
        return self.quantity * self.unit_price


@fact
def vendor_returns(
    deliveries: list[Delivery], material_bills: list[Bill], year_end: date, draw: Draw
) -> list[VendorReturn]:
    """Parts of the larger deliveries booked in the year's last weeks. No payment takes the credit."""
    booked = {part.report: bill.booked_on for bill in material_bills for part in bill.goods}
    recent = [d for d in deliveries if 0 <= (year_end - booked[d.number]).days < 21]
    larger = sorted(recent, key=lambda delivery: -delivery.amount)[:20]
    raised = {
        d: business_day(booked[d.number], draw.integer(0, 3))
        for d in draw.sample(larger, draw.integer(9, 12))
    }
    numbers, found = draw.serials("RTV-"), []
    for d in sorted(raised, key=lambda delivery: raised[delivery]):
        picked_up = business_day(raised[d], draw.integer(1, 6))
        delivered = business_day(picked_up, draw.integer(1, 3))
        found.append(
            VendorReturn(
                number=next(numbers),
                vendor=d.vendor,
                purchase_order=d.purchase_order,
                fault=draw.choice(_FAULTS),
                quantity=max(1, round(d.quantity * draw.uniform(0.15, 0.55))),
                unit_price=d.unit_price,
                raised_on=raised[d],
                picked_up_on=picked_up,
                delivered_on=delivered,
                credit_note=next(draw.serials("CR-")),
                credited_on=business_day(delivered, draw.integer(0, 4)),
            )
        )
    return found


def vendor_return_entries(vendor_returns: list[VendorReturn]) -> list[Entry]:
    """A return is booked from its note, or on the day of pickup if the goods were still here at month-end."""
    return [
        entry(
            f"vendor-return/{r.number}",
            r.raised_on if r.picked_up_on <= month_end(r.raised_on) else r.picked_up_on,
            "Purchases",
            f"Return {r.number} on {r.purchase_order}",
            debit(Account.PAYABLES, r.amount, r.vendor, r.number),
            credit(Account.RAW_MATERIALS, r.amount, r.vendor),
        )
        for r in vendor_returns
    ]
