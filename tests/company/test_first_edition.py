"""Edition 1 is frozen: a seed is the exam that it was in tieout 0.1.0."""

import json
import shutil
import zlib
from importlib.metadata import version
from pathlib import Path
from urllib.parse import unquote

import pytest

from tests.company import digests
from tieout import engagements
from tieout.company import frozen, graph, graph_views
from tieout.company.accounts import Account
from tieout.company.catalogue import Kind
from tieout.content import BUILT_IN
from tieout.reports.graded_work import GradedWork

STORED = Path(__file__).with_name("stored")
RELEASED = json.loads((STORED / "edition-1.json").read_text(encoding="utf-8"))
WRITERS = {"reportlab": "5.2.0", "xlsxwriter": "3.3.7", "python-docx": "1.2.0"}

same_writers = pytest.mark.skipif(
    any(version(name) != then for name, then in WRITERS.items()) or "zlib-ng" in zlib.ZLIB_RUNTIME_VERSION,
    reason="other libraries encode the same documents in other bytes",
)


def corrected_outside_the_catalogue(engagement):
    rows = engagement.table("corrections").to_pylist()
    touched = {(Kind(row["kind"]), Account(row["account"])) for row in rows}
    return {(kind, a) for kind, a in touched if a.on_balance_sheet and a not in kind.accounts}


def test_the_facts_and_the_fingerprint_are_as_released(engagement):
    assert digests.facts(engagement) == RELEASED[engagement.name]["facts"]
    assert engagement.fingerprint == RELEASED[engagement.name]["fingerprint"]


@same_writers
def test_the_binder_has_the_released_bytes(engagement):
    assert digests.binder(engagement) == RELEASED[engagement.name]["binder"]


def test_the_answers_are_as_released(manufacturing):
    assert digests.answers(manufacturing) == RELEASED["manufacturing-1"]["answers"]


def test_corrections_touch_the_accounts_that_the_catalogue_gives(engagement):
    assert not corrected_outside_the_catalogue(engagement)


@same_writers
@pytest.mark.proof
@pytest.mark.parametrize("reference", RELEASED)
def test_the_standard_six_and_ten_other_seeds_are_as_released(reference):
    with engagements.temporary(reference, BUILT_IN) as engagement:
        assert digests.digests(engagement) == RELEASED[reference]
        assert not corrected_outside_the_catalogue(engagement)


def test_a_released_log_on_a_private_seed_still_opens_its_documents(tmp_path):
    shutil.copy(STORED / "private-seed.eval", tmp_path)
    work = GradedWork(tmp_path)
    detail, _ = work.detail(next(iter(work.attempts)))
    links = [document["link"] for check in detail["checks"] for document in check["documents"]]
    assert detail["binder_matches"]
    assert len(links) > 10 and all(links)
    [binder] = work.binders()
    opened = [binder.read(unquote(link)) for link in links]
    assert all(opened) and any(document.startswith(b"%PDF") for document in opened)


@pytest.mark.parametrize("industry", engagements.INDUSTRIES)
def test_where_a_node_is_written_moves_no_gathered_record(industry, monkeypatch):
    as_written, modules = graph.nodes(industry), graph._modules
    monkeypatch.setattr(graph, "_modules", lambda *which: modules(*which)[::-1])
    moved = graph.nodes.__wrapped__(industry)
    assert list(moved) != list(as_written)
    assert moved == as_written


def test_the_frozen_order_lists_just_the_nodes_that_are_gathered():
    gathered = {node.name: set(node.inputs) for node in graph.describe() if node.name in frozen.ORDER}
    assert gathered == {name: set(parts) for name, parts in frozen.ORDER.items()}


@pytest.mark.parametrize(("name", "released"), frozen.FIRST_NAMES.items())
def test_a_renamed_node_is_found_by_its_released_name(name, released):
    assert graph_views.select(released) == graph_views.select(name)
