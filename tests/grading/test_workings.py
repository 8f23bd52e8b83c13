"""A preparer's own schedules are no answers, and a second answer does not pass for one of them."""

import pytest
from openpyxl.styles import Font

from tests.grading.sheets import book_of, key_of, saved, verdict
from tieout import grading

COLUMNS = {"Item": "name", "Amount": {"type": "money", "total": True}, "Notes": "text"}
LIST_KEY = key_of(COLUMNS, [{"Item": "Acme", "Amount": 100}, {"Item": "Bolt", "Amount": 50}], rows="exactly")
FORM_KEY = key_of({"Per books": "money", "Difference": "money"}, [{"Per books": 5, "Difference": 1}], key=())
TITLE, HEAD = ["Items tested"], ["Item", "Amount", "Notes"]
LIST = [TITLE, HEAD, ["Acme", 100], ["Bolt", 50]]
FORM = [TITLE, ["Per books", 5], ["Difference", 1]]
WORKING = [["Item", "Customer", "Amount"], ["Acme", "A", 1], ["Other", "B", 2]]


@pytest.mark.parametrize(
    ("sheets", "status"),
    [
        ([LIST, WORKING], "met"),
        ([WORKING, LIST], "met"),
        ([LIST, [["Last year"], HEAD, ["Acme", 90]]], "met"),
        ([LIST, [TITLE, ["Item", "Notes"], ["Other", "seen"]]], "met"),
        ([[TITLE, HEAD], LIST[1:]], "met"),
        ([LIST[:3], LIST[1:]], "missed"),
        ([LIST, [TITLE, *WORKING]], "missed"),
        ([[*LIST, [], ["Further items"], *WORKING]], "missed"),
        ([LIST[1:], WORKING], "missed"),
    ],
)
def test_a_working_beside_a_list(sheets, status):
    assert verdict(LIST_KEY, *sheets).status == status


@pytest.mark.parametrize(
    ("sheets", "status"),
    [
        ([FORM, [TITLE, ["Per books", 7]]], "met"),
        ([FORM, [TITLE, ["Per books", "=Sheet!B2"], ["Difference", "=Sheet!B3"]]], "met"),
        ([[*FORM, ["In short"], ["Difference", "=B3"]]], "met"),
        ([[*FORM, ["Difference", "Amount"], ["Acme", 7]]], "met"),
        ([FORM, [TITLE, ["Per books", 5], ["Difference", 7]]], "missed"),
        ([[*FORM, ["Alternatively"], ["Difference", 7]]], "missed"),
        ([[*FORM, ["Difference", "1 or 7"]]], "missed"),
        ([[TITLE, ["Per books", 7], ["or"], *FORM[1:]]], "missed"),
    ],
)
def test_a_working_beside_a_form(sheets, status):
    assert verdict(FORM_KEY, *sheets).status == status


def test_a_remark_beside_a_title_does_not_hide_its_form():
    key = FORM_KEY.model_copy(
        update={"tables": [LIST_KEY.tables[0].model_copy(update={"id": "l", "title": "A"}), *FORM_KEY.tables]}
    )
    assert verdict(key, [*LIST[1:], [*TITLE, None, None, "See Support"], *FORM[1:]]).status == "met"


@pytest.mark.parametrize(
    ("rest", "passes"),
    [
        ([["Second", "Per the bank"], ["Bolt", 50], ["Total", 150]], True),
        ([["Bolt", 50], ["Second", "Per the bank"], ["Other", 7], ["Total", 157]], False),
        ([["Bolt", 50], ["Total", 150], ["Second", "Per the bank"], ["Other", 7], ["Total", 7]], True),
    ],
)
def test_in_a_firms_own_template_a_bold_header_ends_a_list_below_its_total(rest, passes):
    book = book_of([*LIST[:3], *rest])
    for cell in next(row for row in book.active if row[0].value == "Second"):
        cell.font = Font(bold=True)
    own = LIST_KEY.model_copy(update={"tables": [LIST_KEY.tables[0].model_copy(update={"drawn": False})]})
    assert grading.grade(saved(book), own).strict is passes
    assert grading.grade(saved(book), LIST_KEY).strict is (passes and ["Other", 7] not in rest)
