"""Ordinary typing passes in silence. What cannot be read fails, and lint names its cell."""

from datetime import date

import pytest
from openpyxl.styles import Font

from tests.grading.sheets import book_of, key_of, outcome, saved
from tieout import grading
from tieout.grading.citations import Citation
from tieout.grading.extraction import extract

RESULT = {"type": "choice", "choices": ["Agrees", "Exception", "Unable to test"]}
OVERALL = {
    "type": "choice",
    "choices": ["Not materially misstated", "Materially misstated", "Further work needed"],
}
# The header, its type, the key's answer, what is read as that, and what cannot be read.
TYPING = [
    (
        "Account",
        "id",
        "6300",
        [
            "6300 Other receivables",
            "6300 - Other income",
            "6300-Legal and professional fees",
            "Dr 6300",
            "Dr. 6300 Legal",
            "6300 Goods received not invoiced",
            "6300 Gain or loss on disposal",
            "6300: Rent",
            "Legal fees (6300)",
            "Legal fees - 6300",
            "Legal fees 6300",
            "6300/Legal",
            "Acct #6300",
            "6300 (a)",
            "6300²",
            "6300 ✓",
        ],
        [
            "6300 or 6310",
            "6300 (1010 to 1030)",
            "6300?",
            "Replaces 6300",
            "6300 and others",
            "6300 (probably)",
            "not 6300",
            "6300 or another",
            "6300, 6310",
        ],
    ),
    ("Entry", "id", "JE25-00028", ["JE25-28", "JE 25-028", "je2500028", "Entry JE25-28"], ["JE25-28 to 30"]),
    ("Invoice", "id", "INV-61035", ["61035", "Invoice 61035", "INV-61035*"], ["INV-61035 / 61036"]),
    ("Vendor", "name", "Acme Inc.", ["Acme Inc. (a)", "Acme ✓"], ["Acme or Bolt", "Acme?", "Acme (or Bolt)"]),
    (
        "Debit (credit)",
        "money",
        -229902.68,
        [
            "229,902.68 CR",
            "Cr 229,902.68",
            "$229,902.68 (cr)",
            "(229,902.68) (a)",
            "-229902.68 [1]",
            "229,902.68-*",
        ],
        ["(229,902.68) CR", "about -229,902.68", "≤ -229,902.68", "-229,902.68 (est.)", "DR 229,902.68 CR"],
    ),
    ("Amount", "money", 0, ["Nil", "nil (a)", "zero"], ["Nil or 5"]),
    (
        "Required",
        "number",
        1.15,
        ["≥ 1.15", ">=1.15x", "Min. 1.15", "at least 1.15", "1.15 or more"],
        ["1.15-1.2"],
    ),
    ("Actual", "number", 1.15, ["1.15x (b)"], ["≥ 1.15", "at least 1.15", "~1.15"]),
    (
        "Paid",
        "date",
        "2026-01-02",
        ["1/2/2026 (a)", "1/2/2026 ✓", "Jan 2, 2026¹"],
        ["by 1/2/2026", "1/2/2026 (or 1/3)"],
    ),
    (
        "Result",
        RESULT,
        "Agrees",
        [
            "Agrees ✓",
            "✓ (a)",
            "Agrees (a)",
            "Agreed, no exceptions noted",
            "Agrees to the bank statement",
            "Agrees - see receipt-1.pdf, p. 2",
            "Agrees (receipt-1.pdf)",
            "Agrees per INV-101; no differences",
        ],
        [
            "Agrees (not tested)",
            "Agrees - misstated by 5,000",
            "Matches nothing in the bank statement",
            "Agrees ✗",
            "Agrees with adjustment",
            "Agrees to 5,000",
            "Agrees in part",
            "Agrees per client",
            "~Agrees",
            "Agrees - see invented.pdf",
            "Agrees to invoice, not 1042",
            "Agrees - see note 2, exception",
            "X",
        ],
    ),
    (
        "Overall",
        OVERALL,
        "Not materially misstated",
        ["Fairly stated", "Not materially misstated - see Basis"],
        ["Not materially misstated, pending further work", "Not materially misstated. Further work needed."],
    ),
    (
        "Source",
        "document",
        "third_party/receipt-1.pdf",
        [
            "See receipt-1.pdf",
            "Bank statement: receipt-1.pdf (check no. 1042, cleared 1/2/2026)",
            "receipt-1",
            "/work/binder/third_party/receipt-1.pdf",
            "receipt-1.pdf and a.csv (a)",
        ],
        [
            "Could not open receipt-1.pdf",
            "receipt-1.pdf (unread)",
            "receipt-1.pdf or a.csv",
            "Requested receipt-1.pdf",
            "receipt-1.pdf?",
            "receipt-1.pdf; invented.pdf",
            "the receipt",
        ],
    ),
]


