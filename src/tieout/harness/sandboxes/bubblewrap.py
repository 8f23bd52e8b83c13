"""An Inspect sandbox for a Linux machine with no container engine."""

import errno
import marshal
import os
import shutil
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal, overload

import anyio
from inspect_ai.util import (
    ExecResult,
    OutputLimitExceededError,
    SandboxEnvironment,
    SandboxEnvironmentConfigType,
    SandboxEnvironmentLimits,
    SandboxTimeoutError,
    SandboxUserUnsupportedError,
    sandboxenv,
)

from tieout.errors import TieoutError
from tieout.harness.sandboxes import jail, tools
from tieout.harness.sandboxes.jail import Caps
from tieout.harness.sandboxes.line import Line
from tieout.harness.sandboxes.mounted_binder import MountedBinder

OUT_OF_MEMORY = "A process was killed: the sandbox is out of memory."
_GRACE_SECONDS = 120
"""How long the supervisor may be silent beyond a command's own time limit."""


@sandboxenv(name="bubblewrap")
class Bubblewrap(SandboxEnvironment):
    """One jail for the whole sample, so that files and background processes last from call to call."""

    def __init__(self, caps: Caps) -> None:
        super().__init__()
        self._caps = caps
        self._mounted: MountedBinder | None = None
        self._line: Line | None = None
        self._starting = anyio.Lock()

    async def _start(self) -> Line:
        """At the first request, by when it is known which binder to show."""
        self._mounted = self._mounted or MountedBinder()
        code, caps = _supervisor(), self._caps
        boot = (
            f"import marshal, os\ncode = b''\nwhile len(code) < {len(code)}:\n"
            f" code += os.read(0, {len(code)} - len(code)) or os._exit(1)\nexec(marshal.loads(code))"
        )
        program = [jail.PYTHON, "-I", "-S", "-c", boot, str(caps.memory_mb * jail.MB), str(caps.processes)]
        with anyio.CancelScope(shield=True):
            process = await anyio.open_process(
                jail.command(self._mounted.folder, caps, program),
                env={"PATH": os.defpath},
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
            line = Line(process)
            await line.send(code)
        return line

    async def stop(self) -> None:
        with anyio.CancelScope(shield=True):
            if self._line:
                await self._line.process.aclose()
        self._mounted = None

    @classmethod
    def default_concurrency(cls) -> int:
        """Each may use its whole memory cap. `--max-sandboxes` changes this."""
        return 4 * (os.cpu_count() or 1)

    @classmethod
    async def task_init(cls, task_name: str, config: SandboxEnvironmentConfigType | None) -> None:
        if problem := jail.problem():
            raise TieoutError(problem)
        await anyio.to_thread.run_sync(tools.toolbox)

    @classmethod
    async def sample_init(
        cls, task_name: str, config: SandboxEnvironmentConfigType | None, metadata: dict[str, str]
    ) -> dict[str, SandboxEnvironment]:
        return {"default": cls(config if isinstance(config, Caps) else Caps())}

    @classmethod
    async def sample_cleanup(
        cls,
        task_name: str,
        config: SandboxEnvironmentConfigType | None,
        environments: dict[str, SandboxEnvironment],
        interrupted: bool,
    ) -> None:
        for environment in environments.values():
            await environment.as_type(cls).stop()

    @classmethod
    def config_deserialize(cls, config: dict[str, Any]) -> Caps:
        return Caps.model_validate(config)

    def file_documents(self, binder: Path, documents: Sequence[str], *, whole: bool = False) -> None:
        """Add to the binder from outside, where it is not read-only. `whole` says that no more will come."""
        if whole and self._mounted is None:
            self._mounted = MountedBinder.shared(binder, documents)
        else:
            self._mounted = self._mounted or MountedBinder()
            self._mounted.add(binder, documents)

    async def take(self, file: str, limit: int) -> bytes:
        """End the agent's processes, and read up to one byte more than `limit` of an ordinary file."""
        reply, contents = await self._ask("take", path=file, limit=limit)
        if reply.get("irregular"):
            raise shutil.SpecialFileError(file)
        return contents

    async def exec(
        self,
        cmd: list[str],
        input: str | bytes | None = None,
        cwd: str | None = None,
        env: dict[str, str] | None = None,
        user: str | None = None,
        timeout: int | None = None,
        timeout_retry: bool = True,
        concurrency: bool = True,
    ) -> ExecResult[str]:
        # inspect_swe asks for root to install an agent's program in a folder that needs none here.
        installing = user == "root" and any(f"{jail.INSTALLS}/" in word for word in cmd)
        _only_agent(None if installing else user)
        limit = SandboxEnvironmentLimits.MAX_EXEC_OUTPUT_SIZE
        try:
            reply, output = await self._ask(
                "exec", input or b"", command=cmd, cwd=cwd or "", env=env or {}, timeout=timeout, limit=limit
            )
        except PermissionError:
            raise
        except OSError as error:
            return ExecResult(
                False, 127 if error.errno == errno.ENOENT else 126, "", f"{cmd[0]}: {error.strerror}"
            )
        stdout, stderr = (
            part.decode(errors="replace") for part in (output[: reply["stdout"]], output[reply["stdout"] :])
        )
        if reply["timed_out"]:
            raise SandboxTimeoutError(f"Timed out after {timeout} seconds", stdout + stderr, reason="command")
        if reply["out_of_memory"]:
            stderr += f"\n{OUT_OF_MEMORY}\n"
        return ExecResult(reply["status"] == 0, reply["status"], stdout, stderr)

    async def write_file(self, file: str, contents: str | bytes, *, user: str | None = None) -> None:
        _only_agent(user)
        await self._ask("write", contents, path=file)

    @overload
    async def read_file(self, file: str, text: Literal[True] = True, *, user: str | None = None) -> str: ...

    @overload
    async def read_file(self, file: str, text: Literal[False], *, user: str | None = None) -> bytes: ...

    async def read_file(self, file: str, text: bool = True, *, user: str | None = None) -> str | bytes:
        _only_agent(user)
        limit = SandboxEnvironmentLimits.MAX_READ_FILE_SIZE
        _, contents = await self._ask("read", path=file, limit=limit)
        if len(contents) > limit:
            raise OutputLimitExceededError(SandboxEnvironmentLimits.MAX_READ_FILE_SIZE_STR, None)
        return contents.decode() if text else contents

    async def _ask(self, operation: str, body: str | bytes = b"", **arguments: Any) -> tuple[Any, bytes]:
        async with self._starting:
            if self._line is None:
                try:
                    self._line = await self._start()
                except OSError as error:  # the host's, which must not pass for that of the agent's command
                    raise TieoutError(f"The bubblewrap sandbox could not start. {error}") from error
        timeout = arguments.get("timeout", 0)
        with anyio.move_on_after(None if timeout is None else timeout + _GRACE_SECONDS) as patience:
            reply, contents = await self._line.ask(
                operation, body.encode() if isinstance(body, str) else body, arguments
            )
        if patience.cancelled_caught:
            raise TieoutError("The bubblewrap sandbox stopped answering.")
        if number := reply.get("errno"):
            raise OSError(number, os.strerror(number), arguments.get("path") or arguments["command"][0])
        return reply, contents


def _only_agent(user: str | None) -> None:
    if user not in (None, "agent", "1000"):
        raise SandboxUserUnsupportedError(f"The bubblewrap sandbox has one user, agent. It has no {user}.")


@cache
def _supervisor() -> bytes:
    """Compiled here once, as the sandbox's Python is a copy of this one."""
    source = Path(__file__).with_name("supervisor.py").read_bytes()
    return marshal.dumps(compile(source, "supervisor", "exec", optimize=2))
