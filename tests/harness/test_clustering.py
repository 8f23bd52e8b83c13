"""Simulated exams, whose true scores are known. `pytest -s` prints the figures that docs/reports.md gives."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from scipy.special import expit

from tieout.harness.clustering import share_interval, spread
from tieout.harness.statistics import Place, companies_to_settle, compare, estimate

EXAMS, TAIL = 4_000, 0.025


def exam(companies=6, areas=8):
    """Half the companies lack the first area, as a staffing firm has no payables."""
    cells = [(c, a) for c in range(companies) for a in range(areas) if a or c % 2 == 0]
    return tuple(np.array(cells).T)


def sit(random, layout, level, by_company, by_area, attempts=8, exams=EXAMS):
    """A model's log-odds of a pass: its level, and its luck with the company, the area and the task."""
    companies, areas = layout
    odds = level + 0.7 * random.normal(size=(exams, len(companies)))
    for size, groups in ((by_company, companies), (by_area, areas)):
        odds += size * random.normal(size=(exams, groups.max() + 1))[:, groups]
    return random.binomial(attempts, expit(odds)) / attempts


def by_task(layout, scores):
    places = {f"{c}/{a}": Place(str(c), str(a)) for c, a in zip(*layout, strict=True)}
    return dict(zip(places, map(float, scores), strict=True)), places


@pytest.mark.parametrize("areas", [8, 6])
@pytest.mark.parametrize(
    "model", [(0, 0, 0, 8), (0, 0.5, 0, 8), (0, 0.5, 0, 1), (0, 1, 0, 8), (0, 1, 1.5, 8), (2.5, 0.7, 1, 8)]
)
def test_intervals_cover_and_equal_models_are_seldom_told_apart(model, areas):
    """Of the clustered part alone. `estimate` and `compare` are never narrower than it."""
    random, layout = np.random.default_rng(0), exam(areas=areas)
    one, other = sit(random, layout, *model), sit(random, layout, *model)
    luck = stats.norm.ppf(np.arange(0.5, 9999) / 9999) * np.linalg.norm([0.7, *model[1:3]])
    truth = expit(model[0] + luck).mean()

    def rates(groupings):
        low, high = share_interval(one, spread(one, groupings), TAIL)
        apart = spread(one - other, groupings).p_value((one - other).mean(-1)) < 2 * TAIL
        return ((low <= truth) & (truth <= high)).mean(), apart.mean()

    (covered, false), (naively_covered, naively_false) = rates(layout), rates([])
    print(f"\n{model} {covered:.1%} {false:.1%}; as if independent {naively_covered:.1%} {naively_false:.1%}")
    assert covered >= 0.93 and false <= 0.07
    if model[1] and model[3] > 1:
        assert naively_covered < 0.9 and naively_false > 0.1


def test_models_that_are_equal_on_these_areas_are_seldom_told_apart_on_them():
    random, (companies, areas) = np.random.default_rng(0), exam()
    strengths = np.array([0, 2, -2, 1, -1, 0.5, -0.5, 0])[areas]
    one, other = (sit(random, (companies, areas), sign * strengths, 0.5, 0) for sign in (1, -1))
    assert (spread(one - other, [companies], [areas]).p_value((one - other).mean(-1)) < 0.05).mean() <= 0.07


def test_one_grouping_gives_the_t_interval_of_its_groups_means():
    groups = np.array([[0.1, 0.2, 0.0], [0.5, 0.6, 0.7], [0.9, 1.0, 0.8], [0.3, 0.3, 0.4]])
    found = spread(groups.ravel(), [np.repeat(range(4), 3)])
    assert found == approx((stats.sem(groups.mean(1)), 3))


def test_the_public_figures_reach_as_far_as_the_clustering_asks():
    random, layout = np.random.default_rng(1), exam()
    for one, other in sit(random, layout, 0, 1, 1, exams=10).reshape(5, 2, -1):
        (first, places), (second, _) = by_task(layout, one), by_task(layout, other)
        low, high = share_interval(one, spread(one, layout), TAIL)
        found = estimate(first.values(), list(places.values()))
        assert found.low <= low + 1e-6 and found.high >= high - 1e-6
        gap, clustered = compare(first, second, places), spread(one - other, layout)
        assert gap.high - gap.low >= 2 * clustered.margin(TAIL) - 1e-5
        assert gap.p_value >= clustered.p_value((one - other).mean()) - 1e-6


def test_a_gap_on_two_companies_of_six_is_not_yet_a_gap():
    layout = exam()
    (first, places), (second, _) = by_task(layout, np.ones(45)), by_task(layout, layout[0] > 1)
    assert compare(first, second).distinguishable
    assert not compare(first, second, places, across_areas=False).distinguishable


def test_a_gap_in_two_areas_holds_for_these_areas_and_no_further():
    layout = exam()
    (first, places), (second, _) = by_task(layout, np.ones(45)), by_task(layout, layout[1] < 6)
    assert compare(first, second, places, across_areas=False).distinguishable
    assert not compare(first, second, places).distinguishable


@pytest.mark.parametrize("companies, areas", [(1, 2), (1, 8), (2, 2), (2, 8), (3, 2), (6, 8)])
@pytest.mark.parametrize("score", [0, 0.5, 1])
def test_scores_that_are_all_alike_keep_the_doubt_of_their_number(companies, areas, score):
    layout = exam(companies, areas)
    scores, places = by_task(layout, np.full(len(layout[0]), score))
    assert estimate(scores.values(), list(places.values())) == estimate(scores.values())
    assert compare(scores, scores, places) == compare(scores, scores)
    assert companies_to_settle(scores, scores, places) is None


def test_the_companies_that_are_called_for_settle_the_pair_about_four_times_in_five():
    random = np.random.default_rng(0)

    def pairs(companies, exams):
        layout = exam(companies)
        return (
            layout,
            sit(random, layout, 0.4, 0.5, 0, exams=exams),
            sit(random, layout, 0, 0.5, 0, exams=exams),
        )

    layout, ones, others = pairs(6, 400)
    gaps = (ones - others).mean(-1)
    called_for = [
        companies_to_settle(by_task(layout, one)[0], *by_task(layout, other))
        for one, other in np.stack([ones, others], 1)[abs(gaps - gaps.mean()) < 0.01]
    ]
    (companies, areas), ones, others = pairs(6 + int(np.median(called_for)), 1000)
    settled = spread(ones - others, [companies], [areas]).p_value((ones - others).mean(-1)) < 0.05
    assert 0.65 < settled.mean() < 0.92
