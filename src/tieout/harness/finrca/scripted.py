"""How `--model scripted/NAME` answers a reconciliation case. It knows only the conversation."""

import base64
import shlex
from typing import Final

from inspect_ai.model import ChatMessage, ChatMessageTool, ChatMessageUser, ModelOutput
from inspect_ai.tool import ToolInfo

from tieout.errors import TieoutError
from tieout.finrca import reference

FOLDER: Final = "binder"
"""Where every sandbox keeps its read-only documents."""


def scripted_reply(name: str, messages: list[ChatMessage], tools: list[ToolInfo]) -> ModelOutput:
    if name == "blank":
        return ModelOutput.from_content(name, "I have finished.")
    question = next(message.text for message in messages if isinstance(message, ChatMessageUser))
    anchor, last = reference.anchor_in(question), messages[-1]
    if not tools:
        return ModelOutput.from_content(
            name, reference.answer(name, reference.records_in(question), anchor).to_json()
        )
    if not isinstance(last, ChatMessageTool):
        unpack = f"echo {base64.b64encode(reference.program()).decode()} | base64 -d > .reconcile.pyz"
        case = [anchor.type, anchor.id, str(reference.cutoff_in(question))]
        run = shlex.join(["python3", ".reconcile.pyz", name, FOLDER, *case])
        return ModelOutput.for_tool_call(name, "bash", {"command": f"{unpack} && {run}"}, content="")
    if last.error or not last.text.endswith("[exit status 0]"):
        raise TieoutError(
            f"scripted/{name} failed, which is no grade of its work:\n{last.error or last.text[-2000:]}"
        )
    return ModelOutput.from_content(name, last.text.splitlines()[-2])
