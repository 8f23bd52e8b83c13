"""The documents of users' own schemes: new kinds, and changes to what ours say."""

import json
from collections.abc import Mapping
from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal
from typing import Any, Final

import pyarrow as pa

from tieout.binder.field.evidence.records import Records
from tieout.binder.field.statement import Statement
from tieout.binder.paper import Number, Value
from tieout.errors import InputError

DOCUMENTS: Final = "own_documents"
"""The fact table, which a company has only with such a scheme."""
_LONGEST, _MOST_FIELDS = 400, 30


def document_row(kind: str, title: str, what: str, hours: float, row: Mapping[str, Any]) -> dict[str, Any]:
    """From a row of the user's SQL. A decimal is money, as it is in the facts."""
    fields = {label: _tagged(label, value) for label, value in row.items() if label != "reference"}
    if title and fields["dated"][0] != "date":
        raise ValueError(f"dated is {row['dated']!r}. Give a date.")
    if len(fields) > _MOST_FIELDS:
        raise ValueError(f"a document has at most {_MOST_FIELDS} fields.")
    stated = {"title": title, "what": what, "hours": float(hours), "fields": json.dumps(fields)}
    return {"kind": kind, "reference": row["reference"], **stated}


def _tagged(label: str, value: object) -> tuple[str, Any]:
    match value:
        case None:
            raise ValueError(f"{label} is NULL for an item. An empty field is a tell: give it a value.")
        case bool():
            return "text", "Yes" if value else "No"
        case Decimal():
            return "money", round(value * 100)
        case int() | float():
            return "number", value
        case date():
            return "date", (value.date() if isinstance(value, datetime) else value).isoformat()
    if len(str(value)) > _LONGEST:
        raise ValueError(f"{label} is longer than {_LONGEST} characters.")
    return "text", str(value)


def _value(tag: str, value: Any) -> Value:
    if tag == "number":
        return Number(value, 2 * isinstance(value, float))
    return date.fromisoformat(value) if tag == "date" else value


class OwnDocuments:
    def __init__(self, table: pa.Table | None) -> None:
        self.rows = {(row["kind"], row["reference"]): row for row in (table.to_pylist() if table else [])}
        self.new_kinds = {row["kind"]: row for row in self.rows.values() if row["title"]}

    def _fields(self, kind: str, reference: str) -> dict[str, Any]:
        stated = json.loads(self.rows[kind, reference]["fields"])
        return {label: _value(*tagged) for label, tagged in stated.items()}

    def statement(self, records: Records, kind: str, reference: str) -> Statement:
        facts = self._fields(kind, reference)
        issuer, dated = str(facts.pop("issuer")), facts.pop("dated")
        title = self.new_kinds[kind]["title"]
        return Statement(
            title=title, issuer=records.named(issuer), to=records.client, dated=dated, facts=facts
        )

    def amended(self, statement: Statement | None, kind: str, reference: str) -> Statement | None:
        if statement is None or (kind, reference) not in self.rows:
            return statement
        facts = self._fields(kind, reference)
        if strange := [label for label in facts if label not in statement.facts]:
            raise InputError(
                f"A {kind} has no {strange[0]!r}, and one that did would stand out. It has: "
                f"{', '.join(statement.facts)}."
            )
        return replace(statement, facts={**statement.facts, **facts})
