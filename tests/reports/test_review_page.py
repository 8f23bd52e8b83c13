"""The review page in a browser."""

import shutil

import openpyxl
import pytest

from tests.reports.conftest import MARKUP, PHONE, serving
from tieout.reports.decisions import Register
from tieout.reports.graded_work import GradedWork
from tieout.reports.handout import write_handout
from tieout.reports.publishing import publish

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def misses(judged, tmp_path):
    (tmp_path / "judged").mkdir()
    shutil.copy(judged, tmp_path / "judged")
    return tmp_path / "judged"


def open_the_failure(page, address):
    page.goto(address)
    page.select_option("[name=area]", "vouchers")
    page.get_by_text("4 of 8 attempts").wait_for()
    page.get_by_role("link", name="vouchers: agreed").click()
    page.get_by_text("1 of 8 attempts").wait_for()
    page.keyboard.press("j")
    page.keyboard.press("Enter")
    page.locator("td.current").wait_for(state="attached")


def decide(page, button, reason, reviewer="Second partner"):
    page.get_by_label("Your name").fill(reviewer)
    page.get_by_label("Reason for agreed").fill(reason)
    page.get_by_role("button", name=button).first.click()
    page.locator(".history").get_by_text(reason).wait_for()


def saved(page):
    expect(page.locator("#unsaved")).to_be_empty()


def test_filter_open_overrule_restart_and_find_the_decision(logs, page):
    with serving(logs) as server:
        open_the_failure(page, server.address)
        assert page.locator("td.wrong.current").inner_text().strip() == "540.00"
        assert "450.00" in page.locator("details.current").inner_text()
        with page.expect_download() as download:
            page.get_by_text("Download annotated").click()
        download.value.save_as(logs.parent / "annotated.xlsx")
        assert "Vouchers" in openpyxl.load_workbook(logs.parent / "annotated.xlsx").sheetnames

        other_tab = page.context.new_page()
        other_tab.goto(page.url)
        decide(other_tab, "Agree", "It looks wrong."), saved(other_tab)
        decide(page, "Overrule", MARKUP), saved(page)
    with serving(logs, server.server_port):
        page.reload()
        page.get_by_text("Reviewed: Pass").wait_for()
        assert page.locator(".history li").count() == 2
        for key, pane in (("w", "#checks"), ("w", "#sheet"), ("t", "#steps")):
            page.keyboard.press(key)
            expect(page.locator(pane)).to_contain_text(MARKUP)
        assert page.locator("img").count() == 0 and page.title() == "tieout review"
        decide(page, "Agree", "The grader is right.", "Third partner"), saved(page)
        expect(page.locator("#progress")).to_contain_text("1 disputed")
        assert "Reviewed" not in page.locator("#scores").inner_text()
        page.keyboard.press("Escape")
        expect(page.locator("#attempts")).to_contain_text("disputed")


def test_an_open_tab_loses_nothing_while_the_server_is_away(logs, page):
    with serving(logs) as server:
        open_the_failure(page, server.address)
        page.get_by_label("Reason for agreed").fill("The receipt was")
        page.get_by_text("← Attempts").click()
        page.get_by_text("1 of 8 attempts").wait_for()
        page.go_back(), page.reload()
        expect(page.get_by_label("Reason for agreed")).to_have_value("The receipt was")
    decide(page, "Overrule", "The receipt was amended.")
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    expect(page.locator("#unsaved")).to_have_text("1 decision not yet saved")
    with serving(logs, server.server_port):
        saved(page)
        expect(page.locator("#message")).to_be_empty()
        page.get_by_role("link", name="third_party/receipt-12.txt").first.click()
        expect(page.locator("#documents")).to_have_text("Paid $450.00")
    assert [each.reason for each in Register(logs).read()] == ["The receipt was amended."]


