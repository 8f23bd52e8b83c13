"""The lenders' statements, and the client's own reports on its debt."""

from datetime import date

from tieout.binder.paper import (
    Fields,
    Number,
    Paper,
    Percent,
    Signature,
    Table,
    To,
    Value,
    one,
)
from tieout.company.areas.debt.answers import LoanPosition
from tieout.company.areas.debt.covenants import Covenants
from tieout.company.cycles.borrowing import IndexRate, Installment
from tieout.company.dates import month_end, plus_days
from tieout.company.documents import Document
from tieout.company.treasury import RevolverDay


def loan_statement(
    document: Document,
    loan_positions: list[LoanPosition],
    installments: list[Installment],
    revolver_days: list[RevolverDay],
    client: str,
    year_start: date,
    year_end: date,
) -> Paper:
    position = one(loan_positions, loan=document.subject)
    moves = [
        (i.paid_on, what, -amount)
        for i in installments
        for what, amount in (("Installment", i.principal - i.prepaid), ("Prepayment", i.prepaid))
        if i.loan == position.loan and amount
    ]
    moves = moves or [
        (day.dated, "Advance" if day.drawn > 0 else "Repayment", day.drawn)
        for day in revolver_days
        if day.drawn
    ]
    balance, rows = position.opening, []
    for day, what, amount in (move for move in moves if year_start <= move[0] <= year_end):
        balance += amount
        rows.append((day, what, max(0, amount) or None, max(0, -amount) or None, balance))
    yield To(client, "Borrower")
    yield Fields(
        {
            "Loan": f"{position.name} {position.loan}",
            "Period from": year_start,
            "Opening principal": position.opening,
        }
    )
    yield Table(
        ["Date", "Description", "Advanced", "Repaid", "Balance"],
        rows,
        title="Principal",
        total=["Advanced", "Repaid"],
    )
    if position == loan_positions[-1]:
        ends = [
            day
            for day in revolver_days
            if day.dated == month_end(day.dated) and year_start <= day.dated <= year_end
        ]
        yield Table(["Month ended", "Rate"], [(day.dated, Percent(day.rate)) for day in ends], title="Rates")


def index_history(document: Document, index_rates: list[IndexRate], year_start: date) -> Paper:
    shown = [
        index for index in index_rates if plus_days(year_start, -100) < index.published_on <= document.dated
    ]
    return [Table(["Published", "Index"], [(index.published_on, Percent(index.rate)) for index in shown])]


def debt_schedule(loan_positions: list[LoanPosition], year_end: date) -> Paper:
    rows = [
        (p.loan, p.name, p.lender, p.closing, p.booked_current, p.booked_interest, p.booked_accrued)
        for p in loan_positions
    ]
    columns = ["Principal", "Shown as current", "Interest for the year", "Accrued interest"]
    return [
        Fields({"As of": year_end}),
        Table(["Loan", "Type", "Lender", *columns], rows, total=columns),
        "Interest for the year is before the amortization of issuance costs.",
    ]


def compliance_certificate(
    covenants: Covenants, covenant_standing: str, officers: dict[str, str], main_bank: str, year_end: date
) -> Paper:
    c, ebitda = covenants, covenants.ebitda + covenants.certified_addback
    rows: list[tuple[Value, ...]] = [
        ("Debt service coverage", Number(ebitda / c.debt_service, 2), Number(c.minimum_coverage, 2)),
        ("Leverage", Number(c.funded_debt / ebitda, 2), Number(c.certified_leverage_limit, 2)),
        ("Net worth", c.net_worth, c.minimum_net_worth),
    ]
    yield To(main_bank)
    yield Fields(
        {
            "Year ended": year_end,
            "Adjusted EBITDA": ebitda,
        }
    )
    yield Table(["Covenant", "Actual", "Required"], rows)
    if covenant_standing.startswith("waive"):
        yield "The company did not meet the coverage covenant. The bank has agreed to waive it."
    else:
        yield "I certify that the company met each covenant."
    yield "Adjusted EBITDA leaves out costs that management considers non-recurring."
    yield Signature(officers["Chief Financial Officer"], "Chief Financial Officer")
