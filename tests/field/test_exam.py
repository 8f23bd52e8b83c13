"""The field exam through the harness, a desk, the commands and the reports."""

import csv
import subprocess

import pytest
from inspect_ai import eval as inspect_eval

from tests.harness.conftest import isolated  # noqa: F401
from tests.harness.test_sitting import TIEOUT, desk, sat
from tieout import tasks
from tieout.content import BUILT_IN
from tieout.errors import InputError
from tieout.harness.inspect_private import PrerequisiteError
from tieout.harness.record import read_attempt, read_run, read_summary
from tieout.harness.regrading import regrade
from tieout.harness.sitting import attempts
from tieout.reports.graded_work import GradedWork
from tieout.reports.handout import write_handout
from tieout.reports.publishing import publish
from tieout.reports.runs import read_logs


def run(logs, model, task="tieout/field", **arguments):
    arguments = {"tasks": "field-revenue", "engagements": "staffing-4", "sandbox": "local"} | arguments
    options = {"epochs": 1, "display": "none", "log_realtime": False, "ctl_server": False}
    return inspect_eval(task, model=f"scripted/{model}", task_args=arguments, log_dir=str(logs), **options)[0]


@pytest.fixture(scope="module")
def logs(field_staffing, tmp_path_factory):
    folder = tmp_path_factory.mktemp("field")
    return folder, {name: run(folder, name) for name in ("reference", "guesser")}


def test_the_standard_field_exam_is_33_tasks():
    assert sum(len(tasks.load(name, BUILT_IN).default_engagements) for name in tasks.library.FIELD) == 33


def test_the_reference_passes_and_the_log_keeps_its_requests(logs):
    (sample,) = logs[1]["reference"].samples
    assert sample.scores["workpaper"].value == {"strict": 1, "partial": 1, "detected": 1}
    summary, attempt = read_summary(sample.scores["workpaper"]), read_attempt(sample.store)
    assert 0 < summary.hours == sum(request.hours for request in attempt.requests) <= summary.budget * 2 / 3
    assert attempt.key.obtained == sorted({path for request in attempt.requests for path in request.paths})


def test_right_guesses_with_no_evidence_earn_nothing(logs):
    score = logs[1]["guesser"].samples[0].scores["workpaper"]
    checks = read_summary(score).checks.values()
    assert score.value["detected"] == 0
    assert {check.scheme.detection for check in checks if check.scheme} == {"never_looked"}
    assert any(check.accused for check in checks)


def test_fewer_hours_are_another_exam(logs, tmp_path):
    log = run(tmp_path, "reference", hours=0.01)
    summary = read_summary(log.samples[0].scores["workpaper"])
    assert (
        summary.hours
        <= summary.budget
        == pytest.approx(read_attempt(logs[1]["reference"].samples[0].store).key.hours / 100)
    )
    assert read_run(log).fingerprint != read_run(logs[1]["reference"]).fingerprint
    assert not log.samples[0].scores["workpaper"].value["strict"]


@pytest.mark.parametrize(
    ("model", "arguments", "cause"),
    [
        ("blank", {"hours": 0}, "multiplies the budget"),
        ("blank", {"tasks": "cash", "engagements": "staffing-1"}, "no field task"),
        ("blank", {"engagements": "staffing-1"}, "cannot run on staffing-1"),
        ("hasty", {}, "Choose from reference, sampler"),
        ("blank", {"task": "tieout/review"}, "cannot be set for review"),
    ],
)
def test_what_cannot_be_run_says_why(tmp_path, model, arguments, cause):
    with pytest.raises(PrerequisiteError, match=cause):
        run(tmp_path, model, **arguments)


