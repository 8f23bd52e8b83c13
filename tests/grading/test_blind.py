"""Workpapers that a model completed blind, each with the key of its day.

Their verdicts are model-labelled: a model found six to be right, and traced the misses of the other.
They also show that a stored key still opens.
"""

import gzip
from pathlib import Path

import pytest

from tieout import grading
from tieout.grading import xlsx

FOLDER = Path(__file__).with_name("blind")


def graded(name):
    key = grading.Key.model_validate_json(gzip.decompress((FOLDER / f"{name}.key.json.gz").read_bytes()))
    assert grading.lint((FOLDER / f"{name}.xlsx").read_bytes(), key) == []
    grade = grading.grade_file(FOLDER / f"{name}.xlsx", key)
    return grade, {check.id: check for check in grade.checks if check.status in ("missed", "ungraded")}


@pytest.mark.parametrize("task", ["cash", "debt", "journal-risk", "own-workings", "payables", "receivables"])
def test_a_strangers_right_work_passes(task):
    grade, missed = graded(task)
    assert missed == {}
    assert grade.strict


def test_a_stranger_who_never_opened_the_employee_list_falls_into_that_trap():
    grade, missed = graded("missed-leaver")
    assert (grade.strict, grade.partial) == (False, 0.4)
    assert missed["user-criteria"].traps_missed == ["retrieval"]


def test_the_quick_reading_of_plain_cells_is_the_parsers(monkeypatch):
    def read():
        sheets = [
            s for name in ("cash", "debt") for s in xlsx.read((FOLDER / f"{name}.xlsx").read_bytes()).sheets
        ]
        return [([(n, list(cells.items())) for n, cells in s.rows.items()], s.styles) for s in sheets]

    quick = read()
    monkeypatch.setattr(xlsx, "_PLAIN_BYTES", 0)
    assert quick == read()
