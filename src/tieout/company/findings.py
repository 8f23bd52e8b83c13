"""What an audit can find: misstatements, and the traps on the way to them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from tieout.company.catalogue import Area, Kind
from tieout.company.draws import Draw
from tieout.company.entries import Entry
from tieout.company.money import Cents

K = TypeVar("K")
TrapName = Literal["retrieval", "weighing", "insufficient"]
TRAPS: tuple[TrapName, ...] = ("retrieval", "weighing", "insufficient")


@dataclass(frozen=True, slots=True)
class Misstatement:
    """A difference between what happened and what the client booked or reported."""

    area: Area = field(init=False)
    """The task that owns it."""
    kind: Kind
    item: str
    """The invoice, check, asset or loan that it is in."""
    amount: Cents
    removed: tuple[Entry, ...] = ()
    """True entries that the books lack."""
    added: tuple[Entry, ...] = ()
    """What the books hold instead."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "area", self.kind.area)


@dataclass(frozen=True, slots=True)
class Misreport(Misstatement):
    """A misstatement that changes no entry, and so may be chosen after the books are drawn up."""


@dataclass(frozen=True, slots=True)
class Trap:
    """A place where the binder invites a wrong move."""

    area: Area
    trap: TrapName
    item: str


@dataclass(frozen=True, slots=True)
class Broken:
    """An invariant that does not hold. One of these stops the generation."""

    message: str


@dataclass(frozen=True, slots=True)
class PlantingPlan:
    """What a seed means to put in one area. A kind for which the year offers no item is left out."""

    kinds: list[Kind]
    traps: list[TrapName]

    @classmethod
    def of(cls, draw: Draw, area: Area) -> "PlantingPlan":
        """Zero to three of its kinds, so that about one task in six is clean, and each trap more often than
        not.
        """
        chosen = draw.sample(area.kinds, draw.weighted((0, 1, 2, 3), (1.5, 3, 4, 3.5)))
        return cls(chosen, [trap for trap in TRAPS if draw.chance(0.6)])

    def count(self, what: Kind | TrapName, if_planned: int) -> int:
        """How many items get this kind or trap."""
        return if_planned if what in self.kinds or what in self.traps else 0

    def pick(self, what: Kind | TrapName, draw: Draw, candidates: Iterable[K]) -> list[K]:
        """One of the candidates if this kind or trap is planned, and otherwise none."""
        return draw.sample(candidates, self.count(what, 1))
