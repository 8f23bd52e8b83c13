"""Jinja from strangers, for instructions, procedures and criteria."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateError, Undefined, nodes
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from tieout.english import dollars, long_date
from tieout.errors import InputError

MAX_CHARACTERS = 30_000
_FILTERS = ("abs", "capitalize", "default", "first", "last", "length", "lower", "sort", "title", "upper")
_TAGS = (nodes.Output, nodes.If, nodes.For)


def _money(amount: Decimal | float) -> str:
    return dollars(round(amount * 100))


def _percent(share: Decimal | float) -> str:
    return f"{share * 100:.4f}".rstrip("0").rstrip(".") + "%"


def _printed(value: object) -> object:
    if value is None:
        raise ValueError("a variable is NULL. Give it a value, or guard it with {% if %}")
    return long_date(value) if isinstance(value, date) else value


def _join(items: list[object], between: str = ", ") -> str:
    if len(items) * len(between) > MAX_CHARACTERS:
        raise SecurityError("the list is too long to print")
    return between.join(str(_printed(item)) for item in items)


class _Sandbox(ImmutableSandboxedEnvironment):
    """Jinja's sandbox keeps Python out. This one also leaves no way to spend unbounded time or memory."""

    intercepted_binops = frozenset(("*", "**", "%"))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**" or not all(
            isinstance(x, int | float | Decimal | Undefined) for x in (left, right)
        ):
            raise SecurityError(f"{operator} is not allowed here. Compute it in the context query")
        return super().call_binop(context, operator, left, right)


_SANDBOX = _Sandbox(undefined=StrictUndefined, finalize=_printed, trim_blocks=True, lstrip_blocks=True)
_SANDBOX.globals.clear()
_SANDBOX.filters = {name: _SANDBOX.filters[name] for name in _FILTERS}
_SANDBOX.filters |= {"money": _money, "percent": _percent, "date": long_date, "join": _join}


@lru_cache(maxsize=1024)
def _compile(text: str) -> Template:
    tree = _SANDBOX.parse(text)
    if any(not isinstance(tag, _TAGS) for tag in tree.find_all(nodes.Stmt)) or tree.find(nodes.Call):
        raise SecurityError("only {{ values }}, filters, if and for are allowed")
    if any(loop.find(nodes.For) for loop in tree.find_all(nodes.For)):
        raise SecurityError("a loop may not hold another. Build the list in the context query")
    return _SANDBOX.from_string(tree)


def render(text: str, variables: Mapping[str, Any], where: str) -> str:
    if "{" not in text:
        return text.strip()
    rendered = ""
    try:
        for piece in _compile(text).generate(variables):
            rendered += piece
            if len(rendered) > MAX_CHARACTERS:
                raise SecurityError(f"the text is longer than {MAX_CHARACTERS:,} characters")
    except (TemplateError, ArithmeticError, AttributeError, RecursionError, TypeError, ValueError) as error:
        known = (
            f" The context has: {', '.join(variables) or 'nothing'}. Add it to the `context` query, or as a "
            "column of the one-row fact table `engagement`."
        ) * ("undefined" in str(error))
        raise InputError(f"{where}: {str(error).rstrip('.')}.{known}") from None
    return rendered.strip()
