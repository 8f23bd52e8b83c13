"""The true ledger: what the books would show if nothing were misstated."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from tieout.company.accounts import Account
from tieout.company.cycles.banking import BankAccount
from tieout.company.draws import Draw
from tieout.company.entries import Entry, balances
from tieout.company.facts import fact
from tieout.company.money import Cents, rounded


@dataclass(frozen=True, slots=True)
class LedgerAccount:
    account: Account
    name: str
    kind: str
    """`asset`, `liability`, `equity`, `revenue`, `cost of sales`, `operating expense` or `other`."""
    caption: str
    """Its line in the financial statements."""


@fact
def chart_of_accounts(industry: str, bank_accounts: list[BankAccount]) -> list[LedgerAccount]:
    """The company's ledger accounts."""
    held = {bank_account.account for bank_account in bank_accounts}
    return [
        LedgerAccount(account, account.label, account.kind, account.caption)
        for account in Account
        if account.industry in (None, industry) and (account is not Account.RESERVE_CASH or account in held)
    ]


def true_entries(
    business_entries: list[Entry],
    transfer_entries: list[Entry],
    bank_charge_entries: list[Entry],
    revolver_entries: list[Entry],
    horizon: date,
) -> list[Entry]:
    """All that happened, by date. Entries from before the year only make up the opening balances."""
    everything = business_entries + transfer_entries + bank_charge_entries + revolver_entries
    return sorted((e for e in everything if e.lines and e.dated <= horizon), key=lambda e: e.dated)


def true_entry(true_entries: list[Entry]) -> dict[str, Entry]:
    """Each true entry by its `ref`."""
    return {posted.ref: posted for posted in true_entries}


def opening_balances(
    true_entries: list[Entry], bank_accounts: list[BankAccount], annual_revenue: Cents, prior_year_end: date
) -> dict[Account, Cents]:
    """The balance sheet as the year began, after last year's result was closed to retained earnings."""
    history = balances(true_entries, prior_year_end)
    opening = defaultdict(int, {a: amount for a, amount in history.items() if a < "3" and not a.is_cash})
    opening |= {held.account: held.opening_balance for held in bank_accounts}
    opening[Account.COMMON_STOCK] = -rounded(annual_revenue / 100, 50_000)
    opening[Account.RETAINED_EARNINGS] = -sum(opening.values())
    return opening


def true_balances(
    opening_balances: dict[Account, Cents], true_entries: list[Entry], year_start: date, year_end: date
) -> dict[Account, Cents]:
    """The trial balance as it should be."""
    year = balances(true_entries, year_end, year_start)
    return {account: opening_balances.get(account, 0) + year[account] for account in Account}


def prior_balances(
    opening_balances: dict[Account, Cents],
    true_balances: dict[Account, Cents],
    revenue_growth: float,
    draw: Draw,
) -> dict[Account, Cents]:
    """Last year's audited trial balance, before its result and distributions were closed."""
    prior = {account: opening_balances.get(account, 0) for account in Account}
    for account in (a for a in Account if not a.on_balance_sheet or a is Account.DISTRIBUTIONS):
        noise = draw.uniform(-0.005, 0.005) if "4" < account < "6" else draw.uniform(-0.08, 0.08)
        prior[account] = round(true_balances[account] / (1 + revenue_growth) * (1 + noise))
        prior[Account.RETAINED_EARNINGS] -= prior[account]
    return prior
