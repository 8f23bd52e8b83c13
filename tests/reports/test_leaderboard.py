import csv
import shutil

import pytest
from inspect_ai.log import EvalError

from tests.reports.conftest import LONG_ID, MARKUP
from tieout.engagements import Engagement, Spec
from tieout.engagements.pins import warn_if_public
from tieout.errors import InputError
from tieout.reports.charts import charts
from tieout.reports.publishing import publish


def only_epochs(most):
    def change(log):
        log.samples, log.eval.config.epochs = [s for s in log.samples if s.epoch <= most], most

    return change


def test_the_figures_match_those_worked_by_hand(logs, add, tmp_path):
    add("openai/gpt-5")
    (table,) = publish(logs, tmp_path / "out").tables
    row, twin = table.rows
    assert (row.name, row.rank, twin.rank, row.apart_from_next) == ("openai/gpt-5", 1, 1, False)
    assert (row.strict, row.partial, row.tasks, row.attempts) == (0.5, 0.875, 2, 8)
    assert row.strict_low < 0.25 and row.strict_high > 0.75
    assert row.pass_hat == pytest.approx({1: 0.5, 2: (3 / 6 + 0) / 2, 3: (1 / 4 + 0) / 2, 4: 0})
    assert row.pass_at == pytest.approx({1: 0.5, 2: (1 + 3 / 6) / 2, 3: (1 + 3 / 4) / 2, 4: 1})
    assert {area: score.strict for area, score in row.areas.items()} == {"again": 0.25, "vouchers": 0.75}
    assert row.missed_by_procedure["vouching"].model_dump() == {"count": 4, "of": 16}
    assert row.missed_by_trap["weighing"].model_dump() == {"count": 4, "of": 8}
    assert row.miss_causes == {"never_retrieved": 0, "misjudged": 4, "unknown": 0}
    assert (row.spend.tokens, row.spend.calls_per_attempt) == (8800, 2)
    assert row.spend.dollars == pytest.approx(8 * (1000 * 1.25 + 100 * 10) / 1e6)
    assert twin.scripted and not row.scripted and "solver: " in row.departures[0]


def test_a_run_with_fewer_attempts_has_no_figure_for_a_larger_k(logs, add, tmp_path):
    add("vllm/mine", only_epochs(2))
    publish(logs, tmp_path / "out")
    first, second = csv.DictReader((tmp_path / "out" / "leaderboard.csv").read_text().splitlines())
    assert [first[name] for name in ("model", "strict", "pass^2", "pass^4", "dollars")] == [
        "vllm/mine",
        "0.75",
        "0.5",
        "",
        "",
    ]
    assert (second["rank"], second["pass^4"]) == ("2", "0.0")
    markdown = (tmp_path / "out" / "leaderboard.md").read_text()
    assert "| unknown |" in markdown and "| 75.0% (k = 2) | 25.0% (k = 2) |" in markdown


def test_only_complete_runs_are_ranked(logs, add, tmp_path):
    def errs(log):
        log.samples[-1].error = EvalError(message="secret", traceback="", traceback_ansi="")

    def ungraded(log):
        log.samples[0].scores["workpaper"].metadata["check:agreed"]["status"] = "ungraded"

    def half_regraded(log):
        log.samples[0].scores["workpaper"].metadata["tieout"]["judge"] = "openai/gpt-5"

    for name, change in (("a/errs", errs), ("a/ungraded", ungraded), ("a/half", half_regraded)):
        add(name, change)
    board = publish(logs, tmp_path / "out")
    reasons = {run.name: run.reason for run in board.unranked}
    assert [row.name for table in board.tables for row in table.rows] == ["scripted/blank"]
    assert "1 of 8 attempts are unscored (1 errored)" in reasons["a/errs"]
    assert "ungraded" in reasons["a/ungraded"] and "different judges" in reasons["a/half"]


def test_runs_that_sat_different_exams_get_different_tables(logs, add, tmp_path):
    def subset(log):
        log.samples = [sample for sample in log.samples if sample.id == "shop/again"]
        log.eval.dataset.sample_ids = ["shop/again"]

    def rekeyed(log):
        for sample in log.samples:
            sample.scores["workpaper"].metadata["tieout"]["key"] = "another"

    add("a/subset", subset)
    add("a/rekeyed", rekeyed)
    add("a/limit", lambda log: setattr(log.eval.config, "turn_limit", 50))
    tables = publish(logs, tmp_path / "out").tables
    assert [len(table.rows) for table in tables] == [1, 1, 1, 1]
    assert "1 of 2 tasks" in tables[-1].conditions


