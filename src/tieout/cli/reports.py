"""`tieout leaderboard`, `review` and `cost`."""

import gc
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer

from tieout.cli.options import Content, print_table

app = typer.Typer()
Logs = Annotated[Path, typer.Argument(metavar="LOGS", help="A folder of Inspect logs, or one log.")]


@app.command()
def leaderboard(
    logs: Logs,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="For index.html and leaderboard.md, .csv and .json.")
    ],
    content: Content = None,
) -> None:
    """Rank the runs in a folder of logs. What it writes holds no key, and can be published."""
    with _loading():
        from tieout.reports.publishing import publish

        board = publish(logs, out, content)
    _name_skipped(board.skipped)
    for run in board.unranked:
        print(f"Not ranked: {run.name}. {run.reason}", file=sys.stderr)
    print(f"Runs ranked: {sum(len(table.rows) for table in board.tables)}. Open {out / 'index.html'}")


@app.command()
def review(
    logs: Logs,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write a copy that needs no server.")
    ] = None,
    saved: Annotated[
        Path | None, typer.Option("--import", metavar="FILE", help="Merge the decisions that a copy saved.")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="On loopback; 0 picks a free one.")] = 8765,
    content: Content = None,
) -> None:
    """Serve a page on which to read graded work, and agree with or overrule its checks."""
    with _loading():
        from tieout.reports.graded_work import GradedWork
        from tieout.reports.handout import write_handout
        from tieout.reports.serving import ReviewServer

        work = GradedWork(logs, content)
    _name_skipped(work.logs.skipped)
    if saved:
        merged = work.register.merge(saved, (attempt for _, attempt in work.attempts.values()))
        print(f"New decisions merged: {merged}.")
    if out:
        print(f"Open {write_handout(work, out, _progress)}\nThe copy holds answer keys: do not publish it.")
    if not saved and not out:
        with ReviewServer(work, port) as server, suppress(KeyboardInterrupt):
            print(
                f"Reviewing {len(work.attempts):,} attempts at {server.address} (Ctrl+C stops)",
                flush=True,
            )
            server.serve_forever()


@app.command()
def cost(logs: Logs, content: Content = None) -> None:
    """Show each run's tokens and dollars, the judge's aside. A run need not have finished."""
    from tieout.harness.cost import Prices
    from tieout.reports.grids import dollars
    from tieout.reports.runs import read_logs
    from tieout.reports.standing import spend

    found, prices, rows = read_logs(logs), Prices.load(content), []
    _name_skipped(found.skipped)
    for run in found.runs:
        spent = spend(run, prices)
        figures = [f"{spent.tokens:,}", dollars(spent.dollars), dollars(spent.dollars_per_attempt)]
        rows.append([run.label, run.record.benchmark, f"{len(run.attempts)} of {run.planned}", *figures])
    print_table(["Model", "Benchmark", "Attempts scored", "Tokens", "Cost", "For one attempt"], rows)


@contextmanager
def _loading() -> Iterator[None]:
    """Nearly all that is loaded is kept, so looking for garbage meanwhile only slows the start."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _name_skipped(skipped: Mapping[str, str]) -> None:
    for name, why in skipped.items():
        print(f"Skipped {name}. {why}", file=sys.stderr)


def _progress(attempts: list[str]) -> Iterable[str]:
    from rich.console import Console
    from rich.progress import track

    return track(attempts, "Copying attempts", console=Console(stderr=True), transient=True)
