"""The built-in tasks, each on real engagements."""

from collections import Counter

import pytest

from tieout import engagements, grading, proofs, tasks
from tieout.auditors import concessions
from tieout.auditors.reading import Reading
from tieout.content import BUILT_IN
from tieout.grading.comparing import Comparison, Outcome

NAMES = [name for name in tasks.available(BUILT_IN) if tasks.load(name, BUILT_IN).edition == 1]


def failures(reports):
    return [report.describe() for report in reports if not report.proven]


@pytest.mark.parametrize("name", NAMES)
def test_each_task_is_solvable_and_discriminating(name, manufacturing, staffing):
    task = tasks.load(name, BUILT_IN)
    reports = [
        proofs.prove(task, engagement)
        for engagement in (manufacturing, staffing)
        if task.applies_to(engagement)
    ]
    assert failures(reports) == []
    assert all(7 <= report.checks <= 16 and report.cells >= 40 for report in reports)


def test_the_proofs_notice_a_grader_that_passes_everything(staffing, monkeypatch):
    monkeypatch.setattr(Comparison, "against", lambda *_: Outcome())
    assert "still passes" in proofs.prove(tasks.load("payroll", BUILT_IN), staffing).faults[0]


@pytest.mark.standard
def test_the_standard_45_hold_their_traps_and_catch_every_flawed_auditor():
    reports = list(proofs.sweep(NAMES, [], [], flawed_auditors=True, content=BUILT_IN))
    assert failures(reports) == []
    standard = [report for report in reports if report.task in tasks.STANDARD]
    assert len(standard) == 45
    traps = Counter(trap for report in standard for trap in report.traps)
    assert len(traps) == 3
    assert min(traps.values()) >= 15
    for report in reports:
        set_out = engagements.resolve(report.engagement, BUILT_IN).table("traps").to_pylist()
        assert report.traps == {row["trap"] for row in set_out if row["area"] == report.task}, (
            report.describe()
        )


@pytest.mark.standard
@pytest.mark.parametrize("name", tasks.STANDARD)
def test_a_passing_workpaper_fails_on_every_other_engagement(name):
    assignments = [tasks.prepare(*pair) for pair in tasks.pairs([name], content=BUILT_IN)]
    for own in assignments:
        passed = [grading.grade(tasks.filled(own), other.key).strict for other in assignments]
        assert passed == [other is own for other in assignments]


def unread(*phrases):
    saying = Reading.saying
    return (
        Reading,
        "saying",
        lambda self, *asked: "" if asked[0].startswith(phrases) else saying(self, *asked),
    )


SHORTCUTS = {
    "revenue: no side letters": (concessions, "granted", lambda *_: []),
    "receivables: no side letters": (concessions, "granted", lambda *_: []),
    "debt: any amendment counts": (Reading, "signers", ["borrower", "lender"]),
    "fixed-assets: all work is capital": unread("when new"),
    "journal-risk: no remarks": unread("job ", "booking "),
}


@pytest.mark.standard
@pytest.mark.parametrize("shortcut", SHORTCUTS)
def test_skipping_a_link_in_the_evidence_fails_somewhere(shortcut, monkeypatch):
    monkeypatch.setattr(*SHORTCUTS[shortcut])
    assignments = (
        tasks.prepare(*pair) for pair in tasks.pairs([shortcut.partition(":")[0]], content=BUILT_IN)
    )
    assert not all(grading.grade(proofs.solved_by("reference", a), a.key).strict for a in assignments)


@pytest.mark.proof
@pytest.mark.parametrize("seed", range(1, 26))
def test_every_task_is_proven_on_a_new_seed(seed):
    for industry in engagements.INDUSTRIES:
        with engagements.temporary(f"{industry}:{seed}", BUILT_IN) as engagement:
            applying = [task for name in NAMES if (task := tasks.load(name, BUILT_IN)).applies_to(engagement)]
            assert failures(proofs.prove(task, engagement, flawed_auditors=True) for task in applying) == []
