"""What tieout adds to Inspect: 45 x 8 samples of three bash calls, against bare Inspect making as many.

The auditor's own work is left out: each call runs `true`. Setting the papers, laying out each sandbox, taking
the workbook out, grading it and logging it are all counted. Generating the engagements is not.

    python benchmarks/harness_overhead.py [SANDBOX...]
"""

import sys
import tempfile
import time
from collections.abc import Callable

from inspect_ai import Task
from inspect_ai import eval as inspect_eval
from inspect_ai.dataset import Sample
from inspect_ai.log import EvalLog
from inspect_ai.scorer import includes
from inspect_ai.solver import generate, use_tools
from inspect_ai.tool import Tool, tool
from inspect_ai.util import sandbox

from tieout import tasks
from tieout.harness import scripted
from tieout.harness.sandboxes import choice

EPOCHS, CALLS = 8, 3


def idle(*_: object) -> scripted.Script:
    for _call in range(CALLS):
        yield [("bash", {"command": "true"})]


@tool
def bash() -> Tool:
    """Inspect's own starts a login shell, which would add the host's profile to the floor."""

    async def execute(command: str) -> str:
        """Run a command.

        Args:
            command: What to run.
        """
        return (await sandbox().exec(["bash", "-c", command])).stdout

    return execute


def timed(task: Callable[[], Task | str], **options: object) -> tuple[float, EvalLog]:
    with tempfile.TemporaryDirectory() as logs:
        start = time.perf_counter()
        (log,) = inspect_eval(
            task(), "scripted/blank", epochs=EPOCHS, log_dir=logs, display="none", **options
        )
        assert log.status == "success", log.error
        return time.perf_counter() - start, log


def bare(samples: int) -> Task:
    dataset = [Sample(input="Work.", target="finished") for _ in range(samples)]
    return Task(dataset, solver=[use_tools(bash()), generate()], scorer=includes(), sandbox="local")


def main() -> None:
    scripted._script = idle
    samples = len(tasks.pairs())
    timed(lambda: bare(1))  # so that neither side pays for imports
    floor, _ = timed(lambda: bare(samples))
    print(f"bare Inspect, {samples} x {EPOCHS}: {floor:.1f} s")
    for provider in sys.argv[1:] or ["local", "bubblewrap"]:
        choice.ready(choice.choose(provider, scripted=True))
        seconds, _ = timed(lambda: "tieout/workpapers", task_args={"sandbox": provider})
        print(f"tieout, {provider}: {seconds:.1f} s, {seconds / floor:.2f} times")


if __name__ == "__main__":
    main()
