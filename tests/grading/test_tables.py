import pytest

from tests.grading.sheets import book_of, key_of, saved, verdict
from tieout import grading

COLUMNS = {"Item": "name", "Amount": "money", "Notes": "text"}
HEAD = ["Item", "Amount", "Notes"]
EXPECT = [{"Item": "Acme", "Amount": 100}, {"Item": "Total Freight LLC", "Amount": 50}]
KEY = key_of(COLUMNS, EXPECT, rows="exactly")
RIGHT = [HEAD, ["Acme", 100], ["Total Freight LLC", 50]]


@pytest.mark.parametrize(
    "rows",
    [
        RIGHT,
        [["My title"], [], *RIGHT, [], ["Total", "=SUM(B4:B5)"], ["Note: all agreed", None, "see file"]],
        [
            [None, "NOTES", "tick", "amount ✓", " Item\n"],
            [None, None, "a", 50, "Total Freight LLC"],
            [None, "x", "b", 100, "Acme"],
        ],
        [HEAD, ["Acme", 100], ["Subtotal", 100], [], ["Total Freight LLC", 50], ["Grand total", 150]],
        [*RIGHT, ["Acme", "$100.00", "seen again"]],
        [*RIGHT, ["Considered and passed"]],
        [HEAD, [], [], *RIGHT],
        [["Notes", *HEAD[:2]], [None, *RIGHT[1]], ["Subtotal", 1, 100], [None, *RIGHT[2]], ["Total", 2, 150]],
    ],
)
def test_layout_changes_nothing(rows):
    assert verdict(KEY, rows).status == "met"


@pytest.mark.parametrize(
    ("sheets", "reason"),
    [
        ([[*RIGHT, ["Acme", 101]]], "expected 100.00, found 101.00"),
        ([[*RIGHT, ["Other", 5]]], "Other (Sheet!A4) should not be listed"),
        ([[*RIGHT, ["Other", "5 or 6"]]], "should not be listed"),
        (
            [[["Notes", *HEAD[:2]], [None, *RIGHT[1]], [None, *RIGHT[2]], ["Total loss", "Other", 5]]],
            "should not be listed",
        ),
        ([RIGHT[:2]], "Total Freight LLC is not listed"),
        ([RIGHT, RIGHT], "filled in more than once"),
        ([[HEAD]], "Nothing is entered"),
        ([[["Nothing like it"]]], "is missing or hidden"),
        (
            [[["Item", "Amount", "Amount"], ["Acme", 100, 7], ["Total Freight LLC", 50, 50]]],
            "two columns have this header",
        ),
    ],
)
def test_a_wrong_table_fails_with_its_cause(sheets, reason):
    result = verdict(KEY, *sheets)
    assert result.status == "missed"
    assert reason in result.reason


@pytest.mark.parametrize("hide", ["row", "column", "sheet"])
def test_what_is_hidden_gives_no_answer(hide):
    book = book_of(RIGHT, [["Cover"]])
    if hide == "sheet":
        book.active.sheet_state, book.active = "hidden", 1
    else:
        (book.active.row_dimensions[2] if hide == "row" else book.active.column_dimensions["B"]).hidden = True
    assert not grading.grade(saved(book), KEY).strict


def test_rows_add_up_under_a_merged_key():
    book = book_of(
        [
            HEAD,
            ["Acme", 130],
            [None, -30],
            ["Total Freight LLC", 50],
            ["Wash", 9],
            ["Wash", -9],
            ["AJE 2", None, "To correct cutoff"],
        ]
    )
    book.active.merge_cells("A2:A3")
    assert grading.grade(saved(book), key_of(COLUMNS, EXPECT, adds_up=True, rows="exactly")).strict
    assert not grading.grade(saved(book), KEY).strict


@pytest.mark.parametrize(
    ("rows", "status"),
    [
        ([["No items"]], "met"),
        ([["None"]], "met"),
        ([["No items noted", 0]], "met"),
        ([], "missed"),
        ([["No items"], ["Acme", 5]], "missed"),
    ],
)
def test_an_empty_list_must_say_so(rows, status):
    assert verdict(key_of(COLUMNS, [], rows="exactly"), [HEAD, *rows]).status == status


def test_an_optional_row_may_be_absent_but_not_wrong():
    key = key_of(
        COLUMNS, EXPECT, rows="exactly", optional=[grading.ExpectedRow(values={"Item": "Maybe", "Amount": 7})]
    )
    assert [verdict(key, [*RIGHT, *more]).status for more in ([], [["Maybe", 7]], [["Maybe", 8]])] == [
        "met",
        "met",
        "missed",
    ]


def test_alternatives_are_whole_answers():
    answers = [
        [grading.ExpectedRow(values={"Item": name, "Amount": amount}) for name in "AB"] for amount in (1, 2)
    ]
    key = key_of(COLUMNS, None, any_of=answers)
    assert [verdict(key, [HEAD, ["A", 2], ["B", b]]).status for b in (2, 1)] == ["met", "missed"]


def test_what_the_template_gave_earns_nothing():
    key = key_of(COLUMNS, [{"Item": "Acme", "Amount": "<blank>"}], prefilled=[{"Item": "Acme"}])
    assert verdict(key, [HEAD, ["Acme"]]).status == "missed"
    assert verdict(key, [HEAD, ["Acme", None, "No receipt was provided"]]).status == "met"


def test_a_form_is_read_to_the_right_of_its_labels():
    key = key_of(
        {"Total found": "money", "Above limit": {"type": "choice", "choices": ["Yes", "No"]}},
        [{"Total found": 5, "Above limit": "No"}],
        key=(),
    )
    assert (
        verdict(key, [["Items tested"], ["Above limit", "✓ ", "No"], ["Total found", None, 5]]).status
        == "met"
    )
    assert verdict(key, [["Items tested"], ["Above limit", "No"], ["Total found", 4, 5]]).status == "missed"


def test_a_key_with_nothing_to_grade_is_a_fault_and_never_a_pass():
    key = key_of(COLUMNS, [])
    assert "nothing to grade" in grading.key_faults(key)[0][1]
    assert not grading.grade(saved(book_of(RIGHT)), key).strict


def test_ids_that_collide_are_a_fault():
    key = key_of(
        {"Item": "id", "Amount": "money"}, [{"Item": "A-01", "Amount": 1}, {"Item": "a1", "Amount": 2}]
    )
    assert "cannot be told from" in grading.key_faults(key)[0][1]
