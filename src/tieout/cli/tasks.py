"""Commands over tasks: list, export, solve, check and new."""

from pathlib import Path
from typing import Annotated

import typer

from tieout.cli.options import Content, EngagementName, TaskName, assign, split
from tieout.errors import InputError, TieoutError

app = typer.Typer()


@app.command("list")
def list_(content: Content = None) -> None:
    """List the tasks and the engagements."""
    from tieout import engagements, tasks, yamlfile
    from tieout.cli.options import print_table
    from tieout.tasks.library import FIELD

    rows: list[list[object]] = []
    for name in tasks.available(content):
        task = tasks.load(name, content)
        scope = ", ".join([*task.definition.industries, *task.definition.engagements]) or "any engagement"
        rows.append([name, task.title, scope, "yes" if name in (*tasks.STANDARD, *FIELD) else "no"])
    print_table(["Task", "Title", "Applies to", "Standard"], rows)
    rows = []
    for name, path in engagements.available(content).items():
        if path.is_dir():
            rows.append([name, "", "", "", path])
        else:
            spec = yamlfile.load(path, engagements.Spec)
            rows.append([name, spec.industry, spec.seed, spec.year_end, ""])
    print()
    print_table(["Engagement", "Industry", "Seed", "Year end", "Folder"], rows)
    print("\nINDUSTRY:SEED, as in staffing:4711, is a new engagement.")


@app.command()
def export(
    task: TaskName,
    engagement: EngagementName,
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder.")],
    content: Content = None,
) -> None:
    """Write a task's instructions, template and binder, for any agent or person."""
    from tieout import tasks

    assignment = assign(tasks.load(task, content), engagement, content)
    tasks.export(assignment, out)
    print(f"Wrote instructions.md, workpaper.xlsx and {len(assignment.engagement.files)} documents to {out}")
    if assignment.key.hours:
        print("Its evidence comes on request, so it can be graded only at a desk. See `tieout sit`.")


@app.command()
def solve(
    task: TaskName,
    engagement: EngagementName,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The workbook to write.")],
    name: Annotated[
        str, typer.Option("--as", metavar="NAME", help="A scripted auditor, or `key` to fill in the key.")
    ] = "reference",
    seed: Annotated[int, typer.Option(help="Decides the careless auditor's slip.")] = 0,
    content: Content = None,
) -> None:
    """Write a scripted auditor's workpaper."""
    from tieout import auditors, proofs, tasks, yamlfile

    loaded = tasks.load(task, content)
    if name not in (names := ["key", *(auditors.FIELD_NAMES if loaded.definition.hours else auditors.NAMES)]):
        raise InputError(f"There is no scripted auditor {name!r}. {yamlfile.suggestion(name, names)}")
    if out.is_dir():
        raise InputError(f"{out} is a folder. Name a file, such as {out / 'workpaper.xlsx'}.")
    if name not in ("key", "blank") and not proofs.has_reference(loaded):
        raise InputError(f"The scripted auditors have no procedure for {task}. Use --as key.")
    assignment = assign(loaded, engagement, content)
    workbook = tasks.filled(assignment) if name == "key" else proofs.solved_by(name, assignment, seed)
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(workbook)
    print(f"Wrote {out}")


@app.command()
def check(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[TASK]...", help="By default, every task.")
    ] = None,
    engagements: Annotated[
        str | None, typer.Option(metavar="A,B", help="By default, those where each task applies.")
    ] = None,
    seeds: Annotated[int, typer.Option(min=0, help="Also this many new seeds of each industry.")] = 0,
    first_seed: Annotated[int, typer.Option(min=0, help="Where --seeds starts.")] = 1,
    auditors: Annotated[
        bool, typer.Option("--auditors", help="Also prove that each flawed auditor fails where it should.")
    ] = False,
    completed: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A person's workpaper, as the proof that it can be solved."),
    ] = None,
    content: Content = None,
) -> None:
    """Prove that tasks are solvable and discriminating. Exits with 1 where a proof fails."""
    from tieout import proofs, tasks

    chosen, references, reports = split(*names or []), split(engagements), []
    proving = proofs.sweep(chosen, references, range(first_seed, first_seed + seeds), auditors, content)
    if completed:
        pairs = tasks.pairs(chosen, references, content) if len(chosen) == 1 and not seeds else []
        if len(pairs) != 1:
            raise InputError(
                "A workbook is of one task on one engagement. Name the task, and use --engagements."
            )
        proving = iter([proofs.prove(*pairs[0], completed=completed)])
    for report in proving:
        print(report.describe(), flush=True)
        reports.append(report)
    print(f"\n{proofs.summary(reports)}")
    if failed := sum(not report.proven for report in reports):
        raise TieoutError(f"A proof failed for {failed} of {len(reports)}. Each cause is given above.")


@app.command()
def new(
    task: Annotated[str, typer.Argument(metavar="TASK", help="Its name, such as prepaid-expenses.")],
    content: Content = None,
) -> None:
    """Write a working task and rubric to edit, with JSON Schemas for your editor."""
    from tieout.tasks.starter import write_starter

    for path in write_starter(task, content or Path()):
        print(f"Wrote {path}")
    print(f"Next: tieout check {task}" + (f" --content {content}" if content else ""))


@app.command()
def schemas(out: Annotated[Path, typer.Option(metavar="DIR")] = Path("schemas")) -> None:
    """Write JSON Schemas of the YAML formats, which give an editor completion."""
    from tieout.tasks.starter import write_schemas

    for path in write_schemas(out):
        print(f"Wrote {path}")
