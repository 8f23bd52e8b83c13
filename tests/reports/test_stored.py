"""A log and a decision as the first release wrote them. Never write them again: add others beside them."""

import shutil
from pathlib import Path

import pytest
from inspect_ai import score
from inspect_ai.log import read_eval_log, read_eval_log_sample_summaries

from tieout.harness.workpapers.scoring import workpaper
from tieout.reports.graded_work import GradedWork
from tieout.reports.publishing import publish
from tieout.reports.summaries import read_summaries


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(Path(__file__).with_name("stored"), tmp_path / "logs")


def test_it_is_ranked_with_its_decision(stored, tmp_path):
    (row,) = publish(stored, tmp_path / "out").tables[0].rows
    assert (row.strict, row.partial, row.reviewed.strict, row.reviewed.stale) == (0.5, 0.875, 1, 0)


def test_it_opens_for_review(stored):
    work = GradedWork(stored)
    (decision,) = work.index()["decisions"]
    detail, annotated = work.detail(decision["attempt"])
    assert detail["checks"][0]["status"] == "missed" and detail["sheets"] and annotated


def test_it_regrades_to_the_same_scores_against_the_same_key(stored):
    def graded(log):
        scores = [sample.scores["workpaper"] for sample in log.samples]
        return [(each.value, each.metadata["tieout"]["key"]) for each in scores]

    log = read_eval_log(stored / "first-release.eval")
    assert graded(score(log, workpaper(), action="overwrite", display="none")) == graded(log)


def test_summaries_are_read_as_inspect_reads_them(stored, sat):
    for file in (*stored.rglob("*.eval"), Path(sat.location)):
        ours, inspects = read_summaries(file), read_eval_log_sample_summaries(file)
        assert [each.model_dump() for each in ours] == [each.model_dump() for each in inspects] != []
