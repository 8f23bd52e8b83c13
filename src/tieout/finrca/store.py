"""Generated ledgers and embeddings share the engagements' cache, with its size cap and `tieout cache clear`."""

from collections.abc import Callable
from pathlib import Path


def stored(name: str, write: Callable[[Path], object]) -> Path:
    """The entry's folder, which `write` fills where it is absent."""
    from tieout.engagements.cache import fetch

    def fill(folder: Path) -> None:
        write(folder)

    return fetch(f"finrca-{name}", fill)
