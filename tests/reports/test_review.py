import json
import os
import shutil
import threading
from contextlib import contextmanager
from datetime import UTC, datetime
from http.client import HTTPConnection

import openpyxl
import pytest
from inspect_ai import score
from inspect_ai.log import read_eval_log, write_eval_log

from tests.harness import shop
from tests.reports.conftest import MARKUP
from tieout.errors import InputError
from tieout.harness.workpapers.scoring import workpaper
from tieout.reports.decisions import FILE, Decision, Register
from tieout.reports.graded_work import GradedWork
from tieout.reports.handout import write_handout
from tieout.reports.publishing import publish
from tieout.reports.serving import ReviewServer


@contextmanager
def serving(logs, port=0):
    with ReviewServer(GradedWork(logs), port) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, chromium_sandbox=bool(os.geteuid()))


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert not errors


def decision(logs, check="agreed", verdict="overrule", **changes):
    """On the one failed attempt at `vouchers`."""
    (attempt,) = [a for _, a in GradedWork(logs).attempts.values() if a.area == "vouchers" and not a.strict]
    stated = {
        "attempt": attempt.id,
        "key": attempt.summary.key,
        "status": attempt.summary.checks[check].status,
    }
    stated |= {"id": f"{check} {verdict}", "reviewer": "A", "reason": "Why", "at": datetime.now(UTC)}
    return Decision(check=check, verdict=verdict, **stated | changes)


def reviewed(logs):
    return publish(logs, logs.parent / "out").tables[0].rows[0].reviewed


def test_reviewed_scores_stand_apart_from_the_machines(logs):
    Register(logs).add([decision(logs, verdict="agree"), decision(logs), decision(logs, "listed", "agree")])
    row = publish(logs, logs.parent / "out").tables[0].rows[0]
    assert (row.strict, row.reviewed.strict, row.reviewed.partial) == (0.5, 5 / 8, 29 / 32)
    assert (row.reviewed.agreed_on_met.count, row.reviewed.agreed_on_met.of) == (1, 1)
    assert (row.reviewed.agreed_on_missed.count, row.reviewed.agreed_on_missed.of) == (0, 1)


def test_a_decision_survives_a_regrade_and_goes_stale_with_its_key(logs, tmp_path):
    Register(logs).add([decision(logs)])

    def regrade(**how):
        log = score(read_eval_log(logs / "sat.eval"), workpaper(**how), action="overwrite", display="none")
        write_eval_log(log, logs / "sat.eval")
        return reviewed(logs).strict, reviewed(logs).stale

    assert regrade() == (5 / 8, 0)
    corrected = shop.write(tmp_path / "corrected", ("vouchers", "again"))
    (corrected / "rubrics/vouchers.yaml").write_text(shop.RUBRIC.replace("by: 90", "by: 91"))
    assert regrade(rekey=str(corrected)) == (1 / 8, 1)


def test_a_line_cut_short_by_a_crash_loses_no_other(logs):
    register = Register(logs)
    register.add([decision(logs)])
    with (logs / FILE).open("ab") as file:
        file.write(b'{"version":1,"id":"cut')
    assert register.add([decision(logs), decision(logs, verdict="agree")]) == 1
    assert [each.verdict for each in register.read()] == ["overrule", "agree"]


def test_an_import_for_other_logs_or_of_another_kind_merges_nothing(logs, write):
    work = GradedWork(logs)
    both = [
        decision(logs).model_dump(mode="json"),
        decision(logs, id="2", attempt="x").model_dump(mode="json"),
    ]
    for text, cause in (
        (json.dumps({"version": 1, "decisions": both}), "none was merged"),
        ("[]", "Save decisions"),
    ):
        with pytest.raises(InputError, match=cause):
            work.register.merge(write("saved.json", text), (a for _, a in work.attempts.values()))
    assert not work.register.read()


def test_documents_are_offered_only_from_the_binder_that_the_agent_saw(logs, add):
    (logs / "sat.eval").unlink()
    add("a/model", lambda log: log.eval.metadata["tieout"]["engagements"][0].update(fingerprint="other"))
    work = GradedWork(logs)
    documents = work.detail(next(iter(work.attempts)))[0]["checks"][0]["documents"]
    assert len(documents) == 4 and not any(document["link"] for document in documents)


