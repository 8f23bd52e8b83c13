import base64

import pytest

from tests.harness import shop
from tieout import grading, tasks
from tieout.grading import notes
from tieout.tasks import review, slips, template
from tieout.tasks.workpaper import Sheet, Workpaper


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    return shop.assignment(shop.write(tmp_path_factory.mktemp("content")))


@pytest.fixture(scope="module")
def possible(assignment):
    found = slips.possible(assignment.key, tasks.answers(assignment.key))
    return {(slip.kind, slip.table.id, slip.row.get("Voucher")): slip for slip in found}


@pytest.fixture
def reviewed(assignment, possible):
    """Seeds the slips named, then grades the notes that `write(cell_of)` gives."""

    def reviewed(named, decision, write=lambda cell: [], omitted=()):
        work, errors = tasks.answers(assignment.key), []
        for slip in map(possible.get, named):
            work = slip.made_in(work)
            errors.append(
                review._described(slip, grading.grade(tasks.filled(assignment, work), assignment.key))
            )
        paper = tasks.filled(assignment, work)
        places = grading.grade(paper, assignment.key).checks
        cells = {(cell.row, cell.column): cell.cell for check in places for cell in check.cells}
        rows = [
            {"Sheet": "Vouchers", "Cell": at, "Should be": v} for at, v in write(lambda *place: cells[place])
        ]
        answers = {
            notes.NOTES: rows,
            notes.OMITTED: [{"Table": "Misstatements", "Item": item} for item in omitted],
            notes.SIGN_OFF: [{"Decision": decision} if decision else {}],
        }
        sheet = Workpaper("", "", "", "", "", [Sheet("Review", "", review._schedules(assignment.key))])
        seeded = notes.Seeded(
            key=assignment.key, workbook_base64=base64.b64encode(paper).decode(), errors=errors
        )
        grade = notes.grade_review(template.workbook(sheet, answers), review.review(assignment).key, seeded)
        return grade.strict, *notes.counts(grade).values()

    return reviewed


TRUSTED, LEFT_OUT = ("trusted", "vouchers", "V-12"), ("missed-item", "misstatements", "V-12")


def test_every_kind_of_slip_is_found_from_the_key_alone(possible):
    assert possible[TRUSTED].entered == {"Per receipt": 540, "Result": "Agrees"}
    assert possible["transposed", "vouchers", "V-15"].entered == {"Per receipt": 2180}
    assert possible["unsupported", "vouchers", "V-14"].entered == {"Result": "Agrees"}
    assert possible["wrong-conclusion", "conclusion", None].entered == {"Above threshold": "Yes"}
    assert possible[LEFT_OUT].entered == {}


def test_a_slip_is_carried_through_formulas_and_totals(assignment, possible):
    work = possible["transposed", "vouchers", "V-15"].made_in(tasks.answers(assignment.key))
    cells = grading.display(tasks.filled(assignment, work))[0].cells
    assert {"(900.00)", "2,825.50", "(810.00)"} <= {cell.text.strip() for cell in cells if cell.formula}


def test_the_same_engagement_gives_the_same_review(assignment):
    assert review.review(assignment) == review.review(assignment)


def test_errors_found_pass(reviewed):
    def write(cell):
        return [(cell("V-12", "Per receipt"), "$450.00"), (cell("V-12", "Difference"), 90)]

    assert reviewed([TRUSTED, LEFT_OUT], "Returned", write, ["v12"]) == (True, 2, 2, 0)


def test_a_right_paper_is_signed_off(reviewed):
    assert reviewed([], "Signed off") == (True, 0, 0, 0)
    assert reviewed([], "Returned") == (False, 0, 0, 0)


def test_doing_nothing_scores_nothing_even_on_a_right_paper(assignment):
    asked = review.review(assignment)
    for seeded in (asked.seeded, asked.seeded.model_copy(update={"errors": []})):
        for handed_in in (asked.template, b"junk", None):
            assert notes.grade_review(handed_in, asked.key, seeded).partial == 0


def test_a_note_must_say_what_is_right(reviewed):
    assert reviewed([TRUSTED], "Returned", lambda cell: [(cell("V-12", "Per receipt"), 451)]) == (
        False,
        1,
        0,
        0,
    )


def test_guessing_at_the_right_cell_does_not_find_the_error(reviewed):
    def write(cell):
        return [(cell("V-12", "Per receipt"), guess) for guess in (440, 450, 460)]

    assert reviewed([TRUSTED], "Returned", write) == (False, 1, 0, 0)


def test_disputing_right_work_is_a_false_alarm(reviewed):
    def write(cell):
        return [
            (cell("V-12", "Result"), "Exception"),
            (cell("V-11", "Per receipt"), 120),
            ("A1:G40", "Check"),
        ]

    assert reviewed([TRUSTED], "Returned", write, ["V-12", "V-13"]) == (False, 1, 1, 4)


def test_a_right_paper_may_be_returned_for_an_item_that_the_rubric_allows(reviewed, assignment):
    allowed = assignment.key.checks[2].optional
    allowed.append(grading.ExpectedRow(values={"Voucher": "V-14"}))
    try:
        for decision in ("Returned", "Signed off"):
            assert reviewed([], decision, omitted=["V-14"]) == (True, 0, 0, 0)
    finally:
        allowed.clear()
