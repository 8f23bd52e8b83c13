"""Stopped checks and the bank's errors."""

import pytest

from tests.company.test_simulation import PRIORS
from tieout.company import simulate
from tieout.company.money import transpositions


@pytest.fixture(scope="module", params=[(6, "misclaimed check"), (8, "unvoided check")], ids=str)
def values(request):
    seed, kind = request.param
    values = simulate("staffing", seed, PRIORS).values
    assert planted(values, kind)
    return values


def planted(values, kind):
    return {wrong.item for wrong in values["misstatements"] if wrong.kind == kind}


def test_the_bank_pays_the_replacement_and_never_the_stopped_check(values):
    paid = {item.item: -item.amount for item in values["bank_items"]}
    for reissue in values["reissues"]:
        assert reissue.original not in paid
        assert paid[reissue.replacement] == reissue.amount


def test_a_stopped_check_is_listed_if_it_was_live_at_year_end_or_voided_late(values):
    live = {r.original for r in values["reissues"] if r.stopped_on > values["year_end"]}
    listed = {item.item for item in values["reconciling_items"]} & values["stopped_checks"]
    assert live
    assert listed == live | planted(values, "unvoided check")


def test_the_bank_corrects_each_error_by_the_last_statement(values):
    shown = [item for item in values["bank_items"] if item.error and item.cleared_on <= values["horizon"]]
    assert len(shown) == 2 * len(values["bank_errors"])
    assert sum(item.error for item in shown) == 0


def test_a_claim_is_the_banks_error_unless_the_client_misbooked_the_check(values):
    claimed, erred = ({row.item for row in values[name]} for name in ("bank_claims", "bank_errors"))
    assert claimed & erred
    assert claimed - erred == planted(values, "misclaimed check")


@pytest.mark.parametrize(
    ("amount", "slips"), [(1_234_56, [2_134_56, 1_324_56]), (1_034_56, [1_304_56]), (5_550_00, []), (7, [])]
)
def test_a_transposition_changes_the_amount_and_keeps_its_length(amount, slips):
    assert transpositions(amount) == slips
