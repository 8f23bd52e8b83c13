"""The agent's working folder, whatever the provider: documents go in, and one workbook comes out."""

import base64
import io
import os
import shutil
import stat
import sys
import tarfile
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

import anyio
from inspect_ai.util import SandboxEnvironment, SandboxUnavailableError, sandbox

from tieout.errors import TieoutError
from tieout.harness.inspect_private import LocalSandboxEnvironment
from tieout.harness.sandboxes.bubblewrap import Bubblewrap

Provider = TypeVar("Provider", bound=SandboxEnvironment)
_PIECE = 6 * 2**20
"""In base64, within Inspect's limit on a command's output."""
_READ_PIECE = """
set -o pipefail
if [ -L "$1" ]; then echo irregular
elif [ ! -e "$1" ]; then echo missing
elif [ ! -f "$1" ]; then echo irregular
else [ -r "$1" ] || chmod u+r "$1"; echo file; dd if="$1" bs="$2" skip="$3" count=1 | base64 | tr -d '\\n'
fi
"""


class NoWorkbook(Exception):
    """The agent left nothing that can be graded."""


def is_local() -> bool:
    return _as(LocalSandboxEnvironment) is not None


def environment() -> dict[str, str]:
    """In the local sandbox, `python3` has to be the one that tieout's libraries are installed in."""
    return {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"} if is_local() else {}


async def file_documents(binder: Path, documents: Sequence[str], *, whole: bool = False) -> None:
    """Add documents to the sandbox's binder. `whole` says that they are all it will ever hold."""
    if jailed := _as(Bubblewrap):
        await anyio.to_thread.run_sync(partial(jailed.file_documents, binder, documents, whole=whole))
    elif whole and (local := _as(LocalSandboxEnvironment)):
        (Path(local.directory.name) / "binder").symlink_to(binder)
    else:
        archive = await anyio.to_thread.run_sync(_archive, binder, documents)
        unpack = "mkdir -p binder && chmod 755 binder && tar -x --no-same-owner -C binder"
        try:
            done = await sandbox().exec(
                ["sh", "-c", unpack], archive, user=None if is_local() else "root", timeout=600
            )
        except (
            TimeoutError,
            SandboxUnavailableError,
        ) as error:  # from a tool, Inspect would only tell the model
            raise TieoutError(f"The sandbox stopped answering. {error}") from error
        if not done.success:
            raise TieoutError(f"The binder could not be put in the sandbox: {done.stderr.strip()}")


async def put(files: Mapping[str, bytes]) -> None:
    """Put files in the working folder, for the agent to change."""
    for name, contents in files.items():
        if _as(Bubblewrap) or is_local():
            await sandbox().write_file(name, contents)
            continue
        # Kubernetes' write_file runs as root whoever the agent is, and that root can write only what all can.
        save = 'mkdir -p "$(dirname "$1")" && cat > "$1" && chmod 666 "$1"'
        done = await sandbox().exec(["sh", "-c", save, "put", name], contents, timeout=600)
        if not done.success:
            raise TieoutError(f"{name} could not be put in the sandbox: {done.stderr.strip()}")


async def take(name: str, limit: int) -> bytes:
    """The file as the agent left it. A link is not followed, and nothing past the limit is read."""
    try:
        if jailed := _as(Bubblewrap):
            contents = await jailed.take(name, limit)
        elif local := _as(LocalSandboxEnvironment):
            contents = _take_from_folder(Path(local.directory.name) / name, limit)
        else:
            contents = await _take_in_pieces(name, limit)
    except FileNotFoundError:
        raise NoWorkbook(f"{name} is missing.") from None
    except shutil.SpecialFileError:
        raise NoWorkbook(f"{name} is a link, a folder or a device, not a workbook.") from None
    if len(contents) > limit:
        raise NoWorkbook(f"{name} is larger than {limit // 2**20} MB.")
    return contents


def _take_from_folder(path: Path, limit: int) -> bytes:
    if not stat.S_ISREG(path.lstat().st_mode):
        raise shutil.SpecialFileError
    path.chmod(0o644)
    with path.open("rb") as file:
        return file.read(limit + 1)


async def _take_in_pieces(name: str, limit: int) -> bytes:
    # Not read_file, which follows links and, on Docker, cannot see into a tmpfs.
    contents = b""
    for piece in range(limit // _PIECE + 1):
        done = await sandbox().exec(
            ["bash", "-c", _READ_PIECE, "take", name, str(_PIECE), str(piece)], timeout=300
        )
        kind, _, encoded = done.stdout.partition("\n")
        if not done.success:
            raise TieoutError(f"{name} could not be taken out of the sandbox: {done.stderr.strip()}")
        if kind != "file":
            raise FileNotFoundError if kind == "missing" else shutil.SpecialFileError
        contents += base64.b64decode(encoded)
        if len(contents) < (piece + 1) * _PIECE:
            break
    return contents


def _archive(binder: Path, documents: Sequence[str]) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for document in documents:
            contents = (binder / document).read_bytes()
            entry = tarfile.TarInfo(document)
            entry.size, entry.mode = len(contents), 0o444
            archive.addfile(entry, io.BytesIO(contents))
    return packed.getvalue()


def _as(provider: type[Provider]) -> Provider | None:
    try:
        return sandbox().as_type(provider)
    except TypeError:
        return None
