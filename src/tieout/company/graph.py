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
from tieout.company.documents import Document  # noqa: E402
from tieout.company.draws import Draw  # noqa: E402
from tieout.company.entries import Entry  # noqa: E402
from tieout.company.findings import Broken, Misreport, Misstatement, Trap  # noqa: E402
from tieout.company.money import Cents  # noqa: E402
from tieout.company.trade import Bill  # noqa: E402
from tieout.priors.model import INDUSTRIES, Industry  # noqa: E402

# Hamilton logs a node's failure at length before raising it, and we say what it means in a line.
logging.getLogger("hamilton").setLevel(logging.CRITICAL)

_STAGES = (
    "profile",
    "cycles",
    "treasury",
    "ledger",
    "banks",
    "planning",
    "areas",
    "books",
    "journal",
    "invariants",
)
# A node that joins every list of one kind of record: its name, the record, the stage searched, and its doc.
_GATHERED = (
    ("bills", Bill, "cycles", "Every vendor's invoice, as it should have been booked."),
    ("business_entries", Entry, "cycles", "The entries of every business cycle."),
    ("misbookings", Misstatement, "areas", "Every difference between what happened and what was booked."),
    ("misreports", Misreport, "areas", "Every misstatement that is in a report, and in no entry."),
    ("traps", Trap, "areas", "Every place where the binder invites a wrong move."),
    ("documents", Document, "", "Every file of the binder."),
    ("broken_invariants", Broken, "", "Every invariant that does not hold."),
)
_GATHERED_FACTS = ("bills", "traps", "documents")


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


def _modules(industry: Industry) -> list[ModuleType]:
    """A module that sets `INDUSTRY` serves that one alone. One whose name starts with `_` holds no nodes."""
    found = []
    for stage in (import_module(f"{__package__}.{name}") for name in _STAGES):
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
def nodes(industry: Industry) -> dict[str, Node]:
    """One industry's graph."""
    written = [
        _node(function)
        for module in _modules(industry)
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__ and not name.startswith("_")
    ]
    gathered = []
    for name, record, stage, doc in _GATHERED:
        returns = list[record]  # type: ignore[valid-type]
        parts = tuple(
            node.name for node in written if node.returns == returns and node.module.startswith(stage)
        )
        gathered.append(Node(name, doc, parts, "graph", returns, name in _GATHERED_FACTS))
    return {node.name: node for node in written + gathered}


def describe() -> list[Node]:
    """Both industries' graphs together. A node that they share counts once, with the inputs of both."""
    merged: dict[str, Node] = {}
    for node in (node for industry in INDUSTRIES for node in nodes(industry).values()):
        earlier = merged.get(node.name, node)
        merged[node.name] = replace(earlier, inputs=tuple(dict.fromkeys(earlier.inputs + node.inputs)))
    return list(merged.values())


def fact_tables() -> list[facts.Table]:
    """The reference of the fact tables, by name."""
    return [
        facts.Table(
            node.name,
            node.doc,
            tuple(i for i in INDUSTRIES if node.name in nodes(i)),
            facts.columns(node.returns),
        )
        for node in sorted(describe(), key=lambda node: node.name)
        if node.is_fact
    ]


def _gatherer(node: Node) -> Callable[..., Any]:
    def gather(parts: Any) -> Any:
        return [record for part in parts for record in part]

    gather.__name__ = node.name
    gather.__annotations__ = {"parts": list[node.returns], "return": node.returns}  # type: ignore[name-defined]
    joined: Callable[..., Any] = inject(parts=group(*map(source, node.inputs)))(gather)
    return joined


class _OwnStream(NodeExecutionMethod):  # type: ignore[misc]
    """Hands each node that asks for `draw` the stream named by the seed and that node."""

    def run_to_execute_node(
        self, *, node_name: str, node_callable: Any, node_kwargs: dict[str, Any], **_: Any
    ) -> Any:
        if "draw" in node_kwargs:
            node_kwargs = node_kwargs | {"draw": Draw(node_kwargs["draw"].seed, node_name)}
        return node_callable(**node_kwargs)


@cache
def _driver(industry: Industry) -> driver.Driver:
    gatherers = [_gatherer(node) for node in nodes(industry).values() if node.module == "graph"]
    gathering = ad_hoc_utils.create_temporary_module(*gatherers, module_name=f"tieout_gathered_{industry}")
    return driver.Builder().with_modules(*_modules(industry), gathering).with_adapters(_OwnStream()).build()


def run(industry: Industry, inputs: dict[str, Any], overrides: dict[str, Any]) -> dict[str, Any]:
    """The value of every node, and the inputs."""
    given = inputs | {"industry": industry}
    streams = {"draw": Draw(inputs["seed"], "")}
    values = _driver(industry).execute(list(nodes(industry)), inputs=given | streams, overrides=overrides)
    return given | dict(values)
