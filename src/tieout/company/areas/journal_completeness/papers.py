"""What the binder holds on the completeness of the journal."""

from dataclasses import dataclass
from datetime import date

from tieout.company.areas.journal_completeness.answers import ExportedLine, Gap
from tieout.company.dates import business_day, month_end
from tieout.company.documents import Document, Filing
from tieout.company.draws import Draw

_VOID_REASONS = ("Keyed twice", "Wrong vendor; keyed again", "Wrong period; keyed again")


@dataclass(frozen=True, slots=True)
class LoggedVoid:
    entry_id: str
    voided_on: date
    login: str
    reason: str


def logged_voids(sequence_gaps: list[Gap], user_ids: dict[str, str]) -> list[LoggedVoid]:
    """Who voided each entry in the void log, and why."""
    logins = user_ids["Controller"], user_ids["Senior Accountant"]
    return [
        LoggedVoid(gap.entry_id, gap.voided_on, logins[n % 2], _VOID_REASONS[n % 3])
        for n, gap in enumerate(sequence_gaps)
        if gap.voided_on
    ]


def journal_completeness_documents(
    filing: Filing, client: str, exported_lines: list[ExportedLine], year_end: date, draw: Draw
) -> list[Document]:
    """The export, its control totals and the void log."""
    place, dated = "client/ledger", business_day(month_end(year_end, 1), draw.integer(3, 9))
    suffix = draw.choice(("csv", "xlsx"))
    parts = ["", "period 13"] if any(line.second_file for line in exported_lines) else [""]
    return [
        *(
            filing.file("journal_export", place, "Journal export", client, dated, part, suffix=suffix)
            for part in parts
        ),
        filing.file("control_totals", place, "Journal control totals", client, dated),
        filing.file("void_log", place, "Void log", client, dated, suffix="xlsx"),
    ]
