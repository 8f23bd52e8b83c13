"""`tieout leaderboard` and `review`."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from tieout.cli.logs import Logs, loading, name_skipped
from tieout.cli.options import Content
from tieout.errors import InputError

app = typer.Typer()


@app.command()
def leaderboard(
    logs: Logs,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="For index.html, and the figures as Markdown, CSV and JSON.")
    ],
    content: Content = None,
) -> None:
    """Rank the runs in a folder of logs. What it writes holds no key, and can be published."""
    with loading():
        from tieout.reports.publishing import publish

        board = publish(logs, out, content)
    name_skipped(board.skipped)
    for run in board.unranked:
        print(f"Not ranked: {run.name}. {run.reason}", file=sys.stderr)
    for table in board.tables:
        print(f"{table.title}, {table.conditions[0]}: {' '.join(table.answer)}")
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
    with_decisions: Annotated[
        bool, typer.Option("--with-decisions", help="Put earlier reviewers' names and reasons in the copy.")
    ] = False,
) -> None:
    """Serve a page on which to read graded work, and agree with or overrule its checks."""
    if with_decisions and not out:
        raise InputError("--with-decisions is for a copy. Give --out DIR too.")
    with loading():
        from tieout.reports.graded_work import GradedWork
        from tieout.reports.handout import write_handout
        from tieout.reports.serving import ReviewServer

        work = GradedWork(logs, content)
    name_skipped(work.logs.skipped)
    if saved:
        merged = work.register.merge(saved, (attempt for _, attempt in work.attempts.values()))
        print(f"New decisions merged: {merged}.")
    if out:
        page = write_handout(work, out, _progress, with_decisions=with_decisions)
        print(f"Open {page}\nThe copy holds answer keys: do not publish it.")
    if not saved and not out:
        with ReviewServer(work, port) as server, suppress(KeyboardInterrupt):
            print(
                f"Reviewing {len(work.attempts):,} attempts at {server.address} (Ctrl+C stops)",
                flush=True,
            )
            server.serve_forever()


def _progress(attempts: list[str]) -> Iterable[str]:
    from rich.console import Console
    from rich.progress import track

    return track(attempts, "Copying attempts", console=Console(stderr=True), transient=True)
