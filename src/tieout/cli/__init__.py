"""The `tieout` command. Each command imports its engine when it runs, so that `--help` stays quick."""

import sys
from functools import cache
from typing import TYPE_CHECKING

from tieout.errors import InputError, TieoutError

if TYPE_CHECKING:
    import typer

__all__ = ["main"]


@cache
def _app() -> "typer.Typer":
    import typer

    from tieout.cli import (
        compare,
        cost,
        demo,
        engagements,
        finrca,
        gate,
        grade,
        importing,
        regrade,
        reports,
        sandbox,
        sitting,
        tasks,
    )

    app = typer.Typer(
        help="Measure AI agents on audit fieldwork.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for commands in (
        demo,
        tasks,
        importing,
        engagements,
        grade,
        regrade,
        sitting,
        reports,
        compare,
        gate,
        cost,
        finrca,
        sandbox,
    ):
        app.add_typer(commands.app)
    return app


def __getattr__(name: str) -> "typer.Typer":
    """`tieout.cli.app`, built on first use."""
    if name != "app":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _app()


def main() -> None:
    words = sys.argv[1:]
    try:
        if words[:1] == ["desk"] and len(words) > 2 and "--help" not in words:
            from tieout.cli.desk import call

            sys.exit(call(*words[1:]))
        _app()(prog_name="tieout")
    except (TieoutError, OSError) as error:
        print(f"tieout: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError | OSError) else 1)
