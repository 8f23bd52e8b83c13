"""What a log holds, and how to read it back.

| record    | where               | read with                                 |
| --------- | ------------------- | ----------------------------------------- |
| `Run`     | the log's metadata  | `read_run(log)`; the header is enough     |
| `Summary` | a score's metadata  | `read_summary(score)`; survives summaries |
| `Attempt` | a sample's store    | `read_attempt(sample.store)`              |
"""

import base64
import hashlib
import json
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Final, Literal, TypeVar

from pydantic import BaseModel, JsonValue, ValidationError, computed_field

from tieout.engagements.evidence import Request
from tieout.errors import InputError
from tieout.grading.key import Key, Trap
from tieout.grading.notes import Seeded
from tieout.grading.result import GRADER_VERSION, Detection, Grade, Status

if TYPE_CHECKING:
    from inspect_ai.log import EvalLog
    from inspect_ai.scorer import Score

NAMESPACE: Final = "tieout"
"""The key under which each record is kept."""
STANDARD_SOLVER: Final = "tieout/auditor"
OUTSIDE: Final = "outside"
"""The model provider in the log of `tieout sit` or `tieout submit`, whose solver Inspect does not call."""
_CHECK: Final = "check:"
_LIMITS: Final = ("turn_limit", "message_limit", "token_limit", "time_limit", "working_limit", "cost_limit")

Stop = Literal[
    "finished", "call_limit", "context_overflow", "refusal", "sandbox_exhausted", "no_reply", "other_limit"
]
MissCause = Literal["never_retrieved", "misjudged", "unknown"]
Record = TypeVar("Record", bound=BaseModel)


def digest(*parts: JsonValue) -> str:
    """A hash of plain data that the order of a mapping's keys does not change."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def exam_digest(terms: str, papers: Mapping[str, str]) -> str:
    return digest(terms, *sorted(papers.values()))


class EngagementRecord(BaseModel):
    name: str
    reference: str
    """What `engagements.resolve` was given."""
    industry: str | None = None
    spec: dict[str, JsonValue] | None = None
    """What regenerates it; null for a folder of the user's own."""
    fingerprint: str
    edition: int = 1
    """Of the generator."""


class SandboxRecord(BaseModel):
    provider: str
    tools: dict[str, str] = {}
    """Each tool that the agent had, with its version."""
    standard: bool = False
    """Whether these are the tools that `sandbox/` pins."""


