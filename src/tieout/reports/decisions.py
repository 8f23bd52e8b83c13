"""Reviewers' decisions on checks: a file beside the logs, to which lines are only ever added."""

import logging
import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Final, Literal

from filelock import FileLock
from pydantic import AwareDatetime, BaseModel, ConfigDict, StringConstraints, ValidationError, model_validator

from tieout.errors import InputError
from tieout.reports.attempts import logged_bases
from tieout.reports.runs import Scored

FILE: Final = "review-decisions.jsonl"
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Outcome = Literal["agreed", "overruled", "disputed"]
_log = logging.getLogger(__name__)


class Decision(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)
    version: Literal[1, 2] = 2
    id: Name
    attempt: Name
    check: Name
    key: str
    basis: str | None = None
    """A digest of this check alone. Version 1 has none, so it goes stale with any change to the key."""
    status: Literal["met", "missed"]
    """With `key`, what the grader had said, and against what, when the reviewer looked."""
    verdict: Literal["agree", "overrule"]
    reviewer: Name
    reason: Annotated[str, StringConstraints(strip_whitespace=True, max_length=4000)] = ""
    at: AwareDatetime

    @model_validator(mode="after")
    def _reasoned(self) -> "Decision":
        if self.verdict == "overrule" and not self.reason:
            raise ValueError("overruling a check needs a reason")
        return self

    def is_stale(self, attempt: Scored) -> bool:
        check = attempt.summary.checks.get(self.check)
        if check is None or check.status != self.status:
            return True
        if attempt.summary.key == self.key:
            return False
        return self.basis is None or self.basis != logged_bases(attempt).get(self.check)


class Saved(BaseModel):
    """The file that a handed-out copy saves."""

    version: Literal[1, 2]
    decisions: list[Decision]


class Register:
    def __init__(self, logs: Path) -> None:
        self._logs, self._file = logs, logs / FILE

    def read(self) -> list[Decision]:
        """Oldest first, with those made when a folder above or below this one was served."""
        above = [folder / FILE for folder in self._logs.resolve().parents]
        found = {}
        for file in [*(file for file in above if os.access(file, os.R_OK)), *sorted(self._logs.rglob(FILE))]:
            for number, line in enumerate(file.read_bytes().splitlines(), 1):
                try:
                    decision = Decision.model_validate_json(line)
                    found[decision.id] = decision
                except ValidationError:
                    if line.strip():
                        _log.warning("%s, line %d is damaged, and is skipped.", file, number)
        return sorted(found.values(), key=lambda decision: decision.at)

    def add(self, decisions: Iterable[Decision]) -> int:
        """Returns how many were new. They are on disk by then."""
        with FileLock(self._file.with_suffix(".lock")):
            known = {decision.id for decision in self.read()}
            new = {decision.id: decision for decision in decisions if decision.id not in known}
            with self._file.open("a+b") as file:
                file.seek(max(0, file.tell() - 1))
                if file.read(1) not in (b"", b"\n"):  # a crash cut the last line short
                    file.write(b"\n")
                file.writelines(decision.model_dump_json().encode() + b"\n" for decision in new.values())
                file.flush()
                os.fsync(file.fileno())
        return len(new)

    def merge(self, saved: Path, attempts: Iterable[Scored]) -> int:
        try:
            decisions = Saved.model_validate_json(saved.read_text(encoding="utf-8-sig")).decisions
        except (ValidationError, UnicodeDecodeError):
            raise InputError(
                f"{saved} is not a file that a review page's Save decisions button wrote."
            ) from None
        known = {attempt.id for attempt in attempts}
        if strangers := sum(decision.attempt not in known for decision in decisions):
            raise InputError(
                f"{strangers} of the decisions in {saved} are on attempts that {self._logs} does not hold, "
                "so none was merged. Name the logs that the copy was made from."
            )
        return self.add(decisions)


def by_attempt(decisions: Iterable[Decision]) -> dict[str, list[Decision]]:
    found = defaultdict(list)
    for decision in decisions:
        found[decision.attempt].append(decision)
    return dict(found)


def outcomes(decisions: Iterable[Decision], attempt: Scored) -> dict[str, Outcome]:
    """By check, from an attempt's decisions, oldest first. Each reviewer's last word counts."""
    last_words: dict[str, dict[str, str]] = defaultdict(dict)
    for decision in decisions:
        if not decision.is_stale(attempt):
            last_words[decision.check][" ".join(decision.reviewer.lower().split())] = decision.verdict
    return {check: _outcome(set(verdicts.values())) for check, verdicts in last_words.items()}


def _outcome(verdicts: set[str]) -> Outcome:
    if len(verdicts) > 1:
        return "disputed"
    return "overruled" if "overrule" in verdicts else "agreed"
