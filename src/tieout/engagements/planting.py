"""Run a user's schemes over a company's facts, and so learn what they add to it."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from tieout.binder.field.evidence.offers import offers
from tieout.binder.field.evidence.own import DOCUMENTS, document_row
from tieout.company.draws import Draw
from tieout.company.field.cases import Correction
from tieout.company.field.catalogue import KINDS, Kind
from tieout.company.field.chart import Account
from tieout.company.field.own import OwnEntry, OwnScheme
from tieout.engagements.database import Database
from tieout.engagements.engagement import Engagement
from tieout.engagements.scheme_file import Document, SchemeFile
from tieout.engagements.spec import Spec
from tieout.errors import InputError

Row = dict[str, Any]
_ACCOUNTS = {account.number: account for account in Account}
_MOST_CANDIDATES = 5_000


@dataclass
class Planted:
    schemes: list[OwnScheme] = field(default_factory=list)
    tables: dict[str, pa.Table] = field(default_factory=dict)
    """Each scheme's items, and the documents of all."""


def plant(spec: Spec, tables: Mapping[str, pa.Table]) -> Planted:
    """`tables` are the facts of the company without them."""
    planted, documents = Planted(), list[Row]()
    with tempfile.TemporaryDirectory(prefix="tieout-") as scratch:
        (facts := Path(scratch, "facts")).mkdir()
        for name, table in tables.items():
            pq.write_table(table, facts / f"{name}.parquet")
        for name, stated in spec.schemes.items():
            table = name.replace("-", "_")
            if table in (*tables, *KINDS, DOCUMENTS, "items"):
                raise InputError(f"schemes/{name}.yaml: tieout has a {table} of its own. Rename the file.")
            work = _Planting(name, stated, spec, Path(scratch))
            planted.schemes.append(work.scheme())
            planted.tables[table] = work.items
            documents += work.documents
    planted.tables[DOCUMENTS] = pa.Table.from_pylist(documents)
    return planted