def test_both_runs_rank_together_by_cycle_and_kind_and_regrade_alike(logs, field_staffing, tmp_path):
    for log in logs[1].values():
        assert regrade(logs[0] / log.location.rpartition("/")[2], rekey=BUILT_IN) == 0
    (table,) = publish(logs[0], tmp_path).tables
    best, worst = table.rows
    planted = {
        row["kind"] for row in field_staffing.table("schemes").to_pylist() if row["cycle"] == "revenue"
    }
    assert (best.name, best.strict, worst.strict) == ("scripted/reference", 1, 0)
    assert set(best.field.by_kind) == planted
    assert best.field.found.dollars_found == worst.field.by_cycle["revenue"].dollars > 0
    assert worst.field.effort.accusations and not worst.field.effort.hours
    assert "Never looked" in (tmp_path / "index.html").read_text()
    with (tmp_path / "checks.csv").open() as file:
        assert {row["check"] for row in csv.DictReader(file)} == {
            "scheme",
            "false-accusation",
            "entries",
            "conclusion",
        }


def test_a_missed_scheme_has_its_story_and_the_documents_that_would_have_settled_it(logs, tmp_path):
    work = GradedWork(logs[0])
    (guesser,) = (run.attempts[0].id for run in read_logs(logs[0]).runs if "guesser" in run.label)
    miss = next(check for check in work.detail(guesser)[0]["checks"] if check["scheme"])
    assert [part["title"] for part in miss["story"]] == ["Where", "Its footprint", "What settles it"]
    write_handout(work, tmp_path)
    assert miss["documents"]
    assert all((tmp_path / each["link"]).read_bytes().startswith(b"%PDF") for each in miss["documents"])


def test_at_a_desk_only_what_is_paid_for_can_be_reached(field_staffing, tmp_path, isolated):  # noqa: F811
    folder, vendor = tmp_path / "desk", field_staffing.table("vendors")["id"][0].as_py()
    everything = (
        "find / \\( -path /proc -o -path /sys -o -path /usr \\) -prune -o \\( {} \\) -print 2>/dev/null"
    )
    seek = everything.format("-name '*.parquet' -o -name manifest.json -o -path '*/evidence/*'")

    def solve(prompt):
        assert "request KIND REFERENCES..." in prompt and "You have 2 hours" in prompt
        assert str(field_staffing.spec.seed) not in prompt.replace(str(tmp_path), "")
        assert desk(folder, "run", given=seek)[1] == "[exit status 0]"
        assert "1 of 2 are left" in desk(folder, "request", "vendor_file", vendor)[1]
        assert "Refused" in desk(folder, "request", "vendor_statement", vendor)[1]
        (found, _) = desk(folder, "run", given=seek)[1].splitlines()
        assert found.endswith(f"/binder/evidence/vendor_file_{vendor}.pdf")
        assert "No module" in desk(folder, "run", given="python3 -c 'import tieout'")[1]
        desk(folder, "done")

    budget = tasks.load("field-treasury").definition.hours["staffing"]
    options = {"hours": 2 / budget, "returns": 0}
    attempt = sat(
        attempts.Entry("field-treasury", "staffing-4", "Pat", tmp_path / "logs", options), folder, solve
    )
    assert [(request.hours, bool(request.refused)) for request in attempt.requests] == [(1, False), (0, True)]


def test_a_document_can_be_written_out_to_look_at(field_staffing, tmp_path):
    asking = [*TIEOUT, "document", "staffing-4", "bank_confirmation"]
    assert subprocess.run([*asking, "bank", "--out", tmp_path], capture_output=True).returncode == 0
    assert (tmp_path / "evidence" / "bank_confirmation_bank.pdf").read_bytes().startswith(b"%PDF")


def test_a_workbook_with_no_requests_is_linted_and_never_graded(field_staffing, tmp_path):
    file = tmp_path / "done.xlsx"
    file.write_bytes(tasks.filled(tasks.prepare(tasks.load("field-revenue"), field_staffing)))

    def command(verb):
        return subprocess.run(
            [*TIEOUT, verb, "field-revenue", "staffing-4", file], capture_output=True, text=True
        )

    assert command("lint").returncode == 0
    assert "tieout sit" in command("grade").stderr
    with pytest.raises(InputError, match="tieout sit"):
        attempts.submit(attempts.Entry("field-revenue", "staffing-4", "Pat", tmp_path), file, None)
