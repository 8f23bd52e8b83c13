"""Figures as text."""

from collections.abc import Sequence

NONE = "–"


def percent(share: float | None) -> str:
    """Nothing short of all or none is rounded to it."""
    if share is None:
        return NONE
    return f"{min(max(share, 0.001), 0.999):.1%}" if 1e-9 < share < 1 - 1e-9 else f"{share:.0%}"


def points(difference: float) -> str:
    """Between two shares, in percentage points."""
    return f"{100 * difference:z.1f}".removesuffix(".0").replace("-", "−")


def dollars(amount: float | None) -> str:
    if amount is None:
        return "unknown"
    return f"${amount:.4f}" if 0 < amount < 0.1 else f"${amount:,.2f}"


def counted(count: int, one: str, many: str | None = None) -> str:
    return f"{count:,} {one if count == 1 else many or f'{one}s'}"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
