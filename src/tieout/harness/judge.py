"""A model as the judge that `grading.grade` takes: a plain function from two prompts to a reply."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import anyio
import anyio.from_thread
from inspect_ai.model import (
    ChatMessage,
    ChatMessageSystem,
    ChatMessageUser,
    GenerateConfig,
    Model,
    ResponseSchema,
    get_model,
    model_roles,
)
from inspect_ai.util import JSONSchema
from rich.text import Text

from tieout.errors import InputError
from tieout.harness.inspect_private import PrerequisiteError

ROLE = "grader"
Judge = Callable[[str, str], str]
_PATIENCE = GenerateConfig(max_retries=5, timeout=600)
"""Inspect would otherwise retry for ever. A check that is left ungraded can be regraded."""
VERDICT = ResponseSchema(
    name="verdict",
    strict=True,
    json_schema=JSONSchema(
        type="object",
        properties={
            "met": JSONSchema(type="boolean"),
            "quotes": JSONSchema(type="array", items=JSONSchema(type="string")),
            "reason": JSONSchema(type="string"),
        },
        required=["met", "quotes", "reason"],
        additionalProperties=False,
    ),
)
"""What `graders/judge.md` asks for."""


def configured() -> Model | None:
    """The model given as `--model-role grader=`. Never, by default, the model under test."""
    return get_model(role=ROLE) if ROLE in model_roles() else None


def from_worker(model: Model, schema: ResponseSchema | None = None) -> Judge:
    """For grading in a worker thread, while the run's event loop makes the call."""
    return lambda system, prompt: anyio.from_thread.run(_ask, model, system, prompt, schema)


@contextmanager
def usable(name: str) -> Iterator[None]:
    """Inspect's word of a missing key or package, as a plain error."""
    try:
        yield
    except PrerequisiteError as error:
        cause = " ".join(Text.from_markup(str(error.message)).plain.split())
        raise InputError(f"The judge {name} cannot be used. {cause}") from None


def named(name: str) -> Model:
    try:
        with usable(name):
            return get_model(name, memoize=False)
    except ValueError as error:
        raise InputError(f"The judge {name} cannot be used. {error}") from None


def model_judge(name: str, schema: ResponseSchema | None = None) -> Judge:
    """For grading outside a run."""
    named(name)

    async def ask(system: str, prompt: str) -> str:
        # A client belongs to the event loop that first used it, and each call here has its own.
        async with get_model(name, memoize=False) as model:
            return await _ask(model, system, prompt, schema)

    return lambda system, prompt: anyio.run(ask, system, prompt)


async def _ask(model: Model, system: str, prompt: str, schema: ResponseSchema | None) -> str:
    messages: list[ChatMessage] = [ChatMessageSystem(content=system), ChatMessageUser(content=prompt)]
    config = _PATIENCE.merge(model.config)
    if schema:
        # Nothing lists the models that take a schema. The rest refuse it, each provider in its own way.
        with suppress(Exception):
            shaped = config.merge(GenerateConfig(response_schema=schema))
            return (await model.generate(messages, config=shaped)).completion
    return (await model.generate(messages, config=config)).completion
