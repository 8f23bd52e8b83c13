"""`tieout sit`, `desk` and `submit`."""

import math
import signal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tieout.cli.options import Content, EngagementName
from tieout.errors import InputError, TieoutError

if TYPE_CHECKING:
    from inspect_ai.log import EvalLog

    from tieout.harness.record import Attempt

app = typer.Typer()
Sat = Annotated[
    str, typer.Argument(metavar="TASK", help="A name from `tieout list`, or review:NAME for its review.")
]
Name = Annotated[str, typer.Option("--name", metavar="NAME", help="Attempts under one name are one run.")]
LogDir = Annotated[Path, typer.Option(metavar="LOGS", help="For the log, which holds the key.")]
Options = Annotated[
    list[str] | None, typer.Option("-T", metavar="NAME=VALUE", help="A task option, as for `inspect eval`.")
]
Judge = Annotated[str | None, typer.Option(metavar="MODEL", help="The model for judged checks.")]
TurnLimit = Annotated[int | None, typer.Option(metavar="N", min=1, help="The call limit. By default, 200.")]


@app.command()
def sit(
    task: Sat,
    engagement: EngagementName,
    name: Name,
    desk: Annotated[Path, typer.Option(metavar="DIR", help="The folder that the solver is given.")],
    log_dir: LogDir,
    sandbox: Annotated[str, typer.Option(metavar="S", help="auto, docker, bubblewrap or k8s.")] = "auto",
    options: Options = None,
    judge: Judge = None,
    turn_limit: TurnLimit = None,
    idle: Annotated[
        float, typer.Option(metavar="MINUTES", help="With no call for this long, the desk is abandoned.")
    ] = 240,
    content: Content = None,
) -> None:
    """Open a desk at which an agent or a person makes one attempt, and wait until it is handed in."""
    _check_minutes("--idle", idle)
    from tieout.harness.sitting import attempts

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the sandbox is cleared away
    entry = attempts.Entry(task, engagement, name, log_dir, _parsed(options), content, judge, turn_limit)
    _report(*attempts.sit(entry, desk, sandbox, idle))


@app.command()
def desk(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="As given to `tieout sit`.")],
    verb: Annotated[str, typer.Argument(metavar="VERB", help="run, done, or another that prompt.md gives.")],
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[VALUE]...", help="The last may come on standard input instead."),
    ] = None,
) -> None:
    """Make one call at an open desk, and print what comes back."""
    from tieout.cli.desk import call

    raise typer.Exit(call(folder, verb, *words or []))


@app.command()
def submit(
    task: Sat,
    engagement: EngagementName,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The completed workbook.")],
    name: Name,
    log_dir: LogDir,
    minutes: Annotated[float | None, typer.Option(metavar="N", help="How long the work took.")] = None,
    options: Options = None,
    judge: Judge = None,
    turn_limit: TurnLimit = None,
    content: Content = None,
) -> None:
    """Grade a workbook that was filled in elsewhere, and log it as one attempt."""
    _check_minutes("--minutes", minutes)
    from tieout.harness.sitting import attempts

    entry = attempts.Entry(task, engagement, name, log_dir, _parsed(options), content, judge, turn_limit)
    _report(*attempts.submit(entry, file, minutes))


def _check_minutes(option: str, minutes: float | None) -> None:
    if minutes is not None and not 0 < minutes < math.inf:
        raise InputError(f"{option} is {minutes:g}. Give a number above 0.")


def _parsed(options: list[str] | None) -> dict[str, object]:
    import yaml

    parsed = {}
    for option in options or []:
        name, equals, value = option.partition("=")
        try:
            parsed[name.replace("-", "_")] = yaml.safe_load(value)
        except yaml.YAMLError:
            equals = ""
        if not equals:
            raise InputError(f"-T {option} cannot be read. Give NAME=VALUE.")
    return parsed


def _report(log: "EvalLog", attempt: "Attempt") -> None:
    """It gives no answer, since the solver may be watching, and may sit the task again."""
    grade = attempt.grade
    assert grade
    verdict = "NOT FULLY GRADED" if grade.ungraded else "PASS" if grade.strict else "FAIL"
    print(f"{verdict}, partial credit {grade.partial:.0%}. {grade.unreadable or ''}".strip())
    print(f"Log: {log.location}")
    if grade.ungraded:
        raise TieoutError(f"{len(grade.ungraded)} checks are ungraded. Run `tieout regrade` on the log.")
