"""The graph for people to read: its nodes, a drawing, and the reference of its fact tables."""

from itertools import groupby
from pathlib import Path

import graphviz

from tieout import yamlfile
from tieout.company import graph
from tieout.company.catalogue import Kind
from tieout.company.frozen import FIRST_NAMES
from tieout.company.graph import Node
from tieout.errors import InputError
from tieout.priors.model import INDUSTRIES, Edition

_FORMATS = (".svg", ".png", ".pdf", ".dot")


def select(upstream_of: str | None = None, edition: Edition = 1) -> list[Node]:
    """Every node, or one and all that it depends on."""
    nodes = {node.name: node for node in graph.describe(edition)}
    if upstream_of is None:
        return list(nodes.values())
    upstream_of = {old: new for new, old in FIRST_NAMES.items()}.get(upstream_of, upstream_of)
    if upstream_of not in nodes:
        cure = yamlfile.suggestion(upstream_of, list(nodes))
        raise InputError(
            f"The graph has no node {upstream_of!r}. "
            + (cure if len(cure) < 200 else "Draw it with --out to see them.")
        )
    reached, waiting = set(), [upstream_of]
    while waiting:
        if (name := waiting.pop()) in nodes and name not in reached:
            reached.add(name)
            waiting += nodes[name].inputs
    return [node for node in nodes.values() if node.name in reached]


def edges(nodes: list[Node]) -> list[tuple[str, str]]:
    """Between nodes. The seed, the priors, the scale and the industry are inputs, and are not counted."""
    names = {node.name for node in nodes}
    return [(source, node.name) for node in nodes for source in node.inputs if source in names]


def draw(nodes: list[Node], out: Path) -> None:
    if out.suffix not in _FORMATS:
        raise InputError(f"Cannot draw {out.name}. End its name with one of {', '.join(_FORMATS)}.")
    drawing = graphviz.Digraph(
        graph_attr={"rankdir": "LR", "nslimit": "2", "mclimit": "0.3"},
        node_attr={"shape": "box", "style": "rounded,filled", "fontname": "Helvetica"},
        edge_attr={"color": "#00000055"},
    )
    for node in nodes:
        drawing.node(node.name, tooltip=node.doc, fillcolor="#DCE4F2" if node.is_fact else "white")
    drawing.edges(edges(nodes))
    try:
        picture = drawing.source.encode() if out.suffix == ".dot" else drawing.pipe(format=out.suffix[1:])
    except graphviz.ExecutableNotFound:
        raise InputError(
            "Drawing needs Graphviz. Install it (apt install graphviz), or ask for a .dot file."
        ) from None
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(picture)


def facts_reference(edition: Edition = 1) -> str:
    lines = [
        f"# Fact tables of edition {edition}",
        "",
        "The tables of a generated engagement, which a rubric's SQL selects from. Money is `DECIMAL` "
        "dollars, and",
        f"an account is text. `tieout graph --facts --edition {edition}` writes this page from the code.",
    ]
    for table in graph.fact_tables(edition):
        only = "" if table.industries == INDUSTRIES else f" Only in {' and '.join(table.industries)}."
        lines += ["", f"## `{table.name}`", "", " ".join(table.doc.split()) + only, ""]
        for (kind, doc), alike in groupby(table.columns, lambda column: (column.type, column.doc)):
            names = ", ".join(f"`{column.name}`" for column in alike)
            lines.append(f"- {names} {kind}: {doc}" if doc else f"- {names} {kind}")
    return "\n".join([*lines, *_CATALOGUES[edition](), ""])


def _misstatements() -> list[str]:
    return [
        "",
        "## Kinds of misstatement",
        "",
        "The values of `area` and `kind` in `misstatements` and `corrections`.",
        "",
        "| area | kind | correction | balance sheet accounts in `corrections` |",
        "| --- | --- | --- | --- |",
        *(f"| `{k.area}` | `{k}` | {k.correction} | {', '.join(k.accounts) or 'none'} |" for k in Kind),
    ]


def _schemes() -> list[str]:
    from tieout.company.field.catalogue import KINDS

    return [
        "",
        "## Kinds of scheme",
        "",
        "The values of `kind` in `schemes` and `look_alikes`. A star marks a diffuse one.",
        "",
        "| cycle | kind | only in | what happened | footprint | settled by |",
        "| --- | --- | --- | --- | --- | --- |",
        *(
            f"| {k.cycle} | `{k.name}`{' *' * k.diffuse} | {k.industries[0] * (k.industries != INDUSTRIES)} "
            f"| {k.story} | {k.footprint} | {k.settled_by} |"
            for k in KINDS.values()
        ),
    ]


_CATALOGUES = {1: _misstatements, 2: _schemes}
