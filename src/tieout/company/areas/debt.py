"""Debt: interest, the current portion, covenants and classification."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from tieout.company.accounts import Account
from tieout.company.books import Balance
from tieout.company.cycles.borrowing import Amendment, Installment, Loan, Prepayment
from tieout.company.dates import business_day, month_end, plus_days
from tieout.company.documents import Document, Filing
from tieout.company.draws import Draw
from tieout.company.entries import Entry, with_reversal
from tieout.company.facts import fact
from tieout.company.findings import Misreport, Misstatement, Plan, Trap
from tieout.company.money import Cents, rounded, times
from tieout.company.treasury import RevolverDay

Standing = Literal["in compliance", "waived", "hidden breach", "waiver not provided"]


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


@dataclass(frozen=True, slots=True)
class Covenants:
    ebitda: Cents
    """By the agreement, from the client's trial balance."""
    debt_service: Cents
    funded_debt: Cents
    net_worth: Cents
    original_coverage: float
    """The minimum before any amendment."""
    minimum_coverage: float
    maximum_leverage: float
    minimum_net_worth: Cents
    certified_addback: Cents
    """What the client's certificate adds to EBITDA, which the agreement does not allow."""
    certified_leverage_limit: float


def debt_plan(draw: Draw) -> Plan:
    """What this seed puts in debt."""
    return Plan.of(draw, "wrong day count", "missed accrual", "short current portion", "hidden breach")


def covenant_standing(debt_plan: Plan, draw: Draw) -> Standing:
    """Whether the coverage covenant is met and, if not, whether the lender has waived it."""
    if "hidden breach" in debt_plan.kinds:
        return "waiver not provided" if "insufficient" in debt_plan.traps else "hidden breach"
    return "waived" if draw.chance(0.35) else "in compliance"


def _scaled(posted: Entry, factor: float) -> Entry:
    return replace(
        posted, lines=tuple(replace(line, amount=times(line.amount, factor)) for line in posted.lines)
    )


def interest_misstatements(
    debt_plan: Plan,
    loans: list[Loan],
    revolver_number: str,
    true_entries: list[Entry],
    year_start: date,
    year_end: date,
    draw: Draw,
) -> list[Misstatement]:
    """The term loan accrues on a 365-day year, or another loan's last month is not accrued."""

    def accruals(loan: str) -> tuple[Entry, ...]:
        return tuple(
            e
            for e in true_entries
            if e.ref.startswith(f"interest/{loan}/") and year_start <= e.dated <= year_end
        )

    found = []
    for loan in debt_plan.pick("wrong day count", draw, [loans[0].number]):
        short = tuple(_scaled(posted, 360 / 365) for posted in accruals(loan))
        amount = sum(e.lines[0].amount for e in accruals(loan)) - sum(e.lines[0].amount for e in short)
        found.append(Misstatement("debt", "wrong day count", loan, amount, accruals(loan), short))
    last = {
        loan: e for loan in (loans[1].number, revolver_number) for e in accruals(loan) if e.dated == year_end
    }
    for loan in debt_plan.pick("missed accrual", draw, last):
        found.append(Misstatement("debt", "missed accrual", loan, last[loan].lines[0].amount, (last[loan],)))
    return found


def current_portion_misstatements(
    debt_plan: Plan, loans: list[Loan], true_entry: dict[str, Entry], year_end: date, draw: Draw
) -> list[Misstatement]:
    """Fewer than twelve installments are shown as current."""
    found = []
    for loan in debt_plan.pick("short current portion", draw, loans):
        true = true_entry[f"current/{loan.number}/{year_end}"]
        short = _scaled(true, draw.integer(7, 11) / 12)
        amount = true.lines[0].amount - short.lines[0].amount
        found.append(
            Misstatement(
                "debt",
                "short current portion",
                loan.number,
                amount,
                tuple(with_reversal(true)),
                tuple(with_reversal(short)),
            )
        )
    return found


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


