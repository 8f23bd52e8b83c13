"""The manual entries that management should not have made, and routine ones that only look odd."""

from dataclasses import replace
from datetime import date

from tieout.company.catalogue import Area, Kind
from tieout.company.dates import bank_holidays, business_day, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry, EntryStamp, restated, with_reversal
from tieout.company.findings import Misstatement, PlantingPlan
from tieout.company.money import share
from tieout.company.vouchers import ODDITIES, Matter, Voucher, VoucherBook

_KINDS: dict[Kind, Matter] = {
    Kind.TOP_SIDE_REVENUE: "cancellation",
    Kind.BASELESS_RELEASE: "release",
    Kind.SPLIT_ENTRY: "recovery",
    Kind.EARLY_ACCRUAL: "fees",
}


def journal_risk_plan(draw: Draw) -> PlantingPlan:
    """What this seed puts among the manual entries."""
    return PlantingPlan.of(draw, Area.JOURNAL_RISK)


def unsound_vouchers(journal_risk_plan: PlantingPlan, voucher_book: VoucherBook, draw: Draw) -> list[Voucher]:
    """Manual entries that no outsider bears out. A split one is two vouchers, each just under the limit."""
    matters = [
        _KINDS[kind]
        for kind in journal_risk_plan.kinds
        if kind in _KINDS
        for _ in range(2 if kind is Kind.SPLIT_ENTRY else 1)
    ]
    return [
        voucher_book.write(draw, -n, matter, sound=False, just_under=matter == "recovery")
        for n, matter in enumerate(matters, 1)
    ]


def journal_risk_misstatements(unsound_vouchers: list[Voucher], year_end: date) -> list[Misstatement]:
    """Top-side revenue is reversed in the next year."""
    kinds = {matter: kind for kind, matter in _KINDS.items()}
    found = []
    for voucher in unsound_vouchers:
        added = [voucher.entry]
        if voucher.matter == "cancellation":
            added.append(
                replace(with_reversal(voucher.entry)[1], dated=business_day(plus_days(year_end, 20)))
            )
        found.append(Misstatement(kinds[voucher.matter], voucher.number, voucher.amount, (), tuple(added)))
    return found


def inflated_entries(
    journal_risk_plan: PlantingPlan, sound_vouchers: list[Voucher], draw: Draw
) -> list[Misstatement]:
    """A sound entry is booked at more than the outsider bears out."""
    found = []
    for v in journal_risk_plan.pick(
        Kind.INFLATED_ENTRY, draw, (voucher for voucher in sound_vouchers if voucher.risky)
    ):
        amount = v.amount + share(v.amount, draw.uniform(0.15, 0.7))
        booked = restated(v.entry, amount)
        found.append(Misstatement(Kind.INFLATED_ENTRY, v.number, amount - v.amount, (v.entry,), (booked,)))
    return found


def irregular_stamps(
    true_entries: list[Entry], voucher_book: VoucherBook, year_start: date, year_end: date, draw: Draw
) -> dict[str, EntryStamp]:
    """Routine entries keyed at an odd time or by an odd person, by `ref`.

    Some of the leaver's are from before leaving.
    """
    routine = [
        e
        for e in true_entries
        if year_start <= e.dated <= year_end and e.ref.startswith(("bill/", "recode/"))
    ]
    oddities = [oddity for oddity in ODDITIES if oddity != "late"]
    stamps = {
        e.ref: voucher_book.stamp(
            draw, e.dated, [draw.choice([*oddities, "leaver", "no role", "no role", "none", "none"])]
        )
        for e in draw.sample((e for e in routine if e.source != "Manual"), draw.integer(40, 55))
    }
    holidays = [day for year in (year_start.year, year_end.year) for day in bank_holidays(year)]
    eves = [e for e in routine if plus_days(e.dated, 1) in holidays and e.source != "Manual"]
    return stamps | {e.ref: voucher_book.stamp(draw, e.dated, ["weekend"]) for e in draw.sample(eves, 3)}
