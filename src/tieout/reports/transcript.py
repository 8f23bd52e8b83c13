"""An attempt's messages as the review page shows them: each call, and the words that came before it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile
from typing import Literal

from inspect_ai.model import ChatMessage, ChatMessageAssistant, ChatMessageTool, ContentReasoning


@dataclass(frozen=True)
class Words:
    by: Literal["agent", "reasoning", "harness"]
    text: str


@dataclass(frozen=True)
class Call:
    before: list[Words]
    tool: str
    command: str
    output: str


def transcript(messages: Sequence[ChatMessage]) -> tuple[list[Call], list[Words]]:
    """The calls, and what was said after the last. The opening prompt is left to the instructions."""
    calls: list[Call] = []
    said: list[Words] = []
    work = list(dropwhile(lambda message: not isinstance(message, ChatMessageAssistant), messages))
    for place, message in enumerate(work):
        if not isinstance(message, ChatMessageTool):
            said += [words for words in _words(message) if words.text.strip()]
        for call in (message.tool_calls or []) if isinstance(message, ChatMessageAssistant) else []:
            command = _without_data("\n".join(map(str, call.arguments.values())))
            calls.append(Call(said, call.function, command, _output(call.id, work[place + 1 :])))
            said = []
    return calls, said


def _words(message: ChatMessage) -> Iterator[Words]:
    for part in [] if isinstance(message.content, str) else message.content:
        if isinstance(part, ContentReasoning):
            # Redacted reasoning is ciphertext, though it may come with a summary.
            yield Words("reasoning", (None if part.redacted else part.reasoning) or part.summary or "")
    yield Words("agent" if isinstance(message, ChatMessageAssistant) else "harness", message.text)


def _output(call: str, later: Sequence[ChatMessage]) -> str:
    """From the same turn, since some providers number their calls afresh in each."""
    for message in later:
        if isinstance(message, ChatMessageAssistant):
            break
        if isinstance(message, ChatMessageTool) and message.tool_call_id == call:
            return message.error.message if message.error else message.text
    return "[not run]"


def _without_data(command: str) -> str:
    """Long runs of encoded data tell a reader nothing."""
    return re.sub(r"[A-Za-z0-9+/=]{400,}", lambda run: f"[{len(run[0]):,} characters of data]", command)
