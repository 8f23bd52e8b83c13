"""The leaderboard's charts, as SVG that is the same for the same figures."""

import base64
import io
import warnings
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tieout.reports.leaderboard import Table

_COLOURS = ("#1f3864", "#d55e00", "#009e73", "#cc79a7", "#0072b2", "#e69f00", "#56b4e9", "#777777")
_MARKERS = "osD^vPX"
_STYLE: dict[Any, Any] = {
    "svg.hashsalt": "tieout",
    "svg.fonttype": "none",
    "text.parse_math": False,  # a model's name may hold dollar signs
    "font.size": 9,
    "font.family": "sans-serif",
    "font.sans-serif": ["Arial", "Liberation Sans", "DejaVu Sans"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
}


def charts(table: Table) -> str:
    """pass@k and pass^k against k, and strict pass against cost, as a data address."""
    # The reader's browser draws the text, so a glyph that this machine lacks does not matter.
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        legend_rows = -(-len(table.rows) // 4)
        figure = Figure(figsize=(11, 3 + 0.2 * legend_rows), layout="constrained")
        any_of, all_of, cost = figure.subplots(1, 3, sharey=True)
        lines = []
        for number, row in enumerate(table.rows):
            look: dict[str, Any] = {
                "color": _COLOURS[number % 8],
                "marker": _MARKERS[number % 7],
                "clip_on": False,
            }
            lines += any_of.plot(list(row.pass_at), list(row.pass_at.values()), markersize=4, **look)
            all_of.plot(list(row.pass_hat), list(row.pass_hat.values()), markersize=4, **look)
            if row.spend.dollars_per_attempt is not None:
                reach = [[max(0, row.strict - row.strict_low)], [max(0, row.strict_high - row.strict)]]
                cost.errorbar([row.spend.dollars_per_attempt], [row.strict], reach, elinewidth=0.6, **look)
        for axes, title in ((any_of, "pass@k: any of k attempts passes"), (all_of, "pass^k: all k pass")):
            _label(axes, title, "k")
            axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        costs = [row.spend.dollars_per_attempt for row in table.rows]
        left_out = f" ({costs.count(None)} of unknown cost left out)" if None in costs else ""
        _label(cost, "Strict pass against cost", f"Dollars for one attempt{left_out}")
        dearest = max((each for each in costs if each), default=1)
        cost.set_xlim(-0.05 * dearest, 1.1 * dearest)
        names = [" " + "".join(filter(str.isprintable, row.name))[:48] for row in table.rows]
        figure.legend(lines, names, loc="outside lower center", ncols=4, frameon=False)
        picture = io.BytesIO()
        figure.savefig(picture, format="svg", metadata={"Date": None, "Creator": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(picture.getvalue()).decode()}"


def _label(axes: Axes, title: str, along: str) -> None:
    axes.set(title=title, xlabel=along, ylim=(-0.02, 1.02))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", color="#e3e6eb")
