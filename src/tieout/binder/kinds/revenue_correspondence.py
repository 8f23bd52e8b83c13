"""The messages that passed between the company and a customer."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from tieout.binder.paper import Fields, Heading, Paper, To
from tieout.company.areas.revenue.correspondence import Act, Negotiation, SmallTalk, Topic
from tieout.company.cycles.concessions import Concession
from tieout.company.cycles.shipping import SalesContract
from tieout.company.documents import Document
from tieout.company.industries import Sells, traits
from tieout.company.names import Names
from tieout.company.trade import Fob
from tieout.english import dollars, long_date

_OPENINGS = (
    "Thanks for your time this week.",
    "Our budget review has left me with some homework.",
    "We have had a keen approach from one of your competitors, and I would rather stay with you.",
    "I took our plans to my own management yesterday.",
    "Business is uneven for us just now.",
    "We expect to be busier than usual.",
)
_ASKS = ("Could you agree to {}?", "What would help us most is {}.", "I have been told to ask for {}.")
_PERIODS = ("from {} through {}", "on or after {} and no later than {}")
_ANSWERS: dict[Act, tuple[str, ...]] = {
    "grant": (
        "That is fine by us. I will tell billing.",
        "You have been a good customer, and you can count on it.",
        "I was not keen at first, but we will do as you ask.",
        "No objection here. Please keep it between our two companies.",
        "Consider it done.",
    ),
    "counter": (
        "That is more than we can bear. We will do {size}, with the rest as you put it.",
        "Not at that figure, I am afraid. Make it {size} and it is yours, on the same conditions.",
        "We will meet you part of the way, at {size}, for the period that you name.",
    ),
    "refuse": (
        "I wish I could say yes. We must stay with the agreement as it stands.",
        "We value your business and I looked hard at this, but I have to decline.",
        "Let us talk again at renewal. For now the answer is no.",
    ),
    "ratify": (
        "I have seen {answerer}'s reply to you, and I confirm it.",
        "{answerer} should have come to me first. Even so, we will honor that reply.",
        "You asked to hear this from me: what {answerer} wrote has my approval.",
    ),
    "overrule": (
        "{answerer} spoke too soon, and I am sorry for it. We must stay with the agreement as it stands.",
        "I have seen {answerer}'s reply to you, and I have to decline it.",
    ),
    "extend": (
        "You asked for longer. The arrangement will now run through {day}.",
        "This has worked well for both of us, so let us keep it going through {day}.",
    ),
    "curtail": (
        "Our costs have moved against us. Please take this as notice that the arrangement's last "
        "day will be {day}.",
        "Volumes have not been what we both hoped, so the arrangement will now run through {day} "
        "and no further.",
    ),
}
_SMALL_TALK: dict[Topic, tuple[str, str]] = {
    "insurance": (
        "Please send us a current certificate of insurance and a W-9.",
        "Our broker will send both today.",
    ),
    "rival": (
        "Another supplier has quoted us {percent}% under your prices. I am not asking for anything yet.",
        "Thank you for telling me. I doubt that they can hold that for long.",
    ),
    "new system": (
        "We are changing our payables system on {day}, so a payment may reach you a few days late.",
        "Thanks for the warning. It does not change when our invoices fall due.",
    ),
    "rebate next year": (
        "Would you look at a rebate of {percent}% if we doubled our business with you next year?",
        "It is worth discussing when you have a forecast. I can promise nothing today.",
    ),
    "closure": ("Our site will be closed on {day} for maintenance.", "Noted, and I have told our scheduler."),
    "cash": (
        "Cash is tight here this quarter, though our bank has just renewed our line.",
        "Good to hear about the line. Call me if anything changes.",
    ),
    "duplicate": (
        "One of your invoices reached us twice. We will pay it only once.",
        "Sorry about that. The second was only a copy.",
    ),
}


class _Printed(NamedTuple):
    sent_on: date
    subject: str
    sender: str
    text: str


def customer_correspondence(
    document: Document,
    threads: dict[str, list[Negotiation | SmallTalk]],
    industry: str,
    client: str,
    officers: dict[str, str],
    sales_lead: str,
    names: Names,
    sales_contracts: Sequence[SalesContract] = (),
) -> Paper:
    customer, sells = document.subject, traits(industry).sells
    fob = next((contract.fob for contract in sales_contracts if contract.customer == customer), None)
    people = officers | {"Sales Manager": sales_lead, "buyer": names.person(f"{customer}/buyer")}
    printed: list[_Printed] = []
    for thread in threads[customer]:
        if isinstance(thread, SmallTalk):
            printed += _small_talk(thread, people)
        else:
            printed += _negotiation(thread, people, sells, fob)
    yield To(client, "Supplier")
    for message in sorted(printed):
        firm = customer if message.sender == people["buyer"] else client
        yield Heading(message.subject)
        yield Fields({"From": f"{message.sender}, {firm}", "Sent": message.sent_on})
        yield message.text


def _small_talk(talk: SmallTalk, people: dict[str, str]) -> Iterator[_Printed]:
    said, answer = _SMALL_TALK[talk.topic]
    said = said.format(percent=talk.percent, day=long_date(talk.day))
    yield _Printed(talk.sent_on, talk.subject, people["buyer"], said)
    yield _Printed(talk.answered_on, f"Re: {talk.subject}", people[talk.answered_by], answer)


def _negotiation(
    thread: Negotiation, people: dict[str, str], sells: Sells, fob: Fob | None
) -> Iterator[_Printed]:
    c, (request, *answers) = thread.concession, thread.messages
    ask, period, opening = map(_phrase, (_ASKS, _PERIODS, _OPENINGS), request.phrasings)
    wish = _wish(c, period.format(long_date(c.first_day), long_date(c.last_day)), sells, fob)
    yield _Printed(request.sent_on, thread.subject, people[request.post], f"{opening} {ask.format(wish)}")
    for answer in answers:
        text = _phrase(_ANSWERS[answer.act], *answer.phrasings).format(
            size=_size(c, c.size, sells),
            answerer=people[c.answered_by].split()[0],
            day=long_date(c.revised_last_day),
        )
        yield _Printed(answer.sent_on, f"Re: {thread.subject}", people[answer.post], text)


def _phrase(ways: Sequence[str], phrasing: float) -> str:
    return ways[int(phrasing * len(ways))]


def _size(concession: Concession, size: float, sells: Sells) -> str:
    share = f"{size * 100:g}%"
    if concession.favor in ("terms", "guarantee"):
        return f"{size:g} more days"
    if concession.favor == "price":
        return {"goods": share, "hours": dollars(round(size * 100))}[sells]
    return share


def _wish(concession: Concession, period: str, sells: Sells, fob: Fob | None) -> str:
    size = _size(concession, concession.asked_size, sells)
    least = f", where you deliver {concession.least_units} units or more" if concession.least_units else ""
    other = "shipping point" if fob == "FOB destination" else "destination"
    prices = {
        "goods": f"a further {size} of list price in discount on orders that we place {period}{least}",
        "hours": f"{size} off the regular hourly rate for weeks that end {period}",
    }
    return {
        "price": prices[sells],
        "overtime": f"overtime billed at the same rate as regular hours for weeks that end {period}",
        "delivery": f"terms of FOB {other} on orders that we place {period}",
        "terms": f"{size} to pay the invoices that you date {period}",
        "rebate": f"a rebate of {size}, apart from any in the agreement, on invoices that you date {period}",
        "guarantee": f"{size} of guarantee for permanent hires who start {period}",
    }[concession.favor]
