"""The messages that passed between the company and a customer."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from tieout.binder.paper import Fields, Heading, Paper, To
from tieout.company.cycles.concessions import Concession
from tieout.company.cycles.shipping import SalesContract
from tieout.company.dates import business_day, last_business_day, plus_days
from tieout.company.documents import Document
from tieout.company.draws import Draw
from tieout.company.names import Names
from tieout.english import dollars, long_date

# No subject says what its thread is about.
_SUBJECTS = (
    "Our call", "Following up", "Our account", "The coming months", "A question", "After our meeting",
    "From our side", "Planning ahead", "One more thing", "As discussed", "Quick note", "Your visit",
)  # fmt: skip
_OPENINGS = (
    "Thanks for your time this week.",
    "Our budget review has left me with some homework.",
    "We have had a keen approach from one of your competitors, and I would rather stay with you.",
    "I took our plans to my own management yesterday.",
    "Business is uneven for us just now.",
    "We expect to be busier than usual.",
)
_ASKS = ("Could you agree to {}?", "What would help us most is {}.", "I have been told to ask for {}.")
_YESES = (
    "That is fine by us. I will tell billing.",
    "You have been a good customer, and you can count on it.",
    "I was not keen at first, but we will do as you ask.",
    "No objection here. Please keep it between our two companies.",
    "Consider it done.",
)
_COUNTERS = (
    "That is more than we can bear. We will do {}, with the rest as you put it.",
    "Not at that figure, I am afraid. Make it {} and it is yours, on the same conditions.",
    "We will meet you part of the way, at {}, for the period that you name.",
)
_NOES = (
    "I wish I could say yes. We must stay with the agreement as it stands.",
    "We value your business and I looked hard at this, but I have to decline.",
    "Let us talk again at renewal. For now the answer is no.",
)
_RATIFICATIONS = (
    "I have seen {}'s reply to you, and I confirm it.",
    "{} should have come to me first. Even so, we will honor that reply.",
    "You asked to hear this from me: what {} wrote has my approval.",
)
_OVERRULINGS = (
    "{} spoke too soon, and I am sorry for it. We must stay with the agreement as it stands.",
    "I have seen {}'s reply to you, and I have to decline it.",
)
_EXTENSIONS = (
    "You asked for longer. The arrangement will now run through {}.",
    "This has worked well for both of us, so let us keep it going through {}.",
)
_CURTAILMENTS = (
    "Our costs have moved against us. Please take this as notice that the arrangement's last day will be {}.",
    "Volumes have not been what we both hoped, so the arrangement will now run through {} and no further.",
)
_SMALL_TALK = (
    ("Please send us a current certificate of insurance and a W-9.", "Our broker will send both today."),
    (
        "Another supplier has quoted us {percent}% under your prices. I am not asking for anything yet.",
        "Thank you for telling me. I doubt that they can hold that for long.",
    ),
    (
        "We are changing our payables system on {day}, so a payment may reach you a few days late.",
        "Thanks for the warning. It does not change when our invoices fall due.",
    ),
    (
        "Would you look at a rebate of {percent}% if we doubled our business with you next year?",
        "It is worth discussing when you have a forecast. I can promise nothing today.",
    ),
    ("Our site will be closed on {day} for maintenance.", "Noted, and I have told our scheduler."),
    (
        "Cash is tight here this quarter, though our bank has just renewed our line.",
        "Good to hear about the line. Call me if anything changes.",
    ),
    (
        "One of your invoices reached us twice. We will pay it only once.",
        "Sorry about that. The second was only a copy.",
    ),
)


class _Message(NamedTuple):
    sent_on: date
    subject: str
    sender: str
    text: str


def _size(concession: Concession, size: float, sells_units: bool) -> str:
    if concession.favor in ("terms", "guarantee"):
        return f"{size:g} more days"
    if concession.favor == "price" and not sells_units:
        return dollars(round(size * 100))
    return f"{size * 100:g}%"


def _wish(concession: Concession, contract: SalesContract | None, draw: Draw) -> str:
    size = _size(concession, concession.asked_size, contract is not None)
    period = draw.choice(("from {} through {}", "on or after {} and no later than {}")).format(
        long_date(concession.first_day), long_date(concession.last_day)
    )
    least = f", where you deliver {concession.least_units} units or more" * bool(concession.least_units)
    other = "shipping point" if contract and contract.fob == "FOB destination" else "destination"
    return {
        "price": f"a further {size} of list price in discount on orders that we place {period}{least}"
        if contract
        else f"{size} off the regular hourly rate for weeks that end {period}",
        "overtime": f"overtime billed at the same rate as regular hours for weeks that end {period}",
        "delivery": f"terms of FOB {other} on orders that we place {period}",
        "terms": f"{size} to pay the invoices that you date {period}",
        "rebate": f"a rebate of {size}, apart from any in the agreement, on invoices that you date {period}",
        "guarantee": f"{size} of guarantee for permanent hires who start {period}",
    }[concession.favor]


def _thread(
    c: Concession, contract: SalesContract | None, people: dict[str, str], draw: Draw
) -> Iterator[tuple[date, str, str]]:
    ask = draw.choice(_ASKS).format(_wish(c, contract, draw))
    yield c.asked_on, people["buyer"], f"{draw.choice(_OPENINGS)} {ask}"
    if c.refused and not c.ruled_on_by:
        answer = draw.choice(_NOES)
    elif c.size < c.asked_size:
        answer = draw.choice(_COUNTERS).format(_size(c, c.size, contract is not None))
    else:
        answer = draw.choice(_YESES)
    yield business_day(c.asked_on, draw.integer(1, 3)), people[c.answered_by], answer
    if c.ruled_on_by:
        ruling = draw.choice(_OVERRULINGS if c.refused else _RATIFICATIONS)
        day = business_day(c.asked_on, draw.integer(4, 8))
        yield day, people[c.ruled_on_by], ruling.format(people[c.answered_by].split()[0])
    if c.revised_by:
        revision = draw.choice(_EXTENSIONS if c.revised_last_day > c.last_day else _CURTAILMENTS)
        day = last_business_day(min(c.last_day, c.revised_last_day), draw.integer(5, 9))
        yield day, people[c.revised_by], revision.format(long_date(c.revised_last_day))


def _small_talk(
    exchange: tuple[str, str], people: dict[str, str], day: date, draw: Draw
) -> Iterator[tuple[date, str, str]]:
    said = exchange[0].format(percent=draw.integer(2, 6), day=long_date(business_day(plus_days(day, 20))))
    yield day, people["buyer"], said
    yield business_day(day, 1), people[draw.choice(("Sales Manager", "Controller", "President"))], exchange[1]


def customer_correspondence(
    document: Document,
    concessions: list[Concession],
    client: str,
    officers: dict[str, str],
    sales_lead: str,
    names: Names,
    year_start: date,
    seed: int,
    sales_contracts: tuple[SalesContract, ...] = (),
) -> Paper:
    customer, draw = document.subject, Draw(seed, document.path)
    contract = next((contract for contract in sales_contracts if contract.customer == customer), None)
    people = officers | {
        "Sales Manager": sales_lead,
        "buyer": names.person(f"{customer}/buyer"),
    }
    threads = [_thread(c, contract, people, draw) for c in concessions if c.customer == customer]
    threads += [
        _small_talk(exchange, people, business_day(plus_days(year_start, draw.integer(0, 380))), draw)
        for exchange in draw.sample(_SMALL_TALK, draw.integer(1, 3))
    ]
    messages = [
        _Message(day, "Re: " * bool(place) + subject, sender, text)
        for subject, thread in zip(draw.shuffled(_SUBJECTS), threads, strict=False)
        for place, (day, sender, text) in enumerate(thread)
    ]
    yield To(client, "Supplier")
    for message in sorted(messages):
        firm = customer if message.sender == people["buyer"] else client
        yield Heading(message.subject)
        yield Fields({"From": f"{message.sender}, {firm}", "Sent": message.sent_on})
        yield message.text
