"""Generated ledgers and embeddings share the engagements' cache, its size cap and `tieout cache clear`."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from tieout.engagements.cache import fetch
from tieout.engagements.folders import is_vacant, staged
from tieout.errors import InputError


def stored(name: str, write: Callable[[Path], object]) -> Path:
    """The entry's folder, which `write` fills where it is absent."""

    def fill(folder: Path) -> None:
        write(folder)

    return fetch(f"finrca-{name}", fill)


def new_folder(out: Path) -> AbstractContextManager[Path]:
    """A folder to fill, which appears at `out` whole or not at all."""
    if not is_vacant(out):
        raise InputError(f"{out} already holds files. Name a new or empty folder.")
    return staged(out)
