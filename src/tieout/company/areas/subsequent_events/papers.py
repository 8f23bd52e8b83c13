"""What the binder holds on later events."""

from datetime import date

from tieout.company.areas.subsequent_events.answers import ReportedEvent
from tieout.company.cycles.events import LaterEvent
from tieout.company.dates import business_day, last_business_day, month_end
from tieout.company.documents import Document, Filing


def subsequent_events_documents(
    filing: Filing,
    client: str,
    later_events: list[LaterEvent],
    reported_events: list[ReportedEvent],
    year_end: date,
    horizon: date,
    fieldwork_date: date,
) -> list[Document]:
    """The board's minutes, the claims reserve, and the outsiders' reports."""
    on_file = {reported.number for reported in reported_events if reported.report_on_file}
    meetings = [last_business_day(month_end(year_end, -back), 4) for back in (9, 6, 3, 0)] + [
        last_business_day(horizon)
    ]
    return [
        *(
            filing.file(
                "board_minutes", "client/board", "Board minutes", client, day, f"{day:%Y-%m}", suffix="docx"
            )
            for day in meetings
        ),
        filing.file(
            "claims_schedule", "client/board", "Reserve for claims", client, fieldwork_date, suffix="xlsx"
        ),
        *(
            filing.file(
                "event_report",
                "third_party/letters",
                "Report on matter",
                e.party,
                business_day(e.settled_on, 2),
                e.number,
            )
            for e in later_events
            if e.number in on_file
        ),
    ]
