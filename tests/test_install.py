"""The package as it is installed away from a checkout. Building it needs a package index."""

import os
import subprocess
import sys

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
    subprocess.run([*PIP, "install", "--no-deps", "--target", tmp_path / "site", requirement], check=True)
    script = "from tieout import cli, content; print(content.BUILT_IN); cli.main()"
    settings = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    done = subprocess.run(
        [sys.executable, "-c", script, "demo"], cwd=tmp_path, env=settings, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith(str(tmp_path / "site"))
    assert (tmp_path / "tieout-demo" / "leaderboard" / "index.html").is_file()
