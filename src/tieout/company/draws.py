"""A random stream for each node."""

import random
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from statistics import NormalDist
from typing import TypeVar

from tieout.company.arithmetic import float_sum
from tieout.priors.model import Statistic

T = TypeVar("T")
_STANDARD = NormalDist()


class Draw:
    """Built on `random()` alone, the one method whose stream Python promises never to change."""

    def __init__(self, seed: int, name: str) -> None:
        self.seed, self._name = seed, name
        self._random = random.Random(f"{seed}/{name}").random

    def of(self, item: object) -> "Draw":
        """One item's own stream, which no other item's draws can move."""
        return Draw(self.seed, f"{self._name}/{item}")

    def fraction_of(self, item: str) -> float:
        """One number from 0 to 1 for an item, at a tenth of the cost of its own stream."""
        return (
            int.from_bytes(blake2b(f"{self.seed}/{self._name}/{item}".encode(), digest_size=6).digest())
            / 2**48
        )

    def uniform(self, low: float, high: float) -> float:
        return low + (high - low) * self._random()

    def integer(self, low: int, high: int) -> int:
        """Both ends included."""
        return low + int(self._random() * (high - low + 1))

    def chance(self, probability: float) -> bool:
        return self._random() < probability

    def normal(self, mean: float, spread: float) -> float:
        """Cut off at about three standard deviations, and rounded so that no maths library shows through."""
        return mean + spread * round(_STANDARD.inv_cdf(self.uniform(0.001, 0.999)), 6)

    def size(self, spread: float) -> float:
        """A skewed multiplier around 1: many small values and a few large ones."""
        return round(float(2.718281828 ** self.normal(-spread * spread / 2, spread)), 6)

    def statistic(self, prior: Statistic) -> float:
        return min(prior.high, max(prior.low, self.normal(prior.mean, prior.spread)))

    def choice(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def weighted(self, options: Sequence[T], weights: Sequence[float]) -> T:
        left = self._random() * float_sum(weights)
        for option, weight in zip(options, weights, strict=True):
            left -= weight
            if left < 0:
                return option
        return options[-1]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        """Up to `count` different items."""
        return self.shuffled(items)[:count]

    def serials(self, prefix: str, widest_step: int = 3) -> Iterator[str]:
        """Rising document numbers. They skip some, so that a false document can sit among true ones."""
        number = self.integer(10_000, 60_000)
        while True:
            number += self.integer(1, widest_step)
            yield f"{prefix}{number}"
