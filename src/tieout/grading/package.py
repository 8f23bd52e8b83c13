"""The zip archive of XML parts that an .xlsx file is, read within the limits."""

import posixpath
import zipfile
from collections.abc import Callable, Iterator
from xml.parsers import expat

from tieout.grading import limits
from tieout.grading.limits import Unreadable

Attributes = dict[str, str]


class Package:
    """It keeps a running count of bytes, tags and cells."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.parts = {part.filename.replace("\\", "/").lower(): part for part in archive.infolist()}
        self.bytes = self.tags = self.cells = 0
        self._check_size(sum(part.file_size for part in archive.infolist()))

    def _check_size(self, size: int) -> None:
        if size > limits.MAX_UNPACKED_BYTES:
            limit = limits.MAX_UNPACKED_BYTES >> 20
            raise Unreadable(f"The workbook unpacks to over the limit of {limit} MB. Remove pasted data.")

    def count_cells(self, more: int) -> None:
        self.cells += more
        if self.cells > limits.MAX_CELLS or self.tags > limits.MAX_TAGS:
            raise Unreadable(
                f"The workbook is over the limit of {limits.MAX_CELLS:,} cells or {limits.MAX_TAGS:,} tags. "
                "Remove pasted data and unused formatting."
            )

    def unpack(self, name: str) -> bytes:
        part = self.parts[name.lower()]
        with self.archive.open(part) as stream:
            xml = stream.read(part.file_size)  # a bare read() would inflate past a false size
        self.bytes += len(xml)
        self.tags += xml.count(b"<") + xml.count(b"/>")
        self._check_size(self.bytes)
        self.count_cells(0)
        return xml

    def parse(
        self,
        xml: bytes,
        start: Callable[[str, Attributes], None],
        end: Callable[[str], None],
        text: list[str],
    ) -> None:
        """Stream a part to the handlers, which get tags with no prefix. Its text gathers in `text`."""
        parser = expat.ParserCreate()
        parser.buffer_text = True

        def root(tag: str, attributes: Attributes) -> None:
            start(tag.rpartition(":")[2], attributes)
            if ":" in tag:
                parser.StartElementHandler = lambda tag, found: start(tag.rpartition(":")[2], found)
                parser.EndElementHandler = lambda tag: end(tag.rpartition(":")[2])
            else:
                parser.StartElementHandler, parser.EndElementHandler = start, end

        def refuse(*_: object) -> None:
            raise ValueError("it declares a document type")

        parser.StartElementHandler = root
        parser.StartDoctypeDeclHandler = refuse
        parser.CharacterDataHandler = text.append
        try:
            parser.Parse(xml, True)
        finally:
            parser.StartElementHandler = parser.EndElementHandler = None  # else a cycle keeps the cells alive

    def elements(self, name: str, *tags: str) -> list[tuple[str, Attributes, str]]:
        """A small part's elements with these tags, each with its text, in the order in which they close."""
        found: list[tuple[str, Attributes, str]] = []
        opened: list[Attributes] = []
        text: list[str] = []

        def start(tag: str, attributes: Attributes) -> None:
            if tag in tags:
                text.clear()
                opened.append(attributes)

        def end(tag: str) -> None:
            if tag in tags:
                found.append((tag, opened.pop(), "".join(text)))
                text.clear()
                if len(found) > limits.MAX_CELLS // 2:
                    raise ValueError(f"{name} is too long")

        self.parse(self.unpack(name), start, end, text)
        return found

    def related(self, name: str) -> Iterator[tuple[str, str, str]]:
        """The id, kind and name of each part that this one links to inside the package."""
        folder, file = posixpath.split(name)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        if listing.lower() in self.parts:
            for _, link, _ in self.elements(listing, "Relationship"):
                target = posixpath.normpath(posixpath.join("/", folder, link["Target"])).lstrip("/")
                if link.get("TargetMode") != "External" and target.lower() in self.parts:
                    yield link["Id"], link["Type"].rpartition("/")[2], target
