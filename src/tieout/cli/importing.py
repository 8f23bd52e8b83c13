"""`tieout import`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from tieout.cli.options import Content

app = typer.Typer()


@app.command("import")
def import_(
    name: Annotated[str, typer.Argument(metavar="NAME", help="For the task, such as prepaid-insurance.")],
    template: Annotated[Path, typer.Option(metavar="FILE", help="The firm's blank workpaper.")],
    completed: Annotated[Path, typer.Option(metavar="FILE", help="A copy of it that is filled in rightly.")],
    binder: Annotated[Path, typer.Option(metavar="DIR", help="The documents that it was filled in from.")],
    content: Content = None,
) -> None:
    """Make a task from a firm's template. The cells that were filled in become its key."""
    from tieout.importing.importer import import_task
    from tieout.importing.writing import spans

    imported = import_task(name, template, completed, binder, content or Path())
    lines = ["Took:"]
    for table in imported.tables.values():
        rows = (
            f", {len(table.answers)} items in rows {spans(table.rows)} of {table.sheet}" if table.key else ""
        )
        lines.append(f"  {table.title}{rows}")
        for header, (at, kind) in table.columns.items():
            what = " / ".join(kind.choices) or kind.type
            within = f", within {kind.tolerance:g}" if kind.tolerance else ""
            lines.append(f"    {at:<4} {header}: {what}{within}{', names the row' * (header in table.key)}")
    if imported.left_out:
        lines += ["Left out:", *(f"  {each}" for each in imported.left_out)]
    lines += [f"Wrote {path}" for path in imported.files]
    lines.append(
        f"Next: tieout check {name}" + (f" --content {shlex.quote(str(content))}" if content else "")
    )
    print("\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines))
