"""Generated engagements, kept under the user's cache folder.

An entry appears in one rename, and is made again if it no longer matches its seal. A process that uses one
holds a lease: a locked file, which the system unlocks however the process ends. Only entries with no live
lease are dropped.
"""

import logging
import os
import shutil
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import platformdirs
from filelock import BaseFileLock, FileLock, Timeout

from tieout.engagements import seals
from tieout.errors import InputError

DEFAULT_CAP_MB = 2000
_leases: dict[Path, BaseFileLock] = {}
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Cleared:
    dropped: int
    in_use: int
    megabytes: float


def location() -> Path:
    base = os.environ.get("TIEOUT_CACHE") or platformdirs.user_cache_dir("tieout")
    return Path(base).resolve() / "generated-engagements"


def fetch(key: str, write: Callable[[Path], None]) -> Path:
    """The entry's folder, which `write` fills if it is absent or damaged. It lasts as long as the process."""
    root, cap = location(), _cap()
    entry, seal = root / "entries" / key, root / "seals" / key
    with _index(root):
        if entry not in _leases:
            lease = FileLock(root / "leases" / f"{key}.{uuid.uuid4().hex}", thread_local=False)
            lease.acquire()
            _leases[entry] = lease
        _forget_dead_leases(root, key)
    with FileLock(root / "writers" / key):
        if entry.exists() and seal.exists():
            if not (damage := seals.damage(entry, seal)):
                os.utime(entry)
                return entry
            _log.warning("The cached %s is damaged (%s), so it is being made again.", entry, damage)
        partial = root / "partial" / key
        shutil.rmtree(partial, ignore_errors=True)
        (new := partial / "new").mkdir(parents=True)
        try:
            write(new)
            seal.write_bytes(seals.seal(new))
            with _index(root):  # a trim must not find it gone
                if entry.exists():
                    entry.rename(partial / "old")
                new.rename(entry)
        finally:
            shutil.rmtree(partial, ignore_errors=True)
    _trim(root, cap)
    return entry


def clear() -> Cleared:
    """Drop every entry that no process is using."""
    return _trim(location(), 0)


def _cap() -> float:
    stated = os.environ.get("TIEOUT_CACHE_MB") or str(DEFAULT_CAP_MB)
    if not stated.isdecimal():
        raise InputError(f"TIEOUT_CACHE_MB is {stated!r}. Set it to a whole number of megabytes.")
    return int(stated) * 1e6


def _index(root: Path) -> BaseFileLock:
    """Held to take a lease or to drop an entry, so that the two never cross."""
    for part in ("entries", "leases", "partial", "seals", "writers"):
        (root / part).mkdir(parents=True, exist_ok=True)
    return FileLock(root / "index.lock")


def _forget_dead_leases(root: Path, key: str = "*") -> set[str]:
    """Returns the keys that are still leased."""
    leased = set()
    for path in (root / "leases").glob(f"{key}.*"):
        try:
            with FileLock(path, blocking=False):
                pass
        except Timeout:
            leased.add(path.stem)
        else:
            path.unlink(missing_ok=True)
    return leased


def _trim(root: Path, cap: float) -> Cleared:
    with _index(root):
        leased = _forget_dead_leases(root)
        entries = sorted((root / "entries").iterdir(), key=lambda entry: entry.stat().st_mtime_ns)
        sizes = {entry: sum(f.stat().st_size for f in entry.rglob("*") if f.is_file()) for entry in entries}
        held, dropped = sum(sizes.values()), []
        for entry in entries:
            if (held > cap or not cap) and entry.name not in leased:
                entry.rename(root / "partial" / f"{entry.name}.{uuid.uuid4().hex}")  # never half deleted
                (root / "seals" / entry.name).unlink(missing_ok=True)
                held -= sizes[entry]
                dropped.append(entry)
        for path in (root / "partial").iterdir():
            if path.name not in leased:
                shutil.rmtree(path)
        for path in (root / "writers").iterdir():
            if path.name not in leased:
                path.unlink()
    return Cleared(len(dropped), len(entries) - len(dropped), sum(sizes[entry] for entry in dropped) / 1e6)
