"""Files that are no workpaper. Each is graded in a child that has 2 GiB and a limit on its processor time."""

import io
import json
import random
import re
import subprocess
import sys
import zipfile

import pytest

from tests.grading.sheets import book_of, key_of, saved
from tieout import grading
from tieout.grading import limits, xlsx
from tieout.grading.formulas import Calculator

KEY = key_of({"Item": "id", "Amount": "money"}, [{"Item": "A", "Amount": 30}])
RIGHT = saved(book_of([["Item", "Amount"], ["A", 30]]))
CHILD = """
import json, resource, sys
from pathlib import Path
resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
from tieout import grading
from tieout.grading import limits
vars(limits).update(json.loads(sys.argv[2]))
key = grading.Key.model_validate_json(sys.stdin.read())
print(grading.grade_file(Path(sys.argv[1]), key).model_dump_json())
"""


def graded(path, **limits):
    command = [sys.executable, "-c", CHILD, path, json.dumps(limits)]
    done = subprocess.run(
        command, input=KEY.model_dump_json(), capture_output=True, text=True, timeout=200, check=True
    )
    return grading.Grade.model_validate_json(done.stdout)


def archive(**parts):
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        for name, data in parts.items():
            file.writestr(name, data)
    return output.getvalue()


@pytest.mark.parametrize(
    ("data", "limits", "reason"),
    [
        (b"", {}, "empty"),
        (RIGHT[: len(RIGHT) // 2], {}, "cut short"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), {}, "encrypted"),
        (b"Item,Amount\nA,30\n", {}, "not a workbook"),
        (archive(letter="Dear sir"), {}, "not a workbook"),
        (RIGHT + bytes(2**20), {"MAX_FILE_BYTES": 2**20}, "limit of 1 MB"),
        (archive(padding=bytes(64 * 2**20)), {"MAX_UNPACKED_BYTES": 2**20}, "unpacks"),
        (saved(book_of([[1] * 10] * 20)), {"MAX_CELLS": 100}, "100 cells"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_scores_nothing_and_says_why(data, limits, reason, write):
    grade = graded(write("workpaper.xlsx", data), **limits)
    assert (grade.strict, grade.partial, grade.ungraded) == (False, 0, [])
    assert reason in grade.unreadable


def test_a_link_or_a_missing_file_scores_nothing(write, tmp_path):
    (tmp_path / "link.xlsx").symlink_to(write("right.xlsx", RIGHT))
    assert "link" in graded(tmp_path / "link.xlsx").unreadable
    assert "missing" in graded(tmp_path / "absent.xlsx").unreadable
    assert graded(tmp_path / "right.xlsx").strict


def test_a_stray_cell_in_the_last_corner_is_an_ordinary_file(write):
    book = book_of([["Item", "Amount"], ["A", "=SUM(D:XFD)"]])
    book.active["XFD1048576"] = 30
    grade = graded(path := write("workpaper.xlsx", saved(book)))
    assert grade.strict
    assert grading.annotate(path.read_bytes(), grade)


ENTRIES = [[f"JE-{n // 100}", f"text {n}"] for n in range(3_000)]
SLOW = "=SUMPRODUCT(COUNTIF('More 1'!B:B,\"*\"&'More 1'!B1:B3000&\"?\"))"
DISTINCT = "=SUMPRODUCT(1/COUNTIF('More 1'!A1:A3000,'More 1'!A1:A3000))"


@pytest.mark.parametrize(
    "formula",
    [
        SLOW,
        "=SUM(SEQUENCE(1000000,1000))",
        '=LEN(REPT("x",1e9))',
        "=WORKDAY(1,1e9)",
        "=SUMPRODUCT(ROW(A:A)*COLUMN(1:1))",
        "=SUM(MMULT(SEQUENCE(4000),SEQUENCE(1,4000)))",
    ],
)
def test_a_formula_past_the_bound_is_missed(formula, write):
    book = book_of([["Item", "Amount"], ["A", formula]], ENTRIES)
    result = graded(write("workpaper.xlsx", saved(book)), FORMULA_STEPS=2_000_000).checks[0]
    assert result.status == "missed"
    assert "past the limit on work" in result.reason


def test_slow_formulas_spoil_no_other_even_when_the_workbook_has_no_steps_left(monkeypatch):
    monkeypatch.setattr(limits, "FORMULA_STEPS", 600_000)
    monkeypatch.setattr(limits, "WORKBOOK_STEPS", 600_000)
    book = xlsx.read(saved(book_of([[SLOW], [SLOW], [SLOW], [DISTINCT]], ENTRIES)))
    calculator = Calculator(book)
    *slow, distinct = (calculator.value((book.sheets[0], row, 1)) for row in range(1, 5))
    assert {(fault.text, fault.ours) for fault in slow} == {("#LIMIT", False)}
    assert distinct == pytest.approx(30)


def test_only_the_clock_leaves_a_formula_ungraded_and_a_regrade_cures_it(monkeypatch):
    workbook = saved(book_of([["Item", "Amount"], ["A", DISTINCT]], ENTRIES))
    with monkeypatch.context() as patch:
        patch.setattr(limits, "FORMULA_SECONDS", -1)
        assert grading.grade(workbook, KEY).checks[0].status == "ungraded"
    assert grading.grade(workbook, KEY).strict


def test_no_damage_to_a_workbooks_xml_breaks_the_grader():
    chance = random.Random(3)
    with zipfile.ZipFile(io.BytesIO(RIGHT)) as file:
        parts = {name: file.read(name) for name in file.namelist()}
    outcomes = set()
    for _ in range(1_500):
        name = chance.choice([name for name in parts if "theme" not in name and "docProps" not in name])
        value = chance.choice(list(re.finditer(rb'(?<==")[^"]*|(?<=>)[^<>]+', parts[name])))
        junk = chance.choice([b"", b"0", b"-1", b"x", b"1e999", b"A0", b"99999999999", b"ZZZZ1:A1", b"<"])
        damaged = parts | {name: parts[name][: value.start()] + junk + parts[name][value.end() :]}
        grade = grading.grade(archive(**damaged), KEY)
        outcomes.add((grade.strict, bool(grade.unreadable)))
    assert len(outcomes) == 3
