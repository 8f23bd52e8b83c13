"""What a cached folder held when it was made, so that one damaged since is not used."""

import os
import zlib
from functools import lru_cache
from pathlib import Path

from tieout.content import is_litter


def seal(folder: Path, *, sizes_only: bool = False) -> bytes:
    """A line for each file, with its size and a checksum. `sizes_only` is for a folder too large to read."""
    lines = []
    start = len(str(folder)) + 1
    for parent, _, names in os.walk(folder):
        for name in names:
            if not is_litter(name):
                status = os.lstat(path := f"{parent}{os.sep}{name}")
                checksum = 0 if sizes_only else _checksum(path, status.st_size, status.st_mtime_ns)
                lines.append(os.fsencode(f"{path[start:]}\t{status.st_size}\t{checksum}\n"))
    return b"".join(sorted(lines))


def damage(folder: Path, kept: Path, *, sizes_only: bool = False) -> str | None:
    """How the folder differs from the seal in the file `kept`, if it does."""
    try:
        changed = set(kept.read_bytes().splitlines()) ^ set(seal(folder, sizes_only=sizes_only).splitlines())
    except OSError as error:
        return f"{error.filename} cannot be read"
    name = min(changed, default=b"").partition(b"\t")[0].decode(errors="replace")
    return f"{name} has changed" if changed else None


@lru_cache(maxsize=50_000)
def _checksum(path: str, size: int, modified: int) -> int:
    """A process reads a file once, and again only if its size or time changes."""
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123 (a Path for each file would double the time)
        return zlib.crc32(file.read())
