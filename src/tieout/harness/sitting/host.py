"""The harness's side of a desk. It shows the solver what a model is sent, and nothing else."""

import json
import shlex
import socket
import time
from collections.abc import Sequence
from contextlib import chdir, suppress
from pathlib import Path
from typing import Any, Self

import anyio
from filelock import FileLock, Timeout
from inspect_ai.model import ChatMessage, ChatMessageAssistant, ChatMessageTool
from inspect_ai.tool import ToolCall, ToolInfo
from inspect_ai.util import store
from pydantic import BaseModel, ValidationError

from tieout.errors import InputError, TieoutError
from tieout.harness.marking import MINUTES
from tieout.harness.sitting import visitor
from tieout.harness.sitting.visitor import DONE, PROMPT, SOCKET, TOOLS

_LOCK = ".tieout-desk"
_VISIT_SECONDS = 10
"""How long a connection may take to say or to hear its one line."""
_GUIDE = """\
# How to use this desk

The machine described above is not the one that you are on. You reach it only through the commands below. Each
is one of your replies, and prints what comes back. Work only through them.

Send a command on standard input:

```sh
{desk} run <<'END_OF_COMMAND'
ls binder
END_OF_COMMAND
```

Quote a value that has spaces. A last value that you leave out is read from standard input.

{tools}

## `{desk} done`

Hand in your work. This is the reply without a tool call.
"""


class _Request(BaseModel):
    tool: str | None = None
    arguments: dict[str, Any] = {}
    done: str | None = None


class Host:
    """It holds the folder from `with` on, so that no two attempts share one."""

    def __init__(self, folder: Path, idle_minutes: float) -> None:
        self.folder, self._idle_minutes = folder.resolve(), idle_minutes
        self._lock = FileLock(self.folder / _LOCK, timeout=0)
        self._waiting: socket.socket | None = None
        self._opened = 0.0

    def __enter__(self) -> Self:
        self.folder.mkdir(parents=True, exist_ok=True)
        ours = [self.folder / name for name in (PROMPT, TOOLS, SOCKET)]
        if (taken := [path for path in ours if path.exists()]) and not self._was_a_desk():
            raise InputError(f"The desk would overwrite {taken[0]}. Name another folder with --desk.")
        try:
            self._lock.acquire()
        except Timeout:
            raise InputError(f"The desk {self.folder} is in use. Name another folder with --desk.") from None
        for path in ours:
            path.unlink(missing_ok=True)
        self._listener = socket.socket(socket.AF_UNIX)
        with chdir(self.folder):
            self._listener.bind(SOCKET)
        self._listener.listen()
        return self

    def __exit__(self, *_: object) -> None:
        self.close("The desk has closed with no score. Whoever opened it has the cause.", status=2)

    def close(self, text: str, status: int) -> None:
        """The folder is free before the solver hears, so that it can be used again at once."""
        if self._lock.is_locked:
            self._listener.close()
            (self.folder / SOCKET).unlink(missing_ok=True)
            self._lock.release()
        self._answer(text, status)

    async def reply(self, messages: Sequence[ChatMessage], tools: Sequence[ToolInfo]) -> ChatMessageAssistant:
        """Pass on what is new in the conversation, and wait for the solver's next call."""
        if not self._opened:
            self._open(messages, tools)
        else:
            handed_back = not any(isinstance(message, ChatMessageTool) for message in _news(messages))
            self._answer(news(messages), status=int(handed_back))
        with anyio.move_on_after(self._idle_minutes * 60):
            request = await self._next_request()
            store().set(MINUTES, round((time.monotonic() - self._opened) / 60, 2))
            if request.tool is None:
                return ChatMessageAssistant(content=(request.done or "").strip() or "I have finished.")
            call = ToolCall(f"call-{len(messages)}", request.tool, request.arguments)
            return ChatMessageAssistant(content="", tool_calls=[call])
        raise TieoutError(f"The desk was abandoned: no call came for {self._idle_minutes:g} minutes.")

    def _was_a_desk(self) -> bool:
        prompt = self.folder / PROMPT
        heading = _GUIDE.partition("\n")[0].encode()
        return (self.folder / SOCKET).is_socket() or (prompt.is_file() and heading in prompt.read_bytes())

    def _open(self, messages: Sequence[ChatMessage], tools: Sequence[ToolInfo]) -> None:
        schemas = {tool.name: tool.parameters.model_dump(exclude_none=True) for tool in tools}
        desk, verbs = f"tieout desk {shlex.quote(str(self.folder))}", visitor.verbs(schemas)
        described = [
            f"## `{desk} {visitor.usage(verbs[tool.name], schemas[tool.name])}`\n\n{tool.description}\n"
            + "".join(
                f"\n- {name.upper()}: {parameter.description}"
                + (f" One of: {', '.join(map(str, parameter.enum))}." if parameter.enum else "")
                for name, parameter in tool.parameters.properties.items()
            )
            for tool in tools
        ]
        guide = _GUIDE.format(desk=desk, tools="\n\n".join(described))
        (self.folder / TOOLS).write_text(json.dumps(schemas, indent=2), encoding="utf-8")
        # Solvers wait for the prompt, so it comes last and all at once.
        draft = self.folder / f"{_LOCK}-prompt"
        draft.write_text("\n\n".join([*(m.text.strip() for m in messages), guide]), encoding="utf-8")
        draft.replace(self.folder / PROMPT)
        self._opened = time.monotonic()
        print(f"The desk is open. Give the solver {self.folder / PROMPT}", flush=True)

    async def _next_request(self) -> _Request:
        while True:
            await anyio.wait_readable(self._listener)
            self._waiting, _ = self._listener.accept()
            self._waiting.settimeout(_VISIT_SECONDS)
            with suppress(OSError, ValidationError), self._waiting.makefile("rb") as line:
                request = _Request.model_validate_json(line.readline(8 * visitor.INPUT_BYTES))
                if (request.tool is None) != (request.done is None):
                    return request
            self._answer(f"A request is one line of JSON that gives `tool` or `{DONE}`.", status=2)

    def _answer(self, text: str, status: int) -> None:
        if self._waiting:
            with self._waiting, suppress(OSError):  # a solver that did not wait has still made its call
                self._waiting.sendall(json.dumps({"text": text, "status": status}).encode() + b"\n")
        self._waiting = None


def news(messages: Sequence[ChatMessage]) -> str:
    """What has come since the solver's last reply."""
    return "\n\n".join(
        message.error.message if isinstance(message, ChatMessageTool) and message.error else message.text
        for message in _news(messages)
    )


def _news(messages: Sequence[ChatMessage]) -> Sequence[ChatMessage]:
    replies = [place for place, message in enumerate(messages) if isinstance(message, ChatMessageAssistant)]
    return messages[replies[-1] + 1 :] if replies else []
