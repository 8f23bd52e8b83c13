"""The entries that accountants make by hand."""

from collections.abc import Iterator
from datetime import date, timedelta

from tieout.company.dates import business_day, last_business_day, month_end
from tieout.company.draws import Draw
from tieout.company.field import roster as posts
from tieout.company.field.cases import Stakes
from tieout.company.field.chart import Account
from tieout.company.field.directory import Directory
from tieout.company.field.noise import numbered, pick, shares
from tieout.company.field.postings import Posting
from tieout.company.field.records.buying import Habit, Vendor, Voucher
from tieout.company.field.records.treasury import ManualEntry
from tieout.company.field.roster import Roster
from tieout.company.field.year import Year

_RECODED = (Account.SUPPLIES, Account.SOFTWARE, Account.REPAIRS, Account.PROFESSIONAL, Account.MARKETING)
_DEBITS = (
    ("Telecom", "Telephone lines"), ("Merchant Services", "Card fees"), ("Postage", "Postage meter"),
    ("Tollway", "Tolls"), ("Fleet Fuel", "Fuel cards"), ("Wireless", "Mobile phones"),
    ("Credit Data", "Credit checks"), ("Payment Systems", "Payment gateway"), ("Records", "Records storage"),
)  # fmt: skip
_NEW_DEBITS = 3
_PAYERS = (("Development Fund", "Training incentive"), ("Energy Partners", "Efficiency incentive"))


def manual_journal(
    projects: dict[Habit, list[tuple[Vendor, list[Voucher]]]],
    own_entries: dict[tuple[str, str], list[ManualEntry]],
    stakes: Stakes,
    roster: Roster,
    directory: Directory,
    draw: Draw,
) -> list[ManualEntry]:
    """Recodings, direct debits, sundry receipts, and payments in advance that are moved to prepaids."""
    made = [
        *_recodings(stakes, roster, draw.of("recodings")),
        *_direct_debits(stakes, roster, directory, draw.of("debits")),
        *_sundry_receipts(stakes, roster, directory, draw.of("receipts")),
        *_deferrals(projects["advance"], stakes.year, roster),
        *(entry for entries in own_entries.values() for entry in entries),
    ]
    kept = [entry for entry in made if stakes.year.start <= entry.day <= stakes.year.horizon]
    return numbered(kept, "JE", lambda entry: entry.day, draw)


def _recodings(stakes: Stakes, roster: Roster, draw: Draw) -> Iterator[ManualEntry]:
    for day in stakes.year.days(170, draw, months_after=0):
        debit, credit = draw.sample(_RECODED, 2)
        department = pick(draw, posts.DEPARTMENTS)
        yield ManualEntry(
            day=day,
            prepared_by=pick(draw, roster.names(posts.ACCOUNTANT)),
            approved_by=roster.one(posts.CONTROLLER).name,
            memo=f"Recode {department.lower()} costs",
            debit=debit,
            credit=credit,
            amount=round(stakes.trivial * 0.07 * draw.size(0.8)),
            support=f"The {department} department's note of costs coded to the wrong expense",
        )


def _direct_debits(stakes: Stakes, roster: Roster, directory: Directory, draw: Draw) -> Iterator[ManualEntry]:
    year = stakes.year
    for index, (style, service) in enumerate(draw.shuffled(_DEBITS)):
        own, payee = draw.of(index), directory.company("other", 100 + index, [style])
        recent = index < _NEW_DEBITS
        first = year.start + timedelta(own.integer(25, 110) if recent else own.integer(0, 6))
        step = own.choice((7, 14)) if recent else own.choice((7, 14, 30))
        a_day = (
            stakes.least
            * (own.uniform(1.3, 1.9) if recent else own.uniform(0.2, 1.2))
            / (year.end - first).days
        )
        accountant = own.choice(roster.names(posts.ACCOUNTANT))
        for days in range(0, (year.horizon - first).days, step):
            yield ManualEntry(
                day=business_day(first + timedelta(days)),
                prepared_by=accountant,
                approved_by=roster.one(posts.CONTROLLER).name if own.chance(0.5) else "",
                memo=service,
                party=payee,
                debit=Account.CHARGES,
                credit=Account.CASH,
                amount=round(a_day * step * own.size(0.2)),
                recent_party=recent,
                support="The payee's statement of charges, and the bank's notice of the debit",
                counterparty=payee,
                bank_account=directory.account(payee),
                advice=service,
            )


def _sundry_receipts(
    stakes: Stakes, roster: Roster, directory: Directory, draw: Draw
) -> Iterator[ManualEntry]:
    def receipt(day: date, payer: str, memo: str, amount: float, *, recent: bool) -> ManualEntry:
        return ManualEntry(
            day=day,
            prepared_by=roster.one(posts.CFO if recent else posts.ACCOUNTANT).name,
            approved_by=roster.one(posts.CONTROLLER).name,
            memo=memo,
            party=payer,
            debit=Account.CASH,
            credit=Account.OTHER_INCOME,
            amount=round(amount),
            recent_party=recent,
            support="The payer's letter: its conditions have been met, and nothing is repayable",
            counterparty=payer,
            bank_account=directory.account(payer),
            advice=f"{memo}, earned and final",
        )

    for index, (style, memo) in enumerate(_PAYERS):
        own, payer = draw.of(index), directory.company("other", 120 + index, [style])
        total = stakes.least * own.uniform(1.3, 2)
        for share in shares(own, 3, 0.3):
            day = business_day(stakes.year.start + timedelta(own.integer(60, 355)))
            yield receipt(day, payer, memo, total * share, recent=True)
    vending = directory.company("other", 125, ["Vending"])
    for day in stakes.year.days(12, draw):
        yield receipt(day, vending, "Vending commission", 42_000 * draw.size(0.3), recent=False)


def _deferrals(
    advances: list[tuple[Vendor, list[Voucher]]], year: Year, roster: Roster
) -> Iterator[ManualEntry]:
    for vendor, vouchers in advances:
        for voucher in vouchers:
            months_left = (year.end.month - voucher.entered_on.month) % 3
            yield ManualEntry(
                day=max(voucher.entered_on, last_business_day(month_end(voucher.entered_on, months_left))),
                prepared_by=roster.one(posts.CFO).name,
                approved_by=roster.one(posts.CONTROLLER).name,
                memo="Defer marketing costs",
                party=vendor.name,
                debit=Account.PREPAID,
                credit=voucher.account,
                amount=voucher.amount,
                voucher=voucher.id,
                support="A copy of the vendor's invoice",
            )


def manual_postings(manual_journal: list[ManualEntry]) -> list[Posting]:
    """Each is an entry of its own in the ledger."""
    return [
        Posting(
            e.day, "Manual", e.debit, e.credit, e.amount, ", ".join(filter(None, [e.memo, e.party])), e.id
        )
        for e in manual_journal
    ]
