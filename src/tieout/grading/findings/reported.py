"""The findings as the preparer reported them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import fsum

from tieout.grading.citations import MOST_FILES, Citation
from tieout.grading.columns import as_text
from tieout.grading.extraction import Extract
from tieout.grading.guide import FoundRow
from tieout.grading.identity import Ids
from tieout.grading.key import Findings, Key
from tieout.grading.workbook import Fault

FINDING, PARTY, AMOUNT, INCOME = "Finding", "Party", "Amount", "Effect on income"
ACCOUNT, EVIDENCE, REFERENCE, POSTING = "Account", "Evidence", "Reference", "Debit (credit)"


@dataclass(eq=False)
class Finding:
    name: str
    row: FoundRow
    amount: float
    income: float | None
    """None where it cannot be read."""
    parties: set[str]
    account: str
    cited: frozenset[str]
    items: dict[str, float] = field(default_factory=dict)
    """What it holds each transaction to misstate. They add up to its amount, or to less in an estimate."""


def rows_of(found: Extract, table: str | None) -> list[FoundRow]:
    return found.tables[table].rows if table in found.tables else []


def figure(row: FoundRow, header: str) -> float | None:
    typed = row.cells[header].typed if header in row.cells else None
    return float(typed) if isinstance(typed, float | int) else None


def label(row: FoundRow, header: str) -> str:
    """An id in its normal form."""
    return str(row.cells[header].typed or "") if header in row.cells else ""


def written(row: FoundRow, header: str) -> str:
    return as_text(row.cells[header].value).strip()[:200] if header in row.cells else ""


def uncomputed(found: Extract, *tables: str | None) -> Iterator[str]:
    """The formulas that we failed to compute, which are never held against the preparer."""
    for table in filter(None, tables):
        for cell in (cell for row in rows_of(found, table) for cell in row.cells.values()):
            if isinstance(cell.value, Fault) and cell.value.ours:
                yield f"{found.tables[table].sheet}!{cell.address}: {cell.value.explain()}."


def reported(found: Extract, table: str, stated: Findings, key: Key) -> list[Finding]:
    known = (each for s in stated.schemes for each in (*s.items, *s.aliases, *s.near, s.party) if each)
    ids = Ids(known, key.rules.wordings.id_labels)
    listed: dict[str, list[tuple[str, float | None]]] = {}
    for row in rows_of(found, stated.transactions):
        line = ids.identify(written(row, REFERENCE)), figure(row, AMOUNT)
        listed.setdefault(label(row, FINDING), []).append(line)
    # A finding may run over several rows, each with its amount repeated.
    rows = {(label(row, FINDING), figure(row, AMOUNT)): row for row in reversed(rows_of(found, table))}
    ordered = sorted(rows.values(), key=lambda row: row.number)
    return [_finding(row, listed.pop(label(row, FINDING), []), ids) for row in ordered]


def _finding(row: FoundRow, lines: list[tuple[str, float | None]], ids: Ids) -> Finding:
    given = [abs(amount) for _, amount in lines if amount is not None]
    whole = figure(row, AMOUNT)
    # No correction moves income by more than its amount, so a small amount cannot hide a large effect.
    amount = max(fsum(given) if whole is None else abs(whole), abs(figure(row, INCOME) or 0))
    usual = fsum(given) / len(given) if given else amount / max(1, len(lines))
    items: dict[str, float] = {}
    for reference, own in lines:
        items[reference] = items.get(reference, 0) + (usual if own is None else abs(own))
    total = fsum(items.values())
    scale = amount / total if total > amount else 1
    citation = row.cells[EVIDENCE].typed if EVIDENCE in row.cells else None
    plain = isinstance(citation, Citation) and len(citation.files) + len(citation.unknown) <= MOST_FILES
    return Finding(
        name=written(row, FINDING) or f"Row {row.number}",
        row=row,
        amount=amount,
        income=figure(row, INCOME),
        parties={ids.identify(word) for word in re.findall(r"[A-Za-z]+-?\d+", written(row, PARTY))},
        account=label(row, ACCOUNT),
        cited=citation.files if isinstance(citation, Citation) and plain else frozenset(),
        items={reference: own * scale for reference, own in items.items()},
    )
