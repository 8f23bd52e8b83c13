"""The bubblewrap command line: what the agent can see, and nothing else."""

import os
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from pydantic import BaseModel, Field

import tieout
from tieout.content import BUILT_IN
from tieout.harness.sandboxes import tools

WORK = "/work"
INSTALLS = "/var/tmp"
"""Where Inspect puts its agent bridge, and inspect_swe a command-line agent."""
PYTHON = "/opt/tools/bin/python3"
MB = 2**20
_NOBODY = "65534"
_SYSTEM = (
    *(f"/usr/{name}" for name in ("bin", "sbin", "lib", "lib64", "libexec", "share")),
    *("/bin", "/sbin", "/lib", "/lib64", "/var/lib/libreoffice"),
    *(f"/etc/{name}" for name in ("alternatives", "fonts", "ld.so.cache", "libreoffice", "os-release")),
)
_ENVIRONMENT = {
    "PATH": "/opt/tools/bin:/usr/bin:/bin",
    "PYTHONPATH": "/opt/tools/packages",
    "LD_LIBRARY_PATH": "/opt/tools/libpython",
    "HOME": "/tmp",
    "LANG": "C.UTF-8",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
_NAMESPACES = (
    *("--unshare-all", "--unshare-user", "--disable-userns", "--uid", "1000", "--gid", "1000"),
    *("--hostname", "sandbox", "--cap-drop", "ALL", "--new-session", "--as-pid-1", "--clearenv"),
)


class Caps(BaseModel, frozen=True):
    memory_mb: int = Field(2048, gt=0, description="For all of the agent's processes together.")
    processes: int = Field(256, gt=1, description="Threads count too.")
    disk_mb: int = Field(512, gt=0, description="For each of the working folder, /tmp and /var/tmp.")


def command(binder: Path, caps: Caps, program: list[str]) -> list[str]:
    launcher, (toolbox, documents) = _launcher([tools.toolbox(), binder])
    disk = str(caps.disk_mb * MB)
    return [
        *launcher,
        *_NAMESPACES,
        *_system(),
        *(word for name, value in _ENVIRONMENT.items() for word in ("--setenv", name, value)),
        *("--ro-bind", toolbox, "/opt/tools"),
        *(
            w
            for name in ("passwd", "group", "hosts")
            for w in ("--ro-bind", f"{toolbox}/{name}", f"/etc/{name}")
        ),
        *(
            "--proc",
            "/proc",
            "--dev",
            "/dev",
            "--size",
            str(min(caps.disk_mb, 64) * MB),
            "--tmpfs",
            "/dev/shm",
        ),
        *("--size", disk, "--tmpfs", "/tmp", "--size", disk, "--tmpfs", WORK),
        *("--size", disk, "--perms", "1777", "--tmpfs", INSTALLS),
        *("--ro-bind", documents, f"{WORK}/binder"),
        *("--remount-ro", "/dev", "--remount-ro", "/", "--chdir", WORK),
        *program,
    ]


@cache
def problem() -> str | None:
    """Why bubblewrap cannot be used here, and the cure."""
    if sys.platform != "linux":
        return "bubblewrap runs only on Linux"
    if not shutil.which("bwrap"):
        return "bubblewrap is not installed (apt install bubblewrap)"
    trial = [*_launcher([])[0], *_NAMESPACES, *_system(), "--proc", "/proc", "/bin/true"]
    done = subprocess.run(trial, capture_output=True, text=True, check=False)
    if done.returncode:
        return f"bubblewrap does not start ({done.stderr.strip()}); it needs version 0.8 and user namespaces"
    return None


@cache
def host_programs() -> dict[str, str]:
    """The version of each listed program that the agent would find."""
    found = {}
    for name in tools.programs():
        if path := shutil.which(name, path="/usr/bin:/bin"):
            flag = "-v" if name in ("pdftotext", "unzip") else "--version"
            said = subprocess.run([path, flag], capture_output=True, text=True, check=False)
            version = re.search(r"\d+(\.\d+)+", said.stdout + said.stderr)
            found[name] = version[0] if version else "unknown"
    return found


def _launcher(folders: list[Path]) -> tuple[list[str], list[str]]:
    """The command that starts bubblewrap, and where it finds each folder.

    A sandbox that root starts is still root to the kernel, which exempts it from the process cap. So root
    first becomes nobody, in a view of the host where nobody can reach the folders.
    """
    bwrap = shutil.which("bwrap") or "bwrap"
    if os.geteuid():
        return [bwrap], [str(folder) for folder in folders]
    places = [f"/tmp/{number}" for number in range(len(folders))]
    binds = [
        w for folder, place in zip(folders, places, strict=True) for w in ("--ro-bind", str(folder), place)
    ]
    # bubblewrap builds the new root under /tmp, and finds its sources in the old one.
    return [
        *(bwrap, "--dev-bind", "/", "/", "--tmpfs", "/tmp", *binds, "--chdir", "/"),
        *("setpriv", "--reuid", _NOBODY, "--regid", _NOBODY, "--clear-groups", bwrap),
    ], places


@cache
def _system() -> list[str]:
    """The host's programs, read-only, less any part that holds tieout or its keys."""
    words = []
    for path in map(Path, _SYSTEM):
        if path.is_symlink() and path.is_dir():
            words += ["--symlink", str(path.readlink()), str(path)]
        elif path.exists():
            words += ["--ro-bind", str(path), str(path)]
    for ours in (BUILT_IN, Path(tieout.__file__).resolve().parent, tools.cache().parent):
        if ours.exists() and any(ours.is_relative_to(shown) for shown in _SYSTEM):
            words += ["--tmpfs", str(ours), "--remount-ro", str(ours)]
    return words
