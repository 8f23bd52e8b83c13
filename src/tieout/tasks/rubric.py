"""Run a rubric's queries, and so compute the key."""

import re
from collections.abc import Mapping
from typing import Any

from tieout import grading
from tieout.engagements.database import Database
from tieout.errors import InputError
from tieout.grading import ExpectedRow
from tieout.tasks import findings, model
from tieout.tasks.rows import expected_rows
from tieout.tasks.wording import render
from tieout.yamlfile import suggestion


def compute(
    stated: model.Check, tables: Mapping[str, grading.Table], database: Database, variables: Mapping[str, Any]
) -> tuple[grading.Check, list[ExpectedRow]]:
    """The check, and the planted figures that must not meet it."""
    where = f"{stated.file}, check {stated.id}"
    if stated.table not in tables:
        raise InputError(
            f"{where}: the task has no table {stated.table!r}. {suggestion(stated.table, [*tables])}"
        )
    table = tables[stated.table]
    if stated.rows and not table.key:
        raise InputError(f"{where}: {table.id} is a form, so it has no rows to count. Remove `rows`.")

    headers = [column.header for column in table.columns]
    for label in stated.follows:
        if table.key or label not in headers:
            raise InputError(f"{where}: {table.id} is no form with {label!r}. {suggestion(label, headers)}")

    def rows(given: model.Rows | None, part: str, trap: grading.key.Trap | None = None) -> list[ExpectedRow]:
        return [] if given is None else expected_rows(given, table, database, f"{where}, {part}", trap)

    check = grading.Check(
        id=stated.id,
        says=render(stated.says, variables, f"{where}, says"),
        table=table.id,
        expect=None if stated.expect is None else rows(stated.expect, "expect", stated.trap),
        any_of=[rows(answer, f"any_of {n}", stated.trap) for n, answer in enumerate(stated.any_of, 1)],
        rows=stated.rows,
        optional=rows(stated.optional, "optional"),
        judge=stated.judge and render(stated.judge, variables, f"{where}, judge"),
        findings=stated.findings and findings.compute(stated, stated.findings, tables, database, variables),
        follows={h: render(text, variables, f"{where}, follows {h}") for h, text in stated.follows.items()},
        evidence=_evidence(stated.evidence, database, f"{where}, evidence"),
        procedure=stated.procedure,
        trap=stated.trap,
    )
    return check, rows(stated.planted, "planted")


def by_column(check: grading.Check, table: grading.Table) -> list[grading.Check]:
    """So that partial credit says how much is right. The first also counts the rows."""
    expected, checks = check.expect or [], list[grading.Check]()
    for column in table.columns:
        header = column.header
        rows = [
            row.model_copy(
                update={"values": {h: v for h, v in row.values.items() if h in (*table.key, header)}}
            )
            for row in expected
            if header in row.values or (check.rows and not checks)
        ]
        if header not in table.key and any(header in row.values for row in rows):
            name = re.sub(r"[^a-z0-9]+", "-", header.lower()).strip("-")[:40]
            taken = not name or any(each.id == f"{check.id}-{name}" for each in checks)
            own = {
                "id": f"{check.id}-{len(checks) + 1 if taken else name}",
                "says": f"{header}: {check.says}",
                "expect": rows,
            }
            checks.append(check.model_copy(update=own | ({"rows": None, "optional": []} if checks else {})))
    return checks or [check]


def _evidence(stated: str | list[str] | None, database: Database, where: str) -> list[str]:
    """Every path in the result, in whichever column or list. NULL stands for a document that is absent."""
    cells = (
        [c for row in database.query(stated, where).rows for c in row] if isinstance(stated, str) else stated
    )
    paths = [path for cell in cells or [] for path in (cell if isinstance(cell, list) else [cell])]
    return sorted({str(path) for path in paths if path})
