"""The leaderboard's charts, as points that the page draws, so that text keeps its size in any window."""

from dataclasses import dataclass
from math import ceil, floor, log10

from tieout.reports.leaderboard import Table
from tieout.reports.standing import Standing


@dataclass(frozen=True)
class Series:
    number: int
    """The row's place in its table, which the legend goes by."""
    points: list[tuple[float, float]]
    """Across and up, each from 0 to 1."""
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class Chart:
    title: str
    along: str
    ticks: list[tuple[float, str]]
    series: list[Series]


def charts(table: Table) -> list[Chart]:
    """Those that have something to show."""
    rows = dict(enumerate(table.rows, 1))
    repeated = {number: row for number, row in rows.items() if len(row.pass_at) > 1}
    priced = {number: row for number, row in rows.items() if row.spend.dollars_per_attempt}
    found = []
    if any(0 < share < 1 for row in repeated.values() for share in row.pass_at.values()):
        found += [
            _by_k(
                "pass@k: at least one of k attempts passes", {n: row.pass_at for n, row in repeated.items()}
            ),
            _by_k("pass^k: all k attempts pass", {n: row.pass_hat for n, row in repeated.items()}),
        ]
    return found + ([_by_cost(priced)] if len(priced) > 1 else [])


def _by_k(title: str, curves: dict[int, dict[int, float]]) -> Chart:
    most = max(map(len, curves.values()))
    ticks = [((k - 1) / (most - 1), str(k)) for k in range(1, most + 1, ceil(most / 8))]
    series = [
        Series(number, [((k - 1) / (most - 1), share) for k, share in curve.items()])
        for number, curve in curves.items()
    ]
    return Chart(title, "Attempts, k", ticks, series)


def _by_cost(rows: dict[int, Standing]) -> Chart:
    costs = {number: row.spend.dollars_per_attempt or 0 for number, row in rows.items()}
    dearest = max(costs.values())
    power = floor(log10(dearest / 4))
    step = next(size * 10.0**power for size in (1, 2, 5, 10, 20) if 4 * size * 10.0**power >= dearest)
    steps = ceil(dearest / step)
    ticks = [(n / steps, f"${n * step:,.{max(2, -power) if step < 1 else 0}f}") for n in range(steps + 1)]
    series = [
        Series(number, [(costs[number] / (steps * step), row.strict)], (row.strict_low, row.strict_high))
        for number, row in rows.items()
    ]
    return Chart("Strict pass against cost", "Cost of one attempt", ticks, series)
