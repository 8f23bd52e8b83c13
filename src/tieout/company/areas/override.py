"""Journal risk: entries by which management overrides its controls, among odd but innocent ones."""

from dataclasses import dataclass, replace
from datetime import date

from tieout.company.areas.export import ExportedLine
from tieout.company.cycles.users import User
from tieout.company.dates import bank_holidays, business_day, plus_days
from tieout.company.documents import Document, Filing
from tieout.company.draws import Draw
from tieout.company.entries import Entry, EntryStamp, restated, with_reversal
from tieout.company.facts import fact
from tieout.company.findings import Misstatement, PlantingPlan, Trap
from tieout.company.journal import JournalEntry
from tieout.company.money import Cents, share
from tieout.company.vouchers import ODDITIES, Matter, Voucher, VoucherBook

_AREA = "journal-risk"
_KINDS: dict[str, Matter] = {
    "top-side revenue": "cancellation",
    "baseless release": "release",
    "split entry": "recovery",
    "early accrual": "fees",
}


@dataclass(frozen=True, slots=True)
class RiskCriteria:
    closed_on: date
    holidays: tuple[date, ...]
    round_to: Cents
    seldom_entries: int
    """An account with this many entries or fewer is seldom used."""
    utc_offset: int
    approval_limit: Cents
    near_limit: Cents
    """From this up to the limit is just under it."""


@dataclass(frozen=True, slots=True)
class Support:
    entry_id: str
    voucher: str
    matter: Matter
    party: str
    amount: Cents
    """As booked."""
    supported: Cents
    letter_on_file: bool


def override_plan(draw: Draw) -> PlantingPlan:
    """What this seed puts among the manual entries."""
    return PlantingPlan.of(draw, *_KINDS, "inflated entry")


def unsound_vouchers(override_plan: PlantingPlan, voucher_book: VoucherBook, draw: Draw) -> list[Voucher]:
    """Manual entries that no outsider bears out. A split one is two vouchers, each just under the limit."""
    matters = [
        _KINDS[kind]
        for kind in override_plan.kinds
        if kind in _KINDS
        for _ in range(1 + (kind == "split entry"))
    ]
    return [
        voucher_book.write(draw, -n, matter, False, matter == "recovery")
        for n, matter in enumerate(matters, 1)
    ]


def override_misstatements(unsound_vouchers: list[Voucher], year_end: date) -> list[Misstatement]:
    """Top-side revenue is reversed in the next year."""
    kinds = {matter: kind for kind, matter in _KINDS.items()}
    found = []
    for voucher in unsound_vouchers:
        added = [voucher.entry]
        if voucher.matter == "cancellation":
            added.append(
                replace(with_reversal(voucher.entry)[1], dated=business_day(plus_days(year_end, 20)))
            )
        found.append(
            Misstatement(_AREA, kinds[voucher.matter], voucher.number, voucher.amount, (), tuple(added))
        )
    return found


def inflated_entries(
    override_plan: PlantingPlan, sound_vouchers: list[Voucher], draw: Draw
) -> list[Misstatement]:
    """A sound entry is booked at more than the outsider bears out."""
    found = []
    for v in override_plan.pick(
        "inflated entry", draw, (voucher for voucher in sound_vouchers if voucher.risky)
    ):
        amount = v.amount + share(v.amount, draw.uniform(0.15, 0.7))
        booked = restated(v.entry, amount)
        found.append(
            Misstatement(_AREA, "inflated entry", v.number, amount - v.amount, (v.entry,), (booked,))
        )
    return found


def irregular_stamps(
    true_entries: list[Entry], voucher_book: VoucherBook, year_start: date, year_end: date, draw: Draw
) -> dict[str, EntryStamp]:
    """Routine entries keyed at an odd time or by an odd person, by `ref`.

    Some of the leaver's are from before leaving.
    """
    routine = [
        e
        for e in true_entries
        if year_start <= e.dated <= year_end and e.ref.startswith(("bill/", "recode/"))
    ]
    oddities = [oddity for oddity in ODDITIES if oddity != "late"]
    stamps = {
        e.ref: voucher_book.stamp(
            draw, e.dated, [draw.choice([*oddities, "leaver", "no role", "no role", "none", "none"])]
        )
        for e in draw.sample((e for e in routine if e.source != "Manual"), draw.integer(40, 55))
    }
    holidays = [day for year in (year_start.year, year_end.year) for day in bank_holidays(year)]
    eves = [e for e in routine if plus_days(e.dated, 1) in holidays and e.source != "Manual"]
    return stamps | {e.ref: voucher_book.stamp(draw, e.dated, ["weekend"]) for e in draw.sample(eves, 3)}


