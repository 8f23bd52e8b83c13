"""A scheme that a user states in YAML, once its SQL has been run."""

from dataclasses import dataclass
from datetime import date

from tieout.company.field.cases import Correction
from tieout.company.field.catalogue import Kind
from tieout.company.field.chart import Account
from tieout.company.money import Cents


@dataclass(frozen=True, slots=True)
class OwnEntry:
    reference: str
    day: date
    debit: Account
    credit: Account
    amount: Cents
    memo: str
    party: str
    support: str


@dataclass(frozen=True, slots=True)
class OwnScheme:
    kind: Kind
    entries: tuple[OwnEntry, ...]
    """Those of its look-alikes too."""
    corrections: tuple[tuple[str, Correction], ...]
    """Each with the reference of its item."""
    papers: tuple[tuple[str, str], ...]
    """The kind and reference of each document that shows it."""
