import os
import shutil

import pytest

from tieout.engagements import cache, seals


@pytest.fixture
def fetch(tmp_path, monkeypatch):
    monkeypatch.setenv("TIEOUT_CACHE", str(tmp_path))

    def write(folder):
        fetch.writes += 1
        (folder / "binder").mkdir()
        (folder / "binder" / "invoice.pdf").write_bytes(b"%PDF 1,250.00")

    def fetch():
        return cache.fetch("key", write) / "binder" / "invoice.pdf"

    fetch.writes = 0
    return fetch


def zeroed_by_a_crash(file):
    """The size and the time are as they were, and the next to look is a new process."""
    before = file.stat()
    file.write_bytes(bytes(before.st_size))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    seals._checksum.cache_clear()


@pytest.mark.parametrize(
    "harm",
    [
        lambda file: file.write_bytes(b""),
        lambda file: file.unlink(),
        lambda file: shutil.rmtree(file.parent),
        lambda file: file.with_name("notes.txt").write_text("the answers"),
        lambda file: (cache.location() / "seals" / "key").write_bytes(b"\xff"),
        zeroed_by_a_crash,
    ],
)
def test_a_damaged_entry_is_made_again(harm, fetch, caplog):
    harm(fetch())
    file = fetch()
    assert [(each.name, each.read_bytes()) for each in file.parent.iterdir()] == [
        ("invoice.pdf", b"%PDF 1,250.00")
    ]
    assert "is damaged" in caplog.text
    fetch()
    assert fetch.writes == 2


def test_an_entry_that_was_only_browsed_or_restored_is_kept(fetch):
    file = fetch()
    file.with_name(".DS_Store").write_bytes(b"view")
    os.utime(file, (0, 0))
    assert fetch() == file and fetch.writes == 1


def test_an_entry_with_no_seal_is_not_trusted(fetch):
    fetch().write_bytes(b"")
    (cache.location() / "seals" / "key").unlink()
    assert fetch().read_bytes() == b"%PDF 1,250.00"
