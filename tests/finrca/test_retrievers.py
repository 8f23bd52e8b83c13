"""One contract for every retriever."""

import zlib

import numpy as np
import pytest

from tieout.finrca import systems
from tieout.finrca.generator import generated
from tieout.finrca.ledger import Ledger
from tieout.finrca.retrievers import RETRIEVERS
from tieout.finrca.trail import Anchor


def hashed_words(texts):
    """An embedding that needs no download."""
    vectors = np.zeros((len(texts), 256), dtype=np.float32)
    for row, text in enumerate(texts):
        vectors[row, [zlib.crc32(word.encode()) % 256 for word in text.split()]] = 1
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@pytest.mark.parametrize("name", RETRIEVERS)
def test_a_retriever_returns_the_anchor_and_distinct_rows_of_the_ledger(name):
    if name in ("bm25", "hybrid"):
        pytest.importorskip("bm25s", reason="it is in the finrca extra")
    data = generated(5, 0.01)
    ledger = Ledger(data.folder / "full")
    retriever = RETRIEVERS[name](ledger, *([hashed_words] if name in ("dense", "hybrid") else []))
    for case in data.cases("test"):
        found = retriever(case.anchor)
        assert found == retriever(case.anchor) and len(set(found)) == len(found)
        assert name == "direct" or len(found) <= 40
        assert set(case.anchor.records(ledger)) <= set(found)
        assert all(ledger.find(record.id) == [record] for record in found)
    assert retriever(Anchor("payment", "PAY_0")) == []


def test_provenance_is_enough_for_the_rules_and_tpgr_is_not(own):
    through = {name: systems.run(f"rules+{name}", own, "all").measures() for name in ("provenance", "tpgr")}
    assert through["provenance"]["strict"] == through["provenance"]["macro_recall"] == 1
    assert through["tpgr"]["accuracy"] < 0.8 and through["tpgr"]["attribution"]["retrieval_failure"] > 0


@pytest.mark.proof
def test_the_embedding_model_finds_rows_like_the_anchor():
    data = generated(5, 0.01)
    retriever = RETRIEVERS["dense"](data.ledger)
    for case in data.cases("test"):
        assert retriever(case.anchor)[0].table == case.anchor.records(data.ledger)[0].table
