"""The paper's figures, and ours, on the published test split."""

from statistics import fmean

import pytest

from tieout.finrca import systems
from tieout.finrca.disguise import disguise


def test_the_cutoff_and_the_contracts_are_the_papers(published):
    ledger = published.ledger
    assert sum(len(table.written) for table in ledger.tables.values()) == 155_411
    assert sum(len(table.rows) for table in ledger.tables.values()) == 155_391
    anchored = [case for case in published.cases("test") if case.anchor.records(ledger)]
    assert (len(published.cases("test")), len(anchored)) == (439, 437)
    assert round(fmean(len(case.required(ledger)) for case in anchored), 2) == 6.19


@pytest.mark.parametrize(
    "split, figures", [("test", (0.7770, 159, 19.56)), ("validation", (0.7870, 151, 20.04))]
)
def test_tpgr_is_reproduced(published, split, figures):
    found = systems.retrieve("tpgr", published, split).measures()
    assert (
        round(found["macro_recall"], 4),
        found["full_coverage"],
        round(found["mean_records"], 2),
    ) == figures


def test_provenance_finds_the_evidence_within_budget(published):
    found = systems.retrieve("provenance", published, "test").measures()
    assert found["macro_recall"] >= 0.99 and found["full_coverage_share"] >= 0.95
    assert found["max_records"] <= 40 and found["mean_records"] <= 25


def test_rules_pass_where_the_papers_strict_measure_cannot(published):
    found = systems.run("rules", published, "test").measures()
    assert found["cases"] == 439 and found["accuracy"] >= 0.99 and found["strict"] >= 0.99
    assert round(found["paper_strict"], 4) == 0.6796


def test_the_check_for_tells_finds_the_published_ones(published):
    assert systems.run("tells", published, "test").measures()["accuracy"] > 0.95


@pytest.mark.proof
def test_the_baselines_hold_in_disguise(published, tmp_path):
    for data in (published, disguise(published, tmp_path / "disguised")):
        assert systems.run("rules", data, "test").measures()["accuracy"] >= 0.99
        assert systems.run("ml", data, "test").measures()["accuracy"] >= 0.9544
