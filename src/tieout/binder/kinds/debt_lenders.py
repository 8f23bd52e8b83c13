"""What a lender signs: agreements, amendments, confirmations and waivers."""

from datetime import date

from tieout.binder.paper import (
    Bullets,
    Fields,
    Heading,
    Number,
    Paper,
    Percent,
    Signature,
    To,
    one,
)
from tieout.company.areas.debt.answers import LoanPosition
from tieout.company.areas.debt.covenants import Covenants
from tieout.company.cycles.borrowing import LOOKBACK_DAYS, Amendment, Loan
from tieout.company.dates import month_end, plus_days
from tieout.company.documents import Document
from tieout.company.names import Names
from tieout.english import dollars, long_date

_DAY_COUNTS = {
    "actual/360": "the actual days in the month over a year of 360 days",
    "actual/365": "the actual days in the month over a year of 365 days",
    "30/360": "twelve months of 30 days each",
}


def _officer(document: Document, names: Names) -> Signature:
    return Signature(names.person(f"{document.issuer}/lending"), "Vice President, Commercial Lending")


def loan_agreement(
    document: Document,
    loans: list[Loan],
    covenants: Covenants,
    client: str,
    officers: dict[str, str],
    names: Names,
) -> Paper:
    loan = one(loans, number=document.subject)
    yield To(client, "Borrower")
    yield Fields(
        {
            "Loan": f"{loan.name} {loan.number}",
            "Principal": loan.principal,
            "Funded": loan.funded_on,
            "Installments": Number(loan.months),
            "Rate" if loan.floor is None else "Margin": Percent(loan.rate),
            "Closing costs": loan.issuance_costs,
        }
    )
    yield Heading("Repayment")
    yield (
        f"The Borrower will repay {dollars(loan.principal // loan.months)} on the first day of each month, "
        f"from {long_date(plus_days(month_end(loan.funded_on), 1))}, and with the last installment all that "
        "remains. A payment due on a day when the Lender is closed is made on its next business day."
    )
    yield Heading("Interest")
    yield (
        f"Interest for each calendar month is computed on {_DAY_COUNTS[loan.day_count]}, on the principal "
        "that remains after the installment due on that month's first day. It is paid with the next "
        "installment."
    )
    if loan.floor is not None:
        yield (
            "The rate for each day is the margin plus the Lender's index. The index is fixed for each "
            f"calendar quarter, at the last one published {LOOKBACK_DAYS} or more days before the quarter's "
            f"first day, and never counts as less than {loan.floor:.2%}."
        )
        yield Heading("Financial covenants")
        yield (
            "These are tested at each fiscal year end, on the Borrower's books for that year before any "
            "audit adjustment."
        )
        yield Bullets(
            [
                "Debt service coverage, which is EBITDA over Debt Service, must be at least "
                f"{covenants.original_coverage:.2f}.",
                "Leverage, which is Funded Debt over EBITDA, must be at most "
                f"{covenants.maximum_leverage:.2f}.",
                f"Net Worth must be at least {dollars(covenants.minimum_net_worth)}.",
            ]
        )
        yield Heading("Definitions")
        yield Bullets(
            [
                "EBITDA is net income plus interest expense and depreciation, without gains or losses on "
                "the disposal of assets. Nothing else may be added back.",
                "Debt Service is interest expense plus the scheduled installments of principal paid in the "
                "year on all loans.",
                "Funded Debt is the principal owed on all loans and lines of credit, with no deduction for "
                "issuance costs.",
                "Net Worth is shareholders' equity, after the year's income and distributions.",
                "Interest expense is as the Borrower's books show it, with the amortization of closing "
                "costs.",
            ]
        )
        yield Heading("Default")
        yield (
            "If a covenant is not met, the Lender may demand this loan in full at any time, unless it "
            "waives that right in writing. An amendment takes effect only if both parties sign it."
        )
    else:
        yield Heading("Prepayment")
        yield (
            "The Borrower may prepay with any installment. A prepayment goes against the last installments "
            "first."
        )
        yield Heading("Security")
        yield "The note is secured by equipment, and has no financial covenants."
        yield Heading("Default")
        yield "The Lender may demand this note in full if an installment of it is not paid" + (
            ", and at any time when another lender may demand a loan for breach of a covenant."
            if loan.cross_default
            else ", but not because another lender may demand a loan for breach of a covenant."
        )
    yield _officer(document, names)
    yield Signature(officers["President"], "for the Borrower")


def revolver_agreement(
    document: Document, revolver_limit: int, client: str, officers: dict[str, str], names: Names
) -> Paper:
    return [
        To(client, "Borrower"),
        Fields({"Loan": f"Line of credit {document.subject}", "Limit": revolver_limit}),
        "The Borrower may draw and repay on any business day. The balance is payable on demand.",
        "Interest accrues on each day's closing balance, on the actual days over a year of 360 days. The "
        "Lender sets the rate for each calendar month, and collects each month's "
        "interest on the first business day of the next.",
        _officer(document, names),
        Signature(officers["President"], "for the Borrower"),
    ]


def loan_amendment(
    document: Document,
    offered_amendments: list[Amendment],
    amended_coverage: dict[Amendment, float],
    client: str,
    officers: dict[str, str],
    names: Names,
) -> Paper:
    amendment = one(offered_amendments, effective_on=document.dated)
    coverage = amended_coverage[amendment]
    yield To(client, "Borrower")
    yield f"From {long_date(document.dated)}, loan {amendment.loan} has a margin of {amendment.margin:.2%}."
    yield (
        f"Up to {dollars(amendment.addback_cap)} in all of each year's net expense for claims and "
        "settlements may be added back to EBITDA."
    )
    yield (
        f"From that day, debt service coverage must be at least {coverage:.2f}. These terms replace any "
        "earlier ones on the same matters, and all others stand."
    )
    yield Signature(officers["President"], "for the Borrower")
    yield _officer(document, names) if amendment.signed else "For the Lender: ____________________"


def loan_confirmation(
    document: Document,
    loan_positions: list[LoanPosition],
    client: str,
    audit_firm: str,
    year_end: date,
    names: Names,
) -> Paper:
    position = one(loan_positions, loan=document.subject)
    return [
        To(audit_firm),
        f"At the close of business on {long_date(year_end)}, {client} owed us the following.",
        Fields(
            {
                "Loan": f"{position.name} {position.loan}",
                "Principal": position.closing,
                "Rate": Percent(position.rate),
                "Interest paid through": month_end(year_end, -1),
            }
        ),
        _officer(document, names),
    ]


def covenant_waiver(document: Document, waiver_days: int, client: str, year_end: date, names: Names) -> Paper:
    return [
        To(client, "Borrower"),
        f"You did not meet the debt service coverage covenant of loan {document.subject} at "
        f"{long_date(year_end)}. We waive our right to demand payment because of that breach for "
        f"{waiver_days} days from the date of this letter, after which we may use it.",
        _officer(document, names),
    ]
