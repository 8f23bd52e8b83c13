"""IronCalc computes the functions that only turn figures, dates or text into others, a call at a time."""

import re
from functools import partial
from typing import Any

from tieout.grading.formulas.arrays import Grid, Operand, Range, grid
from tieout.grading.formulas.operators import number, text, typed
from tieout.grading.formulas.parsing import BROKEN
from tieout.grading.formulas.work import WORK, Refused, spend
from tieout.grading.workbook import Fault, Value, address

# The letters are explained in functions.py.
_SIGNATURES = {
    "|": "PI",
    "n": "ACOS ASIN ATAN CHAR COS EVEN EXP FACT HOUR ISEVEN ISODD LN LOG10 MINUTE NORM.S.INV NORMSDIST"
    " NORMSINV ODD SECOND SIGN SIN SQRT TAN UNICHAR",
    "nn": "CEILING COMBIN EFFECT FLOOR MROUND NOMINAL QUOTIENT",
    "n|nn": "CEILING.MATH DOLLAR FIXED FLOOR.MATH LOG NORM.S.DIST",
    "nnn|nnnn": "BETA.INV BINOM.DIST BINOM.INV BINOMDIST CONFIDENCE.NORM CUMIPMT CUMPRINC DB DDB FV GAMMA.INV"
    " HYPGEOM.DIST IPMT NORM.DIST NORM.INV NPER PMT POISSON.DIST PPMT PV RATE RRI SLN SYD TIME VDB",
    "nnn": "DATE",
    "d|n": "ISOWEEKNUM WEEKDAY WEEKNUM",
    "dn": "EDATE EOMONTH",
    "dd|n": "DAYS360 YEARFRAC",
    "ddt": "DATEDIF",
    "dd|a": "NETWORKDAYS",
    "dn|a": "WORKDAY",
    "dd|Va": "NETWORKDAYS.INTL",
    "dn|Va": "WORKDAY.INTL",
    "t": "CLEAN CODE PROPER TIMEVALUE UNICODE",
    "t|tt": "NUMBERVALUE",
    "tn": "REPT",
    "vt": "TEXT",
    "tt|n": "FIND SEARCH",
    "ttt|n": "SUBSTITUTE",
    "tnnt": "REPLACE",
    "tt|Nnnx": "TEXTAFTER TEXTBEFORE",
    "nn|NNt": "ADDRESS",
    "t|aaVVV": "TEXTSPLIT",
    "aa": "CORREL FREQUENCY INTERCEPT MMULT RSQ SLOPE",
    "a|n": "IRR",
    "aa|n": "XIRR",
    "an": "PERCENTILE PERCENTILE.EXC PERCENTILE.INC QUARTILE QUARTILE.EXC QUARTILE.INC",
    "na|n": "RANK RANK.AVG RANK.EQ",
    "naa": "FORECAST FORECAST.LINEAR XNPV",
    "nr||r": "NPV",
    "r||r": "AVEDEV GEOMEAN MEDIAN MODE MODE.SNGL PRODUCT STDEV STDEV.P STDEV.S STDEVP SUMSQ VAR"
    " VAR.P VAR.S VARP",
    "a|nb": "TOCOL TOROW",
}
_GIVE_DATES = ("DATE", "EDATE", "EOMONTH", "WORKDAY", "WORKDAY.INTL")
# The argument that says how many times the function goes round.
_LOOPS = {"BINOM.INV": 0, "COMBIN": 1, "CUMIPMT": 4, "CUMPRINC": 4, "DB": 3, "FACT": 0, "HYPGEOM.DIST": 0}
_LOOPS |= {"POISSON.DIST": 0, "REPT": 1, "VDB": 4, "WORKDAY": 1, "WORKDAY.INTL": 1}