def test_another_site_can_neither_read_nor_post(logs):
    body, as_json = decision(logs).model_dump_json(), {"Content-Type": "application/json"}
    with serving(logs) as server:

        def status(path, headers, body=None):
            connection = HTTPConnection(*server.server_address)
            connection.request("POST" if body else "GET", path, body, headers)
            with connection.getresponse() as reply:
                assert not reply.getheader("Access-Control-Allow-Origin")
                return reply.status

        assert server.server_address[0] == "127.0.0.1"
        assert status("/index.json", {}) == 200
        for foreign in (
            {"Host": "site.invalid"},
            {"Origin": "http://site.invalid"},
            {"Sec-Fetch-Site": "same-site"},
        ):
            assert status("/index.json", foreign) == status("/decisions.json", as_json | foreign, body) == 403
        assert status("/decisions.json", {"Content-Type": "text/plain"}, body) == 400
        assert status("/decisions.json", as_json, body.replace('"Why"', '" "')) == 400
        assert status("/decisions.json", as_json, body.replace('"missed"', '"met"')) == 409
        assert status("/documents/../sat.eval", {}) == 404
        assert not Register(logs).read()
        assert status("/decisions.json", as_json, body) == 200


def test_a_copy_is_not_written_over_other_files(logs):
    with pytest.raises(InputError, match="new or empty folder"):
        write_handout(GradedWork(logs), logs)


def open_the_failure(page, address):
    page.goto(address)
    page.select_option("[name=area]", "vouchers")
    page.get_by_text("4 of 8 attempts").wait_for()
    page.get_by_role("link", name="vouchers: agreed").click()
    page.get_by_text("1 of 8 attempts").wait_for()
    page.keyboard.press("j")
    page.keyboard.press("Enter")
    page.locator("td.current").wait_for()


def decide(page, button, reason):
    page.get_by_label("Your name").fill("Second partner")
    page.get_by_label("Reason for agreed").fill(reason)
    page.get_by_role("button", name=button).first.click()
    page.locator(".history").get_by_text(reason).wait_for()


def test_filter_open_overrule_restart_and_find_the_decision(logs, page):
    with serving(logs) as server:
        open_the_failure(page, server.address)
        assert page.locator("td.wrong.current").inner_text().strip() == "540.00"
        assert "450.00" in page.locator("details[open]").inner_text()
        with page.expect_popup() as popup:
            page.get_by_role("link", name="third_party/receipt-12.txt").click()
        assert "Paid $450.00" in popup.value.locator("body").inner_text()
        with page.expect_download() as download:
            page.get_by_text("Download annotated").click()
        download.value.save_as(logs.parent / "annotated.xlsx")
        assert "Vouchers" in openpyxl.load_workbook(logs.parent / "annotated.xlsx").sheetnames

        other_tab = page.context.new_page()
        other_tab.goto(page.url)
        decide(other_tab, "Agree", "It looks wrong.")
        decide(page, "Overrule", MARKUP)
    with serving(logs, server.server_port):
        page.reload()
        page.get_by_text("Reviewed: Pass").wait_for()
        assert page.locator(".history li").count() == 2
        for pane in ("#checks", "#sheet", "#steps"):
            assert MARKUP in page.locator(pane).inner_text()
        assert page.locator("img").count() == 0 and page.title() == "tieout review"
        page.keyboard.press("Escape")
        page.get_by_text("1 of 8 attempts").wait_for()


def test_a_copy_needs_no_server_and_its_decisions_are_imported(logs, page, tmp_path):
    work = GradedWork(logs)
    open_the_failure(page, write_handout(work, tmp_path / "copy").as_uri())
    assert page.get_by_text("holds answer keys").is_visible()
    link = page.get_by_role("link", name="third_party/receipt-12.txt").get_attribute("href")
    assert (tmp_path / "copy" / link).read_text() == "Paid $450.00\n"
    decide(page, "Overrule", "The receipt was amended.")
    page.reload()
    with page.expect_download() as download:
        page.get_by_text("Reviewed: Pass").wait_for()
        page.get_by_role("button", name="Save decisions").click()
    attempts = [attempt for _, attempt in work.attempts.values()]
    assert [work.register.merge(download.value.path(), attempts) for _ in range(2)] == [1, 0]
    assert reviewed(logs).strict == 5 / 8
