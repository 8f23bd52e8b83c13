"""What every kind of scheme declares."""

from dataclasses import dataclass
from typing import Literal

from tieout.company.field.chart import Account
from tieout.priors.model import INDUSTRIES, Industry

Cycle = Literal["revenue", "purchases", "payroll", "inventory", "treasury"]
MAKER: tuple[Industry, ...] = ("manufacturing",)
STAFFER: tuple[Industry, ...] = ("staffing",)


@dataclass(frozen=True, slots=True, kw_only=True)
class Kind:
    name: str
    cycle: Cycle
    industries: tuple[Industry, ...] = INDUSTRIES
    diffuse: bool = False
    nature: Literal["error", "fraud", "management fraud"]
    debit: Account
    """Of the entry that corrects it."""
    credit: Account
    story: str
    footprint: str
    """The relationship in the free data that brings it out."""
    settled_by: str
    look_alikes: str
    excuse: str = ""
    """What management says of the party, guilty or not."""
