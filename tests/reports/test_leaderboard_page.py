"""The leaderboard in a browser."""

import pytest

from tests.reports.conftest import LONG_ID, PHONE
from tieout.reports.publishing import publish

EFFORTS = ("high", "medium", "low")
STICKS_OUT = """[...document.querySelectorAll("td, th, li, svg text, .answer")]
    .filter(e => e.getBoundingClientRect().right > innerWidth || e.getBoundingClientRect().left < 0)
    .map(e => e.textContent)"""
PAPER = "getComputedStyle(document.body).backgroundColor"


@pytest.fixture
def board(logs, sits, page, tmp_path):
    for level, effort in enumerate(EFFORTS):

        def passes(company, area, epoch, level=level):
            return (company + area + epoch) % 5 > level and (area, level) != (3, 2)

        sits(LONG_ID, passes, epochs=2, output_tokens=9000 // (level + 1), reasoning_effort=effort)
    publish(logs, tmp_path / "out")
    page.goto((tmp_path / "out" / "index.html").as_uri())
    return page.locator("section").first


def test_long_ids_are_told_apart_and_lead_to_their_weakest_area(board, page):
    legend = board.locator(".legend li").all_inner_texts()
    assert legend == [f"{n} {LONG_ID} reasoning_effort={effort}" for n, effort in enumerate(EFFORTS, 1)]
    assert "$13.68 in all" in board.locator("[data-label=Cost]").first.inner_text()
    board.locator(".ranking a").last.click()
    card = page.locator(":target").inner_text()
    assert "Weakest area, area-3: 0% strict pass, 75.0% partial credit" in card
    assert "12 of 12 missed: agreed" in card


def test_it_reads_on_a_phone_in_the_dark_and_on_paper(board, page):
    page.set_viewport_size(PHONE)
    assert page.evaluate(STICKS_OUT) == []
    assert board.locator(".answer").bounding_box()["y"] < PHONE["height"] / 2
    assert min(text.bounding_box()["height"] for text in board.locator("svg text").all()[:12]) >= 11
    assert board.get_by_text("all k attempts pass", exact=True).is_visible()
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(PAPER) == "rgb(20, 24, 31)"
    page.set_viewport_size({"width": 700, "height": 1000})  # A4, within its margins
    page.emulate_media(media="print")
    assert page.evaluate(PAPER) == "rgb(255, 255, 255)" and page.evaluate(STICKS_OUT) == []
