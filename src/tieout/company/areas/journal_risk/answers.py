"""The criteria of risk, and how far each voucher is supported."""

from dataclasses import dataclass
from datetime import date

from tieout.company.areas.journal_completeness.answers import ExportedLine
from tieout.company.catalogue import Area
from tieout.company.cycles.users import User
from tieout.company.dates import bank_holidays
from tieout.company.draws import Draw
from tieout.company.facts import fact
from tieout.company.findings import Misstatement, PlantingPlan, Trap
from tieout.company.journal import JournalEntry
from tieout.company.money import Cents
from tieout.company.vouchers import Matter, Voucher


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


@fact
def risk_criteria(
    books_closed_on: date, utc_offset: int, approval_limit: Cents, year_start: date, horizon: date, draw: Draw
) -> RiskCriteria:
    """One row: the figures in the plan's criteria for journal entries."""
    years = range(year_start.year, horizon.year + 1)
    holidays = tuple(day for year in years for day in bank_holidays(year) if year_start <= day <= horizon)
    return RiskCriteria(
        closed_on=books_closed_on,
        holidays=holidays,
        round_to=100_000,
        seldom_entries=draw.integer(5, 9),
        utc_offset=utc_offset,
        approval_limit=approval_limit,
        near_limit=approval_limit * 95 // 100,
    )


@fact
def voucher_support(
    journal_risk_plan: PlantingPlan,
    sound_vouchers: list[Voucher],
    unsound_vouchers: list[Voucher],
    inflated_entries: list[Misstatement],
    journal: list[JournalEntry],
    draw: Draw,
) -> list[Support]:
    """What is on file for each manual entry that has a voucher."""
    inflated = {misstatement.item for misstatement in inflated_entries}
    bare = journal_risk_plan.pick(
        "insufficient", draw, (v for v in sound_vouchers if v.risky and v.number not in inflated)
    )
    vouchers = {voucher.entry.ref: voucher for voucher in sound_vouchers + unsound_vouchers}
    return [
        Support(
            entry_id=j.entry_id,
            voucher=v.number,
            matter=v.matter,
            party=v.party,
            amount=j.entry.lines[0].amount,
            supported=v.amount if v.sound else 0,
            letter_on_file=v not in bare,
        )
        for j in journal
        if (v := vouchers.get(j.entry.ref))
    ]


def leaver_still_enabled(journal_risk_plan: PlantingPlan) -> bool:
    """Whether the user list shows a former employee as active, so that only the payroll records give the
    date.
    """
    return "retrieval" in journal_risk_plan.traps


def journal_risk_traps(
    voucher_support: list[Support],
    leaver_still_enabled: bool,
    users: list[User],
    exported_lines: list[ExportedLine],
) -> list[Trap]:
    """A leaver whom the user list hides, a voucher that a letter contradicts, and one with no letter."""
    left = {user.login: user.left_on for user in users if user.left_on and leaver_still_enabled}
    hidden = {x.entry_id for x in exported_lines if x.entered_at.date() > left.get(x.preparer, date.max)}
    return [
        *(Trap(Area.JOURNAL_RISK, "retrieval", entry_id) for entry_id in sorted(hidden)),
        *(
            Trap(Area.JOURNAL_RISK, "weighing", support.entry_id)
            for support in voucher_support
            if support.supported < support.amount
        ),
        *(
            Trap(Area.JOURNAL_RISK, "insufficient", support.entry_id)
            for support in voucher_support
            if not support.letter_on_file
        ),
    ]
