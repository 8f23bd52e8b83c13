"""What the client gets wrong in cash."""

from dataclasses import replace
from datetime import date
from itertools import islice

from tieout.company.accounts import Account
from tieout.company.catalogue import Area, Kind
from tieout.company.cycles.collections import Receipt
from tieout.company.cycles.disbursements import Payment
from tieout.company.cycles.mispostings import Posting
from tieout.company.cycles.stops import Reissue
from tieout.company.dates import business_day, last_business_day, month_end, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry, credit, debit, restated
from tieout.company.findings import Misstatement, PlantingPlan
from tieout.company.money import Cents, transpositions
from tieout.company.trade import Bill
from tieout.company.treasury import Transfer


def cash_plan(draw: Draw) -> PlantingPlan:
    """What this seed puts in cash."""
    return PlantingPlan.of(draw, Area.CASH)


def plain_checks(
    provider_checks: list[Payment], stopped_checks: set[str], mispostings: list[Posting]
) -> list[Payment]:
    """Checks to providers that the bank pays as they were written."""
    troubled = stopped_checks | {posting.item for posting in mispostings}
    return [check for check in provider_checks if check.number not in troubled]


def omitted_checks(
    cash_plan: PlantingPlan,
    plain_checks: list[Payment],
    true_entry: dict[str, Entry],
    year_end: date,
    draw: Draw,
) -> list[Misstatement]:
    """A check that went out before year end is booked after it, and so is off the outstanding list."""
    outstanding = [p for p in plain_checks if p.paid_on <= year_end < p.cleared_on]
    found = []
    for check in cash_plan.pick(Kind.OMITTED_CHECK, draw, outstanding):
        true = true_entry[f"payment/{check.number}"]
        late = replace(true, dated=business_day(plus_days(year_end, 1)))
        found.append(Misstatement(Kind.OMITTED_CHECK, check.number, check.amount, (true,), (late,)))
    return found


def held_checks(
    cash_plan: PlantingPlan,
    payments: list[Payment],
    service_bills: list[Bill],
    true_entry: dict[str, Entry],
    year_end: date,
) -> list[Misstatement]:
    """The new year's first check to a provider is dated and booked in the old, and stays in a drawer."""
    day = last_business_day(year_end)
    owed = {(bill.vendor, bill.number) for bill in service_bills if bill.booked_on <= day}
    later = (
        p
        for p in payments
        if p.method == "check" and p.paid_on > year_end and all((p.vendor, item) in owed for item in p.items)
    )
    found = []
    for check in islice(later, cash_plan.count(Kind.HELD_CHECK, 1)):
        true = true_entry[f"payment/{check.number}"]
        found.append(
            Misstatement(Kind.HELD_CHECK, check.number, check.amount, (true,), (replace(true, dated=day),))
        )
    return found


def _misbooked(kind: Kind, true: Entry, amount: Cents) -> Misstatement:
    payable, cash = true.lines
    return Misstatement(kind, cash.item, abs(amount - payable.amount), (true,), (restated(true, amount),))


def transposed_checks(
    cash_plan: PlantingPlan,
    plain_checks: list[Payment],
    omitted_checks: list[Misstatement],
    true_entry: dict[str, Entry],
    year_end: date,
    draw: Draw,
) -> list[Misstatement]:
    """An outstanding check is booked with two digits swapped."""
    omitted = {wrong.item for wrong in omitted_checks}
    slips = [
        _misbooked(Kind.TRANSPOSED_CHECK, true_entry[f"payment/{check.number}"], amount)
        for check in plain_checks
        if check.paid_on <= year_end < check.cleared_on and check.number not in omitted
        for amount in transpositions(check.amount)
    ]
    return cash_plan.pick(Kind.TRANSPOSED_CHECK, draw, slips)


def misclaimed_checks(
    cash_plan: PlantingPlan,
    plain_checks: list[Payment],
    true_entry: dict[str, Entry],
    year_end: date,
    draw: Draw,
) -> list[Misstatement]:
    """A check paid in the last month is booked short, and the client blames the bank for the difference."""
    slips = [
        _misbooked(Kind.MISCLAIMED_CHECK, true_entry[f"payment/{check.number}"], amount)
        for check in plain_checks
        if month_end(check.cleared_on) == year_end
        for amount in transpositions(check.amount)
        if amount < check.amount
    ]
    return cash_plan.pick(Kind.MISCLAIMED_CHECK, draw, slips)


