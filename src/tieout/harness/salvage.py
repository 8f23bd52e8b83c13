"""A log that a full disk or a broken copy cut short is mended, so that `inspect eval-set` can resume it."""

import io
import logging
import shutil
import struct
import zipfile
from collections.abc import Iterator
from pathlib import Path

import click
from inspect_ai.log import list_eval_logs

from tieout.content import is_litter
from tieout.errors import InputError

_LOCAL_HEADER = struct.Struct("<4s5H3L2H")
_SIZES_FOLLOW, _ZIP64 = 0x08, 0xFFFFFFFF
_START = "_journal/start.json"
_log = logging.getLogger(__name__)


def before_resuming() -> None:
    """Inspect builds a task before it reads the logs, but only its command line says where they are."""
    command = click.get_current_context(silent=True)
    if command and command.command.name == "eval-set" and Path(command.params["log_dir"]).is_dir():
        mend(Path(command.params["log_dir"]))


def mend(folder: Path) -> None:
    """Each cut log keeps the attempts that it holds whole. The file as it was found is kept beside it."""
    listed = {Path(log.name).name for log in list_eval_logs(str(folder), formats=["eval"])}
    lost = []
    for file in sorted(folder.rglob("*.eval")):
        if file.name not in listed or is_litter(file) or zipfile.is_zipfile(file):
            continue
        kept = file.with_name(f"{file.name}.damaged")
        shutil.copyfile(file, kept)
        if archive := _with_a_directory(file.read_bytes()):
            file.write_bytes(archive)
            _log.warning(
                "%s was cut short. Its whole attempts are kept, and the rest start afresh.", file.name
            )
        else:
            file.unlink()
            lost.append(kept.name)
    if lost:  # Inspect has listed them already, and would look for them
        raise InputError(
            f"A log was cut short before its first attempt, and is set aside as {', '.join(lost)}. "
            "Run the same command again."
        )


def _with_a_directory(cut: bytes) -> bytes | None:
    """A zip file's directory comes last, but each entry has a header of its own to rebuild it from."""
    entries = list(_whole_entries(cut))
    if not any(entry.filename in (_START, "header.json") for entry, _ in entries):
        return None
    mended = io.BytesIO(cut[: entries[-1][1]])
    with zipfile.ZipFile(mended, "a") as archive:
        archive.filelist += [entry for entry, _ in entries]
    return mended.getvalue()


def _whole_entries(cut: bytes) -> Iterator[tuple[zipfile.ZipInfo, int]]:
    """Each with the offset at which it ends."""
    start = 0
    while (name_at := start + _LOCAL_HEADER.size) <= len(cut):
        mark, _, flags, method, _, _, crc, packed, size, name, extra = _LOCAL_HEADER.unpack_from(cut, start)
        data_at = name_at + name + extra
        if mark != b"PK\x03\x04" or flags & _SIZES_FOLLOW or data_at > len(cut):
            return
        if packed == _ZIP64:
            size, packed = struct.unpack_from("<2Q", cut, name_at + name + 4)
        if data_at + packed > len(cut):
            return
        entry = zipfile.ZipInfo(cut[name_at : name_at + name].decode())
        entry.header_offset, entry.compress_type, entry.CRC = start, method, crc
        entry.compress_size, entry.file_size = packed, size
        start = data_at + packed
        yield entry, start
