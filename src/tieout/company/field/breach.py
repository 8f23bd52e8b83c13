"""An invariant that does not hold. One of these stops the generation."""

from collections.abc import Mapping
from typing import NamedTuple

from tieout.company.field.chart import Account
from tieout.company.money import Cents


class Breach(NamedTuple):
    message: str


def unless(holds: bool, message: str) -> list[Breach]:
    return [] if holds else [Breach(message)]


def ties(closing: Mapping[Account, Cents], detail: Mapping[Account, Cents]) -> list[Breach]:
    """Each account against the records behind it."""
    return [
        Breach(f"{account} is {closing.get(account, 0) / 100:,.2f}, and its records {amount / 100:,.2f}")
        for account, amount in detail.items()
        if closing.get(account, 0) != amount
    ]