def test_the_queue_is_worked_by_keys_alone(misses, page):
    with serving(misses) as server:
        page.goto(f"{server.address}#result=left")
        page.get_by_text("1 of 2 attempts").wait_for()
        page.keyboard.press("m")
        expect(page.locator("#progress")).to_have_text("0 of 3 misses decided")
        page.keyboard.press("a")
        page.keyboard.type("A partner\na")
        expect(page.locator("#progress")).to_have_text("1 of 3 misses decided")
        assert "Reviewed" not in page.locator("#scores").inner_text()
        page.keyboard.type("moIt is a pass.")
        page.keyboard.press("Control+Enter")
        expect(page.locator("#progress")).to_have_text("2 of 3 misses decided")
        page.get_by_label("Only what is left").check()
        page.keyboard.press("m")
        expect(page.locator("#checks > details:visible")).to_have_count(1)
        assert "The judge was asked. The basis names V-12." in page.locator("details.current").inner_text()
        assert "It names no voucher." in page.locator("details.current").inner_text()
        page.keyboard.press("a")
        expect(page.locator("#scores")).to_contain_text("Reviewed: Fail 60%"), saved(page)
        page.keyboard.press("m")
        expect(page.get_by_role("alert")).to_contain_text("No miss is left")
    assert [(each.check, each.verdict, each.reason) for each in Register(misses).read()] == [
        ("agreed", "agree", ""),
        ("listed", "overrule", "It is a pass."),
        ("explained", "agree", ""),
    ]


def test_it_shows_what_the_grader_saw_and_opens_any_document(misses, page):
    with serving(misses) as server:
        page.goto(server.address)
        expect(page.locator("#attempts td:nth-child(4)")).to_have_text(["Fail 40%", "Ungraded"])
        page.keyboard.press("m")
        expect(page.locator("#cell")).to_contain_text("V-13 is not listed")
        assert page.locator("td.current").count() == 0
        assert "V-13" in page.locator("tr", has=page.locator("th.concealed", has_text="hidden")).inner_text()

        page.locator("#sheet").get_by_role("link", name="RECEIPT-15.txt", exact=True).click()
        expect(page.locator("#documents")).to_have_text("Paid $1,280.00")
        page.keyboard.press("w")
        page.locator("#sheet").get_by_role("link", name="receipt-11", exact=True).click()
        expect(page.locator("#documents")).to_have_text("Paid $120.00")
        for sought, path in (("1280.0", "receipt-15"), ("v-11", "listing"), ("450 paid", "receipt-12")):
            page.get_by_label("Search the binder").fill(sought)
            expect(page.locator("#documents a")).to_contain_text([path])
            expect(page.locator("#found")).to_have_text("1 of 5 documents")


def test_a_miss_is_settled_on_a_phone(logs, page):
    page.set_viewport_size(PHONE)
    with serving(logs) as server:
        open_the_failure(page, server.address)
        page.locator("details.current").get_by_role("link", name="receipt-12.txt").first.click()
        expect(page.get_by_text("Paid $450.00", exact=True)).to_be_in_viewport(ratio=1)
        page.get_by_role("button", name="Workbook").click()
        expect(page.locator("td.current")).to_be_in_viewport(ratio=0.9)
        page.get_by_role("button", name="Checks").click()
        decide(page, "Agree", "It is wrong."), saved(page)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_copy_needs_no_server_and_its_decisions_are_imported(logs, page, tmp_path):
    work = GradedWork(logs)
    open_the_failure(page, write_handout(work, tmp_path / "copy").as_uri())
    assert page.get_by_text("holds answer keys").is_visible()
    page.get_by_role("link", name="third_party/receipt-12.txt").first.click()
    expect(page.locator("#documents")).to_have_text("Paid $450.00")
    with page.expect_download() as download:
        page.get_by_text("Download annotated").click()
    assert download.value.suggested_filename == "shop-vouchers-scripted-blank-4-annotated.xlsx"
    decide(page, "Overrule", "The receipt was amended.")
    page.reload()
    page.get_by_text("Reviewed: Pass").wait_for()
    expect(page.locator("#unsaved")).to_have_text("1 decision not yet saved")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save decisions").click()
    saved(page)
    attempts = [attempt for _, attempt in work.attempts.values()]
    assert [work.register.merge(download.value.path(), attempts) for _ in range(2)] == [1, 0]
    assert publish(logs, tmp_path / "out").tables[0].rows[0].reviewed.strict == 5 / 8
