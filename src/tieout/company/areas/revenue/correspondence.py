"""The messages that passed between the company and each customer: who wrote what, and when."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Literal, get_args

from tieout.company.cycles.concessions import Concession
from tieout.company.dates import business_day, last_business_day, plus_days
from tieout.company.documents import Document
from tieout.company.draws import Draw

Act = Literal["ask", "grant", "counter", "refuse", "ratify", "overrule", "extend", "curtail"]
Topic = Literal["insurance", "rival", "new system", "rebate next year", "closure", "cash", "duplicate"]

# No subject says what its thread is about.
_SUBJECTS = (
    "Our call", "Following up", "Our account", "The coming months", "A question", "After our meeting",
    "From our side", "Planning ahead", "One more thing", "As discussed", "Quick note", "Your visit",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Message:
    sent_on: date
    post: str
    """Of the sender. The customer writes as `buyer`."""
    act: Act
    phrasings: tuple[float, ...]
    """For each phrase, which of the ways to put it: from 0 for the first up to 1."""


@dataclass(frozen=True, slots=True)
class Negotiation:
    subject: str
    concession: Concession
    messages: list[Message]


@dataclass(frozen=True, slots=True)
class SmallTalk:
    """An exchange that changes no terms."""

    subject: str
    topic: Topic
    percent: int
    """Where the topic calls for one, as with `day`."""
    day: date
    sent_on: date
    answered_on: date
    answered_by: str


def threads(
    correspondence_documents: list[Document], concessions: list[Concession], year_start: date, seed: int
) -> dict[str, list[Negotiation | SmallTalk]]:
    """Each customer's correspondence. Its file's path names its random stream."""
    return {
        filed.subject: list(
            _threads(
                [c for c in concessions if c.customer == filed.subject], year_start, Draw(seed, filed.path)
            )
        )
        for filed in correspondence_documents
    }


def _threads(asked: list[Concession], year_start: date, draw: Draw) -> Iterator[Negotiation | SmallTalk]:
    topics = draw.sample(get_args(Topic), draw.integer(1, 3))
    days = [business_day(plus_days(year_start, draw.integer(0, 380))) for _ in topics]
    subjects = iter(draw.shuffled(_SUBJECTS))
    for concession in asked:
        yield Negotiation(next(subjects), concession, list(_messages(concession, draw)))
    for topic, day in zip(topics, days, strict=True):
        yield SmallTalk(
            subject=next(subjects),
            topic=topic,
            percent=draw.integer(2, 6),
            day=business_day(plus_days(day, 20)),
            sent_on=day,
            answered_on=business_day(day, 1),
            answered_by=draw.choice(("Sales Manager", "Controller", "President")),
        )


def _messages(c: Concession, draw: Draw) -> Iterator[Message]:
    yield Message(c.asked_on, "buyer", "ask", tuple(draw.uniform(0, 1) for _ in range(3)))
    phrasing, day = draw.uniform(0, 1), business_day(c.asked_on, draw.integer(1, 3))
    yield Message(day, c.answered_by, _answer(c), (phrasing,))
    if c.ruled_on_by:
        phrasing, day = draw.uniform(0, 1), business_day(c.asked_on, draw.integer(4, 8))
        yield Message(day, c.ruled_on_by, "overrule" if c.refused else "ratify", (phrasing,))
    if c.revised_by:
        phrasing = draw.uniform(0, 1)
        day = last_business_day(min(c.last_day, c.revised_last_day), draw.integer(5, 9))
        yield Message(
            day, c.revised_by, "extend" if c.revised_last_day > c.last_day else "curtail", (phrasing,)
        )


def _answer(c: Concession) -> Act:
    if c.refused and not c.ruled_on_by:
        return "refuse"
    return "counter" if c.size < c.asked_size else "grant"
