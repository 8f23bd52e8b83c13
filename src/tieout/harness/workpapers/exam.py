"""From tasks and engagements to an Inspect task."""

import io
import os
import zipfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from inspect_ai import Task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ChatMessageSystem, ModelName
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import Tool, ToolDef
from inspect_ai.util import sample_limits
from rich.markup import escape

from tieout import auditors, tasks
from tieout.engagements import Engagement
from tieout.engagements.evidence import Evidence
from tieout.errors import InputError, TieoutError
from tieout.harness import agent, judge, marking, scripted
from tieout.harness.inspect_private import PrerequisiteError, active_model
from tieout.harness.planned import PLANNED, PlannedAttempts
from tieout.harness.preparing import prepare_run
from tieout.harness.record import Attempt, EngagementRecord, Run, digest, exam_digest, run_name
from tieout.harness.sandboxes import choice, desk
from tieout.harness.sitting.provider import HANDED_IN
from tieout.harness.workpapers.purchases import request_evidence
from tieout.harness.workpapers.requests import ask_client
from tieout.harness.workpapers.scoring import workpaper
from tieout.tasks import review
from tieout.tasks.client import INSTRUCTIONS, Client, client

VERSION = 2
"""Raise it when scores stop being comparable for a reason that no fingerprint sees."""
EPOCHS = 8


@dataclass(frozen=True)
class Paper:
    """One sample: what the agent is given, and what it is graded against."""

    assignment: tasks.Assignment
    attempt: Attempt
    files: dict[str, bytes]
    """Workbooks for the working directory."""
    client: Client | None = None

    @property
    def id(self) -> str:
        return f"{self.assignment.engagement.name}/{self.assignment.task.name}"

    @property
    def tools(self) -> list[Tool]:
        asking = [ask_client(self.client, self.assignment.engagement.binder)] if self.client else []
        hours = self.attempt.key.hours
        return [agent.bash(), *asking, *([request_evidence(self.evidence, hours)] if hours else [])]

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence(self.assignment.engagement)

    def with_requests(self) -> "Paper":
        """The same paper, with some of its evidence held back until the client is asked."""
        if self.attempt.key.hours:
            raise InputError(
                f"{self.assignment.task.name} already has evidence on request. Drop -T requests."
            )
        holder = client(self.assignment)
        changes = {"instructions": self.attempt.instructions + INSTRUCTIONS, "held_back": holder.held_back}
        return replace(self, attempt=self.attempt.model_copy(update=changes), client=holder)

    @cached_property
    def digest(self) -> str:
        return digest(
            self.id,
            self.assignment.task.version,
            self.assignment.engagement.fingerprint,
            self.attempt.model_dump(
                mode="json", exclude_defaults=True, exclude={"seeded": {"workbook_base64"}}
            ),
            {name: _content_hash(workbook) for name, workbook in self.files.items()},
            [ToolDef(tool).description for tool in self.tools],
        )


class Exam:
    """The papers by id. Not a dataclass, which Inspect would copy into the log as a solver's argument."""

    def __init__(self, papers: Sequence[Paper], plan: PlannedAttempts, returns: int = 0) -> None:
        self.papers, self.plan, self.returns = {paper.id: paper for paper in papers}, plan, returns


def fieldwork(assignment: tasks.Assignment) -> Paper:
    attempt = Attempt(instructions=assignment.instructions, key=assignment.key)
    return Paper(assignment, attempt, {attempt.file: assignment.template})


def second_look(assignment: tasks.Assignment) -> Paper:
    if any(check.findings or check.follows for check in assignment.key.checks) or assignment.key.hours:
        raise InputError(
            f"{assignment.task.name} has no one right workpaper, so it cannot be set for review."
        )
    asked = review.review(assignment)
    attempt = Attempt(instructions=asked.instructions, key=asked.key, file=review.FILE, seeded=asked.seeded)
    return Paper(assignment, attempt, {"workpaper.xlsx": asked.seeded.workbook, review.FILE: asked.template})


@contextmanager
def plain_errors() -> Iterator[None]:
    """Inspect prints this one kind of error with no traceback."""
    try:
        yield
    except TieoutError as error:
        raise PrerequisiteError(escape(f"tieout: {error}")) from None


