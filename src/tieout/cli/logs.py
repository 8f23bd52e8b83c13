"""What the commands that read logs share."""

import gc
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

Logs = Annotated[Path, typer.Argument(metavar="LOGS", help="A folder of Inspect logs, or one log.")]


@contextmanager
def loading() -> Iterator[None]:
    """Nearly all that is loaded is kept, so looking for garbage meanwhile only slows the start."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def name_skipped(skipped: Mapping[str, str]) -> None:
    for name, why in skipped.items():
        print(f"Skipped {name}. {why}", file=sys.stderr)