class _Planting:
    def __init__(self, name: str, stated: SchemeFile, spec: Spec, folder: Path) -> None:
        self._name, self._stated, self._spec, self._folder = name, stated, spec, folder
        (file := folder / "facts" / "items.parquet").unlink(missing_ok=True)
        self.items = self._picked()
        pq.write_table(self.items, file)
        self._guilt = {row["reference"]: row["planted"] for row in self.items.to_pylist()}
        self.documents = [
            row for kind, each in stated.documents.items() for row in self._documents(kind, each)
        ]

    def _error(self, part: str, cause: str) -> InputError:
        return InputError(
            f"schemes/{self._name}.yaml, {part}, on {self._spec.industry}:{self._spec.seed}: {cause}"
        )

    def _rows(self, part: str, sql: str, needed: Sequence[str]) -> list[Row]:
        company = Engagement(
            f"{self._spec.industry}:{self._spec.seed}", self._folder, self._spec.industry, None, ""
        )
        with closing(Database(company)) as database:
            result = database.query(sql, f"schemes/{self._name}.yaml, {part}", _MOST_CANDIDATES)
        if missing := [name for name in needed if name not in result.columns]:
            raise self._error(part, f"the column {missing[0]} is missing. Select {', '.join(needed)}.")
        rows = [dict(zip(result.columns, row, strict=True)) for row in result.rows]
        for name in needed:
            if any(row[name] is None for row in rows):
                raise self._error(part, f"{name} is NULL in a row. Give it a value, or leave the row out.")
        rows = sorted(
            (row | {"reference": str(row["reference"])} for row in rows),
            key=lambda row: (row["reference"], repr(row)),
        )
        if part != "candidates" and (strange := [row for row in rows if row["reference"] not in self._guilt]):
            raise self._error(part, f"{strange[0]['reference']} is no candidate's reference.")
        return rows

    def _picked(self) -> pa.Table:
        rows, pick = self._rows("candidates", self._stated.candidates, ["reference"]), self._stated.pick
        references = [row["reference"] for row in rows]
        if len(set(references)) < len(references):
            raise self._error("candidates", "a reference is there twice. Select one row for each.")
        if len(rows) < pick.planted + pick.look_alikes:
            raise self._error(
                "candidates", f"there are {len(rows)}, and `pick` needs {pick.planted + pick.look_alikes}."
            )
        if any(reference.startswith("JE-") for reference in references) and self._stated.entries:
            raise self._error(
                "candidates", "manual entries are renumbered once yours join them. Pick something else."
            )
        picked = Draw(self._spec.seed, f"own/{self._name}").shuffled(references)[
            : pick.planted + pick.look_alikes
        ]
        planted = picked[: pick.planted]
        return pa.Table.from_pylist(
            [
                row | {"picked": r in picked, "planted": r in planted}
                for row, r in zip(rows, references, strict=True)
            ]
        )

    def scheme(self) -> OwnScheme:
        stated, entries = self._stated, tuple(self._entries())
        corrections = [
            (each.reference, Correction(each.credit, each.debit, each.amount))
            for each in entries
            if self._guilt[each.reference]
        ]
        if stated.corrections:
            rows = self._rows("corrections", stated.corrections, ["reference", "debit", "credit", "amount"])
            corrections = [(row["reference"], self._posting("corrections", row)) for row in rows]
        if {reference for reference, _ in corrections} != {
            r for r, planted in self._guilt.items() if planted
        }:
            part = "corrections" if stated.corrections else "entries"
            raise self._error(part, "each planted item needs a row, and only those are corrected.")
        kind = Kind(
            name=self._name,
            cycle=stated.cycle,
            nature=stated.nature,
            debit=corrections[0][1].debit,
            credit=corrections[0][1].credit,
            story=stated.story,
            footprint=stated.footprint,
            settled_by=stated.settled_by,
            look_alikes="",
        )
        papers = [(row["kind"], row["reference"]) for row in self.documents if self._guilt[row["reference"]]]
        if not papers:
            raise self._error("documents", "no planted item has a document, so nothing could establish it.")
        return OwnScheme(kind, entries, tuple(corrections), tuple(papers))

    def _entries(self) -> Iterator[OwnEntry]:
        needed = ["reference", "date", "debit", "credit", "amount", "memo"]
        terms = pq.read_table(self._folder / "facts" / "engagement.parquet").to_pylist()[0]
        for row in self._rows("entries", self._stated.entries, needed) if self._stated.entries else ():
            day = row["date"].date() if isinstance(row["date"], datetime) else row["date"]
            if not isinstance(day, date) or not terms["year_start"] <= day <= terms["year_end"]:
                raise self._error(
                    "entries", f"{day} is no date from {terms['year_start']} to {terms['year_end']}."
                )
            words = (
                str(row["memo"]),
                str(row.get("party") or ""),
                str(row.get("support") or "The preparer's note"),
            )
            yield OwnEntry(row["reference"], day, *self._posting("entries", row), *words)

    def _posting(self, part: str, row: Row) -> Correction:
        for side in ("debit", "credit"):
            if str(row[side]).partition(" ")[0] not in _ACCOUNTS:
                raise self._error(part, f"{row[side]} is no account. The table trial_balance lists them.")
        if not isinstance(row["amount"], int | float | Decimal) or not 0.005 <= row["amount"] < 1e10:
            raise self._error(
                part, f"the amount of {row['reference']} is {row['amount']}. Give dollars above 0."
            )
        debit, credit = (_ACCOUNTS[str(row[side]).partition(" ")[0]] for side in ("debit", "credit"))
        return Correction(debit, credit, round(row["amount"] * 100))

    def _documents(self, kind: str, stated: Document) -> Iterator[Row]:
        part, is_new = f"documents, {kind}", kind not in offers(self._spec.industry)
        if is_new != bool(stated.title) or is_new != bool(stated.what):
            cure = "Give its title and what." if is_new else "Give only its fields."
            raise self._error(part, f"this is {'a new kind' if is_new else 'one of ours'}. {cure}")
        rows = self._rows(part, stated.fields, ["reference", "issuer", "dated"] if is_new else ["reference"])
        references = [row["reference"] for row in rows]
        if len(set(references)) < len(rows) or (is_new and len(rows) < len(self._guilt)):
            raise self._error(
                part, "select one row for each candidate, or which can be had would give it away."
            )
        for row in rows:
            try:
                yield document_row(kind, stated.title or "", stated.what or "", stated.hours, row)
            except ValueError as cause:
                raise self._error(part, str(cause)) from None
