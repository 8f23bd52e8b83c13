"""The field company, and its catalogue of schemes."""

from collections import Counter

import pandas as pd
import pytest

from tests.company.test_simulation import PRIORS
from tieout import engagements
from tieout.company import simulate
from tieout.company.field.catalogue import KINDS
from tieout.engagements import pins


def export(company, name):
    return pd.read_csv(company.binder / "client" / f"{name}.csv")


@pytest.mark.parametrize("industry", engagements.INDUSTRIES)
def test_each_industry_has_twenty_kinds_and_half_are_diffuse(industry):
    own = [kind for kind in KINDS.values() if industry in kind.industries]
    assert len(KINDS) >= 36 and len(own) >= 20
    assert sum(kind.diffuse for kind in KINDS.values()) * 2 >= len(KINDS)
    assert len({kind.cycle for kind in own}) == (5 if industry == "manufacturing" else 4)


def test_a_standard_company_is_as_pinned(field_company):
    assert field_company.fingerprint == pins.shipped()[field_company.name]


def test_the_exports_are_large_and_tie_to_the_trial_balance(field_company):
    files = field_company.binder.glob("client/*.csv")
    assert sum(len(file.read_bytes().splitlines()) - 1 for file in files) >= 50_000
    ledger, balances = export(field_company, "general_ledger"), export(field_company, "trial_balance")
    moved = (ledger.Debit - ledger.Credit).groupby(ledger.Account).sum()
    balances = balances.set_index("Account")
    assert ((balances.Closing - balances.Opening).sub(moved, fill_value=0).abs() < 0.005).all()
    assert abs(balances.Closing.sum()) < 0.005
    owed = export(field_company, "receivables")
    closing = owed.Balance[owed["As of"] == owed["As of"].max()].sum()
    assert closing == pytest.approx(balances.Closing["1100 Accounts receivable"], abs=0.005)


def test_schemes_are_well_above_trivial_and_outnumbered_by_look_alikes(field_company):
    schemes, alike = (field_company.table(name).to_pylist() for name in ("schemes", "look_alikes"))
    assert 6 <= len(schemes) <= 14 and len(alike) > 3 * len(schemes)
    assert min(each["amount"] for each in schemes) >= 3 * field_company.summary["trivial_threshold"]
    items = Counter()
    for row in field_company.table("scheme_items").to_pylist():
        items[row["scheme"]] += row["amount"]
    assert items == {each["scheme"]: each["amount"] for each in schemes}


def test_a_kind_that_the_company_has_no_case_of_cannot_be_planted():
    with pytest.raises(Exception, match="no case of metal_stolen"):
        simulate("staffing", 1, PRIORS, edition=2, overrides={"planted": "metal_stolen"})


@pytest.mark.proof
@pytest.mark.parametrize("industry", engagements.INDUSTRIES)
def test_invariants_hold_on_a_hundred_seeds_and_nothing_is_guessable(industry):
    """`simulate` raises where an invariant is broken."""
    cycles = {kind.cycle for kind in KINDS.values() if industry in kind.industries}
    seen = Counter()
    for seed in range(1, 101):
        values = simulate(industry, seed, PRIORS, edition=2).values
        assert 6 <= len(values["schemes"]) <= 14

        def effect(on, entries=values["scheme_entries"]):
            return sum(each.amount * (getattr(each.credit, on) - getattr(each.debit, on)) for each in entries)

        reported, turnaround = (
            values["reported"],
            sum(e.prior_income_overstated for e in values["passed_adjustments"]),
        )
        seen["clean cycles"] += len(cycles - {each.cycle for each in values["schemes"]})
        seen["modified"] += abs(effect("in_income") + turnaround) >= values["materiality"]
        seen["EBITDA"] += reported.ebitda + effect("in_ebitda") + turnaround < reported.least_ebitda
        seen["net worth"] += reported.net_worth + effect("in_net_worth") < reported.least_net_worth
    print(industry, dict(seen))
    assert seen.pop("clean cycles") <= 100 * len(cycles) / 5
    assert all(30 <= count <= 70 for count in seen.values())
