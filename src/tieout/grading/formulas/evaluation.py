"""Compute one parsed formula."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from tieout.grading import limits
from tieout.grading.formulas.arrays import Grid, Operand, Range, cell, first, grid, mapped, members, reference
from tieout.grading.formulas.functions import FUNCTIONS
from tieout.grading.formulas.operators import OPERATORS, Failed, number, sound, text, truth
from tieout.grading.formulas.parsing import BROKEN, DEEP, LINKED, OMITTED, Tree, parse
from tieout.grading.formulas.shapes import sequence
from tieout.grading.formulas.work import WORK, Place, Refused, spend
from tieout.grading.workbook import Fault, Formula, Value

Names = dict[str, Operand]
_CHANCE = {"NOW", "TODAY", "RAND", "RANDBETWEEN", "RANDARRAY", "CELL", "INFO"}
_OUTSIDE = {"WEBSERVICE", "DDE", "RTD", "CALL", "REGISTER.ID", "STOCKHISTORY", "IMAGE"}
_CASTS: dict[str, Callable[[Any], Any]] = {"n": number, "d": number, "t": text, "b": truth, "v": sound}


class Evaluation:
    def __init__(self, place: Place, ranges: list[Range]) -> None:
        self._place, self._ranges, self._depth = place, ranges, 0

    def value(self, node: Tree, names: Names, arrays: bool) -> Operand:
        """Without `arrays`, a range in the place of one value gives the cell in line with the formula."""
        kind = node[0]
        if kind == "reference":
            return self._ranges[node[1]]
        if kind == "constant":
            constant: Operand = node[1]
            # Trees are shared between workbooks, and an array's indexes must be paid for by each.
            return (
                Grid(constant.height, constant.width, constant.cells)
                if isinstance(constant, Grid)
                else constant
            )
        if kind == "name":
            return names.get(node[1], Fault("#NAME?"))
        self._depth += 1
        try:
            if self._depth > limits.MAX_FORMULA_DEPTH:
                raise Refused(*DEEP)
            if kind == "call":
                return self._call(node[1], node[2], names, arrays)
            if kind == "union":
                cells = [v for item in node[1] for v in members(reference(self.value(item, names, arrays)))]
                return Grid(len(cells) or 1, 1, cells)
            result = self.value(node[1], names, arrays)
            for symbol, operand in node[2]:
                operands = [result, self.value(operand, names, arrays)]
                if symbol in OPERATORS:
                    result = self._apply(*OPERATORS[symbol], operands, arrays)
                else:
                    result = _spanned(*map(reference, operands), both=symbol == ":")
            return result
        except Failed as failed:
            return failed.fault
        finally:
            self._depth -= 1

    def loaded(self, operand: Operand, arrays: bool) -> Value | Grid:
        if isinstance(operand, Range):
            sheet, top, left, height, width = operand
            if height == width == 1:
                return cell((sheet, top, left))
            if arrays:
                return grid(operand)
            row, column = self._place[1] if height > 1 else top, self._place[2] if width > 1 else left
            if top <= row < top + height and left <= column < left + width:
                return cell((sheet, row, column))
            cure = "Use SUMPRODUCT, or save it as an array formula"
            raise Refused("#VALUE!", f"has a range where Excel wants one value. {cure}")
        return operand if isinstance(operand, Grid) and operand.height * operand.width > 1 else first(operand)

    def _apply(
        self, function: Callable[..., Any], letters: str, operands: list[Any], arrays: bool
    ) -> Operand:
        spread = []
        for position, letter in enumerate(letters):
            if letter not in "ar":
                operands[position] = self.loaded(operands[position], arrays)
                if isinstance(operands[position], Grid):
                    spread.append(position)
        if not spread:
            return _called(function, letters, operands)

        def each(case: Sequence[Value]) -> Value:
            for position, value in zip(spread, case, strict=True):
                operands[position] = value
            return first(_called(function, letters, operands))

        return mapped(each, [operands[position] for position in spread])

    def _call(self, callee: Tree, arguments: list[Tree], names: Names, arrays: bool) -> Operand:
        name = callee[1] if callee[0] == "name" else ""
        if name in FUNCTIONS and not callable(names.get(name)):
            function, signature = FUNCTIONS[name]
            letters = _letters(signature, len(arguments))
            if not letters.islower():
                letters = "".join(
                    "x" if k in "NV" and a is OMITTED else k.lower()
                    for k, a in zip(letters, arguments, strict=True)
                )
            operands = [
                self.value(a, names, arrays or k == "a") for k, a in zip(letters, arguments, strict=True)
            ]
            return self._apply(function, letters, operands, arrays)

        def value(node: Tree) -> Operand:
            return 0.0 if node is OMITTED else self.value(node, names, arrays)

        # These decide which of their arguments are computed, or need to know where they stand.
        match name, arguments:
            case "IF", [test, then, *otherwise] if len(otherwise) < 2:
                branches = [then, *otherwise, ("constant", False)][:2]
                if isinstance(found := self.loaded(value(test), arrays), Grid):
                    return self._apply(
                        lambda t, *both: _shown(both[not t]), "bxx", [found, *map(value, branches)], arrays
                    )
                return value(branches[not truth(found)])
            case "CHOOSE", [which, _, *_]:
                if isinstance(found := self.loaded(value(which), arrays), Grid):
                    return self._apply(
                        _chosen, "n".ljust(len(arguments), "x"), [found, *map(value, arguments[1:])], True
                    )
                return value(_chosen(number(found), *arguments[1:]))
            case "IFERROR" | "IFNA", [attempt, otherwise]:

                def caught(found: object) -> bool:
                    return isinstance(found, Fault) and (name == "IFERROR" or found.text == "#N/A")

                if isinstance(found := self.loaded(value(attempt), arrays), Grid):
                    return self._apply(
                        lambda v, other: other if caught(v) else v, "xx", [found, value(otherwise)], arrays
                    )
                return value(otherwise) if caught(found) else found
            case "LET", [*pairs, body] if not len(pairs) % 2:
                for variable, node in zip(_variables(pairs[::2]), pairs[1::2], strict=True):
                    names = names | {variable: self.value(node, names, True)}
                return self.value(body, names, True)
            case "LAMBDA", [*parameters, body]:
                variables, size = _variables(parameters), len(repr(body))

                def function_of(*given: Operand) -> Operand:
                    spend(100 + 2 * size)
                    if len(given) != len(variables):
                        return Fault("#VALUE!")
                    return self.value(body, names | dict(zip(variables, given, strict=True)), True)

                return function_of
            case "ROW" | "COLUMN", [] | [_]:
                _, top, left, height, width = (
                    reference(value(arguments[0])) if arguments else Range(*self._place)
                )
                height, width = (height, width) if arrays else (1, 1)
                return sequence(height, 1, float(top)) if name == "ROW" else sequence(1, width, float(left))
            case "INDIRECT", [target] | [target, ("constant", True | 1.0)]:
                return self._apply(self._indirect, "t", [value(target)], arrays)
            case "SINGLE", [only]:
                return first(self.loaded(value(only), False))
            case "ANCHORARRAY", [only]:
                cell(anchor := reference(value(only))[:3])
                spill = WORK.get().spills.get(anchor) or Fault("#REF!")
                return Range(*anchor, spill.height, spill.width) if isinstance(spill, Grid) else spill
        if callable(defined := value(callee)):
            result: Operand = defined(*(self.value(argument, names, True) for argument in arguments))
            return result
        if name in _CHANCE:
            raise Refused("#VOLATILE", f"uses {name}, so it has no one result. Enter the value meant")
        if name in _OUTSIDE or not name:
            raise Refused(*(LINKED if name else BROKEN))
        raise Refused("#NAME?", f"uses {name[:40]} in a way that cannot be computed here. Enter its result")

    def _indirect(self, target: str) -> Operand:
        spend(200)
        try:
            tree, ranges = parse(Formula(target), WORK.get().book, self._place)
        except Refused as refused:
            if refused.fault.text != BROKEN[0]:
                raise
            return Fault("#REF!")
        return ranges[0] if tree[0] == "reference" else Fault("#REF!")


def _called(function: Callable[..., Any], letters: str, operands: list[Any]) -> Operand:
    try:
        result: Operand = function(
            *[_CASTS[k](o) if k in _CASTS else o for k, o in zip(letters, operands, strict=True)]
        )
    except Failed as failed:
        return failed.fault
    except ZeroDivisionError:
        return Fault("#DIV/0!")
    except (ArithmeticError, ValueError):
        return Fault("#NUM!")
    if type(result) is float or type(result) is int:
        return result + 0.0 if math.isfinite(result) else Fault("#NUM!")
    if isinstance(result, str) and len(result) > 100:
        spend(len(result))
        return result if len(result) <= 32_767 else Fault("#VALUE!")
    return result


@lru_cache(maxsize=1024)
def _letters(signature: str, count: int) -> str:
    required, optional, repeated = [*signature.split("|"), "", ""][:3]
    if not len(required) <= count <= len(letters := required + optional + repeated * count):
        raise Refused(*BROKEN)
    return letters[:count]


def _variables(nodes: list[Tree]) -> list[str]:
    if any(node[0] != "name" for node in nodes):
        raise Refused(*BROKEN)
    return [node[1] for node in nodes]


def _shown(value: Value) -> Value:
    return 0.0 if value is None else value


def _chosen(which: float, *choices: Any) -> Any:
    if not 1 <= which < len(choices) + 1:
        raise Failed("#VALUE!")
    return choices[int(which) - 1]


def _spanned(*ranges: Range, both: bool) -> Range:
    """The smallest range that holds them both, or else what they share."""
    start, end = (min, max) if both else (max, min)
    top, left = start(r.top for r in ranges), start(r.left for r in ranges)
    height, width = end(r.top + r.height for r in ranges) - top, end(r.left + r.width for r in ranges) - left
    if min(height, width) < 1:
        raise Failed("#NULL!")
    return Range(ranges[0].sheet, top, left, height, width)
