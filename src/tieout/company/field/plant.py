"""A class of fixed assets."""

from typing import NamedTuple

from tieout.company.field.chart import Account


class AssetClass(NamedTuple):
    name: str
    months: int
    account: Account
    """Where its depreciation is charged."""
    things: tuple[str, ...]
