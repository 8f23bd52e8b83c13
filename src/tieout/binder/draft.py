"""A document that is ready to be written in any format."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from datetime import date
from typing import Any

from tieout.binder.paper import Block, To
from tieout.binder.style import Style
from tieout.company.documents import Document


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
    return [type(value).__name__, *(getattr(value, field.name) for field in fields(value))]
