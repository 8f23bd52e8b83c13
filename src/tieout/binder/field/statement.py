"""What a document states, apart from how it looks."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from tieout.binder.draft import Draft
from tieout.binder.paper import Block, Fields, InkStamp, Number, Percent, Signature, Table, To, Value
from tieout.binder.pdf import pdf
from tieout.binder.style import house_style
from tieout.company.documents import Document


class Party(NamedTuple):
    name: str
    address: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Statement:
    title: str
    issuer: Party
    dated: date
    to: Party | None = None
    facts: Mapping[str, Value]
    lines: Table | None = None
    text: Sequence[Block] = ()
    """Standing words, which tell nothing about this one item."""
    signed: Signature | None = None
    stamp: InkStamp | None = None

    def digest(self) -> bytes:
        return hashlib.sha256(repr(self).encode()).digest()

    def json(self) -> str:
        """Its facts and lines, with money in dollars, a rate as a fraction and dates as ISO text."""
        rows = self.lines.rows if self.lines else ()
        facts = {label: _plain(value) for label, value in self.facts.items()}
        return json.dumps({"facts": facts, "lines": [list(map(_plain, row)) for row in rows]})

    def pdf(self, seed: int) -> bytes:
        parties = [self.issuer, *filter(None, [self.to])]
        addresses = {party.name: party.address.split(", ", 1) for party in parties}
        document = Document("", "", "third_party", self.title, "", self.issuer.name, self.dated)
        return pdf(Draft(document, list(self._blocks()), house_style(seed, self.issuer.name), addresses))

    def _blocks(self) -> Iterator[Block]:
        if self.to:
            yield To(self.to.name)
        yield Fields(self.facts)
        yield from filter(None, [self.lines, *self.text, self.signed, self.stamp])


def _plain(value: Value) -> str | float | None:
    if isinstance(value, Number | Percent):
        return value.value
    if isinstance(value, date):
        return value.isoformat()
    return value / 100 if isinstance(value, int) else value
