"""A draft as a Word document."""

import io
import zipfile
from datetime import datetime, time

import docx
from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Inches, Pt, RGBColor

from tieout.binder.draft import Draft
from tieout.binder.paper import (
    Bullets,
    Fields,
    Heading,
    InkStamp,
    Number,
    Percent,
    Sheet,
    Signature,
    Table,
    To,
)
from tieout.binder.style import NOTICE, Style
from tieout.company.arithmetic import float_sum
from tieout.english import long_date

ROOM = 6.5
"""Inches between the margins."""


def word(draft: Draft) -> bytes:
    file, style = _stationery(draft), draft.style
    for block in draft.blocks:
        match block:
            case str():
                file.add_paragraph(block)
            case Bullets(items):
                for item in items:
                    file.add_paragraph(item, "List Bullet")
            case Heading(text) | Sheet(text):
                file.add_heading(text)
            case To(name, label):
                _fields(file, {label: "\n".join([name, *draft.address(name)])})
            case Fields(values):
                _fields(file, {k: style.text(v, symbol="$") for k, v in values.items() if v is not None})
            case Table():
                _table(file, block, style)
            case Signature(name, role):
                paragraph = file.add_paragraph()
                paragraph.paragraph_format.space_before = Pt(14)
                paragraph.paragraph_format.keep_with_next = True
                paragraph.add_run(f"/s/ {name}").italic = True
                file.add_paragraph(", ".join(filter(None, [name, role])))
            case InkStamp():
                run = file.add_paragraph().add_run(f"*** {style.stamp(block)} ***")
                run.bold, run.font.color.rgb = True, RGBColor.from_string("B3261E")
    saved, output = io.BytesIO(), io.BytesIO()
    file.save(saved)
    # python-docx dates each part by the clock.
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(output, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return output.getvalue()


def _stationery(draft: Draft) -> Document:
    file, document, style = docx.Document(), draft.document, draft.style
    color = RGBColor.from_string(style.color[1:])
    properties = file.core_properties
    properties.title, properties.comments = document.title, NOTICE
    properties.author = properties.last_modified_by = document.issuer
    properties.created = properties.modified = datetime.combine(document.dated, time(9))
    normal = file.styles["Normal"]
    normal.font.name, normal.font.size = "Times New Roman" if style.serif else "Arial", Pt(10)
    normal.paragraph_format.space_after, normal.paragraph_format.line_spacing = Pt(7), 1.05
    for name, size in (("Title", 17), ("Heading 1", 12)):
        file.styles[name].font.size, file.styles[name].font.color.rgb = Pt(size), color
    file.styles["Heading 1"].paragraph_format.space_before = Pt(12)
    file.styles["Heading 1"].paragraph_format.space_after = Pt(4)
    section = file.sections[0]
    section.left_margin = section.right_margin = Inches(1)
    letterhead = section.header.paragraphs[0]
    run = letterhead.add_run(document.issuer)
    run.bold, run.font.size, run.font.color.rgb = True, Pt(14), color
    letterhead.add_run("\n" + "  •  ".join(draft.address(document.issuer)) + "\n").font.size = Pt(8)
    if style.letterhead == "center":
        letterhead.alignment = WD_ALIGN_PARAGRAPH.CENTER
    section.footer.paragraphs[0].add_run(NOTICE).font.size = Pt(7)
    file.add_paragraph(document.title, "Title")
    file.add_paragraph(long_date(document.dated))
    return file


def _fields(file: Document, values: dict[str, str]) -> None:
    indent = Inches(min(3.8, 0.3 + 0.08 * max(map(len, values), default=0)))
    for number, (label, value) in enumerate(values.items(), 1):
        paragraph = file.add_paragraph()
        paragraph.add_run(f"{label}:").bold = True
        paragraph.add_run(f"\t{value}")
        layout = paragraph.paragraph_format
        layout.left_indent, layout.first_line_indent = indent, -indent
        layout.space_after = Pt(8 if number == len(values) else 1)


def _table(file: Document, table: Table, style: Style) -> None:
    if table.title:
        file.add_heading(table.title)
    lines = list(table.lines())
    texts = [table.header, *([style.text(cell) for cell in line.cells] for line in lines)]
    bold = [True, *(line.role != "row" for line in lines)]
    columns = range(len(table.header))
    figures = [any(isinstance(line.cells[x], int | Number | Percent) for line in lines) for x in columns]
    longest = [max(len(word) for row in texts for word in ["", *row[x].split()]) for x in columns]
    lengths = [max(longest[x], min(45, max(len(row[x]) for row in texts)) * 0.6) + 3 for x in columns]
    widths = [Inches(ROOM * length / float_sum(lengths)) for length in lengths]
    grid = file.add_table(0, len(widths), "Table Grid")
    grid.autofit = False
    for column, width in zip(grid.columns, widths, strict=True):
        column.width = width
    for row, strong in zip(texts, bold, strict=True):
        for cell, text, right in zip(grid.add_row().cells, row, figures, strict=True):
            paragraph = cell.paragraphs[0]
            run = paragraph.add_run(text)
            run.bold, run.font.size = strong, Pt(9)
            paragraph.paragraph_format.space_after = Pt(2)
            if right:
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    file.add_paragraph().paragraph_format.space_after = Pt(0)
