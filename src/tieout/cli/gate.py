"""`tieout gate`."""

from typing import Annotated

import typer

from tieout.cli.logs import Logs, loading, name_skipped
from tieout.errors import InputError, TieoutError

app = typer.Typer()


@app.command()
def gate(
    logs: Logs,
    min_strict: Annotated[float, typer.Option(metavar="SHARE", help="The least strict pass, from 0 to 1.")],
    min_partial: Annotated[float, typer.Option(metavar="SHARE", help="The least partial credit.")] = 0,
    run: Annotated[str | None, typer.Option(metavar="NAME", help="Judge only this run or model.")] = None,
) -> None:
    """Exit with 0 if every run is complete and reaches the bar, and otherwise with 1."""
    for option, bar in (("--min-strict", min_strict), ("--min-partial", min_partial)):
        if not 0 <= bar <= 1:
            raise InputError(f"{option} is {bar:g}. Give a share from 0 to 1, such as 0.8 for 80%.")
    with loading():
        from tieout.reports.comparison import runs_named
        from tieout.reports.runs import read_logs
        from tieout.reports.standing import over_tasks
        from tieout.reports.wording import counted, percent

        try:
            found = read_logs(logs)
            runs = runs_named(found, run) if run else found.runs
        except InputError as error:
            raise TieoutError(f"Nothing is ranked. {error}") from None
    name_skipped(found.skipped)
    failed = 0
    for each in runs:
        verdict = f"not ranked. {each.shortfall}"
        reached = False
        if not each.shortfall:
            strict = over_tasks(each.attempts, lambda attempt: attempt.strict)
            partial = over_tasks(each.attempts, lambda attempt: attempt.partial)
            reached = round(strict - min_strict, 12) >= 0 and round(partial - min_partial, 12) >= 0
            verdict = (
                f"strict pass {percent(strict)} (bar {percent(min_strict)}), "
                f"partial credit {percent(partial)} (bar {percent(min_partial)}), "
                f"on {counted(len(each.tasks), 'task')}."
            )
        failed += not reached
        print(f"{'PASS' if reached else 'FAIL'}  {each.label}, {each.record.benchmark}: {verdict}")
    if failed:
        raise typer.Exit(1)
