"""Retrievers behind one interface. Each is built on a ledger and asked with an anchor; none sees a case."""

from collections.abc import Callable
from functools import partial

from tieout.errors import InputError
from tieout.finrca.ledger import Ledger
from tieout.finrca.records import Record
from tieout.finrca.retrievers.keyed import direct, provenance, relational
from tieout.finrca.retrievers.text import Bm25, Dense, Hybrid
from tieout.finrca.retrievers.tpgr import tpgr
from tieout.finrca.trail import Anchor

__all__ = ["RETRIEVERS", "Retriever", "retriever_named"]

Retriever = Callable[[Anchor], list[Record]]

RETRIEVERS: dict[str, Callable[[Ledger], Retriever]] = {
    "dense": Dense,
    "bm25": Bm25,
    "hybrid": Hybrid,
    "direct": lambda ledger: partial(direct, ledger),
    "relational": lambda ledger: partial(relational, ledger),
    "tpgr": lambda ledger: partial(tpgr, ledger),
    "provenance": lambda ledger: partial(provenance, ledger),
}


def retriever_named(name: str) -> Callable[[Ledger], Retriever]:
    if name not in RETRIEVERS:
        raise InputError(f"There is no retriever {name!r}. Choose from {', '.join(RETRIEVERS)}.")
    return RETRIEVERS[name]
