from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.grading.sheets import key_of, verdict
from tieout.grading import figures
from tieout.grading.guide import guides

RESULT = {"type": "choice", "choices": ["Agrees", "Exception", "Unable to test"]}
YES_NO = {"type": "choice", "choices": ["Yes", "No"]}
# The type, the key's answer, what is the same, and what is not.
CASES = [
    (
        "money",
        1234.5,
        [1234.5, 1234.51, "1,234.50", "$1,234.50", "USD 1,234.50", " 1234.5 "],
        [-1234.5, 1234.52, None, "1,23", "1234.5 or 200", "1.234,50", "about 1234.5", True],
    ),
    ("money", -42, ["(42)", "−42", "42-", "-$42.00", "($42.00)"], [42, "42", "(-42)", "--42"]),
    ("money", 0, [0, "-", "—", "$ -", "0.00"], [None, "N/A", ""]),
    ("money", 5, [5], [25, "25", "5%"]),
    ("percent", 0.0525, [0.0525, "5.25%", "5.25 %", 0.05254], [0.053, "5.3%", 5.25, "5.25"]),
    ("number", 1.25, [1.25, "1.25x", "1.25:1"], [1.26, "1.25 or 1.5"]),
    (
        "date",
        "2025-12-31",
        [
            date(2025, 12, 31),
            datetime(2025, 12, 31, 17, 30),
            46022,
            "12/31/2025",
            "12/31/25",
            "31-Dec-2025",
            "December 31, 2025",
            "2025-12-31 00:00:00",
        ],
        ["31/12/2025", "12/31/2025 or 1/2/2026", "12/30/2025", "December 2025", None],
    ),
    ("date", "2026-01-02", ["1/2/2026"], ["2/1/2026"]),
    (
        "id",
        "1042",
        [1042, 1042.0, "1042.0", "#1042", "Check 1042", "01042"],
        ["104", "10420", "1042, 1043", "1042 or 1043", "1042?"],
    ),
    ("id", "INV-101", ["inv 101", "INV101", "Invoice INV-101"], ["INV-10", "INV-1011", "INV-101; INV-102"]),
    ("id", "5550004821", ["****4821", "x4821"], ["****4822"]),
    (
        "name",
        "Béton Supply, Inc.",
        ["BETON SUPPLY", "Beton Supply Inc", "Béton Supply LLC"],
        ["Beton Supplies", "Beton", "Beton Supply or Acme"],
    ),
    (
        RESULT,
        "Agrees",
        [
            "agrees",
            "Agreed",
            "No exceptions noted",
            "Agrees - traced to the statement",
            "Agrees (see note 2)",
        ],
        [
            "Does not agree",
            "Agrees, except for the date",
            "Agrees / Exception",
            "Agrees?",
            "Exception",
            "Not agreed",
            "Agrees but late",
        ],
    ),
    (
        RESULT,
        "Exception",
        ["Does not agree", "Exception noted", "Exception (a)"],
        [
            "No exception",
            "No exceptions noted",
            "Exception or agrees",
            "Exception, but trivial",
            "Exceptions: 0",
        ],
    ),
    (
        YES_NO,
        "No",
        ["no", "N", False, "No - see note 3"],
        ["No exceptions noted", "Yes", "Yes/No", "Not sure", "No (Y)", "No invoice"],
    ),
    (
        "document",
        "third_party/receipt-1.pdf",
        [
            "receipt-1.pdf",
            "binder/third_party/receipt-1.pdf",
            "third_party\\receipt-1.pdf, p. 2",
            "listing.xlsx; receipt-1.pdf; a.csv",
        ],
        [
            "receipt-2.pdf",
            "receipt-9.pdf",
            "third_party/",
            "receipt-1.pdf; invented.pdf",
            "receipt-1.pdf, receipt-2.pdf, a.csv, b.csv",
        ],
    ),
    ("money", "<blank>", [None, "N/A", "n/a - no receipt"], [0, 12.5, "N/A, but 12.50 per the client"]),
    ("money", [10, 20], [10, 20], [15, "10 or 20"]),
]


@pytest.mark.parametrize(
    ("kind", "expected", "typed", "status"),
    [
        (k, e, typed, status)
        for k, e, same, other in CASES
        for status, group in (("met", same), ("missed", other))
        for typed in group
    ],
)
def test_an_answer_is_the_same_however_it_is_typed(kind, expected, typed, status):
    key = key_of({"Item": "id", "Answer": kind, "Notes": "text"}, [{"Item": "A-1", "Answer": expected}])
    result = verdict(key, [["Item", "Answer", "Notes"], ["A-1", typed, "Tested"]])
    assert result.status == status, result.reason
    assert status == "met" or "A-1, Answer (Sheet!B2)" in result.reason


def test_a_masked_number_that_fits_two_accounts_names_neither():
    key = key_of(
        {"Item": "id", "Amount": "money"},
        [{"Item": "1114821", "Amount": 1}, {"Item": "2224821", "Amount": 1}],
    )
    assert verdict(key, [["Item", "Amount"], ["****4821", 1], ["2224821", 1]]).status == "missed"


fuzz = settings(derandomize=True, max_examples=400, deadline=None, database=None)
KINDS = ["id", "name", "money", "number", "percent", "date", "document", "text", RESULT]
READERS = guides(key_of({"Item": "id"} | {f"C{n}": kind for n, kind in enumerate(KINDS)}, []))["t"].readers


@fuzz
@given(
    st.one_of(
        st.text(),
        st.text("0123456789,.()-$%/ xX*eE:?²٣", max_size=14),
        st.floats(allow_nan=False, allow_infinity=False),
    )
)
def test_no_entry_breaks_a_reader(entry):
    for reader in READERS.values():
        reading = reader.read(entry)
        assert reading is None or not reader.is_figure or reader.same(reading, reading)
        assert reader.explain("1", entry)


@fuzz
@given(
    st.integers(-(10**12), 10**12),
    st.sampled_from(["{:,.2f}", "{:.2f}", "${:,.2f}", "USD {:,.2f}"]),
    st.sampled_from(["-{}", "({})", "{}-"]),
)
def test_any_amount_reads_back(cents, form, negative):
    text = form.format(abs(cents) / 100)
    assert figures.read_money(negative.format(text) if cents < 0 else text) == cents / 100


@fuzz
@given(
    st.dates(date(1971, 1, 1), date(2068, 1, 1)),
    st.sampled_from(["%m/%d/%Y", "%m/%d/%y", "%d-%b-%Y", "%B %d, %Y", "%Y-%m-%d", "%a, %b %d %Y"]),
)
def test_any_date_reads_back(day, form):
    assert figures.read_date(day.strftime(form)) == day
