"""In every sandbox the agent can save its workbook, in place or by renaming, and that one is graded."""

import base64
import os
import subprocess
import tempfile
from pathlib import Path

import pytest
from inspect_ai.solver import solver
from inspect_ai.util import ExecResult, sandbox

from tests.harness import shop
from tieout.harness.sandboxes import desk

IN_PLACE = "base64 -d > workpaper.xlsx"
BY_RENAMING = "cp workpaper.xlsx draft && mv -f draft workpaper.xlsx"
"""As LibreOffice saves."""


@pytest.mark.parametrize("provider", ["local", "bubblewrap", "docker", "k8s"], indirect=True)
def test_the_agent_can_save_its_workbook(provider, content, right, tmp_path):
    @solver
    def saves():
        async def solve(state, generate):
            done = await sandbox().exec(["sh", "-c", f"{IN_PLACE} && {BY_RENAMING}"], base64.b64encode(right))
            assert done.success, done.stderr
            return state

        return solve

    log = shop.run(content, tmp_path, arguments={"sandbox": provider}, solver=saves())
    assert log.status == "success", log.samples[0].error
    assert [score.value["strict"] for score in log.samples[0].scores.values()] == [1]


class Pod:
    """A pod's users with no cluster: root writes files, and the agent runs commands in a sticky folder."""

    def __init__(self, folder):
        self.folder = folder
        folder.chmod(0o1777)

    def as_type(self, _):
        raise TypeError

    async def write_file(self, file, contents):
        (self.folder / file).write_bytes(contents)

    async def exec(self, cmd, input=b"", timeout=None):
        done = subprocess.run(cmd, input=input, cwd=self.folder, user=65534, group=65534, capture_output=True)
        return ExecResult(not done.returncode, done.returncode, done.stdout.decode(), done.stderr.decode())


@pytest.mark.anyio
@pytest.mark.skipif(os.geteuid() != 0, reason="only root can be two users")
async def test_the_workbook_is_the_agents_where_files_are_written_as_root(monkeypatch):
    with tempfile.TemporaryDirectory() as folder:
        pod = Pod(Path(folder))
        monkeypatch.setattr(desk, "sandbox", lambda: pod)
        await desk.put({"workpaper.xlsx": b"\0blank"})
        assert await desk.take("workpaper.xlsx", 100) == b"\0blank"
        done = await pod.exec(["sh", "-c", f"{IN_PLACE} && {BY_RENAMING}"], base64.b64encode(b"filled"))
        assert done.success, done.stderr
        assert await desk.take("workpaper.xlsx", 100) == b"filled"
