"""Double-entry bookkeeping: entries, their lines, and what they add up to."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Literal

from tieout.company.accounts import Account
from tieout.company.dates import plus_days
from tieout.company.money import Cents

Source = Literal[
    "Sales",
    "Receipts",
    "Purchases",
    "Payments",
    "Payroll",
    "Inventory",
    "Assets",
    "Treasury",
    "Recurring",
    "Manual",
]
Method = Literal[
    "", "check", "ach", "wire", "deposit", "transfer", "fee", "interest", "return", "void", "adjustment"
]
Status = Literal["posted", "unposted", "void"]


@dataclass(frozen=True, slots=True)
class Line:
    account: Account
    amount: Cents
    """A debit is positive."""
    party: str = ""
    item: str = ""
    """What a subledger or a bank knows it by: an invoice, asset, check or deposit number."""
    method: Method = ""
    """On a cash account, how the money moved."""
    cleared_on: date | None = None
    """On a cash account, the day on which the bank posted it. A stopped check and its void have none."""


@dataclass(frozen=True, slots=True)
class EntryStamp:
    """Who keyed an entry, who approved it, and when it was keyed."""

    preparer: str
    approver: str
    entered_at: datetime


@dataclass(frozen=True, slots=True)
class Entry:
    ref: str
    """Unique, such as `invoice/INV-1042`.

    It is the simulation's name for the entry, and no document shows it.
    """
    dated: date
    source: Source
    memo: str
    lines: tuple[Line, ...]
    stamp: EntryStamp | None = None
    """Left out, the usual clerk keys the entry in office hours."""
    status: Status = "posted"


def debit(account: Account, amount: Cents, party: str = "", item: str = "") -> Line:
    return Line(account, amount, party, item)


def credit(account: Account, amount: Cents, party: str = "", item: str = "") -> Line:
    return Line(account, -amount, party, item)


def entry(ref: str, dated: date, source: Source, memo: str, *lines: Line) -> Entry:
    return Entry(ref, dated, source, memo, tuple(line for line in lines if line.amount))


def restated(posted: Entry, amount: Cents) -> Entry:
    """An entry of one debit and one credit, booked at another amount."""
    return replace(
        posted, lines=tuple(replace(x, amount=amount if x.amount > 0 else -amount) for x in posted.lines)
    )


def combined(posted: Entry, change: Entry) -> Entry:
    """One entry with the net of both, line by line."""
    net: dict[Line, Cents] = defaultdict(int)
    for line in posted.lines + change.lines:
        net[replace(line, amount=0)] += line.amount
    return replace(
        posted, lines=tuple(replace(line, amount=amount) for line, amount in net.items() if amount)
    )


def with_reversal(accrual: Entry) -> list[Entry]:
    """A month-end accrual, and the entry that takes it out on the next day."""
    lines = (replace(line, amount=-line.amount) for line in accrual.lines)
    memo = f"Reverse: {accrual.memo}"
    return [
        accrual,
        entry(f"{accrual.ref}/reversal", plus_days(accrual.dated, 1), accrual.source, memo, *lines),
    ]


def balances(entries: Iterable[Entry], through: date, since: date = date.min) -> dict[Account, Cents]:
    """Net debits by account. An account with none reads as zero."""
    totals: dict[Account, Cents] = defaultdict(int)
    for posted in entries:
        if since <= posted.dated <= through:
            for line in posted.lines:
                totals[line.account] += line.amount
    return totals


@dataclass(frozen=True, slots=True)
class OpenItem:
    """An invoice, credit or payment that is not yet settled."""

    party: str
    item: str
    dated: date
    """When it first reached the account."""
    balance: Cents
    """A debit is positive."""


def open_items(entries: Iterable[Entry], account: Account, on: date) -> list[OpenItem]:
    """The subledger of a control account."""
    totals: dict[tuple[str, str], Cents] = defaultdict(int)
    first: dict[tuple[str, str], date] = {}
    for posted in entries:
        for line in posted.lines:
            if line.account is account and posted.dated <= on:
                key = line.party, line.item
                totals[key] += line.amount
                first[key] = min(first.get(key, date.max), posted.dated)
    return [OpenItem(*key, first[key], total) for key, total in sorted(totals.items()) if total]
