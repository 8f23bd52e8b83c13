"""What the directors and officers declare of their ties to customers."""

from dataclasses import dataclass
from typing import Literal, get_args

from tieout.company.draws import Draw
from tieout.company.facts import fact
from tieout.company.names import Names
from tieout.company.trade import Customer

Tie = Literal["owner", "spouse's", "child's", "small holding", "sold", "friend's", "brother's employer"]


@dataclass(frozen=True, slots=True)
class Interest:
    person: str
    customer: str
    tie: Tie

    @property
    def related(self) -> bool:
        """Whether it makes the customer a related party."""
        return self.tie in ("owner", "spouse's", "child's")


def insiders(officers: dict[str, str], names: Names) -> list[str]:
    """Those who answer the yearly questionnaire on their interests."""
    return [names.person("shareholder"), officers["President"], officers["Chief Financial Officer"]]


@fact
def declared_interests(customers: list[Customer], insiders: list[str], draw: Draw) -> list[Interest]:
    """Ties to customers. Management's list of related parties has only the one of ownership."""
    others = draw.sample(
        (customer for customer in customers[:25] if not customer.related), draw.integer(3, 5)
    )
    ties = draw.shuffled(get_args(Tie)[1:])
    return [Interest(insiders[0], customer.name, "owner") for customer in customers if customer.related] + [
        Interest(draw.choice(insiders), customer.name, tie)
        for customer, tie in zip(others, ties, strict=False)
    ]
