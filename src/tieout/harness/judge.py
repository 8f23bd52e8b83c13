"""A model as the judge that `grading.grade` takes: a plain function from two prompts to a reply."""

from collections.abc import Callable

import anyio
import anyio.from_thread
from inspect_ai.model import (
    ChatMessage,
    ChatMessageSystem,
    ChatMessageUser,
    GenerateConfig,
    Model,
    get_model,
    model_roles,
)
from rich.text import Text

from tieout.errors import InputError
from tieout.harness.inspect_private import PrerequisiteError

ROLE = "grader"
Judge = Callable[[str, str], str]
_PATIENCE = GenerateConfig(max_retries=5, timeout=600)
"""Inspect would otherwise retry for ever. A check that is left ungraded can be regraded."""


def configured() -> Model | None:
    """The model given as `--model-role grader=`. Never, by default, the model under test."""
    return get_model(role=ROLE) if ROLE in model_roles() else None


def from_worker(model: Model) -> Judge:
    """For grading in a worker thread, while the run's event loop makes the call."""
    return lambda system, prompt: anyio.from_thread.run(_ask, model, system, prompt)


def named(name: str) -> Model:
    try:
        return get_model(name, memoize=False)
    except (PrerequisiteError, ValueError) as error:
        cause = Text.from_markup(str(error.message)).plain if isinstance(error, PrerequisiteError) else error
        raise InputError(f"The judge {name} cannot be used. {' '.join(str(cause).split())}") from None


def model_judge(name: str) -> Judge:
    """For grading outside a run."""
    named(name)

    async def ask(system: str, prompt: str) -> str:
        # A client belongs to the event loop that first used it, and each call here has its own.
        async with get_model(name, memoize=False) as model:
            return await _ask(model, system, prompt)

    return lambda system, prompt: anyio.run(ask, system, prompt)


async def _ask(model: Model, system: str, prompt: str) -> str:
    messages: list[ChatMessage] = [ChatMessageSystem(content=system), ChatMessageUser(content=prompt)]
    return (await model.generate(messages, config=_PATIENCE.merge(model.config))).completion
