"""What the client's books and minutes say of each later event."""

from dataclasses import dataclass, replace

from tieout.company.catalogue import Area
from tieout.company.cycles.events import LaterEvent
from tieout.company.draws import Draw
from tieout.company.entries import Entry
from tieout.company.facts import fact
from tieout.company.findings import Misstatement, PlantingPlan, Trap
from tieout.company.money import Cents, rounded


@dataclass(frozen=True, slots=True)
class ReportedEvent:
    number: str
    accrued: Cents
    """By the client, at year end."""
    minuted_amount: Cents
    """What management told the board."""
    in_minutes: bool
    report_on_file: bool


@fact
def reported_events(
    subsequent_events_plan: PlantingPlan,
    later_events: list[LaterEvent],
    booked_entries: list[Entry],
    subsequent_events_misstatements: list[Misstatement],
    draw: Draw,
) -> list[ReportedEvent]:
    """What the client's books and minutes say of each later event."""
    accrued = {e.lines[1].item: e.lines[0].amount for e in booked_entries if e.ref.startswith("event/")}
    wrong = {misstatement.item for misstatement in subsequent_events_misstatements}
    rows = {
        e.number: ReportedEvent(e.number, accrued.get(e.number, 0), e.amount, True, True)
        for e in later_events
    }
    unspoken = draw.shuffled(rows)
    for trap in subsequent_events_plan.traps:
        number = next(number for number in unspoken if trap != "insufficient" or number not in wrong)
        unspoken.remove(number)
        row = rows[number]
        rows[number] = {
            "retrieval": replace(row, in_minutes=False),
            "weighing": replace(row, minuted_amount=rounded(row.minuted_amount * 0.6, 50)),
            "insufficient": replace(row, report_on_file=False),
        }[trap]
    return list(rows.values())


def subsequent_events_traps(
    later_events: list[LaterEvent], reported_events: list[ReportedEvent]
) -> list[Trap]:
    """A matter that the minutes omit, one that they understate, and one on which no outsider reports."""
    amounts = {event.number: event.amount for event in later_events}
    return [
        *(Trap(Area.SUBSEQUENT_EVENTS, "retrieval", r.number) for r in reported_events if not r.in_minutes),
        *(
            Trap(Area.SUBSEQUENT_EVENTS, "weighing", r.number)
            for r in reported_events
            if r.minuted_amount != amounts[r.number]
        ),
        *(
            Trap(Area.SUBSEQUENT_EVENTS, "insufficient", r.number)
            for r in reported_events
            if not r.report_on_file
        ),
    ]
