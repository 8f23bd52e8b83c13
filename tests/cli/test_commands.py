"""The commands, run as a user runs them."""

import json
import subprocess
import sys

import openpyxl
import pytest

from tieout import engagements, tasks
from tieout.content import BUILT_IN


@pytest.fixture
def tieout(tmp_path):
    def run(*arguments):
        return subprocess.run(
            [sys.executable, "-m", "tieout", *map(str, arguments)],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )

    return run


def test_the_example_exports_solves_and_grades(tieout, example, tmp_path):
    where = ("petty-cash", "corner-shop", "--content", example)
    assert tieout("export", *where, "--out", "given").returncode == 0
    assert sorted(path.name for path in (tmp_path / "given").iterdir()) == [
        "binder",
        "instructions.md",
        "workpaper.xlsx",
    ]
    assert tieout("solve", *where, "--as", "key", "--out", "done.xlsx").returncode == 0
    graded = tieout("grade", *where, "done.xlsx", "given/workpaper.xlsx", "--json")
    assert [(line["strict"], line["partial"]) for line in map(json.loads, graded.stdout.splitlines())] == [
        (True, 1),
        (False, 0),
    ]


def test_lint_exits_with_1_where_it_names_a_fault(tieout, example):
    where = ("petty-cash", "corner-shop", "--content", example)
    tieout("export", *where, "--out", "given")
    linted = tieout("lint", *where, "given/workpaper.xlsx")
    assert linted.returncode == 1
    assert "Nothing is entered" in linted.stdout


def test_one_bad_file_stops_no_batch_and_a_marked_copy_explains_each_miss(tieout, staffing, write, tmp_path):
    assignment = tasks.prepare(tasks.load("cash", BUILT_IN), engagements.resolve("staffing-1", BUILT_IN))
    answers = tasks.answers(assignment.key)
    answers["lead"][0]["Prior year"] += 9
    slipped = write("slipped.xlsx", tasks.filled(assignment, answers))
    before = slipped.read_bytes()
    done = tieout(
        "grade", "cash", staffing.name, write("junk.xlsx", "junk"), slipped, "--json", "--annotate", "marked"
    )
    junk, graded = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, junk["partial"], slipped.read_bytes()) == (0, 0, before)
    (cell,) = (cell for check in graded["checks"] for cell in check["cells"] if not cell["ok"])
    assert cell["found"] - cell["expected"] == pytest.approx(9)
    marked = openpyxl.load_workbook(tmp_path / "marked" / "slipped.graded.xlsx")
    assert marked.sheetnames[0] == "Grade"
    assert "lead-tied: expected" in marked[cell["sheet"]][cell["cell"]].comment.text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("export cahs staffing-1 --out x", "Did you mean 'cash'?"),
        ("export cash staffing-9 --out x", "no engagement"),
        ("export payables staffing-1 --out x", "does not apply"),
        ("grade cash staffing-1 absent.xlsx", "no file absent.xlsx"),
        ("grade cash staffing-1 broken.yaml --annotate broken.yaml", "would overwrite"),
        ("generate broken.yaml --out x", "broken.yaml, line"),
        ("generate staffing-1 --out x --scale 21", "from 1 to 20"),
        ("solve cash staffing-1 --as lazy --out x", "no scripted auditor"),
        ("graph --upstream materialty", "Did you mean 'materiality'?"),
        ("priors release absent.csv --out x.yaml", "absent.csv"),
    ],
)
def test_bad_input_gets_a_line_and_no_traceback(tieout, staffing, write, arguments, message):
    write("broken.yaml", "industry: [staffing\nseed: 1\n")
    done = tieout(*arguments.split())
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr
    assert message in done.stderr


def test_help_and_the_grader_import_only_what_they_need():
    script = "import sys, tieout.cli, tieout.grading; tieout.cli.app; print(*sys.modules)"
    loaded = set(
        subprocess.run(
            [sys.executable, "-c", script], capture_output=True, text=True, check=True
        ).stdout.split()
    )
    assert not loaded & {"inspect_ai", "pandas", "hamilton", "reportlab", "openpyxl"}
