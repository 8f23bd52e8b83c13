"""What a run set out to do, so that a metric can tell a task that errored from one never asked for."""

import gc
from typing import Any, Final

from inspect_ai.dataset import Sample
from inspect_ai.log import EvalSpec
from inspect_ai.scorer import SampleScore
from inspect_ai.util import EarlyStop
from pydantic import JsonValue

from tieout.harness.inspect_private import PrerequisiteError

PLANNED: Final = "planned_attempts"
"""In each sample's metadata."""


class PlannedAttempts:
    """It stops nothing: Inspect tells only a task's `early_stopping` what `--limit` and `--epochs` left."""

    def __init__(self, record: dict[str, Any]) -> None:
        self._record = record
        self.attempts: int | None = None

    async def start_task(self, task: EvalSpec, samples: list[Sample], epochs: int) -> str:
        # `inspect eval-retry` hands on the old log's metadata, and reuses its samples whatever has changed.
        for name, now in self._record.items():
            if (task.metadata or {}).get(name, now)["fingerprint"] != now["fingerprint"]:
                raise PrerequisiteError(
                    "The tasks, binders, keys, prompt, judge or grader have changed since this log began, "
                    "so it cannot be resumed. Restore them, or start a new run in another --log-dir."
                )
        self.attempts = len(samples) * epochs
        gc.freeze()  # the keys live as long as the run, and each full collection would walk them again
        return "tieout"

    async def schedule_sample(self, id: str | int, epoch: int) -> EarlyStop | None:
        return None

    async def complete_sample(self, id: str | int, epoch: int, scores: dict[str, SampleScore]) -> None:
        return None

    async def complete_task(self) -> dict[str, JsonValue]:
        gc.unfreeze()
        return {}
