"""What the search for unrecorded liabilities covers, and what the client gets wrong in it."""

from dataclasses import replace
from datetime import date

from tieout.company.catalogue import Area, Kind
from tieout.company.cycles.disbursements import Payment
from tieout.company.cycles.materials import Delivery
from tieout.company.cycles.services import Service
from tieout.company.dates import business_day, month_end, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry, restated
from tieout.company.findings import Misstatement, PlantingPlan
from tieout.company.money import Cents, rounded
from tieout.company.trade import Bill

INDUSTRY = "manufacturing"


def payables_plan(draw: Draw) -> PlantingPlan:
    """What this seed puts in payables."""
    return PlantingPlan.of(draw, Area.PAYABLES)


def search_threshold(annual_revenue: Cents, scale: int, draw: Draw) -> Cents:
    """The search covers invoices of this much or more."""
    return rounded(annual_revenue * draw.uniform(0.0006, 0.0009) / scale**0.25, 1_000)


def search_dates(year_end: date) -> tuple[date, date]:
    """Payments are searched through the first of these.

    Unpaid invoices are searched if dated by the second.
    """
    return month_end(year_end, 1), plus_days(year_end, 20)


def searched_bills(
    bills: list[Bill],
    booked_payments: list[Payment],
    search_threshold: Cents,
    search_dates: tuple[date, date],
    year_end: date,
) -> list[Bill]:
    """Large invoices that the books show as paid in the first month, or as still unpaid at its end."""
    through, dated_by = search_dates
    paid = {(p.vendor, item): p.paid_on for p in booked_payments for item in p.items}
    return [
        bill
        for bill in bills
        if bill.amount >= search_threshold
        and year_end < (day := paid.get((bill.vendor, bill.number), date.max))
        and (day <= through or (bill.dated <= dated_by and bill.booked_on <= through))
    ]


def _uninvoiced(bills: list[Bill], year_end: date) -> dict[str, Bill]:
    """The invoices that were booked after year end, by receiving report."""
    return {part.report: bill for bill in bills if bill.booked_on > year_end for part in bill.goods}


def unrecorded_goods(
    payables_plan: PlantingPlan,
    searched_bills: list[Bill],
    deliveries: list[Delivery],
    true_entry: dict[str, Entry],
    year_end: date,
    draw: Draw,
) -> list[Misstatement]:
    """Goods that the company owned at year end are booked after it."""
    uninvoiced = _uninvoiced(searched_bills, year_end)
    owned = [d for d in deliveries if d.number in uninvoiced and d.owned_on <= year_end]
    found = []
    for kind, arrived in ((Kind.RECEIPT_BOOKED_LATE, True), (Kind.GOODS_IN_TRANSIT, False)):
        for d in payables_plan.pick(kind, draw, (d for d in owned if (d.received_on <= year_end) == arrived)):
            true = true_entry[f"delivery/{d.number}"]
            late = replace(true, dated=max(d.received_on, business_day(plus_days(year_end, 1))))
            found.append(Misstatement(kind, uninvoiced[d.number].number, d.amount, (true,), (late,)))
    return found


def unowned_goods(
    payables_plan: PlantingPlan,
    searched_bills: list[Bill],
    deliveries: list[Delivery],
    true_entry: dict[str, Entry],
    year_end: date,
    draw: Draw,
) -> list[Misstatement]:
    """Goods on the road at year end are booked, though title passes only on delivery."""
    uninvoiced = _uninvoiced(searched_bills, year_end)
    coming = (d for d in deliveries if d.number in uninvoiced and d.shipped_on <= year_end < d.owned_on)
    found = []
    for d in payables_plan.pick(Kind.GOODS_BOOKED_EARLY, draw, coming):
        true, invoice = true_entry[f"delivery/{d.number}"], uninvoiced[d.number].number
        early = replace(true, dated=year_end)
        found.append(Misstatement(Kind.GOODS_BOOKED_EARLY, invoice, d.amount, (true,), (early,)))
    return found


def unaccrued_services(
    payables_plan: PlantingPlan,
    services: list[Service],
    project: Service,
    project_entries: list[Entry],
    searched_bills: list[Bill],
    true_entry: dict[str, Entry],
    year_end: date,
    draw: Draw,
) -> list[Misstatement]:
    """Nothing is accrued for a service that ran across year end."""
    searched = {(bill.vendor, bill.number) for bill in searched_bills}
    across = [
        s
        for s in [*services, project]
        if s.first_day <= year_end < s.last_day and (s.vendor, s.number) in searched
    ]
    found = []
    for s in payables_plan.pick(Kind.STRADDLING_SERVICE, draw, across):
        true = project_entries if s is project else [true_entry[f"accrual/{s.vendor}/{s.number}/{year_end}"]]
        late = () if s is project else (replace(true[0], dated=s.last_day),)
        found.append(
            Misstatement(Kind.STRADDLING_SERVICE, s.number, s.earned_by(year_end), tuple(true), late)
        )
    return found


def misestimated_services(
    payables_plan: PlantingPlan,
    services: list[Service],
    searched_bills: list[Bill],
    unaccrued_services: list[Misstatement],
    true_entry: dict[str, Entry],
    year_end: date,
    draw: Draw,
) -> list[Misstatement]:
    """An accrual misses what was owed by far more than an estimate may. The true-up takes the rest."""
    omitted = {wrong.item for wrong in unaccrued_services}
    later = {
        (b.vendor, b.number): b for b in searched_bills if b.booked_on > year_end and b.number not in omitted
    }
    accrued = (
        s
        for s in services
        if (s.vendor, s.number) in later and f"accrual/{s.vendor}/{s.number}/{year_end}" in true_entry
    )
    found = []
    for s in payables_plan.pick(Kind.POOR_ESTIMATE, draw, accrued):
        owed, booked_on = s.earned_by(year_end), later[s.vendor, s.number].booked_on
        guess = rounded(owed * (1 + draw.choice((-1, -1, 1)) * draw.uniform(0.12, 0.45)), 1)
        true = true_entry[f"accrual/{s.vendor}/{s.number}/{year_end}"]
        # An estimate that met its invoice exactly has no true-up.
        settled = true_entry.get(f"accrual/{s.vendor}/{s.number}/{booked_on}")
        rest = true.lines[0].amount - guess + (settled.lines[0].amount if settled else 0)
        memo = f"True up {later[s.vendor, s.number].description.lower()}, invoice {s.number}"
        removed = (true, settled) if settled else (true,)
        added = restated(true, guess), s.accrual(booked_on, rest, memo)
        found.append(Misstatement(Kind.POOR_ESTIMATE, s.number, abs(owed - guess), removed, added))
    return found
