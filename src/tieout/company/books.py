"""The client's books: the true ledger with the misstatements applied."""

from dataclasses import dataclass
from datetime import date

from tieout.company.accounts import Account
from tieout.company.catalogue import Area, Kind
from tieout.company.entries import Entry, OpenItem, balances, combined, open_items
from tieout.company.facts import fact
from tieout.company.findings import Misreport, Misstatement
from tieout.company.ledger import LedgerAccount
from tieout.company.money import Cents


@dataclass(frozen=True, slots=True)
class Balance:
    """Debits are positive."""

    account: Account
    name: str
    kind: str
    caption: str
    prior: Cents
    """Last year's audited balance, before its result and distributions were closed."""
    opening: Cents
    """After they were closed."""
    balance: Cents
    """At year end, as the client booked it."""


@dataclass(frozen=True, slots=True)
class StatementLine:
    """Debits are positive."""

    statement: str
    """`Balance sheet` or `Income statement`."""
    kind: str
    caption: str
    prior: Cents
    amount: Cents


@dataclass(frozen=True, slots=True)
class Correction:
    area: Area
    kind: Kind
    item: str
    account: Account
    amount: Cents
    """A debit is positive."""


@fact
def misstatements(misbookings: list[Misstatement], misreports: list[Misreport]) -> list[Misstatement]:
    """Every difference between what happened and what the client shows."""
    return [*misbookings, *misreports]


def booked_entries(true_entries: list[Entry], misbookings: list[Misstatement]) -> list[Entry]:
    """What the client keyed and posted, by date, with the entries from before the year.

    An added entry with the `ref` of one that stands is a change to that one.
    """
    removed = {gone.ref for misstatement in misbookings for gone in misstatement.removed}
    added = [extra for misstatement in misbookings for extra in misstatement.added if extra.lines]
    booked = {e.ref: e for e in true_entries if e.ref not in removed}
    for extra in added:
        booked[extra.ref] = combined(booked[extra.ref], extra) if extra.ref in booked else extra
    return sorted(booked.values(), key=lambda e: e.dated)


@fact
def trial_balance(
    chart_of_accounts: list[LedgerAccount],
    prior_balances: dict[Account, Cents],
    opening_balances: dict[Account, Cents],
    booked_entries: list[Entry],
    year_start: date,
    year_end: date,
) -> list[Balance]:
    """The client's final trial balance, before any audit adjustment."""
    year = balances(booked_entries, year_end, year_start)
    opening = {a.account: opening_balances.get(a.account, 0) for a in chart_of_accounts}
    return [
        Balance(
            account=a.account,
            name=a.name,
            kind=a.kind,
            caption=a.caption,
            prior=prior_balances[a.account],
            opening=opening[a.account],
            balance=opening[a.account] + year[a.account],
        )
        for a in chart_of_accounts
    ]


@fact
def statement_lines(trial_balance: list[Balance]) -> list[StatementLine]:
    """The client's draft financial statements. Equity includes each year's result."""
    lines = []
    for caption, kind in {row.caption: row.kind for row in trial_balance}.items():
        rows = [row for row in trial_balance if row.caption == caption]
        statement = "Balance sheet" if rows[0].account.on_balance_sheet else "Income statement"
        if kind == "equity":
            rows += [row for row in trial_balance if not row.account.on_balance_sheet]
        lines.append(
            StatementLine(statement, kind, caption, sum(r.prior for r in rows), sum(r.balance for r in rows))
        )
    return lines


@fact
def open_receivables(booked_entries: list[Entry], year_end: date) -> list[OpenItem]:
    """The client's receivables subledger at year end."""
    return open_items(booked_entries, Account.RECEIVABLES, year_end)


@fact
def open_payables(booked_entries: list[Entry], year_end: date) -> list[OpenItem]:
    """The client's payables subledger at year end. What is owed is negative."""
    return open_items(booked_entries, Account.PAYABLES, year_end)


@fact
def corrections(misstatements: list[Misstatement], year_end: date) -> list[Correction]:
    """The entry that would put each misstatement right at year end, however small it is."""
    found = []
    for m in misstatements:
        right, wrong = balances(m.removed, year_end), balances(m.added, year_end)
        found += [
            Correction(m.area, m.kind, m.item, a, right[a] - wrong[a])
            for a in Account
            if right[a] != wrong[a]
        ]
    return found