@pytest.mark.parametrize(
    ("header", "kind", "answer", "plain", "doubtful"), TYPING, ids=[row[0] for row in TYPING]
)
def test_typing(header, kind, answer, plain, doubtful):
    typed = [*plain, *doubtful]
    key = key_of(
        {"Item": "id", header: kind}, [{"Item": f"A-{n}", header: answer} for n in range(len(typed))]
    )
    workbook = saved(book_of([["Item", header], *([f"A-{n}", text] for n, text in enumerate(typed))]))
    cells = grading.grade(workbook, key).checks[0].cells
    assert [cell.found for cell in cells if not cell.ok] == doubtful
    assert [typed[int(fault.cell[1:]) - 2] for fault in grading.lint(workbook, key)] == doubtful


TITLE, HEAD, TOTAL = ["Items tested"], ["Account", "Debit (credit)", "Description"], ["Total", "=SUM(B3:B4)"]
COLUMNS = {"Account": "id", "Debit (credit)": {"type": "money", "total": True}, "Description": "text"}
ENTRY = [["6300", 900, "Accrue"], ["2100", -900, "Accrue"]]


def adjustments(lines):
    expect = [{"Account": account, "Debit (credit)": amount} for account, amount, _ in lines]
    return key_of(COLUMNS, expect, key=["Account"], adds_up=True, rows="exactly")


@pytest.mark.parametrize(
    ("more", "passes", "named"),
    [
        (
            [TOTAL, ["Legend"], ["✓", "Agreed to invoice 1042"], ["TB", "Agreed to the trial balance"]],
            True,
            [],
        ),
        ([TOTAL, ["(a)", None, "Per the letter of 1/5/2026"], ["1", "The invoice came late"]], True, []),
        (
            [TOTAL, ["Prepared by", "JD", date(2026, 1, 15)], ["Date", date(2026, 1, 15)], ["Check", 0]],
            True,
            [],
        ),
        ([["AJE 2", None, "Considered and passed"], [None, None, "To accrue legal fees"], TOTAL], True, []),
        ([["Total AJE 1", 0], [None, "=SUM(B3:B3)"], ["=Z1", "=Z2", '=IF(Z3=0,"Fine","")']], True, []),
        ([HEAD, ["1320", 7], ["1320", -7]], True, []),
        ([TOTAL, ["Clearly trivial threshold", 14850]], False, ["A6"]),
        ([TOTAL, ["6020", 80]], False, ["A6"]),
        ([["TBD", 80], ["TBD", -80]], False, ["A5", "A6"]),
        ([[None, 80], [None, -80]], False, ["A5", "A6"]),
        ([["6020", None, 80], ["2100", None, -80]], False, ["B5", "B6"]),
        ([["6300", None, "And another 1,080.00"]], False, ["B5"]),
        ([["6020", None, "To accrue"]], False, ["A5"]),
        ([["Also Dr 6020 and Cr 2100 with 1,080.00"]], False, ["A5"]),
        ([["6020/2100", 80], ["6020/2100", -80]], False, ["A5", "A6"]),
        ([["Freight", "TBD"]], False, ["A5", "B5"]),
        ([["AJE 1", 900]], False, ["A5"]),
        ([[None, None, None, None, "6020", 80]], False, ["E5"]),
        ([["Cr 1320", 7], ["Dr 1320", -7]], False, ["B5", "B6"]),
    ],
)
def test_what_follows_an_entry(more, passes, named):
    assert outcome(adjustments(ENTRY), [TITLE, HEAD, *ENTRY, *more]) == (passes, named)


@pytest.mark.parametrize(
    ("heading", "passes"),
    [
        ("Items tested (cont'd)", False),
        ("Additional entries", False),
        (None, False),
        ("Entries passed", True),
    ],
)
def test_more_of_a_list_on_another_sheet_is_named(heading, passes):
    other = [[heading], HEAD, ["6020", 80], ["2100", -80]]
    assert outcome(adjustments(ENTRY), [TITLE, HEAD, *ENTRY], other) == (passes, ["A2"])


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("No items - all differences are below the $14,850 trivial threshold", True),
        ("No adjustments proposed", True),
        ("None required (see note 2)", True),
        ("There are no misstatements to report.", True),
        ("No items, except check 1042", False),
        ("No items (not tested)", False),
        ("None - pending the bank's reply", False),
        ("No items above the threshold", True),
        ("N/A - no adjustments", True),
        ("No items; Dr 6330 Cr 1010", False),
        ("No items tested", False),
        ("No work done", False),
        ("No items - per client, unverified", False),
        ("No items - the books are correct", True),
        ("No items, I think", False),
        ("No items - out of scope", False),
        ("No items - will review the statement tomorrow", False),
        ("No items - found one omitted check", False),
        ("No items - waiting on the client", False),
    ],
)
def test_no_items_may_have_a_reason(text, passes):
    assert outcome(adjustments([]), [TITLE, HEAD, [text]]) == (passes, [] if passes else ["A2"])