@fact
def covenants(
    debt_plan: Plan,
    covenant_standing: Standing,
    trial_balance: list[Balance],
    loan_positions: list[LoanPosition],
    amendments: list[Amendment],
    prepayments: list[Prepayment],
    draw: Draw,
) -> Covenants:
    """One row: the term loan's covenants. Their limits are set so that the company stands as planned."""
    booked = {row.account: row.balance for row in trial_balance}
    income = -sum(amount for account, amount in booked.items() if not account.on_balance_sheet)
    ebitda = (
        income
        + booked[Account.INTEREST_EXPENSE]
        + booked[Account.DEPRECIATION]
        + booked[Account.DISPOSAL_GAINS]
    )
    ebitda += sum(min(amendment.addback_cap, max(0, booked[Account.CLAIMS])) for amendment in amendments)
    service = booked[Account.INTEREST_EXPENSE] + sum(position.repaid for position in loan_positions[:-1])
    service -= sum(prepayment.amount for prepayment in prepayments)
    funded = sum(position.closing for position in loan_positions)
    worth = income - sum(amount for account, amount in booked.items() if account.kind == "equity")
    coverage, met = ebitda / service, covenant_standing == "in compliance"
    steps = (
        max(1, int(coverage * draw.uniform(0.7, 0.95) * 20))
        if met
        else int(coverage * draw.uniform(1.03, 1.1) * 20) + 2
    )
    original = steps + draw.choice((-3, -2, 2, 3, 5)) * bool(amendments)
    leverage = (int(funded / ebitda * 4) + draw.integer(2, 5)) / 4
    addback = rounded(
        steps / 20 * service * draw.uniform(1.02, 1.08) - ebitda if not met else ebitda * 0.04, 500
    )
    return Covenants(
        ebitda,
        service,
        funded,
        worth,
        max(original, steps // 2 + 1) / 20,
        steps / 20 if amendments else max(original, steps // 2 + 1) / 20,
        leverage,
        rounded(worth * draw.uniform(0.55, 0.85), 50_000) if worth > 10_000_000 else worth - 10_000_000,
        addback if covenant_standing == "hidden breach" or (met and draw.chance(0.5)) else 0,
        leverage + 0.5 * ("weighing" in debt_plan.traps),
    )


@dataclass(frozen=True, slots=True)
class Classification:
    standing: Standing
    loan: str
    callable: bool
    """Whether the lender could demand the term loan at year end, which makes all of it current."""


@fact
def debt_classification(covenant_standing: Standing, loans: list[Loan]) -> Classification:
    """One row: what the covenants mean for the term loan."""
    return Classification(
        covenant_standing, loans[0].number, covenant_standing in ("hidden breach", "waiver not provided")
    )


def breach_misstatements(
    debt_classification: Classification, loan_positions: list[LoanPosition]
) -> list[Misreport]:
    """A loan that the lender can call is shown as long-term."""
    term = loan_positions[0]
    return [
        Misreport("debt", "hidden breach", term.loan, term.closing - term.due_in_a_year)
    ] * debt_classification.callable


def debt_traps(amendments: list[Amendment], covenants: Covenants, covenant_standing: Standing) -> list[Trap]:
    """An amendment, a certificate that misquotes the agreement, and a waiver that is only spoken of."""
    traps = [Trap("debt", "retrieval", amendment.loan) for amendment in amendments]
    traps += [Trap("debt", "weighing", "Leverage")] * (
        covenants.certified_leverage_limit != covenants.maximum_leverage
    )
    return traps + [Trap("debt", "insufficient", "waiver")] * (covenant_standing == "waiver not provided")


def lender_documents(
    filing: Filing,
    loans: list[Loan],
    amendments: list[Amendment],
    loan_positions: list[LoanPosition],
    covenant_standing: Standing,
    main_bank: str,
    revolver_number: str,
    year_end: date,
) -> list[Document]:
    """Agreements, statements, confirmations and any waiver."""
    place, replied = "third_party/lenders", business_day(plus_days(year_end, 22))
    waiver = filing.file(
        "covenant_waiver",
        place,
        "Waiver letter",
        main_bank,
        business_day(plus_days(year_end, 47)),
        loans[0].number,
    )
    return [
        *(
            filing.file("loan_agreement", place, "Loan agreement", loan.lender, loan.funded_on, loan.number)
            for loan in loans
        ),
        filing.file(
            "revolver_agreement", place, "Loan agreement", main_bank, loans[0].funded_on, revolver_number
        ),
        *(
            filing.file("loan_amendment", place, "First amendment", main_bank, a.effective_on, a.loan)
            for a in amendments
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
        *[waiver] * (covenant_standing == "waived"),
    ]


def debt_documents(filing: Filing, client: str, fieldwork_date: date) -> list[Document]:
    """The client's debt schedule and its certificate to the lender."""
    return [
        filing.file("debt_schedule", "client/debt", "Debt schedule", client, fieldwork_date, suffix="xlsx"),
        filing.file(
            "compliance_certificate", "client/debt", "Compliance certificate", client, fieldwork_date
        ),
    ]
