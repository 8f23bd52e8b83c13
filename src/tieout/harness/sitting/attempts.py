"""One attempt by an outside solver, from the command's arguments to an ordinary log."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from inspect import signature
from pathlib import Path
from typing import Any, cast

from inspect_ai import Task
from inspect_ai import eval as inspect_eval
from inspect_ai.log import EvalLog, EvalSample
from inspect_ai.model import Model, get_model
from inspect_ai.solver import Generate, Solver, TaskState, solver
from rich.text import Text

from tieout import grading, tasks
from tieout.errors import InputError, TieoutError
from tieout.harness import judge
from tieout.harness.inspect_private import PrerequisiteError
from tieout.harness.marking import FILE, MINUTES
from tieout.harness.record import Attempt, read_attempt
from tieout.harness.sandboxes import desk
from tieout.harness.sitting.host import Host, news
from tieout.harness.sitting.provider import AT_A_DESK, HANDED_IN, Outside
from tieout.harness.workpapers import registered


@dataclass(frozen=True)
class Entry:
    """Who sits what, and on which terms."""

    task: str
    engagement: str
    name: str
    log_dir: Path
    options: Mapping[str, object] = field(default_factory=dict)
    """As given with `-T`."""
    content: Path | None = None
    judge: str | None = None
    turn_limit: int | None = None


def exam_for(entry: Entry) -> tuple[Callable[..., Task], dict[str, object]]:
    """The Inspect task that sets TASK, and the arguments that narrow it to one sample."""
    name = entry.task.removeprefix("review:")
    arguments = {**entry.options, "tasks": [name], "engagements": [entry.engagement]}
    if name != entry.task:
        return registered.review, arguments
    in_the_field = tasks.load(name, entry.content).definition.hours
    return registered.field if in_the_field else registered.workpapers, arguments


def sit(entry: Entry, folder: Path, sandbox: str, idle_minutes: float) -> tuple[EvalLog, Attempt]:
    if entry.log_dir.resolve().is_relative_to(folder.resolve()):
        raise InputError("A log holds the key, so --log-dir cannot be inside the desk.")
    with Host(folder, idle_minutes) as host:
        model = get_model(AT_A_DESK, memoize=False)
        cast(Outside, model.api).host = host
        log, sample, attempt = _run(entry, model, sandbox)
        ending = (
            "Handed in."
            if attempt.stop != "call_limit"
            else "That was your last call, so your work is handed in."
        )
        host.close(f"{news(sample.messages)}\n{ending}".lstrip("\n"), status=0)
    return log, attempt


def submit(entry: Entry, file: Path, minutes: float | None) -> tuple[EvalLog, Attempt]:
    if not file.is_file():
        raise InputError(f"There is no file {file}. Check the path.")
    if entry.options.get("requests"):
        raise InputError("A workbook holds no requests to the client. Use `tieout sit` for -T requests=true.")
    if exam_for(entry)[0] is registered.field:
        raise InputError(f"A workbook holds no requests for evidence. Use `tieout sit` for {entry.task}.")
    with file.open("rb") as opened:
        workbook = opened.read(grading.MAX_FILE_BYTES + 1)

    @solver(name="handed_in")
    def handed_in() -> Solver:
        async def solve(state: TaskState, generate: Generate) -> TaskState:
            await desk.put({state.store.get(FILE): workbook})
            state.store.set(MINUTES, minutes)
            return state

        return solve

    log, _, attempt = _run(entry, get_model(HANDED_IN), "local", solver=handed_in())
    return log, attempt


def _run(entry: Entry, model: Model, sandbox: str, **more: Any) -> tuple[EvalLog, EvalSample, Attempt]:
    exam, arguments = exam_for(entry)
    fixed = {"name": entry.name, "sandbox": sandbox, "content": str(entry.content) if entry.content else None}
    free = [name for name in signature(exam).parameters if name not in (*fixed, "tasks", "engagements")]
    if unknown := [name for name in entry.options if name not in free]:
        raise InputError(f"-T {unknown[0]} is no option here. Choose from {', '.join(free)}.")
    try:
        logs = inspect_eval(
            exam,
            model=model,
            model_roles={judge.ROLE: judge.named(entry.judge)} if entry.judge else None,
            task_args=arguments | fixed,
            epochs=1,
            turn_limit=entry.turn_limit,
            log_dir=str(entry.log_dir),
            display="none",
            ctl_server=False,
            log_realtime=False,
            **more,
        )
    except PrerequisiteError as error:
        raise InputError(Text.from_markup(str(error.message)).plain.removeprefix("tieout: ")) from None
    if not logs or logs[0].status == "cancelled":
        raise TieoutError("The attempt was stopped, and has no score. Sit it again.")
    (log,) = logs
    sample = log.samples[0] if log.samples else None
    attempt = read_attempt(sample.store) if sample and log.status == "success" else None
    if sample is None or attempt is None:
        cause = (sample.error if sample else None) or log.error
        raise TieoutError(f"The attempt has no score. Sit it again. {cause.message if cause else ''}".strip())
    return log, sample, attempt
