"""Write the leaderboard as a page, Markdown, CSV and JSON."""

import csv
import io
from pathlib import Path

from tieout.harness.cost import Prices
from tieout.reports import grids, pages
from tieout.reports.charts import charts
from tieout.reports.decisions import Register
from tieout.reports.leaderboard import Leaderboard, rank
from tieout.reports.runs import read_logs
from tieout.reports.standing import Standing


def publish(logs: Path, out: Path, content: Path | None = None) -> Leaderboard:
    found = read_logs(logs)
    board = rank(found, Prices.load(content), Register(found.folder).read())
    files = {
        "index.html": pages.render("leaderboard.html", board=board, grids=grids, charts=charts),
        "leaderboard.md": pages.render("leaderboard.md", board=board, grids=grids),
        "leaderboard.csv": _csv(board),
        "leaderboard.json": board.model_dump_json(indent=1) + "\n",
    }
    out.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (out / name).write_bytes(text.encode())
    return board


def _csv(board: Leaderboard) -> str:
    """The ranked rows, table by table. An empty cell is a figure that is undefined or unknown."""
    ks = range(1, max((len(row.pass_at) for table in board.tables for row in table.rows), default=0) + 1)
    rows = [
        {"rank": row.rank, "model": row.name, "benchmark": table.benchmark, "fingerprint": table.fingerprint}
        | _figures(row, ks)
        for table in board.tables
        for row in table.rows
    ]
    headers = dict.fromkeys(["rank", "model", *(header for row in rows for header in row)])
    text = io.StringIO()
    writer = csv.DictWriter(text, list(headers), lineterminator="\n")
    writer.writeheader()
    writer.writerows({header: _cell(value) for header, value in row.items()} for row in rows)
    return text.getvalue()


def _figures(row: Standing, ks: range) -> dict[str, object]:
    plain = (
        "scripted",
        "tasks",
        "attempts",
        "strict",
        "strict_low",
        "strict_high",
        "partial",
        "apart_from_next",
    )
    return {
        **{name: getattr(row, name) for name in plain},
        **{f"pass@{k}": row.pass_at.get(k) for k in ks},
        **{f"pass^{k}": row.pass_hat.get(k) for k in ks},
        **row.spend.model_dump(),
        "reviewability": row.reviewability,
        "reviewed_strict": row.reviewed and row.reviewed.strict,
        "reviewed_partial": row.reviewed and row.reviewed.partial,
        "departures": "; ".join(row.departures),
        **{f"missed_{cause}": count for cause, count in row.miss_causes.items()},
        **{f"requests_{name}": count for name, count in row.requests or ()},
        **(row.review or {}),
        **(row.ladder or {}),
    }


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 6)
    # A spreadsheet would run text that starts like a formula.
    return (
        f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value
    )
