"""`tieout compare`, `gate` and `cost`."""

import json
import sys

import pytest
from inspect_ai.log import EvalError

from tests.reports.conftest import LONG_ID
from tieout.cli import main


@pytest.fixture
def tieout(logs, monkeypatch, capsys):
    """The exit status and all that was printed, run from the folder that holds logs/."""
    monkeypatch.chdir(logs.parent)
    monkeypatch.setattr("gc.freeze", lambda: None)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["tieout", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, "".join(capsys.readouterr())

    return run


def errs(log):
    log.samples[-1].error = EvalError(message="down", traceback="", traceback_ansi="")


def test_compare_gives_the_gap_and_what_got_better_and_worse(tieout, sits):
    sits("a/old", lambda company, area, _: (company, area) == (0, 0))
    sits("a/new", lambda company, area, _: area > 0 or company > 0)
    status, printed = tieout("compare", "a/old", "logs/2.eval", "--json")
    found = json.loads(printed)
    assert (status, found["tasks"], found["strict"]["verdict"]) == (0, 24, "real")
    assert found["strict"]["low"] < found["strict"]["difference"] == pytest.approx(22 / 24)
    assert found["partial"]["difference"] == pytest.approx(22 / 24 / 4)
    assert len(found["tasks_better"]) == 23
    assert [change["task"] for change in found["tasks_worse"]] == ["staffing:90900/area-0"]
    assert found["checks_better"][-1] == {
        "task": "area-0",
        "check": "agreed",
        "a": {"count": 1, "of": 6},
        "b": {"count": 5, "of": 6},
    }
    _, printed = tieout("compare", "a/new", "a/old")
    assert "B's shortfall is real: −91.7 points" in printed and "Checks worse in B: 4" in printed


def test_compare_takes_the_tasks_in_common_and_says_what_else_differs(tieout, add):
    def narrower(log):
        log.samples = [sample for sample in log.samples if sample.id == "shop/again"]
        log.eval.dataset.sample_ids, log.eval.config.turn_limit = ["shop/again"], 50
        log.eval.metadata["tieout"]["name"] = "June"

    add("a/model", narrower)
    status, printed = tieout("compare", "scripted/blank", "June")
    assert status == 0 and "25.0% for A, 25.0% for B" in printed
    assert "Left out: 1 task of A's" in printed and "They differ in limits" in printed


def test_compare_refuses_what_cannot_be_compared(tieout, add):
    def rekeyed(log):
        for sample in log.samples:
            sample.scores["workpaper"].metadata["tieout"]["key"] = "another"

    add("a/errs", errs), add("a/rekeyed", rekeyed)
    for other, cause in (
        ("a/errs", "1 of 8 attempts are unscored"),
        ("a/rekeyed", "against the same key"),
        ("a/typo", "no run named 'a/typo'. Its runs are:\n"),
    ):
        status, printed = tieout("compare", "scripted/blank", other)
        assert status == 2 and cause in printed
    assert "more than one run" in tieout("compare", "logs", "logs")[1]


@pytest.mark.parametrize(
    "bar, status",
    [
        ((0.5,), 0),
        ((0.51,), 1),
        ((0.5, "--min-partial", 0.875), 0),
        ((0, "--min-partial", 0.9), 1),
        ((80,), 2),
        (("nan",), 2),
    ],
)
def test_gate_holds_a_run_to_the_bar(tieout, bar, status):
    assert tieout("gate", "logs", "--min-strict", *bar)[0] == status


def test_gate_fails_a_run_that_is_not_ranked_and_a_folder_with_none(tieout, add, tmp_path):
    add("a/errs", errs)
    status, printed = tieout("gate", "logs", "--min-strict", 0)
    assert status == 1 and "FAIL  a/errs" in printed and "PASS  scripted/blank" in printed
    assert tieout("gate", "logs", "--min-strict", 0, "--run", "scripted/blank")[0] == 0
    (tmp_path / "empty").mkdir()
    assert tieout("gate", "empty", "--min-strict", 0)[0] == 1


def test_cost_forecasts_the_standard_exam_from_a_trial_of_two_tasks(tieout, add):
    def trial(log):
        names = {"shop/vouchers": "cash", "shop/again": "payables"}
        log.samples, log.eval.config.epochs = [s for s in log.samples if s.epoch == 1], 1
        for sample in log.samples:
            task = sample.scores["workpaper"].metadata["tieout"]["task"] = names[sample.id]
            sample.id = f"manufacturing-1/{task}"
            (usage,) = sample.model_usage.values()
            usage.input_tokens, usage.output_tokens = 100_000 * (1 if task == "cash" else 3), 0
            usage.total_tokens = usage.input_tokens
        samples = log.eval.dataset.sample_ids = [sample.id for sample in log.samples]
        log.eval.metadata["tieout"] |= {"samples": samples, "papers": dict.fromkeys(samples, "")}

    add(LONG_ID, trial), add("vllm/unpriced", trial)
    # At $3 for a million tokens: 6 cash at $0.30, 3 payables at $0.90 and 36 others at $0.60, 8 times each.
    _, printed = tieout("cost", "logs")
    assert (
        "45 × 8 attempts would take about 69,600,000 tokens, at about $208.80 ($122.40 to $295.20" in printed
    )
    assert (
        "69,600,000 tokens, at an unknown price" in printed and "priced like the rest: receivables" in printed
    )
    assert "about $26.10" in tieout("cost", "logs", "--epochs", 1)[1]
