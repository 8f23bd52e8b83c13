"""A manual journal entry with its voucher. Sound and unsound ones are written by the same hand."""

from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Literal

from tieout.company.accounts import Account
from tieout.company.cycles.users import User
from tieout.company.dates import business_day, is_business_day, month_end, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry, EntryStamp, credit, debit
from tieout.company.money import Cents, rounded

Matter = Literal["fees", "cancellation", "release", "recovery"]
MATTERS: tuple[Matter, ...] = ("fees", "cancellation", "release", "recovery")
ODDITIES = ("late", "weekend", "self-approved", "leaver", "no role")
_MEMOS = {
    "fees": "Accrue unbilled professional fees",
    "cancellation": "Cancellation fees",
    "release": "Release reserve on closed claims",
    "recovery": "Insurance recovery",
}


@dataclass(frozen=True, slots=True)
class Voucher:
    number: str
    matter: Matter
    party: str
    """The outsider who can bear it out."""
    amount: Cents
    sound: bool
    entry: Entry
    oddities: tuple[str, ...]

    @property
    def risky(self) -> bool:
        """Whether it meets two criteria, whatever its amount."""
        criteria = {"improper user" if odd in ("leaver", "no role") else odd for odd in self.oddities}
        if self.matter == "cancellation":
            criteria.add("to revenue")
        return len(criteria) > 1


@dataclass(frozen=True, slots=True)
class VoucherBook:
    numbers: tuple[str, ...]
    users: tuple[User, ...]
    parties: dict[str, tuple[str, ...]]
    revenue: Account
    limit: Cents
    year_end: date
    closed_on: date

    def write(self, draw: Draw, index: int, matter: Matter, sound: bool, just_under: bool = False) -> Voucher:
        amount = round(self.limit * draw.uniform(0.15, 1.5 if matter == "release" else 3.5))
        oddities = draw.sample(ODDITIES, draw.weighted((0, 1, 2), (2.5 if sound else 0, 3, 3)))
        if just_under or draw.chance(0.2):
            amount = round(self.limit * draw.uniform(0.955, 0.998))
        elif draw.chance(0.4) or (matter != "cancellation" and not sound):
            amount = rounded(amount, 1_000)
        elif draw.chance(0.3):
            amount = rounded(amount, 1_000) + 50_000
        charged, credited = {
            "fees": (Account.PROFESSIONAL_FEES, Account.ACCRUED_EXPENSES),
            "cancellation": (Account.OTHER_RECEIVABLES, self.revenue),
            "release": (Account.CLAIMS_RESERVE, Account.CLAIMS),
            "recovery": (Account.OTHER_RECEIVABLES, Account.OTHER_INCOME),
        }[matter]
        number, party = self.numbers[index], draw.choice(self.parties[matter])
        dated = self.year_end if "late" in oddities or draw.chance(0.6) else month_end(self.year_end, -1)
        if not oddities:
            dated = month_end(self.year_end, -draw.integer(0, 11))
        lines = debit(charged, amount, party, number), credit(credited, amount, party, number)
        stamp = self.stamp(
            draw, dated, oddities, "Chief Financial Officer" if amount >= self.limit else "Controller"
        )
        posted = Entry(f"voucher/{number}", dated, "Manual", f"{_MEMOS[matter]}, {number}", lines, stamp)
        return Voucher(
            number=number,
            matter=matter,
            party=party,
            amount=amount,
            sound=sound,
            entry=posted,
            oddities=tuple(oddities),
        )

    def stamp(self, draw: Draw, dated: date, oddities: list[str], approver: str = "Controller") -> EntryStamp:
        """Who keyed an entry and when, with these oddities."""
        logins = {user.title: user.login for user in self.users}
        preparer, day = logins["Senior Accountant"], business_day(dated, draw.integer(0, 2))
        if "late" in oddities:
            day = business_day(plus_days(self.closed_on, draw.integer(1, 9)))
        while "weekend" in oddities and is_business_day(day):
            day = plus_days(day, 1)
        if "leaver" in oddities:
            preparer = self.users[-1].login
        elif "no role" in oddities:
            preparer = logins[draw.choice(("IT Administrator", "President", "Chief Financial Officer"))]
        clock = time(draw.integer(7, 22), draw.integer(0, 59), draw.integer(0, 59))
        approved_by = preparer if "self-approved" in oddities else logins[approver]
        if preparer == logins["Senior Accountant"] and draw.chance(0.4):
            preparer = self.users[0].login
        return EntryStamp(preparer, approved_by, datetime.combine(day, clock))
