import shutil

import pytest
from inspect_ai.log import write_eval_log
from inspect_ai.model import ChatMessageAssistant, ChatMessageTool, ModelUsage
from inspect_ai.solver import solver
from inspect_ai.tool import ToolCall

from tests.harness import shop

MARKUP = '<img src=x onerror="document.title=1">|*b* $x$ [a](http://a.invalid)'


@solver
def leaves_a_trace():
    async def solve(state, generate):
        call = ToolCall("1", "bash", {"command": "cat binder/third_party/receipt-12.txt"})
        state.messages += [
            ChatMessageAssistant(content="", tool_calls=[call]),
            ChatMessageTool(content=f"Paid $450.00 </script>{MARKUP}", tool_call_id="1"),
            ChatMessageAssistant(content="Done."),
        ]
        return state

    return solve


@pytest.fixture(scope="session")
def content(tmp_path_factory):
    return shop.write(tmp_path_factory.mktemp("content"), ("vouchers", "again"))


@pytest.fixture(scope="session")
def sat(content, tmp_path_factory):
    """Two tasks, four times each.

    `vouchers` passes 3 of 4 and `again` 1 of 4; a failure meets 3 of 4 checks.
    """
    rows = shop.tasks.answers(shop.assignment(content).key)["vouchers"]
    rows[1] |= {"Per receipt": 540, "Difference": 0, "Result": "Agrees", "Notes": MARKUP}
    right, wrong = shop.workbook(content), shop.workbook(content, vouchers=rows)

    def hand_in(state):
        return right if state.epoch <= (3 if state.sample_id == "shop/vouchers" else 1) else wrong

    return shop.run(
        content,
        tmp_path_factory.mktemp("sat"),
        arguments={"tasks": "vouchers,again"},
        epochs=4,
        solver=[leaves_a_trace(), shop.hands_in(hand_in)],
    )


@pytest.fixture
def logs(sat, tmp_path):
    (tmp_path / "logs").mkdir()
    shutil.copy(sat.location, tmp_path / "logs" / "sat.eval")
    return tmp_path / "logs"


@pytest.fixture
def add(sat, logs):
    """Add a copy of the run, as another model's, changed by `change(log)`."""

    def add(model, change=lambda log: None, file=None):
        log = sat.model_copy(deep=True)
        log.eval.model = log.eval.task_id = model
        for sample in log.samples:
            sample.uuid += model
            sample.model_usage = {model: ModelUsage(input_tokens=1000, output_tokens=100, total_tokens=1100)}
        change(log)
        write_eval_log(log, logs / (file or f"{len(list(logs.iterdir()))}.eval"))

    return add
