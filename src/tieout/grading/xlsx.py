"""Read an .xlsx file: values, formulas and what is hidden. A formula's stored result is dropped unread.

openpyxl takes five times the whole budget for grading a workpaper, and calamine sees no formulas.
"""

import io
import math
import re
import zipfile
import zlib
from datetime import datetime, time, timedelta
from xml.parsers import expat

from tieout.grading import limits
from tieout.grading.formats import BUILT_IN_FORMATS
from tieout.grading.limits import Unreadable
from tieout.grading.package import Attributes, Package
from tieout.grading.workbook import (
    LAST_COLUMN,
    Area,
    Fault,
    Formula,
    ListObject,
    Sheet,
    Style,
    Value,
    Workbook,
    area,
    column_number,
    day_zero,
)

_TRUE = ("1", "true")
_CURE = "Save it as an .xlsx workbook."
_DAMAGE = (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, OSError, RuntimeError)
_NONSENSE = (LookupError, ValueError, OverflowError)
_PLAIN_CELL = re.compile(
    r'<c r="([A-Z]{1,3})([1-9][0-9]*)"(?: s="([0-9]+)")?(?: t="(n|s|inlineStr)")?'
    r"(?: ?/>|>(?:<v>([-+.0-9Ee]+)</v>|<is><t>([^<&\r]*)</t></is>)?</c>)"
)
_UNUSUAL = re.compile(rb'<(?:[!?]|c(?! r=")|row(?! r="))')
_PLAIN_BYTES = 2**21
"""A larger sheet is streamed, as its pieces would take many times its size in memory."""


def read(data: bytes) -> Workbook:
    if not data:
        raise Unreadable(f"The file is empty. {_CURE}")
    if len(data) > limits.MAX_FILE_BYTES:
        raise too_large()
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable(f"The file is encrypted, or in the old .xls format. {_CURE} Set no password.")
    if not data.startswith(b"PK"):
        raise Unreadable(f"The file is not a workbook, whatever its name. {_CURE}")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _read_workbook(Package(archive))
    except (*_DAMAGE, *_NONSENSE) as error:
        raise Unreadable(
            f"The workbook is corrupt or cut short ({str(error)[:100]}). Save it again."
        ) from None


def too_large() -> Unreadable:
    return Unreadable(f"The file is over the limit of {limits.MAX_FILE_BYTES >> 20} MB. Remove pasted data.")


def _read_workbook(package: Package) -> Workbook:
    main = next((part for _, kind, part in package.related("") if kind == "officeDocument"), "")
    listed = package.elements(main, "sheet", "workbookPr", "definedName") if main.endswith(".xml") else []
    if not any(tag == "sheet" for tag, _, _ in listed):
        raise Unreadable(f"The file is an archive or another kind of document, not a workbook. {_CURE}")
    links = {link: (kind, part) for link, kind, part in package.related(main)}
    parts = dict(links.values())
    strings = _read_strings(package, parts["sharedStrings"]) if "sharedStrings" in parts else []
    styles = _read_styles(package, parts["styles"]) if "styles" in parts else {}
    book = Workbook(date1904=any(found.get("date1904") in _TRUE for _, found, _ in listed))
    book.strikes = any(style.struck for style in styles.values())
    for tag, found, text in listed:
        if tag == "sheet":
            sheet = Sheet(_unescape(found["name"]), hidden=found.get("state", "visible") != "visible")
            book.sheets.append(sheet)
            link = next((value for name, value in found.items() if name.endswith(":id")), "")
            if link not in links:
                raise ValueError(f"sheet {sheet.name} is missing")
            kind, part = links.pop(link)
            if kind == "worksheet":
                _read_sheet(package, part, sheet, strings, styles, book.date1904)
                book.lists |= _read_lists(package, part, sheet)
        elif tag == "definedName":
            scope = book.sheets[int(found["localSheetId"])].name if "localSheetId" in found else None
            book.names[scope, found["name"].casefold()] = text
    return book


def _unescape(text: str) -> str:
    if "_x" not in text:
        return text
    return re.sub("_x(00[0-9A-Fa-f]{2})_", lambda match: chr(int(match[1], 16)), text)


