import os
import pty
import subprocess
import sys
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
