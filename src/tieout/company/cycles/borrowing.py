"""The term loans. The revolver follows the cash, so it is part of the treasury."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from tieout.company.accounts import Account
from tieout.company.arithmetic import float_sum
from tieout.company.dates import business_day, each_day, month_end, month_ends, next_weekday, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry, Line, credit, debit, entry, with_reversal
from tieout.company.facts import fact
from tieout.company.money import Cents, rounded, times
from tieout.priors.model import IndustryPriors

DayCount = Literal["actual/360", "actual/365", "30/360"]
_MARGIN = 0.025
LOOKBACK_DAYS = 5


@dataclass(frozen=True, slots=True)
class Loan:
    number: str
    name: str
    lender: str
    principal: Cents
    funded_on: date
    months: int
    rate: float
    """Fixed or, where there is a floor, the margin over the index."""
    day_count: DayCount
    issuance_costs: Cents
    floor: float | None
    """The least that the index counts as."""
    cross_default: bool
    """Whether it can be demanded whenever another loan can."""

    @property
    def monthly_amortization(self) -> Cents:
        return self.issuance_costs // self.months


@dataclass(frozen=True, slots=True)
class Amendment:
    loan: str
    ordinal: str
    signed: bool
    """By the lender. The client signs every one."""
    effective_on: date
    margin: float
    addback_cap: Cents
    """How much of the year's claims and settlements may be added back to EBITDA."""


@dataclass(frozen=True, slots=True)
class IndexRate:
    published_on: date
    rate: float


@dataclass(frozen=True, slots=True)
class Prepayment:
    loan: str
    period_end: date
    """It is paid with this month's installment."""
    amount: Cents


@dataclass(frozen=True, slots=True)
class Installment:
    loan: str
    period_end: date
    paid_on: date
    owed: Cents
    """The principal that bore the month's interest."""
    rate: float
    """On the month's last day."""
    principal: Cents
    """With any prepayment."""
    prepaid: Cents
    interest: Cents


def interest_rate(priors: IndustryPriors, draw: Draw) -> float:
    """What the company pays on its term debt."""
    return round(draw.statistic(priors.interest_rate) * 2000) / 2000


def term_debt(annual_revenue: Cents, priors: IndustryPriors, draw: Draw) -> Cents:
    """What was first borrowed on the term loan."""
    return rounded(annual_revenue * draw.statistic(priors.debt_to_revenue), 50_000)


@fact
def loans(
    term_debt: Cents, interest_rate: float, main_bank: str, second_bank: str, year_end: date, draw: Draw
) -> list[Loan]:
    """The term loan, then a smaller equipment note."""
    terms: list[tuple[str, str, str, Cents, int, float, DayCount]] = [
        (
            "TL-",
            "Term loan",
            main_bank,
            term_debt,
            draw.choice((84, 96, 108)),
            _MARGIN + draw.integer(-2, 2) * 0.0025,
            "actual/360",
        ),
        (
            "EN-",
            "Equipment note",
            second_bank,
            rounded(term_debt * draw.uniform(0.2, 0.45), 10_000),
            draw.choice((72, 84)),
            round(interest_rate + draw.integer(1, 5) * 0.0025, 4),
            "30/360" if draw.chance(0.6) else "actual/365",
        ),
    ]
    return [
        Loan(
            number=next(draw.serials(prefix)),
            name=name,
            lender=lender,
            principal=principal,
            funded_on=plus_days(month_end(year_end, -draw.integer(19, 36)), 1),
            months=months,
            rate=round(rate, 4),
            day_count=day_count,
            issuance_costs=rounded(principal * draw.uniform(0.008, 0.018), 50),
            floor=round(round((interest_rate - _MARGIN) * 400 - draw.integer(0, 1)) / 400, 4)
            if prefix == "TL-"
            else None,
            cross_default=prefix == "EN-" and draw.chance(0.5),
        )
        for prefix, name, lender, principal, months, rate, day_count in terms
    ]


@fact
def index_rates(loans: list[Loan], interest_rate: float, horizon: date, draw: Draw) -> list[IndexRate]:
    """The lender's index, published each Monday."""
    level, found = interest_rate - _MARGIN, []
    for day in each_day(next_weekday(plus_days(loans[0].funded_on, -100), 0), horizon)[::7]:
        level += draw.normal((interest_rate - _MARGIN - level) / 12, 0.0008)
        found.append(IndexRate(day, round(level, 4)))
    return found


def offered_amendments(
    loans: list[Loan], annual_revenue: Cents, year_end: date, draw: Draw
) -> list[Amendment]:
    """The term loan is usually repriced in the year. The lender may not sign a second amendment."""
    steps, caps = draw.sample((-2, -1, 1, 2, 3), 2), draw.sample(range(2, 13), 2)
    days = (draw.integer(170, 320), draw.integer(40, 140))
    return [
        Amendment(
            loans[0].number,
            ordinal,
            n == 0 or draw.chance(0.5),
            business_day(plus_days(year_end, -days[n])),
            round(loans[0].rate + steps[n] * 0.0025, 4),
            rounded(annual_revenue * caps[n] / 2000, 5_000),
        )
        for n, ordinal in enumerate(("First", "Second")[: draw.weighted((0, 1, 2), (2, 2, 6))])
    ]


