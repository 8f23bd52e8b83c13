"""Typed provenance graph retrieval, as the FinRCA paper describes it."""

from collections.abc import Iterator
from typing import NamedTuple

from tieout.finrca import records as r
from tieout.finrca.ledger import Ledger
from tieout.finrca.retrievers.budget import BUDGET
from tieout.finrca.trail import Anchor

MAX_HOPS = 3


class Relation(NamedTuple):
    """A table's column holds the key of a row in another table."""

    table: str
    column: str
    target: str


# With the payment-invoice shortcut, these are the 15 relations that are walked, both ways. The paper stores
# seven more, to vendors and employees, and never walks them. No relation joins a payment to its bank row.
RELATIONS = (
    Relation("invoices", "po_id", "purchase_orders"),
    Relation("invoice_lines", "invoice_id", "invoices"),
    Relation("po_lines", "po_id", "purchase_orders"),
    Relation("invoice_lines", "po_line_id", "po_lines"),
    Relation("payment_allocations", "payment_id", "payments"),
    Relation("payment_allocations", "invoice_id", "invoices"),
    Relation("approval_events", "invoice_id", "invoices"),
    *(
        Relation("gl_entries", "source_transaction_id", t)
        for t in ("invoices", "payments", "bank_transactions")
    ),
    *(
        Relation("audit_log", "entity_id", t)
        for t in ("invoices", "payments", "purchase_orders", "bank_transactions")
    ),
)


def joined(ledger: Ledger, record: r.Record, relations: tuple[Relation, ...]) -> Iterator[r.Record]:
    for table, column, target in relations:
        if record.table == table:
            yield from ledger.tables[target].get(getattr(record, column))
        if record.table == target:
            yield from ledger.tables[table].where(column, record.own_id)


def _shortcuts(ledger: Ledger, record: r.Record) -> list[r.Payment] | list[r.Invoice]:
    if isinstance(record, r.Invoice):
        return ledger.payments.get(
            *(a.payment_id for a in ledger.allocations.where("invoice_id", record.own_id))
        )
    if isinstance(record, r.Payment):
        return ledger.invoices.get(
            *(a.invoice_id for a in ledger.allocations.where("payment_id", record.own_id))
        )
    return []


class Path(NamedTuple):
    records: tuple[r.Record, ...]
    through_shortcut: bool = False

    @property
    def rank(self) -> tuple[int, str, list[str]]:
        end = self.records[-1]
        if isinstance(end, r.Approval | r.Event):
            tier = 3
        elif isinstance(end, r.JournalLine):
            tier = 0
        else:
            tier = 2 if self.through_shortcut else 1
        return tier, end.id, [record.id for record in self.records]


def _extensions(ledger: Ledger, path: Path) -> Iterator[Path]:
    end = path.records[-1]
    hops = len(path.records) - 1
    if hops == MAX_HOPS or (hops and isinstance(end, r.JournalLine | r.Approval | r.Event)):
        return
    steps = [(record, path.through_shortcut) for record in joined(ledger, end, RELATIONS)]
    for record, through_shortcut in steps + [(record, True) for record in _shortcuts(ledger, end)]:
        if record not in path.records:
            longer = Path((*path.records, record), through_shortcut)
            yield longer
            yield from _extensions(ledger, longer)


def tpgr(ledger: Ledger, anchor: Anchor) -> list[r.Record]:
    start = anchor.records(ledger)
    paths = [path for record in start for path in _extensions(ledger, Path((record,)))]
    chosen = dict.fromkeys(start[:BUDGET])
    for path in sorted(paths, key=lambda path: path.rank):
        new = dict.fromkeys(record for record in path.records if record not in chosen)
        if len(chosen) + len(new) <= BUDGET:
            chosen |= new
    return list(chosen)
