"""List, hash and write whole folders without losing anyone's files."""

import hashlib
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tieout.content import is_litter
from tieout.errors import InputError

_TEXT = {".csv", ".json", ".md", ".txt"}


def files_under(folder: Path) -> list[str]:
    """Sorted relative paths with forward slashes, leaving out what Office and macOS leave behind."""
    found = []
    for path in folder.rglob("*"):
        if path.is_symlink():  # it could hand an agent the facts, or any file of this machine
            raise InputError(f"{path} is a link. Put a copy of the file in its place.")
        if path.is_file() and not is_litter(path):
            found.append(path.relative_to(folder).as_posix())
    return sorted(found)


def digest(folder: Path, but: str = "") -> str:
    """A hash of the files' names and bytes that the line endings of text files do not change."""
    whole = hashlib.sha256()
    for name in files_under(folder):
        if name != but:
            data = (folder / name).read_bytes()
            if Path(name).suffix.lower() in _TEXT:
                data = data.replace(b"\r\n", b"\n")
            whole.update(f"{name}\0{len(data)}\0".encode() + data)
    return whole.hexdigest()


def is_vacant(out: Path) -> bool:
    return not out.exists() or (out.is_dir() and all(is_litter(path) for path in out.iterdir()))


@contextmanager
def staged(out: Path) -> Iterator[Path]:
    """An empty folder that takes the place of `out` in one step, unless the block raises."""
    out = out.resolve()
    if Path.cwd().is_relative_to(out):
        raise InputError(f"{out} holds the current folder and cannot be replaced. Name a new folder.")
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{out.name}.", suffix=".partial", dir=out.parent) as scratch:
        new = Path(scratch, "new")
        new.mkdir()
        yield new
        if out.exists():
            out.rename(Path(scratch, "old"))
        new.rename(out)
