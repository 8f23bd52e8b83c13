"""`tieout regrade`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from tieout.errors import InputError, TieoutError

app = typer.Typer()


@app.command()
def regrade(
    logs: Annotated[Path, typer.Argument(metavar="LOGS", help="A folder of Inspect logs, or one log.")],
    judge: Annotated[
        str | None, typer.Option(metavar="MODEL", help="For judged checks. By default, each log's own.")
    ] = None,
    rekey: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Compute the keys again from this content folder.")
    ] = None,
) -> None:
    """Grade logs again in place. The judge is asked only what it has not answered."""
    from tieout.harness import regrading
    from tieout.reports.runs import log_files

    files = log_files(logs) if logs.exists() else []
    if not files:
        raise InputError(f"There are no logs at {logs}. Name the folder that Inspect wrote its logs to.")
    left = 0
    for file in files:
        try:
            ungraded = regrading.regrade(file, judge, rekey)
        except InputError as error:  # the other logs are still graded
            print(f"Skipped {file}. {error}", file=sys.stderr)
            left += 1
        else:
            print(f"{file}: {f'{ungraded} checks are still ungraded' if ungraded else 'graded'}", flush=True)
            left += bool(ungraded)
    if left:
        raise TieoutError(f"{left} of {len(files)} logs are not fully graded.")
