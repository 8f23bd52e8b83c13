"""Commands over engagements: generate, facts, graph, priors and cache."""

import math
import sys
from pathlib import Path
from typing import Annotated

import typer

from tieout.cli.options import Content, Edition, EngagementName, print_table
from tieout.errors import InputError

app = typer.Typer()
cache = typer.Typer(help="Manage the cache of generated engagements.", no_args_is_help=True)
priors = typer.Typer(help="Derive the starting statistics of generated companies.", no_args_is_help=True)
app.add_typer(cache, name="cache")
app.add_typer(priors, name="priors")


@app.command()
def generate(
    engagement: EngagementName,
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder, or one generated before.")],
    scale: Annotated[int | None, typer.Option(help="Multiplies the number of transactions.")] = None,
    content: Content = None,
    edition: Edition = 1,
) -> None:
    """Generate an engagement's binder and facts."""
    from tieout import engagements

    made = engagements.generate(engagement, out, content, scale, edition)
    print(f"Wrote {made.name} to {out}: {len(made.files)} documents, {len(made.tables)} fact tables")
    print(f"Fingerprint {made.fingerprint}")


@app.command()
def facts(
    engagement: EngagementName,
    sql: Annotated[str | None, typer.Argument(metavar="[SQL]", help="A query, or a table's name.")] = None,
    task: Annotated[
        str | None, typer.Option(help="Let the query use this task's and rubric's views.")
    ] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    content: Content = None,
    edition: Edition = 1,
) -> None:
    """Show the fact tables that keys are computed from, or run a query over them."""
    import csv
    from contextlib import closing

    from tieout import engagements, tasks
    from tieout.engagements.database import Database

    loaded = tasks.load(task, content) if task else None
    found = engagements.resolve(
        loaded.reference(engagement) if loaded else engagement, content, loaded.edition if loaded else edition
    )
    with closing(Database(found)) as database:
        if sql is None:
            for name in found.tables:
                columns = database.query(f'describe "{name}"', name).rows
                print(f"{name} ({found.table(name).num_rows:,} rows)")
                print("    " + ", ".join(f"{column} {kind}" for column, kind, *_ in columns))
            return
        if loaded:
            database.define(loaded.task_files)
            database.define(loaded.rubric_files)
        result = database.query(f'from "{sql}"' if sql.isidentifier() else sql, "SQL", max_rows=1_000_000)
    if as_csv:
        csv.writer(sys.stdout, lineterminator="\n").writerows([result.columns, *result.rows])
    else:
        print_table(result.columns, [["NULL" if v is None else v for v in row] for row in result.rows])


@app.command()
def document(
    engagement: EngagementName,
    kind: Annotated[str, typer.Argument(metavar="KIND", help="From binder/planning/guide.md.")],
    references: Annotated[list[str], typer.Argument(metavar="REFERENCE...")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="They go in its evidence/.")] = Path(),
    content: Content = None,
) -> None:
    """Write a field company's documents as an agent would get them, to look at."""
    from tieout import engagements
    from tieout.engagements.evidence import Evidence

    evidence = Evidence(engagements.resolve(engagement, content, 2))
    request = evidence.request(kind, references, [], math.inf)
    if request.refused:
        raise InputError(request.refused)
    out.mkdir(parents=True, exist_ok=True)
    for name in evidence.write(request.paths, out):
        print(f"Wrote {out / name}")
    for reference in sorted(set(request.references) - set(request.filed)):
        print(f"{reference}: none on file")


@app.command()
def graph(
    as_json: Annotated[bool, typer.Option("--json", help="Print the counts as JSON.")] = False,
    upstream: Annotated[
        str | None, typer.Option(metavar="NODE", help="Only this node and what it depends on.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw it, as .svg, .png, .pdf or .dot.")
    ] = None,
    scalars: Annotated[
        bool, typer.Option("--scalars", help="List the nodes that `overrides` can set.")
    ] = False,
    reference: Annotated[
        bool, typer.Option("--facts", help="Print the reference of the fact tables.")
    ] = False,
    edition: Annotated[int, typer.Option(min=1, max=2, help="Of the generator.")] = 1,
) -> None:
    """Count, list or draw the graph that simulates a company, for both industries together."""
    import json

    from tieout.company import graph_views
    from tieout.priors.model import EDITIONS

    nodes = graph_views.select(upstream, EDITIONS[edition - 1])
    counts = {"nodes": len(nodes), "edges": len(graph_views.edges(nodes))}
    if out:
        graph_views.draw(nodes, out)
    if reference:
        print(graph_views.facts_reference(EDITIONS[edition - 1]), end="")
    elif as_json:
        print(json.dumps(counts))
    else:
        if upstream or scalars:
            listed = (node for node in nodes if node.scalar or not scalars)
            print_table(
                ["Node", "Module", "What it is"],
                [[n.name, n.module, " ".join(n.doc.split())] for n in listed],
            )
        print("{nodes} nodes and {edges} edges".format(**counts) + (f", drawn in {out}" if out else ""))


@priors.command()
def release(
    table: Annotated[
        Path,
        typer.Argument(metavar="TABLE", help="A CSV or Parquet file with a row for each past engagement."),
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="A new YAML file.")],
    epsilon: Annotated[float, typer.Option()] = 3.65,
    delta: Annotated[float, typer.Option()] = 1e-5,
    bounds: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Priors whose low and high are the public bounds.")
    ] = None,
) -> None:
    """Derive priors from a firm's past engagements, with differential privacy."""
    import yaml

    from tieout import yamlfile
    from tieout.content import BUILT_IN
    from tieout.engagements.facts import read_table
    from tieout.priors.model import Priors
    from tieout.priors.release import release

    if out.exists():
        raise InputError(
            f"{out} exists. Each release spends the budget again, so name a new file if you mean to."
        )
    public = yamlfile.load(bounds or BUILT_IN / "engagements" / "priors" / "default.yaml", Priors)
    try:
        released = release(read_table(table).to_pylist(), public, epsilon, delta)
    except ValueError as error:
        raise InputError(f"{table}: {error}") from None
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text(
        yaml.safe_dump(released.model_dump(), sort_keys=False, default_flow_style=None), encoding="utf-8"
    )
    print(f"Wrote {out}. Name it as `priors:` in an engagement's YAML.")
    for industry in released.privacy.assumed if released.privacy else []:
        print(f"Too few {industry} engagements for the noise: its statistics are those of the bounds file.")


@cache.command()
def clear() -> None:
    """Delete the cached engagements that no running process is using."""
    from tieout import engagements

    cleared = engagements.clear_cache()
    kept = f" Kept {cleared.in_use} in use." if cleared.in_use else ""
    print(f"Deleted {cleared.dropped} cached engagements ({cleared.megabytes:.0f} MB).{kept}")


@app.command(hidden=True)
def pin() -> None:
    """Rewrite the shipped fingerprints of the standard engagements, after a deliberate change to the exam."""
    from tieout import engagements
    from tieout.content import BUILT_IN
    from tieout.engagements import pins
    from tieout.engagements.spec import STANDARD_OF

    pins.pin(engagements.resolve(name, BUILT_IN) for names in STANDARD_OF.values() for name in names)
    print(f"Wrote {pins.PINS}")
