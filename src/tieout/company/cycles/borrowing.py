"""The term loans. The revolver follows the cash, so it is part of the treasury."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from tieout.company.accounts import Account
from tieout.company.dates import business_day, month_end, month_ends, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry, Line, credit, debit, entry, with_reversal
from tieout.company.facts import fact
from tieout.company.money import Cents, rounded, times
from tieout.priors.model import IndustryPriors

DayCount = Literal["actual/360", "actual/365", "30/360"]


@dataclass(frozen=True, slots=True)
class Loan:
    number: str
    name: str
    lender: str
    principal: Cents
    funded_on: date
    months: int
    rate: float
    day_count: DayCount
    issuance_costs: Cents

    @property
    def monthly_amortization(self) -> Cents:
        return self.issuance_costs // self.months


@dataclass(frozen=True, slots=True)
class Amendment:
    loan: str
    effective_on: date
    rate: float


@dataclass(frozen=True, slots=True)
class Installment:
    loan: str
    period_end: date
    paid_on: date
    owed: Cents
    """The principal that bore the month's interest."""
    rate: float
    principal: Cents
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
        ("TL-", "Term loan", main_bank, term_debt, draw.choice((108, 120)), interest_rate, "actual/360"),
        (
            "EN-",
            "Equipment note",
            second_bank,
            rounded(term_debt * draw.uniform(0.2, 0.45), 10_000),
            draw.choice((60, 72, 84)),
            round(interest_rate + draw.integer(1, 5) * 0.0025, 4),
            "30/360" if draw.chance(0.6) else "actual/365",
        ),
    ]
    return [
        Loan(
            next(draw.serials(prefix)),
            name,
            lender,
            principal,
            plus_days(month_end(year_end, -draw.integer(19, 36)), 1),
            months,
            rate,
            day_count,
            rounded(principal * draw.uniform(0.008, 0.018), 50),
        )
        for prefix, name, lender, principal, months, rate, day_count in terms
    ]


@fact
def amendments(loans: list[Loan], year_end: date, draw: Draw) -> list[Amendment]:
    """More often than not, the term loan is repriced in the year."""
    rate = round(loans[0].rate + draw.choice((-3, -2, 2, 3, 4)) * 0.0025, 4)
    return [
        Amendment(loans[0].number, plus_days(month_end(year_end, -draw.integer(2, 10)), 1), rate)
    ] * draw.chance(0.6)


@fact
def installments(loans: list[Loan], amendments: list[Amendment]) -> list[Installment]:
    """Equal principal and the month's interest, paid on the first business day of the next month."""
    found = []
    for loan in loans:
        owed = loan.principal
        for paid, end in enumerate(month_ends(loan.funded_on, month_end(loan.funded_on, loan.months - 1)), 1):
            principal = owed if paid == loan.months else loan.principal // loan.months
            rate = next(
                (a.rate for a in amendments if a.loan == loan.number and a.effective_on <= end), loan.rate
            )
            years = {"actual/360": end.day / 360, "actual/365": end.day / 365, "30/360": 1 / 12}[
                loan.day_count
            ]
            found.append(
                Installment(
                    loan.number,
                    end,
                    business_day(plus_days(end, 1)),
                    owed,
                    rate,
                    principal,
                    times(owed, rate * years),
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
                i.principal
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
