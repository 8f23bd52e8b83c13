"""What customers ask for beyond their agreements, and what the company's people answer."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from tieout.company.dates import last_business_day, plus_days
from tieout.company.draws import Draw
from tieout.company.facts import fact
from tieout.company.industries import Favor, Occasion, Sells, Traits, traits
from tieout.company.trade import Customer

_OFFICERS, _OTHERS = ("President", "Chief Financial Officer"), ("Controller", "Sales Manager")


@dataclass(frozen=True, slots=True)
class Concession:
    customer: str
    favor: Favor
    """A lower price, overtime at the regular rate, the other FOB point, or more time, rebate or guarantee."""
    asked_on: date
    asked_size: float
    size: float
    """As answered: a share of the list price or of invoices, dollars an hour, or days."""
    least_units: int
    """The smallest delivery that it covers."""
    first_day: date
    last_day: date
    """As first asked for."""
    answered_by: str
    """A post, as are the next two. Where nobody wrote, they are empty."""
    ruled_on_by: str
    revised_by: str
    refused: bool
    """By the last to rule on it."""
    revised_last_day: date
    binding: bool
    """Whether someone granted it whom the agreement allows to."""
    ends_on: date
    """The last day, after any revision that binds."""

    def seems_to_cover(self, day: date) -> bool:
        return self.first_day <= day <= max(self.last_day, self.revised_last_day)

    def covers(self, day: date, units: float = 0) -> bool:
        return self.binding and self.first_day <= day <= self.ends_on and units >= self.least_units


class Concessions:
    """The concessions by customer. No two of one kind overlap."""

    def __init__(self, concessions: Iterable[Concession]) -> None:
        self._asked: dict[tuple[str, Favor], list[Concession]] = {}
        for concession in concessions:
            self._asked.setdefault((concession.customer, concession.favor), []).append(concession)

    def asked(self, customer: str, favor: Favor, day: date) -> Concession | None:
        """The one that a hasty reader would apply on that day."""
        return next((c for c in self._asked.get((customer, favor), ()) if c.seems_to_cover(day)), None)

    def granted(self, customer: str, favor: Favor, day: date) -> float:
        """The size of the one in force on that day, or 0."""
        asked = self.asked(customer, favor, day)
        return asked.size if asked and asked.covers(day) else 0

    def days_to_pay(self, customer: Customer, invoiced_on: date) -> int:
        return customer.terms + int(self.granted(customer.name, "terms", invoiced_on))


def _occasions(industry: Traits) -> list[Occasion]:
    return [
        *(Occasion("price", 0.55, (days - 20, days), industry.price_cuts) for days in (355, 215, 75)),
        Occasion("terms", 0.4, (50, 130), (15, 30, 45)),
        *industry.other_favors,
    ]


def empowered_posts(customers: list[Customer], draw: Draw) -> dict[str, tuple[str, ...]]:
    """Who may grant a concession, by each customer's agreement."""
    return {customer.name: _OFFICERS if draw.chance(0.65) else _OFFICERS[:1] for customer in customers}


def _concession(
    customer: str, empowered: tuple[str, ...], occasion: Occasion, first: date, sells: Sells, draw: Draw
) -> Concession:
    last = plus_days(first, draw.integer(50, 85))
    asked = draw.choice(occasion.sizes)
    answered_by = draw.choice(_OFFICERS + _OTHERS)
    ruled_on_by = draw.choice(_OFFICERS) if answered_by in _OTHERS and draw.chance(0.6) else ""
    refused = draw.chance(0.3 if ruled_on_by else 0.12)
    binding = not refused and (ruled_on_by or answered_by) in empowered
    revised = plus_days(last, draw.choice((-1, 1)) * draw.integer(15, 30))
    # Only who may end a concession does end one: a stranger's notice would leave the parties in doubt.
    revisers = empowered if revised < last else _OFFICERS + _OTHERS
    revised_by = draw.choice(revisers) if binding and draw.chance(0.45) else ""
    by_volume = sells == "goods" and occasion.favor == "price" and draw.chance(0.4)
    asked_on = last_business_day(first, draw.integer(9, 16))
    size, least_units = min(asked, draw.choice(occasion.sizes)), draw.choice((100, 150, 200, 250))
    return Concession(
        customer=customer,
        favor=occasion.favor,
        asked_on=asked_on,
        asked_size=asked,
        size=size,
        least_units=least_units if by_volume else 0,
        first_day=first,
        last_day=last,
        answered_by=answered_by,
        ruled_on_by=ruled_on_by,
        revised_by=revised_by,
        refused=refused,
        revised_last_day=revised if revised_by else last,
        binding=binding,
        ends_on=revised if revised_by in empowered else last,
    )


@fact
def concessions(
    industry: str,
    customers: list[Customer],
    empowered_posts: dict[str, tuple[str, ...]],
    year_end: date,
    draw: Draw,
) -> list[Concession]:
    """Each favor that a customer asked for in writing, whether or not it was granted."""
    return [
        _concession(
            customer.name,
            empowered_posts[customer.name],
            occasion,
            plus_days(year_end, -draw.integer(*occasion.days_before_year_end)),
            traits(industry).sells,
            draw,
        )
        for customer in customers
        for occasion in _occasions(traits(industry))
        if draw.chance(occasion.chance)
    ]


def favors(concessions: list[Concession]) -> Concessions:
    """The concessions, to be looked up by customer and day."""
    return Concessions(concessions)
