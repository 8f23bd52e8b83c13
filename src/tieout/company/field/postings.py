"""A posting moves one amount between two accounts, so no list of them can be out of balance."""

from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Literal, NamedTuple

from tieout.company.field.chart import Account
from tieout.company.money import Cents

Source = Literal[
    "Forward", "Sales", "Credits", "Receipts", "Payables", "Payments", "Payroll", "Stock", "Treasury",
    "Close", "Manual",
]  # fmt: skip


class Posting(NamedTuple):
    day: date
    source: Source
    debit: Account
    credit: Account
    amount: Cents
    memo: str = ""
    reference: str = ""
    days_to_clear: int = 0
    """For cash, how much later the bank sees it."""

    @property
    def cash(self) -> Cents:
        """What it brings in."""
        if self.debit is Account.CASH:
            return self.amount
        return -self.amount if self.credit is Account.CASH else 0


def accrual(day: date, debit: Account, credit: Account, amount: Cents, memo: str) -> list[Posting]:
    """An entry at a year end, and its reversal on the next day."""
    return [
        Posting(day, "Close", debit, credit, amount, memo),
        Posting(day + timedelta(1), "Close", credit, debit, amount, f"Reversal: {memo}"),
    ]


def brought_forward(day: date, account: Account, debit: Cents) -> Posting:
    """A balance that is older than anything simulated."""
    return Posting(day, "Forward", account, Account.RETAINED, debit)


def balances(postings: Iterable[Posting]) -> Counter[Account]:
    """Debits are positive."""
    found = Counter[Account]()
    for posting in postings:
        found[posting.debit] += posting.amount
        found[posting.credit] -= posting.amount
    return found
