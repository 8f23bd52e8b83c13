import random
from statistics import pstdev

import pytest

from tests.company.test_simulation import PRIORS
from tieout.company import simulate
from tieout.priors import release as releasing
from tieout.priors.release import STATISTICS, release

pytest.importorskip("opendp", reason="the privacy extra is not installed")


def past(count):
    chance, typical = random.Random(0), PRIORS.industries["staffing"]
    rows = [
        {
            name: chance.gauss(getattr(typical, name).mean, getattr(typical, name).spread)
            for name in STATISTICS
        }
        for _ in range(count)
    ]
    return [
        row | {"engagement": f"E{n}", "industry": "staffing", "gross_margin": 0.3}
        for n, row in enumerate(rows)
    ]


def test_a_release_follows_the_data_records_its_budget_and_drives_a_company():
    released, again = (release(past(3_000), PRIORS, 3.65, 1e-5) for _ in range(2))
    margin, public = released.industries["staffing"].gross_margin, PRIORS.industries["staffing"].gross_margin
    assert margin.mean == pytest.approx(0.3, abs=0.003)
    assert (margin.low, margin.high) == (public.low, public.high)
    assert released.industries["staffing"] != again.industries["staffing"]
    assert sum(released.privacy.shares.values()) == pytest.approx(1)
    assert released.privacy.assumed == ["manufacturing"]
    assert simulate("staffing", 1, released).values["gross_margin"] == pytest.approx(0.3, abs=0.03)


def test_one_engagement_however_extreme_stays_within_the_sensitivity():
    extreme = dict.fromkeys(STATISTICS, 1e30) | {"industry": "staffing"}
    moved = releasing._totals([extreme], "staffing", PRIORS.industries["staffing"])
    assert moved == [releasing._UNIT] * releasing._QUERIES


def test_the_noise_is_at_least_what_the_gaussian_mechanism_needs():
    # The exact Gaussian mechanism needs a sigma of 1.17 times the sensitivity at this budget, and zCDP a
    # little more.
    sigma = pstdev(releasing.mechanism(3.65, 1e-5)([0] * 20_000)) / (
        releasing._UNIT * releasing._QUERIES**0.5
    )
    assert 1.17 < sigma < 1.4


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"engagement": " e1"}, "is there 2 times"),
        ({"industry": "retail"}, "retail"),
        ({"gross_margin": None}, "gross_margin"),
    ],
)
def test_a_bad_table_is_refused(change, message):
    rows = past(3)
    with pytest.raises(ValueError, match=message):
        release([rows[0] | change, *rows[1:]], PRIORS, 1, 1e-5)
