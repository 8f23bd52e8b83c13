"""Each loan's year, by its agreement and in the client's books."""

from dataclasses import dataclass
from datetime import date

from tieout.company.accounts import Account
from tieout.company.cycles.borrowing import Installment, Loan
from tieout.company.dates import month_end, plus_days
from tieout.company.entries import Entry
from tieout.company.facts import fact
from tieout.company.money import Cents
from tieout.company.treasury import RevolverDay


@dataclass(frozen=True, slots=True)
class LoanPosition:
    """One loan's year. Amounts are positive."""

    loan: str
    name: str
    lender: str
    opening: Cents
    borrowed: Cents
    repaid: Cents
    closing: Cents
    rate: float
    """At year end."""
    interest: Cents
    accrued: Cents
    amortization: Cents
    unamortized: Cents
    due_in_a_year: Cents
    booked_interest: Cents
    booked_accrued: Cents
    booked_current: Cents


@fact
def loan_positions(
    loans: list[Loan],
    installments: list[Installment],
    revolver_days: list[RevolverDay],
    revolver_number: str,
    main_bank: str,
    booked_entries: list[Entry],
    year_start: date,
    year_end: date,
) -> list[LoanPosition]:
    """Each loan by its agreement, and as the client booked it."""
    treasury = [
        e
        for e in booked_entries
        if e.dated <= year_end and e.ref.startswith(("interest", "installment/", "current/"))
    ]

    def booked(loan: str, account: Account, since: date = date.min) -> Cents:
        lines = (line for e in treasury if e.dated >= since for line in e.lines)
        return sum(line.amount for line in lines if (line.account, line.item) == (account, loan))

    found = []
    for loan in loans:
        due = [i for i in installments if i.loan == loan.number]
        year = [i for i in due if year_start <= i.period_end <= year_end]
        opening, closing = (
            sum(i.principal for i in due if i.paid_on >= day) for day in (year_start, plus_days(year_end, 1))
        )
        amortized = loan.monthly_amortization * sum(i.period_end <= year_end for i in due)
        found.append(
            LoanPosition(
                loan=loan.number,
                name=loan.name,
                lender=loan.lender,
                opening=opening,
                borrowed=0,
                repaid=opening - closing,
                closing=closing,
                rate=year[-1].rate,
                interest=sum(i.interest for i in year),
                accrued=year[-1].interest,
                amortization=loan.monthly_amortization * 12,
                unamortized=loan.issuance_costs - amortized,
                due_in_a_year=sum(
                    i.principal for i in due if year_end < i.paid_on <= month_end(year_end, 12)
                ),
                booked_interest=booked(loan.number, Account.INTEREST_EXPENSE, year_start),
                booked_accrued=-booked(loan.number, Account.ACCRUED_INTEREST),
                booked_current=-booked(loan.number, Account.CURRENT_DEBT),
            )
        )
    days = [day for day in revolver_days if year_start <= day.dated <= year_end]
    drawn, repaid, last = sum(max(0, d.drawn) for d in days), -sum(min(0, d.drawn) for d in days), days[-1]
    line = LoanPosition(
        loan=revolver_number,
        name="Line of credit",
        lender=main_bank,
        opening=revolver_days[0].balance,
        borrowed=drawn,
        repaid=repaid,
        closing=last.balance,
        rate=last.rate,
        interest=sum(day.interest_accrued for day in days),
        accrued=last.interest_accrued,
        amortization=0,
        unamortized=0,
        due_in_a_year=last.balance,
        booked_interest=booked(revolver_number, Account.INTEREST_EXPENSE, year_start),
        booked_accrued=-booked(revolver_number, Account.ACCRUED_INTEREST),
        booked_current=last.balance,
    )
    return [*found, line]
