"""The Hamilton graph: which modules make it up, and how it runs."""

import inspect
import logging
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, Literal, get_origin, get_type_hints

from hamilton import registry

# Hamilton would otherwise import every dataframe library that it has a plug-in for, which takes seconds.
registry.disable_autoload()

from hamilton import ad_hoc_utils, driver  # noqa: E402
from hamilton.function_modifiers import group, inject, source  # noqa: E402
from hamilton.lifecycle import NodeExecutionMethod  # noqa: E402

from tieout.company import facts  # noqa: E402
from tieout.company.draws import Draw  # noqa: E402
from tieout.company.editions import layout  # noqa: E402
from tieout.company.money import Cents  # noqa: E402
from tieout.priors.model import INDUSTRIES, Edition, Industry  # noqa: E402

# Hamilton logs a node's failure at length before raising it, and we say what it means in a line.
logging.getLogger("hamilton").setLevel(logging.CRITICAL)


@dataclass(frozen=True, slots=True)
class Node:
    name: str
    doc: str
    inputs: tuple[str, ...]
    """The nodes that it reads, and any of `industry`, `seed`, `scale` and `priors`."""
    module: str
    returns: Any
    is_fact: bool

    @property
    def scalar(self) -> bool:
        return self.returns in (int, float, bool, str, date, Cents) or get_origin(self.returns) is Literal


def _modules(industry: Industry, edition: Edition) -> list[ModuleType]:
    """A module that sets `INDUSTRY` serves that one alone. One whose name starts with `_` holds no nodes."""
    found = []
    for stage in (import_module(f"{__package__}.{name}") for name in layout(edition).stages[industry]):
        inside = pkgutil.walk_packages(getattr(stage, "__path__", []), f"{stage.__name__}.")
        found += [stage] + [import_module(m.name) for m in inside if "._" not in m.name]
    return [module for module in found if getattr(module, "INDUSTRY", industry) == industry]


def _node(function: Callable[..., Any]) -> Node:
    hints = get_type_hints(function, include_extras=True)
    returns = hints.pop("return")
    inputs = tuple("seed" if name == "draw" else name for name in hints)
    module = function.__module__.removeprefix(f"{__package__}.")
    doc = inspect.getdoc(function) or ""
    return Node(
        function.__name__, doc, tuple(dict.fromkeys(inputs)), module, returns, hasattr(function, "is_fact")
    )


@cache
def nodes(industry: Industry, edition: Edition = 1) -> dict[str, Node]:
    """One industry's graph."""
    written = [
        _node(function)
        for module in _modules(industry, edition)
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__ and not name.startswith("_")
    ]
    gathered = []
    for name, record, stage, doc, is_fact in layout(edition).gatherings:
        returns = list[record]  # type: ignore[valid-type]
        parts = {node.name for node in written if node.returns == returns and node.module.startswith(stage)}
        gathered.append(Node(name, doc, layout(edition).in_order(name, parts), "graph", returns, is_fact))
    return {node.name: node for node in written + gathered}


def describe(edition: Edition = 1) -> list[Node]:
    """Both industries' graphs together. A node that they share counts once, with the inputs of both."""
    merged: dict[str, Node] = {}
    for node in (node for industry in INDUSTRIES for node in nodes(industry, edition).values()):
        earlier = merged.get(node.name, node)
        merged[node.name] = replace(earlier, inputs=tuple(dict.fromkeys(earlier.inputs + node.inputs)))
    return list(merged.values())


def fact_tables(edition: Edition = 1) -> list[facts.Table]:
    """The reference of the fact tables, by name."""
    return [
        facts.Table(
            node.name,
            node.doc,
            tuple(i for i in INDUSTRIES if node.name in nodes(i, edition)),
            facts.columns(node.returns),
        )
        for node in sorted(describe(edition), key=lambda node: node.name)
        if node.is_fact
    ]


def _gatherer(node: Node, edition: Edition) -> Callable[..., Any]:
    def gather(parts: Any) -> Any:
        return layout(edition).arranged([record for part in parts for record in part])

    gather.__name__ = node.name
    gather.__annotations__ = {"parts": list[node.returns], "return": node.returns}  # type: ignore[name-defined]
    joined: Callable[..., Any] = inject(parts=group(*map(source, node.inputs)))(gather)
    return joined


class _OwnStream(NodeExecutionMethod):  # type: ignore[misc]
    """Hands each node that asks for `draw` the stream named by the seed and that node."""

    def __init__(self, edition: Edition) -> None:
        self._first_names = layout(edition).first_names

    def run_to_execute_node(
        self, *, node_name: str, node_callable: Any, node_kwargs: dict[str, Any], **_: Any
    ) -> Any:
        if "draw" in node_kwargs:
            stream = self._first_names.get(node_name, node_name)
            node_kwargs = node_kwargs | {"draw": Draw(node_kwargs["draw"].seed, stream)}
        return node_callable(**node_kwargs)


@cache
def _driver(industry: Industry, edition: Edition) -> driver.Driver:
    gathered = [node for node in nodes(industry, edition).values() if node.module == "graph"]
    gathering = ad_hoc_utils.create_temporary_module(
        *(_gatherer(node, edition) for node in gathered), module_name=f"tieout_gathered_{industry}_{edition}"
    )
    modules = [*_modules(industry, edition), gathering]
    return driver.Builder().with_modules(*modules).with_adapters(_OwnStream(edition)).build()


def run(
    industry: Industry, inputs: dict[str, Any], overrides: dict[str, Any], edition: Edition = 1
) -> dict[str, Any]:
    """The value of every node, and the inputs."""
    given = inputs | {"industry": industry}
    streams = {"draw": Draw(inputs["seed"], "")}
    wanted = list(nodes(industry, edition))
    values = _driver(industry, edition).execute(wanted, inputs=given | streams, overrides=overrides)
    return given | dict(values)
