"""The real SDKs against a server on loopback that has a bad night."""

import base64
import json
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

import pytest
from inspect_ai.log import read_eval_log
from inspect_ai.model import get_model

from tests.harness import shop
from tests.harness.providers import Failure, Reply, serving
from tieout.harness import hiccups
from tieout.harness.cost import Prices, agent_usage
from tieout.harness.record import read_summary
from tieout.harness.regrading import regrade

DAY = datetime(2025, 12, 1, tzinfo=UTC)
CLAUDE, GPT = "anthropic/claude-sonnet-4-5", "openai/gpt-5"
A_CALL = {
    CLAUDE: (1000 * 3 + 2000 * 0.30 + 100 * 15) / 1e6,
    GPT: (1000 * 1.25 + 2000 * 0.125 + 100 * 10) / 1e6,
}
DONE = Reply("Done.")
MET = Reply(json.dumps({"met": True, "quotes": ["V-12 is over."], "reason": "It names it."}))
either = pytest.mark.parametrize("model", [CLAUDE, GPT])


@pytest.fixture
def save(right):
    return Reply(
        arguments={"command": f"echo {base64.b64encode(right).decode()} | base64 -d > workpaper.xlsx"}
    )


@pytest.fixture
def serve(monkeypatch):
    """Point both SDKs at a server that follows the script, and get the requests that it receives."""
    with ExitStack() as stack:

        def serve(script):
            address, requests = stack.enter_context(serving(script))
            for provider in ("ANTHROPIC", "OPENAI"):
                monkeypatch.setenv(f"{provider}_API_KEY", f"not-a-key-{address}")
                monkeypatch.setenv(f"{provider}_BASE_URL", address)
            monkeypatch.setenv("NO_PROXY", "127.0.0.1")
            return requests

        yield serve


@pytest.fixture
def run(content, tmp_path, isolated):
    def run(model, **options):
        agent = get_model(model, memoize=False)
        return shop.run(content, tmp_path, agent, arguments=isolated, max_retries=3, **options)

    return run


def summary(sample):
    return read_summary(sample.scores["workpaper"])


def dollars(sample):
    return Prices({}).cost(agent_usage(sample.summary(), None), summary(sample).calls, DAY)


@either
def test_a_workpaper_is_completed_through_a_429_a_500_and_a_malformed_call(serve, run, save, model):
    requests = serve([Failure(429), Reply(arguments={"cmd": "ls"}), Failure(500), save, DONE])
    (sample,) = run(model).samples
    assert not sample.error and len(requests) == 5
    assert sample.scores["workpaper"].value == {"strict": 1, "partial": 1}
    assert [m.error.type for m in sample.messages if getattr(m, "error", None)] == ["parsing"]
    assert dollars(sample) == pytest.approx(3 * A_CALL[model])


@either
def test_a_hiccup_is_no_hand_in_and_a_cut_call_is_not_run(serve, run, save, model):
    ruin = Reply("First,", arguments={"command": "rm workpaper.xlsx"}, cut=True)
    before = [Reply(), Reply(" \n"), Reply(reasoning="Pondering")]
    after = [ruin, Reply(reasoning="Pondering", cut=True), Reply("I conclude th", cut=True)]
    requests = serve([*before, save, *after, DONE])
    (sample,) = run(model).samples
    assert sample.scores["workpaper"].value == {"strict": 1, "partial": 1}
    assert (summary(sample).calls, summary(sample).hiccups, summary(sample).stop) == (8, 6, "finished")
    told = [message.text for message in sample.messages[2:] if message.role == "user"]
    assert told == [hiccups.EMPTY] * 2 + [hiccups.REASONING_ALONE] + [hiccups.CUT] * 3
    sent = json.dumps(requests[-1])
    assert "I conclude th" in sent and "rm workpaper" not in sent and "Pondering" not in sent


@pytest.mark.parametrize(("limit", "calls", "stop"), [(200, 5, "no_reply"), (3, 3, "call_limit")])
def test_hiccups_are_bounded_and_the_work_is_graded_as_it_stands(serve, run, save, limit, calls, stop):
    requests = serve([save, *[Reply()] * 9])
    (sample,) = run(CLAUDE, turn_limit=limit).samples
    assert (len(requests), summary(sample).stop) == (calls, stop)
    assert sample.scores["workpaper"].value["strict"] == 1


def test_invalid_prompt_is_an_error_to_retry_and_a_refusal_is_graded(serve, run):
    serve([Failure(400, "invalid_prompt"), Failure(400, "content_policy_violation")])
    rejected, refused = run(GPT, epochs=2, max_samples=1).samples
    assert "invalid_prompt" in rejected.error.message and not rejected.scores
    assert summary(refused).stop == "refusal"


def test_one_reply_with_no_usage_makes_the_cost_unknown(serve, run, save):
    serve([save, Reply("Done.", metered=False)])
    assert dollars(run(GPT).samples[0]) is None


@either
def test_a_cost_limit_works_from_our_prices(serve, run, save, model):
    requests = serve([save] * 9)
    (sample,) = run(model, cost_limit=2.5 * A_CALL[model]).samples
    assert (len(requests), sample.limit.type, summary(sample).stop) == (3, "cost", "other_limit")
    assert sample.model_usage[model].total_cost == pytest.approx(3 * A_CALL[model])


@either
def test_a_judge_is_given_a_schema_and_asked_again_after_a_slip(serve, content, right, tmp_path, model):
    requests = serve([Reply("It seems fine."), Failure(400), MET])
    roles = {"grader": get_model(model, memoize=False)}
    log = shop.run(content, tmp_path, solver=shop.hands_in(lambda _: right), model_roles=roles)
    assert summary(log.samples[0]).checks["explained"].status == "met"
    assert ["json_schema" in json.dumps(request) for request in requests] == [True, True, False]


def test_a_regrade_asks_only_what_is_ungraded_and_needs_no_key_for_the_agent(serve, run, save, monkeypatch):
    slip = Reply("It seems fine.")
    requests = serve([save, DONE, MET, save, DONE, slip, slip, slip, MET, MET, MET])
    log = run(CLAUDE, epochs=2, max_samples=1, model_roles={"grader": get_model(GPT, memoize=False)})
    assert [summary(sample).ungraded for sample in log.samples] == [0, 1]

    monkeypatch.delenv("ANTHROPIC_API_KEY")
    file = Path(log.location)
    assert (regrade(file), len(requests)) == (0, 9)
    assert (regrade(file, "openai/gpt-5-mini"), len(requests)) == (0, 11)
    assert (regrade(file), len(requests)) == (0, 11)
    again = read_eval_log(file)
    assert shop.metrics(again)["pass^2"] == 1 and again.eval.model == CLAUDE
    assert {summary(sample).judge for sample in again.samples} == {"openai/gpt-5-mini"}
    assert agent_usage(again.samples[0].summary(), "openai/gpt-5-mini").keys() == {CLAUDE}
