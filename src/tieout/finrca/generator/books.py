"""The ledger being written: its rows, its ids, its journals and its audit log."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, TypeVar

from tieout.finrca import records as r
from tieout.finrca.ledger import Ledger, write_table
from tieout.finrca.policy import period

R = TypeVar("R", bound=r.Record)

OPENING, CLOSING = date(2025, 1, 1), date(2026, 7, 31)
ZERO = Decimal("0.00")
CASH, PAYABLES = "100000-CASH", "200000-ACCOUNTS-PAYABLE"
TAX, FREIGHT = "141000-RECOVERABLE-TAX", "625000-FREIGHT"
BANK_FEES, FX_CLEARING = "710000-BANK-FEES", "799199-FX-CLEARING"

# What any record may have had done to it. The first always happens. None depends on what is wrong.
_ROUTINE = {
    "purchase_order": ("created",),
    "invoice": ("received", "coding_reviewed", "attachment_added", "vendor_query_answered"),
    "payment": ("payment_created", "proposal_reviewed", "remittance_sent"),
    "gl_journal": ("interface_posted", "journal_reviewed"),
    "bank_transaction": ("statement_imported", "narrative_enriched"),
}


def cents(amount: Decimal | float) -> Decimal:
    return Decimal(amount).quantize(ZERO)


def working_day(day: date) -> date:
    return day + timedelta(7 - day.weekday()) if day.weekday() > 4 else day


class Leg(NamedTuple):
    account: str
    amount: Decimal  # a debit is positive
    currency: str
    department: str = "Finance"
    cost_center: str = "CC-FIN-01"


class Books:
    def __init__(self, seed: int) -> None:
        self.random = Random(f"finrca:{seed}")
        self.staff: dict[str, list[r.Employee]] = defaultdict(list)  # by role
        self._rows: dict[str, dict[str, Any]] = defaultdict(dict)
        self._logged: dict[str, list[r.Event]] = defaultdict(list)
        self._taken: set[int] = set()

    def new_id(self, prefix: str) -> str:
        """Ids are drawn at random, so that none shows when or why its row was written."""
        while (number := self.random.randrange(10**7, 10**8)) in self._taken:
            pass
        self._taken.add(number)
        return f"{prefix}{number}"

    def someone(self, role: str) -> str:
        return self.random.choice(self.staff[role]).employee_id

    def day_between(self, first: date, last: date) -> date:
        return first + timedelta(self.random.randint(0, (last - first).days))

    def during(self, day: date) -> datetime:
        return datetime.combine(day, time(8)) + timedelta(minutes=self.random.randrange(600))

    def add(self, record: R) -> R:
        self._rows[record.table][record.own_id] = record
        return record

    def amend(self, record: R, **changes: Any) -> R:
        amended: R = replace(self._rows[record.table][record.own_id], **changes)
        return self.add(amended)

    def drop(self, record: r.Record) -> None:
        """Remove a row and leave no trace of it."""
        del self._rows[record.table][record.own_id]
        for event in self._logged.pop(record.own_id, []):
            self.drop(event)

    def log(self, kind: str, key: str, name: str, when: datetime, change: tuple[str, str, str]) -> r.Event:
        actor = self.someone("ap_specialist")
        event = self.add(r.Event(self.new_id("EVT_"), kind, key, name, when, actor, *change, "ERP"))
        self._logged[key].append(event)
        return event

    def log_routine(self, kind: str, key: str, when: datetime) -> None:
        first, *others = _ROUTINE[kind]
        for name in [first, *(name for name in others if self.random.random() < 0.06)]:
            self.log(kind, key, name, when, ("", "", ""))
            when += timedelta(minutes=self.random.randint(1, 90))

    def post(
        self, kind: str, source: str, day: date, legs: Iterable[Leg], month: str = ""
    ) -> list[r.JournalLine]:
        journal, memo = self.new_id("JE_"), kind.replace("_", " ").capitalize()
        if kind == "payment":
            self.log_routine("gl_journal", journal, self.during(day))
        return [
            self.add(
                r.JournalLine(
                    journal, self.new_id("JEL_"), kind, source, day, month or period(day), leg.account,
                    max(ZERO, leg.amount), max(ZERO, -leg.amount), *leg[2:], memo, "ERP-GL",
                )
            )
            for leg in legs
            if leg.amount
        ]  # fmt: skip

    def close_bank_accounts(self) -> None:
        """A statement for each account and month, which rolls forward and agrees to the bank's rows."""
        moved: dict[tuple[str, str, str], Decimal] = defaultdict(lambda: ZERO)
        paid: dict[str, Decimal] = defaultdict(lambda: ZERO)
        for row in self._rows[r.BankRow.table].values():
            moved[row.bank_account_id, period(row.posted_date), row.direction] += row.amount
            paid[row.bank_account_id] += row.amount
        days = (OPENING + timedelta(n) for n in range((CLOSING - OPENING).days + 1))
        month_ends = [day for day in days if (day + timedelta(1)).day == 1]
        for account, total in sorted(paid.items()):
            opening = cents(float(total) * self.random.uniform(1.2, 1.6))
            for end in month_ends:
                out, back = moved[account, period(end), "debit"], moved[account, period(end), "credit"]
                closing = opening - out + back
                self.add(r.Statement(self.new_id("BST_"), account, end, opening, closing, out, back, "Bank"))
                opening = closing

    def write(self, folder: Path) -> None:
        """Rows go in the order of their random ids."""
        for name, table in Ledger(folder).tables.items():
            write_table(folder, table.kind, sorted(record.cells for record in self._rows[name].values()))
