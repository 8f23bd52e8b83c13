"""What the client gets wrong in providing for later events."""

from datetime import date

from tieout.company.accounts import Account
from tieout.company.catalogue import Area, Kind
from tieout.company.cycles.events import LaterEvent
from tieout.company.draws import Draw
from tieout.company.entries import Entry, credit, debit, entry
from tieout.company.findings import Misstatement, PlantingPlan
from tieout.company.money import rounded


def subsequent_events_plan(draw: Draw) -> PlantingPlan:
    """What this seed puts among the later events."""
    return PlantingPlan.of(draw, Area.SUBSEQUENT_EVENTS)


def subsequent_events_misstatements(
    subsequent_events_plan: PlantingPlan,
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
        (Kind.UNACCRUED_LOSS, old[:1]),
        (Kind.UNDERACCRUED_LOSS, old[1:2]),
        (Kind.NEXT_YEARS_LOSS_ACCRUED, new),
    ):
        for event in subsequent_events_plan.pick(kind, draw, candidates):
            true = true_entry.get(f"event/{event.number}")
            accrued = {
                Kind.UNACCRUED_LOSS: 0,
                Kind.UNDERACCRUED_LOSS: rounded(event.amount * draw.uniform(0.3, 0.7), 50),
            }.get(kind, event.amount)
            lines = debit(Account.CLAIMS, accrued), credit(Account.CLAIMS_RESERVE, accrued, item=event.number)
            booked = entry(
                f"event/{event.number}", year_end, "Recurring", f"Provide for matter {event.number}", *lines
            )
            found.append(
                Misstatement(
                    kind,
                    event.number,
                    event.amount - accrued if true else accrued,
                    (true,) if true else (),
                    (booked,),
                )
            )
    return found
