"""What an audit can find: misstatements, and the traps on the way to them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from tieout.company.draws import Draw
from tieout.company.entries import Entry
from tieout.company.money import Cents

K = TypeVar("K")
TrapName = Literal["retrieval", "weighing", "insufficient"]
TRAPS: tuple[TrapName, ...] = ("retrieval", "weighing", "insufficient")


@dataclass(frozen=True, slots=True)
class Misstatement:
    """A difference between what happened and what the client booked or reported."""

    area: str
    """The task that owns it."""
    kind: str
    item: str
    """The invoice, check, asset or loan that it is in."""
    amount: Cents
    removed: tuple[Entry, ...] = ()
    """True entries that the books lack."""
    added: tuple[Entry, ...] = ()
    """What the books hold instead."""


@dataclass(frozen=True, slots=True)
class Trap:
    """A place where the binder invites a wrong move."""

    area: str
    trap: TrapName
    item: str


@dataclass(frozen=True, slots=True)
class Broken:
    """An invariant that does not hold. One of these stops the generation."""

    message: str


def pick_misstatements(draw: Draw, kinds: Sequence[K]) -> list[K]:
    """Zero to three of an area's kinds. About one task in six is clean."""
    return draw.sample(kinds, draw.weighted((0, 1, 2, 3), (2, 3, 4, 3)))


def pick_traps(draw: Draw) -> list[TrapName]:
    return [trap for trap in TRAPS if draw.chance(0.6)]
