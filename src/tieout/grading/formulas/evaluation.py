"""Compute one parsed formula from the values of the cells that it refers to."""

from collections.abc import Callable, Iterator

from tieout.grading.formulas import library, operators
from tieout.grading.formulas.library import Block, Library
from tieout.grading.formulas.operators import Failed, Unproven, number, text, truth
from tieout.grading.formulas.parsing import Range, Tree, function_name
from tieout.grading.workbook import Fault, Formula, Value

_AGGREGATES = ("SUM", "MIN", "MAX", "AVERAGE")
_TESTS: dict[str, Callable[[Value], bool]] = {
    "ISBLANK": lambda value: value is None,
    "ISNUMBER": lambda value: isinstance(value, float),
    "ISTEXT": lambda value: isinstance(value, str),
    "ISERROR": lambda value: isinstance(value, Fault),
    "ISNA": lambda value: value == Fault("#N/A"),
}


class Evaluation:
    def __init__(
        self,
        ranges: list[Range],
        cell: Callable[[Range], Value],
        block: Callable[[Range], Block],
        functions: Callable[[], Library],
    ) -> None:
        self._ranges, self._cell, self._block, self._functions = ranges, cell, block, functions

    def value(self, node: Tree) -> Value:
        """Never a `Fault`: an error is raised as `Failed`."""
        match node["node_type"]:
            case "Reference":
                place = self._range(node)
                if place is None or place.area[:2] != place.area[2:]:
                    raise Unproven
                return _sound(self._cell(place))
            case "BinaryOp":
                symbol, left, right = node["operator"], self.value(node["left"]), self.value(node["right"])
                if symbol in operators.COMPARISONS:
                    return operators.COMPARISONS[symbol](operators.order(left, right), 0)
                if symbol == "&":
                    return _short(text(left) + text(right))
                return operators.arithmetic(symbol, number(left), number(right))
            case "Literal":
                literal: Value = node["value"]
                return literal if isinstance(literal, str | bool) else number(literal)
            case "Function":
                return self._function(function_name(node["name"]), node["args"])
            case "UnaryOp" if node["operator"] in "+-%":
                operand = self.value(node["operand"])
                if node["operator"] == "+":
                    return operand
                return -number(operand) if node["operator"] == "-" else number(operand) / 100
            case "Omitted":
                return 0.0
        raise Unproven

    def _range(self, node: Tree) -> Range | None:
        name = node.get("reference", "")
        return self._ranges[int(name[2:])] if name[:2] == "_R" and name[2:].isdigit() else None

    def _caught(self, node: Tree) -> Value:
        try:
            return self.value(node)
        except Failed as failed:
            return failed.fault

    def _members(self, arguments: list[Tree]) -> Iterator[tuple[Value, bool]]:
        """Each value among the arguments, and whether it came from a cell."""
        for argument in arguments:
            if place := self._range(argument):
                yield from ((value, True) for value in self._block(place).cells.values())
            else:
                yield self.value(argument), False

    def _function(self, name: str, arguments: list[Tree]) -> Value:
        match name, arguments:
            case "IF", [test, then, *otherwise] if len(otherwise) < 2:
                if truth(self.value(test)):
                    return self.value(then)
                return self.value(otherwise[0]) if otherwise else False
            case "IFS", [_, _, *_] if not len(arguments) % 2:
                for test, then in zip(arguments[::2], arguments[1::2], strict=True):
                    if truth(self.value(test)):
                        return self.value(then)
                raise Failed("#N/A")
            case "IFERROR" | "IFNA", [attempt, otherwise]:
                found = self._caught(attempt)
                caught = isinstance(found, Fault) and (name == "IFERROR" or found.text == "#N/A")
                return self.value(otherwise) if caught else _sound(found)
            case _, [_, *_] if name in _AGGREGATES:
                members = [(_sound(value), in_cell) for value, in_cell in self._members(arguments)]
                figures = [number(v) for v, in_cell in members if isinstance(v, float) or not in_cell]
                return operators.aggregate(name, figures)
            case "SUBTOTAL", [{"value": 9 | 109 as kind}, only] if place := self._range(only):
                return self._subtotal(place, hidden_too=kind == 9)
            case "COUNT" | "COUNTA", [_, *_] if all(map(self._range, arguments)):
                return float(sum(name == "COUNTA" or type(v) is float for v, _ in self._members(arguments)))
            case "AND" | "OR", [_, *_]:
                return (all if name == "AND" else any)([truth(self._filled(a)) for a in arguments])
            case "NOT", [only]:
                return not truth(self.value(only))
            case "ABS", [only]:
                return abs(number(self.value(only)))
            case "N", [only]:
                return 0.0 if isinstance(found := self.value(only), str) else number(found)
            case _, [_] | [_, _] if name in operators.ROUNDINGS:
                return operators.rounded(name, *(number(self.value(argument)) for argument in arguments))
            case _, [only] if name in _TESTS:
                return _TESTS[name](self._caught(only))
            case "CONCATENATE" | "CONCAT", _:
                return _short("".join(text(self.value(argument)) for argument in arguments))
            case "HYPERLINK", [*_, shown]:
                return self.value(shown)
            case "TRUE" | "FALSE", []:
                return name == "TRUE"
            case "NA", []:
                raise Failed("#N/A")
            case "_ERROR", [{"value": str(error)}]:
                raise Failed(error)
            case _ if name in library.FUNCTIONS:
                return self._functions().call(name, [self._argument(argument) for argument in arguments])
        raise Unproven

    def _filled(self, node: Tree) -> Value:
        if (value := self.value(node)) is None:
            raise Unproven
        return value

    def _argument(self, node: Tree) -> Block | Value:
        place = self._range(node)
        return self._block(place) if place and place.area[:2] != place.area[2:] else self.value(node)

    def _subtotal(self, place: Range, hidden_too: bool) -> float:
        """It passes over other subtotals."""
        sheet, figures = place.sheet, []
        for (y, x), value in self._block(place).cells.items():
            row = place.area.top + y
            written = sheet.get(row, place.area.left + x)
            nested = isinstance(written, Formula) and "SUBTOTAL(" in written.text.upper()
            if not nested and (hidden_too or row not in sheet.hidden_rows) and type(_sound(value)) is float:
                figures.append(number(value))
        return operators.aggregate("SUM", figures)


def _sound(value: Value) -> Value:
    if isinstance(value, Fault):
        raise Failed(value)
    return value


def _short(joined: str) -> str:
    if len(joined) > 32_767:
        raise Failed("#VALUE!")
    return joined
