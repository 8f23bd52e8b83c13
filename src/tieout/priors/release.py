"""Priors from a firm's past engagements, under differential privacy.

The unit is one engagement, added or removed. Each value is clipped to public bounds and scaled to [-1, 1].
One Gaussian mechanism then releases, for every industry, a count and each statistic's sum and sum of squares.
All that follows is post-processing. OpenDP draws the noise from the system's secure source, with no seed.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from math import isfinite, sqrt

from tieout.errors import InputError
from tieout.priors.model import Industry, IndustryPriors, Priors, Privacy, Statistic

STATISTICS = tuple(IndustryPriors.model_fields)
MIN_NOISY_COUNT = 40
_QUERIES = 1 + 2 * len(STATISTICS)
_UNIT = 10_000
"""Sums are of whole ten-thousandths, so that no rounding of floats can pass the sensitivity."""

Row = Mapping[str, object]


def release(rows: Sequence[Row], public: Priors, epsilon: float, delta: float) -> Priors:
    """Raises `ValueError` for a fault in the rows."""
    if not (0.01 <= epsilon <= 20 and 1e-15 <= delta <= 0.01):
        raise InputError("Epsilon must be from 0.01 to 20, and delta from 1e-15 to 0.01.")
    rows = [{"_".join(name.lower().split()): value for name, value in row.items()} for row in rows]
    _verify(rows, public)
    totals = [
        total for industry, bounds in public.industries.items() for total in _totals(rows, industry, bounds)
    ]
    noisy = [total / _UNIT for total in mechanism(epsilon, delta)(totals)]
    industries, counts = dict(public.industries), {}
    for index, (industry, bounds) in enumerate(public.industries.items()):
        count, *sums = noisy[index * _QUERIES : (index + 1) * _QUERIES]
        counts[industry] = max(0, round(count))
        if counts[industry] >= MIN_NOISY_COUNT:
            moments = zip(STATISTICS, sums[::2], sums[1::2], strict=True)
            estimates = {
                name: _estimate(getattr(bounds, name), one / count, two / count) for name, one, two in moments
            }
            industries[industry] = IndustryPriors(**estimates)
    privacy = Privacy(
        epsilon=epsilon,
        delta=delta,
        unit="one engagement, added or removed",
        mechanism="discrete Gaussian (OpenDP), accounted in zCDP",
        shares={"count": 1 / _QUERIES} | dict.fromkeys(STATISTICS, 2 / _QUERIES),
        noisy_counts=counts,
        assumed=[industry for industry, count in counts.items() if count < MIN_NOISY_COUNT],
    )
    return Priors(privacy=privacy, industries=industries)


def mechanism(epsilon: float, delta: float) -> Callable[[list[int]], list[int]]:
    """The least noise that meets the budget.

    An engagement moves one industry's totals, each by one unit at most.
    """
    try:
        import opendp.prelude as dp
    except ImportError:
        raise InputError("A release needs OpenDP. Install it with: pip install 'tieout[privacy]'") from None
    dp.enable_features("contrib")
    space, sensitivity = (
        (dp.vector_domain(dp.atom_domain(T="i64")), dp.l2_distance(T=float)),
        _UNIT * sqrt(_QUERIES),
    )

    def gaussian(scale: float) -> dp.Measurement:
        return dp.c.make_fix_delta(dp.c.make_zCDP_to_approxDP(dp.m.make_gaussian(*space, scale)), delta)

    noise: Callable[[list[int]], list[int]] = dp.binary_search_chain(
        gaussian, sensitivity, (epsilon, delta), (sensitivity / 10, sensitivity * 10_000), T=float
    )
    return noise


def _verify(rows: Sequence[Row], public: Priors) -> None:
    if not rows:
        raise ValueError("it has no rows. Give one for each past engagement.")
    if missing := [name for name in ("engagement", "industry", *STATISTICS) if name not in rows[0]]:
        raise ValueError(f"it lacks the columns {', '.join(missing)}. Add them.")
    for name, times in Counter("".join(str(row["engagement"]).casefold().split()) for row in rows).items():
        if times > 1:
            raise ValueError(
                f"the engagement {name} is there {times} times, which would weaken its privacy. Keep one."
            )
    for row in rows:
        if row["engagement"] is None or str(row["industry"]).lower() not in public.industries:
            raise ValueError(
                f"each row needs an engagement and an industry ({' or '.join(public.industries)}); one has "
                f"{row['engagement']!r} and {row['industry']!r}."
            )
        for name in STATISTICS:
            if (
                isinstance(value := row[name], bool)
                or not isinstance(value, int | float | Decimal)
                or not isfinite(value)
            ):
                raise ValueError(
                    f"the column {name} has a cell that is empty or is not a number. Write shares as 0.25."
                )


def _totals(rows: Sequence[Row], industry: Industry, bounds: IndustryPriors) -> list[int]:
    own = [row for row in rows if str(row["industry"]).lower() == industry]
    totals = [_UNIT * len(own)]
    for name in STATISTICS:
        limits: Statistic = getattr(bounds, name)
        half = (limits.high - limits.low) / 2
        scaled = [
            max(-1.0, min(1.0, (float(str(row[name])) - limits.low) / half - 1)) if half else 0.0
            for row in own
        ]
        totals += [sum(round(_UNIT * x) for x in scaled), sum(round(_UNIT * x * x) for x in scaled)]
    return totals


def _estimate(limits: Statistic, first: float, second: float) -> Statistic:
    half, centre = (limits.high - limits.low) / 2, max(-1.0, min(1.0, first))
    mean = min(limits.high, max(limits.low, float(f"{limits.low + half * (centre + 1):.4g}")))
    # Noise can take a variance below zero, and companies that are all alike would make a poor exam.
    spread = half * sqrt(min(1.0, max(0.01, second - centre**2)))
    return Statistic(mean=mean, spread=float(f"{spread:.3g}"), low=limits.low, high=limits.high)
