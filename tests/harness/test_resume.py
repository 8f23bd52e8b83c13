import os
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest
from inspect_ai import eval_retry
from inspect_ai.log import list_eval_logs, read_eval_log

from tests.harness import shop
from tieout.errors import InputError
from tieout.harness import salvage
from tieout.harness.record import read_run

# Each attempt writes its epoch in a diary. Until `go` exists, the fourth never ends.
SOLVER = """
import anyio
from pathlib import Path
from inspect_ai.solver import solver

@solver
def diarist():
    async def solve(state, generate):
        with Path("diary").open("a") as diary:
            print(state.epoch, file=diary)
        if state.epoch == 4 and not Path("go").exists():
            await anyio.sleep(2)
            Path("stuck").touch()
            await anyio.sleep(120)
        return state
    return solve
"""


def test_a_run_killed_halfway_with_its_log_cut_resumes_without_repeating_or_losing_a_sample(
    content, tmp_path
):
    (tmp_path / "diarist.py").write_text(SOLVER)
    command = [
        *(sys.executable, "-m", "inspect_ai._cli.main", "eval-set", "tieout/workpapers", "--log-dir", "logs"),
        *("--model", "scripted/blank", "--solver", "diarist.py", "--epochs", "6", "--max-samples", "1"),
        *("-T", f"content={content}", "-T", "tasks=vouchers", "-T", "sandbox=local", "--display", "none"),
        *("--log-buffer", "1"),
    ]
    place = {"cwd": tmp_path, "env": os.environ | {"XDG_DATA_HOME": str(tmp_path), "TMPDIR": str(tmp_path)}}
    with subprocess.Popen(command, **place) as first:
        deadline = time.monotonic() + 120
        while not (tmp_path / "stuck").exists() and first.poll() is None and time.monotonic() < deadline:
            time.sleep(0.1)
        first.send_signal(signal.SIGKILL)
    (tmp_path / "go").touch()
    (killed,) = (tmp_path / "logs").glob("*.eval")
    killed.write_bytes(killed.read_bytes()[:-30])
    subprocess.run(command, check=True, timeout=120, **place)

    assert sorted((tmp_path / "diary").read_text().split()) == ["1", "2", "3", "4", "4", "5", "6"]
    (log,) = [
        log for log in map(read_eval_log, list_eval_logs(str(tmp_path / "logs"))) if log.status == "success"
    ]
    assert [sample.epoch for sample in log.samples if sample.scores] == [1, 2, 3, 4, 5, 6]
    assert shop.metrics(log)["pass^6"] == 0


def test_a_cut_log_keeps_its_whole_attempts_and_the_file_as_it_was_found(content, tmp_path):
    file = Path(shop.run(content, tmp_path, epochs=3, max_samples=1).location)
    whole = file.read_bytes()
    with zipfile.ZipFile(file) as archive:
        last = max(
            entry.header_offset for entry in archive.infolist() if entry.filename.startswith("samples/")
        )
    file.write_bytes(cut := whole[: last + 200])
    salvage.mend(tmp_path)
    assert [sample.epoch for sample in read_eval_log(file).samples] == [1, 2]
    assert Path(f"{file}.damaged").read_bytes() == cut

    file.write_bytes(whole[:100])
    with pytest.raises(InputError, match="Run the same command again"):
        salvage.mend(tmp_path)
    assert not list_eval_logs(str(tmp_path))


def test_a_changed_key_is_another_exam_and_cannot_be_resumed(tmp_path, monkeypatch):
    content = shop.write(tmp_path / "content")
    with monkeypatch.context() as patch:
        patch.setattr("tieout.harness.scripted._bash", lambda command: 1 / 0)
        failed = shop.run(content, tmp_path / "logs")
    assert failed.status == "error"

    rubric = content / "rubrics" / "vouchers.yaml"
    rubric.write_text(shop.RUBRIC.replace("Overstated by: 90", "Overstated by: 91"))
    changed = shop.run(content, tmp_path / "other")
    assert read_run(changed).fingerprint != read_run(failed).fingerprint
    assert changed.eval.task_version != failed.eval.task_version  # which is what `eval-set` goes by
    (refused,) = eval_retry(failed, log_dir=str(tmp_path / "logs"), display="none")
    assert "cannot be resumed" in refused.error.message
    assert not any(sample.scores for sample in refused.samples)

    rubric.write_bytes(shop.RUBRIC.replace("\n", "\r\n").encode())
    assert eval_retry(failed, log_dir=str(tmp_path / "logs"), display="none")[0].status == "success"
