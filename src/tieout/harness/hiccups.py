"""Replies that are neither work nor a hand-in, and what the model is told of them."""

from typing import Final

from inspect_ai.event import ModelEvent
from inspect_ai.log import transcript
from inspect_ai.model import ChatMessageAssistant, ContentReasoning, ModelOutput

from tieout.errors import TieoutError

IN_A_ROW: Final = 3
"""How many the model is told of. The next ends the attempt."""
COUNT: Final = "tieout:hiccups"
"""In the sample's store."""
_GO_ON = "Go on with your work or, if you have finished, say so in words without calling a tool."
CUT: Final = (
    "Your last reply was cut off at the output limit, so none of its tool calls was run. "
    f"Keep each reply shorter, and write a long file in parts. {_GO_ON}"
)
REASONING_ALONE: Final = f"Your last reply held only reasoning, with no text and no tool call. {_GO_ON}"
EMPTY: Final = f"Your last reply was empty. {_GO_ON}"


def notice(output: ModelOutput) -> str | None:
    """What to tell the model, if this reply was a hiccup."""
    if output.stop_reason == "max_tokens":
        return CUT
    reply = output.message
    if reply.tool_calls or reply.text.strip():
        return None
    reasoned = not isinstance(reply.content, str) and any(
        isinstance(part, ContentReasoning) for part in reply.content
    )
    return REASONING_ALONE if reasoned else EMPTY


def words_alone(reply: ChatMessageAssistant) -> ChatMessageAssistant:
    """The reply as it can be sent back. The transcript's model event keeps the whole of it.

    Providers reject a conversation that holds an empty message, a tool call with no result, or reasoning that
    is unsigned or leads to nothing.
    """
    return ChatMessageAssistant(
        content=reply.text.strip() or "(no reply)", model=reply.model, source="generate"
    )


def raise_if_rejected(output: ModelOutput) -> None:
    """Inspect reports OpenAI's `invalid_prompt` as a refusal, but the model never saw the request."""
    if not output.choices or output.stop_reason != "content_filter":
        return
    # Only the record of the call keeps the error's code.
    event = next((each for each in reversed(transcript().events) if isinstance(each, ModelEvent)), None)
    error = (event.call.response if event and event.call else None) or {}
    if error.get("code") == "invalid_prompt":
        raise TieoutError(f"The provider rejected a request as invalid_prompt. {output.completion[:300]}")
