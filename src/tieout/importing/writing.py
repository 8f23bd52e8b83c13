"""The YAML of an imported task and its rubric."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

import yaml

from tieout.importing.kinds import Kind
from tieout.importing.tables import Found

_INSTRUCTIONS = (
    "Complete the firm's workpaper from the documents in the binder, as the workpaper itself directs. "
    "Leave its wording and its formulas as they are."
)


def _flow(value: object) -> str:
    return yaml.safe_dump([value], default_flow_style=True, sort_keys=False, allow_unicode=True, width=10**6)[
        1:-2
    ]


def named(tables: Sequence[Found]) -> dict[str, Found]:
    """By an id of its own. Titles are made to differ too."""
    found: dict[str, Found] = {}
    for table in tables:
        stem = re.sub(r"[^a-z0-9]+", "-", table.title.lower()).strip("-")[:40].strip("-") or "table"
        count = next(n for n in range(1, len(tables) + 2) if (stem if n == 1 else f"{stem}-{n}") not in found)
        table.title += f" ({count})" * (count > 1)
        found[stem if count == 1 else f"{stem}-{count}"] = table
    return found


def spans(numbers: Sequence[int]) -> str:
    """As `9-13, 16`."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def task(name: str, title: str, tables: dict[str, Found]) -> Iterator[str]:
    yield from (f"title: {_flow(title)}", f"engagements: {_flow([name])}", f"template: {name}.xlsx")
    yield f"instructions: {_flow(_INSTRUCTIONS)}"
    yield "sheets:"
    for sheet, own in groupby(tables.items(), lambda pair: pair[1].sheet):
        yield from (f"  - name: {_flow(sheet)}", "    tables:")
        for table_id, table in own:
            yield from (f"      - id: {_flow(table_id)}", f"        title: {_flow(table.title)}")
            if table.key:
                yield from (f"        rows: '{spans(table.rows)}'", f"        key: {_flow(table.key)}")
            yield from ["        closed: true"] * table.given + ["        rows_add_up: true"] * table.adds_up
            yield "        columns:"
            yield from (
                f"          {_flow(h)}: {_flow(_column(*column))}" for h, column in table.columns.items()
            )


def _column(at: str, kind: Kind) -> dict[str, object]:
    typed: dict[str, object] = {"choice": kind.choices} if kind.choices else {"type": kind.type}
    return {"at": at} | typed | ({"tolerance": float(f"{kind.tolerance:.8f}")} if kind.tolerance else {})


def rubric(tables: dict[str, Found], source: str) -> Iterator[str]:
    yield f"imported_from: '{source}'  # the completed workbook, which `tieout check --completed` knows again"
    yield "checks:"
    for table_id, table in tables.items():
        yield from (f"  - id: {_flow(table_id)}", f"    table: {_flow(table_id)}")
        yield "    says: It agrees with the completed workpaper."
        yield "    by_column: true"
        yield from ["    rows: exactly"] * (bool(table.key) and not table.given)
        yield "    expect:"
        yield from (f"      - {_flow(row)}" for row in table.answers)
