"""Run a retriever or a baseline over a split."""

from datetime import date
from pathlib import Path

from rich.console import Console
from rich.progress import track

from tieout.errors import InputError
from tieout.finrca import cutoffs, rules
from tieout.finrca.answer import Answer
from tieout.finrca.cases import Case, DataSet
from tieout.finrca.generator import generated
from tieout.finrca.ladder import access, mark
from tieout.finrca.ledger import Ledger
from tieout.finrca.ml import Classifier
from tieout.finrca.policy import CUTOFF, Cause
from tieout.finrca.results import Result
from tieout.finrca.retrievers import retriever_named
from tieout.finrca.support import Judge, judge_support
from tieout.finrca.tells import guess

BASELINES = ("rules", "ml", "majority", "tells")
DEFAULT_SEED = 1


def data_set(
    folder: Path | str | None = None, seed: int | None = None, cutoff: date | str | None = None
) -> DataSet:
    """A folder's data, or else our own for a seed."""
    if folder is None:
        if cutoff is not None and cutoffs.read(cutoff) != CUTOFF:
            raise InputError(f"Our own data stands at {CUTOFF}. Give a cutoff only with a data folder.")
        return generated(DEFAULT_SEED if seed is None else seed)
    if seed is not None:
        raise InputError("Both a data folder and a seed were given. A seed generates its own data: give one.")
    return DataSet.at(Path(folder).expanduser(), cutoff)


def cases_to_sit(data: DataSet, split: str) -> list[Case]:
    """A split's cases, with a warning where the cutoff does not seem to be theirs."""
    cases = data.cases(split)
    cutoffs.warn_of_misfit(data.ledger, [case.anchor for case in cases])
    return cases


def retrieve(name: str, data: DataSet, split: str) -> Result:
    build, cases = retriever_named(name), cases_to_sit(data, split)
    retriever = build(data.ledger)
    reached = {case.id: access(case, data.ledger, retriever(case.anchor)) for case in cases}
    anchored = {case: found for case, found in reached.items() if found}
    return Result(system=name, ledger=data.fingerprint, split=split, access=anchored)


def run(name: str, data: DataSet, split: str, judge: Judge | None = None) -> Result:
    """`rules` reads the whole ledger, and `rules+tpgr` only what that retriever finds."""
    baseline, _, through = name.partition("+")
    if baseline not in BASELINES:
        raise InputError(f"There is no baseline {baseline!r}. Choose from {', '.join(BASELINES)}.")
    cases, ledger = cases_to_sit(data, split), data.ledger
    retriever = retriever_named(through)(ledger) if through else None
    given = [retriever(case.anchor) if retriever else None for case in cases]
    questions = [
        (
            ledger if records is None else Ledger.of(((x.table, x.cells) for x in records), data.cutoff),
            case.anchor,
        )
        for case, records in zip(cases, given, strict=True)
    ]
    if baseline == "rules":
        answers = [rules.diagnose(*question) for question in questions]
    elif baseline == "ml":
        answers = Classifier(data).diagnose(questions)
    else:
        answers = guess(data, cases) if baseline == "tells" else [Answer(Cause.NONE)] * len(cases)
    marks = [
        mark(c, ledger, answer, records) for c, answer, records in zip(cases, answers, given, strict=True)
    ]
    if judge:
        judged = track(answers, "Judging support", console=Console(stderr=True), transient=True)
        for marked, answer in zip(marks, judged, strict=True):
            marked.supported = judge_support(answer, ledger, judge)
    return Result(system=name, ledger=data.fingerprint, split=split, marks=marks)
