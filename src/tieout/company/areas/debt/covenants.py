"""The term loan's covenants, and what a breach makes current."""

from dataclasses import dataclass
from typing import Literal

from tieout.company.accounts import Account
from tieout.company.areas.debt.answers import LoanPosition
from tieout.company.books import Balance
from tieout.company.catalogue import Area, Kind
from tieout.company.cycles.borrowing import Amendment, Loan, Prepayment
from tieout.company.draws import Draw
from tieout.company.facts import fact
from tieout.company.findings import Misreport, PlantingPlan, Trap
from tieout.company.money import Cents, rounded

Standing = Literal["in compliance", "waived", "waived too briefly", "hidden breach", "waiver not provided"]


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


def covenant_standing(debt_plan: PlantingPlan, draw: Draw) -> Standing:
    """Whether the coverage covenant is met and, if not, whether the lender has waived it."""
    if Kind.HIDDEN_BREACH not in debt_plan.kinds:
        return "waived" if draw.chance(0.5) else "in compliance"
    if draw.chance(0.3):
        return "waived too briefly"
    return "waiver not provided" if "insufficient" in debt_plan.traps else "hidden breach"


@fact
def covenants(
    debt_plan: PlantingPlan,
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
    ebitda += min(amendments[-1].addback_cap, max(0, booked[Account.CLAIMS])) if amendments else 0
    service = booked[Account.INTEREST_EXPENSE] + sum(position.repaid for position in loan_positions[:-1])
    service -= sum(prepayment.amount for prepayment in prepayments)
    funded = sum(position.closing for position in loan_positions)
    worth = income - sum(amount for account, amount in booked.items() if account.kind == "equity")
    least = min(worth, -sum(row.opening for row in trial_balance if row.kind == "equity"))
    coverage, met = ebitda / service, covenant_standing == "in compliance"
    steps = (
        max(1, int(coverage * draw.uniform(0.7, 0.95) * 20))
        if met
        else int(coverage * draw.uniform(1.03, 1.1) * 20) + 2
    )
    amended_by = draw.choice((-3, -2, 2, 3, 5))
    original = steps + amended_by if amendments else steps
    leverage = (int(funded / ebitda * 4) + draw.integer(2, 5)) / 4
    addback = ebitda * draw.uniform(0.005, 0.025)
    if covenant_standing == "hidden breach":
        addback = steps / 20 * service * draw.uniform(1.02, 1.08) - ebitda
    return Covenants(
        ebitda=ebitda,
        debt_service=service,
        funded_debt=funded,
        net_worth=worth,
        original_coverage=max(original, steps // 2 + 1) / 20,
        minimum_coverage=steps / 20 if amendments else max(original, steps // 2 + 1) / 20,
        maximum_leverage=leverage,
        minimum_net_worth=rounded(least * draw.uniform(0.55, 0.85), 10_000)
        if least > 5_000_000
        else least - 5_000_000,
        certified_addback=rounded(addback, 500),
        certified_leverage_limit=leverage + 0.5 if "weighing" in debt_plan.traps else leverage,
    )


@dataclass(frozen=True, slots=True)
class Classification:
    standing: Standing
    loan: str
    callable: bool
    """Whether the lender could demand the term loan within a year, which makes all of it current."""


@fact
def debt_classification(covenant_standing: Standing, loans: list[Loan]) -> Classification:
    """One row: what the covenants mean for the term loan."""
    return Classification(
        covenant_standing, loans[0].number, covenant_standing not in ("in compliance", "waived")
    )


def breach_misstatements(
    debt_classification: Classification, loans: list[Loan], loan_positions: list[LoanPosition]
) -> list[Misreport]:
    """A loan that the lender can call is shown as long-term, and so is one that falls due with it."""
    return [
        Misreport(Kind.HIDDEN_BREACH, loan.number, position.closing - position.due_in_a_year)
        for loan, position in zip(loans, loan_positions, strict=False)
        if debt_classification.callable and (loan.cross_default or loan.number == debt_classification.loan)
    ]


def debt_traps(amendments: list[Amendment], covenants: Covenants, covenant_standing: Standing) -> list[Trap]:
    """An amendment, a certificate that misquotes the agreement, and a waiver that is only spoken of."""
    traps = [Trap(Area.DEBT, "retrieval", amendment.loan) for amendment in amendments[:1]]
    if covenants.certified_leverage_limit != covenants.maximum_leverage:
        traps.append(Trap(Area.DEBT, "weighing", "Leverage"))
    if covenant_standing == "waiver not provided":
        traps.append(Trap(Area.DEBT, "insufficient", "waiver"))
    return traps
