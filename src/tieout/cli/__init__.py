"""The `tieout` command. Each command imports its engine when it runs, so that `--help` stays quick."""

import sys

import typer

from tieout.cli import demo, engagements, finrca, grade, reports, sandbox, sitting, tasks
from tieout.errors import InputError, TieoutError

__all__ = ["main"]

app = typer.Typer(
    help="Measure AI agents on audit fieldwork.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for commands in (demo, tasks, engagements, grade, sitting, reports, finrca, sandbox):
    app.add_typer(commands.app)


def main() -> None:
    try:
        app(prog_name="tieout")
    except (TieoutError, OSError) as error:
        print(f"tieout: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError | OSError) else 1)
