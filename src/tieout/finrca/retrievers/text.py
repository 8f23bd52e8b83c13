"""Retrievers that take each row as a document and the anchor as the query: `bm25`, `dense`, `hybrid`."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rich.console import Console
from rich.progress import track

from tieout.errors import TieoutError
from tieout.finrca.extra import optional
from tieout.finrca.ledger import Ledger
from tieout.finrca.records import Record
from tieout.finrca.retrievers.budget import BUDGET, within_budget
from tieout.finrca.store import stored
from tieout.finrca.trail import Anchor

Vectors = NDArray[np.float32]
Embedder = Callable[[Sequence[str]], Vectors]

MODEL = "Xenova/all-MiniLM-L6-v2"
MODEL_FILE = "onnx/model_quantized.onnx"
PART = 4000  # rows
FUSION_DEPTH, FUSION_OFFSET = 200, 60  # reciprocal rank fusion's usual constants


def _words(record: Record) -> str:
    """A row's table and values. Column names would double the time to embed and tell no two rows apart."""
    return " ".join([record.table, *filter(None, record.cells[:-1])])


class _Ranked:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.records = sorted(ledger, key=lambda record: record.id)  # so that ties ignore the order of rows

    def scores(self, query: list[Record]) -> Vectors:
        raise NotImplementedError

    def top(self, anchor: Anchor, count: int) -> list[Record]:
        query = anchor.records(self.ledger)
        if not query:
            return []
        return [self.records[i] for i in np.argsort(-self.scores(query), kind="stable")[:count]]

    def __call__(self, anchor: Anchor) -> list[Record]:
        return self.top(anchor, BUDGET)


class Bm25(_Ranked):
    """Words are split at spaces only, so that an id matches whole or not at all."""

    def __init__(self, ledger: Ledger) -> None:
        super().__init__(ledger)
        self._index = optional("bm25s").BM25()
        self._index.index([_words(record).split() for record in self.records], show_progress=False)

    def scores(self, query: list[Record]) -> Vectors:
        words = dict.fromkeys(word for record in query for word in _words(record).split())
        return np.asarray(self._index.get_scores(list(words)))


class Dense(_Ranked):
    def __init__(self, ledger: Ledger, embed: Embedder | None = None) -> None:
        super().__init__(ledger)
        texts = [_words(record) for record in self.records]
        self._vectors = embed(texts) if embed else _stored_vectors(texts)
        self._places = {record.id: place for place, record in enumerate(self.records)}

    def scores(self, query: list[Record]) -> Vectors:
        return np.asarray(self._vectors @ self._vectors[[self._places[q.id] for q in query]].mean(axis=0))


class Hybrid:
    def __init__(self, ledger: Ledger, embed: Embedder | None = None) -> None:
        self._parts = (Bm25(ledger), Dense(ledger, embed))

    def __call__(self, anchor: Anchor) -> list[Record]:
        fused: dict[Record, float] = defaultdict(float)
        for part in self._parts:
            for rank, record in enumerate(part.top(anchor, FUSION_DEPTH), 1):
                fused[record] += 1 / (FUSION_OFFSET + rank)
        return within_budget(sorted(fused, key=lambda record: -fused[record]))


def _stored_vectors(texts: list[str]) -> Vectors:
    """Each part is stored as it is done, so that an interrupted run resumes."""
    console = Console(stderr=True)
    starts = track(range(0, len(texts), PART), "Embedding the ledger, once", console=console, transient=True)
    return np.concatenate([_stored_part(texts[start : start + PART]) for start in starts], dtype=np.float32)


def _stored_part(texts: list[str]) -> Vectors:
    def write(folder: Path) -> None:
        np.save(
            folder / "vectors.npy", np.array(list(_model().embed(texts, batch_size=16)), dtype=np.float16)
        )

    name = "vectors-" + hashlib.sha256("\n".join([MODEL, MODEL_FILE, *texts]).encode()).hexdigest()[:16]
    return np.asarray(np.load(stored(name, write) / "vectors.npy"))


@cache
def _model() -> Any:
    embedding = optional("fastembed").TextEmbedding
    describe = optional("fastembed.common.model_description")
    source = describe.ModelSource(hf=MODEL)
    embedding.add_custom_model(MODEL, describe.PoolingType.MEAN, True, source, dim=384, model_file=MODEL_FILE)
    try:
        # ONNX Runtime does not read this variable itself.
        return embedding(MODEL, threads=int(os.environ.get("OMP_NUM_THREADS", 0)) or None)
    except ValueError as error:
        raise TieoutError(
            f"{MODEL} could not be downloaded ({error}). Go online once, or use bm25."
        ) from None
