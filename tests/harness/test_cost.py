from datetime import UTC, datetime

import pytest
from inspect_ai.log import EvalSampleSummary
from inspect_ai.model import ModelUsage

from tieout.errors import InputError
from tieout.harness.cost import Prices, agent_usage

DAY = datetime(2025, 12, 1, tzinfo=UTC)
USED = ModelUsage(input_tokens=1_000_000, output_tokens=100_000, input_tokens_cache_read=2_000_000)


def test_an_unknown_price_is_unknown_and_a_scripted_auditor_is_free():
    assert Prices.load().cost({"vllm/mine": USED}, 1, DAY) is None
    assert Prices.load().cost({"scripted/reference": ModelUsage()}, 3, DAY) == 0


def test_an_override_wins(write, tmp_path):
    write("leaderboard/prices.yaml", "models: {openai/gpt-5: {input: 2, output: 10, cache_read: 0.5}}")
    assert Prices.load(tmp_path).cost({"openai/gpt-5": USED}, 1, DAY) == 2 + 1 + 1


def test_a_misspelt_price_is_refused(write, tmp_path):
    write("leaderboard/prices.yaml", "models: {openai/gpt-5: {input: 2, ouput: 10}}")
    with pytest.raises(InputError, match=r"prices\.yaml"):
        Prices.load(tmp_path)


def test_many_short_calls_do_not_pay_the_long_context_rate():
    cost = Prices({}).cost({"anthropic/claude-sonnet-4-5": USED}, 100, DAY)
    assert cost == pytest.approx(3 + 1.5 + 0.6)


def test_a_judge_that_is_the_same_model_is_taken_off():
    sample = EvalSampleSummary(
        id="a",
        epoch=1,
        input="",
        target="",
        model_usage={"openai/gpt-5": ModelUsage(input_tokens=900, output_tokens=90, total_tokens=990)},
        role_usage={"grader": ModelUsage(input_tokens=100, output_tokens=10, total_tokens=110)},
    )
    assert agent_usage(sample, "openai/gpt-5")["openai/gpt-5"].total_tokens == 880


def test_input_that_is_all_cached_has_a_price():
    for calls in range(1, 40):
        used = ModelUsage(output_tokens=100, input_tokens_cache_read=20_003, input_tokens_cache_write=7_001)
        cost = Prices({}).cost({"anthropic/claude-sonnet-4-5": used}, calls, DAY)
        assert cost == pytest.approx((100 * 15 + 20_003 * 0.30 + 7_001 * 3.75) / 1e6, rel=1e-3)


@pytest.mark.parametrize("usage", [{}, {"openai/gpt-5": ModelUsage()}])
def test_no_usage_is_an_unknown_cost(usage):
    assert Prices({}).cost(usage, 3, DAY) is None
