"""The board's minutes, and reports on what happened after year end."""

from datetime import date

from tieout.binder.paper import Bullets, Fields, Heading, Paper, Signature, Table, To, one
from tieout.company.accounts import Account
from tieout.company.areas.planning_file.records import RelatedParty
from tieout.company.areas.subsequent_events.answers import ReportedEvent
from tieout.company.books import Balance
from tieout.company.cycles.borrowing import Amendment
from tieout.company.cycles.events import LaterEvent
from tieout.company.cycles.plant import Asset
from tieout.company.dates import month_end
from tieout.company.documents import Document
from tieout.company.entries import Entry
from tieout.company.names import Names
from tieout.english import dollars, long_date

_REPORTS = {
    "injury claim": (
        "A visitor was hurt on the company's premises on {arose}. On {settled} the company agreed to pay "
        "{amount} in full settlement."
    ),
    "employment claim": (
        "A former employee was dismissed on {arose}, and sued. On {settled} the company settled for {amount}."
    ),
    "contract dispute": (
        "The company ended a supply contract without notice on {arose}. On {settled} the arbitrator "
        "awarded {amount} against it."
    ),
    "state assessment": (
        "The company paid no use tax on a purchase made on {arose}. On {settled} it accepted the state's "
        "assessment of {amount}."
    ),
    "storm damage": (
        "A storm damaged the company's premises on {arose}. On {settled} we fixed the uninsured loss at "
        "{amount}."
    ),
    "new lease": (
        "The company began to negotiate for more space on {arose}. On {settled} it signed a lease with "
        "payments of {amount} in all."
    ),
    "purchase of a business": (
        "The company made an offer for a small competitor on {arose}. The purchase closed on {settled}, at "
        "{amount}."
    ),
}


def board_minutes(
    document: Document,
    related_parties: list[RelatedParty],
    officers: dict[str, str],
    distribution_entries: list[Entry],
    offered_amendments: list[Amendment],
    assets: list[Asset],
    later_events: list[LaterEvent],
    reported_events: list[ReportedEvent],
    year_end: date,
) -> Paper:
    day = document.dated
    since = month_end(day, -3) if day <= year_end else year_end
    yield Fields(
        {
            "Directors present": ", ".join(party.name for party in related_parties[:2]),
            "Secretary": officers["Chief Financial Officer"],
        }
    )
    yield Heading("Resolutions")
    yield Bullets(
        [
            "The minutes of the last meeting were approved.",
            *(
                f"The distribution of {dollars(e.lines[0].amount)} paid on {long_date(e.dated)} was ratified."
                for e in distribution_entries
                if since < e.dated <= day
            ),
            *(
                f"The President's signing of an amendment to loan {a.loan} was ratified."
                for a in offered_amendments
                if since < a.effective_on <= day
            ),
            *(
                f"The sale of {a.number} ({a.description.lower()}) was ratified."
                for a in assets
                if a.sold_on and since < a.sold_on <= day
            ),
        ]
    )
    if day > year_end:
        reported = {row.number: row.minuted_amount for row in reported_events if row.in_minutes}
        rows = [
            (e.number, e.matter.capitalize(), e.party, reported[e.number])
            for e in later_events
            if e.number in reported
        ]
        yield Table(
            ["Matter", "Nature", "Handled by", "Management's figure"],
            rows,
            title="Matters concluded since year end",
        )
    yield Signature(officers["Chief Financial Officer"], "Secretary")


def claims_schedule(
    reported_events: list[ReportedEvent], trial_balance: list[Balance], year_end: date
) -> Paper:
    rows = [(row.number, row.accrued) for row in reported_events if row.accrued]
    general = -one(trial_balance, account=Account.CLAIMS_RESERVE).balance - sum(amount for _, amount in rows)
    return [
        Fields({"As of": year_end}),
        Table(["Matter", "Accrued"], [*rows, ("Routine claims", general)], total=["Accrued"]),
        "The amount for routine claims covers none of the numbered matters.",
    ]


def event_report(
    document: Document, later_events: list[LaterEvent], client: str, audit_firm: str, names: Names
) -> Paper:
    event = one(later_events, number=document.subject)
    return [
        To(audit_firm),
        Fields({"Regarding": client, "Matter": event.number}),
        _REPORTS[event.matter].format(
            arose=long_date(event.arose_on), settled=long_date(event.settled_on), amount=dollars(event.amount)
        ),
        Signature(names.person(f"{document.issuer}/partner")),
    ]
