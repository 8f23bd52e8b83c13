import os
import shutil
import subprocess
import sys
import threading

import pytest

from tieout import engagements
from tieout.content import BUILT_IN
from tieout.engagements import cache, pins
from tieout.engagements.folders import digest
from tieout.engagements.generation import Recipe
from tieout.engagements.spec import FIELD
from tieout.errors import InputError


def test_the_exam_is_the_pinned_one(engagement):
    assert pins.shipped()[engagement.name] == engagement.fingerprint, (
        "If the change is deliberate, run: tieout pin"
    )


@pytest.mark.standard
def test_all_twelve_are_pinned():
    assert {
        name: engagements.resolve(name, BUILT_IN).fingerprint for name in (*engagements.STANDARD, *FIELD)
    } == pins.shipped()


@pytest.mark.standard
def test_the_bytes_do_not_depend_on_time_zone_locale_or_hash_seed(engagement, tmp_path):
    elsewhere = os.environ | {
        "TZ": "Pacific/Kiritimati",
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONHASHSEED": "4242",
    }
    subprocess.run(
        [sys.executable, "-m", "tieout", "generate", engagement.name, "--out", tmp_path / "out"],
        env=elsewhere,
        check=True,
    )
    assert digest(tmp_path / "out") == digest(engagement.folder)


def test_a_changed_standard_engagement_is_warned_of(staffing, monkeypatch, caplog):
    monkeypatch.setattr(pins, "shipped", lambda: {"staffing-1": "other"})
    engagements.resolve("staffing-1", BUILT_IN)
    assert "not comparable" in caplog.text


@pytest.fixture
def copied(staffing, monkeypatch):
    """Generation is replaced by a copy, since these tests are about the folder."""
    monkeypatch.setattr(
        Recipe, "write", lambda recipe, folder: shutil.copytree(staffing.folder, folder, dirs_exist_ok=True)
    )


@pytest.mark.usefixtures("copied")
def test_only_a_folder_just_as_tieout_wrote_it_is_replaced(tmp_path):
    out = tmp_path / "out"
    for _ in range(2):
        engagements.generate("staffing-1", out, BUILT_IN)
    (out / "binder" / "my notes.txt").write_text("Keep me")
    with pytest.raises(InputError, match="did not write"):
        engagements.generate("staffing-1", out, BUILT_IN)
    assert (out / "binder" / "my notes.txt").read_text() == "Keep me"


def test_an_interrupted_generation_leaves_nothing(tmp_path, monkeypatch):
    def interrupted(recipe, folder):
        (folder / "half").write_text("written")
        raise KeyboardInterrupt

    monkeypatch.setattr(Recipe, "write", interrupted)
    monkeypatch.setenv("TIEOUT_CACHE", str(tmp_path / "cache"))
    for attempt in (
        lambda: engagements.generate("staffing:5", tmp_path / "out"),
        lambda: engagements.resolve("staffing:5"),
    ):
        with pytest.raises(KeyboardInterrupt):
            attempt()
    assert not list(tmp_path.rglob("half"))
    assert not (tmp_path / "out").exists()


def test_concurrent_users_write_an_entry_once(tmp_path, monkeypatch):
    monkeypatch.setenv("TIEOUT_CACHE", str(tmp_path))
    written, seen = [], []

    def write(folder):
        written.append(folder)
        for number in range(200):
            (folder / str(number)).write_text("x")

    threads = [
        threading.Thread(target=lambda: seen.append(len(list(cache.fetch("key", write).iterdir()))))
        for _ in range(4)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (len(written), seen) == (1, [200] * 4)


def test_the_cache_drops_its_oldest_unused_entries(tmp_path):
    script = (
        "import sys; from tieout.engagements import cache; cache.fetch(sys.argv[1], lambda f: (f / "
        "'x').write_bytes(bytes(900_000)))"
    )
    settings = os.environ | {"TIEOUT_CACHE": str(tmp_path), "TIEOUT_CACHE_MB": "2"}
    for key in "abc":
        subprocess.run([sys.executable, "-c", script, key], env=settings, check=True)
    assert sorted(file.parent.name for file in tmp_path.rglob("x")) == ["b", "c"]


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("industry: retail\nseed: 1", "industry"),
        ("industry: staffing\nseed: 1\nscale: 21", "scale"),
        ("industry: staffing\nseed: 1\nyear_end: 2025-12-30", "last day of a month"),
        ("industry: staffing\nseed: 1\noverrides: {year_end: 2040-12-31}", "from 2015 to 2035"),
        ("industry: staffing\nseed: 1\noverrides: {year_end: 7}", "is a date"),
        ("industry: staffing\nseed: 1\npriors: absent.yaml", "absent.yaml"),
        ("industry: staffing\nsead: 1", "seed"),
    ],
)
def test_a_bad_spec_is_refused(spec, message, write):
    with pytest.raises(InputError, match=message):
        engagements.resolve(write("mine.yaml", spec))
