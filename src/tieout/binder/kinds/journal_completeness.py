"""The journal export, and what the client offers to prove it complete."""

from datetime import date, timedelta

from tieout.binder.paper import Fields, Number, Paper, Signature, Table
from tieout.company.areas.journal_completeness.answers import ExportedLine, Gap
from tieout.company.areas.journal_completeness.papers import LoggedVoid
from tieout.company.documents import Document
from tieout.company.journal import JournalEntry, JournalLine
from tieout.english import long_date


def journal_export(document: Document, exported_lines: list[ExportedLine], utc_offset: int) -> Paper:
    columns = [
        "Entry",
        "Line",
        "Effective",
        "Source",
        "Status",
        "Account",
        "Debit",
        "Credit",
        "Memo",
        "Party",
    ]
    rows = [
        (
            x.entry_id,
            Number(x.line),
            x.date,
            x.source,
            x.status.capitalize(),
            x.account.value,
            x.debit or None,
            x.credit or None,
            x.memo,
            x.party,
            x.preparer,
            x.approver,
            x.entered_at + timedelta(hours=utc_offset),
        )
        for x in exported_lines
        if x.second_file == bool(document.subject)
    ]
    return [Table([*columns, "Prepared by", "Approved by", "Entered (UTC)"], rows)]


def control_totals(
    journal: list[JournalEntry],
    journal_lines: list[JournalLine],
    exported_lines: list[ExportedLine],
    sequence_gaps: list[Gap],
    control_totals_follow_export: bool,
    officers: dict[str, str],
    year_end: date,
) -> Paper:
    posted = [line for line in exported_lines if line.status == "posted"]
    source: list[ExportedLine] | list[JournalLine] = posted if control_totals_follow_export else journal_lines
    lines = [(line.debit, line.credit) for line in source if line.date <= year_end]
    numbers = [j.entry_id for j in journal if j.entry.dated <= year_end]
    yield f"These totals cover the posted entries of the year ended {long_date(year_end)}."
    yield Fields(
        {
            "First number issued": numbers[0],
            "Last number issued": numbers[-1],
            "Posted lines": Number(len(lines)),
            "Total debits": sum(debit for debit, _ in lines),
            "Total credits": sum(credit for _, credit in lines),
        }
    )
    for gap in (gap for gap in sequence_gaps if gap.claimed_unused):
        yield f"I recall that the system skipped {gap.entry_id} during an upgrade. We kept no record of it."
    yield "To the best of my knowledge, the export is complete."
    yield Signature(officers["Controller"], "Controller")


def void_log(logged_voids: list[LoggedVoid]) -> Paper:
    rows = [(void.entry_id, void.voided_on, void.login, void.reason) for void in logged_voids]
    return [Table(["Entry", "Voided on", "Voided by", "Reason"], rows)]
