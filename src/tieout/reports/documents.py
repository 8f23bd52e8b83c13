"""A binder as the review page offers it: an address for each document, and its text to search."""

import logging
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any, Final
from urllib.parse import quote

from tieout.engagements.evidence import Evidence

MOST_CHARACTERS: Final = 2_000_000
"""Of one document's text."""
_HARMLESS: Final = (".pdf", ".txt", ".csv", ".xlsx", ".xls", ".docx", ".doc", ".png", ".jpg", ".jpeg", ".tif")
_pdfium = threading.Lock()  # it is not safe in two threads, even on different files
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Documents:
    name: str
    """The same for the same binder, so that a link outlives the server that gave it."""
    folder: Path
    paths: list[str]
    evidence: Evidence | None = None
    """A field company's, whose documents are made as they are wanted."""
    made: dict[str, bytes] = field(default_factory=dict)
    """Those so far, by place."""

    def place(self, path: str) -> str:
        """Any other kind, such as a web page, is given a name under which no browser will run it."""
        harmless = PurePosixPath(path).suffix.lower() in _HARMLESS
        return f"documents/{self.name}/{path}{'' if harmless else '.txt'}"

    def link(self, path: str) -> str | None:
        place = self.place(path)
        return quote(place) if place in self.files or self.read(place) else None

    def read(self, place: str) -> bytes | None:
        if place in self.files:
            return self.files[place].read_bytes()
        path = place.removeprefix(f"documents/{self.name}/")
        if place not in self.made and self.evidence and (document := self.evidence.document(path)):
            self.made[place] = document
        return self.made.get(place)

    def on_request(self, paths: Iterable[str]) -> list[dict[str, Any]]:
        """Those of these that are on file, each with its text."""
        return [
            {"path": path, "link": self.link(path), "text": "\n".join(_pdf(document))}
            for path in paths
            if path not in self.paths and (document := self.read(self.place(path)))
        ]

    @cached_property
    def files(self) -> dict[str, Path]:
        """By place."""
        return {self.place(path): self.folder / path for path in self.paths}

    def listing(self) -> dict[str, Any]:
        files = [{"path": path, "link": self.link(path)} for path in self.paths]
        return {"files": files, "texts": f"texts/{self.name}"}

    @cached_property
    def texts(self) -> dict[str, Any]:
        found = {path: _text(self.folder / path) for path in self.paths}
        return {
            path: {"text": text[:MOST_CHARACTERS], "cut": len(text) > MOST_CHARACTERS}
            for path, text in found.items()
        }


def _text(file: Path) -> str:
    """Empty for a picture, a scan or a file that cannot be read, which still opens and is found by name."""
    read = {".pdf": _pdf, ".xlsx": _workbook, ".xls": _workbook, ".docx": _word}.get(
        file.suffix.lower(), _plain
    )
    try:
        return "\n".join(read(file)).replace("\r\n", "\n")
    except Exception as error:  # each library has its own ways to fail
        _log.warning("%s cannot be searched (%s).", file, type(error).__name__)
        return ""


def _plain(file: Path) -> Iterator[str]:
    with file.open("rb") as stream:
        start = stream.read(4 * MOST_CHARACTERS + 4)
    if start.startswith((b"\xff\xfe", b"\xfe\xff")):
        yield start.decode("utf-16", errors="replace")
    elif b"\0" not in start:
        yield start.decode("utf-8-sig", errors="replace")


def _pdf(file: Path | bytes) -> Iterator[str]:
    import pypdfium2

    with _pdfium, closing(pypdfium2.PdfDocument(file)) as document:
        for page in document:
            yield page.get_textpage().get_text_bounded()


def _workbook(file: Path) -> Iterator[str]:
    from python_calamine import CalamineWorkbook

    with CalamineWorkbook.from_path(file) as book:
        for name in book.sheet_names:
            yield f"[{name}]"
            for row in book.get_sheet_by_name(name).iter_rows():
                yield "\t".join(_cell(value) for value in row).rstrip("\t")


def _cell(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else " ".join(str(value).split())


def _word(file: Path) -> Iterator[str]:
    import docx
    from docx.table import Table

    for block in docx.Document(str(file)).iter_inner_content():
        if isinstance(block, Table):
            yield from ("\t".join(cell.text for cell in row.cells) for row in block.rows)
        else:
            yield block.text
