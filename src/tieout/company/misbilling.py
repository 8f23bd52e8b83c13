"""An invoice that the client raised wrongly, or should not have raised."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from tieout.company.catalogue import Kind
from tieout.company.draws import Draw
from tieout.company.findings import Misstatement
from tieout.company.money import times
from tieout.company.trade import CreditMemo, Invoice


@dataclass(frozen=True, slots=True)
class Misbilling:
    kind: Kind
    true: Invoice | None
    booked: Invoice
    later_credit: CreditMemo | None = None

    def misstatement(self) -> Misstatement:
        true, booked = self.true, self.booked
        amount = booked.amount - (true.amount if true and true.dated == booked.dated else 0)
        added = (booked.booking(), *([self.later_credit.booking()] if self.later_credit else []))
        return Misstatement(self.kind, booked.number, amount, (true.booking(),) if true else (), added)


def overpriced(kind: Kind, invoice: Invoice, draw: Draw) -> Misbilling:
    """At the higher price of terms that were not in force, where there are such."""
    if invoice.other_rate > invoice.rate:
        return Misbilling(kind, invoice, replace(invoice, rate=invoice.other_rate))
    step = 5 if invoice.overtime_rate else 1
    rate = times(invoice.rate, draw.uniform(1.03, 1.12)) // step * step
    return Misbilling(kind, invoice, replace(invoice, rate=rate))


def unused_after(number: str, taken: Collection[str]) -> str:
    """The next number that the series skipped."""
    prefix, _, digits = number.partition("-")
    later = (f"{prefix}-{int(digits) + step}" for step in range(1, len(taken) + 2))
    return next(candidate for candidate in later if candidate not in taken)


def invented(like: Invoice, among: list[Invoice], draw: Draw) -> Invoice:
    """An invoice for nothing that was delivered, numbered and priced like its neighbor."""
    return replace(
        like,
        number=unused_after(like.number, {invoice.number for invoice in among}),
        basis=unused_after(like.basis, {invoice.basis for invoice in among}),
        quantity=scaled(like, draw.uniform(0.7, 1.6)),
    )


def scaled(invoice: Invoice, factor: float) -> float:
    """Its quantity times this: in whole units, or in quarters of an hour."""
    per_unit = 4 if invoice.overtime_rate else 1
    return max(1, round(invoice.quantity * factor * per_unit)) / per_unit
