"""The banks' own view of the company's money. No misstatement reaches it."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from tieout.company.accounts import Account
from tieout.company.cycles.banking import BankAccount
from tieout.company.dates import month_ends
from tieout.company.entries import Entry, Method
from tieout.company.facts import fact
from tieout.company.money import Cents


@dataclass(frozen=True, slots=True)
class BankItem:
    """A line of a bank statement."""

    account: Account
    cleared_on: date
    booked_on: date
    """When the company should have booked it."""
    method: Method
    item: str
    party: str
    """Empty for a deposit, which batches several customers' checks."""
    amount: Cents
    """Money in is positive."""


@dataclass(frozen=True, slots=True)
class BankMonth:
    account: Account
    month_end: date
    opening: Cents
    deposits: Cents
    withdrawals: Cents
    closing: Cents


@fact
def bank_items(true_entries: list[Entry], year_start: date) -> list[BankItem]:
    """All that the banks posted from the start of the year. The last few clear after the last statement."""
    totals: dict[tuple[Account, date, date, Method, str, str], Cents] = defaultdict(int)
    for posted in true_entries:
        for line in posted.lines:
            if line.cleared_on and line.cleared_on >= year_start:
                party = "" if line.method == "deposit" else line.party
                totals[line.account, line.cleared_on, posted.dated, line.method, line.item, party] += (
                    line.amount
                )
    items = [BankItem(*key, amount) for key, amount in totals.items()]
    return sorted(items, key=lambda i: (i.account, i.cleared_on, i.amount < 0, i.item))


@fact
def bank_months(
    bank_items: list[BankItem], bank_accounts: list[BankAccount], year_start: date, horizon: date
) -> list[BankMonth]:
    """The summary of each monthly statement."""
    months = []
    for held in bank_accounts:
        items = [item for item in bank_items if item.account is held.account]
        balance = held.opening_balance - sum(item.amount for item in items if item.booked_on < year_start)
        for end in month_ends(year_start, horizon):
            amounts = [item.amount for item in items if end.replace(day=1) <= item.cleared_on <= end]
            came, went = sum(a for a in amounts if a > 0), -sum(a for a in amounts if a < 0)
            months.append(BankMonth(held.account, end, balance, came, went, balance + came - went))
            balance += came - went
    return months
