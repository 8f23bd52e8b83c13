"""The functions that formualizer computes for us, each with the arguments on which tests prove it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count

import formualizer

from tieout.grading.formulas.operators import Failed, Unproven
from tieout.grading.workbook import Fault, Value, address, day_zero

# A letter for each argument: r a range, n a number, t text, v any one value, 0 zero or FALSE.
_SIGNATURES = {
    **dict.fromkeys(("SUMIF", "AVERAGEIF"), "r[nt0]r?"),
    **dict.fromkeys(("SUMIFS", "AVERAGEIFS", "MAXIFS", "MINIFS"), "r(r[nt0])+"),
    **dict.fromkeys(("COUNTIF", "COUNTIFS"), "(r[nt0])+"),
    **dict.fromkeys(("COUNTBLANK", "MEDIAN"), "r"),
    **dict.fromkeys(("LARGE", "SMALL"), "rn"),
    **dict.fromkeys(("VLOOKUP", "HLOOKUP"), "[nt]rn0"),
    "XLOOKUP": "[nt]rr[nt0]?",
    "MATCH": "[nt]r0",
    "INDEX": "rnn?",
    "SUMPRODUCT": "r+",
    "DATE": "nnn",
    **dict.fromkeys(("YEAR", "MONTH", "DAY"), "n"),
    **dict.fromkeys(("EOMONTH", "EDATE"), "n[n0]"),
    "WEEKDAY": "nn?",
    "DAYS": "nn",
    "DATEDIF": "nnt",
    **dict.fromkeys(("LEFT", "RIGHT"), "tn"),
    "MID": "tnn",
    **dict.fromkeys(("LEN", "UPPER", "LOWER"), "t"),
    "PMT": "nnn",
    "IPMT": "nnnn",
    "SLN": "n[n0]n",
}
FUNCTIONS = frozenset(_SIGNATURES)
_COUNTS = ("COUNTIF", "COUNTIFS", "COUNTBLANK")
_DATED = ("DATE", "YEAR", "MONTH", "DAY", "EOMONTH", "EDATE", "WEEKDAY", "DAYS", "DATEDIF")
_ERRORS = {"Na": "#N/A", "Div": "#DIV/0!"}


@dataclass(frozen=True, slots=True, eq=False)
class Block:
    """A range's filled cells, by row and column counted from its corner."""

    height: int
    width: int
    cells: dict[tuple[int, int], Value]


def _letter(argument: Block | Value) -> str:
    if isinstance(argument, Block):
        return "r"
    if isinstance(argument, str):
        return "t"
    return "?" if argument is None or argument is True else "n" if argument else "0"


class Library:
    def __init__(self, date1904: bool) -> None:
        self._date1904 = date1904
        self._book = formualizer.Workbook()
        self._call = self._book.sheet("Call")
        self._loaded: dict[tuple[Block, int], str] = {}
        self._numbers = count()

    def call(self, name: str, arguments: Sequence[Block | Value]) -> Value:
        blocks = [argument for argument in arguments if isinstance(argument, Block)]
        if (
            not re.fullmatch(_SIGNATURES[name], "".join(map(_letter, arguments)))
            or (self._date1904 and name in _DATED)
            or ("IF" in name and any(map(_is_local, arguments)))
            or (name != "XLOOKUP" and len({(block.height, block.width) for block in blocks}) > 1)
            or any(block.width > 1000 for block in blocks)
        ):
            raise Unproven
        # Whole columns are cut to what they hold. The empty rest can matter only to a count.
        asked = int(max((a for a in arguments if isinstance(a, float)), default=1)) if name == "INDEX" else 1
        height = max(asked, *(row + 1 for block in blocks for row, _ in block.cells), 1)
        result = self._evaluate(name, arguments, height)
        if name in _COUNTS and isinstance(result, float) and blocks[0].height > height:
            empty = [Block(1, a.width, {}) if isinstance(a, Block) else a for a in arguments]
            each = self._evaluate(name, empty, 1)
            assert isinstance(each, float)
            result += each * (blocks[0].height - height)
        return result

    def _evaluate(self, name: str, arguments: Sequence[Block | Value], height: int) -> Value:
        written = []
        for argument in arguments:
            if isinstance(argument, Block):
                written.append(self._load(argument, min(height, argument.height)))
            elif isinstance(argument, str):
                written.append('"{}"'.format(argument.replace('"', '""')))
            else:
                written.append(repr(argument).upper())
        self._call.set_formula(1, 1, f"={name}({','.join(written)})")
        result = self._book.evaluate_cell("Call", 1, 1)
        if isinstance(result, dict) and result.get("kind") in _ERRORS:
            raise Failed(_ERRORS[result["kind"]])
        if type(result) is date:
            return float((result - day_zero()).days)
        if isinstance(result, str | bool):
            return result
        if isinstance(result, int | float):
            return float(result)
        raise Unproven

    def _load(self, block: Block, height: int) -> str:
        if (block, height) not in self._loaded:
            if height * block.width > 2_000_000 or any(isinstance(v, Fault) for v in block.cells.values()):
                raise Unproven
            name = f"Range_{next(self._numbers)}"
            rows = [[block.cells.get((y, x)) for x in range(block.width)] for y in range(height)]
            # formualizer drops a range's empty last rows unless something stands under them.
            self._book.sheet(name).set_values_batch(
                1, 1, height + 1, block.width, [*rows, [0.0] * block.width]
            )
            self._loaded[block, height] = f"{name}!A1:{address(height, block.width)}"
        return self._loaded[block, height]


def _is_local(criterion: Block | Value) -> bool:
    """A criterion that holds a date, an amount or a rate as it is typed, such as `>12/31/2025`."""
    return isinstance(criterion, str) and bool(
        re.fullmatch(r"[<>=]*[$(]?-?\d+[\d.]*[-/,%$)][-/,.%)\d]*|[<>=]*\$.*", criterion)
    )
