"""The journal as the client's system keeps it: who keyed each entry, when, and under which number."""

from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import count

from tieout.company.accounts import Account
from tieout.company.dates import business_day, month_end, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry, EntryStamp, Source
from tieout.company.facts import fact
from tieout.company.money import Cents

# Who prepares, and who approves, the entries of each source.
_DUTIES: dict[Source, tuple[str, str]] = {
    "Sales": ("Billing Specialist", "Senior Accountant"),
    "Receipts": ("Cash Applications Clerk", "Senior Accountant"),
    "Purchases": ("Accounts Payable Clerk", "Senior Accountant"),
    "Payments": ("Accounts Payable Clerk", "Controller"),
    "Payroll": ("Payroll Administrator", "Controller"),
    "Inventory": ("Staff Accountant", "Senior Accountant"),
    "Assets": ("Staff Accountant", "Controller"),
    "Treasury": ("Senior Accountant", "Chief Financial Officer"),
    "Recurring": ("Staff Accountant", "Controller"),
    "Manual": ("Senior Accountant", "Controller"),
}


@dataclass(frozen=True, slots=True)
class JournalEntry:
    entry_id: str
    sequence: int
    """Counts from 1 in each fiscal year, in the order of keying."""
    stamp: EntryStamp
    entry: Entry


@dataclass(frozen=True, slots=True)
class JournalLine:
    entry_id: str
    line: int
    date: date
    """The effective date."""
    account: Account
    debit: Cents
    credit: Cents
    source: Source
    memo: str
    party: str
    item: str
    preparer: str
    approver: str
    entered_at: datetime
    ref: str
    """The simulation's name for the entry, which no document shows."""


def journal(
    booked_entries: list[Entry],
    unposted_entries: list[Entry],
    irregular_stamps: dict[str, EntryStamp],
    user_ids: dict[str, str],
    year_start: date,
    year_end: date,
    draw: Draw,
) -> list[JournalEntry]:
    """Every entry keyed for the year and the two months after it, in order of number."""
    stamped = []
    for keyed in (e for e in booked_entries + unposted_entries if e.dated >= year_start):
        closing = keyed.dated == month_end(keyed.dated) and keyed.source not in ("Receipts", "Payments")
        day = business_day(plus_days(keyed.dated, 1 if closing else 0), draw.integer(0, 4 if closing else 1))
        clock = time(draw.integer(8, 16), draw.integer(0, 59), draw.integer(0, 59))
        preparer, approver = (user_ids[title] for title in _DUTIES[keyed.source])
        usual = EntryStamp(preparer, approver, datetime.combine(day, clock))
        stamped.append((keyed.stamp or irregular_stamps.get(keyed.ref, usual), keyed))
    stamped.sort(key=lambda pair: (pair[1].dated > year_end, pair[0].entered_at))
    counters, numbered = {year_end.year: count(1), year_end.year + 1: count(1)}, []
    for stamp, keyed in stamped:
        year = year_end.year + 1 if keyed.dated > year_end else year_end.year
        sequence = next(counters[year])
        numbered.append(JournalEntry(f"JE{year % 100:02}-{sequence:05}", sequence, stamp, keyed))
    return numbered


@fact
def journal_lines(journal: list[JournalEntry]) -> list[JournalLine]:
    """The booked ledger, for the year and the two months after it. The client's export may differ."""
    return [
        JournalLine(
            entry_id=j.entry_id,
            line=number,
            date=j.entry.dated,
            account=line.account,
            debit=max(0, line.amount),
            credit=max(0, -line.amount),
            source=j.entry.source,
            memo=j.entry.memo,
            party=line.party,
            item=line.item,
            preparer=j.stamp.preparer,
            approver=j.stamp.approver,
            entered_at=j.stamp.entered_at,
            ref=j.entry.ref,
        )
        for j in journal
        if j.entry.status == "posted"
        for number, line in enumerate(j.entry.lines, 1)
    ]
