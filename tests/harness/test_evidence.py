import pytest

from tests.harness import shop
from tieout import grading, tasks
from tieout.harness.workpapers.evidence import Step, Trace


@pytest.fixture(scope="module")
def missed(content):
    """The check that a preparer misses by taking the listing's figure for V-12."""
    key = shop.assignment(content).key
    rows = tasks.answers(key)["vouchers"]
    rows[1] |= {"Per receipt": 540, "Difference": 0, "Result": "Agrees"}
    return grading.grade(shop.workbook(content, vouchers=rows), key).checks[0], key


@pytest.mark.parametrize(
    ("command", "output", "cause"),
    [
        ("cat binder/third_party/receipt-12.txt", "", "misjudged"),
        ("cd binder/third_party && cat receipt-12.txt", "", "misjudged"),
        ("python3 audit.pyz", "OPENED binder/third_party/receipt-12.txt", "misjudged"),
        ("cat binder/third_party/receipt-11.txt", "", "never_retrieved"),
        ("cat binder/third_party/old-receipt-12.txt", "", "never_retrieved"),
        ("ls -l binder/third_party/receipt-12.txt", "", "never_retrieved"),
        ("find binder -name '*.txt' 2>&1 | head -50", "binder/third_party/receipt-12.txt", "never_retrieved"),
        ("cat binder/client/*", "", "never_retrieved"),
        ("cat binder/third_party/*", "", "unknown"),
        ("grep -r 450 binder", "", "unknown"),
        ("find binder -type f -exec cat {} +", "", "unknown"),
        ("python3 -c 'for n in ids: open(f\"binder/third_party/receipt-{n}.txt\")'", "", "unknown"),
    ],
)
def test_a_miss_is_sorted_by_what_the_trace_shows(missed, command, output, cause):
    assert Trace([Step("bash", command, output)]).cause(*missed) == cause


def test_a_document_that_was_never_handed_over_was_never_retrieved(missed):
    trace = Trace([Step("bash", "cat binder/third_party/receipt-12.txt", "")], ["third_party/receipt-12.txt"])
    assert trace.cause(*missed) == "never_retrieved"


def test_a_solver_that_leaves_no_trace_is_not_blamed(missed):
    assert Trace([]).cause(*missed) == "unknown"


def test_what_sums_up_a_miss_is_put_down_to_the_same_unopened_document(content):
    key = shop.assignment(content).key
    rows = tasks.answers(key)["vouchers"]
    rows[1] |= {"Per receipt": 540, "Difference": 0, "Result": "Agrees"}
    grade = grading.grade(shop.workbook(content, vouchers=rows, misstatements=[]), key)

    def causes(command):
        return Trace([Step("bash", command, "")]).causes(grade, key)

    assert causes("ls binder") == {"agreed": "never_retrieved", "listed": "never_retrieved"}
    assert causes("cat binder/third_party/receipt-12.txt") == {"agreed": "misjudged", "listed": "unknown"}
