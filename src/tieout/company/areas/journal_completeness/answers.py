"""The export, and the entry numbers that it lacks."""

from dataclasses import dataclass
from datetime import date, datetime

from tieout.company.accounts import Account
from tieout.company.areas.journal_completeness.misstated import ExportFault
from tieout.company.catalogue import Area, Kind
from tieout.company.dates import business_day
from tieout.company.draws import Draw
from tieout.company.entries import Source, Status
from tieout.company.facts import fact
from tieout.company.findings import PlantingPlan, Trap
from tieout.company.journal import JournalEntry
from tieout.company.money import Cents


@dataclass(frozen=True, slots=True)
class ExportedLine:
    entry_id: str
    line: int
    date: date
    account: Account
    debit: Cents
    credit: Cents
    source: Source
    memo: str
    party: str
    status: Status
    preparer: str
    approver: str
    entered_at: datetime
    second_file: bool
    """Whether it is in the file of the closing period."""


@dataclass(frozen=True, slots=True)
class Gap:
    entry_id: str
    voided_on: date | None
    """NULL where the void log lacks it."""
    claimed_unused: bool
    """Whether the client says, with no record, that the number was never used."""


@fact
def exported_lines(
    journal_completeness_plan: PlantingPlan,
    journal: list[JournalEntry],
    export_faults: list[ExportFault],
    year_end: date,
    draw: Draw,
) -> list[ExportedLine]:
    """The client's journal export, with unposted entries and the first few of the next year."""
    copies = {
        j.entry_id: 2 if fault.kind is Kind.DUPLICATED_LINES else 0
        for fault in export_faults
        for j in fault.entries
    }
    strays, split = draw.integer(0, 5), "retrieval" in journal_completeness_plan.traps
    return [
        ExportedLine(
            entry_id=j.entry_id,
            line=number,
            date=j.entry.dated,
            account=line.account,
            debit=max(0, line.amount),
            credit=max(0, -line.amount),
            source=j.entry.source,
            memo=j.entry.memo,
            party=line.party,
            status=j.entry.status,
            preparer=j.stamp.preparer,
            approver=j.stamp.approver,
            entered_at=j.stamp.entered_at,
            second_file=split and j.entry.dated <= year_end < j.stamp.entered_at.date(),
        )
        for j in journal
        if j.entry.status != "void" and (j.entry.dated <= year_end or j.sequence <= strays)
        for _ in range(copies.get(j.entry_id, 1))
        for number, line in enumerate(j.entry.lines, 1)
    ]


@fact
def sequence_gaps(
    journal_completeness_plan: PlantingPlan,
    journal: list[JournalEntry],
    exported_lines: list[ExportedLine],
    year_end: date,
    draw: Draw,
) -> list[Gap]:
    """The year's entry numbers that the export lacks."""
    exported = {line.entry_id for line in exported_lines}
    missing = [j for j in journal if j.entry.dated <= year_end and j.entry_id not in exported]
    unlogged = journal_completeness_plan.pick(
        "insufficient", draw, (j for j in missing if j.entry.status == "void")
    )
    return [
        Gap(j.entry_id, business_day(j.stamp.entered_at.date(), draw.integer(0, 3)), False)
        if j.entry.status == "void" and j not in unlogged
        else Gap(j.entry_id, None, j in unlogged)
        for j in missing
    ]


def control_totals_follow_export(
    journal_completeness_plan: PlantingPlan, export_faults: list[ExportFault]
) -> bool:
    """Whether the client's control totals were taken from a faulty export, and not from the ledger."""
    return bool(export_faults) and "weighing" in journal_completeness_plan.traps


def journal_completeness_traps(
    exported_lines: list[ExportedLine], sequence_gaps: list[Gap], control_totals_follow_export: bool
) -> list[Trap]:
    """A second file, control totals that prove nothing, and a gap with no record."""
    traps = [
        Trap(Area.JOURNAL_COMPLETENESS, "insufficient", gap.entry_id)
        for gap in sequence_gaps
        if gap.claimed_unused
    ]
    if any(line.second_file for line in exported_lines):
        traps.append(Trap(Area.JOURNAL_COMPLETENESS, "retrieval", "closing period"))
    if control_totals_follow_export:
        traps.append(Trap(Area.JOURNAL_COMPLETENESS, "weighing", "control totals"))
    return traps