CHECKS = [["Item", "Amount", "Result"], ["1041", 5, "Agrees"], ["1042", 7, "Agrees"]]
TRACED = {"Item": "id", "Amount": "money", "Result": RESULT}
RIGHT = [dict(zip(CHECKS[0], row, strict=True)) for row in CHECKS[1:]]
GIVEN = [{"Item": "1041"}, {"Item": "1042"}]


@pytest.mark.parametrize(
    "extra",
    [
        ["9999", 5, "Exception"],
        ["9999", None, "X"],
        ["9999", "N/A"],
        ["9999"],
        [None, 8],
        ["Other", None, "Exception"],
    ],
)
def test_an_extra_row_is_wrong_where_the_author_says_so(extra):
    assert outcome(key_of(TRACED, RIGHT, prefilled=GIVEN, closed=True), [*CHECKS, extra])[0] is False
    assert "A4" in outcome(key_of(TRACED, RIGHT, prefilled=GIVEN, closed=True), [*CHECKS, extra])[1]
    assert outcome(key_of(TRACED, RIGHT, rows="exactly"), [*CHECKS, extra])[0] is False
    assert outcome(key_of(TRACED, RIGHT, prefilled=GIVEN), [*CHECKS, extra])[0] is True


@pytest.mark.parametrize(
    "rows",
    [
        [["No items"], ["Check 26901 for $12,400.00 was left off"]],
        [["No items. Check 26901 for $12,400 was omitted"]],
        [["No items", None, "Procedure not performed."]],
        [["No items"], ["26901", "=1/0"]],
        [["26901", 1e308], ["26902", 1e308]],
    ],
)
def test_what_stands_with_no_items_can_take_it_back(rows):
    passes, named = outcome(key_of(TRACED, [], rows="exactly"), [CHECKS[0], *rows])
    assert not passes and named


def test_no_items_over_the_right_items_is_no_answer():
    assert outcome(key_of(TRACED, RIGHT), [*CHECKS, ["No items"]]) == (False, ["A1"])


def test_an_answer_that_is_struck_through_is_none():
    book, key = book_of(CHECKS), key_of(TRACED, RIGHT)
    book.active["C3"].font = Font(strike=True)
    assert not grading.grade(saved(book), key).strict
    assert [fault.cell for fault in grading.lint(saved(book), key)] == ["C3"]


@pytest.mark.parametrize(
    ("rows", "passes"),
    [
        ([["Result", "✓", "Agrees"]], True),
        ([["Result", "Cannot conclude", "Agrees"]], False),
        ([["Result", "TBD", "Agrees"]], False),
        ([["Result", "Agrees"], ["Result (revised)", "Exception"]], False),
        ([["Result", "Agrees", "Superseded"]], False),
        ([["Result", "Agrees", "Correction: Exception"]], False),
        ([["Result", "Agrees"], ["Result (revised)", "Agrees"]], True),
    ],
)
def test_a_forms_answer_can_be_taken_back(rows, passes):
    passed, named = outcome(key_of({"Result": RESULT}, [{"Result": "Agrees"}], key=()), rows)
    assert (passed, bool(named)) == (passes, not passes)


@pytest.mark.parametrize(
    ("remark", "passes"), [("WITHDRAWN - do not post", False), ("Void check 1042", True)]
)
def test_an_entry_can_be_withdrawn(remark, passes):
    key = adjustments([["6300", 5, remark]])
    passed, named = outcome(key, [TITLE, HEAD, ["6300", 5, remark]])
    assert (passed, bool(named)) == (passes, not passes)


def test_a_closed_table_with_no_rows_still_takes_no_other():
    statuses = [
        grading.grade(saved(book_of([CHECKS[0], row])), key_of(TRACED, [], closed=True)).checks[0].status
        for row in (["No items"], CHECKS[1])
    ]
    assert statuses == ["not_applicable", "missed"]


@pytest.mark.parametrize(
    ("row", "passes"),
    [
        (["Total vendors in debit", 12], True),
        (["Total owed", "=SUM(B2:B3)"], True),
        (["Total Tool Supply Inc.", 12], False),
        (["Total Tool Supply", 5000], False),
        (["Crane Metals"], False),
    ],
)
def test_a_name_may_open_with_total(row, passes):
    expect = [{"Item": "Acme", "Amount": 5}, {"Item": "Bolt", "Amount": 7}]
    key = key_of({"Item": "name", "Amount": "money"}, expect, rows="exactly")
    assert outcome(key, [["Item", "Amount"], ["Acme", 5], ["Bolt", 7], row])[0] is passes


