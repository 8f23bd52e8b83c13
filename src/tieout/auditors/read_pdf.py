"""A PDF, read as the eye reads one: by where each piece of text stands, and how large and bold it is."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from . import figures
from .reading import Field, Heading, Listing, Part, Reading, StampedText

FOOTER = 45
NAME, TITLE, STAMP, HEADING, FIELD, ADDRESS = 17, 14, 12, 11, 9.5, 9
TABLE = 0
"""Stands for any type smaller than an address."""


@dataclass(frozen=True)
class _Run:
    text: str
    page: int
    left: float
    right: float
    y: float
    size: float
    bold: bool

    def follows(self, above: "_Run") -> bool:
        """Whether this is the next line of the same paragraph or cell."""
        return self.page == above.page and 0 < above.y - self.y < self.size * 1.4


def read_pdf(file: Path, path: str) -> Reading:
    runs = list(_runs(file))
    issuer = next(run.text for run in runs if run.size == NAME)
    title = [run for run in runs if run.size == TITLE]
    dateline, *body = runs[runs.index(title[-1]) + 1 :]
    parts: list[Part] = []
    for size, group in groupby(body, lambda run: run.size if run.size >= ADDRESS else TABLE):
        alike = list(group)
        if size == TABLE:
            _tables(alike, parts)
        elif size == FIELD:
            parts += _fields(alike)
        elif size == ADDRESS and isinstance(addressee := parts[-1], Field):
            parts.append(Field(f"{addressee.label} address", ", ".join(run.text for run in alike)))
        else:
            for text in map(_joined, _paragraphs(alike)):
                parts.append(
                    Heading(text) if size == HEADING else StampedText(text) if size == STAMP else text
                )
    return Reading(path, issuer, _joined(title), figures.day(dateline.text), parts)


def _runs(file: Path) -> Iterator[_Run]:
    size, font, letters = ctypes.c_float(), ctypes.create_string_buffer(64), (ctypes.c_ushort * 4096)()
    with pdfium.PdfDocument(file) as document:
        for number, page in enumerate(document):
            text_page = page.get_textpage()
            for item in page.get_objects(filter=[raw.FPDF_PAGEOBJ_TEXT]):
                y = item.get_matrix().f
                if y < FOOTER:
                    continue
                length = raw.FPDFTextObj_GetText(item, text_page, letters, ctypes.sizeof(letters))
                # PDFium marks a hyphen that ends a line as if it broke a word.
                text = ctypes.string_at(letters, max(length - 2, 0)).decode("utf-16-le").replace("\x02", "-")
                raw.FPDFTextObj_GetFontSize(item, size)
                raw.FPDFFont_GetBaseFontName(raw.FPDFTextObj_GetFont(item), font, len(font))
                left, _, right, _ = item.get_bounds()
                if text.strip():
                    yield _Run(text.strip(), number, left, right, y, size.value, b"Bold" in font.value)


def _joined(runs: list[_Run]) -> str:
    return " ".join(run.text for run in runs)


def _paragraphs(runs: list[_Run]) -> list[list[_Run]]:
    paragraphs: list[list[_Run]] = []
    for run in runs:
        if paragraphs and run.follows(paragraphs[-1][-1]):
            paragraphs[-1].append(run)
        else:
            paragraphs.append([run])
    return paragraphs


def _fields(runs: list[_Run]) -> Iterator[Field]:
    """A bold label ends in a colon, and its value is the plain text after it."""
    label: list[_Run] = []
    value: list[_Run] = []
    for run in runs:
        if run.bold and label and label[-1].text.endswith(":"):
            yield Field(_joined(label)[:-1], _joined(value))
            label, value = [], []
        (label if run.bold else value).append(run)
    yield Field(_joined(label)[:-1], _joined(value))


def _tables(runs: list[_Run], parts: list[Part]) -> None:
    """Add the tables that these runs make, with no other text between them."""
    lines = [list(cells) for _, cells in groupby(_paragraphs(runs), lambda cell: (cell[0].page, cell[0].y))]
    table, header, above = Listing("", []), lines[0], None
    for cells in lines:
        first, texts = cells[0][0], [_joined(cell) for cell in cells]
        new_page = above is None or above.page != first.page
        if new_page or (above is not None and above.y - first.y > 2 * first.size + 10):
            header = cells
            if not new_page or texts != table.columns or table.total.cells:
                title = parts[-1].text if parts and isinstance(parts[-1], Heading) else ""
                table = Listing(title, texts)
                parts.append(table)
        else:
            row = [""] * len(header)
            for cell, text in zip(cells, texts, strict=True):
                row[_column(cell[0], header)] = text
            table.take(row)
        above = min((cell[-1] for cell in cells), key=lambda run: run.y)


def _column(run: _Run, header: list[list[_Run]]) -> int:
    """Text lines up with its header on the left, and figures on the right."""
    offsets = [min(abs(run.left - cell[0].left), abs(run.right - cell[0].right)) for cell in header]
    # A group's heading starts in the first column and may end anywhere.
    return 0 if abs(run.left - header[0][0].left) < 2 else offsets.index(min(offsets))
