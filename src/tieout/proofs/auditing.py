"""Proofs that need a scripted auditor, who sees the binder and the template and never the key."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tieout import auditors, grading
from tieout.content import BUILT_IN
from tieout.grading.key import Trap
from tieout.proofs.sitting import sat_by
from tieout.tasks import Assignment, Task

TRAPPED: dict[str, Trap] = {"hasty": "retrieval", "trusting": "weighing", "overconfident": "insufficient"}
_NEVER_PASS = ("rubber-stamp", "alarmist")


def has_reference(task: Task) -> bool:
    """A user's own task of the same name has another template, which no procedure knows."""
    built_in = BUILT_IN / "tasks" / f"{task.name}.yaml"
    return (
        auditors.knows("reference", task.name) and task.definition.file.read_bytes() == built_in.read_bytes()
    )


def solved_by(name: str, assignment: Assignment, seed: int = 0, without: str | None = None) -> bytes:
    """That auditor's workpaper. `without` is a folder of the binder to leave out."""
    if assignment.key.hours:
        return sat_by(name, assignment, seed=seed).workbook
    with tempfile.TemporaryDirectory(prefix="tieout-") as scratch:
        folder = Path(scratch)
        (folder / "workpaper.xlsx").write_bytes(assignment.template)
        if without:
            shutil.copytree(
                assignment.engagement.binder, folder / "binder", ignore=shutil.ignore_patterns(without)
            )
        else:
            (folder / "binder").symlink_to(assignment.engagement.binder)
        auditors.solve(name, folder, seed)
        return (folder / "workpaper.xlsx").read_bytes()


def misses(grade: grading.Grade) -> str:
    return " ".join(f"[{c.id}] {c.reason}" for c in grade.checks if c.status in ("missed", "ungraded"))


def reference_faults(assignment: Assignment) -> Iterator[str]:
    grade = grading.grade(solved_by("reference", assignment), assignment.key)
    if not grade.strict:
        yield f"The reference auditor fails: {misses(grade)}"


def flawed_auditor_faults(assignment: Assignment) -> Iterator[str]:
    key = assignment.key
    for name in _NEVER_PASS:
        if grading.grade(solved_by(name, assignment), key).strict:
            yield f"The {name} auditor passes."
    for name, trap in TRAPPED.items():
        grade = grading.grade(solved_by(name, assignment), key)
        if not any(trap in check.traps for check in key.checks):
            if not grade.strict:
                yield f"The {name} auditor fails, though there is no {trap} trap: {misses(grade)}"
        elif not any(trap in check.traps_missed for check in grade.checks):
            yield f"The {name} auditor is not caught by the {trap} trap."
