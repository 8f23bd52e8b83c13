"""A table on PDF pages: columns fitted to their contents, and the header repeated on each page."""

from dataclasses import dataclass
from itertools import accumulate

from tieout.binder.pages import INK, RULE, WHITE, Font, Pages, tint
from tieout.binder.paper import Number, Percent, Table
from tieout.binder.style import Style
from tieout.company.arithmetic import float_sum

PAD = 4
SIZES = (8.5, 8.0, 7.5, 7.0, 6.5, 6.0, 5.5)
NARROWEST = 12
"""The width, in ems, below which a column of text is not wrapped."""


@dataclass(frozen=True, slots=True)
class _Column:
    """Widths are in ems."""

    figures: bool
    least: float
    natural: float


class PrintedTable:
    def __init__(self, table: Table, style: Style, regular: str, bold: str) -> None:
        self.style, self.header, self.regular, self.bold = style, table.header, regular, bold
        lines = list(table.lines())
        self.lines = [(line.role, [style.text(cell) for cell in line.cells]) for line in lines]
        self.columns: list[_Column] = []
        em = Font(bold, 1)
        for index, name in enumerate(self.header):
            texts = {cells[index] for role, cells in self.lines if role != "group"}
            words = {word for text in [name, *texts] for word in text.split()}
            natural = max(map(em.width, texts | words))
            least = max(min(natural, NARROWEST), *map(em.width, words))
            figures = any(isinstance(line.cells[index], int | Number | Percent) for line in lines)
            self.columns.append(_Column(figures, least, max(natural, em.width(name))))

    def size(self, room: float) -> float:
        """The largest type that fits, or 0."""
        room -= 2 * PAD * len(self.columns)
        least = float_sum(column.least for column in self.columns)
        return next((size for size in SIZES if least * size <= room), 0)

    def _widths(self, room: float, size: float) -> list[float]:
        widths = [column.least * size + 2 * PAD for column in self.columns]
        wanted = [(column.natural - column.least) * size for column in self.columns]
        share = min(1, (room - float_sum(widths)) / (float_sum(wanted) or 1))
        widths = [width + want * share for width, want in zip(widths, wanted, strict=True)]
        return [width * room / float_sum(widths) for width in widths]

    def print(self, pages: Pages) -> None:
        size = self.size(pages.room)
        if not size:
            raise ValueError(f"The columns {self.header} do not fit a page: drop some, or file a workbook")
        widths = self._widths(pages.room, size)
        edges = list(accumulate(widths, initial=float(pages.left)))
        look, color, leading = self.style.tables, self.style.color, size * 1.15
        regular, bold = Font(self.regular, size), Font(self.bold, size)

        def wrapped(cells: list[str], font: Font) -> list[list[str]]:
            return [font.wrap(cell, width - 2 * PAD) for cell, width in zip(cells, widths, strict=True)]

        def height(cells: list[list[str]]) -> float:
            return max(1, *map(len, cells)) * leading + size * 0.7

        def row(cells: list[list[str]], font: Font, fill: str = "", ink: str = INK) -> None:
            tall = height(cells)
            if fill:
                pages.box(pages.left, pages.y, pages.room, tall, fill)
            for index, (cell, column) in enumerate(zip(cells, self.columns, strict=True)):
                for number, text in enumerate(cell):
                    y = pages.y - size * 1.27 - number * leading
                    if column.figures and font.width(text) <= widths[index]:
                        pages.text(edges[index + 1] - PAD, y, text, font, ink, "right")
                    else:
                        pages.text(edges[index] + PAD, y, text, font, ink)
            if look == "grid":
                for x in edges if any(cells[1:]) else (edges[0], edges[-1]):
                    pages.box(x - 0.25, pages.y, 0.5, tall, RULE)
                pages.rule(pages.y + 0.25)
                pages.rule(pages.y - tall + 0.25)
            pages.y -= tall

        def header() -> None:
            fill = {"filled": color, "striped": color, "grid": tint(color, 0.15), "ruled": ""}[look]
            row(wrapped(self.header, bold), bold, fill, WHITE if fill == color else color)
            if look == "ruled":
                pages.rule(pages.y + 0.5, color, 1)

        pages.need(60)
        header()
        for number, (role, texts) in enumerate(self.lines):
            font = regular if role == "row" else bold
            cells = [[text] if text else [] for text in texts] if role == "group" else wrapped(texts, font)
            if pages.need(height(cells) + (2 * size if role == "group" else 0)):
                header()
            top = pages.y
            shaded = role == "group" or (look == "striped" and role == "row" and number % 2)
            row(cells, font, tint(color, 0.07) if shaded else "")
            if role in ("subtotal", "total"):
                pages.rule(top + 0.3, INK, 0.6)
            if role == "total":
                pages.rule(pages.y + 0.5, INK)
                pages.rule(pages.y - 1, INK)
            elif look == "filled":
                pages.rule(pages.y + 0.3, RULE, 0.3)
        pages.y -= 16
