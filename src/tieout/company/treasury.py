"""Keeping cash in the bank: transfers, fees, interest and the revolver."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import accumulate

from tieout.company.accounts import Account
from tieout.company.cycles.banking import BankAccount
from tieout.company.dates import (
    business_day,
    each_day,
    is_business_day,
    last_business_day,
    month_end,
    month_ends,
    plus_days,
)
from tieout.company.draws import Draw
from tieout.company.entries import Entry, Line, credit, debit, entry
from tieout.company.facts import fact
from tieout.company.money import Cents, rounded, times


@dataclass(frozen=True, slots=True)
class Transfer:
    number: str
    source: Account
    target: Account
    amount: Cents
    booked_on: date
    """In both accounts."""
    left_on: date
    """When the paying bank posted it."""
    arrived_on: date
    """When the receiving bank posted it."""


@dataclass(frozen=True, slots=True)
class RevolverDay:
    dated: date
    drawn: Cents
    """A repayment is negative."""
    balance: Cents
    """At the end of the day; it bears that day's interest."""
    rate: float
    interest_accrued: Cents
    """On a month-end, the month's interest."""
    interest_paid: Cents


@fact
def transfers(
    business_entries: list[Entry],
    bank_accounts: list[BankAccount],
    year_start: date,
    year_end: date,
    horizon: date,
    draw: Draw,
) -> list[Transfer]:
    """Each payroll is funded on the day, and money moves to and from savings, most often around year end."""
    moves = [
        (posted.dated, Account.OPERATING_CASH, Account.PAYROLL_CASH, -line.amount, 0, 0)
        for posted in business_entries
        for line in posted.lines
        if line.account is Account.PAYROLL_CASH and year_start <= posted.dated
    ]
    savings = next(held.opening_balance for held in bank_accounts if held.account is Account.SAVINGS)
    days = [
        business_day(end.replace(day=draw.integer(5, 20)))
        for end in month_ends(year_start, month_end(year_end, -1))
    ]
    days += [last_business_day(year_end, back) for back in (draw.integer(2, 4), 0)]
    days += [business_day(plus_days(year_end, 1), on) for on in (draw.integer(0, 1), draw.integer(2, 4))]
    balance = savings
    for day in days:
        amount = rounded(savings * draw.uniform(0.12, 0.45), 5_000)
        out = balance - amount > savings * 0.5 and (balance > savings * 1.3 or draw.chance(0.5))
        source, target = (
            (Account.SAVINGS, Account.OPERATING_CASH) if out else (Account.OPERATING_CASH, Account.SAVINGS)
        )
        balance += -amount if out else amount
        leaves = draw.integer(0, 1)
        moves.append((day, source, target, amount, leaves, leaves + draw.integer(0, 1)))
    return [
        Transfer(
            number=number,
            source=source,
            target=target,
            amount=amount,
            booked_on=day,
            left_on=business_day(day, leaves),
            arrived_on=business_day(day, arrives),
        )
        for number, (day, source, target, amount, leaves, arrives) in zip(
            draw.serials("TR-"), sorted(moves), strict=False
        )
        if day <= horizon
    ]


def transfer_entries(transfers: list[Transfer], bank_accounts: list[BankAccount]) -> list[Entry]:
    """An entry for each transfer."""
    called = {held.account: f"account x{held.number[-4:]}" for held in bank_accounts}
    return [
        entry(
            f"transfer/{t.number}",
            t.booked_on,
            "Treasury",
            f"Transfer {t.number}",
            Line(t.target, t.amount, f"From {called[t.source]}", t.number, "transfer", t.arrived_on),
            Line(t.source, -t.amount, f"To {called[t.target]}", t.number, "transfer", t.left_on),
        )
        for t in transfers
    ]


def bank_charge_entries(
    bank_accounts: list[BankAccount],
    transfer_entries: list[Entry],
    annual_revenue: Cents,
    year_start: date,
    horizon: date,
    draw: Draw,
) -> list[Entry]:
    """Monthly fees on the checking accounts, and interest on the others."""
    entries, rate = [], draw.uniform(0.015, 0.035)
    for held in bank_accounts:
        moves = [
            (e.dated, line.amount)
            for e in transfer_entries
            for line in e.lines
            if line.account is held.account
        ]
        for end in month_ends(year_start, horizon):
            day, item = last_business_day(end), f"{end:%y%m}-{held.number[-4:]}"
            if held.account in (Account.OPERATING_CASH, Account.PAYROLL_CASH):
                share = 0.00004 if held.account is Account.OPERATING_CASH else 0.000004
                fee = round(annual_revenue * share * draw.uniform(0.8, 1.2))
                memo = "Bank service charge"
                lines = (
                    debit(Account.BANK_FEES, fee),
                    Line(held.account, -fee, held.bank, f"SC{item}", "fee", day),
                )
            else:
                balance = held.opening_balance + sum(amount for dated, amount in moves if dated < day)
                earned = round(balance * rate * end.day / 365)
                memo = "Interest earned"
                lines = (
                    Line(held.account, earned, held.bank, f"IN{item}", "interest", day),
                    credit(Account.INTEREST_INCOME, earned),
                )
            entries.append(entry(f"bank/{held.account}/{end}", day, "Treasury", memo, *lines))
    return entries


