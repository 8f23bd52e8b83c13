import json
from pathlib import Path

import pytest
from inspect_ai import score
from inspect_ai._util.error import PrerequisiteError
from inspect_ai.log import read_eval_log
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.scorer import Score, mean, scorer
from inspect_ai.solver import solver
from inspect_ai.util import sandbox

from tests.harness import shop
from tieout.errors import InputError
from tieout.harness import agent, marking, workers
from tieout.harness.cost import agent_usage
from tieout.harness.judge import model_judge
from tieout.harness.record import read_attempt, read_run, read_summary
from tieout.harness.regrading import regrade
from tieout.harness.sandboxes import choice, desk
from tieout.harness.workpapers.scoring import workpaper

USAGE = ModelUsage(input_tokens=10, output_tokens=5, total_tokens=15)


def summary(sample):
    return read_summary(sample.scores["workpaper"])


def says(text="", command=None, stop="stop"):
    output = (
        ModelOutput.for_tool_call("mockllm", "bash", {"command": command})
        if command
        else ModelOutput.from_content("mockllm", text, stop_reason=stop)
    )
    output.usage = USAGE
    return output


def model(reply):
    return get_model("mockllm/model", custom_outputs=lambda messages, *_: reply(messages))


@solver
def runs(*commands, timeout=30):
    async def solve(state, generate):
        state.metadata["said"] = [await agent.bash(timeout)(command=command) for command in commands]
        return state

    return solve


@pytest.fixture
def as_in_a_container(monkeypatch):
    """The local sandbox, reached only through commands, as Docker and Kubernetes are."""
    monkeypatch.setattr(desk, "_as", lambda provider: None)
    monkeypatch.setattr(desk, "is_local", lambda: True)
    return "local"


def test_a_container_gets_the_binder_as_an_archive_and_gives_the_workbook_in_pieces(
    content, right, tmp_path, as_in_a_container, monkeypatch
):
    monkeypatch.setattr(desk, "_PIECE", 2000)
    solvers = [runs("cat binder/third_party/receipt-12.txt"), shop.hands_in(lambda _: right)]
    (sample,) = shop.run(content, tmp_path, solver=solvers).samples
    assert sample.metadata["said"] == ["Paid $450.00\n[exit status 0]"]
    assert read_attempt(sample.store).workbook == right


def test_blank_scores_nothing_and_the_log_keeps_the_workbook_and_key(content, tmp_path):
    log = shop.run(content, tmp_path)
    (sample,) = log.samples
    attempt, prepared = read_attempt(sample.store), shop.assignment(content)
    assert sample.id == "shop/vouchers"
    assert sample.scores["workpaper"].value == {"strict": 0, "partial": 0}
    assert (attempt.workbook, attempt.key) == (prepared.template, prepared.key)
    assert "200 replies" in sample.messages[0].text
    assert "third_party" in sample.messages[3].text
    assert summary(sample).checks["explained"].status == "missed"  # an empty basis takes no judge
    assert read_run(log).engagements[0].fingerprint == prepared.engagement.fingerprint


def test_six_of_eight_and_a_regrade_with_no_sandbox(content, right, tmp_path):
    wrong = shop.workbook(content, misstatements=[])
    log = shop.run(
        content, tmp_path, epochs=8, solver=shop.hands_in(lambda s: right if s.epoch <= 6 else wrong)
    )
    figures = shop.metrics(log)
    assert figures["strict"] == 0.75
    assert figures["partial"] == pytest.approx((6 + 2 * 0.75) / 8)
    assert figures["pass^4"] == pytest.approx(15 / 70)
    assert (figures["pass@8"], figures["pass^8"]) == (1, 0)

    again = score(log, workpaper(), action="overwrite", display="none")
    assert [s.scores["workpaper"] for s in again.samples] == [s.scores["workpaper"] for s in log.samples]
    assert shop.metrics(again) == figures


def test_a_corrected_key_stays_the_logs_through_later_regrades(content, right, tmp_path):
    file = Path(shop.run(content, tmp_path, solver=shop.hands_in(lambda _: right)).location)
    corrected = shop.write(tmp_path / "corrected")
    (corrected / "rubrics/vouchers.yaml").write_text(shop.RUBRIC.replace("by: 90", "by: 91"))
    for rekey in (corrected, None, None):
        regrade(file, rekey=rekey)
        assert shop.metrics(read_eval_log(file))["partial"] == 0.75


