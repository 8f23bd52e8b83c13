import pytest

from tieout.errors import InputError
from tieout.finrca.ladder import Access, Mark
from tieout.finrca.measures import access_measures, ladder_measures
from tieout.finrca.policy import Cause
from tieout.finrca.results import Result, compare

PRICE, NONE = Cause.PRICE, Cause.NONE


def marked(number, cause, said):
    return Mark(case=str(number), cause=cause, said=said, faults=[] if said == cause else ["wrong_cause"])


def result(outcomes, ledger="a"):
    marks = [marked(n, PRICE, PRICE if right else NONE) for n, right in enumerate(outcomes)]
    return Result(system="s", ledger=ledger, split="test", marks=marks)


def test_abstentions_and_technical_failures_count_as_wrong():
    pairs = [(PRICE, PRICE), (PRICE, Cause.QUANTITY), (PRICE, None), (NONE, NONE)]
    found = ladder_measures([*(marked(n, *pair) for n, pair in enumerate(pairs)), Mark(case="4", cause=NONE)])
    assert (found["accuracy"], found["abstentions"], found["attribution"]["technical_failure"]) == (0.4, 1, 1)
    assert found["macro_f1"] == pytest.approx((2 / 4 + 0 + 2 / 3) / 3)
    assert found["binary_f1"] == pytest.approx(4 / 6)
    assert found["support"] is None


def test_macro_recall_weighs_cases_and_micro_recall_records():
    found = access_measures(
        [Access(required=2, reached=2, retrieved=4), Access(required=8, reached=2, retrieved=7)]
    )
    assert (found["macro_recall"], found["micro_recall"]) == (0.625, 0.4)
    assert (found["full_coverage"], found["mean_records"]) == (1, 5.5)


def test_mcnemar_is_exact_and_the_bootstrap_paired():
    gap = compare(result([1] * 9 + [0] + [1] * 90), result([0] * 9 + [1] + [1] * 90))["accuracy"]
    assert (gap.first_better, gap.second_better, gap.difference) == (9, 1, pytest.approx(0.08))
    assert gap.mcnemar_p == pytest.approx(2 * 11 / 1024)
    assert (gap.low, gap.high) == pytest.approx((0.02, 0.14), abs=0.011)
    same = compare(result([1, 0] * 20), result([1, 0] * 20))["accuracy"]
    assert (same.low, same.high, same.mcnemar_p) == (0, 0, 1)


def test_unlike_results_are_not_compared():
    with pytest.raises(InputError, match="different ledgers"):
        compare(result([1]), result([1], ledger="b"))
    with pytest.raises(InputError, match="no measure of the same cases"):
        compare(result([1]), result([]))
