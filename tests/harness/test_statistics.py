import pytest
from pytest import approx

from tieout.harness.statistics import Tally, compare, estimate, pass_at_k, pass_hat_k


def test_pass_hat_k_draws_attempts_without_replacement():
    assert pass_hat_k([Tally(8, 6)], 4) == approx(15 / 70)
    assert pass_hat_k([Tally(8, 6)], 7) == 0
    assert pass_hat_k([Tally(8, 8)], 8) == 1


def test_pass_at_k():
    assert pass_at_k([Tally(8, 2)], 1) == approx(1 / 4)
    assert pass_at_k([Tally(8, 2)], 4) == approx(1 - 15 / 70)
    assert pass_at_k([Tally(8, 0)], 8) == 0


def test_tasks_weigh_the_same_whatever_their_attempts():
    tallies = [Tally(8, 6), Tally(2, 1), Tally(4, 4)]
    assert pass_hat_k(tallies, 1) == approx((3 / 4 + 1 / 2 + 1) / 3)
    assert pass_hat_k(tallies, 2) == approx((15 / 28 + 0 + 1) / 3)
    assert pass_at_k(tallies, 2) == approx((27 / 28 + 1 + 1) / 3)


@pytest.mark.parametrize("statistic", [pass_at_k, pass_hat_k])
def test_a_task_short_of_attempts_makes_the_figure_undefined(statistic):
    assert statistic([Tally(8, 8), Tally(7, 0)], 8) is None
    assert statistic([], 1) is None
    with pytest.raises(ValueError):
        statistic([Tally(2, 3)], 1)


def test_an_interval_at_either_end_is_the_exact_binomial_one():
    assert estimate([0.0] * 45) == approx((0, 0, 0.0787, 45), abs=1e-4)
    assert estimate([1.0] * 10) == approx((1, 0.6915, 1, 10), abs=1e-4)
    assert estimate([1.0]) == approx((1, 0.025, 1, 1))


def test_an_interval_resamples_tasks():
    # Of 40 fair coins, 14 to 26 heads is the central 95%.
    assert estimate([0.0, 1.0] * 20) == approx((0.5, 14 / 40, 26 / 40, 40))


def test_tasks_that_all_score_the_same_still_leave_doubt():
    assert estimate([0.5] * 10) == approx((0.5, 0.5 * 0.6915, 1 - 0.5 * 0.6915, 10), abs=1e-4)


def test_the_order_of_tasks_changes_nothing():
    scores = [0.125, 1, 0.5, 0, 0.875, 0.25]
    assert estimate(scores) == estimate(reversed(scores))


def runs(*pairs):
    return [{str(task): pair[side] for task, pair in enumerate(pairs)} for side in (0, 1)]


def test_pairing_sees_a_gap_that_separate_intervals_hide():
    better, worse = runs(*[(1, 1)] * 18, *[(0, 0)] * 18, *[(1, 0)] * 9)
    assert estimate(better.values()).low < estimate(worse.values()).high
    comparison = compare(better, worse)
    assert (comparison.difference, comparison.p_value) == approx((0.2, 2 / 2**9))
    assert comparison.distinguishable
    assert compare(worse, better).distinguishable


def test_a_few_tasks_cannot_tell_runs_apart():
    assert compare(*runs(*[(1, 0)] * 5)).p_value == approx(2 / 32)
    assert not compare(*runs(*[(1, 0)] * 5)).distinguishable
    assert compare(*runs(*[(1, 0)] * 7)).distinguishable


def test_the_sampled_p_value_is_near_the_sign_test():
    assert compare(*runs(*[(1, 0)] * 15, *[(0, 1)] * 5)).p_value == approx(2 * 21700 / 2**20, abs=0.006)


def test_equal_runs_are_compared_on_the_tasks_they_share():
    comparison = compare({"a": 1, "b": 0, "c": 1}, {"a": 1, "b": 0, "d": 0})
    assert (comparison.difference, comparison.tasks, comparison.p_value) == (0, 2, 1)
    assert comparison.low < 0 < comparison.high
