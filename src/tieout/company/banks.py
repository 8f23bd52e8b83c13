"""The banks' own view of the company's money. No misstatement reaches it."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date

from tieout.company.accounts import Account
from tieout.company.cycles.banking import BankAccount
from tieout.company.cycles.mispostings import BankError, Posting
from tieout.company.cycles.stops import Reissue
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
    """When the company should have booked it, or the check that it replaces."""
    method: Method
    item: str
    party: str
    """Empty for a deposit, which batches several customers' checks."""
    amount: Cents
    """Money in is positive."""
    error: Cents = 0
    """The part of `amount` that is the bank's own error, or its correction."""


@dataclass(frozen=True, slots=True)
class BankMonth:
    account: Account
    month_end: date
    opening: Cents
    deposits: Cents
    withdrawals: Cents
    closing: Cents


@fact
def bank_items(
    true_entries: list[Entry],
    reissues: list[Reissue],
    mispostings: list[Posting],
    bank_errors: list[BankError],
    year_start: date,
) -> list[BankItem]:
    """All that the banks posted from the start of the year. The last few clear after the last statement."""
    totals: dict[tuple[Account, date, date, Method, str, str], Cents] = defaultdict(int)
    first_paid = {f"payment/{reissue.replacement}": reissue.written_on for reissue in reissues}
    for posted in true_entries:
        booked_on = first_paid.get(posted.ref, posted.dated)
        for line in posted.lines:
            if line.cleared_on and line.cleared_on >= year_start:
                party = "" if line.method == "deposit" else line.party
                totals[line.account, line.cleared_on, booked_on, line.method, line.item, party] += line.amount
    items = [BankItem(*key, amount) for key, amount in totals.items()]
    operating = Account.OPERATING_CASH
    items += [
        BankItem(
            account=operating,
            cleared_on=p.posted_on,
            booked_on=p.posted_on,
            method="check",
            item=p.item,
            party=p.payee,
            amount=0,
        )
        for p in mispostings
        if p.foreign
    ]
    items += [
        BankItem(
            account=operating,
            cleared_on=e.corrected_on,
            booked_on=e.corrected_on,
            method="adjustment",
            item=e.case_number,
            party="",
            amount=0,
        )
        for e in bank_errors
    ]
    errors = {e.item: -e.overcharge for e in bank_errors} | {e.case_number: e.overcharge for e in bank_errors}
    items = [
        replace(i, amount=i.amount + errors[i.item], error=errors[i.item])
        if i.item in errors and i.method in ("check", "adjustment")
        else i
        for i in items
    ]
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
