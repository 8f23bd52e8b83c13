"""Split a formula into its references and its shape. A column of like formulas is then parsed once."""

import re
from functools import lru_cache
from itertools import count
from typing import Any

from tieout.grading import limits
from tieout.grading.formulas.arrays import Grid, Range
from tieout.grading.formulas.work import Place, Refused, spend
from tieout.grading.workbook import LAST_COLUMN, LAST_ROW, Fault, Formula, Workbook, column_number

Tree = tuple[Any, ...]
OMITTED: Tree = ("constant", None)
LINKED = "#LINK", "is linked to something outside the workbook. Enter its result"
BROKEN = "#NAME?", "is not valid. Mend it, or enter its result"
DEEP = "#LIMIT", "nests too deeply. Split it over several cells"

_TEXT, _ERROR = r'"(?:[^"]|"")*"', r"\#(?:N/A|[A-Z/0]+[!?])"
_COLUMN, _ROW, _NAME = r"\$?[A-Za-z]{1,3}", r"\$?\d{1,7}", r"[^\W\d][\w.]*"
_SHEET, _HEADER = r"(?:'(?:[^']|'')+'|[\w.]+)", r"(?:'.|[^\[\]'])"
_REFERENCE = re.compile(
    rf"""{_TEXT}|(?P<link>\[[^\[\]]*\][\w.]*!|\|)
    |(?<![\w.$])(?:(?:(?!{_COLUMN}{_ROW}:)(?P<since>{_SHEET}):)?(?P<sheet>{_SHEET})!)?(?:
        (?P<area>{_COLUMN}{_ROW}(?::{_COLUMN}{_ROW})?|{_COLUMN}:{_COLUMN}|{_ROW}:{_ROW})(?![\w.(\[!])
        |(?P<list>{_NAME})?\[(?P<part>(?:{_HEADER}|\[{_HEADER}*\])*)\]
        |(?P<name>{_NAME})|(?P<error>{_ERROR}))""",
    re.VERBOSE,
)
_CORNER = re.compile(r"(?:(\$?)([A-Za-z]+))?(?:(\$?)(\d+))?")
_TOKEN = re.compile(rf"{_TEXT}|{_ERROR}|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{{1,3}})?|{_NAME}|<[>=]|>=|\S")
_PREFIX = re.compile(r"^(?:_XL(?:FN|WS|PM)\.)+")
_LEVELS = {"=": 1, "<>": 1, "<": 1, "<=": 1, ">": 1, ">=": 1, "&": 2, "+": 3, "-": 3, "*": 4, "/": 4}
_LEVELS |= {"^": 5, "%": 6, "\0": 7, ":": 8}


def parse(formula: Formula, book: Workbook, place: Place) -> tuple[Tree, list[Range]]:
    """The tree holds each reference as its position in the list."""
    ranges: list[Range] = []
    within: list[str] = []

    def replaced(match: re.Match[str]) -> str:
        link, since, named, area, table, part, name, error = match.groups()
        if match.lastgroup is None or error:
            return error or match[0]
        if link or "[" in (named or ""):
            raise Refused(*LINKED)
        sheets = [place[0]]
        if named:
            titles = [title.strip("'").replace("''", "'").casefold() for title in (since, named) if title]
            ends = [book.by_name.get(title) for title in ":".join(titles).split(":")]
            found = [book.sheets.index(end) for end in ends if end]
            if len(found) < len(ends):
                return "#REF!"
            sheets = book.sheets[min(found) : max(found) + 1]
        if len(sheets) > 1:
            spend(100 * len(sheets))
        if area:
            # A defined name's relative references are written as seen from A1.
            corners = _area(area, (place[1] - 1, place[2] - 1) if within else formula.shift)
            ranges.extend(Range(sheet, *corners) for sheet in sheets if corners)
            return (
                "#REF!"
                if not corners
                else "\0"
                if len(sheets) == 1
                else f"({','.join(chr(0) * len(sheets))})"
            )
        name = (name or table or "").casefold()
        defined = book.names.get((sheets[0].name, name)) or book.names.get((None, name)) or ""
        if match.string.startswith("(", match.end()) and "LAMBDA(" not in defined.upper():
            return match[0]  # a cell may be named Year, and YEAR is still the function
        if part is not None or name in book.lists:
            ranges.extend(listed := _in_list(book, name, part or "", place))
            return "\0" if listed else "#REF!"
        if not defined:
            return match[0]
        if name in within or len(within) > 20:
            raise Refused("#CIRCULAR", "uses names that are defined by each other. Enter its result")
        within.append(name)
        expanded = shape(defined)
        within.pop()
        return f"({expanded})"

    def shape(written: str) -> str:
        if len(written) > limits.MAX_FORMULA_CHARACTERS or "\0" in written:
            raise Refused(*BROKEN)
        spend(10 * len(written))
        return _REFERENCE.sub(replaced, written.removeprefix("="))

    return _tree(shape(formula.text)), ranges