def test_a_resumed_run_counts_once_and_a_repeated_one_twice(logs, add, tmp_path):
    add("a/model", lambda log: log.samples.pop())
    add("a/model")
    add("a/model", lambda log: setattr(log.eval, "task_id", "b"))
    shutil.copy(logs / "sat.eval", logs / "copy.eval")
    board = publish(logs, tmp_path / "out")
    assert [row.name for row in board.tables[0].rows] == ["a/model", "a/model, run 2", "scripted/blank"]
    assert not board.unranked


def test_the_same_logs_give_the_same_bytes_and_no_answer(logs, tmp_path):
    moved = shutil.copytree(logs, tmp_path / "moved")
    publish(logs, tmp_path / "one"), publish(moved, tmp_path / "two")
    assert len(list((tmp_path / "one").iterdir())) == 6
    for file in (tmp_path / "one").iterdir():
        assert file.read_bytes() == (tmp_path / "two" / file.name).read_bytes()
        assert not any(secret in file.read_text() for secret in ("V-12", "receipt-", "shop", str(tmp_path)))


def test_a_models_name_stays_text(logs, add, tmp_path):
    add(f"=a/{MARKUP}\n# heading")
    publish(logs, out := tmp_path / "out")
    assert "<img src=x" not in (out / "index.html").read_text()
    markdown = (out / "leaderboard.md").read_text()
    assert (
        r"\>\|\*b\* \$x\$ \[a\]" in markdown and "\n# heading" not in markdown and "http://" not in markdown
    )
    with (out / "leaderboard.csv").open(newline="") as file:
        assert next(csv.DictReader(file))["model"].startswith("'=a/")


def test_an_unreadable_log_is_named_and_skipped(logs, add, tmp_path):
    (logs / "cut.eval").write_bytes((logs / "sat.eval").read_bytes()[:2000])
    (logs / "._sat.eval").write_text("litter")
    add("a/foreign", lambda log: setattr(log.eval, "metadata", None), "foreign.eval")
    add("a/json", file="2026-01-01T00-00-00+00-00_workpapers_a.json")
    board = publish(logs, tmp_path / "out")
    assert list(board.skipped) == ["cut.eval", "foreign.eval"] and len(board.tables[0].rows) == 2
    assert "cut.eval" in (tmp_path / "out" / "index.html").read_text()


def test_an_empty_or_missing_folder_gets_a_clear_message(tmp_path):
    with pytest.raises(InputError, match="holds no tieout logs"):
        publish(tmp_path, tmp_path / "out")
    with pytest.raises(InputError, match="does not exist"):
        publish(tmp_path / "nowhere", tmp_path / "out")


def answer(logs):
    return " ".join(publish(logs, logs.parent / "out").tables[0].answer)


@pytest.mark.parametrize(
    "weaker, said",
    [
        (
            lambda company, area, _: (company + area) % 4 == 0,
            "100% of its attempts, against 25.0% for b/other",
        ),
        (lambda company, area, _: area > 1, "The lead is real in these 4 areas: 50 points"),
        (lambda company, area, _: company > 1, "too few tasks to say whether the lead is real: 33.3 points"),
        (lambda *_: True, "a/top and b/other share first place."),
    ],
)
def test_the_answer_is_given_in_words(logs, sits, weaker, said):
    sits("a/top", lambda *_: True), sits("b/other", weaker)
    assert said in (words := answer(logs))
    assert ("The lead is real:" in words) == ("against" in said)
    assert ("more seeds" in words) == ("too few" in said) == ("scores highest" in words)
    assert words.startswith("a/top is best.") == ("lead is real" in words and "too few" not in words)
    assert said in (logs.parent / "out" / "index.html").read_text()


def test_a_scripted_baseline_is_not_called_the_best_agent(logs, sits):
    sits("scripted/reference", lambda *_: True), sits("a/only", lambda company, *_: company > 2)
    assert answer(logs).startswith("a/only passes 50.0% of its attempts")