def build(
    benchmark: str,
    set_paper: Callable[[tasks.Assignment], Paper],
    task_names: object,
    references: object,
    sandbox: str,
    content: str | None,
    requests: bool,
    name: object = None,
    returns: int = 1,
    hours: float = 1,
    schemes: object = None,
) -> Task:
    named = run_name(name)
    if isinstance(hours, bool) or not isinstance(hours, int | float) or not 0.01 <= hours <= 100:
        raise InputError(
            f"-T hours is {hours!r}. It multiplies the budget: give from 0.01 to 100, such as 0.6."
        )
    if not isinstance(requests, bool):
        raise InputError(f"-T requests is {requests!r}. Give true or false.")
    if not isinstance(returns, int) or returns < 0:
        raise InputError(f"-T returns is {returns!r}. Give 0, 1 or another whole number.")
    model = active_model()
    auditor = ModelName(model).name if model and ModelName(model).api == scripted.PROVIDER else None
    on_offer = auditors.FIELD_NAMES if benchmark == "field" else auditors.NAMES
    if auditor and auditor not in on_offer:
        raise InputError(f"There is no scripted auditor {auditor!r} here. Choose from {', '.join(on_offer)}.")
    harmless = model is not None and _runs_no_command_of_its_own(ModelName(model))
    provider = choice.choose(sandbox, scripted=harmless)

    folder = Path(str(content)) if content else None
    prepare_run(folder)
    pairs = tasks.pairs(
        _names(task_names), _names(references), folder, benchmark == "field", _names(schemes) or ()
    )
    if benchmark == "field" and (others := [task.name for task, _ in pairs if not task.definition.hours]):
        raise InputError(f"{others[0]} has no hours, so it is no field task. Run it with tieout/workpapers.")
    unknown = sorted({task.name for task, _ in pairs if auditor and not auditors.knows(auditor, task.name)})
    if unknown:
        raise InputError(
            f"scripted/{auditor} has no procedure for {', '.join(unknown)}. Use a model or scripted/blank; "
            "`tieout check` proves a task of your own."
        )
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:  # DuckDB works outside Python's lock
        papers = list(pool.map(lambda pair: set_paper(tasks.prepare(pair[0], pair[1], hours)), pairs))
    papers = [paper.with_requests() for paper in papers] if requests else papers
    spec, sandbox_record = choice.ready(provider)
    grader = judge.configured()
    terms = digest(VERSION, agent.prompt("", 0, returns), [agent.COMMAND_SECONDS, agent.OUTPUT_CHARACTERS])
    digests = {paper.id: paper.digest for paper in papers}
    options = {"requests": requests, "returns": int(returns), "hours": hours != 1 and float(hours)}
    run = Run(
        benchmark=benchmark,
        exam=exam_digest(terms, digests),
        samples=list(digests),
        terms=terms,
        papers=digests,
        options={name: on for name, on in options.items() if on},
        limits={"turn_limit": agent.CALL_LIMIT},
        judge=str(grader) if grader else None,
        engagements=list({engagement.name: _record(engagement) for _, engagement in pairs}.values()),
        content=str(folder.resolve()) if folder else None,
        sandbox=sandbox_record,
        name=named,
    )
    plan = PlannedAttempts(run.as_metadata())
    return Task(
        dataset=MemoryDataset([_sample(paper) for paper in papers], name=benchmark),
        setup=desk_setup(Exam(papers, plan, int(returns))),
        solver=agent.auditor(),
        scorer=workpaper(),
        sandbox=spec,
        epochs=EPOCHS,
        turn_limit=agent.CALL_LIMIT,
        # An error lets the other samples finish, then fails the log, so that a resume retries just that one.
        fail_on_error=True,
        continue_on_fail=True,
        early_stopping=plan,
        # `inspect eval-set` resumes a log only if its version is the same.
        version=f"{VERSION}-{run.fingerprint}",
        metadata=run.as_metadata(),
    )


@solver
def desk_setup(exam: Exam) -> Solver:
    """Lay out the sandbox, the prompt and the tools. It runs before any solver, a user's own included."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        if desk.is_local() and not _runs_no_command_of_its_own(state.model):
            raise InputError(choice.NOT_ISOLATED)
        paper, calls = exam.papers[str(state.sample_id)], sample_limits().turn.limit
        state.metadata.update({PLANNED: exam.plan.attempts, marking.CALL_LIMIT: calls})
        state.store.set(scripted.EPOCH, state.epoch)
        if paper.attempt.key.hours and state.model.api == scripted.PROVIDER:
            state.store.set(scripted.READS_STATEMENTS, True)
        marking.begin(state, paper.digest, paper.attempt, exam.returns)
        engagement = paper.assignment.engagement
        held_back = paper.attempt.held_back or []
        on_file = [document for document in engagement.files if document not in held_back]
        await desk.file_documents(
            engagement.binder, on_file, whole=not held_back and not paper.attempt.key.hours
        )
        await desk.put(paper.files)
        told = agent.prompt(paper.attempt.file, calls, exam.returns)
        state.messages.insert(0, ChatMessageSystem(content=told))
        state.tools = paper.tools
        return state

    return solve


def _runs_no_command_of_its_own(model: ModelName) -> bool:
    return model.api == scripted.PROVIDER or str(model) == HANDED_IN


def _names(given: object) -> list[str] | None:
    """`-T` gives a list where the value has commas, and whatever YAML makes of it where it has none."""
    if given is None:
        return None
    items = given if isinstance(given, list | tuple) else str(given).split(",")
    return [name for item in items if (name := str(item).strip())]


def _sample(paper: Paper) -> Sample:
    task, engagement = paper.assignment.task, paper.assignment.engagement
    source = [_record(engagement).reference, engagement.fingerprint]
    metadata = {
        "task": task.name,
        "area": task.area,
        "engagement": engagement.name,
        marking.ENGAGEMENT: source,
    }
    return Sample(id=paper.id, input=paper.attempt.instructions, metadata=metadata)


def _record(engagement: Engagement) -> EngagementRecord:
    return EngagementRecord(
        name=engagement.name,
        reference=engagement.name if engagement.spec else str(engagement.folder),
        industry=engagement.industry,
        spec=engagement.spec.model_dump(mode="json") if engagement.spec else None,
        fingerprint=engagement.fingerprint,
        edition=engagement.edition or 1,
    )


def _content_hash(workbook: bytes) -> str:
    """Of what the workbook holds, which neither compression nor the time of saving changes."""
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        parts = sorted(name for name in archive.namelist() if not name.startswith("docProps/"))
        return sha256(b"".join(archive.read(name) for name in parts)).hexdigest()
