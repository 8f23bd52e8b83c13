"""The README's commands, in order, in an empty folder."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tieout.content import BUILT_IN

PAGES = [BUILT_IN / "README.md", *sorted((BUILT_IN / "docs").glob("*.md"))]


def test_the_readmes_commands_run(tmp_path, staffing):
    blocks = re.findall(r"```sh\n(.*?)```", PAGES[0].read_text(encoding="utf-8"), re.DOTALL)
    commands = [line for block in blocks for line in block.splitlines() if not line.startswith("make ")]
    settings = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    printed = ""
    for command in commands:
        done = subprocess.run(command.split(), cwd=tmp_path, env=settings, capture_output=True, text=True)
        of_a_blank = command.startswith("tieout lint")
        assert done.returncode == (1 if of_a_blank else 0), f"{command}\n{done.stderr}"
        printed += done.stdout
    assert "1 of 1 proven" in printed
    assert "FAIL, partial credit 0%" in printed
    assert "scripted/hasty" in (tmp_path / "site" / "leaderboard.csv").read_text(encoding="utf-8")
    assert (tmp_path / "for-auditor" / "index.html").is_file()


def test_every_link_between_pages_leads_somewhere():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
