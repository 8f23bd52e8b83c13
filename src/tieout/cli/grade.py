"""The `grade` and `lint` commands."""

import json
import shutil
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tieout.cli.options import Content, EngagementName, TaskName, assign
from tieout.content import is_litter
from tieout.errors import InputError, TieoutError

if TYPE_CHECKING:
    from tieout.grading import Grade

app = typer.Typer()


@app.command()
def grade(
    task: TaskName,
    engagement: EngagementName,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Completed workpapers.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each file.")] = False,
    annotate: Annotated[
        Path | None,
        typer.Option(metavar="OUT", help="Write a marked copy here; for several files, a folder."),
    ] = None,
    judge: Annotated[str | None, typer.Option(metavar="MODEL", help="The model for judged checks.")] = None,
    content: Content = None,
) -> None:
    """Grade workpapers against the key."""
    from tieout import grading, tasks
    from tieout.grading.grader import refuse_without_requests

    files = [file for file in files if not is_litter(file)] or files
    copies = _copies(files, annotate)
    key = assign(tasks.load(task, content), engagement, content).key
    refuse_without_requests(key)
    model = None
    if judge:
        from tieout.harness.judge import VERDICT, model_judge

        model = model_judge(judge, VERDICT)
    missing, ungraded = [], 0
    for file in files:
        if not file.exists() and not file.is_symlink():
            missing.append(str(file))
            continue
        try:
            result = grading.grade_file(file, key, model)
        except Exception as error:  # the rest of the batch is still graded
            result = grading.failed(key, error)
        ungraded += bool(result.ungraded)
        print(
            json.dumps({"file": str(file)} | result.model_dump()) if as_json else _report(file, result),
            flush=True,
        )
        if file in copies:
            copies[file].parent.mkdir(parents=True, exist_ok=True)
            copies[file].write_bytes(
                grading.annotate(b"" if result.unreadable else file.read_bytes(), result)
            )
    if missing:
        raise InputError(f"There is no file {', '.join(missing)}. Check the path.")
    if ungraded:
        raise TieoutError(
            f"{ungraded} of {len(files)} files have ungraded checks, each with its cause and cure."
        )


@app.command()
def lint(
    task: TaskName,
    engagement: EngagementName,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A workpaper, complete or not.")],
    content: Content = None,
) -> None:
    """Name each cell that the grader could not read, with its cure. Exits with 1 if there is any."""
    from tieout import grading, tasks

    if not file.is_file():
        raise InputError(f"There is no file {file}. Check the path.")
    key = assign(tasks.load(task, content), engagement, content).key
    with file.open("rb") as stream:
        faults = grading.lint(stream.read(grading.MAX_FILE_BYTES + 1), key)
    for fault in faults:
        print(fault)
    if faults:
        raise TieoutError(f"{file} has {len(faults)} fault{'s' * (len(faults) > 1)}, each with its cure.")
    print(f"{file} can be read in full. That says nothing of whether its answers are right.")


def _copies(files: list[Path], out: Path | None) -> dict[Path, Path]:
    """Where each file's marked copy goes."""
    if out is None:
        return {}
    if len(files) == 1 and not out.is_dir():
        copies = {files[0]: out}
    elif len({file.stem.casefold() for file in files}) == len(files):
        copies = {file: out / f"{file.stem}.graded.xlsx" for file in files}
    else:
        copies = {file: out / f"{number}-{file.stem}.graded.xlsx" for number, file in enumerate(files, 1)}
    for copy in copies.values():
        if copy.exists() and any(file.exists() and copy.samefile(file) for file in files):
            raise InputError(f"--annotate would overwrite the submitted file {copy}. Name another.")
    return copies


def _report(file: Path, result: "Grade") -> str:
    verdict = "NOT FULLY GRADED" if result.ungraded else "PASS" if result.strict else "FAIL"
    lines = [f"{file}: {verdict}, partial credit {result.partial:.0%}"]
    if result.unreadable:
        return f"{lines[0]}\n  {result.unreadable}\n"
    if result.reviewability:
        lines[0] += f", reviewability {result.reviewability.score:.0%}"
    name_width = max(len(check.id) for check in result.checks)
    indent, width = " " * (name_width + 14), max(shutil.get_terminal_size().columns, name_width + 60)
    for check in result.checks:
        status = {"not_applicable": "n/a", "met": "met"}.get(check.status, check.status.upper())
        start = f"  {status:<9} {check.id:<{name_width}}  "
        lines.append(textwrap.fill(check.says, width, initial_indent=start, subsequent_indent=indent))
        if check.status != "met":
            reason = "".join(c if c.isprintable() else " " for c in check.reason)
            lines.append(
                textwrap.fill(f"> {reason}", width, initial_indent=indent, subsequent_indent=f"{indent}  ")
            )
    return "\n".join([*lines, ""])
