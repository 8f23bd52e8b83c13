"""What the reports know of each exam, and what of a run may be published."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Final

from tieout.content import BUILT_IN
from tieout.harness.record import EngagementRecord
from tieout.harness.statistics import Place
from tieout.reports.runs import LoggedRun


@dataclass(frozen=True)
class Exam:
    title: str
    about: str = ""
    noun: str = "task"
    area: str = "area"
    """What it calls the groups that its tasks fall into."""
    procedure: str = "procedure"
    """What it calls the tag on a check."""
    tags_are_secret: bool = False
    """Whether that tag, beside its task, gives away part of the key."""
    clustered: bool = True
    """Whether its tasks share companies and areas."""
    epochs: int = 8


EXAMS: Final = {
    "workpapers": Exam("Workpapers", "The agent completes an audit workpaper from a company's documents."),
    "field": Exam(
        "Field exam",
        "The agent gets a company's complete data and a budget of hours for documents, and has to find what "
        "is misstated.",
        area="task",
    ),
    "review": Exam(
        "Review of workpapers",
        "The agent reviews a finished workpaper that holds up to three errors.",
        procedure="kind of error",
        tags_are_secret=True,
    ),
    "finrca": Exam(
        "FinRCA reconciliation",
        "The agent finds why two financial records disagree.",
        noun="case",
        area="cause",
        clustered=False,
        epochs=1,
    ),
}
"""By benchmark, in the order of the leaderboard."""
_OF_FINDINGS: Final = {
    "scheme": "A scheme is found, established and sized.",
    "false-accusation": "Nothing that is rightly stated is reported as a finding.",
    "entries": "Each finding has a balanced entry, which changes income as the finding says.",
}


def exam_of(benchmark: str) -> Exam:
    return EXAMS.get(benchmark) or Exam(benchmark)


def places(run: LoggedRun) -> dict[str, Place]:
    """By task. Empty where tasks are independent."""
    if not exam_of(run.record.benchmark).clustered:
        return {}
    return {attempt.task: Place(attempt.summary.engagement, attempt.area) for attempt in run.attempts}


def engagements_sat(run: LoggedRun) -> list[EngagementRecord]:
    sat = {attempt.summary.engagement for attempt in run.attempts}
    return [engagement for engagement in run.record.engagements if engagement.name in sat]


def is_public(engagement: EngagementRecord) -> bool:
    """The name of any but a shipped engagement may be its seed, from which its keys can be generated."""
    return engagement.name in _shipped()


def public_names(engagements: Iterable[EngagementRecord]) -> dict[tuple[str, str], str]:
    """By name and fingerprint. Private engagements are numbered."""
    every = sorted(engagements, key=lambda engagement: engagement.fingerprint)
    private = list(dict.fromkeys(each.fingerprint for each in every if not is_public(each)))
    return {
        (each.name, each.fingerprint): (
            each.name if is_public(each) else f"private-{private.index(each.fingerprint) + 1}"
        )
        for each in every
    }


@cache
def _shipped() -> set[str]:
    return {spec.stem for spec in (BUILT_IN / "engagements").glob("*.yaml")}


@cache
def check_wordings(task: str) -> dict[str, str]:
    """What each check of a shipped task asks. A user's own rubric may name an answer, so it is not quoted."""
    from tieout import tasks

    shipped = task in tasks.available(BUILT_IN)
    stated = {check.id: check.says for check in tasks.load(task, BUILT_IN).checks} if shipped else {}
    return stated | _OF_FINDINGS if "schemes" in stated else stated
