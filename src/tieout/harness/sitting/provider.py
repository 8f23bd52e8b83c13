"""A solver at a desk behind a model's interface, so that it meets the same loop, tools and limits.

Every `inspect` command imports this, which is how `inspect score` can open such a log.
"""

from typing import TYPE_CHECKING, Any, Final

from inspect_ai.model import (
    ChatCompletionChoice,
    ChatMessage,
    GenerateConfig,
    ModelAPI,
    ModelOutput,
    modelapi,
)
from inspect_ai.tool import ToolChoice, ToolInfo

from tieout.errors import InputError

if TYPE_CHECKING:
    from tieout.harness.sitting.host import Host

AT_A_DESK: Final = "outside/desk"
HANDED_IN: Final = "outside/workbook"
"""It is never called, and runs no command."""


@modelapi(name="outside")
class Outside(ModelAPI):
    host: "Host | None" = None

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
        if self.host is None:
            raise InputError("Nobody is at a desk. Use `tieout sit` or `tieout submit`.")
        reply = await self.host.reply(input, tools)
        choice = ChatCompletionChoice(message=reply, stop_reason="tool_calls" if reply.tool_calls else "stop")
        return ModelOutput(model=self.model_name, choices=[choice])

    async def count_text_tokens(self, text: str) -> int:
        """Inspect's own count downloads a tokenizer."""
        return len(text) // 4
