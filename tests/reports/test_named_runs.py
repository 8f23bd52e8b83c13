"""Logs that share a name are one run."""

import pytest
from inspect_ai.log import EvalError

from tieout.reports.graded_work import GradedWork
from tieout.reports.publishing import publish
from tieout.reports.runs import read_logs


@pytest.fixture
def one(add):
    """Add a log of one attempt, whose exam is that task alone. Epoch 1 passes, and epoch 4 fails."""
    minutes = iter(range(60))

    def one(task, epoch=1, name="Firm A", model="outside/desk", abandoned=False, **record):
        minute, task = next(minutes), f"shop/{task}"

        def change(log):
            (sample,) = log.samples = [s for s in log.samples if (s.id, s.epoch) == (task, epoch)]
            sample.epoch, sample.uuid = 1, f"attempt-{minute}"
            if abandoned:
                sample.error = EvalError(message="abandoned", traceback="", traceback_ansi="")
            log.eval.task_id, log.eval.created = f"task-{minute}", f"2099-01-01T00:{minute:02}:00+00:00"
            log.eval.dataset.sample_ids, log.eval.config.epochs = [task], 1
            run = log.eval.metadata["tieout"]
            run |= {"name": name, "samples": [task], "papers": {task: run["papers"][task]}, "exam": task}
            run |= record

        add(model, change)

    return one


def names(board):
    return [[row.name for row in table.rows] for table in board.tables]


def test_attempts_under_one_name_rank_beside_a_model_that_sat_the_same_tasks(logs, one, tmp_path):
    one("vouchers"), one("vouchers", epoch=4), one("again", model="outside/workbook")
    (table,) = publish(logs, tmp_path / "out").tables
    named, model = table.rows
    assert (named.name, named.attempts, named.strict, model.strict) == ("Firm A", 3, 0.75, 0.5)
    assert "sat outside" in named.departures and "sat outside" not in model.departures
    (run,) = [run for run in GradedWork(logs).runs if run.record.outside]
    assert [(a.task, a.number) for a in run.attempts] == [
        ("shop/again", 1),
        ("shop/vouchers", 1),
        ("shop/vouchers", 2),
    ]
    assert len({attempt.file for attempt in run.attempts}) == 3


def test_a_model_that_sat_more_is_compared_on_the_tasks_that_were_sat_outside(logs, one, tmp_path):
    one("again")
    board = publish(logs, tmp_path / "out")
    assert names(board) == [["scripted/blank"], ["Firm A", "scripted/blank"]]
    assert [row.strict for row in board.tables[1].rows] == [1, 0.25]


def test_an_abandoned_desk_is_owed_until_its_task_is_sat_again(logs, one, tmp_path):
    one("vouchers"), one("again", abandoned=True)
    (unranked,) = publish(logs, tmp_path / "out").unranked
    assert "1 of 2 attempts are open or were abandoned" in unranked.reason
    one("again")
    board = publish(logs, tmp_path / "out")
    assert names(board) == [["Firm A", "scripted/blank"]]
    assert "1 unfinished" in board.tables[0].rows[0].departures


def test_a_name_joins_neither_two_models_nor_two_exams(logs, one):
    one("vouchers", name="June", model="a/first"), one("again", name="June", model="a/second")
    one("vouchers"), one("vouchers", papers={"shop/vouchers": "changed"})
    one("again", options={"requests": True})
    runs = read_logs(logs).runs[1:]
    assert [len(run.attempts) for run in runs] == [1] * 5
    assert [run.label.partition(",")[0] for run in runs] == [
        "June (a/first",
        "June (a/second",
        *["Firm A"] * 3,
    ]