def _read_strings(package: Package, part: str) -> list[str]:
    strings: list[str] = []
    runs: list[str] = []
    text: list[str] = []

    def start(tag: str, _: Attributes) -> None:
        text.clear()

    def end(tag: str) -> None:
        if tag == "t":
            runs.append("".join(text))
        elif tag == "si":
            strings.append(_unescape("".join(runs)))
            runs.clear()
        elif tag == "rPh":  # a phonetic guide, not part of the text
            del runs[-1:]

    package.parse(package.unpack(part), start, end, text)
    return strings


def _read_styles(package: Package, part: str) -> dict[str, Style]:
    formats = dict(BUILT_IN_FORMATS)
    fonts: list[tuple[bool, float, bool]] = []
    styles: list[Style] = []
    bold, size, shrinks, struck = False, 11.0, False, False
    tags = ("numFmt", "b", "strike", "sz", "font", "alignment", "xf", "cellStyleXfs", "cellXfs")
    for tag, found, _ in package.elements(part, *tags):
        match tag:
            case "numFmt":
                formats[int(found["numFmtId"])] = found.get("formatCode", "General")
            case "b":
                bold = found.get("val", "1") in _TRUE
            case "strike":
                struck = found.get("val", "1") in _TRUE
            case "sz":
                size = float(found.get("val", 11))
            case "font":
                fonts.append((bold, size, struck))
                bold, size, struck = False, 11.0, False
            case "alignment":
                shrinks = found.get("shrinkToFit") in _TRUE
            case "xf":
                font = int(found.get("fontId", 0))
                code = formats.get(int(found.get("numFmtId", 0)), "General")
                is_bold, points, is_struck = fonts[font] if font < len(fonts) else (False, 11, False)
                styles.append(Style(code[:255], is_bold, points, shrinks, is_struck))
                shrinks = False
            case "cellStyleXfs":
                styles.clear()
            case "cellXfs":
                break
    return {str(index): style for index, style in enumerate(styles)}


def _read_lists(package: Package, sheet_part: str, sheet: Sheet) -> dict[str, ListObject]:
    lists = {}
    for _, kind, part in package.related(sheet_part):
        if kind == "table":
            *columns, (_, table, _) = package.elements(part, "tableColumn", "table")
            headers = [_unescape(column["name"]).casefold() for _, column, _ in columns]
            top, left, bottom, right = area(table["ref"])
            top += int(table.get("headerRowCount", 1))
            bottom -= int(table.get("totalsRowCount", 0))
            lists[table["displayName"].casefold()] = ListObject(
                sheet, Area(top, left, bottom, right), headers
            )
    return lists


def _constant(kind: str, text: str, date1904: bool) -> Value:
    match kind:
        case "b":
            return text.strip() in _TRUE
        case "e":
            return Fault(text)
        case "d" if text[2:3] != ":":
            moment = datetime.fromisoformat(text).replace(tzinfo=None)
            return (moment - datetime.combine(day_zero(date1904), time())) / timedelta(days=1)
    return _unescape(text)


def _take_plain_cells(xml: bytes, sheet: Sheet, strings: list[str], styles: dict[str, Style]) -> bytes:
    """Read the cells that hold a bare number or text, and return the rest for the parser, which is slower.

    It leaves alone a sheet where a pattern could be fooled: one with comments, or with rows or cells that
    count on their neighbours for an address.
    """
    before, opening, body = xml.partition(b"<sheetData>")
    body, closing, after = body.partition(b"</sheetData>")
    declared = re.search(rb"""(?i)encoding=["'](?!utf-8)|<!|.<\?""", before, re.DOTALL)
    if declared or len(xml) > _PLAIN_BYTES or _UNUSUAL.search(body):
        return xml
    pieces = _PLAIN_CELL.split(body.decode())
    at = ""
    for letters, row, style, kind, number, text in zip(*(pieces[n::7] for n in range(1, 7)), strict=True):
        if text:
            value: Value = _unescape(text)
        elif not number or (value := strings[int(number)] if kind == "s" else _number(number)) == "":
            continue
        if row != at:
            at, cells = row, sheet.rows.setdefault(int(row), {})
            looks = sheet.styles.setdefault(int(row), {})
        cells[column := column_number(letters)] = value
        if look := styles.get(style):
            looks[column] = look
    return b"".join([before, opening, "".join(pieces[::7]).encode(), closing, after])


