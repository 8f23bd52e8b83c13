"""A draft as a PDF, on its issuer's letterhead."""

from reportlab.lib.pagesizes import LETTER
from reportlab.pdfgen.canvas import Canvas

from tieout.binder.draft import Draft
from tieout.binder.pages import GRAY, INK, MARGIN, WHITE, Font, Pages, tint
from tieout.binder.paper import Bullets, Fields, Heading, InkStamp, Sheet, Signature, Table, To
from tieout.binder.pdf_table import PrintedTable
from tieout.english import long_date

# Each part of a paper has its own size of type, which is how a reader tells them apart.
NAME, TITLE, SIGNATURE, STAMP, HEADING, PROSE, FIELD, ADDRESS = 17, 14, 13, 12, 11, 10, 9.5, 9
LEADING = 13.5
STAMP_INK = "#B3261E"


def pdf(draft: Draft) -> bytes:
    return _Typesetter(draft).set()


class _Typesetter:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.style = draft, draft.style
        self.regular, self.bold = (
            ("Times-Roman", "Times-Bold") if self.style.serif else ("Helvetica", "Helvetica-Bold")
        )
        self.tables = {
            index: PrintedTable(block, self.style, self.regular, self.bold)
            for index, block in enumerate(draft.blocks)
            if isinstance(block, Table)
        }
        self.pages = Pages(any(table.size(LETTER[0] - 2 * MARGIN) < 7.5 for table in self.tables.values()))

    def set(self) -> bytes:
        pages, blocks = self.pages, self.draft.blocks
        self.letterhead()
        self.title()
        beside = 0.0  # Where an addressee ends, when the next fields are to stand to its right.
        for index, block in enumerate(blocks):
            match block:
                case str():
                    self.prose(block)
                    pages.y -= 7
                case Bullets(items):
                    for item in items:
                        self.prose(item, bullet=True)
                        pages.y -= 3
                    pages.y -= 4
                case Heading(text) | Sheet(text):
                    self.heading(text)
                case To():
                    pages.need(90)
                    top = pages.y
                    self.addressee(block)
                    following = blocks[index + 1] if index + 1 < len(blocks) else None
                    if isinstance(following, Fields) and self.fits_beside(following, top):
                        beside, pages.y = pages.y, top
                case Fields():
                    self.fields(block, pages.left + (pages.room / 2 if beside else 0))
                    beside, pages.y = 0, min(pages.y, beside or pages.y)
                case Table():
                    if block.title:
                        self.heading(block.title)
                    self.tables[index].print(pages)
                case Signature():
                    self.signature(block)
                case InkStamp():
                    self.stamp(block)
        return pages.finish(self.draft.document)

    def letterhead(self) -> None:
        pages, color, top = self.pages, self.style.color, self.pages.height
        issuer = self.draft.document.issuer
        address, name, small = self.draft.address(issuer), Font(self.bold, NAME), Font(self.regular, 8.5)
        line = "  •  ".join(address)
        look = self.style.letterhead
        if look == "split" and name.width(issuer) + max(map(small.width, ["", *address])) > pages.room - 55:
            look = "left"
        match look:
            case "band":
                pages.box(0, top, pages.width, 84, color)
                self.logo(pages.right - 28, top - 60, WHITE)
                pages.text(pages.left, top - 45, issuer, name, WHITE)
                pages.text(pages.left, top - 61, line, small, WHITE)
            case "center":
                pages.text(pages.width / 2, top - 56, issuer, name, color, "center")
                pages.text(pages.width / 2, top - 71, line, small, GRAY, "center")
                pages.rule(top - 81, color, 1.4)
                pages.rule(top - 84, color, 0.4)
            case "left":
                self.logo(pages.left, top - 72, color)
                pages.text(pages.left + 38, top - 57, issuer, name, color)
                pages.text(pages.left + 38, top - 71, line, small, GRAY)
                pages.rule(top - 83, color, 2)
            case "split":
                self.logo(pages.left, top - 70, color)
                pages.text(pages.left + 38, top - 62, issuer, name, INK)
                for number, text in enumerate(address):
                    y = top - 72 + (len(address) - 1 - number) * 10.5
                    pages.text(pages.right, y, text, small, GRAY, "right")
                pages.rule(top - 83)
        pages.y = top - 100

    def logo(self, x: float, y: float, color: str) -> None:
        def mark(canvas: Canvas) -> None:
            canvas.setFillColor(color)
            canvas.setStrokeColor(color)
            match self.style.logo:
                case "disc":
                    canvas.setLineWidth(3)
                    canvas.circle(x + 14, y + 14, 12.5)
                    canvas.circle(x + 14, y + 14, 6, stroke=0, fill=1)
                case "bars":
                    for step in range(3):
                        canvas.rect(x + step * 10, y, 7.5, 12 + step * 8, stroke=0, fill=1)
                case "chevrons":
                    canvas.setLineWidth(3.5)
                    for dy in (0, 9, 18):
                        path = canvas.beginPath()
                        path.moveTo(x + 1, y + dy)
                        path.lineTo(x + 14, y + dy + 9)
                        path.lineTo(x + 27, y + dy)
                        canvas.drawPath(path)
                case "tiles":
                    for dx, dy, radius in ((0, 0, 1), (15, 0, 1), (0, 15, 1), (15, 15, 6.5)):
                        canvas.roundRect(x + dx, y + dy, 13, 13, radius, stroke=0, fill=1)

        self.pages.draw(mark)

    def title(self) -> None:
        pages, document, font = self.pages, self.draft.document, Font(self.bold, TITLE)
        first = pages.y - TITLE
        for line in font.wrap(document.title, pages.room - 110):
            pages.text(pages.left, pages.y - TITLE, line, font, self.style.color)
            pages.y -= TITLE + 4
        pages.text(pages.right, first, long_date(document.dated), Font(self.regular, PROSE), INK, "right")
        pages.y -= 14

    def prose(self, text: str, bullet: bool = False) -> None:
        pages, font, indent = self.pages, Font(self.regular, PROSE), 18 if bullet else 0
        lines = font.wrap(text, pages.room - indent)
        # A paragraph stays on one page where it can.
        pages.need(min(len(lines), 25) * LEADING)
        for number, line in enumerate(lines):
            pages.need(LEADING)
            if bullet and not number:
                pages.box(pages.left + 6, pages.y - 5.5, 3, 3, self.style.color)
            pages.text(pages.left + indent, pages.y - PROSE, line, font)
            pages.y -= LEADING

    def heading(self, text: str) -> None:
        pages, font = self.pages, Font(self.bold, HEADING)
        pages.need(100)
        pages.y -= 4
        for line in font.wrap(text, pages.room):
            pages.text(pages.left, pages.y - HEADING, line, font, self.style.color)
            pages.y -= LEADING
        pages.y -= 5

    def addressee(self, to: To) -> None:
        pages = self.pages
        pages.text(pages.left, pages.y - FIELD, f"{to.label}:", Font(self.bold, FIELD), GRAY)
        for text, size in [(to.name, FIELD), *((line, ADDRESS) for line in self.draft.address(to.name))]:
            font = Font(self.regular, size)
            for line in font.wrap(text, pages.room / 2 - 12):
                pages.y -= 12
                pages.text(pages.left, pages.y - FIELD, line, font)
        pages.y -= 26

    def printed(self, fields: Fields) -> list[tuple[str, str]]:
        return [
            (f"{label}:", self.style.text(value, symbol="$"))
            for label, value in fields.values.items()
            if value is not None
        ]

    def fits_half(self, pairs: list[tuple[str, str]]) -> bool:
        labels = max((Font(self.bold, FIELD).width(label) for label, _ in pairs), default=0)
        values = max((Font(self.regular, FIELD).width(value) for _, value in pairs), default=0)
        return labels + values + 26 < self.pages.room / 2

    def fits_beside(self, fields: Fields, top: float) -> bool:
        pairs = self.printed(fields)
        return self.fits_half(pairs) and top - 14 * len(pairs) > 2 * MARGIN

    def fields(self, fields: Fields, left: float) -> None:
        pages, pairs = self.pages, self.printed(fields)
        pages.need(min(len(pairs), 20) * 14 + 10)
        columns = self.style.fields == "columns" and left == pages.left
        if columns and 3 < len(pairs) <= 20 and self.fits_half(pairs):
            top, half = pages.y, (len(pairs) + 1) // 2
            self.pairs(pairs[:half], left, pages.room / 2)
            bottom, pages.y = pages.y, top
            self.pairs(pairs[half:], left + pages.room / 2, pages.room / 2)
            pages.y = bottom
        elif pairs:
            self.pairs(pairs, left, pages.right - left)
        pages.y -= 13

    def pairs(self, pairs: list[tuple[str, str]], left: float, room: float) -> None:
        pages, bold, regular = self.pages, Font(self.bold, FIELD), Font(self.regular, FIELD)
        panel = self.style.fields == "panel"
        inset = 7 if panel else 0
        indent = inset + min(max(bold.width(label) for label, _ in pairs), room * 0.65) + 10
        for label, value in pairs:
            labels, values = bold.wrap(label, indent - inset - 10), regular.wrap(value, room - indent - inset)
            height = max(len(labels), len(values)) * 12 + 2
            pages.need(height)
            if panel:
                pages.box(left, pages.y + 0.3, room, height + 0.6, tint(self.style.color))
                pages.box(left, pages.y + 0.3, 2, height + 0.6, self.style.color)
            for x, lines, font, ink in ((inset, labels, bold, GRAY), (indent, values, regular, INK)):
                for number, line in enumerate(lines):
                    pages.text(left + x, pages.y - 10.2 - number * 12, line, font, ink)
            pages.y -= height

    def signature(self, signature: Signature) -> None:
        pages = self.pages
        pages.need(56)
        hand = Font("Times-Italic", SIGNATURE)
        pages.text(pages.left + 4, pages.y - 24, f"/s/ {signature.name}", hand, "#1B3A8C")
        pages.box(pages.left, pages.y - 29, 200, 0.5, GRAY)
        pages.y -= 32
        self.prose(", ".join(filter(None, [signature.name, signature.role])))
        pages.y -= 9

    def stamp(self, stamp: InkStamp) -> None:
        pages, font, text = self.pages, Font("Courier-Bold", STAMP), self.style.stamp(stamp)
        pages.need(40)
        width = font.width(text) + 22
        x, y = pages.right - width, pages.y - 32

        def frame(canvas: Canvas) -> None:
            canvas.setStrokeColor(STAMP_INK)
            canvas.setLineWidth(1.6)
            canvas.roundRect(x, y, width, 28, 4)
            canvas.setLineWidth(0.5)
            canvas.roundRect(x + 2.6, y + 2.6, width - 5.2, 22.8, 2)

        pages.draw(frame)
        pages.text(x + 11, y + 10.5, text, font, STAMP_INK)
        pages.y -= 42
