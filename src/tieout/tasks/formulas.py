"""How a column derives from others, as in `ROUND([Balance] * [Rate], 2)`."""

import re
from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter

from tieout.grading import Column
from tieout.grading.key import FORMULA_INPUT

# A task comes from a stranger and its formulas open in Excel, so they get arithmetic and nothing else.
_ARITHMETIC = re.compile(r"(?:[\s\d.,()+*/<>=-]|(?:ABS|IF|MAX|MIN|ROUND|SUM)\()+", re.IGNORECASE)


def inputs(formula: str) -> list[str]:
    return FORMULA_INPUT.findall(formula)


def verify(formulas: Mapping[str, str | None]) -> None:
    """Raise `ValueError` unless each is arithmetic over the other numeric columns, with no cycle."""
    for header, formula in formulas.items():
        if formula is None:
            continue
        bare = FORMULA_INPUT.sub("1", formula)
        if not _ARITHMETIC.fullmatch(bare) or bare.count("(") != bare.count(")") or not inputs(formula):
            raise ValueError(
                f"the formula of {header!r} must be arithmetic over [Columns], "
                "with ABS, IF, MAX, MIN, ROUND or SUM"
            )
        for name in inputs(formula):
            if name not in formulas:
                raise ValueError(
                    f"the formula of {header!r} uses [{name}], which is not a numeric column here"
                )
    try:
        TopologicalSorter({header: inputs(formula or "") for header, formula in formulas.items()}).prepare()
    except CycleError as error:
        raise ValueError(f"the formulas of {' and '.join(error.args[1][1:])} are circular") from None


def live(column: Column, values: Mapping[str, object], addresses: Mapping[str, str]) -> str | None:
    """The column's formula for one row, where the row has a figure for each of its inputs."""
    if not column.formula or not addresses:
        return None
    if not all(
        isinstance(values.get(name), int | float) for name in [column.header, *inputs(column.formula)]
    ):
        return None
    plain = "".join(FORMULA_INPUT.sub(lambda found: addresses[found[1]], column.formula).split())
    return "=" + plain.removeprefix("=").upper()