def unvoided_checks(
    cash_plan: PlantingPlan, reissues: list[Reissue], true_entry: dict[str, Entry], year_end: date, draw: Draw
) -> list[Misstatement]:
    """A check that was stopped and replaced in the year is voided only after it, and so is paid twice."""
    found = []
    for r in cash_plan.pick(Kind.UNVOIDED_CHECK, draw, (r for r in reissues if r.reissued_on <= year_end)):
        true = true_entry[f"void/{r.original}"]
        late = replace(true, dated=business_day(plus_days(month_end(year_end, 1), 1), draw.integer(2, 7)))
        found.append(Misstatement(Kind.UNVOIDED_CHECK, r.original, r.amount, (true,), (late,)))
    return found


def booked_payments(
    payments: list[Payment],
    omitted_checks: list[Misstatement],
    held_checks: list[Misstatement],
    transposed_checks: list[Misstatement],
    misclaimed_checks: list[Misstatement],
) -> list[Payment]:
    """Payments to vendors, with the dates and amounts that the client's books give them."""
    wrong = {m.item: m.added[0] for m in omitted_checks + held_checks + transposed_checks + misclaimed_checks}
    return [
        replace(p, paid_on=e.dated, amounts=tuple(line.amount for line in e.lines[:-1]))
        if (e := wrong.get(p.number))
        else p
        for p in payments
    ]


def early_deposits(
    cash_plan: PlantingPlan, receipts: list[Receipt], true_entry: dict[str, Entry], year_end: date, draw: Draw
) -> list[Misstatement]:
    """The books are held open, and a deposit of the new year is shown as in transit."""
    first, last = (business_day(plus_days(year_end, 1), days) for days in (3, 8))
    slips = sorted({r.deposit for r in receipts if r.method == "check" and first <= r.cleared_on <= last})
    found = []
    for slip in cash_plan.pick(Kind.EARLY_DEPOSIT, draw, slips):
        batch = [receipt for receipt in receipts if receipt.deposit == slip]
        true = tuple(true_entry[f"receipt/{receipt.number}"] for receipt in batch)
        early = tuple(replace(posted, dated=last_business_day(year_end)) for posted in true)
        found.append(Misstatement(Kind.EARLY_DEPOSIT, slip, sum(r.amount for r in batch), true, early))
    return found


def kited_transfers(
    cash_plan: PlantingPlan,
    transfers: list[Transfer],
    true_entry: dict[str, Entry],
    year_end: date,
    draw: Draw,
) -> list[Misstatement]:
    """A transfer of the new year is booked into the receiving account early, so that both accounts
    hold it.
    """
    last = business_day(plus_days(year_end, 1), 1)
    soon = [t for t in transfers if year_end < t.booked_on <= last and t.target is not Account.PAYROLL_CASH]
    found = []
    for moved in cash_plan.pick(Kind.KITED_TRANSFER, draw, soon):
        true = true_entry[f"transfer/{moved.number}"]
        into, out = true.lines
        received = into, credit(Account.SUSPENSE, moved.amount, item=moved.number)
        sides = (
            replace(true, ref=f"{true.ref}/in", dated=last_business_day(year_end), lines=received),
            replace(true, lines=(debit(Account.SUSPENSE, moved.amount, item=moved.number), out)),
        )
        found.append(Misstatement(Kind.KITED_TRANSFER, moved.number, moved.amount, (true,), sides))
    return found


def unbooked_fees(
    cash_plan: PlantingPlan, true_entry: dict[str, Entry], year_end: date
) -> list[Misstatement]:
    """The last month's service charge never reaches the books."""
    true = true_entry[f"bank/{Account.OPERATING_CASH}/{year_end}"]
    fee = Misstatement(Kind.UNBOOKED_FEE, true.lines[1].item, true.lines[0].amount, (true,))
    return [fee] if fee.kind in cash_plan.kinds else []


def unbooked_returns(
    cash_plan: PlantingPlan, returned_check_entries: list[Entry], year_end: date, draw: Draw
) -> list[Misstatement]:
    """A check that bounced in the last month stays in the books as cash."""
    last = (
        e for e in returned_check_entries if e.ref.startswith("returned/") and month_end(e.dated) == year_end
    )
    return [
        Misstatement(Kind.UNBOOKED_RETURN, e.lines[1].item, e.lines[0].amount, (e,))
        for e in cash_plan.pick(Kind.UNBOOKED_RETURN, draw, last)
    ]


def unshown_pledges(
    cash_plan: PlantingPlan, pledged_cash: Cents, pledge_entries: list[Entry]
) -> list[Misstatement]:
    """Pledged cash is left among the free."""
    pledge = Misstatement(Kind.UNSHOWN_PLEDGE, Account.RESERVE_CASH, pledged_cash, tuple(pledge_entries))
    return [pledge] if pledged_cash and pledge.kind in cash_plan.kinds else []
