import io
import itertools
import json
import os
import shutil
import threading
from contextlib import contextmanager

import openpyxl
import pytest
from inspect_ai.log import write_eval_log
from inspect_ai.model import (
    ChatMessageAssistant,
    ChatMessageTool,
    GenerateConfig,
    ModelOutput,
    ModelUsage,
    get_model,
)
from inspect_ai.solver import solver
from inspect_ai.tool import ToolCall

from tests.harness import shop
from tieout.reports.graded_work import GradedWork
from tieout.reports.serving import ReviewServer

MARKUP = '<img src=x onerror="document.title=1">|*b* $x$ [a](http://a.invalid)'
LONG_ID = "anthropic/claude-sonnet-4-5-20250929"
PHONE = {"width": 390, "height": 844}
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@solver
def leaves_a_trace():
    async def solve(state, generate):
        call = ToolCall("1", "bash", {"command": "cat binder/third_party/receipt-12.txt"})
        state.messages += [
            ChatMessageAssistant(content="I will read the receipt first.", tool_calls=[call]),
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


@pytest.fixture
def sits(add):
    """Add a run of four areas on six private companies, which passes where `passes(company, area, epoch)`."""

    def sits(model, passes, epochs=1, output_tokens=100, **settings):
        def change(log):
            right, wrong = (next(s for s in log.samples if s.epoch == epoch) for epoch in (1, 4))
            run, log.samples = log.eval.metadata["tieout"], []
            shop_record = run["engagements"][0]
            run["engagements"] = [
                shop_record | {"name": f"staffing:9090{c}", "fingerprint": f"{c}"} for c in range(6)
            ]
            for company, area, epoch in itertools.product(range(6), range(4), range(1, epochs + 1)):
                like = right if passes(company, area, epoch) else wrong
                where = {"engagement": f"staffing:9090{company}", "task": f"area-{area}"}
                score = like.scores["workpaper"].model_copy(deep=True)
                score.metadata["tieout"] |= where | {"key": "same"}
                usage = ModelUsage(
                    input_tokens=50_000, output_tokens=output_tokens, total_tokens=50_000 + output_tokens
                )
                own = {
                    "id": "/".join(where.values()),
                    "epoch": epoch,
                    "uuid": f"{model}{settings}",
                    "events": [],
                }
                own |= {"metadata": {"area": where["task"]}, "scores": {"workpaper": score}, "store": {}}
                log.samples.append(like.model_copy(update=own | {"model_usage": {model: usage}}))
            run["samples"] = log.eval.dataset.sample_ids = sorted({sample.id for sample in log.samples})
            run["papers"] = dict.fromkeys(run["samples"], "paper")
            log.eval.config.epochs, log.eval.task_id, log.reductions = epochs, f"{model}{settings}", None
            log.eval.model_generate_config = GenerateConfig(**settings)

        add(model, change)

    return sits


@pytest.fixture(scope="session")
def judged(content, tmp_path_factory):
    """Two attempts with a judge.

    The first hides V-13's row, leaves V-12 off its list and fails the judge: three misses. On the second the
    judge gives no verdict.
    """
    first = shop.workbook(
        content,
        misstatements=[{"Voucher": "No items"}],
        conclusion=[{"Above threshold": "No", "Basis": "Nothing in RECEIPT-15.txt or receipt-11 is amiss."}],
    )
    book, hidden = openpyxl.load_workbook(io.BytesIO(first)), io.BytesIO()
    row = next(cell.row for cell in book["Vouchers"]["A"] if cell.value == "V-13")
    book["Vouchers"].row_dimensions[row].hidden = True
    book.save(hidden)

    def judge(messages, *_):
        verdict = json.dumps({"met": False, "quotes": [], "reason": "It names no voucher."})
        output = ModelOutput.from_content("mockllm", verdict if "amiss" in messages[1].text else "Hm.")
        output.usage = ModelUsage(input_tokens=1, output_tokens=1, total_tokens=2)
        return output

    books = {1: hidden.getvalue(), 2: shop.workbook(content)}
    log = shop.run(
        content,
        tmp_path_factory.mktemp("judged"),
        epochs=2,
        solver=[leaves_a_trace(), shop.hands_in(lambda state: books[state.epoch])],
        model_roles={"grader": get_model("mockllm/model", custom_outputs=judge)},
    )
    return log.location


@contextmanager
def serving(logs, port=0):
    with ReviewServer(GradedWork(logs), port) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture(scope="module")
def browser(sat, judged):
    """After the runs, since Playwright and Inspect cannot both hold the event loop."""
    api = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    with api.sync_playwright() as playwright:
        api.expect.set_options(timeout=30_000)
        yield playwright.chromium.launch(
            executable_path=chromium, chromium_sandbox=bool(os.geteuid()), args=OFFLINE
        )


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert not errors
