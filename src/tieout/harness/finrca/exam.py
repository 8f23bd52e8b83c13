"""From a FinRCA data set to an Inspect task."""

from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Final, get_args

from inspect_ai import Task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ChatMessageSystem, ModelName
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.util import sample_limits

from tieout.errors import InputError
from tieout.finrca import prompt, reference, systems
from tieout.finrca.cases import Case
from tieout.finrca.ladder import SCORER_VERSION
from tieout.finrca.retrievers import Retriever, retriever_named
from tieout.finrca.store import stored
from tieout.finrca.trail import Anchor, AnchorType
from tieout.harness import agent, judge, marking, scripted
from tieout.harness.finrca.marking import RETRIEVED, SOURCE, Source, cases_digest
from tieout.harness.finrca.scoring import diagnosis
from tieout.harness.finrca.scripted import FOLDER
from tieout.harness.inspect_private import active_model
from tieout.harness.planned import PLANNED, PlannedAttempts
from tieout.harness.preparing import prepare_run
from tieout.harness.record import Run, digest, run_name
from tieout.harness.sandboxes import choice, desk

VERSION: Final = 2
CALL_LIMIT: Final = 50
PROMPT: Final = """\
You are an accountant, working alone on a Linux machine with no network. You have bash and Python 3 with \
pandas. {limit}When you have finished, reply with your answer and no tool call: that ends your work.\
"""


class Desk:
    """What each sample starts with. Not a dataclass, which Inspect would copy into the log."""

    def __init__(self, ledger: Path | None, plan: PlannedAttempts) -> None:
        self.ledger, self.plan = ledger, plan


def build(
    retriever: str | None,
    folder: str | None,
    split: str,
    seed: int | None,
    sandbox: str,
    name: object = None,
    cutoff: str | None = None,
) -> Task:
    named = run_name(name)
    model = active_model()
    script = ModelName(model).name if model and ModelName(model).api == scripted.PROVIDER else None
    if script and script not in reference.NAMES:
        raise InputError(f"scripted/{script} does not reconcile. Choose from {', '.join(reference.NAMES)}.")
    if seed is not None and not isinstance(seed, int):
        raise InputError(f"The seed is {seed!r}. Give one whole number.")
    build_retriever = retriever_named(str(retriever)) if retriever else None
    provider = None if retriever else choice.choose(sandbox, scripted=script is not None)
    prepare_run()
    data = systems.data_set(None if folder is None else str(folder), seed, cutoff)
    # The published cases are in order of cause, which would leave --limit with one cause.
    cases = sorted(systems.cases_to_sit(data, split), key=lambda case: digest(case.id))
    search = build_retriever(data.ledger) if build_retriever else None
    spec, sandbox_record = choice.ready(provider) if provider else (None, None)
    grader, contracts = judge.configured(), cases_digest(data, cases)
    wording = [prompt.for_agent(Anchor(kind, ""), FOLDER) for kind in get_args(AnchorType)]
    run = Run(
        benchmark="finrca",
        exam=digest(VERSION, contracts, PROMPT, *wording, prompt.for_reader(Anchor("invoice", ""), [])),
        samples=[case.id for case in cases],
        options={"ledger": data.fingerprint, "split": split},
        limits={"turn_limit": CALL_LIMIT},
        judge=str(grader) if grader else None,
        grader_version=SCORER_VERSION,
        sandbox=sandbox_record,
        name=named,
    )
    plan = PlannedAttempts(run.as_metadata())
    # Only the rows inside the cutoff go in the sandbox, from a folder that holds no answer.
    ledger = None if search else stored(f"ledger-{data.fingerprint}", data.ledger.write)
    source = Source(None if folder is None else str(data.folder), seed, split, contracts, str(data.cutoff))
    return Task(
        dataset=MemoryDataset([_sample(case, search, source) for case in cases], name="finrca"),
        setup=ledger_setup(Desk(ledger, plan)),
        solver=agent.auditor(),
        scorer=diagnosis(),
        sandbox=spec,
        turn_limit=CALL_LIMIT,
        fail_on_error=True,
        continue_on_fail=True,
        early_stopping=plan,
        version=f"{VERSION}-{run.fingerprint}",
        metadata=run.as_metadata(),
    )


@solver
def ledger_setup(start: Desk) -> Solver:
    """Put the ledger in the sandbox and offer bash, unless a retriever's records are in the prompt."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        calls = sample_limits().turn.limit
        state.metadata.update({PLANNED: start.plan.attempts, marking.CALL_LIMIT: calls})
        state.store.set(scripted.RECONCILING, True)
        if start.ledger is None:
            return state
        if desk.is_local() and state.model.api != scripted.PROVIDER:
            raise InputError(choice.NOT_ISOLATED)
        await desk.file_documents(start.ledger, sorted(p.name for p in start.ledger.iterdir()), whole=True)
        limit = (
            "" if calls is None else f"You have {int(calls)} replies in all, and must answer within them. "
        )
        state.messages.insert(0, ChatMessageSystem(content=PROMPT.format(limit=limit)))
        state.tools = [agent.bash()]
        return state

    return solve


def _sample(case: Case, search: Retriever | None, source: Source) -> Sample:
    metadata: dict[str, object] = {
        "anchor": asdict(case.anchor),
        "variant": case.scenario_variant,
        SOURCE: source._asdict(),
    }
    cutoff = date.fromisoformat(source.cutoff)
    if search is None:
        question = prompt.for_agent(case.anchor, FOLDER, cutoff)
    else:
        records = search(case.anchor)
        question = prompt.for_reader(case.anchor, records, cutoff)
        metadata[RETRIEVED] = [record.id for record in records]
    return Sample(id=case.id, input=question, target=case.cause.value, metadata=metadata)
