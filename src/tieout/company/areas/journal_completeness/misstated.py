"""What the client gets wrong in its journal export."""

from dataclasses import dataclass, replace
from datetime import date

from tieout.company.catalogue import Area, Kind
from tieout.company.draws import Draw
from tieout.company.entries import Entry, Status
from tieout.company.findings import Misreport, PlantingPlan
from tieout.company.journal import JournalEntry


@dataclass(frozen=True, slots=True)
class ExportFault:
    kind: Kind
    entries: tuple[JournalEntry, ...]


def journal_completeness_plan(draw: Draw) -> PlantingPlan:
    """What this seed puts in the journal export."""
    return PlantingPlan.of(draw, Area.JOURNAL_COMPLETENESS)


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
    journal_completeness_plan: PlantingPlan, journal: list[JournalEntry], year_end: date, draw: Draw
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
        Kind.OMITTED_BATCH: batch,
        Kind.OMITTED_SOURCE: [j for j in year if j.entry.source == "Assets"],
        Kind.DUPLICATED_LINES: draw.sample((j for j in routine if j not in batch), draw.integer(2, 4)),
    }
    return [ExportFault(kind, tuple(faults[kind])) for kind in journal_completeness_plan.kinds]


def journal_completeness_misstatements(export_faults: list[ExportFault]) -> list[Misreport]:
    """They are in the export alone. The books are right."""
    return [
        Misreport(
            fault.kind,
            fault.entries[0].entry_id,
            sum(max(0, x.amount) for j in fault.entries for x in j.entry.lines),
        )
        for fault in export_faults
    ]