class Run(BaseModel):
    """The exam that a log's model sat."""

    version: Literal[1] = 1
    benchmark: str
    """`workpapers`, `field`, `review` or `finrca`."""
    exam: str
    """A digest of the tasks, binders, keys and prompt."""
    samples: list[str]
    """Every sample of the exam, whether or not `--limit` or `--sample-id` left it out."""
    terms: str | None = None
    """The part of `exam` that is the same for every sample. Null where the exam cannot be taken apart."""
    papers: dict[str, str] = {}
    """The part of `exam` that is each sample's own, by its id."""
    options: dict[str, JsonValue] = {}
    limits: dict[str, float] = {}
    """Inspect's limits by name; `turn_limit` is the call limit."""
    judge: str | None = None
    """Null where none was configured, which makes judged checks not applicable."""
    grader_version: int = GRADER_VERSION
    engagements: list[EngagementRecord] = []
    content: str | None = None
    """The folder given as `-T content=`."""
    sandbox: SandboxRecord | None = None
    solver: str = STANDARD_SOLVER
    name: str | None = None
    """Logs that share one are read as one run."""
    outside: bool = False
    """Whether it was sat at a desk or handed in as a file, so that its tokens and cost are unknown."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def fingerprint(self) -> str:
        """Runs may be compared where this is the same."""
        limits: JsonValue = {name: float(value) for name, value in self.limits.items()}
        return digest(self.benchmark, self.exam, self.options, limits, self.judge, self.grader_version)

    def as_metadata(self) -> dict[str, Any]:
        return {NAMESPACE: self.model_dump(mode="json")}

    def on(self, samples: Iterable[str]) -> "Run":
        """With the fingerprint of an exam of just these samples, however they were chosen."""
        if self.terms is None:
            return self
        papers = {sample: self.papers[sample] for sample in samples}
        return self.model_copy(update={"papers": papers, "exam": exam_digest(self.terms, papers)})

    def as_graded(self, summary: "Summary") -> "Run":
        """`inspect score` leaves the header alone, so the score says which judge and grader it came from."""
        return self.model_copy(update={"judge": summary.judge, "grader_version": summary.grader_version})


class SchemeSummary(BaseModel):
    detection: Detection
    amount: float
    kind: str = ""
    cycle: str = ""


class CheckSummary(BaseModel):
    status: Status
    procedure: str | None = None
    traps: list[Trap] = []
    traps_missed: list[Trap] = []
    cause: MissCause | None = None
    """Why a missed check was missed."""
    scheme: SchemeSummary | None = None
    accused: float = 0
    """In a false accusation, the dollars."""

    @property
    def why_missed(self) -> str | None:
        return self.scheme.detection if self.scheme and self.status == "missed" else self.cause

    def public_name(self, name: str) -> str:
        """Which kinds of scheme one company holds is part of its key."""
        return "scheme" if self.scheme else name.rstrip("-0123456789") if self.accused else name


class Requests(BaseModel):
    """What the agent asked of the client."""

    held_back: int = 0
    needed: int = 0
    needless: int = 0
    absent: int = 0
    """Requests for a document that does not exist."""


class Summary(BaseModel):
    """All that a leaderboard needs of one attempt. It holds no answer."""

    version: Literal[1] = 1
    task: str
    engagement: str
    calls: int
    stop: Stop
    minutes: float | None = None
    """What an attempt that was sat outside took: by the desk's clock, or as `tieout submit` was told."""
    returned: int = 0
    """How often the workbook was handed back as one that could not be read."""
    hiccups: int = 0
    """Replies that were empty, all reasoning or cut short."""
    key: str = ""
    """A digest of the key that it was graded against."""
    checks: dict[str, CheckSummary] = {}
    unreadable: bool = False
    reviewability: float | None = None
    requests: Requests | None = None
    hours: float | None = None
    """Spent on evidence, out of `budget`."""
    budget: float | None = None
    hours_by_document: dict[str, float] | None = None
    answer: str | None = None
    """The class that a reconciliation case was given; its `task` is the true one."""
    counts: dict[str, int] = {}
    """A benchmark's own tallies, such as a review's errors found and false alarms."""
    judge: str | None = None
    judges: list[str] | None = None
    """After a regrade with another, each judge whose tokens the sample counts. The agent's model is last."""
    grader_version: int = GRADER_VERSION

    @classmethod
    def of(cls, grade: Grade, *, calls: int, stop: Stop, judge: str | None = None) -> "Summary":
        return cls(
            task=grade.task,
            engagement=grade.engagement,
            calls=calls,
            stop=stop,
            checks={
                check.id: CheckSummary.model_validate(check, from_attributes=True) for check in grade.checks
            },
            unreadable=grade.unreadable is not None,
            reviewability=grade.reviewability.score if grade.reviewability else None,
            judge=judge,
            grader_version=grade.version,
        )

    @property
    def ungraded(self) -> int:
        return sum(check.status == "ungraded" for check in self.checks.values())

    def as_metadata(self) -> dict[str, Any]:
        # Sample summaries drop each value over 1 KB, so every check has a key of its own.
        return {
            NAMESPACE: self.model_dump(mode="json", exclude={"checks"}, exclude_none=True),
            **{_CHECK + name: check.model_dump(exclude_defaults=True) for name, check in self.checks.items()},
        }


