"""Both pages over a model's real attempt, which sized one scheme wrongly and never looked at another."""

import shutil
from pathlib import Path

import pytest
from inspect_ai import score
from inspect_ai.log import read_eval_log

from tests.reports.conftest import PHONE, serving
from tieout.harness.workpapers.scoring import workpaper
from tieout.reports.publishing import publish

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def trace(tmp_path):
    return shutil.copytree(Path(__file__).with_name("traces"), tmp_path / "logs")


def test_it_regrades_to_the_same_scores(trace):
    log = read_eval_log(next(trace.iterdir()))
    again = score(log, workpaper(), action="overwrite", display="none")
    assert again.samples[0].scores["workpaper"].value == log.samples[0].scores["workpaper"].value


def test_the_leaderboard_sorts_its_misses(trace, page, tmp_path):
    publish(trace, tmp_path / "out")
    page.set_viewport_size(PHONE)
    page.goto((tmp_path / "out" / "index.html").as_uri())
    assert "sat outside" in page.locator(".ranking").inner_text()
    for how in ("Never looked", "Sized wrongly"):
        assert "1 of 2" in page.locator(f"[data-label='{how}']").first.text_content()
    assert "200012" not in page.content()


def test_a_missed_scheme_tells_its_story_and_opens_what_would_have_settled_it(trace, page):
    page.set_viewport_size(PHONE)
    with serving(trace) as server:
        page.goto(server.address)
        page.locator("#attempts a").first.click()
        missed = page.locator("[data-check=inflated_claims]")
        expect(missed).to_contain_text("The weekday of Date is Thursday", timeout=120_000)
        expect(missed).to_contain_text("Documents that would have settled it")
        expect(page.locator("#checks")).to_contain_text("Evidence requested")
        link = missed.get_by_role("link", name="expense_receipt_").first
        assert page.request.get(link.evaluate("link => link.href")).body().startswith(b"%PDF")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
