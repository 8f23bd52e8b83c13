"""Write the leaderboard as a page, Markdown, CSV and JSON."""

from pathlib import Path

from tieout.errors import InputError
from tieout.harness.cost import Prices
from tieout.reports import grids, pages, spreadsheets, wording
from tieout.reports.charts import charts
from tieout.reports.decisions import Register
from tieout.reports.exams import exam_of
from tieout.reports.handout import find_copy
from tieout.reports.leaderboard import Leaderboard, rank
from tieout.reports.runs import read_logs


def publish(logs: Path, out: Path, content: Path | None = None) -> Leaderboard:
    if copy := find_copy(out):
        raise InputError(
            f"{copy} is a review copy, with answer keys, and the leaderboard's folder is for publishing. "
            "Name another with --out."
        )
    found = read_logs(logs)
    decisions = Register(found.folder).read()
    board = rank(found, Prices.load(content), decisions)
    tools = {"board": board, "grids": grids, "wording": wording, "exam_of": exam_of}
    files = {
        "index.html": pages.render("leaderboard.html", charts=charts, **tools),
        "leaderboard.md": pages.render("leaderboard.md", **tools),
        "leaderboard.csv": spreadsheets.ranking(board),
        "breakdown.csv": spreadsheets.breakdown(board),
        "checks.csv": spreadsheets.checks(found, decisions),
        "leaderboard.json": board.model_dump_json(indent=1) + "\n",
    }
    out.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (out / name).write_bytes(text.encode())
    return board