@fact
def risk_criteria(
    books_closed_on: date, utc_offset: int, approval_limit: Cents, year_start: date, horizon: date, draw: Draw
) -> RiskCriteria:
    """One row: the figures in the plan's criteria for journal entries."""
    years = range(year_start.year, horizon.year + 1)
    holidays = tuple(day for year in years for day in bank_holidays(year) if year_start <= day <= horizon)
    return RiskCriteria(
        books_closed_on,
        holidays,
        100_000,
        draw.integer(5, 9),
        utc_offset,
        approval_limit,
        approval_limit * 95 // 100,
    )


@fact
def voucher_support(
    override_plan: PlantingPlan,
    sound_vouchers: list[Voucher],
    unsound_vouchers: list[Voucher],
    inflated_entries: list[Misstatement],
    journal: list[JournalEntry],
    draw: Draw,
) -> list[Support]:
    """What is on file for each manual entry that has a voucher."""
    inflated = {misstatement.item for misstatement in inflated_entries}
    bare = override_plan.pick(
        "insufficient", draw, (v for v in sound_vouchers if v.risky and v.number not in inflated)
    )
    vouchers = {voucher.entry.ref: voucher for voucher in sound_vouchers + unsound_vouchers}
    return [
        Support(
            j.entry_id,
            v.number,
            v.matter,
            v.party,
            j.entry.lines[0].amount,
            v.amount * v.sound,
            v not in bare,
        )
        for j in journal
        if (v := vouchers.get(j.entry.ref))
    ]


def leaver_still_enabled(override_plan: PlantingPlan) -> bool:
    """Whether the user list shows a former employee as active, so that only the payroll records give the
    date.
    """
    return "retrieval" in override_plan.traps


def override_traps(
    voucher_support: list[Support],
    leaver_still_enabled: bool,
    users: list[User],
    exported_lines: list[ExportedLine],
) -> list[Trap]:
    """A leaver whom the user list hides, a voucher that a letter contradicts, and one with no letter."""
    left = {user.login: user.left_on for user in users if user.left_on and leaver_still_enabled}
    hidden = {x.entry_id for x in exported_lines if x.entered_at.date() > left.get(x.preparer, date.max)}
    return [
        *(Trap(_AREA, "retrieval", entry_id) for entry_id in sorted(hidden)),
        *(
            Trap(_AREA, "weighing", support.entry_id)
            for support in voucher_support
            if support.supported < support.amount
        ),
        *(
            Trap(_AREA, "insufficient", support.entry_id)
            for support in voucher_support
            if not support.letter_on_file
        ),
    ]


def override_documents(
    filing: Filing,
    client: str,
    audit_firm: str,
    voucher_support: list[Support],
    journal: list[JournalEntry],
    year_end: date,
    fieldwork_date: date,
    draw: Draw,
) -> list[Document]:
    """Vouchers, the outsiders' letters, the user list and the criteria."""
    found = [
        filing.file("user_list", "client/ledger", "User list", client, fieldwork_date, suffix="csv"),
        filing.file("access_log", "client/ledger", "Access changes", client, fieldwork_date),
        filing.file(
            "journal_test_plan", "planning", "Test plan", audit_firm, fieldwork_date, "journal entries"
        ),
    ]
    keyed = {j.entry_id: j.stamp.entered_at.date() for j in journal if j.entry.source == "Manual"}
    for s in voucher_support:
        found.append(
            filing.file(
                "journal_voucher", "client/vouchers", "Journal voucher", client, keyed[s.entry_id], s.voucher
            )
        )
        if s.letter_on_file:
            dated = business_day(plus_days(year_end, draw.integer(35, 55)))
            found.append(
                filing.file(
                    "supporting_letter", "third_party/letters", "Reply to inquiry", s.party, dated, s.voucher
                )
            )
    return found
