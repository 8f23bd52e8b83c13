"""Workbooks, CSV files and Word documents."""

import csv
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from . import figures
from .reading import Field, Heading, Listing, Part, Reading, prose

Grid = list[list[str]]


def read_csv(file: Path, path: str) -> Reading:
    with file.open(encoding="utf-8-sig", newline="") as lines:
        grid = [[cell.removeprefix("'") for cell in row] for row in csv.reader(lines)]
    return _export(path, {"": grid})


def read_workbook(file: Path, path: str) -> Reading:
    from python_calamine import CalamineWorkbook

    with CalamineWorkbook.from_path(file) as book:
        sheets = {
            name: [[text(cell) for cell in row] for row in book.get_sheet_by_name(name).to_python()]
            for name in book.sheet_names
        }
    return _export(path, sheets)


def text(cell: object) -> str:
    """A spreadsheet's value, with no trace of binary fractions."""
    if isinstance(cell, float):
        return f"{cell:.10f}".rstrip("0").rstrip(".") if abs(cell) < 1e-4 else f"{cell:.15g}"
    return "" if cell is None else str(cell)


def _export(path: str, sheets: dict[str, Grid]) -> Reading:
    """Each sheet has title rows, and then blocks with a blank row between them."""
    parts: list[Part] = []
    for name, grid in sheets.items():
        titles, *blocks = [list(rows) for filled, rows in groupby(grid, any) if filled]
        issuer, title, printed = (row[0] for row in titles[:3])
        if name and (len(sheets) > 1 or name[:8] != title[:8]):
            parts.append(Heading(name))
        for block in blocks:
            _block(block, parts)
    return Reading(path, issuer, title, figures.day(printed), parts)


def _block(rows: Grid, parts: list[Part]) -> None:
    first = rows[0]
    if first[0].endswith(":") and any(any(row[1:]) for row in rows):
        for row in rows:
            parts += _field(row[0], [cell for cell in row[1:] if cell])
    elif len(rows) > 1 and (any(first[1:]) or any(rows[1][1:])):
        if not any(first[1:]):
            parts.append(Heading(first[0]))
            rows = rows[1:]
        _table(rows, parts)
    elif len(rows) == 1 and _is_heading(first[0], parts):
        parts.append(Heading(first[0]))
    else:
        parts += [prose(row[0]) for row in rows]


def _is_heading(line: str, parts: list[Part]) -> bool:
    """A line that is no sentence, bullet, stamp, signature or signer's name."""
    signed = parts and isinstance(parts[-1], str) and parts[-1].startswith("/s/")
    return not (signed or line.startswith(("•", "***", "/s/")) or line.endswith((".", ":", ",", "?", "!")))


def _field(label: str, lines: list[str]) -> Iterator[Field]:
    label = label.removesuffix(":")
    yield Field(label, lines[0] if lines else "")
    if lines[1:]:
        yield Field(f"{label} address", ", ".join(lines[1:]))


def _table(rows: Grid, parts: list[Part]) -> None:
    title = parts[-1].text if parts and isinstance(parts[-1], Heading) else ""
    table = Listing(title, [name for name in rows[0] if name])
    for row in rows[1:]:
        table.take(row)
    parts.append(table)


def read_word(file: Path, path: str) -> Reading:
    import docx
    from docx.table import Table

    document = docx.Document(str(file))
    parts: list[Part] = []
    for item in list(document.iter_inner_content())[2:]:
        if isinstance(item, Table):
            _table([[cell.text for cell in row.cells] for row in item.rows], parts)
        elif item.style is not None and item.style.name == "Heading 1":
            parts.append(Heading(item.text))
        elif ":\t" in item.text:
            label, _, value = item.text.partition(":\t")
            parts += _field(label, value.split("\n"))
        elif item.text:
            parts.append(prose(item.text))
    title, dateline = document.paragraphs[:2]
    issuer = document.sections[0].header.paragraphs[0].runs[0].text
    return Reading(path, issuer, title.text, figures.day(dateline.text), parts)
