"""Split a formula into its shape and its references. A column of like formulas is then parsed once."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import formualizer

from tieout.grading.workbook import (
    LAST_COLUMN,
    LAST_ROW,
    Area,
    Fault,
    Formula,
    Sheet,
    Workbook,
    column_number,
)

MAX_LENGTH = 8_192
"""Excel's own limit."""
_TEXT = r'"(?:[^"]|"")*"'
_COLUMN, _ROW = r"\$?[A-Za-z]{1,3}", r"\$?\d{1,7}"
_TOKEN = re.compile(
    rf"""{_TEXT}|(?P<error>\#(?:N/A|[A-Z/0]+[!?]))
    |(?<![\w.$])(?:(?P<sheet>'(?:[^']|'')+'|(?:\[\d+\])?[\w.]+)!)?(?:
        (?P<area>{_COLUMN}{_ROW}(?::{_COLUMN}{_ROW})?|{_COLUMN}:{_COLUMN}|{_ROW}:{_ROW})(?![\w.(\[!])
        |(?P<list>[^\W\d][\w.]*)\[(?P<part>(?:[^\[\]]|\[[^\[\]]*\])*)\]
        |(?P<name>[^\W\d][\w.]*)(?P<call>\s*\()?)""",
    re.VERBOSE,
)
_CORNER = re.compile(r"(?:(\$?)([A-Za-z]+))?(?:(\$?)(\d+))?")
_PREFIX = re.compile(r"(?i)^(?:_xlfn\.|_xlws\.)+")
_RESERVED = re.compile(r"(?i)(?:_xl\w+\.)*_(?:R\d+|ERROR)")
_CHANCE = {"NOW", "TODAY", "RAND", "RANDBETWEEN", "RANDARRAY", "CELL", "INFO"}
_OUTSIDE = {"WEBSERVICE", "DDE", "RTD", "CALL", "REGISTER.ID", "STOCKHISTORY", "IMAGE"}
LINKED = Fault("#LINK", "its formula is linked to something outside the workbook")
BROKEN = Fault("#NAME?", "its formula is not valid")
Tree = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Range:
    sheet: Sheet
    area: Area


@dataclass(frozen=True, slots=True)
class Parsed:
    shape: str
    """The text, with `_R0`, `_R1` and so on for its references."""
    ranges: list[Range]
    functions: frozenset[str]


class Refused(Exception):
    """The formula gives no answer, whatever computes it."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


def function_name(written: str) -> str:
    return _PREFIX.sub("", written).upper()


def parse(formula: Formula, book: Workbook, sheet: Sheet, row: int) -> Parsed:
    ranges: list[Range] = []
    functions: set[str] = set()
    expanded = 0

    def placeholder(home: Sheet | None, area: Area | None) -> str:
        if home is None or area is None:
            return '_ERROR("#REF!")'
        ranges.append(Range(home, area))
        return f"_R{len(ranges) - 1}"

    def token(match: re.Match[str]) -> str:
        nonlocal expanded
        if match["error"]:
            return f'_ERROR("{match["error"]}")'
        if match.lastgroup is None:
            return match[0]
        if _RESERVED.fullmatch(match["name"] or ""):
            raise Refused(BROKEN)
        named = (match["sheet"] or "").removeprefix("'").removesuffix("'").replace("''", "'")
        if "[" in named:
            raise Refused(LINKED)
        home = book.by_name.get(named.casefold()) if named else sheet
        if match["area"]:
            return placeholder(home, _area(match["area"], formula.shift))
        if match["list"]:
            return placeholder(*_list_area(book, match["list"], match["part"], row))
        if match["call"]:
            functions.add(function_name(match["name"]))
            return match[0]
        name = match["name"].casefold()
        defined = book.names.get((home.name if home else None, name)) or book.names.get((None, name))
        if defined is None:
            return placeholder(*_list_area(book, name, "", row)) if name in book.lists else match[0]
        expanded += 1
        if expanded > 100:
            raise Refused(Fault("#CIRCULAR", "its formula uses names that are defined by each other"))
        return f"({_TOKEN.sub(token, defined[:MAX_LENGTH])})"

    if len(formula.text) > MAX_LENGTH:
        raise Refused(BROKEN)
    shape = _TOKEN.sub(token, formula.text.removeprefix("="))
    if functions & _CHANCE:
        cause = min(functions & _CHANCE)
        raise Refused(Fault("#VOLATILE", f"its formula uses {cause}, so it has no one result"))
    if functions & _OUTSIDE or (
        ("|" in shape or "[" in shape) and re.search(r"[|\[]", re.sub(_TEXT, "", shape))
    ):
        raise Refused(LINKED)
    return Parsed(shape, ranges, frozenset(functions))


@lru_cache(maxsize=4096)
def tree(shape: str) -> Tree | None:
    """None where formualizer cannot parse it, or it nests deeper than Python should recurse."""
    if len(re.findall(r"[-+*/&^(]", shape)) > 250:
        return None
    try:
        parsed: Tree = formualizer.parse(f"={shape}").to_dict()
    except (formualizer.ParserError, formualizer.TokenizerError):
        return None
    return parsed


@lru_cache(maxsize=16_384)
def _area(reference: str, shift: tuple[int, int]) -> Area | None:
    rows, columns = [], []
    for corner, whole in zip((reference.split(":") * 2)[:2], ((1, 1), (LAST_ROW, LAST_COLUMN)), strict=True):
        match = _CORNER.fullmatch(corner)
        assert match
        fixed_column, letters, fixed_row, digits = match.groups()
        columns.append(column_number(letters) + shift[1] * (not fixed_column) if letters else whole[1])
        rows.append(int(digits) + shift[0] * (not fixed_row) if digits else whole[0])
    area = Area(min(rows), min(columns), max(rows), max(columns))
    return area if min(area) > 0 and area.bottom <= LAST_ROW and area.right <= LAST_COLUMN else None


def _list_area(book: Workbook, name: str, part: str, row: int) -> tuple[Sheet | None, Area | None]:
    """A reference into an Excel table, such as `Ledger[[#This Row],[Amount]]`."""
    listed = book.lists.get(name.casefold())
    if listed is None:
        return None, None
    top, left, bottom, right = listed.body
    names = [n.casefold() for n in re.findall(r"\[([^\[\]]*)\]", part) or [part.lstrip("@")] if n]
    if part.startswith("@") or "#this row" in names:
        top = bottom = row
    elif "#totals" in names:
        top = bottom = bottom + 1
    elif "#headers" in names or "#all" in names:
        top, bottom = top - 1, bottom if "#all" in names or "#data" in names else top - 1
    wanted = [re.sub("'(.)", r"\1", name) for name in names if not name.startswith("#")]
    if not set(wanted) <= set(listed.headers):
        return None, None
    columns = [left + listed.headers.index(header) for header in wanted] or [left, right]
    return listed.sheet, Area(top, min(columns), bottom, max(columns))
