"""Names, addresses and bank accounts. The company and its people are in one corner of Illinois."""

from collections.abc import Sequence

from tieout.company.draws import Draw
from tieout.company.names import Addresses, Names

_STEMS = {
    "customer": ("customers", "receivables", "revenue"),
    "vendor": ("suppliers", "services", "payables"),
    "other": ("banks", "related"),
}


class Directory:
    def __init__(self, seed: int, names: Names, addresses: Addresses) -> None:
        self._draw, self._names, self._addresses = Draw(seed, "directory"), names, addresses
        self.towns = [
            f"{stem}, IL {self._draw.of(stem).integer(60_010, 61_990)}" for stem in names.stems("plant")[:12]
        ]

    def company(self, use: str, index: int, trades: Sequence[str]) -> str:
        """No two indexes of one use share a name."""
        trade = self._draw.of(f"{use}/{index}").choice(trades)
        return self._names.company(_STEMS[use][index // 100], index % 100, trade)

    def person(self, key: str) -> str:
        given, family = self._names.person(key).split()
        return f"{given} {self._draw.of(key).choice('ABCDEFGHJKLMNPRSTVW')}. {family}"

    def address(self, key: str, *, local: bool = False) -> str:
        street, town = self._addresses[key]
        return f"{street}, {self._draw.of(f'town/{key}').choice(self.towns) if local else town}"

    def account(self, key: str) -> str:
        """A bank's code and an account's number."""
        draw = self._draw.of(f"account/{key}")
        return f"{draw.integer(710, 729)}-{draw.integer(10_000_000, 99_999_999)}"
