"""`tieout compare`."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tieout.cli.logs import loading, name_skipped
from tieout.cli.options import print_table
from tieout.errors import InputError

if TYPE_CHECKING:
    from tieout.reports.comparison import Comparison
    from tieout.reports.runs import LoggedRun, Logs

app = typer.Typer()
_RUN = "A log, a folder that holds one run, or the name or model of a run in --logs."
_MOST_ROWS = 15


@app.command()
def compare(
    a: Annotated[str, typer.Argument(metavar="A", help=f"The run to compare with. {_RUN}")],
    b: Annotated[str, typer.Argument(metavar="B", help="The run that is judged better or worse.")],
    logs: Annotated[Path, typer.Option(metavar="DIR", help="Where runs are found by name.")] = Path("logs"),
    as_json: Annotated[bool, typer.Option("--json", help="Print every figure and change as JSON.")] = False,
) -> None:
    """Say whether B is really better or worse than A, and on which tasks and checks."""
    with loading():
        from tieout.reports.comparison import compare_runs, pair, runs_named
        from tieout.reports.runs import read_logs

        @cache
        def read(path: Path) -> "Logs":
            found = read_logs(path)
            name_skipped(found.skipped)
            return found

        def runs(given: str) -> "list[LoggedRun]":
            if Path(given).exists():
                return read(Path(given)).runs
            if not logs.exists():
                raise InputError(
                    f"There is no log {given}, and no folder {logs} to find it in by name. Give --logs DIR."
                )
            return runs_named(read(logs), given)

        found = compare_runs(*pair(runs(a), runs(b)))
    if as_json:
        print(found.model_dump_json(indent=1))
    else:
        _print(found)


def _print(found: "Comparison") -> None:
    from tieout.reports.wording import counted, percent

    print(
        f"A: {found.a.name}\nB: {found.b.name}\nOn {counted(found.tasks, 'task')} that both sat.",
        *found.notes,
        sep="\n",
    )
    for title, before, after, gap in (
        ("Strict pass", found.a.strict, found.b.strict, found.strict),
        ("Partial credit", found.a.partial, found.b.partial, found.partial),
    ):
        change = gap.in_words("B's lead" if gap.difference > 0 else "B's shortfall")
        print(f"\n{title}: {percent(before)} for A, {percent(after)} for B.\n{change}")
    for way, tasks in (("better", found.tasks_better), ("worse", found.tasks_worse)):
        rows = [[c.task, *map(percent, (c.a.strict, c.b.strict, c.a.partial, c.b.partial))] for c in tasks]
        _section(f"Tasks {way} in B", ["Task", "Strict, A", "Strict, B", "Partial, A", "Partial, B"], rows)
    for way, checks in (("better", found.checks_better), ("worse", found.checks_worse)):
        rows = [[c.task, c.check, f"{c.a.count} of {c.a.of}", f"{c.b.count} of {c.b.of}"] for c in checks]
        _section(f"Checks {way} in B", ["Task", "Check", "Met, A", "Met, B"], rows)


def _section(title: str, headers: list[str], rows: list[list[str]]) -> None:
    print(f"\n{title}: {len(rows) or 'none'}")
    if rows:
        print_table(headers, rows[:_MOST_ROWS])
    if len(rows) > _MOST_ROWS:
        print(f"and {len(rows) - _MOST_ROWS} more, which --json lists")
