"""Workpapers that a model completed blind, each with the key of its day.

Their verdicts are model-labelled: a model found each to be right.
They also show that a stored key still opens.
"""

import gzip
from pathlib import Path

import pytest

from tieout import grading

FOLDER = Path(__file__).with_name("blind")


@pytest.mark.parametrize("task", ["cash", "debt", "journal-risk", "receivables"])
def test_a_strangers_right_work_passes(task):
    key = grading.Key.model_validate_json(gzip.decompress((FOLDER / f"{task}.key.json.gz").read_bytes()))
    grade = grading.grade_file(FOLDER / f"{task}.xlsx", key)
    assert [
        (check.id, check.reason) for check in grade.checks if check.status in ("missed", "ungraded")
    ] == []
    assert grade.strict