def _number(text: str) -> Value:
    return number if math.isfinite(number := float(text)) else Fault("#NUM!")


def _read_sheet(
    package: Package, part: str, sheet: Sheet, strings: list[str], styles: dict[str, Style], date1904: bool
) -> None:
    # The handlers run for every tag of the sheet, so they are closures and test the common tags first.
    text: list[str] = []
    cells: dict[int, Value | Formula] = {}
    cell_styles: dict[int, Style] = {}
    shared: dict[str, tuple[str, int, int]] = {}
    arrays: list[tuple[Area, str]] = []
    spans: list[Attributes] = []
    cell: Attributes = {}
    formula_attributes: Attributes = {}
    formula: Formula | None = None
    row = column = 0
    stored = ""

    def start(tag: str, found: Attributes) -> None:
        nonlocal cell, cells, cell_styles, row, column, stored, formula, formula_attributes
        if tag == "c":
            cell, stored, formula = found, "", None
            column = column_number(found["r"].rstrip("0123456789")) if "r" in found else column + 1
        elif tag == "v" or tag == "t":
            text.clear()
        elif tag == "f":
            text.clear()
            formula_attributes = found
        elif tag == "row":
            row, column = int(found.get("r", row + 1)), 0
            cells, cell_styles = sheet.rows.get(row, {}), sheet.styles.get(row, {})
            if found.get("hidden") in _TRUE or ("ht" in found and float(found["ht"]) < 1):
                sheet.hidden_rows.add(row)
        elif tag == "col":
            spans.append(found)
        elif tag == "mergeCell":
            sheet.merged.append(area(found["ref"]))

    def end(tag: str) -> None:
        nonlocal stored, formula
        if tag == "c":
            value: Value | Formula
            if formula:
                value = formula
            elif not stored:
                return
            elif (kind := cell.get("t", "n")) == "n":
                value = _number(stored)
            elif (value := strings[int(stored)] if kind == "s" else _constant(kind, stored, date1904)) == "":
                return
            cells[column] = value
            if style := styles.get(cell.get("s", "")):
                cell_styles[column] = style
        elif tag == "v":
            stored = "".join(text)
        elif tag == "t":
            stored += "".join(text)
        elif tag == "f":
            formula = written("".join(text))
        elif tag == "row" and cells:
            sheet.rows[row], sheet.styles[row] = cells, cell_styles
            package.count_cells(len(cells))

    def written(source: str) -> Formula:
        kind = formula_attributes.get("t")
        if kind == "shared":
            if source:
                shared[formula_attributes["si"]] = (source, row, column)
            source, first_row, first_column = shared[formula_attributes["si"]]
            return Formula(source, (row - first_row, column - first_column))
        if kind in ("array", "dataTable"):
            arrays.append((area(formula_attributes["ref"]), source))
        return Formula(source)

    package.parse(_take_plain_cells(package.unpack(part), sheet, strings, styles), start, end, text)
    for (top, left, bottom, right), source in arrays:
        # Only the first cell of an array holds its formula. The others hold stored results.
        package.count_cells(abs((bottom - top + 1) * (right - left + 1)))
        for row in range(top, bottom + 1):
            for column in range(left, right + 1):
                sheet.rows.setdefault(row, {})[column] = Formula(source, element=(row - top, column - left))
    sheet.rows = {row: dict(sorted(sheet.rows[row].items())) for row in sorted(sheet.rows)}
    covered = 0
    for span in sorted(spans, key=lambda span: int(span["min"])):
        width = float(span.get("width", 8.43))
        columns = range(max(int(span["min"]), covered + 1), min(int(span["max"]), LAST_COLUMN) + 1)
        covered = max(covered, columns.stop - 1)
        package.tags += len(columns)
        sheet.widths |= dict.fromkeys(columns[:256], width)
        if span.get("hidden") in _TRUE or width < 0.5:
            sheet.hidden_columns.update(columns)
