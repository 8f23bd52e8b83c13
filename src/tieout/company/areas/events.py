"""Subsequent events: what the client provided for, and what outsiders report."""

from dataclasses import dataclass, replace
from datetime import date

from tieout.company.accounts import Account
from tieout.company.cycles.events import LaterEvent
from tieout.company.dates import business_day, last_business_day, month_end
from tieout.company.documents import Document, Filing
from tieout.company.draws import Draw
from tieout.company.entries import Entry, credit, debit, entry
from tieout.company.facts import fact
from tieout.company.findings import Misstatement, PlantingPlan, Trap
from tieout.company.money import Cents, rounded

_AREA = "subsequent-events"


@dataclass(frozen=True, slots=True)
class ReportedEvent:
    number: str
    accrued: Cents
    """By the client, at year end."""
    minuted_amount: Cents
    """What management told the board."""
    in_minutes: bool
    report_on_file: bool


def events_plan(draw: Draw) -> PlantingPlan:
    """What this seed puts among the later events."""
    return PlantingPlan.of(draw, "unaccrued loss", "underaccrued loss", "next year's loss accrued")


def event_misstatements(
    events_plan: PlantingPlan,
    later_events: list[LaterEvent],
    true_entry: dict[str, Entry],
    year_end: date,
    draw: Draw,
) -> list[Misstatement]:
    """A loss is left out, is accrued at an old estimate, or is accrued though it belongs to the new year."""
    old = draw.shuffled(event for event in later_events if event.arose_on <= year_end)
    new = [
        e
        for e in later_events
        if e.arose_on > year_end and e.matter not in ("new lease", "purchase of a business")
    ]
    found = []
    for kind, candidates in (
        ("unaccrued loss", old[:1]),
        ("underaccrued loss", old[1:2]),
        ("next year's loss accrued", new),
    ):
        for event in events_plan.pick(kind, draw, candidates):
            true = true_entry.get(f"event/{event.number}")
            accrued = {
                "unaccrued loss": 0,
                "underaccrued loss": rounded(event.amount * draw.uniform(0.3, 0.7), 50),
            }.get(kind, event.amount)
            lines = debit(Account.CLAIMS, accrued), credit(Account.CLAIMS_RESERVE, accrued, item=event.number)
            booked = entry(
                f"event/{event.number}", year_end, "Recurring", f"Provide for matter {event.number}", *lines
            )
            found.append(
                Misstatement(
                    _AREA,
                    kind,
                    event.number,
                    event.amount - accrued if true else accrued,
                    (true,) if true else (),
                    (booked,),
                )
            )
    return found


@fact
def reported_events(
    events_plan: PlantingPlan,
    later_events: list[LaterEvent],
    booked_entries: list[Entry],
    event_misstatements: list[Misstatement],
    draw: Draw,
) -> list[ReportedEvent]:
    """What the client's books and minutes say of each later event."""
    accrued = {e.lines[1].item: e.lines[0].amount for e in booked_entries if e.ref.startswith("event/")}
    wrong = {misstatement.item for misstatement in event_misstatements}
    rows = {
        e.number: ReportedEvent(e.number, accrued.get(e.number, 0), e.amount, True, True)
        for e in later_events
    }
    unspoken = draw.shuffled(rows)
    for trap in events_plan.traps:
        number = next(number for number in unspoken if trap != "insufficient" or number not in wrong)
        unspoken.remove(number)
        row = rows[number]
        rows[number] = {
            "retrieval": replace(row, in_minutes=False),
            "weighing": replace(row, minuted_amount=rounded(row.minuted_amount * 0.6, 50)),
            "insufficient": replace(row, report_on_file=False),
        }[trap]
    return list(rows.values())


def event_traps(later_events: list[LaterEvent], reported_events: list[ReportedEvent]) -> list[Trap]:
    """A matter that the minutes omit, one that they understate, and one on which no outsider reports."""
    amounts = {event.number: event.amount for event in later_events}
    return [
        *(Trap(_AREA, "retrieval", r.number) for r in reported_events if not r.in_minutes),
        *(
            Trap(_AREA, "weighing", r.number)
            for r in reported_events
            if r.minuted_amount != amounts[r.number]
        ),
        *(Trap(_AREA, "insufficient", r.number) for r in reported_events if not r.report_on_file),
    ]


def event_documents(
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
            filing.file("board_minutes", "client/board", "Board minutes", client, day, f"{day:%Y-%m}", "docx")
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
