"""How long the two pages take over 11 runs of 45 x 8 attempts, each as a new process.

The logs are copies of one scripted run's samples. The floor is a process in which Inspect only reads their
summaries.

    python benchmarks/reports_speed.py
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from inspect_ai import eval as inspect_eval
from inspect_ai.log import write_eval_log
from playwright.sync_api import sync_playwright

RUNS, TASKS, EPOCHS = 11, 45, 8
TIEOUT = [sys.executable, "-m", "tieout"]
FLOOR = (
    "import pathlib, sys; from inspect_ai.log import read_eval_log_sample_summaries as read\n"
    "for log in pathlib.Path(sys.argv[1]).glob('*.eval'): read(log)"
)


def write_logs(folder: Path) -> None:
    arguments = {"engagements": "manufacturing-1", "sandbox": "local"}
    (log,) = inspect_eval(
        "tieout/workpapers",
        "scripted/careless",
        task_args=arguments,
        epochs=1,
        log_dir=str(folder),
        display="none",
    )
    real, names = list(log.samples), [f"task-{number}" for number in range(TASKS)]
    Path(log.location).unlink()
    log.eval.config.epochs, log.eval.dataset.sample_ids, log.reductions = EPOCHS, names, None
    for run in range(RUNS):
        log.eval.model = log.eval.task_id = f"openai/gpt-5-copy-{run}"
        log.samples = [
            real[number % len(real)].model_copy(
                update={"id": name, "epoch": epoch, "uuid": f"{run}", "events": [], "attachments": {}}
            )
            for number, name in enumerate(names)
            for epoch in range(1, EPOCHS + 1)
        ]
        write_eval_log(log, folder / f"{run}.eval")


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def open_review(logs: str) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start = time.perf_counter()
        with subprocess.Popen(
            [*TIEOUT, "review", logs, "--port", "0"], stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                address = next(word for word in server.stdout.readline().split() if word.startswith("http"))
                listening = time.perf_counter()
                page.goto(address)
                page.get_by_text(f"of {RUNS * TASKS * EPOCHS:,} attempts").wait_for()
                listed = time.perf_counter()
                page.locator("#attempts a").first.click()
                page.locator(".sheet").wait_for()
                print(
                    f"review: listens in {listening - start:.1f} s, page opens in {listed - listening:.1f} s"
                )
                print(f"first attempt: {time.perf_counter() - listed:.1f} s")
            finally:
                server.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as logs:
        write_logs(Path(logs))
        floor = seconds([sys.executable, "-c", FLOOR, logs])
        built = seconds([*TIEOUT, "leaderboard", logs, "--out", f"{logs}/out"])
        print(f"Inspect reads {RUNS * TASKS * EPOCHS:,} summaries: {floor:.1f} s")
        print(f"leaderboard: {built:.1f} s, {built / floor:.1f} times")
        open_review(logs)


if __name__ == "__main__":
    main()
