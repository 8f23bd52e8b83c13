"""What the binder holds on debt."""

from datetime import date

from tieout.company.areas.debt.answers import LoanPosition
from tieout.company.areas.debt.covenants import Covenants, Standing
from tieout.company.cycles.borrowing import Amendment, Loan
from tieout.company.dates import business_day, month_end, plus_days
from tieout.company.documents import Document, Filing
from tieout.company.draws import Draw
from tieout.company.money import Cents, rounded
from tieout.company.treasury import RevolverDay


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


def waiver_days(covenant_standing: Standing, draw: Draw) -> int:
    """How long a waiver lasts from its letter, which is written some seven weeks after the year."""
    return draw.choice((330, 345, 360) if covenant_standing == "waived" else (270, 285, 300))


def waiver_documents(
    filing: Filing, covenant_standing: Standing, loans: list[Loan], year_end: date
) -> list[Document]:
    """The lender's letter, where it wrote one and the client handed it over."""
    term, dated = loans[0], business_day(plus_days(year_end, 47))
    letter = filing.file(
        "covenant_waiver", "third_party/lenders", "Waiver letter", term.lender, dated, term.number
    )
    return [letter] if covenant_standing.startswith("waived") else []


def revolver_limit(revolver_days: list[RevolverDay]) -> Cents:
    """The most that the line of credit allows, which is well above the most ever drawn."""
    return rounded(max(day.balance for day in revolver_days) * 1.3 + 50_000_000, 500_000)


def amended_coverage(
    offered_amendments: list[Amendment], amendments: list[Amendment], covenants: Covenants
) -> dict[Amendment, float]:
    """The least coverage that each amendment states. Each eases the one before it."""
    in_force, stated = covenants.minimum_coverage, {}
    for amendment in offered_amendments:
        other = round(in_force * (1.15 if amendment.signed else 0.8) * 20) / 20
        stated[amendment] = in_force if amendment == amendments[-1] else other
    return stated
