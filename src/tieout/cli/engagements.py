"""Commands over engagements: generate, facts, graph, priors and cache."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from tieout.cli.options import Content, EngagementName, print_table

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
) -> None:
    """Generate an engagement's binder and facts."""
    from tieout import engagements

    made = engagements.generate(engagement, out, content, scale)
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
) -> None:
    """Show the fact tables that keys are computed from, or run a query over them."""
    import csv
    from contextlib import closing

    from tieout import engagements, tasks
    from tieout.tasks.database import Database

    loaded = tasks.load(task, content) if task else None
    found = engagements.resolve(engagement, content)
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

    pins.pin(engagements.resolve(name, BUILT_IN) for name in engagements.STANDARD)
    print(f"Wrote {pins.PINS}")
