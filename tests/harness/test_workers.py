import os
import pty
import signal
import subprocess
import sys
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

import anyio
from inspect_ai.log import list_eval_logs, read_eval_log

from tests.harness import shop
from tieout.harness import workers


def test_work_is_done_elsewhere_and_here_if_the_worker_dies():
    here = os.getpid()
    assert anyio.run(workers.run, os.getpid) != here
    assert anyio.run(workers.run, lambda: "done" if os.getpid() == here else os._exit(1)) == "done"


def test_a_large_result_stays_out_of_the_pipe_where_half_of_it_would_block_the_pool(monkeypatch):
    piped, finish = [], Future.set_result
    monkeypatch.setattr(Future, "set_result", lambda future, sent: (piped.append(sent), finish(future, sent)))
    worker, text = anyio.run(workers.run, lambda: (os.getpid(), "x" * 300_000))
    assert worker != os.getpid() and len(text) == 300_000
    assert piped == [None]


def test_a_file_in_the_users_folder_stands_in_for_no_module(tmp_path):
    (folder := tmp_path / "users").mkdir()
    (folder / "random.py").write_text("open('ran', 'w')")
    (script := tmp_path / "run.py").write_text(
        "import anyio, os\nfrom tieout.harness import workers\n"
        "assert anyio.run(workers.run, os.getpid) != os.getpid() and 'PYTHONSAFEPATH' not in os.environ"
    )
    done = subprocess.run([sys.executable, script], cwd=folder, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "") and not (folder / "ran").exists()


def test_a_run_in_a_terminal_is_graded(content, tmp_path):
    command = [Path(sys.executable).with_name("inspect"), "eval", "tieout/workpapers", "--display", "full"]
    command += ["--model", "scripted/blank", "--epochs", "1", "-T", f"content={content}"]
    command += ["-T", "tasks=vouchers", "-T", "sandbox=local", "--log-dir", "logs"]
    screen, terminal = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | {"TERM": "xterm"}, **streams):
        os.close(terminal)
        shown = b""
        with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as output:
            while chunk := output.read(65536):
                shown += chunk
    assert b"\x1b[?1049h" in shown  # the full-screen display
    metrics = shop.metrics(read_eval_log(list_eval_logs(str(tmp_path / "logs"))[0]))
    assert "ungraded" not in metrics and metrics["pass^1"] == 0


def test_ctrl_c_is_held_back_from_a_worker_from_its_start_and_not_from_the_run():
    def held_back():
        return signal.SIGINT in signal.pthread_sigmask(signal.SIG_BLOCK, [])

    assert anyio.run(workers.run, held_back) and not held_back()