@fact
def amendments(offered_amendments: list[Amendment]) -> list[Amendment]:
    """Those that both sides signed, oldest first."""
    return [amendment for amendment in offered_amendments if amendment.signed]


@fact
def prepayments(loans: list[Loan], year_end: date, draw: Draw) -> list[Prepayment]:
    """Part of the equipment note may be paid early.

    That shortens it, and leaves its installments as they were.
    """
    amount = rounded(loans[1].principal * draw.uniform(0.06, 0.2), 5_000)
    prepayment = Prepayment(loans[1].number, month_end(year_end, -draw.integer(2, 10)), amount)
    return [prepayment] if draw.chance(0.7) else []


@fact
def installments(
    loans: list[Loan],
    index_rates: list[IndexRate],
    amendments: list[Amendment],
    prepayments: list[Prepayment],
) -> list[Installment]:
    """Equal principal and the month's interest, paid on the first business day of the next month."""

    def rates(loan: Loan, end: date) -> list[float]:
        """For each day of the month. The index is reset for each calendar quarter."""
        if loan.floor is None:
            return [loan.rate] * end.day
        fixed_on = plus_days(month_end(end, -((end.month - 1) % 3) - 1), 1 - LOOKBACK_DAYS)
        index = max(
            loan.floor,
            [published.rate for published in index_rates if published.published_on <= fixed_on][-1],
        )
        margins = (
            next((a.margin for a in reversed(amendments) if a.effective_on <= day), loan.rate)
            for day in each_day(end.replace(day=1), end)
        )
        return [round(index + margin, 4) for margin in margins]

    found = []
    for loan in loans:
        owed = loan.principal
        for paid, end in enumerate(month_ends(loan.funded_on, month_end(loan.funded_on, loan.months - 1)), 1):
            prepaid = sum(
                early.amount for early in prepayments if (early.loan, early.period_end) == (loan.number, end)
            )
            principal = owed if paid == loan.months else min(owed, loan.principal // loan.months + prepaid)
            daily, year = (
                rates(loan, end),
                {"actual/360": 360, "actual/365": 365, "30/360": 12 * end.day}[loan.day_count],
            )
            interest = times(owed, round(float_sum(daily), 4) / year)
            found.append(
                Installment(
                    loan=loan.number,
                    period_end=end,
                    paid_on=business_day(plus_days(end, 1)),
                    owed=owed,
                    rate=daily[-1],
                    principal=principal,
                    prepaid=prepaid,
                    interest=interest,
                )
            )
            owed -= principal
    return found


def loan_entries(loans: list[Loan], installments: list[Installment]) -> list[Entry]:
    """Funding, and each month's interest, amortization and payment."""
    entries = []
    for loan in loans:
        tag, costs, amortized = (loan.lender, loan.number), loan.issuance_costs, loan.monthly_amortization
        cash = Line(
            Account.OPERATING_CASH, loan.principal - costs, *tag, "wire", business_day(loan.funded_on)
        )
        funding = (
            cash,
            debit(Account.ISSUANCE_COSTS, costs, *tag),
            credit(Account.TERM_DEBT, loan.principal, *tag),
        )
        entries.append(entry(f"loan/{loan.number}", loan.funded_on, "Treasury", "Loan funded", *funding))
        for i in (i for i in installments if i.loan == loan.number):
            month, end = f"{loan.number}, {i.period_end:%m/%Y}", i.period_end
            interest = (
                debit(Account.INTEREST_EXPENSE, i.interest, *tag),
                credit(Account.ACCRUED_INTEREST, i.interest, *tag),
            )
            amortization = (
                debit(Account.INTEREST_EXPENSE, amortized, *tag),
                credit(Account.ISSUANCE_COSTS, amortized, *tag),
            )
            payment = (
                debit(Account.TERM_DEBT, i.principal, *tag),
                debit(Account.ACCRUED_INTEREST, i.interest, *tag),
                Line(Account.OPERATING_CASH, -i.principal - i.interest, *tag, "ach", i.paid_on),
            )
            entries += [
                entry(f"interest/{loan.number}/{end}", end, "Treasury", f"Interest on {month}", *interest),
                entry(
                    f"amortization/{loan.number}/{end}",
                    end,
                    "Treasury",
                    f"Issuance costs of {month}",
                    *amortization,
                ),
                entry(
                    f"installment/{loan.number}/{end}",
                    i.paid_on,
                    "Treasury",
                    f"Payment on {loan.number}",
                    *payment,
                ),
            ]
    return entries


def current_portion_entries(
    loans: list[Loan], installments: list[Installment], prior_year_end: date, year_end: date
) -> list[Entry]:
    """At each year end, the next twelve months' principal is moved to current, and on the next day
    moved back.
    """
    entries = []
    for loan in loans:
        for end in (prior_year_end, year_end):
            due = sum(
                i.principal - i.prepaid
                for i in installments
                if i.loan == loan.number and end < i.paid_on <= month_end(end, 12)
            )
            tag = loan.lender, loan.number
            moved = debit(Account.TERM_DEBT, due, *tag), credit(Account.CURRENT_DEBT, due, *tag)
            entries += with_reversal(
                entry(
                    f"current/{loan.number}/{end}",
                    end,
                    "Recurring",
                    f"Current portion of {loan.number}",
                    *moved,
                )
            )
    return entries
