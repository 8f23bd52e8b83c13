"""One case, marked on the evidence ladder: outcome, access, sufficiency and our strict pass."""

from collections.abc import Collection, Iterable
from typing import Literal

from pydantic import BaseModel, Field

from tieout.finrca.answer import Answer
from tieout.finrca.cases import Case
from tieout.finrca.ledger import Ledger
from tieout.finrca.policy import PROVED_BY_ABSENCE, Cause
from tieout.finrca.records import JournalLine, Record
from tieout.finrca.trail import Trail

SCORER_VERSION = 1
SPARE_ALLOWED = 4

Attribution = Literal[
    "success", "right_despite_retrieval", "reasoning_failure", "retrieval_failure", "technical_failure"
]
Fault = Literal["no_answer", "wrong_cause", "insufficient", "ungrounded", "absence_unproved", "padded"]


class Access(BaseModel):
    required: int
    reached: int
    """How many of the required records were retrieved."""
    retrieved: int

    @property
    def recall(self) -> float:
        return self.reached / self.required

    @property
    def full(self) -> bool:
        return self.reached == self.required


class Mark(BaseModel):
    case: str
    cause: Cause
    said: Cause | None = None
    """Null for an abstention or a technical failure."""
    anchored: bool = True
    """False where the cutoff removes the anchor. Such a case counts for outcome and not for evidence."""
    access: Access | None = None
    """Null where the system read the whole ledger."""
    sufficient: bool = False
    paper_strict: bool = False
    proved: float = 0
    """The share of the contract's ids and tables that was cited."""
    faults: list[Fault] = ["no_answer"]
    supported: bool | None = None
    """The judge's verdict, where there was one. It never changes the strict pass."""
    explanation: str = Field("", exclude=True)

    @property
    def right(self) -> bool:
        return self.said == self.cause

    @property
    def strict(self) -> bool:
        return not self.faults

    @property
    def partial(self) -> float:
        """Half for the cause, and half for its proof, which padding or an invented record forfeits."""
        proof = 0 if {"padded", "ungrounded"} & set(self.faults) else self.proved
        return (1 + proof) / 2 if self.right else 0

    @property
    def attribution(self) -> Attribution:
        if "no_answer" in self.faults:
            return "technical_failure"
        if self.anchored and (self.access is None or self.access.full):
            return "success" if self.right else "reasoning_failure"
        return "right_despite_retrieval" if self.right else "retrieval_failure"


def access(case: Case, ledger: Ledger, retrieved: Collection[Record]) -> Access | None:
    """None where the cutoff removes the anchor."""
    if not case.anchor.records(ledger):
        return None
    required, given = set(case.required(ledger)), set(retrieved)
    return Access(required=len(required), reached=len(required & given), retrieved=len(given))


def mark(
    case: Case,
    ledger: Ledger,
    answer: Answer | None,
    retrieved: Collection[Record] | None = None,
    *,
    confined: bool = True,
) -> Mark:
    """Mark an answer, or with None a technical failure.

    A system that is `confined` was given the retrieved records and may cite no others. An agent is not: what
    it retrieved is only inferred from its commands' output.
    """
    marked = Mark(
        case=case.id,
        cause=case.cause,
        anchored=bool(case.anchor.records(ledger)),
        access=None if retrieved is None else access(case, ledger, retrieved),
        explanation="No answer in the stated form.",
    )
    if answer is None:
        return marked
    cited, unknown = resolve(answer, ledger, retrieved if confined else None)
    required = case.required(ledger)
    tables = {record.table for record in required}
    sufficient = not unknown and _carried(cited) >= set(case.evidence_ids) and _tables(cited) >= tables

    # Unlike the paper, we ask for no id that the cutoff hides, and let no unrelated row stand for its table.
    proving = cited & set(required)
    wanted = (_carried(required) & set(case.evidence_ids)) | tables
    lacking = wanted - _carried(proving) - _tables(proving)
    trail = Trail(ledger, case.anchor)
    absence = PROVED_BY_ABSENCE.get(case.cause)
    unproved = absence is not None and not _proves_absence(answer, absence, trail)
    spare = _spare(cited, [*required, *(trail.tested if case.cause is Cause.NONE else trail.start)])
    # A small packet has few records to spare, but handing it all back is still no choice of evidence.
    allowed = 0 if confined and retrieved and cited >= set(retrieved) else SPARE_ALLOWED

    found: dict[Fault, str | bool] = {
        "wrong_cause": answer.cause != case.cause and f"The cause is {case.cause}, not {answer.cause}.",
        "insufficient": bool(lacking) and f"Not cited: {_some(lacking)}.",
        "ungrounded": bool(unknown) and f"Cited, but not among the records given: {_some(unknown)}.",
        "absence_unproved": unproved and f"`absent` must name {absence}, and no table that has a row.",
        "padded": len(spare) > allowed and f"{len(spare)} citations are not needed: {_some(spare)}.",
    }
    faults = {fault: str(why) for fault, why in found.items() if why}
    items = len(wanted) + (absence is not None)
    return marked.model_copy(
        update={
            "said": answer.cause,
            "sufficient": sufficient,
            "paper_strict": sufficient
            and answer.cause == case.cause
            and tables >= set(case.evidence_required),
            "proved": 1 - (len(lacking) + unproved) / max(items, 1),
            "faults": list(faults),
            "explanation": " ".join(faults.values()) or "The cause is right and proved.",
        }
    )


def resolve(
    answer: Answer, ledger: Ledger, within: Collection[Record] | None = None
) -> tuple[set[Record], set[str]]:
    """The records that an answer cites, and the citations that name none."""
    allowed = None if within is None else set(within)
    cited, unknown = set[Record](), set[str]()
    for citation in answer.records:
        named = [record for record in ledger.find(citation) if allowed is None or record in allowed]
        cited.update(named)
        if not named:
            unknown.add(citation)
    return cited, unknown


def _carried(records: Iterable[Record]) -> set[str]:
    return {key for record in records for key in record.carries}


def _tables(records: Iterable[Record]) -> set[str]:
    return {record.table for record in records}


def _proves_absence(answer: Answer, table: str, trail: Trail) -> bool:
    named = set(answer.absent)
    return table in named and not (named - {table}) & _tables(trail.documents)


def _spare(cited: Iterable[Record], needed: Iterable[Record]) -> set[str]:
    """A journal counts once, however many lines it has."""

    def units(records: Iterable[Record]) -> set[str]:
        return {f"{x.table}:{x.journal_id}" if isinstance(x, JournalLine) else x.id for x in records}

    return units(cited) - units(needed)


def _some(names: Collection[str]) -> str:
    return ", ".join(name[:80] for name in sorted(names)[:6]) + (", ..." if len(names) > 6 else "")
