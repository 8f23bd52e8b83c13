"""`tieout import`, on nine firms' templates."""

import io
import re
import shutil
import subprocess
import sys

import openpyxl
import pytest

from tests.importing import firms, outside_firms
from tieout import engagements, grading, proofs, tasks
from tieout.content import BUILT_IN
from tieout.errors import InputError
from tieout.grading import xlsx
from tieout.grading.formulas import Calculator
from tieout.grading.workbook import position
from tieout.importing.importer import import_task

SHARED = BUILT_IN.parent / "shared" / "cases" / "firm"


def prepaid(folder):
    if not SHARED.is_dir():
        pytest.skip(f"the example firm is not at {SHARED}")
    shutil.copytree(SHARED, folder, dirs_exist_ok=True)


FIRMS = firms.FIRMS | outside_firms.FIRMS | {"prepaid": prepaid}
FIGURES = firms.FIGURES | outside_firms.FIGURES
FIGURES["prepaid"] = [("E-100", f"{column}{row}") for column in "CEF" for row in (9, 10, 11)] + [
    ("E-100", "B20")
]


def imported(name, folder):
    files = (folder / each for each in ("template.xlsx", "completed.xlsx", "binder", "content"))
    return import_task(name, *files)


def prepared(name, folder):
    FIRMS[name](folder)
    imported(name, folder)
    return tasks.prepare(tasks.load(name, folder / "content"), engagements.resolve(name, folder / "content"))


def changed(file, change):
    book, saved = openpyxl.load_workbook(file), io.BytesIO()
    change(book)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize("name", FIRMS)
def test_it_is_imported_and_proven_with_no_edit(name, tmp_path):
    assignment, completed = prepared(name, tmp_path), tmp_path / "completed.xlsx"
    assert proofs.prove(assignment.task, assignment.engagement, completed=completed).faults == []
    assert assignment.template == (tmp_path / "template.xlsx").read_bytes()
    assert grading.grade(assignment.template, assignment.key).partial == 0
    assert grading.lint(tasks.filled(assignment), assignment.key) == []
    assert not re.search(
        r"(?i)client:|prepared|initials|sign",
        " ".join(c.header for t in assignment.key.tables for c in t.columns),
    )
    book = xlsx.read(completed.read_bytes())
    for sheet, cell in FIGURES[name]:
        right = Calculator(book).value((book.by_name[sheet.casefold()], *position(cell)))
        altered = changed(completed, lambda b, s=sheet, c=cell, x=right: setattr(b[s][c], "value", x + 1))
        assert not grading.grade(altered, assignment.key).strict, (sheet, cell)


def test_what_it_takes_and_leaves_out(tmp_path):
    FIRMS["cutoff"](tmp_path)
    result = imported("cutoff", tmp_path)
    last, first, form = result.tables.values()
    assert {header: kind.type for header, (_, kind) in last.columns.items()} == {
        "Invoice #": "id",
        "Shipped": "date",
        "Amount": "money",
        "In period? (Y/N)": "choice",
    }
    assert (last.key, len(last.answers), len(first.answers), form.answers) == (
        ["Invoice #"],
        3,
        1,
        [{"Total": 640}],
    )
    assert "Cutoff!F5, F7: narrative" in result.left_out


def test_another_preparers_order_rows_and_words_pass_and_an_extra_item_fails(tmp_path):
    key = prepared("cutoff", tmp_path).key

    def their_way(book):
        sheet = book["Cutoff"]
        for column in "BCDE":
            sheet[f"{column}5"].value, sheet[f"{column}7"].value = (
                sheet[f"{column}7"].value,
                sheet[f"{column}5"].value,
            )
        sheet["E5"], sheet["D6"], sheet["F6"] = "No", "$880.40", "My own words"
        sheet.insert_rows(2, 3)
        sheet.insert_cols(1)

    def one_more(book):
        for column, value in zip("BDE", (50221, 10, "Y"), strict=True):
            book["Cutoff"][f"{column}13"] = value

    assert grading.grade(changed(tmp_path / "completed.xlsx", their_way), key).strict
    grade = grading.grade(changed(tmp_path / "completed.xlsx", one_more), key)
    assert [check.reason for check in grade.checks if check.status != "met"] == [
        "50221 (Cutoff!B13) should not be listed."
    ]


def test_check_says_when_a_workbook_is_only_the_one_that_the_key_came_from(tmp_path):
    def tieout(*words):
        done = subprocess.run(
            [sys.executable, "-m", "tieout", *words], cwd=tmp_path, capture_output=True, text=True
        )
        return done.returncode, done.stdout + done.stderr

    FIRMS["lead"](tmp_path)
    status, said = tieout(
        "import", "lead", "--template", "template.xlsx", "--completed", "completed.xlsx", "--binder", "binder"
    )
    assert status == 0 and "B2, E2: a sign-off" in said and "Per GL: money" in said
    (tmp_path / "saved.xlsx").write_bytes(changed(tmp_path / "completed.xlsx", lambda book: None))
    (tmp_path / "other.xlsx").write_bytes(
        changed(tmp_path / "completed.xlsx", lambda b: b.active.cell(2, 2, "RS"))
    )
    assert (
        "only the workbook that the key came from" in tieout("check", "lead", "--completed", "saved.xlsx")[1]
    )
    assert "shows that it can be solved" in tieout("check", "lead", "--completed", "other.xlsx")[1]
    status, said = tieout("check", "lead", "--completed", "template.xlsx")
    assert status == 1 and "template.xlsx does not pass" in said


def test_the_completed_workbook_never_reaches_the_binder(tmp_path):
    FIRMS["lead"](tmp_path)
    shutil.copy(tmp_path / "completed.xlsx", tmp_path / "binder" / "final.xlsx")
    assert "final.xlsx, from the binder: it holds the answers" in imported("lead", tmp_path).left_out
    assert engagements.resolve("lead", tmp_path / "content").files == ["a.txt", "b.txt"]


def test_a_cell_that_cannot_be_taken_is_named(tmp_path):
    FIRMS["lead"](tmp_path)
    completed = tmp_path / "completed.xlsx"
    completed.write_bytes(changed(completed, lambda book: book.active.cell(7, 5, "ask the client")))
    assert "Lead!E7: it is no amount, as the rest of its column is" in imported("lead", tmp_path).left_out


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda f: shutil.copy(f / "template.xlsx", f / "completed.xlsx"), "nothing to grade"),
        (lambda f: (f / "template.xlsx").write_text("a,b"), "not a workbook"),
        (lambda f: shutil.rmtree(f / "binder"), "no folder of documents"),
    ],
)
def test_bad_input_writes_nothing_and_names_its_cause(tmp_path, spoil, cause):
    FIRMS["lead"](tmp_path)
    spoil(tmp_path)
    with pytest.raises(InputError, match=cause):
        imported("lead", tmp_path)
    assert not (tmp_path / "content").exists()


def test_a_name_that_is_taken_is_refused(tmp_path):
    prepared("lead", tmp_path)
    with pytest.raises(InputError, match="already a task"):
        imported("lead", tmp_path)
