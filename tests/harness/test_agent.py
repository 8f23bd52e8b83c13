"""The loop's hand-in, an agent of one's own, and a sandbox that fails under the tool."""

import base64
import re
from types import SimpleNamespace

import anyio
import pytest
from inspect_ai.util import ExecResult, SandboxTimeoutError

from tests.harness import shop
from tests.harness.test_exam import model, runs, says, summary
from tieout.content import BUILT_IN
from tieout.errors import TieoutError
from tieout.harness import agent
from tieout.harness.record import read_attempt, read_run


def replies(*script):
    """A model that runs each command in turn, and hands in at None and ever after."""

    def reply(messages):
        turn = sum(message.role == "assistant" for message in messages)
        return says("Done.", script[turn] if turn < len(script) else None)

    return model(reply)


def saving(workbook):
    return f"echo {base64.b64encode(workbook).decode()} | base64 -d > workpaper.xlsx"


@pytest.fixture(scope="module")
def doubtful(content):
    return shop.workbook(content, conclusion=[{"Above threshold": "Perhaps", "Basis": "V-12 is over."}])


@pytest.fixture(params=["standard", "own"])
def options(request):
    """The standard agent, and the one that the docs give."""
    if request.param == "standard":
        return {}
    docs = (BUILT_IN / "docs" / "running.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", docs, re.DOTALL)[1], example := {})
    return {"solver": example["mine"]()}


def test_a_workbook_that_cannot_be_read_is_returned_and_mended(
    content, right, doubtful, tmp_path, isolated, options
):
    mends = replies(saving(doubtful), None, saving(right))
    log = shop.run(content, tmp_path, mends, arguments=isolated, **options)
    (sample,) = log.samples
    assert sample.scores["workpaper"].value["strict"] == 1
    assert (summary(sample).calls, summary(sample).returned, summary(sample).stop) == (4, 1, "finished")
    ((fault,),) = read_attempt(sample.store).returned
    assert "Perhaps" in fault and fault in sample.messages[5].text
    assert [message.role for message in sample.messages].count("system") == 1
    assert read_run(log).options == {"returns": 1} and "returned to you once" in sample.messages[0].text


@pytest.mark.parametrize(
    ("returns", "limit", "calls", "returned"),
    [(1, 200, 3, 1), (0, 200, 2, 0), (1, 2, 2, 0)],
    ids=["only once", "turned off", "no call left to mend it"],
)
def test_when_a_workbook_is_returned(content, tmp_path, isolated, returns, limit, calls, returned):
    arguments = isolated | {"returns": returns}
    log = shop.run(content, tmp_path, replies("rm workpaper.xlsx"), arguments=arguments, turn_limit=limit)
    made = summary(log.samples[0])
    assert (made.calls, made.returned, made.stop) == (calls, returned, "finished")
    assert (
        ("returned to you" in log.samples[0].messages[0].text) == bool(read_run(log).options) == bool(returns)
    )


def test_a_wrong_answer_that_can_be_read_is_not_returned(content, tmp_path, isolated):
    wrong = shop.workbook(content, conclusion=[{"Above threshold": "Yes", "Basis": "V-12 is over."}])
    (sample,) = shop.run(content, tmp_path, replies(saving(wrong)), arguments=isolated).samples
    assert (summary(sample).returned, sample.scores["workpaper"].value["strict"]) == (0, 0)


@pytest.mark.parametrize("provider", ["local", "bubblewrap"])
def test_output_that_lost_its_start_says_so(content, tmp_path, isolated, provider):
    commands = runs("seq 1600000", "seq 100000", "if")
    log = shop.run(content, tmp_path, arguments={"sandbox": provider}, solver=commands)
    lost, cut, unparsed = log.samples[0].metadata["said"]
    assert lost.startswith("[output cut: it passed 10 MB") and lost.endswith("\n1600000\n[exit status 0]")
    assert cut.startswith("1\n2\n") and "10 MB" not in cut + unparsed


@pytest.mark.parametrize(
    ("reason", "answers", "fails"),
    [("no_response", True, True), ("command", False, False), (None, False, True), (None, True, False)],
)
def test_a_sandbox_that_stops_answering_is_no_slow_command(monkeypatch, reason, answers, fails):
    async def run(command, **_):
        if command == ["true"] and answers:
            return ExecResult(True, 0, "", "")
        raise SandboxTimeoutError("timed out", reason=reason)

    monkeypatch.setattr(agent, "sandbox", lambda: SimpleNamespace(exec=run))
    monkeypatch.setattr(agent.desk, "environment", dict)
    if fails:
        with pytest.raises(TieoutError, match="stopped answering"):
            anyio.run(agent.bash(), "sleep 999")
    else:
        assert anyio.run(agent.bash(), "sleep 999") == "[stopped after 180 seconds]"
