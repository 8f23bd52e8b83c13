"""A case is an oddity in the books that evidence will either clear or establish as a scheme."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import NamedTuple

from tieout.company.draws import Draw
from tieout.company.field.catalogue import Kind
from tieout.company.field.chart import Account
from tieout.company.field.noise import R, Record, grouped
from tieout.company.field.year import Year
from tieout.company.money import Cents


@dataclass(frozen=True, slots=True)
class Stakes:
    """What counts as large in this company."""

    year: Year
    materiality: Cents
    trivial: Cents
    least: Cents
    """No scheme is smaller."""
    most: Cents

    def size(self, draw: Draw) -> Cents:
        """For a case that is made to measure."""
        return round(self.least * draw.uniform(1.4, 3.0))


class Edit(NamedTuple):
    record: type
    id: str
    values: dict[str, object]
    adds: bool


def put(row: Record, **values: object) -> Edit:
    return Edit(type(row), row.id, values, adds=False)


def add(row: Record, **amounts: float) -> Edit:
    """Where cases overlap on a record, their amounts add up."""
    return Edit(type(row), row.id, dict(amounts), adds=True)


def amended(rows: Sequence[R], edits: Iterable[Edit]) -> list[R]:
    """The records with those edits that are theirs. The originals stay as they are."""
    own = grouped((edit for edit in edits if rows and edit.record is type(rows[0])), lambda edit: edit.id)

    names = [each.name for each in fields(rows[0])] if rows else []  # type: ignore[arg-type]

    def edited(row: R) -> R:
        values = {name: getattr(row, name) for name in names}
        for edit in own[row.id]:
            for name, value in edit.values.items():
                values[name] = values[name] + value if edit.adds else value
        return type(row)(**values)

    return [edited(row) if row.id in own else row for row in rows]


class Item(NamedTuple):
    """One transaction of a case."""

    reference: str
    amount: Cents
    """What it misstates or loses in the year, if the case is guilty."""
    papers: Sequence[tuple[str, str]]
    """The kind and reference of each document that then shows it."""
    guilty: Sequence[Edit]
    """What those documents then say. These edits touch no field that an export shows."""
    booked: Sequence[Edit] = ()
    """Its footprint in the books, guilty or not."""
    aliases: Sequence[str] = ()
    """Other ids by which an auditor might list it."""


class Correction(NamedTuple):
    debit: Account
    credit: Account
    amount: Cents


@dataclass(frozen=True, order=True)
class Case:
    name: str
    """Its kind's name, by which cases are sorted."""
    label: str
    """Which items it takes, in words."""
    kind: Kind = field(compare=False)
    items: Sequence[Item] = field(compare=False)
    party: str = field(default="", compare=False)
    """The id of the customer, vendor or employee that it is about."""
    explained: bool = field(default=False, compare=False)
    """Whether the free data hold its explanation. Such a case is never guilty."""
    near: Sequence[str] = field(default=(), compare=False)
    """Innocent items that an estimate could not be expected to leave out."""
    offsets: Sequence[Correction] = field(default=(), compare=False)
    """What is corrected along with it, as a sale's cost is."""
    subtle: bool = field(default=False, compare=False)
    """Whether the trait that its items share has to be worked out."""

    @cached_property
    def amount(self) -> Cents:
        return sum(item.amount for item in self.items)

    @property
    def corrections(self) -> list[Correction]:
        return [Correction(self.kind.debit, self.kind.credit, self.amount), *self.offsets]


def case(
    kind: Kind,
    label: str,
    items: Iterable[Item],
    *,
    party: str = "",
    explained: bool = False,
    near: Iterable[str] = (),
    offsets: Iterable[Correction] = (),
) -> Case:
    return Case(kind.name, label, kind, tuple(items), party, explained, tuple(near), tuple(offsets))


def as_booked(rows: Sequence[R], *patterns: Sequence[Case]) -> list[R]:
    """The records with the footprints of these cases."""
    return amended(rows, (e for cases in patterns for each in cases for i in each.items for e in i.booked))
