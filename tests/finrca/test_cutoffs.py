import re
import shutil

import pytest
from inspect_ai import eval, score

from tieout.errors import InputError
from tieout.finrca import systems
from tieout.finrca.cases import DataSet
from tieout.finrca.disguise import disguise
from tieout.finrca.generator import generated
from tieout.harness.finrca.scoring import diagnosis


@pytest.fixture
def moved(tmp_path):
    """Our data in other years. The calendar of 2025 and 2026 comes again 11 years later, and earlier."""

    def moved(years):
        data = generated(5, 0.03)
        folder = shutil.copytree(data.folder, tmp_path / "data")
        data.ledger.write(folder / "full")  # an export ends at its cutoff
        for path in (folder / "full").iterdir():
            path.write_text(re.sub(r"\b20\d\d(?=-\d\d)", lambda y: str(int(y[0]) + years), path.read_text()))
        return folder

    return moved


def strict(name, data):
    return systems.run(name, data, "all").measures()["strict"]


@pytest.mark.parametrize(
    ("years", "warning"),
    [(11, r"(\d+) of \1 anchors fall after the cutoff of 2026-06-30"), (-11, "long before the cutoff")],
)
def test_the_wrong_cutoff_is_warned_of_and_the_right_one_restores_every_case(years, warning, moved, caplog):
    folder = moved(years)
    right = systems.data_set(folder, cutoff=f"{2026 + years}-06-30")
    assert strict("rules", right) == strict("rules+provenance", right) == 1 and not caplog.text
    assert strict("rules", systems.data_set(folder)) < 1
    assert re.search(warning, caplog.text)


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("manifest.json", '{"cutoff": "2037-06-30"}'),
        ("resolved_config.yaml", "date_range:\n  end: '2037-06-30'\n"),
    ],
)
def test_a_data_set_states_its_cutoff_and_a_disguise_keeps_it(file, text, moved, tmp_path):
    (folder := moved(11)).joinpath(file).write_text(text)
    assert strict("rules", disguise(DataSet.at(folder), tmp_path / "disguised")) == 1
    assert DataSet.at(folder, "2037-07-01").fingerprint != DataSet.at(folder).fingerprint


def test_the_judge_is_told_the_cutoff(moved):
    told = set()
    systems.run(
        "rules", DataSet.at(moved(11), "2037-06-30"), "test", lambda system, _: told.add(system) or ""
    )
    assert ["stands at the end of 2037-06-30" in system for system in told] == [True]


@pytest.mark.parametrize("how", [{"retriever": "provenance"}, {"sandbox": "local"}])
def test_a_model_is_told_the_cutoff_and_its_log_is_rescored_at_it(how, moved, tmp_path):
    data = DataSet.at(moved(-11), "2015-06-30")
    pending = next(case for case in data.cases("all") if "pending" in case.scenario_variant)
    arguments = {"data": str(data.folder), "cutoff": data.cutoff, "split": "all", **how}
    (log,) = eval(
        "tieout/finrca", "scripted/reference", task_args=arguments, sample_id=pending.id,
        log_dir=str(tmp_path), display="none",
    )  # fmt: skip
    assert "stands at the end of 2015-06-30" in log.samples[0].input
    for scored in (log, score(log, diagnosis(), action="overwrite", display="none")):
        assert [each.value["strict"] for each in scored.samples[0].scores.values()] == [1]


def test_a_cutoff_that_cannot_be_used_is_refused(moved):
    with pytest.raises(InputError, match=r"'6/30/27'\. Write a date"):
        systems.data_set(moved(0), cutoff="6/30/27")
    with pytest.raises(InputError, match="only with a data folder"):
        systems.data_set(cutoff="2027-06-30")
