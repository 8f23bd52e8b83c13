"""The package as it is installed away from a checkout. Building it needs a package index."""

import os
import subprocess
import sys
import sysconfig
import venv

import pytest

from tieout.content import BUILT_IN

PIP = [sys.executable, "-m", "pip", "--quiet"]


@pytest.mark.proof
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_runs_from_an_installed_copy(source, tmp_path):
    requirement = f"git+{BUILT_IN.as_uri()}"
    if source == "wheel":
        subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", tmp_path, BUILT_IN], check=True)
        (requirement,) = tmp_path.glob("*.whl")
    # A new environment that borrows this one's dependencies, so that only tieout is installed.
    venv.create(home := tmp_path / "venv", symlinks=True)
    (site,) = home.glob("lib/*/site-packages")
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    python, settings = home / "bin" / "python", os.environ | {"PYTHONPATH": ""}
    subprocess.run(
        [*PIP, "--python", python, "install", "--no-deps", "--ignore-installed", requirement],
        env=settings,
        check=True,
    )
    done = subprocess.run(
        [home / "bin" / "tieout", "demo"], cwd=tmp_path, env=settings, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert (site / "tieout" / "_content" / "tasks" / "cash.yaml").is_file()
    assert (tmp_path / "tieout-demo" / "leaderboard" / "index.html").is_file()
