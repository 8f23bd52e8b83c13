"""Marks on PDF pages, from the top down. They are kept until the end, when the page count is known."""

import io
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple

from reportlab import rl_config
from reportlab.lib.pagesizes import LETTER, landscape
from reportlab.pdfbase.pdfmetrics import getFont
from reportlab.pdfgen.canvas import Canvas

from tieout.binder.style import NOTICE
from tieout.company.documents import Document
from tieout.errors import InputError

# ASCII85 is pure Python here, and would take a third of the time only to make files larger.
rl_config.useA85 = 0

MARGIN = 50
INK, GRAY, RULE, WHITE = "#1A1A1A", "#5F6368", "#C4C7CC", "#FFFFFF"


class Font(NamedTuple):
    name: str
    size: float

    def width(self, text: str) -> float:
        return _width(self.name, text) * self.size / 1000

    def wrap(self, text: str, room: float) -> list[str]:
        """Break at spaces only, so that a reference or an amount is never split."""
        lines: list[str] = []
        used, space = 0.0, self.width(" ")
        for word in text.split():
            width = self.width(word)
            if lines and used + space + width <= room + 0.01:
                lines[-1] += f" {word}"
                used += space + width
            else:
                lines.append(word)
                used = width
        return lines


@lru_cache(maxsize=65536)
def _width(font: str, text: str) -> float:
    try:
        return float(sum(map(getFont(font).widths.__getitem__, text.encode("cp1252"))))
    except UnicodeEncodeError as error:
        raise InputError(
            f"A PDF in the binder cannot show {text[error.start]!r} in {text!r}. Use Latin-1 letters."
        ) from None


def tint(color: str, strength: float = 0.09) -> str:
    return "#" + "".join(f"{round(255 - (255 - part) * strength):02X}" for part in bytes.fromhex(color[1:]))


class Pages:
    def __init__(self, wide: bool) -> None:
        self.width, self.height = landscape(LETTER) if wide else LETTER
        self.left, self.right = MARGIN, self.width - MARGIN
        self.room = self.right - self.left
        self.y = self.height - MARGIN
        self._marks: list[list[Callable[[Canvas], None]]] = [[]]

    def need(self, height: float) -> bool:
        """Turn the page unless this much is left on it, and say whether it turned."""
        if self.y - height >= MARGIN + 8:
            return False
        self._marks.append([])
        self.y = self.height - MARGIN
        return True

    def draw(self, mark: Callable[[Canvas], None]) -> None:
        self._marks[-1].append(mark)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        font: Font,
        color: str = INK,
        align: Literal["left", "center", "right"] = "left",
    ) -> None:
        x -= font.width(text) * {"left": 0, "center": 0.5, "right": 1}[align]
        # Written as operators: a canvas takes ten times as long to build the same text object.
        ink = " ".join(f"{part / 255:.2f}" for part in bytes.fromhex(color[1:]))
        letters = text.encode("cp1252").hex()

        def mark(canvas: Canvas) -> None:
            name = canvas._doc.getInternalFontName(font.name)  # type: ignore[attr-defined]
            canvas.addLiteral(f"BT {ink} rg {name} {font.size} Tf {x:.2f} {y:.2f} Td <{letters}> Tj ET")

        self.draw(mark)

    def box(self, x: float, top: float, width: float, height: float, color: str) -> None:
        ink = " ".join(f"{part / 255:.3f}" for part in bytes.fromhex(color[1:]))
        operators = f"{ink} rg {x:.2f} {top - height:.2f} {width:.2f} {height:.2f} re f"
        self.draw(lambda canvas: canvas.addLiteral(operators))

    def rule(self, y: float, color: str = RULE, weight: float = 0.5) -> None:
        self.box(self.left, y, self.room, weight, color)

    def finish(self, document: Document) -> bytes:
        output = io.BytesIO()
        canvas = Canvas(output, pagesize=(self.width, self.height), invariant=1, pageCompression=1)
        canvas.setTitle(document.title)
        canvas.setAuthor(document.issuer)
        canvas.setSubject(NOTICE)
        canvas.setCreator(document.issuer)
        small, pages = Font("Helvetica", 6.5), self._marks
        for number, marks in enumerate(pages, 1):
            self._marks = [marks]
            self.rule(42)
            self.text(self.left, 32, f"{document.issuer}  |  {document.title}", small, GRAY)
            self.text(self.left, 23, NOTICE, small, GRAY)
            self.text(self.right, 32, f"Page {number} of {len(pages)}", small, GRAY, "right")
            for mark in marks:
                mark(canvas)
            canvas.showPage()
        canvas.save()
        return output.getvalue()
