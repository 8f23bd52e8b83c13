"""The standard agent: a prompt, one bash tool, and a loop that ends at the first reply with no tool call."""

from typing import Final

from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import Tool, ToolError, tool
from inspect_ai.util import SandboxUnavailableError, sandbox, store

from tieout.errors import TieoutError
from tieout.harness.sandboxes import desk
from tieout.harness.sandboxes.bubblewrap import OUT_OF_MEMORY

CALL_LIMIT: Final = 200
COMMAND_SECONDS: Final = 180
OUTPUT_CHARACTERS: Final = 16_000
COMMAND_BYTES: Final = 120_000
"""Linux takes no argument longer than 128 KiB."""
EXHAUSTED: Final = "tieout:exhausted"
"""In the sample's store, where the agent ran into one of the sandbox's caps."""
PROMPT: Final = """\
You are an auditor at an accounting firm, working alone on a Linux machine with no network.

Your working directory holds your files and binder/, the engagement's documents, which you cannot change. \
You have bash, Python 3 with pandas, openpyxl, python-calamine, pypdfium2 and python-docx, and usually \
pdftotext and LibreOffice (soffice). Keep scratch files in /tmp.

Only what is saved in {file} counts, so save as you go. {limit}\
When you have finished, reply without calling a tool: that ends your work, and nobody will answer.\
"""
_LIMIT = "You have {calls} replies in all, each of which may call tools; then it is taken as it stands. "
_SIGNS_OF_EXHAUSTION = (OUT_OF_MEMORY, "No space left on device", "fork: Resource temporarily unavailable")


def prompt(file: str, calls: float | None) -> str:
    return PROMPT.format(file=file, limit="" if calls is None else _LIMIT.format(calls=int(calls)))


@solver
def auditor() -> Solver:
    """Call the model and its tools until it stops. The task's setup supplies the prompt and the tools."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        return await generate(state, tool_calls="loop")

    return solve


# Calls run in order, since two that save one workbook at once corrupt it. The tool cuts its own output.
@tool(parallel=False, max_output=5 * OUTPUT_CHARACTERS)
def bash(timeout: int = COMMAND_SECONDS) -> Tool:
    async def execute(command: str) -> str:
        """Run a bash command in the working directory, and get its output and exit status.

        Each call starts a new shell; files last. A command is stopped after a few minutes, and long
        output is cut in the middle.

        Args:
            command: The command or script to run.
        """
        encoded = command.encode(errors="replace")
        if len(encoded) > COMMAND_BYTES:
            raise ToolError(f"The command is over {COMMAND_BYTES:,} bytes. Write it to a file in parts.")
        if "\0" in command:
            raise ToolError("A command cannot hold a null character.")
        try:
            done = await sandbox().exec(
                ["bash", "-c", f"exec 2>&1; {encoded.decode()}"],
                env=desk.environment(),
                timeout=timeout,
                timeout_retry=False,
            )
        except TimeoutError as error:
            return _report(getattr(error, "truncated_output", None) or "", f"stopped after {timeout} seconds")
        except SandboxUnavailableError as error:
            # Inspect would show this to the model and carry on, to a score of 0 that is not the model's.
            raise TieoutError(f"The sandbox failed: {error}") from error
        output = done.stdout + done.stderr
        if not done.success and any(sign in output for sign in _SIGNS_OF_EXHAUSTION):
            store().set(EXHAUSTED, True)
        return _report(output, f"exit status {done.returncode}")

    return execute


def _report(output: str, ending: str) -> str:
    if (excess := len(output) - OUTPUT_CHARACTERS) > 0:
        half = OUTPUT_CHARACTERS // 2
        output = f"{output[:half]}\n[output cut: {excess:,} characters left out here]\n{output[-half:]}"
    return f"{output.rstrip()}\n[{ending}]".lstrip("\n")