@lru_cache(maxsize=16_384)
def _area(reference: str, shift: tuple[int, int]) -> tuple[int, int, int, int] | None:
    rows, columns = [], []
    for corner, whole in zip((reference.split(":") * 2)[:2], ((1, 1), (LAST_ROW, LAST_COLUMN)), strict=True):
        match = _CORNER.fullmatch(corner)
        assert match
        fixed_column, letters, fixed_row, digits = match.groups()
        columns.append(column_number(letters) + shift[1] * (not fixed_column) if letters else whole[1])
        rows.append(int(digits) + shift[0] * (not fixed_row) if digits else whole[0])
    (top, bottom), (left, right) = sorted(rows), sorted(columns)
    inside = min(top, left) > 0 and bottom <= LAST_ROW and right <= LAST_COLUMN
    return (top, left, bottom - top + 1, right - left + 1) if inside else None


def _in_list(book: Workbook, name: str, part: str, place: Place) -> list[Range]:
    """A reference into an Excel table, such as `Ledger[[#This Row],[Amount]]`, or `[@Amount]` within it."""
    home, row, column = place
    for title, (sheet, (top, left, bottom, right), headers) in book.lists.items():
        if title == name or (
            not name and sheet is home and top <= row <= bottom + 1 and left <= column <= right
        ):
            names = [n.casefold() for n in re.findall(rf"\[({_HEADER}*)\]", part) or [part.lstrip("@")] if n]
            spans = {
                "#headers": [top - 1],
                "#data": [top, bottom],
                "#totals": [bottom + 1],
                "#this row": [row],
            }
            spans["#all"] = [top - 1, bottom]
            rows = [row] if part[:1] == "@" else [y for n in names for y in spans.get(n, [])] or [top, bottom]
            wanted = [re.sub("'(.)", r"\1", n) for n in names if n not in spans]
            if set(wanted) <= set(headers) and min(rows) > 0:
                at = [left + headers.index(header) for header in wanted] or [left, right]
                return [Range(sheet, min(rows), min(at), max(rows) - min(rows) + 1, max(at) - min(at) + 1)]
    return []


@lru_cache(maxsize=1024)
def _tree(shape: str) -> Tree:
    tokens, references = ["", *reversed(_TOKEN.findall(shape))], count()

    def took(token: str) -> bool:
        return tokens[-1] == token and bool(tokens.pop())

    def expression(level: int, depth: int) -> Tree:
        """A run of operators is one flat node, so a sum of a thousand cells does not nest."""
        if depth > limits.MAX_FORMULA_DEPTH:
            raise Refused(*DEEP)
        head, steps = operand(depth + 1), []
        while _LEVELS.get(symbol := tokens[-1], 0) >= level:
            if symbol != "\0":  # two references side by side intersect
                tokens.pop()
            percent = symbol == "%"
            steps.append(
                ("/", ("constant", 100.0))
                if percent
                else (symbol, expression(_LEVELS[symbol] + 1, depth + 1))
            )
        return ("operators", head, steps) if steps else head

    def listed(end: str, depth: int) -> list[Tree]:
        items: list[Tree] = []
        while not took(end) and not (end == "}" and items and tokens[-1] == ";"):
            if items and not took(","):
                raise Refused(*BROKEN)
            items.append(OMITTED if tokens[-1] in (",", ")") else expression(1, depth))
        return items

    def operand(depth: int) -> Tree:
        if not (token := tokens.pop()):
            raise Refused(*BROKEN)
        node: Tree
        if token in ("+", "-"):
            sign = None if token == "+" else 1.0 if took("-") else -1.0
            return (
                ("operators", expression(7, depth), [("*", ("constant", sign))])
                if sign
                else expression(7, depth)
            )
        if token == "@":
            return "call", ("name", "SINGLE"), [expression(7, depth)]
        if token == "\0":
            node = "reference", next(references)
            return ("call", ("name", "ANCHORARRAY"), [node]) if took("#") else node
        if token == "{":
            rows = [listed("}", depth)]
            while took(";"):
                rows.append(listed("}", depth))
            if not rows[0] or len(set(map(len, rows))) > 1:
                raise Refused(*BROKEN)
            return "constant", Grid(len(rows), len(rows[0]), [_literal(item) for row in rows for item in row])
        if token == "(" and (items := listed(")", depth)):
            node = items[0] if len(items) == 1 else ("union", items)
        elif len(token) > 1 and token[0] in '"#':
            return "constant", token[1:-1].replace('""', '"') if token[0] == '"' else Fault(token)
        elif re.match(r"\.?\d", token) and float(token) < 1e308:
            return "constant", float(token)
        elif re.match(_NAME, token):
            node = "name", _PREFIX.sub("", token.upper())
            if node[1] in ("TRUE", "FALSE") and (not took("(") or took(")")):
                return "constant", node[1] == "TRUE"
        else:
            raise Refused(*BROKEN)
        for _ in range(2):  # LAMBDA(x,x+1)(2)
            node = ("call", node, listed(")", depth)) if took("(") else node
        return node

    tree = expression(1, 0)
    if tokens != [""]:
        raise Refused(*BROKEN)
    return tree


def _literal(node: Tree) -> Any:
    match node:
        case "constant", float() | str() | bool() | Fault() as value:
            return value
        case "operators", ("constant", float(size)), [("*", ("constant", -1.0))]:
            return -size
    raise Refused(*BROKEN)