@pytest.mark.parametrize("failing", [{1}, {1, 2}], ids=["one attempt", "a whole task"])
def test_an_error_is_counted_and_never_raises_pass_hat_k(content, right, tmp_path, failing):
    def hand_in(state):
        if state.sample_id == "shop/again" and state.epoch in failing:
            raise ConnectionError("the provider is down")
        return right

    both = {"tasks": "vouchers,again"}
    log = shop.run(
        content, tmp_path, arguments=both, epochs=2, solver=shop.hands_in(hand_in), fail_on_error=False
    )
    for graded in (log, score(log, workpaper(), action="overwrite", display="none")):
        assert shop.metrics(graded) == {"strict": 1, "partial": 1, "unscored": len(failing)}


def test_a_run_cut_short_by_limit_is_complete(content, right, tmp_path):
    both = {"tasks": ["vouchers", "again"]}
    log = shop.run(content, tmp_path, arguments=both, limit=1, solver=shop.hands_in(lambda _: right))
    assert shop.metrics(log)["pass^1"] == 1


def test_a_grader_that_fails_keeps_the_workbook_for_a_regrade(content, right, tmp_path, monkeypatch):
    run = workers.run
    with monkeypatch.context() as patch:
        patch.setattr(workers, "run", lambda _: run(lambda: 1 / 0))
        log = shop.run(content, tmp_path, solver=shop.hands_in(lambda _: right))
    assert shop.metrics(log) == {"strict": 0, "partial": 0, "ungraded": 5}
    assert shop.metrics(score(log, workpaper(), action="overwrite", display="none"))["pass^1"] == 1


def test_a_solver_finds_no_key_in_the_store(content, right, tmp_path):
    seen = []
    log = shop.run(
        content, tmp_path, solver=shop.hands_in(lambda state: seen.append(str(state.store.items())) or right)
    )
    check = read_attempt(log.samples[0].store).key.checks[0].id
    assert check in str(log.samples[0].store)
    assert seen and check not in seen[0]


@pytest.mark.parametrize("provider", ["local", "bubblewrap", "as in a container"])
def test_what_is_not_a_workbook_scores_nothing(content, tmp_path, provider, request, monkeypatch):
    if provider == "bubblewrap":
        request.getfixturevalue("isolated")
    elif provider != "local":
        provider = request.getfixturevalue("as_in_a_container")
    monkeypatch.setattr(marking, "MAX_FILE_BYTES", 2**20)
    left = {
        "true": "missing",
        "ln -s binder/client/listing.txt workpaper.xlsx": "a link",
        "mkfifo workpaper.xlsx": "a link, a folder or a device",
        "head -c 1100000 /dev/zero > workpaper.xlsx": "larger than 1 MB",
        "echo words > workpaper.xlsx; chmod 0 workpaper.xlsx": "workbook",
    }

    @solver
    def leaves():
        async def solve(state, generate):
            await sandbox().exec(["sh", "-c", f"rm workpaper.xlsx; {list(left)[state.epoch - 1]}"])
            return state

        return solve

    log = shop.run(content, tmp_path, arguments={"sandbox": provider}, epochs=len(left), solver=leaves())
    for sample, reason in zip(log.samples, left.values(), strict=True):
        assert sample.scores["workpaper"].value == {"strict": 0, "partial": 0}
        assert reason in sample.scores["workpaper"].explanation


def test_bash_reports_status_cuts_and_timeouts(content, tmp_path):
    commands = runs("echo out; echo err >&2; exit 3", "seq 100000", "printf '\\xff'", "sleep 9", timeout=1)
    failed, long, binary, slow = shop.run(content, tmp_path, solver=commands).samples[0].metadata["said"]
    assert failed == "out\nerr\n[exit status 3]"
    assert long.startswith("1\n2\n") and long.endswith("100000\n[exit status 0]") and "[output cut: " in long
    assert len(long) < agent.OUTPUT_CHARACTERS + 100
    assert binary.endswith("[exit status 0]")
    assert slow == "[stopped after 1 seconds]"


def test_an_agent_that_never_stops_gets_exactly_200_calls_and_is_graded(content, tmp_path, isolated):
    calls = []

    def reply(messages):
        calls.append(1)
        return says(command="rm workpaper.xlsx" if len(calls) == 200 else ":")

    (sample,) = shop.run(content, tmp_path, model(reply), arguments=isolated).samples
    assert len(calls) == summary(sample).calls == 200
    assert summary(sample).stop == "call_limit"
    assert "missing" in sample.scores["workpaper"].explanation  # so the last call's tool did run


