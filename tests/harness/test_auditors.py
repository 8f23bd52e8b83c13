"""The scripted auditors on generated engagements, through `inspect eval`."""

import pytest

from tests.harness import shop
from tieout import engagements
from tieout.content import BUILT_IN
from tieout.harness import scripted
from tieout.harness.record import read_attempt, read_summary


@pytest.fixture
def sit(tmp_path):
    def sit(auditor, where, benchmark="workpapers", names=None, **arguments):
        arguments |= {"engagements": str(where), "tasks": names}
        log = shop.run(BUILT_IN, tmp_path, f"scripted/{auditor}", benchmark, arguments)
        assert log.status == "success", [sample.error.message for sample in log.samples if sample.error]
        return log.samples

    return sit


def failures(samples):
    scores = {sample.id: sample.scores["workpaper"] for sample in samples}
    return {name: score.explanation for name, score in scores.items() if not score.value["strict"]}


def summaries(samples):
    return [read_summary(sample.scores["workpaper"]) for sample in samples]


def causes(samples):
    return {check.cause for summary in summaries(samples) for check in summary.checks.values() if check.cause}


def test_the_reference_passes_in_bubblewrap_having_asked_for_what_was_held_back(sit, manufacturing, isolated):
    samples = sit("reference", manufacturing.name, names="cash", requests=True, **isolated)
    (summary,) = summaries(samples)
    assert not failures(samples)
    assert summary.requests.needed == summary.requests.held_back > 0


def test_the_reference_reviews_and_the_alarmist_cannot(sit, manufacturing):
    assert not failures(sit("reference", manufacturing.name, "review", "cash"))
    (summary,) = summaries(sit("alarmist", manufacturing.name, "review", "cash"))
    assert summary.counts["false_alarms"] > 10


def test_hasty_never_retrieved_what_it_missed_and_trusting_did(sit, manufacturing):
    names = "cash,fixed-assets,revenue"
    assert causes(sit("hasty", manufacturing.name, names=names)) == {"never_retrieved"}
    assert "misjudged" in (trusting := causes(sit("trusting", manufacturing.name, names=names)))
    assert "never_retrieved" not in trusting


OTHERS = [f"{engagements.INDUSTRIES[seed % 2]}:{seed}" for seed in range(9001, 9021)]


@pytest.mark.proof
@pytest.mark.parametrize("reference", OTHERS)
def test_the_reference_passes_and_blank_scores_nothing(sit, reference):
    with engagements.temporary(reference, BUILT_IN) as engagement:
        assert not failures(sit("reference", engagement.folder))
        assert {s.scores["workpaper"].value["partial"] for s in sit("blank", engagement.folder)} == {0}


@pytest.mark.proof
@pytest.mark.parametrize("reference", [*engagements.STANDARD, *OTHERS[:5]])
def test_reviews_requests_and_causes(sit, reference, monkeypatch):
    with engagements.temporary(reference, BUILT_IN) as engagement:
        folder = engagement.folder
        assert not failures(sit("reference", folder, "review"))
        for idle in ("blank", "alarmist"):
            samples = sit(idle, folder, "review")
            assert len(failures(samples)) == len(samples)

        assert not failures(sit("reference", folder, requests=True))
        with monkeypatch.context() as patch:
            script = scripted._script
            patch.setattr(scripted, "_script", lambda name, seed, _: script(name, seed, {"bash"}))
            silent = sit("reference", folder, requests=True)
        assert failures(silent).keys() == {s.id for s in silent if read_attempt(s.store).held_back}

        assert causes(sit("hasty", folder)) <= {"never_retrieved"}
        assert "never_retrieved" not in causes(sit("trusting", folder))
