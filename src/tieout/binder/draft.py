"""A document that is ready to be written in any format."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from datetime import date
from typing import Any

from tieout.binder.paper import Block, InkStamp, To
from tieout.binder.style import Style
from tieout.company.documents import Document

# Fingerprints are pinned, so a digest holds these traits of a style and no later ones.
_HASHED_STYLE = ("dates", "negative", "color", "serif", "letterhead", "logo", "fields", "tables")
_HASHED_AS: dict[type, str] = {InkStamp: "Stamp"}
"""A block is hashed under its class's name, or under the one that it had when it was first pinned."""


@dataclass(frozen=True, slots=True)
class Draft:
    document: Document
    blocks: Sequence[Block]
    style: Style
    addresses: Mapping[str, Sequence[str]]

    def address(self, name: str) -> Sequence[str]:
        return self.addresses[name]

    def digest(self) -> bytes:
        """A hash of what the document says, which no library's way of encoding it can move."""
        parties = [self.document.issuer, *(block.name for block in self.blocks if isinstance(block, To))]
        content = [self.document, self.style, self.blocks, [self.address(name) for name in parties]]
        return hashlib.sha256(json.dumps(content, default=_plain).encode()).digest()


def _plain(value: Any) -> object:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Style):
        return ["Style", *(getattr(value, trait) for trait in _HASHED_STYLE)]
    name = _HASHED_AS.get(type(value), type(value).__name__)
    return [name, *(getattr(value, field.name) for field in fields(value))]
