"""The company's banks and its accounts with them."""

from dataclasses import dataclass

from tieout.company.accounts import Account
from tieout.company.draws import Draw
from tieout.company.facts import fact
from tieout.company.money import Cents
from tieout.company.names import Names


@dataclass(frozen=True, slots=True)
class BankAccount:
    account: Account
    """In the ledger."""
    bank: str
    number: str
    """At the bank."""
    purpose: str
    opening_balance: Cents
    """In the books, as the year began."""


def main_bank(names: Names, draw: Draw) -> str:
    """The bank that holds the operating and payroll accounts, and lends to the company."""
    return f"{names.stems('banks')[0]} {draw.choice(('National Bank', 'Bank and Trust', 'Commerce Bank'))}"


def second_bank(names: Names, draw: Draw) -> str:
    """The bank that holds the company's savings."""
    return f"{names.stems('banks')[1]} {draw.choice(('Savings Bank', 'State Bank', 'Community Bank'))}"


@fact
def bank_accounts(main_bank: str, second_bank: str, annual_revenue: Cents, draw: Draw) -> list[BankAccount]:
    """Three or four accounts at two banks."""
    held = [
        (Account.OPERATING_CASH, main_bank, "Operating", 0.025),
        (Account.PAYROLL_CASH, main_bank, "Payroll", 0.001),
        (Account.SAVINGS, second_bank, "Money market", 0.02),
        (Account.RESERVE_CASH, second_bank, "Reserve", 0.006),
    ][: 4 if draw.chance(0.65) else 3]
    endings = draw.sample(range(1100, 9999), len(held))
    return [
        BankAccount(
            account,
            bank,
            f"{draw.integer(100_000, 999_999)}{ending}",
            purpose,
            round(annual_revenue * share * draw.uniform(0.7, 1.3)),
        )
        for (account, bank, purpose, share), ending in zip(held, endings, strict=True)
    ]