class Attempt(BaseModel):
    """All that a regrade or a reviewer needs of one attempt, with no sandbox and no engagement."""

    version: Literal[1] = 1
    instructions: str
    key: Key
    file: str = "workpaper.xlsx"
    """The workbook that is graded."""
    workbook_base64: str | None = None
    unreadable: str | None = None
    """Why no workbook could be taken out of the sandbox."""
    seeded: Seeded | None = None
    """In a review, the workpaper under review and its errors."""
    held_back: list[str] | None = None
    """With `-T requests=true`, the documents that had to be asked for."""
    requests: list[Request] = []
    """For evidence, in a task that has hours."""
    calls: int = 0
    stop: Stop = "finished"
    minutes: float | None = None
    returned: list[list[str]] = []
    """The faults that the agent was shown, each time that its workbook was handed back."""
    hiccups: int = 0
    judgments: dict[str, str] = {}
    """Each judge's last reply to each question, by their digest, so that a regrade need not ask again."""
    grade: Grade | None = None
    """Null until it is graded."""

    @property
    def collected(self) -> bool:
        """Whether the agent finished, and what it left was looked for."""
        return self.workbook_base64 is not None or self.unreadable is not None

    @property
    def workbook(self) -> bytes | None:
        return None if self.workbook_base64 is None else base64.b64decode(self.workbook_base64)

    @property
    def key_digest(self) -> str:
        keys = [self.key, self.seeded.key, *self.seeded.errors] if self.seeded else [self.key]
        bought = {"obtained", "binder"} if self.key.hours else None  # which differ from attempt to attempt
        stated = "".join(key.model_dump_json(exclude_defaults=True, exclude=bought) for key in keys)
        return hashlib.sha256(stated.encode()).hexdigest()[:16]


def read_run(log: "EvalLog") -> Run | None:
    """The run as it really went, command-line overrides included. None for a log that is not tieout's."""
    run = _read(Run, (log.eval.metadata or {}).get(NAMESPACE))
    if run is None:
        return None
    limits = {name: value for name in _LIMITS if (value := getattr(log.eval.config, name)) is not None}
    solver = log.eval.solver or ", ".join(
        step.solver for step in log.plan.steps if not _is_setup(step.solver)
    )
    sandbox = run.sandbox
    if log.eval.sandbox and sandbox and log.eval.sandbox.type != sandbox.provider:
        sandbox = SandboxRecord(provider=log.eval.sandbox.type)
    outside = log.eval.model.startswith(f"{OUTSIDE}/")
    return run.model_copy(
        update={"limits": limits, "solver": solver or run.solver, "sandbox": sandbox, "outside": outside}
    )


def run_name(given: object) -> str | None:
    """`-T name=` gives a list where the name has commas, and a number where it looks like one."""
    if given is None:
        return None
    parts = given if isinstance(given, list | tuple) else [given]
    name = " ".join(", ".join(map(str, parts)).split())
    if not 0 < len(name) <= 80 or not name.isprintable():
        raise InputError(f"{name[:80]!r} cannot name a run. Give 1 to 80 printable characters.")
    return unicodedata.normalize("NFC", name)


def read_summary(score: "Score") -> Summary | None:
    """None for a score that is not tieout's."""
    metadata = score.metadata or {}
    if NAMESPACE not in metadata:
        return None
    checks = {name.removeprefix(_CHECK): check for name, check in metadata.items() if name.startswith(_CHECK)}
    return _read(Summary, {**metadata[NAMESPACE], "checks": checks})


def read_attempt(store: Mapping[str, Any]) -> Attempt | None:
    """None where the sample failed before its workbook was looked for."""
    return _read(Attempt, store.get(NAMESPACE))


def _is_setup(solver: str) -> bool:
    return solver.startswith("tieout/") and solver.endswith("_setup")


def _read(model: type[Record], stored: object) -> Record | None:
    try:
        if isinstance(stored, str):
            return model.model_validate_json(stored)
        return None if stored is None else model.model_validate(stored)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(
            f"The log's {model.__name__.lower()} record cannot be read "
            f"({'.'.join(map(str, first['loc']))}: {first['msg']}). Use the version of tieout that wrote it."
        ) from None
