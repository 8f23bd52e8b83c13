"""The bank's terms, which the books meet with little to spare."""

from dataclasses import dataclass
from datetime import date

from tieout.company.draws import Draw
from tieout.company.facts import fact
from tieout.company.field.books.ledger import Balance
from tieout.company.field.chart import Account
from tieout.company.field.directory import Directory
from tieout.company.field.postings import Posting
from tieout.company.field.records.treasury import Loan
from tieout.company.field.year import Year
from tieout.company.money import Cents, rounded


@dataclass(frozen=True, slots=True)
class Reported:
    income: Cents
    """Before state tax."""
    ebitda: Cents
    least_ebitda: Cents
    """The first covenant."""
    net_worth: Cents
    least_net_worth: Cents
    """The second."""
    long_term_debt: Cents
    """What the draft shows as due after a year, and would be current after a breach."""


@dataclass(frozen=True, slots=True)
class Banking:
    id: str
    """The operating account's number."""
    bank: str
    address: str
    officer: str
    balance: Cents
    """Per the bank at the year end, as the loans' are."""
    term_loan: Cents
    term_rate: float
    term_matures_on: date
    revolver: Cents
    revolver_rate: float
    revolver_limit: Cents
    revolver_matures_on: date


@fact
def reported(
    trial_balance: list[Balance], borrowings: list[Loan], materiality: Cents, draw: Draw
) -> Reported:
    """One row: the figures of the draft statements that the conclusion turns on."""
    closing = {each.account: -each.closing for each in trial_balance}
    ebitda = sum(amount for account, amount in closing.items() if account.in_ebitda)
    net_worth = sum(amount for account, amount in closing.items() if account.in_net_worth)
    debt = closing[Account.TERM_LOAN] + closing[Account.REVOLVER]
    return Reported(
        income=sum(amount for account, amount in closing.items() if account.in_income),
        ebitda=ebitda,
        least_ebitda=rounded(ebitda - materiality * draw.uniform(0.35, 1.5), 25_000),
        net_worth=net_worth,
        least_net_worth=rounded(net_worth - materiality * draw.uniform(0.5, 1.7), 25_000),
        long_term_debt=debt - 12 * borrowings[0].monthly_principal,
    )


@fact
def banking(
    borrowings: list[Loan],
    trial_balance: list[Balance],
    bank_balances: dict[date, Cents],
    revolver_postings: tuple[Posting, ...],
    directory: Directory,
    year: Year,
) -> Banking:
    """One row: what the bank would confirm."""
    (term, revolver), closing = borrowings, {each.account: -each.closing for each in trial_balance}
    owed = peak = revolver.opening_balance
    for posting in revolver_postings:
        if Account.REVOLVER in (posting.debit, posting.credit):
            owed += posting.cash
            peak = max(peak, owed)
    return Banking(
        id=term.bank_account,
        bank=term.bank,
        address=directory.address(term.bank, local=True),
        officer=term.officer,
        balance=bank_balances[year.end],
        term_loan=closing[Account.TERM_LOAN],
        term_rate=term.rate,
        term_matures_on=term.matures_on,
        revolver=closing[Account.REVOLVER],
        revolver_rate=revolver.rate,
        revolver_limit=rounded(peak * 1.25 + 25_000_000, 250_000),
        revolver_matures_on=revolver.matures_on,
    )
