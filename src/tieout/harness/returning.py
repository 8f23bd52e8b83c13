"""A workbook that cannot be read as it stands is handed back, while its preparer can still mend it."""

import logging
from functools import partial
from typing import Final

from inspect_ai.util import sample_limits, store

from tieout import grading
from tieout.grading import Key
from tieout.harness import workers
from tieout.harness.sandboxes import desk
from tieout.harness.workpapers import purchases

_SHOWN: Final = "tieout:returned"
_ALLOWED: Final = "tieout:returns"
_MOST_FAULTS, _FAULT_CHARACTERS = 40, 400
_templates: dict[str, tuple[str, Key]] = {}
_log = logging.getLogger(__name__)


def allow(times: int, paper: str, file: str, key: Key) -> None:
    """For the current sample. The key stays out of its store, which any solver can read."""
    _templates[paper] = file, key.model_copy(update={"checks": []})
    store().set(_ALLOWED, [paper, times])


def shown() -> list[list[str]]:
    """The faults of each return so far."""
    return store().get(_SHOWN, list[list[str]]())


async def returned() -> str | None:
    """What to tell an agent that has just handed in, or None where its work is accepted.

    Like any hand-in, it ends the processes that the agent left running in bubblewrap.
    """
    paper, times = store().get(_ALLOWED) or ("", 0)
    if len(shown()) >= times or sample_limits().turn.remaining == 0:
        return None
    file, template = _templates[paper]
    faults = await _faults(file, template.having(purchases.obtained()) if template.hours else template)
    if not faults:
        return None
    listed = [fault[:_FAULT_CHARACTERS] for fault in faults[:_MOST_FAULTS]]
    if len(faults) > len(listed):
        listed.append(f"And {len(faults) - len(listed):,} more.")
    store().set(_SHOWN, [*shown(), listed])
    last = " It will not be returned again." * (len(shown()) == times)
    return "\n".join(
        [
            f"{file} is returned, because some of it cannot be read. This says nothing of whether "
            "your answers are right.\n",
            *(f"- {fault}" for fault in listed),
            f"\nMend what you can, save it and hand it in as before.{last}",
        ]
    )


async def _faults(file: str, template: Key) -> list[str]:
    try:
        workbook = await desk.take(file, grading.MAX_FILE_BYTES)
    except desk.NoWorkbook as error:
        return [str(error)]
    try:
        return [str(fault) for fault in await workers.run(partial(grading.lint, workbook, template))]
    except Exception:
        # As a sample's error this would have a resume pay for the whole episode again.
        _log.exception("Lint failed, so %s is taken as it stands.", file)
        return []
