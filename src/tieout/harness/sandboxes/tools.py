"""The pinned list of what the agent has, and bubblewrap's own Python built from it."""

import functools
import hashlib
import logging
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

import platformdirs
from filelock import FileLock

from tieout.content import BUILT_IN
from tieout.engagements import seals
from tieout.errors import TieoutError

FOLDER = BUILT_IN / "sandbox"
_LAYOUT = 2
_NOT_COPIED = (
    "site-packages",
    "dist-packages",
    "test",
    "config-*",
    "idlelib",
    "sitecustomize.py",
    "*.opt-?.pyc",
)
_log = logging.getLogger(__name__)


def packages() -> dict[str, str]:
    """Each Python package's version."""
    return dict(line.split("==") for line in _lines("tools.txt"))


def programs() -> dict[str, str]:
    """Each command's Debian package."""
    return dict(line.split() for line in _lines("programs.txt"))


def cache() -> Path:
    return Path(os.environ.get("TIEOUT_CACHE") or platformdirs.user_cache_dir("tieout")).resolve() / "sandbox"


def toolbox() -> Path:
    """A Python that holds the pinned packages and nothing else, built on first use.

    The host's own cannot be shown to the agent, as tieout is installed in it.
    """
    made_of = repr((_LAYOUT, sys.version, sys.base_prefix, platform.machine(), packages()))
    return _built(cache() / f"tools-{hashlib.sha256(made_of.encode()).hexdigest()[:12]}")


@functools.cache
def _built(folder: Path) -> Path:
    """Checked once in a process: an agent whose pandas is broken would be blamed for it."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    seal, partial = folder.with_suffix(".seal"), folder.with_suffix(".partial")
    with FileLock(folder.with_suffix(".lock")):
        if folder.is_dir():
            if not (damage := seals.damage(folder, seal, sizes_only=True)):
                return folder
            _log.warning("The sandbox's Python is damaged (%s), so it is being built again.", damage)
            shutil.rmtree(folder)
        _log.info("Building the sandbox's Python")
        shutil.rmtree(partial, ignore_errors=True)
        _copy_python(partial)
        _install_packages(partial / "packages")
        _finish(partial)
        seal.write_bytes(seals.seal(partial, sizes_only=True))
        partial.rename(folder)
    return folder


def share(source: str | Path, target: str | Path) -> None:
    """Put a file where a sandbox's user, who may not be its owner, can read it."""
    source, target = Path(source), Path(target)
    source = source.resolve() if source.is_symlink() else source
    if source.stat().st_mode & 0o004:
        try:
            return target.hardlink_to(source)
        except OSError:
            pass  # another file system, or someone else's file
    shutil.copy2(source, target)
    target.chmod(0o755)


def _lines(name: str) -> list[str]:
    lines = (FOLDER / name).read_text(encoding="utf-8").splitlines()
    return [line.strip() for line in lines if line.strip() and not line.startswith("#")]


def _copy_python(folder: Path) -> None:
    base, library = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    shutil.copytree(
        library,
        folder / sys.platlibdir / library.name,
        ignore=shutil.ignore_patterns(*_NOT_COPIED),
        copy_function=share,
        ignore_dangling_symlinks=True,
    )
    for part in ("bin", "lib", "libpython", "packages"):
        (folder / part).mkdir(exist_ok=True)
    share(sys.executable, folder / "bin" / "python3")
    (folder / "bin" / "python").symlink_to("python3")
    if base != Path("/usr"):
        for shared in filter(Path.is_file, (base / "lib").glob("*.so*")):
            share(
                shared, folder / ("libpython" if shared.name.startswith("libpython") else "lib") / shared.name
            )


def _install_packages(target: Path) -> None:
    """A pinned version that the host has is taken from there, so `make setup` is the only download."""
    wanted = [
        f"{name}=={version}" for name, version in packages().items() if not _take(name, version, target)
    ]
    if wanted:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", str(target)]
        done = subprocess.run([*pip, *wanted], capture_output=True, text=True, check=False)
        if done.returncode:
            raise TieoutError(
                f"pip could not fetch the sandbox's tools: {done.stderr.strip().splitlines()[-1]}\n"
                f"Install them beside tieout, with `pip install -r {FOLDER / 'tools.txt'}`, and try again."
            )


def _take(name: str, version: str, target: Path) -> bool:
    found = next((each for each in metadata.distributions(name=name) if each.version == version), None)
    if found is None or not found.files:
        return False
    for file in found.files:
        if not {"..", "tests"} & set(file.parts) and Path(file.locate()).is_file():
            (target / file).parent.mkdir(parents=True, exist_ok=True)
            share(Path(file.locate()), target / file)
    return True


def _finish(folder: Path) -> None:
    # The sandbox cannot write here, so what is not compiled now is compiled at every import.
    compile_all = [sys.executable, "-m", "compileall", "-qq", "-s", str(folder), "-p", "/opt/tools"]
    subprocess.run([*compile_all, str(folder / "packages")], check=False)
    (folder / "passwd").write_text("root:x:0:0::/:/bin/false\nagent:x:1000:1000::/tmp:/bin/bash\n")
    (folder / "group").write_text("root:x:0:\nagent:x:1000:\n")
    (folder / "hosts").write_text("127.0.0.1 localhost sandbox\n")
    for path in (folder, *folder.rglob("*")):
        if path.is_dir() or not path.stat().st_mode & 0o004:
            path.chmod(0o755)
