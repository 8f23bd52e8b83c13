"""Money is a whole number of cents."""

from decimal import ROUND_HALF_UP, Decimal
from typing import Annotated

Cents = Annotated[int, "cents"]


def times(amount: Cents, factor: float) -> Cents:
    """The product to the nearest cent, with a half rounded away from zero as a spreadsheet does."""
    if factor % 1 == 0:
        return amount * int(factor)
    return int((amount * Decimal(repr(factor))).to_integral_value(ROUND_HALF_UP))


def dollars(amount: float) -> Cents:
    return times(100, amount)


def rounded(amount: float, to_dollars: int) -> Cents:
    """An amount in cents as a round figure, such as a multiple of $1,000, and never zero."""
    step = to_dollars * 100
    return max(1, round(amount / step)) * step


def transpositions(amount: Cents) -> list[Cents]:
    """What the amount becomes when two neighbors among its first three digits are swapped."""
    digits = str(amount)
    swapped = (
        digits[:at] + digits[at + 1] + digits[at] + digits[at + 2 :] for at in range(len(digits[:3]) - 1)
    )
    return [int(other) for other in swapped if other != digits and other[0] != "0"]


def share(amount: Cents, fraction: float) -> Cents:
    """A part that has odd cents only if the whole has, so that neither stands out beside the other."""
    return round(amount * fraction) if amount % 100 else rounded(amount * fraction, 5)
