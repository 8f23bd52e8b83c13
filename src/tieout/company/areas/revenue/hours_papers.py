"""What the binder holds on a staffing firm's hours and placements."""

from dataclasses import replace
from datetime import date

from tieout.company.cycles.assignments import Placement, Timesheet
from tieout.company.dates import business_day
from tieout.company.documents import Document, Filing
from tieout.company.draws import Draw
from tieout.company.trade import Invoice

INDUSTRY = "staffing"


def logged_timesheets(
    timesheets: list[Timesheet],
    mislogged: list[str],
    booked_invoices: list[Invoice],
    year_start: date,
    horizon: date,
    draw: Draw,
) -> list[Timesheet]:
    """The client's timesheet log. It has the hours that were billed."""
    billed = {invoice.basis: invoice.quantity for invoice in booked_invoices}
    return [
        replace(t, regular_hours=billed[t.number] + (draw.integer(8, 40) if t.number in mislogged else 0))
        for t in timesheets
        if year_start <= t.billed_on <= horizon
    ]


def delivery_documents(
    filing: Filing,
    client: str,
    timesheets: list[Timesheet],
    placements: list[Placement],
    proofs_on_file: list[str],
    fieldwork_date: date,
) -> list[Document]:
    """The client's logs, and what its customers signed."""
    on_file, place = set(proofs_on_file), "third_party/approvals"
    return [
        filing.file("timesheet_log", "client/sales", "Timesheet log", client, fieldwork_date, suffix="xlsx"),
        filing.file("placement_log", "client/sales", "Placement log", client, fieldwork_date, suffix="xlsx"),
        filing.file(
            "unbilled_schedule", "client/sales", "Unbilled hours", client, fieldwork_date, suffix="xlsx"
        ),
        *(
            filing.file(
                "approved_timesheet",
                place,
                "Approved timesheet",
                t.customer,
                business_day(t.week_ending),
                t.number,
            )
            for t in timesheets
            if t.number in on_file
        ),
        *(
            filing.file(
                "placement_confirmation", place, "Placement confirmation", p.customer, p.started_on, p.number
            )
            for p in placements
            if p.number in on_file
        ),
    ]