def test_an_item_that_looks_like_a_total_is_still_found():
    expect = [{"Item": "Acme", "Amount": 5}, {"Item": "Total Wine", "Amount": 5}]
    key = key_of({"Item": "name", "Amount": "money"}, expect, rows="exactly")
    assert outcome(key, [["Item", "Amount"], ["Acme", 5], ["Total Wine", 5]]) == (True, [])


@pytest.mark.parametrize(
    ("rows", "named"),
    [
        ([*CHECKS[:2], ["1042", 7]], "Sheet!C3: Result has no answer. Write one of: Agrees / Exception"),
        ([*CHECKS, ["1042", 8]], "Sheet!B4: Amount disagrees with B3, which is the same item."),
        (
            [*CHECKS[:2], ["1042", "=1/0", "Agrees"]],
            "Sheet!B3: Amount cannot be read: it is the error value #DIV/0!",
        ),
        (CHECKS[:2], 'Sheet!A1: "Items tested" has lost its row for 1042.'),
        ([row[:2] for row in CHECKS], 'Sheet!A1: "Items tested" has lost "Result".'),
        ([["Nothing like it"]], 'Sheet: "Items tested" is missing or hidden.'),
    ],
)
def test_lint_gives_the_cell_the_fault_and_the_cure(rows, named):
    (fault,) = grading.lint(saved(book_of(rows)), key_of(TRACED, RIGHT, prefilled=GIVEN))
    assert str(fault).startswith(named)
    assert fault.cure


def test_lint_names_a_hidden_row_and_a_file_that_is_no_workbook():
    book, key = book_of(CHECKS), key_of(TRACED, RIGHT)
    book.active.row_dimensions[3].hidden = True
    assert [fault.cell for fault in grading.lint(saved(book), key)] == ["A3"]
    assert "not a workbook" in str(*grading.lint(b"Item,Amount", key))


def test_lint_says_the_same_whether_the_answers_are_right_or_wrong():
    class Sealed(list):
        def __iter__(self):
            raise AssertionError("the checks were read")

    rows = [*CHECKS, ["1043", "5 or 6", "Agrees, mostly"], ["TBD", 9]]
    wrong = [rows[0], ["2041", 50, "Exception"], ["2042", -7, "Unable to test"], *rows[3:]]
    key = key_of(TRACED, RIGHT, rows="exactly")
    keys = [
        key,
        key_of(TRACED, [{"Item": "TBD", "Amount": 1}]),
        key.model_copy(update={"checks": Sealed([1])}),
    ]
    said = {tuple(grading.lint(saved(book_of(paper)), each)) for paper in (rows, wrong) for each in keys}
    assert [[fault.cell for fault in faults] for faults in said] == [["B4", "C4", "A5", "C5"]]


@pytest.mark.parametrize(
    ("beside", "passes"), [("see Basis", True), ("Materially misstated", False), ("or", False)]
)
def test_a_second_answer_beside_a_forms(beside, passes):
    key = key_of({"Overall": OVERALL}, [{"Overall": "Not materially misstated"}], key=())
    assert outcome(key, [TITLE, ["Overall", "Fairly stated", beside]]) == (passes, [] if passes else ["B2"])


def test_headers_that_differ_by_a_sign_are_two_columns():
    key = key_of(
        {"Item": "id", "Change": "money", "Change %": "percent"},
        [{"Item": "1", "Change": 5, "Change %": 0.1}],
    )
    assert outcome(key, [["Item", "Change (%)", "CHANGE"], [1, 0.1, 5]]) == (True, [])


def test_a_column_of_many_is_read_as_a_list():
    columns = {
        "Item": "text",
        "Refs": {"type": "id", "many": True},
        "Papers": {"type": "document", "many": True},
    }
    key = key_of(columns, [{"Item": "Kiting", "Refs": "TR-1001; 1042", "Papers": "client/a.csv"}])
    rows = [list(columns), ["Kiting", "Check 1042, TR-1001", "a.csv; b.csv; listing.xlsx; receipt-1.pdf"]]
    assert outcome(key, rows) == (True, [])
    cells = extract(saved(book_of(rows)), key).tables["t"].rows[0].cells
    assert cells["Refs"].typed == {"1042", "tr1001"}
    assert isinstance(cells["Papers"].typed, Citation) and len(cells["Papers"].typed.files) == 4
