"""What the binder holds, and under which file names."""

import re
from dataclasses import dataclass
from datetime import date
from string import capwords
from typing import Literal

Origin = Literal["planning", "client", "third_party"]


@dataclass(frozen=True, slots=True)
class Document:
    """One file of the binder."""

    path: str
    """Relative to `binder/`."""
    kind: str
    """What sort of document it is, such as `bank_statement`."""
    origin: Origin
    """Who it came from."""
    title: str
    """What an auditor would call it."""
    subject: str
    """The item that it is about, such as an invoice number; empty for a document about the whole company."""
    issuer: str
    dated: date


@dataclass(frozen=True, slots=True)
class Filing:
    """An engagement's habits in naming files."""

    separator: str
    capitals: bool
    subject_first: bool

    def file(
        self,
        kind: str,
        place: str,
        title: str,
        issuer: str,
        dated: date,
        subject: str = "",
        *,
        suffix: str = "pdf",
    ) -> Document:
        """File a document under `place`, such as `third_party/banks`."""
        origin: dict[str, Origin] = {"planning": "planning", "client": "client", "third_party": "third_party"}
        plain = title.replace("'", "")
        words = re.findall(r"[\w-]+", capwords(plain) if self.capitals else plain.lower())
        about = re.findall(r"[\w-]+", subject)
        name = self.separator.join(about + words if self.subject_first else words + about)
        path = f"{place}/{name}.{suffix}"
        return Document(
            path=path,
            kind=kind,
            origin=origin[place.partition("/")[0]],
            title=title,
            subject=subject,
            issuer=issuer,
            dated=dated,
        )
