"""`--model scripted/NAME`: a scripted auditor behind a model's interface.

It knows only the conversation. It sends the auditors' program into the sandbox through the bash tool, runs
it, and relays what the program asks of the client.
"""

import base64
import re
import shlex
from collections.abc import Generator
from functools import cache
from typing import Any, Final

from inspect_ai.model import (
    ChatCompletionChoice,
    ChatMessage,
    ChatMessageAssistant,
    ChatMessageTool,
    GenerateConfig,
    ModelAPI,
    ModelOutput,
    ModelUsage,
    modelapi,
)
from inspect_ai.tool import ToolCall, ToolChoice, ToolInfo
from inspect_ai.util import store

from tieout.errors import TieoutError

PROVIDER: Final = "scripted"
EPOCH: Final = "tieout:epoch"
"""In the sample's store. It seeds the careless auditor's slips, as sampling varies a model's."""
RECONCILING: Final = "tieout:reconciling"
"""In the store of a FinRCA sample, which has scripts of its own."""
READS_STATEMENTS: Final = "tieout:statements"
"""In the store of a scripted auditor's sample. Beside each document that it buys comes what it states."""
_PIECE = 100_000
Call = tuple[str, dict[str, Any]]
Script = Generator[list[Call], list[str], None]
"""Yields a turn's tool calls, and is sent their results."""


@modelapi(name=PROVIDER)
class Scripted(ModelAPI):
    def __init__(
        self,
        model_name: str,
        base_url: str | None = None,
        api_key: str | None = None,
        config: GenerateConfig | None = None,
        **model_args: Any,
    ) -> None:
        super().__init__(model_name, base_url, api_key, [], config or GenerateConfig())

    async def generate(
        self, input: list[ChatMessage], tools: list[ToolInfo], tool_choice: ToolChoice, config: GenerateConfig
    ) -> ModelOutput:
        offered = {tool.name for tool in tools}
        output = self._finrca(input, tools) if store().get(RECONCILING) else self._next_turn(input, offered)
        output.usage = output.usage or ModelUsage()
        return output

    async def count_text_tokens(self, text: str) -> int:
        """Inspect's own count downloads a tokenizer."""
        return len(text) // 4

    def _finrca(self, messages: list[ChatMessage], tools: list[ToolInfo]) -> ModelOutput:
        from tieout.harness.finrca import scripted as finrca_scripted

        return finrca_scripted.scripted_reply(self.model_name, messages, tools)

    def _next_turn(self, messages: list[ChatMessage], offered: set[str]) -> ModelOutput:
        turns: list[list[str]] = []
        for message in messages:
            if isinstance(message, ChatMessageAssistant):
                turns.append([])
            elif isinstance(message, ChatMessageTool):
                turns[-1].append(message.error.message if message.error else message.text)
        budget = re.search(r"You have ([\d.]+) hours", " ".join(message.text for message in messages[:2]))
        script = _script(self.model_name, store().get(EPOCH, 0), offered, budget[1] if budget else "")
        try:
            calls = next(script)
            for results in turns:
                calls = script.send(results)
        except StopIteration:
            return ModelOutput.from_content(self.model_name, "I have finished.")
        tool_calls = [ToolCall(f"call-{len(turns)}-{n}", *call) for n, call in enumerate(calls)]
        reply = ChatMessageAssistant(
            content="", tool_calls=tool_calls, model=self.model_name, source="generate"
        )
        return ModelOutput(
            model=self.model_name, choices=[ChatCompletionChoice(message=reply, stop_reason="tool_calls")]
        )


def _script(name: str, seed: int, offered: set[str], hours: str) -> Script:
    (listing,) = yield [_bash("ls . binder/")]
    files = " ".join(line for line in listing.splitlines() if line in ("review.xlsx", "workpaper.xlsx"))
    if name == "blank":
        return
    yield [_bash(f"echo {piece} | base64 -d >> .auditor.pyz") for piece in _program()]
    work, asked = f"python3 .auditor.pyz {shlex.quote(name)} {seed} {hours}".strip(), set[str]()
    (said,) = yield [_bash(f"mkdir .fresh && cp {files} .fresh && {work}")]
    while True:
        if not said.endswith("[exit status 0]"):
            raise TieoutError(f"scripted/{name} failed, which is no grade of its work:\n{said[-2000:]}")
        if bought := re.findall(r"^BUY (\w+) (.+)", said, re.MULTILINE):
            yield [("request_evidence", {"kind": kind, "references": ids.split()}) for kind, ids in bought]
            (said,) = yield [_bash(work)]
            continue
        wanted = [text for text in re.findall(r"^REQUEST (.+)", said, re.MULTILINE) if text not in asked]
        if not wanted or "ask_client" not in offered:
            return
        asked.update(wanted)
        replies = yield [("ask_client", {"request": text}) for text in wanted]
        if not any("now in the binder" in reply for reply in replies):
            return
        (said,) = yield [_bash(f"cp -R .fresh/. . && {work}")]


def _bash(command: str) -> Call:
    return "bash", {"command": command}


@cache
def _program() -> list[str]:
    from tieout import auditors

    text = base64.b64encode(auditors.program()).decode()
    return [text[start : start + _PIECE] for start in range(0, len(text), _PIECE)]
