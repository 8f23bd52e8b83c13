"""Each loan's year, and the papers of the lenders and the client."""

from dataclasses import dataclass
from datetime import date

from tieout.company.accounts import Account
from tieout.company.cycles.borrowing import Amendment, Installment, Loan
from tieout.company.dates import business_day, month_end, plus_days
from tieout.company.documents import Document, Filing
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

    def booked(loan: str) -> tuple[Cents, Cents, Cents]:
        def total(account: Account, since: date = date.min) -> Cents:
            return sum(
                x.amount
                for e in treasury
                if e.dated >= since
                for x in e.lines
                if (x.account, x.item) == (account, loan)
            )

        return (
            total(Account.INTEREST_EXPENSE, year_start),
            -total(Account.ACCRUED_INTEREST),
            -total(Account.CURRENT_DEBT),
        )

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
                loan.number,
                loan.name,
                loan.lender,
                opening,
                0,
                opening - closing,
                closing,
                year[-1].rate,
                sum(i.interest for i in year),
                year[-1].interest,
                loan.monthly_amortization * 12,
                loan.issuance_costs - amortized,
                sum(i.principal for i in due if year_end < i.paid_on <= month_end(year_end, 12)),
                *booked(loan.number),
            )
        )
    days = [day for day in revolver_days if year_start <= day.dated <= year_end]
    drawn, repaid, last = sum(max(0, d.drawn) for d in days), -sum(min(0, d.drawn) for d in days), days[-1]
    line = LoanPosition(
        revolver_number,
        "Line of credit",
        main_bank,
        revolver_days[0].balance,
        drawn,
        repaid,
        last.balance,
        last.rate,
        sum(day.interest_accrued for day in days),
        last.interest_accrued,
        0,
        0,
        last.balance,
        *booked(revolver_number)[:2],
        last.balance,
    )
    return [*found, line]


def lender_documents(
    filing: Filing,
    loans: list[Loan],
    offered_amendments: list[Amendment],
    loan_positions: list[LoanPosition],
    main_bank: str,
    revolver_number: str,
    year_end: date,
) -> list[Document]:
    """Agreements, amendments, statements and confirmations."""
    place, replied = "third_party/lenders", business_day(plus_days(year_end, 22))
    return [
        *(
            filing.file("loan_agreement", place, "Loan agreement", loan.lender, loan.funded_on, loan.number)
            for loan in loans
        ),
        filing.file(
            "revolver_agreement", place, "Loan agreement", main_bank, loans[0].funded_on, revolver_number
        ),
        *(
            filing.file("loan_amendment", place, f"{a.ordinal} amendment", main_bank, a.effective_on, a.loan)
            for a in offered_amendments
        ),
        *(
            filing.file("loan_statement", place, "Loan statement", p.lender, year_end, p.loan)
            for p in loan_positions
        ),
        *(
            filing.file("loan_confirmation", place, "Loan confirmation", p.lender, replied, p.loan)
            for p in loan_positions
        ),
        filing.file("index_history", place, "Index history", main_bank, business_day(month_end(year_end, 1))),
    ]


def debt_documents(filing: Filing, client: str, fieldwork_date: date) -> list[Document]:
    """The client's debt schedule and its certificate to the lender."""
    return [
        filing.file("debt_schedule", "client/debt", "Debt schedule", client, fieldwork_date, suffix="xlsx"),
        filing.file(
            "compliance_certificate", "client/debt", "Compliance certificate", client, fieldwork_date
        ),
    ]
