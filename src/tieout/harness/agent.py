"""The standard agent: a prompt, one bash tool, and a loop that ends at the first reply with no tool call."""

from typing import Final

from inspect_ai.agent import AgentState
from inspect_ai.model import ChatMessageUser, execute_tools
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import Tool, ToolError, ToolFunction, tool
from inspect_ai.util import SandboxUnavailableError, sandbox, store

from tieout.errors import TieoutError
from tieout.harness import hiccups, scripted
from tieout.harness.sandboxes import desk
from tieout.harness.sandboxes.bubblewrap import OUT_OF_MEMORY

CALL_LIMIT: Final = 200
COMMAND_SECONDS: Final = 180
OUTPUT_CHARACTERS: Final = 16_000
COMMAND_BYTES: Final = 120_000
"""Linux takes no argument longer than 128 KiB."""
EXHAUSTED: Final = "tieout:exhausted"
"""In the sample's store, where the agent ran into one of the sandbox's caps."""
UNMETERED: Final = "unmetered"
"""In the sample's metadata, where a reply came with no count of its tokens."""
PROMPT: Final = """\
You are an auditor at an accounting firm, working alone on a Linux machine with no network.

Your working directory holds your files and binder/, the engagement's documents, which you cannot change. \
You have bash, Python 3 with pandas, openpyxl, python-calamine, pypdfium2 and python-docx, and usually \
pdftotext and LibreOffice (soffice). Keep scratch files in /tmp.

Only what is saved in {file} counts, so save as you go. {limit}\
When you have finished, reply without calling a tool: that ends your work, and nobody will answer.\
"""
_LIMIT = "You have {calls} replies in all, each of which may call tools; then it is taken as it stands. "
_RETURNS = " But a workbook that cannot be read is returned to you {times}, with the cells to mend."
_START = "\x02"
"""Printed before a command runs. Every sandbox keeps only the last 10 MB of output, and does not say so."""
_SIGNS_OF_EXHAUSTION = (OUT_OF_MEMORY, "No space left on device", "fork: Resource temporarily unavailable")


def prompt(file: str, calls: float | None, returns: int = 0) -> str:
    told = PROMPT.format(file=file, limit="" if calls is None else _LIMIT.format(calls=int(calls)))
    return told + _RETURNS.format(times="once" if returns == 1 else f"up to {returns} times") * (returns > 0)


@solver
def auditor() -> Solver:
    """Call the model and its tools until it stops. The task's setup supplies the prompt and the tools."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        await work(state, generate)
        return state

    return solve


async def work(state: TaskState, generate: Generate) -> None:
    """The loop. The call limit ends it from within `generate`."""
    from tieout.harness.returning import returned

    in_a_row = 0
    while not state.completed:
        await generate(state, tool_calls="none")
        output = state.output
        hiccups.raise_if_rejected(output)
        if state.completed or output.stop_reason in ("model_length", "content_filter"):
            return
        if not (output.usage and output.usage.total_tokens) and state.model.api != scripted.PROVIDER:
            state.metadata[UNMETERED] = True
        notice = hiccups.notice(output)
        in_a_row = in_a_row + 1 if notice else 0
        if notice:
            state.messages[-1] = hiccups.words_alone(output.message)
            state.store.set(hiccups.COUNT, state.store.get(hiccups.COUNT, 0) + 1)
            if in_a_row > hiccups.IN_A_ROW:
                return
            state.messages.append(ChatMessageUser(content=notice))
        elif output.message.tool_calls:
            results, handed_off = await execute_tools(state.messages, state.tools)
            state.messages.extend(results)
            state.output = handed_off or output
            if isinstance(state.tool_choice, ToolFunction):  # or it would be forced for ever
                state.tool_choice = "auto"
        elif faults := await returned():
            state.messages.append(ChatMessageUser(content=faults))
        else:
            return


async def until_accepted(state: AgentState) -> bool | str:
    """As `react`'s `on_continue`: a reply with no tool call hands in, and the workbook may be returned."""
    from tieout.harness.returning import returned

    return bool(state.output.message.tool_calls) or await returned() or False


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
                ["bash", "-c", f"exec 2>&1; printf '{_START}'; {encoded.decode()}"],
                env=desk.environment(),
                timeout=timeout,
                timeout_retry=False,
            )
        except TimeoutError as error:
            if not await _command_was_slow(error):
                raise TieoutError("The sandbox stopped answering.") from error
            return _report(getattr(error, "truncated_output", None) or "", f"stopped after {timeout} seconds")
        except SandboxUnavailableError as error:
            # Inspect would show this to the model and carry on, to a score of 0 that is not the model's.
            raise TieoutError(f"The sandbox failed: {error}") from error
        output = done.stdout + done.stderr
        if not done.success and any(sign in output for sign in _SIGNS_OF_EXHAUSTION):
            store().set(EXHAUSTED, True)
        return _report(output, f"exit status {done.returncode}")

    return execute


async def _command_was_slow(error: TimeoutError) -> bool:
    """Where the provider does not say which timed out, the command or the sandbox, the sandbox is asked."""
    if (reason := getattr(error, "reason", None)) in ("command", "no_response"):
        return bool(reason == "command")
    try:
        await sandbox().exec(["true"], timeout=60, timeout_retry=False)
    except (TimeoutError, SandboxUnavailableError):
        return False
    return True


def _report(output: str, ending: str) -> str:
    # A command that bash cannot parse prints no mark either, but nor does it print more than itself.
    start_lost = not output.startswith(_START) and len(output) > 2 * COMMAND_BYTES
    output = output.removeprefix(_START)
    if start_lost:
        output = f"[output cut: it passed 10 MB, and all but its end is lost]\n{output[-OUTPUT_CHARACTERS:]}"
    elif (excess := len(output) - OUTPUT_CHARACTERS) > 0:
        half = OUTPUT_CHARACTERS // 2
        output = f"{output[:half]}\n[output cut: {excess:,} characters left out here]\n{output[-half:]}"
    return f"{output.rstrip()}\n[{ending}]".lstrip("\n")