def test_one_turns_calls_run_in_order(content, tmp_path, isolated):
    first = says(command="sleep 0.3; echo first > order")
    first.message.tool_calls += says(command="cat order").message.tool_calls
    log = shop.run(content, tmp_path, model(lambda m: first if len(m) == 2 else says()), arguments=isolated)
    assert log.samples[0].messages[4].text == "first\n[exit status 0]"


@pytest.mark.parametrize(
    ("reason", "stop"), [("model_length", "context_overflow"), ("content_filter", "refusal")]
)
def test_why_the_agent_stopped_is_recorded(content, tmp_path, isolated, reason, stop):
    log = shop.run(content, tmp_path, model(lambda _: says(stop=reason)), arguments=isolated, turn_limit=7)
    assert summary(log.samples[0]).stop == stop
    assert "7 replies" in log.samples[0].messages[0].text
    assert read_run(log).limits == {"turn_limit": 7}


def test_the_judge_is_the_grader_role_and_its_tokens_are_not_the_agents(content, right, tmp_path):
    verdict = json.dumps({"met": True, "quotes": ["V-12 is over."], "reason": "It names it."})
    roles = {"grader": model(lambda _: says(verdict))}
    log = shop.run(content, tmp_path, solver=shop.hands_in(lambda _: right), model_roles=roles)
    assert summary(log.samples[0]).checks["explained"].status == "met"
    assert agent_usage(log.samples[0].summary(), "mockllm/model") == {}
    assert read_run(log).fingerprint != read_run(shop.run(content, tmp_path)).fingerprint


def test_a_judge_that_cannot_be_used_says_why(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    with pytest.raises(InputError, match="OPENAI_API_KEY"):
        model_judge("openai/gpt-5")


def test_a_scorer_of_ones_own_can_collect_the_workbook(content, right, tmp_path):
    @scorer(metrics=[mean()])
    def size():
        async def measure(state, target):
            return Score(value=len((await marking.collect(state)).workbook))

        return measure

    log = shop.run(content, tmp_path, solver=shop.hands_in(lambda _: right))
    assert score(log, size(), display="none").samples[0].scores["size"].value == len(right)


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("scripted/blank", {"tasks": "vouchrs"}, "no task 'vouchrs'"),
        ("scripted/blank", {"sandbox": "chroot"}, "no sandbox 'chroot'"),
        ("scripted/blank", {"requests": "maybe"}, "true or false"),
        ("scripted/perfect", {}, "no scripted auditor 'perfect'"),
        ("scripted/reference", {}, "no procedure for vouchers"),
        ("mockllm/model", {"sandbox": "local"}, "scripted/ auditors only"),
    ],
)
def test_bad_arguments_name_the_cause(content, tmp_path, name, arguments, message):
    with pytest.raises(PrerequisiteError) as refusal:
        shop.run(content, tmp_path, name, arguments=arguments)
    assert message in refusal.value.message


def test_inspects_own_sandbox_option_cannot_put_a_model_on_the_host(content, tmp_path, isolated):
    log = shop.run(
        content, tmp_path, model(lambda _: says(command="true")), arguments=isolated, sandbox="local"
    )
    assert "scripted/ auditors only" in log.samples[0].error.message
    assert not log.samples[0].model_usage


def test_auto_never_picks_local_for_a_model(monkeypatch):
    monkeypatch.setattr(choice, "problem", lambda provider: f"{provider} is not installed")
    assert choice.choose("auto", scripted=True) == "local"
    with pytest.raises(InputError, match="Install Docker or, on Linux, bubblewrap"):
        choice.choose("auto", scripted=False)
    monkeypatch.setattr(choice, "problem", lambda provider: None)
    assert choice.choose("auto", scripted=False) == "docker"


def test_held_back_evidence_arrives_when_it_is_asked_for(content, tmp_path, isolated):
    def reply(messages):
        asks = ["everything you have", *(f"the receipt for voucher {number}" for number in range(11, 16))]
        if len(messages) > 2:
            return says()
        output = says(command="ls binder/third_party | wc -l")
        for request in asks:
            asked = ModelOutput.for_tool_call("mockllm", "ask_client", {"request": request})
            output.message.tool_calls += asked.message.tool_calls
        output.message.tool_calls += says(command="cat binder/third_party/* | wc -l").message.tool_calls
        return output

    (sample,) = shop.run(content, tmp_path, model(reply), arguments=isolated | {"requests": True}).samples
    results = [message.text for message in sample.messages if message.role == "tool"]
    assert (results[0][0], results[-1][0]) == ("1", "4")
    assert summary(sample).requests.model_dump() == {"held_back": 3, "needed": 3, "needless": 2, "absent": 1}
