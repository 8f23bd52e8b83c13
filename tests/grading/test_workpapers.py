"""The reference auditor's workpapers, changed in every way that the grader must forgive or refuse."""

import copy
import io
import random

import openpyxl
import pytest

from tests.grading.retyping import HARMLESS, WRONG, Paper, through_pandas
from tests.grading.sheets import needs_office, saved, through_office
from tieout import grading, proofs, tasks
from tieout.content import BUILT_IN


@pytest.fixture(scope="module", params=tasks.STANDARD)
def solved(request, manufacturing):
    assignment = tasks.prepare(tasks.load(request.param, BUILT_IN), manufacturing)
    return proofs.solved_by("reference", assignment), assignment.key


@pytest.fixture(scope="module")
def variants(solved):
    """Each changed workbook by name, with whether it should pass."""
    workbook, key = solved
    original = Paper(workbook, key, grading.grade(workbook, key))
    found = {"as saved": (workbook, True)}
    for name, change in {**{change.__name__: change for change in HARMLESS}, **WRONG}.items():
        paper = copy.deepcopy(original, {id(key): key})
        if change(paper, random.Random(f"{key.task} {name}")) is not False:
            found[name] = paper.save(), name not in WRONG
    return found | {"pandas": (through_pandas(original.save()), True)}


def surprises(key, names, workbooks, expected):
    grades = [grading.grade(workbook, key) for workbook in workbooks]
    assert not any(grade.unreadable or grade.ungraded for grade in grades)
    return {
        name: [check.reason for check in grade.checks if check.status == "missed"]
        for name, grade, passes in zip(names, grades, expected, strict=True)
        if grade.strict != passes
    }


def test_harmless_changes_keep_the_grade_and_wrong_ones_lose_it(solved, variants):
    assert len(variants) > 22
    assert surprises(solved[1], variants, *zip(*variants.values(), strict=True)) == {}


def test_lint_finds_nothing_in_the_reference_and_never_looks_at_an_answer(solved, variants):
    workbook, key = solved
    assert grading.lint(workbook, key) == []
    answerless = key.model_copy(update={"checks": []})
    for name in ("two amounts", "taken back", "second_filled_copy"):
        if name in variants:
            faults = grading.lint(variants[name][0], key)
            assert faults and faults == grading.lint(variants[name][0], answerless)
    for name in {"sign", "digit before", "rounded rate", "negated"} & variants.keys():
        assert grading.lint(variants[name][0], key) == []


@needs_office
@pytest.mark.standard
def test_a_round_trip_through_libreoffice_changes_no_grade(solved, variants, tmp_path):
    workbooks, expected = zip(*variants.values(), strict=True)
    assert surprises(solved[1], variants, through_office(workbooks, tmp_path), expected) == {}


def edited(workbook, change):
    book = openpyxl.load_workbook(io.BytesIO(workbook))
    for sheet in book:
        for cell in (cell for row in sheet.iter_rows() for cell in row if cell.value is not None):
            change(sheet, cell)
    return saved(book)


def test_reviewability_falls_with_pasted_values_lost_citations_and_broken_totals(solved):
    workbook, key = solved
    grade = grading.grade(workbook, key)
    assert grade.reviewability.score >= 0.9

    def uncite(sheet, cell):
        cell.value = None if cell.value in key.binder else cell.value

    def break_total(sheet, cell):
        if sheet.cell(cell.row, 1).value == "Total" and cell.data_type == "f":
            cell.value += "+1"

    worse = {"formulas": Paper(workbook, key, grade).save(), "totals": edited(workbook, break_total)}
    if "sources" in grade.reviewability.criteria:
        worse["sources"] = edited(workbook, uncite)
    for criterion, changed in worse.items():
        review = grading.grade(changed, key).reviewability
        assert review.score < grade.reviewability.score
        assert any(lost.criterion == criterion and lost.cell and lost.sheet for lost in review.deductions)
