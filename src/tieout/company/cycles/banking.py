"""The company's banks and its accounts with them."""

from dataclasses import dataclass
from datetime import date

from tieout.company.accounts import Account
from tieout.company.draws import Draw
from tieout.company.entries import Entry, credit, debit, entry, with_reversal
from tieout.company.facts import fact
from tieout.company.money import Cents, rounded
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


def pledged_cash(bank_accounts: list[BankAccount], draw: Draw) -> Cents:
    """How much of the reserve account secures a letter of credit at year end."""
    reserve = [held.opening_balance for held in bank_accounts if held.account is Account.RESERVE_CASH]
    return rounded(reserve[0] * draw.uniform(0.5, 0.95), 5_000) if reserve and draw.chance(0.8) else 0


def pledge_entries(pledged_cash: Cents, year_end: date) -> list[Entry]:
    """Pledged cash is shown apart on the year-end balance sheet."""
    lines = debit(Account.RESTRICTED_CASH, pledged_cash), credit(Account.RESERVE_CASH, pledged_cash)
    return with_reversal(entry("pledge", year_end, "Treasury", "Year-end presentation of cash", *lines))
