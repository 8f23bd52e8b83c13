"""What the search for unrecorded liabilities covers, and what the client leaves out or books twice."""

from dataclasses import replace
from datetime import date

from tieout.company.accounts import Account
from tieout.company.cycles.disbursements import Payment
from tieout.company.cycles.materials import Delivery
from tieout.company.cycles.services import Service
from tieout.company.dates import business_day, month_end, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry, credit, debit, entry
from tieout.company.findings import Misstatement, Plan
from tieout.company.money import Cents, rounded
from tieout.company.trade import Bill

INDUSTRY = "manufacturing"


def payables_plan(draw: Draw) -> Plan:
    """What this seed puts in payables."""
    return Plan.of(draw, "receipt booked late", "goods in transit", "straddling service", "duplicate invoice")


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


def unrecorded_goods(
    payables_plan: Plan,
    searched_bills: list[Bill],
    deliveries: list[Delivery],
    true_entry: dict[str, Entry],
    year_end: date,
    draw: Draw,
) -> list[Misstatement]:
    """Goods that the company owned at year end are booked after it."""
    uninvoiced = {bill.basis: bill for bill in searched_bills if bill.booked_on > year_end}
    owned = [d for d in deliveries if d.number in uninvoiced and d.owned_on <= year_end]
    found = []
    for kind, arrived in (("receipt booked late", True), ("goods in transit", False)):
        for d in payables_plan.pick(kind, draw, (d for d in owned if (d.received_on <= year_end) == arrived)):
            true = true_entry[f"delivery/{d.number}"]
            late = replace(true, dated=max(d.received_on, business_day(plus_days(year_end, 1))))
            found.append(
                Misstatement("payables", kind, uninvoiced[d.number].number, d.amount, (true,), (late,))
            )
    return found


def unaccrued_services(
    payables_plan: Plan,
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
    for s in payables_plan.pick("straddling service", draw, across):
        true = project_entries if s is project else [true_entry[f"accrual/{s.vendor}/{s.number}/{year_end}"]]
        late = () if s is project else (replace(true[0], dated=s.last_day),)
        found.append(
            Misstatement("payables", "straddling service", s.number, s.earned_by(year_end), tuple(true), late)
        )
    return found


def statement_vendors(material_bills: list[Bill], year_end: date, draw: Draw) -> list[str]:
    """Suppliers that billed in the year's last month, whose statements are reconciled."""
    recent = sorted({bill.vendor for bill in material_bills if month_end(bill.booked_on) == year_end})
    return sorted(draw.sample(recent, draw.integer(6, 8)))


def duplicate_bills(
    payables_plan: Plan,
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
        "duplicate invoice", draw, (b for b in recent if b.number[-1] != b.number[-2])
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
        found.append(Misstatement("payables", "duplicate invoice", number, bill.amount, (), (again,)))
    return found
