"""The evidence of one company: which references are valid, and what each document says."""

import csv
from collections.abc import Callable, Container
from pathlib import Path

import pyarrow as pa

from tieout.binder.field.evidence.offers import BANK, Offer, Source, offers
from tieout.binder.field.evidence.own import DOCUMENTS, OwnDocuments
from tieout.binder.field.evidence.records import Records
from tieout.binder.field.statement import Statement


class Archive:
    def __init__(self, binder: Path, table: Callable[[str], pa.Table], tables: Container[str]) -> None:
        self._binder, self._records = binder, Records(table)
        self._listed: dict[Source, frozenset[str]] = {}
        self.own = OwnDocuments(table(DOCUMENTS) if DOCUMENTS in tables else None)
        self.offers = offers(self._records.terms.industry) | {
            kind: self._own_offer(kind) for kind in self.own.new_kinds
        }

    def _own_offer(self, kind: str) -> Offer:
        row = self.own.new_kinds[kind]
        return Offer(
            lambda records, at: self.own.statement(records, kind, at),
            row["hours"],
            row["what"],
            (),
            own_kind=kind,
        )

    def references(self, kind: str) -> frozenset[str]:
        """Read from the free binder itself, so that a refusal can tell nothing that the binder does not."""
        if self.offers[kind].own_kind:
            return frozenset(reference for own, reference in self.own.rows if own == kind)
        sources = self.offers[kind].sources
        return frozenset().union(*map(self._column, sources)) if sources else frozenset([BANK])

    def statement(self, kind: str, reference: str) -> Statement | None:
        """For a valid reference. None where nothing is on file."""
        offer = self.offers[kind]
        statement = offer.statement(self._records, reference)
        return statement if offer.own_kind else self.own.amended(statement, kind, reference)

    def pdf(self, statement: Statement) -> bytes:
        return statement.pdf(self._records.terms.seed)

    def _column(self, source: Source) -> frozenset[str]:
        if source not in self._listed:
            with (self._binder / "client" / f"{source.export}.csv").open(
                encoding="utf-8", newline=""
            ) as file:
                header, *rows = csv.reader(file)
            if source.where:
                at, wanted = header.index(source.where[0]), source.where[1]
                rows = [row for row in rows if row[at] == wanted]
            at = header.index(source.column)
            self._listed[source] = frozenset(row[at] for row in rows)
        return self._listed[source]