def opening_revolver(annual_revenue: Cents, draw: Draw) -> Cents:
    """What was drawn on the revolver as the year began."""
    return rounded(annual_revenue * draw.uniform(0.035, 0.06), 25_000)


def revolver_rates(
    interest_rate: float, prior_year_end: date, horizon: date, draw: Draw
) -> dict[date, float]:
    """The revolver's rate in each month, by its last day."""
    ends = month_ends(prior_year_end, horizon)
    steps = accumulate(draw.weighted((0, -0.0025, 0.0025), (8, 1.5, 1)) for _ in ends)
    return {
        end: round(round(interest_rate * 400) / 400 + 0.005 + step, 4)
        for end, step in zip(ends, steps, strict=True)
    }


@fact
def revolver_days(
    business_entries: list[Entry],
    transfer_entries: list[Entry],
    bank_charge_entries: list[Entry],
    bank_accounts: list[BankAccount],
    opening_revolver: Cents,
    revolver_rates: dict[date, float],
    annual_revenue: Cents,
    prior_year_end: date,
    horizon: date,
) -> list[RevolverDay]:
    """Day by day, the company borrows what the coming week needs and repays what it can spare."""
    # Money is gone once it is paid, and there only once the bank has it: neither balance can then go
    # negative.
    flows: dict[date, Cents] = defaultdict(int)
    cash = next(held.opening_balance for held in bank_accounts if held.account is Account.OPERATING_CASH)
    for posted in business_entries + transfer_entries + bank_charge_entries:
        for line in (line for line in posted.lines if line.account is Account.OPERATING_CASH):
            day = posted.dated if line.amount < 0 else line.cleared_on or posted.dated
            if day > prior_year_end:
                flows[day] += line.amount
                cash -= line.amount if posted.dated <= prior_year_end else 0
    floor, step = annual_revenue // 100, rounded(annual_revenue / 1000, 25_000)
    balance, earning = opening_revolver, 0
    unpaid = times(balance * prior_year_end.day, revolver_rates[prior_year_end] / 360)
    days = [RevolverDay(prior_year_end, 0, balance, revolver_rates[prior_year_end], unpaid, 0)]
    for day in each_day(plus_days(prior_year_end, 1), horizon):
        drawn = paid = accrued = 0
        if is_business_day(day):
            paid, unpaid = unpaid, 0
            lowest = cash - paid + min(accumulate(flows[ahead] for ahead in each_day(day, plus_days(day, 6))))
            if lowest < floor:
                drawn = ((floor - lowest) // step + 2) * step
            elif day.weekday() == 0 and lowest > 2 * floor:
                drawn = -min(balance, (lowest - floor * 3 // 2) // step * step)
        cash += flows[day] + drawn - paid
        balance += drawn
        earning += balance
        rate = revolver_rates[month_end(day)]
        if day == month_end(day):
            unpaid = accrued = times(earning, rate / 360)
            earning = 0
        days.append(RevolverDay(day, drawn, balance, rate, accrued, paid))
    return days


def revolver_number(draw: Draw) -> str:
    """The bank's number for the revolver."""
    return next(draw.serials("RL-"))


def revolver_entries(revolver_days: list[RevolverDay], revolver_number: str, main_bank: str) -> list[Entry]:
    """Draws, repayments and interest."""
    tag, opening = (main_bank, revolver_number), revolver_days[0]
    lines = debit(Account.RETAINED_EARNINGS, opening.balance), credit(Account.REVOLVER, opening.balance, *tag)
    entries = [entry("revolver/brought-forward", opening.dated, "Treasury", "Brought forward", *lines)]
    for day in revolver_days:
        on, accrued, paid = day.dated, day.interest_accrued, day.interest_paid
        entries += [
            entry(
                f"revolver/{on}",
                on,
                "Treasury",
                "Advance on line of credit" if day.drawn > 0 else "Repayment of line of credit",
                Line(Account.OPERATING_CASH, day.drawn, "Line of credit", revolver_number, "transfer", on),
                credit(Account.REVOLVER, day.drawn, *tag),
            ),
            entry(
                f"interest/{revolver_number}/{on}",
                on,
                "Treasury",
                f"Interest on {revolver_number}, {on:%m/%Y}",
                debit(Account.INTEREST_EXPENSE, accrued, *tag),
                credit(Account.ACCRUED_INTEREST, accrued, *tag),
            ),
            entry(
                f"interest-paid/{revolver_number}/{on}",
                on,
                "Treasury",
                f"Interest paid on {revolver_number}",
                debit(Account.ACCRUED_INTEREST, paid, *tag),
                Line(Account.OPERATING_CASH, -paid, *tag, "ach", on),
            ),
        ]
    return entries
