"""A scripted auditor's attempt at a task whose evidence comes on request, with no harness."""

import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tieout import auditors, grading
from tieout.engagements.evidence import Evidence, Request
from tieout.tasks import Assignment


@dataclass(frozen=True)
class Sitting:
    workbook: bytes
    requests: list[Request]
    grade: grading.Grade

    @property
    def hours(self) -> float:
        return sum(request.hours for request in self.requests)


def sat_by(name: str, assignment: Assignment, share: float = 1, seed: int = 0) -> Sitting:
    """That auditor's attempt on a share of the budget. It sees the free binder, and what it pays for."""
    evidence, made = Evidence(assignment.engagement), list[Request]()
    budget = (assignment.key.hours or 0) * share
    with tempfile.TemporaryDirectory(prefix="tieout-") as scratch:
        folder = Path(scratch)
        (folder / "workpaper.xlsx").write_bytes(assignment.template)
        shutil.copytree(assignment.engagement.binder, folder / "binder")

        def buy(kind: str, references: list[str]) -> None:
            made.append(evidence.request(kind, references, made, budget))
            evidence.write(made[-1].paths, folder / "binder", typed=True)

        auditors.solve(name, folder, seed, hours=budget, buy=buy)
        workbook = (folder / "workpaper.xlsx").read_bytes()
    key = assignment.key.having(path for request in made for path in request.paths)
    return Sitting(workbook, made, grading.grade(workbook, key))