def test_a_rows_interval_allows_for_its_companies(logs, sits, tmp_path):
    sits("a/scattered", lambda company, area, _: (company + area) % 2), sits("a/lumpy", lambda c, *_: c % 2)
    lumpy, scattered = publish(logs, tmp_path / "out").tables[0].rows
    assert lumpy.strict == scattered.strict and lumpy.strict_low < 0.1 < 0.2 < scattered.strict_low


def test_only_the_settings_that_differ_are_shown_and_a_system_message_never(logs, sits, tmp_path):
    common = {"max_tokens": 8000, "system_message": "Our secret method"}
    (
        sits(LONG_ID, lambda *_: True, reasoning_effort="high", **common),
        sits(LONG_ID, lambda *_: False, **common),
    )
    table = publish(logs, tmp_path / "out").tables[0]
    assert [row.settings for row in table.rows] == [{"reasoning_effort": e} for e in ("high", "default")]
    assert "max_tokens=8000" in table.conditions
    assert not any("secret" in file.read_text() for file in (tmp_path / "out").iterdir())


def test_a_chart_with_nothing_to_show_is_dropped(logs, sits, tmp_path):
    def titles():
        return [chart.title[:6] for chart in charts(publish(logs, tmp_path / "out").tables[0])]

    sits("openai/gpt-5", lambda *_: True), sits("vllm/unpriced", lambda *_: False)
    assert titles() == []
    sits(LONG_ID, lambda company, area, epoch: epoch == 1, epochs=2)
    assert titles() == ["pass@k", "pass^k", "Strict"]


def test_the_csv_files_give_every_check_and_breakdown_and_no_private_seed(logs, sits, tmp_path):
    (logs / "sat.eval").unlink()
    sits("a/model", lambda company, area, epoch: (area, epoch) != (2, 2), epochs=2)
    (row,) = publish(logs, out := tmp_path / "out").tables[0].rows
    checks, parts = (list(csv.DictReader((out / f"{name}.csv").open())) for name in ("checks", "breakdown"))
    assert (
        len({(c["engagement"], c["task"], c["attempt"], c["check"]) for c in checks}) == len(checks) == 48 * 5
    )
    assert [
        (c["engagement"], c["task"], c["attempt"], c["check"]) for c in checks if c["status"] == "missed"
    ] == [(f"private-{number}", "area-2", "2", "agreed") for number in range(1, 7)]
    figures = {(p["by"], p["name"]): [p[n] for n in ("strict", "partial", "checks", "missed")] for p in parts}
    assert figures["area", "area-2"] == ["0.5", "0.875", "48", "6"]
    assert figures["procedure", "vouching"][2:] == ["96", "6"] and figures["trap", "weighing"][2:] == [
        "48",
        "6",
    ]
    name, weakest = row.weakest_first[0]
    assert (name, [(c.check, c.count, c.of) for c in weakest.checks]) == ("area-2", [("agreed", 6, 12)])
    assert not any("9090" in file.read_text() for file in out.iterdir())


def test_an_exams_own_score_is_shown_beside_the_others(logs, add, tmp_path):
    def detects(log):
        for sample in log.samples:
            sample.scores["workpaper"].value["detected"] = sample.epoch / 10

    add("a/model", detects)
    assert publish(logs, tmp_path / "out").tables[0].rows[0].other_scores == {"detected": pytest.approx(0.25)}
    assert "| Partial credit | Detected |" in (tmp_path / "out" / "leaderboard.md").read_text()


@pytest.mark.parametrize("seed, edition, public", [(101, 1, True), (101, 2, False), (4711, 1, False)])
def test_a_private_seed_that_is_a_standard_one_is_named(logs, add, tmp_path, caplog, seed, edition, public):
    spec = Spec(industry="manufacturing", seed=seed, edition=edition)
    (logs / "sat.eval").unlink()
    add("a/model", lambda log: log.eval.metadata["tieout"]["engagements"][0].update(spec=spec.model_dump()))
    assert ("a standard seed" in " ".join(publish(logs, tmp_path / "out").tables[0].conditions)) == public
    for name in ("manufacturing-1", f"manufacturing:{seed}"):
        warn_if_public(Engagement(name, tmp_path, spec.industry, spec, ""))
    assert caplog.text.count("has the seed of manufacturing-1, which is public") == public
