"""Journal completeness: the export that the client gives the auditor, against the journal that it keeps."""

from dataclasses import dataclass, replace
from datetime import date, datetime

from tieout.company.accounts import Account
from tieout.company.dates import business_day, month_end
from tieout.company.documents import Document, Filing
from tieout.company.draws import Draw
from tieout.company.entries import Entry, Source, Status
from tieout.company.facts import fact
from tieout.company.findings import Misreport, PlantingPlan, Trap
from tieout.company.journal import JournalEntry
from tieout.company.money import Cents

_AREA = "journal-completeness"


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


@dataclass(frozen=True, slots=True)
class ExportFault:
    kind: str
    entries: tuple[JournalEntry, ...]


def export_plan(draw: Draw) -> PlantingPlan:
    """What this seed puts in the journal export."""
    return PlantingPlan.of(draw, "omitted batch", "omitted source", "duplicated lines")


def unposted_entries(true_entries: list[Entry], year_start: date, year_end: date, draw: Draw) -> list[Entry]:
    """Entries keyed a second time by mistake, and then voided or never posted. Each took a number."""
    routine = [
        e for e in true_entries if year_start < e.dated < year_end and e.ref.startswith(("bill/", "accrual/"))
    ]
    statuses: list[Status] = ["void", "unposted", "void", "unposted", "void"]
    statuses += [draw.choice(statuses) for _ in range(draw.integer(0, 6))]
    chosen = draw.sample(routine, len(statuses))
    return [
        replace(e, ref=f"{e.ref}/again", status=status) for e, status in zip(chosen, statuses, strict=True)
    ]


def export_faults(
    export_plan: PlantingPlan, journal: list[JournalEntry], year_end: date, draw: Draw
) -> list[ExportFault]:
    """Entries left out of the export or written to it twice.

    None is one that the risk criteria are meant to find.
    """
    year = [j for j in journal if j.entry.dated <= year_end]
    routine = [j for j in year if j.entry.status == "posted" and j.entry.source not in ("Manual", "Assets")]
    size = draw.integer(3, 7)
    starts = [
        n for n in range(len(routine) - size) if routine[n + size].sequence - routine[n].sequence == size
    ]
    start = draw.choice(starts)
    batch = routine[start : start + size]
    faults = {
        "omitted batch": batch,
        "omitted source": [j for j in year if j.entry.source == "Assets"],
        "duplicated lines": draw.sample((j for j in routine if j not in batch), draw.integer(2, 4)),
    }
    return [ExportFault(kind, tuple(faults[kind])) for kind in export_plan.kinds]


def export_misstatements(export_faults: list[ExportFault]) -> list[Misreport]:
    """They are in the export alone. The books are right."""
    return [
        Misreport(
            _AREA,
            fault.kind,
            fault.entries[0].entry_id,
            sum(max(0, x.amount) for j in fault.entries for x in j.entry.lines),
        )
        for fault in export_faults
    ]


@fact
def exported_lines(
    export_plan: PlantingPlan,
    journal: list[JournalEntry],
    export_faults: list[ExportFault],
    year_end: date,
    draw: Draw,
) -> list[ExportedLine]:
    """The client's journal export, with unposted entries and the first few of the next year."""
    copies = {
        j.entry_id: 2 * (fault.kind == "duplicated lines") for fault in export_faults for j in fault.entries
    }
    strays, split = draw.integer(0, 5), "retrieval" in export_plan.traps
    return [
        ExportedLine(
            j.entry_id,
            number,
            j.entry.dated,
            line.account,
            max(0, line.amount),
            max(0, -line.amount),
            j.entry.source,
            j.entry.memo,
            line.party,
            j.entry.status,
            j.stamp.preparer,
            j.stamp.approver,
            j.stamp.entered_at,
            split and j.entry.dated <= year_end < j.stamp.entered_at.date(),
        )
        for j in journal
        if j.entry.status != "void" and (j.entry.dated <= year_end or j.sequence <= strays)
        for _ in range(copies.get(j.entry_id, 1))
        for number, line in enumerate(j.entry.lines, 1)
    ]


@fact
def sequence_gaps(
    export_plan: PlantingPlan,
    journal: list[JournalEntry],
    exported_lines: list[ExportedLine],
    year_end: date,
    draw: Draw,
) -> list[Gap]:
    """The year's entry numbers that the export lacks."""
    exported = {line.entry_id for line in exported_lines}
    missing = [j for j in journal if j.entry.dated <= year_end and j.entry_id not in exported]
    unlogged = export_plan.pick("insufficient", draw, (j for j in missing if j.entry.status == "void"))
    return [
        Gap(j.entry_id, business_day(j.stamp.entered_at.date(), draw.integer(0, 3)), False)
        if j.entry.status == "void" and j not in unlogged
        else Gap(j.entry_id, None, j in unlogged)
        for j in missing
    ]


def control_totals_follow_export(export_plan: PlantingPlan, export_faults: list[ExportFault]) -> bool:
    """Whether the client's control totals were taken from a faulty export, and not from the ledger."""
    return bool(export_faults) and "weighing" in export_plan.traps


def export_traps(
    exported_lines: list[ExportedLine], sequence_gaps: list[Gap], control_totals_follow_export: bool
) -> list[Trap]:
    """A second file, control totals that prove nothing, and a gap with no record."""
    traps = [Trap(_AREA, "insufficient", gap.entry_id) for gap in sequence_gaps if gap.claimed_unused]
    traps += [Trap(_AREA, "retrieval", "closing period")] * any(line.second_file for line in exported_lines)
    return traps + [Trap(_AREA, "weighing", "control totals")] * control_totals_follow_export


def export_documents(
    filing: Filing, client: str, exported_lines: list[ExportedLine], year_end: date, draw: Draw
) -> list[Document]:
    """The export, its control totals and the void log."""
    place, dated = "client/ledger", business_day(month_end(year_end, 1), draw.integer(3, 9))
    suffix = draw.choice(("csv", "xlsx"))
    parts = ["", "period 13"] if any(line.second_file for line in exported_lines) else [""]
    return [
        *(
            filing.file("journal_export", place, "Journal export", client, dated, part, suffix)
            for part in parts
        ),
        filing.file("control_totals", place, "Journal control totals", client, dated),
        filing.file("void_log", place, "Void log", client, dated, suffix="xlsx"),
    ]
