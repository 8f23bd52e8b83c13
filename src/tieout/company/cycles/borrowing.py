"""The term loan. The revolver follows the cash, so it is part of the treasury."""

from dataclasses import dataclass
from datetime import date

from tieout.company.accounts import Account
from tieout.company.dates import business_day, month_end, month_ends, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry, Line, credit, debit, entry
from tieout.company.facts import fact
from tieout.company.money import Cents, rounded, times
from tieout.priors.model import IndustryPriors


@dataclass(frozen=True, slots=True)
class Loan:
    number: str
    lender: str
    principal: Cents
    funded_on: date
    months: int
    rate: float
    issuance_costs: Cents


@dataclass(frozen=True, slots=True)
class Installment:
    loan: str
    period_end: date
    paid_on: date
    principal: Cents
    interest: Cents


def interest_rate(priors: IndustryPriors, draw: Draw) -> float:
    """What the company pays on its term debt."""
    return round(draw.statistic(priors.interest_rate) * 2000) / 2000


def term_debt(annual_revenue: Cents, priors: IndustryPriors, draw: Draw) -> Cents:
    """What was first borrowed on the term loan."""
    return rounded(annual_revenue * draw.statistic(priors.debt_to_revenue) * 1.25, 50_000)


@fact
def loans(term_debt: Cents, interest_rate: float, main_bank: str, year_end: date, draw: Draw) -> list[Loan]:
    """The term loan."""
    funded = plus_days(month_end(year_end, -draw.integer(20, 36)), 1)
    costs = rounded(term_debt * draw.uniform(0.008, 0.018), 50)
    return [
        Loan(
            next(draw.serials("TL-")),
            main_bank,
            term_debt,
            funded,
            draw.choice((108, 120)),
            interest_rate,
            costs,
        )
    ]


@fact
def installments(loans: list[Loan]) -> list[Installment]:
    """Equal principal and the month's interest, actual/360, paid on the first business day of the
    next month.
    """
    found = []
    for loan in loans:
        owed = loan.principal
        for left, end in enumerate(month_ends(loan.funded_on, month_end(loan.funded_on, loan.months - 1))):
            principal = owed // (loan.months - left)
            interest = times(owed, loan.rate * end.day / 360)
            found.append(Installment(loan.number, end, business_day(plus_days(end, 1)), principal, interest))
            owed -= principal
    return found


def loan_entries(
    loans: list[Loan], installments: list[Installment], prior_year_end: date, year_end: date
) -> list[Entry]:
    """Funding, monthly interest and payments, and the current portion at each year end."""
    entries = []
    for loan in loans:
        tag, due = (loan.lender, loan.number), [i for i in installments if i.loan == loan.number]
        cash = Line(
            Account.OPERATING_CASH,
            loan.principal - loan.issuance_costs,
            *tag,
            "wire",
            business_day(loan.funded_on),
        )
        lines = (
            cash,
            debit(Account.ISSUANCE_COSTS, loan.issuance_costs, *tag),
            credit(Account.TERM_DEBT, loan.principal, *tag),
        )
        entries.append(entry(f"loan/{loan.number}", loan.funded_on, "Treasury", "Loan funded", *lines))
        amortized = loan.issuance_costs // loan.months
        for i in due:
            entries += [
                entry(
                    f"interest/{loan.number}/{i.period_end}",
                    i.period_end,
                    "Treasury",
                    f"Interest on {loan.number}, {i.period_end:%m/%Y}",
                    debit(Account.INTEREST_EXPENSE, i.interest + amortized, *tag),
                    credit(Account.ACCRUED_INTEREST, i.interest, *tag),
                    credit(Account.ISSUANCE_COSTS, amortized, *tag),
                ),
                entry(
                    f"installment/{loan.number}/{i.period_end}",
                    i.paid_on,
                    "Treasury",
                    f"Payment on {loan.number}",
                    debit(Account.TERM_DEBT, i.principal, *tag),
                    debit(Account.ACCRUED_INTEREST, i.interest, *tag),
                    Line(Account.OPERATING_CASH, -i.principal - i.interest, *tag, "ach", i.paid_on),
                ),
            ]
        shown = 0
        for end in (prior_year_end, year_end):
            more = sum(i.principal for i in due if end < i.paid_on <= month_end(end, 12)) - shown
            moved = debit(Account.TERM_DEBT, more, *tag), credit(Account.CURRENT_DEBT, more, *tag)
            entries.append(
                entry(f"current/{loan.number}/{end}", end, "Recurring", "Adjust current portion", *moved)
            )
            shown += more
    return entries
