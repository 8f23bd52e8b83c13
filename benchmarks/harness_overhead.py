"""What tieout adds to Inspect: 45 x 8 samples of three bash calls, against bare Inspect making as many.

The auditor's own work is left out: each call runs `true`. Setting the papers, laying out each sandbox, taking
the workbook out, grading it and logging it are all counted. Generating the engagements is not. Both sides
use the same sandbox, and take turns, since a shared machine's speed drifts.

    python benchmarks/harness_overhead.py [SANDBOX...]
"""

import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from statistics import median

from inspect_ai import Task
from inspect_ai import eval as inspect_eval
from inspect_ai.dataset import Sample
from inspect_ai.scorer import includes
from inspect_ai.solver import generate, use_tools
from inspect_ai.tool import Tool, tool
from inspect_ai.util import sandbox

from tieout import tasks
from tieout.harness import scripted
from tieout.harness.sandboxes import choice

EPOCHS, CALLS, ROUNDS = 8, 3, 5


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


def timed(task: Callable[[], Task | str], **options: object) -> float:
    with tempfile.TemporaryDirectory() as logs:
        start = time.perf_counter()
        (log,) = inspect_eval(
            task(), "scripted/blank", epochs=EPOCHS, log_dir=logs, display="none", **options
        )
        assert log.status == "success", log.error
        return time.perf_counter() - start


def bare(samples: int, provider: str) -> Task:
    dataset = [Sample(input="Work.", target="finished") for _ in range(samples)]
    return Task(dataset, solver=[use_tools(bash()), generate()], scorer=includes(), sandbox=provider)


def main() -> None:
    scripted._script = idle
    samples = len(tasks.pairs())
    for provider in sys.argv[1:] or ["local", "bubblewrap"]:
        choice.ready(choice.choose(provider, scripted=True))
        timed(partial(bare, 1, provider))  # so that neither side pays for imports
        ratios = []
        for _ in range(ROUNDS):
            floor = timed(partial(bare, samples, provider))
            ours = timed(lambda: "tieout/workpapers", task_args={"sandbox": provider})
            ratios.append(ours / floor)
            print(f"{provider}: bare Inspect {floor:.1f} s, tieout {ours:.1f} s, {ours / floor:.2f} times")
        print(f"{provider}, {samples} x {EPOCHS}: the median is {median(ratios):.2f} times")


if __name__ == "__main__":
    main()