def _call(name: str, letters: str, *given: Any) -> Operand:
    arguments: list[Any] = [grid(a) if isinstance(a, Range) or callable(a) else a for a in given]
    sizes = sorted(len(a.cells) / 5 if isinstance(a, Grid) else len(str(a)) for a in (0, 0, *arguments))
    spend(1_000 + sizes[-1] * sizes[-2] / 10)
    if _LOOPS.get(name, len(given)) < len(given):
        spend(abs(given[_LOOPS[name]]) * (len(given[0]) if name == "REPT" else 10))
    elif name.startswith("NETWORKDAYS"):
        spend(abs(given[1] - given[0]))
    elif name == "MMULT":
        spend(50 * grid(given[0]).height * grid(given[1]).width)
    elif name == "TEXTSPLIT":
        spend(5 * len(given[0]) ** 2)
    shift = 1462 * WORK.get().book.date1904
    if name == "TEXT":
        if isinstance(given[0], bool) or (isinstance(given[0], str) and typed(given[0]) is None):
            return text(given[0])
        dated = re.search(r"(?i)[dmy]", re.sub(r'"[^"]*"|\[[^\]]*\]', "", given[1]))
        code = re.sub(
            r'("[^"]*"|\\.)|[xX]', lambda match: match[1] or f'"{match[0]}"', given[1]
        )  # as in 1.25x
        letters, arguments = "d" if dated else "n", [number(given[0]), code or '""']
    for position, letter in enumerate(letters[: len(given)]):
        if letter == "d":  # the engine has no day 0, which an empty cell is, so it gets the next Saturday
            arguments[position] = arguments[position] + shift + 7 * (0 <= arguments[position] + shift < 1)
        elif letter == "N" and arguments[position] is None:
            arguments[position] = 1.0
        elif letter == "a" and shift and "WORKDAY" in name:
            holidays = grid(arguments[position]).cells
            arguments[position] = Grid(
                1, len(holidays) + 1, [h + shift for h in holidays if isinstance(h, float)]
            )
    if name in ("TEXT", "FIXED", "DOLLAR") and letters[0] == "n":
        arguments[0] *= 1 + 2**-50  # else 2.675, which is stored a shade under, rounds down
    result = _computed(name, arguments)
    if name == "TEXT" and isinstance(result, Fault) and letters == "n":
        raise Refused("#NAME?", "uses a number format that cannot be computed here. Enter its result")
    return result - shift if name in _GIVE_DATES and isinstance(result, float) else result


def _computed(name: str, arguments: list[Value | Grid]) -> Value | Grid:
    import ironcalc

    model = ironcalc.create("Call")
    model.add_sheet("In")
    written, left = [], 1
    for argument in arguments:
        cells = argument if isinstance(argument, Grid) else Grid(1, 1, [argument])
        height = cells.height  # a long empty end is cut off, unless it must pair with another argument's
        if height > 100_000 and not cells.rest:
            height = max(len(a.cells) // a.width + 1 for a in arguments if isinstance(a, Grid))
        spend(30 * height * cells.width)
        if left + cells.width > 16_384:
            raise Refused("#LIMIT", f"gives {name} too wide a range. Give it a smaller one")
        for position in range(height * cells.width):
            value, at = cells.at(position), (1, position // cells.width + 1, left + position % cells.width)
            if isinstance(value, bool):
                model.update_cell_with_bool(*at, value)
            elif isinstance(value, float):
                model.update_cell_with_number(*at, value)
            elif isinstance(value, Fault):
                model.set_user_input(*at, value.text if value.text in ("#N/A", "#DIV/0!") else "#VALUE!")
            elif value is not None:
                model.update_cell_with_text(*at, value)
        last = f":{address(height, left + cells.width - 1)}" if isinstance(argument, Grid) else ""
        written.append("" if argument is None else f"In!{address(1, left)}{last}")
        left += cells.width
    model.update_cell_with_formula(0, 1, 1, f"={name}({','.join(written)})")
    try:
        model.evaluate()
    except BaseException as error:  # a panic in Rust has no class that can be imported
        if type(error).__name__ != "PanicException":
            raise
        raise Refused(
            "#NAME?", f"uses {name} in a way that cannot be computed here. Enter its result"
        ) from None
    _, height, _, width = model.get_sheet_dimensions(0)
    spend(20 * height * width)
    results: list[Value] = []
    for y, x in ((y + 1, x + 1) for y in range(height) for x in range(width)):
        found, failed = (
            model.get_cell_value(0, y, x),
            model.get_cell_type(0, y, x) == ironcalc.CellType.ErrorValue,
        )
        if failed and found in ("#ERROR!", "#N/IMPL!", "#NAME?"):
            raise Refused(*BROKEN)
        results.append(Fault(str(found)) if failed else found)
    return results[0] if len(results) == 1 else Grid(height, width, results)


FUNCTIONS = {
    name: (partial(_call, name, signature.replace("|", "")), signature)
    for signature, names in _SIGNATURES.items()
    for name in names.split()
}
