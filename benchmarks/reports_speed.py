"""How long the two pages take over 11 runs of 45 x 8 attempts, each as a new process.

The logs are copies of one scripted run's samples. The floor is a process in which Inspect only reads their
summaries. It and the review page take turns five times.

    python benchmarks/reports_speed.py
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil
from inspect_ai import eval as inspect_eval
from inspect_ai.log import write_eval_log
from playwright.sync_api import Browser, sync_playwright

RUNS, TASKS, EPOCHS, TURNS = 11, 45, 8, 5
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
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
    real, names = list(log.samples), [f"task-{number:02}" for number in range(TASKS)]
    Path(log.location).unlink()
    log.eval.config.epochs, log.eval.dataset.sample_ids, log.reductions = EPOCHS, names, None
    log.eval.metadata["tieout"] |= {"samples": names, "papers": dict.fromkeys(names, "")}
    for run in range(RUNS):
        log.eval.model = log.eval.task_id = f"openai/gpt-5-copy-{run}"
        log.samples = [
            real[number % len(real)].model_copy(
                update={"id": name, "epoch": epoch, "uuid": f"{run}", "events": [], "attachments": {}}
            )
            for number, name in enumerate(names)
            for epoch in range(1, EPOCHS + 1)
        ]
        for sample in log.samples[1:]:  # only the first is opened
            sample.store, sample.messages = {}, []
        write_eval_log(log, folder / f"{run}.eval")


def clocks() -> tuple[float, float]:
    """The time, and the processor time of this process's children, the browser's included."""
    own = psutil.Process()
    used = sum(own.cpu_times()[2:4]) + sum(
        sum(child.cpu_times()[:4]) for child in own.children(recursive=True)
    )
    return time.perf_counter(), used


def since(start: tuple[float, float]) -> list[float]:
    return [now - then for now, then in zip(clocks(), start, strict=True)]


def run_once(command: list[str]) -> list[float]:
    start = clocks()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return since(start)


def open_review(logs: str, browser: Browser, first_attempt: bool = False) -> list[float]:
    """From the command to the list of attempts on show."""
    with browser.new_page() as page:
        page.wait_for_timeout(1000)  # for the new tab to settle
        start = clocks()
        with subprocess.Popen(
            [*TIEOUT, "review", logs, "--port", "0"], stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                page.goto(next(word for word in server.stdout.readline().split() if word.startswith("http")))
                page.locator("#attempts a").first.wait_for()
                taken, start = since(start), clocks()
                assert page.inner_text("#count").endswith(f"of {RUNS * TASKS * EPOCHS:,} attempts")
                if first_attempt:
                    page.locator("#attempts a").first.click()
                    page.locator(".sheet").wait_for()
                    print(f"The first attempt opens in {since(start)[0]:.1f} s")
                return taken
            finally:
                server.terminate()


def measure(logs: str, turns: int = TURNS, first_attempt: bool = True) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        pairs = [
            (
                run_once([sys.executable, "-c", FLOOR, logs]),
                open_review(logs, browser, first_attempt and not turn),
            )
            for turn in range(turns)
        ]
        browser.close()
    built = run_once([*TIEOUT, "leaderboard", logs, "--out", f"{logs}/out"])
    for clock, name in enumerate(("By the clock", "In processor time")):
        floor = median(inspect[clock] for inspect, _ in pairs)
        ratios = sorted(review[clock] / inspect[clock] for inspect, review in pairs)
        print(f"{name}, Inspect reads {RUNS * TASKS * EPOCHS:,} summaries in {floor:.1f} s")
        print(f"  the review page opens in {median(ratios):.2f} times ({ratios[0]:.2f} to {ratios[-1]:.2f})")
        print(f"  the leaderboard is written in {built[clock] / floor:.2f} times")


def main() -> None:
    with tempfile.TemporaryDirectory() as logs:
        write_logs(Path(logs))
        measure(logs)


if __name__ == "__main__":
    main()
