"""Read the two workbooks, prove that the completed one passes what was inferred, and write the files."""

import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import openpyxl
from openpyxl.worksheet.worksheet import Worksheet

from tieout import engagements, grading, tasks
from tieout.engagements.folders import files_under
from tieout.errors import InputError
from tieout.grading.citations import Binder
from tieout.grading.columns import as_text
from tieout.grading.formulas import Calculator
from tieout.grading.workbook import Workbook, address, area
from tieout.importing import writing
from tieout.importing.kinds import Reader
from tieout.importing.pages import Page
from tieout.importing.tables import Found, Survey
from tieout.tasks import anchoring, own_template
from tieout.tasks.completed import contents

MOST_CELLS = 50_000


@dataclass(frozen=True)
class Imported:
    tables: dict[str, Found]
    left_out: list[str]
    files: list[Path]


def import_task(name: str, template: Path, completed: Path, binder: Path, content: Path) -> Imported:
    """Nothing is written unless all of it can be."""
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,60}", name):
        raise InputError(f"{name!r} cannot name a task. Use lower-case letters, digits and hyphens.")
    new = [
        Path(each)
        for each in (
            f"tasks/{name}.yaml",
            f"tasks/{name}.xlsx",
            f"rubrics/{name}.yaml",
            f"engagements/{name}",
        )
    ]
    own = content if content.is_dir() else None
    if name in (*tasks.available(own), *engagements.available(own)) or any(
        (content / f).exists() for f in new
    ):
        raise InputError(f"There is already a task or engagement {name}. Choose another name.")
    blank, done = anchoring.read(template), anchoring.read(completed)
    for path, book in ((template, blank), (completed, done)):
        if sum(len(cells) for sheet in book.sheets for cells in sheet.rows.values()) > MOST_CELLS:
            raise InputError(f"{path} has over {MOST_CELLS:,} filled cells. Move its data to the binder.")
    documents, left_out = _documents(binder, done, template)
    reader = Reader(Binder(tuple(documents)), grading.load_rules(own).wordings, done.date1904)
    tables, styled = list[Found](), own_template.opened(template)
    for page in _pages(blank, done, left_out):
        survey = Survey(page, reader, partial(_drop_down, styled, styled[page.name]))
        tables += survey.tables
        left_out += [f"{page.name}!{_listed(cells)}: {why}" for why, cells in survey.left_out.items()]
    if not tables:
        raise InputError(
            "\n  ".join(
                [
                    f"{completed} has nothing to grade that {template} lacks. Are they the right way round?",
                    *left_out,
                ]
            )
        )
    by_id = writing.named(tables)
    with tempfile.TemporaryDirectory(prefix="tieout-") as scratch:
        stage = Path(scratch)
        task, copy, rubric, engagement = (stage / each for each in new)
        for source, target in [
            (template, copy),
            *((binder / d, engagement / "binder" / d) for d in documents),
        ]:
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
        rubric.parent.mkdir()
        title = name.replace("-", " ").capitalize()
        task.write_text("\n".join([*writing.task(name, title, by_id), ""]), encoding="utf-8")
        rubric.write_text("\n".join([*writing.rubric(by_id, contents(done)), ""]), encoding="utf-8")
        if own and (own / "graders").is_dir():
            shutil.copytree(own / "graders", stage / "graders")
        _verify(name, stage, completed)
        for each in new:
            (content / each).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(stage / each, content / each)
    return Imported(by_id, left_out, [content / each for each in new])


def _documents(binder: Path, done: Workbook, template: Path) -> tuple[list[str], list[str]]:
    """A copy of the completed workbook in the binder would hand the agent its answers."""
    if not binder.is_dir() or not (files := files_under(binder)):
        raise InputError(f"{binder} is no folder of documents. Give the one that the preparer worked from.")

    def is_the_key(path: Path) -> bool:
        try:
            return path.suffix.lower() == ".xlsx" and contents(anchoring.read(path)) == contents(done)
        except InputError:
            return False

    keys = [name for name in files if is_the_key(binder / name)]
    if len(keys) == len(files):
        raise InputError(
            f"{binder} holds only the completed workbook. Give the documents that it was made from."
        )
    return [f for f in files if f not in keys], [
        f"{name}, from the binder: it holds the answers" for name in keys
    ]


def _pages(blank: Workbook, done: Workbook, left_out: list[str]) -> Iterator[Page]:
    calculator, shown = Calculator(done), [sheet for sheet in blank.sheets if not sheet.hidden]
    spare = [
        sheet for sheet in done.sheets if not sheet.hidden and sheet.name.casefold() not in blank.by_name
    ]
    for sheet in shown:
        own = done.by_name.get(sheet.name.casefold()) or (spare.pop(0) if spare and len(shown) == 1 else None)
        if own:
            yield Page(sheet, own, calculator)
        else:
            left_out.append(f"{sheet.name}: the completed workbook has no sheet of this name")
    left_out += [f"{sheet.name}: a sheet that the template lacks" for sheet in spare]


def _drop_down(book: openpyxl.Workbook, sheet: Worksheet, row: int, column: int) -> list[str]:
    rules = (rule for rule in sheet.data_validations.dataValidation if rule.type == "list")
    source = next((str(rule.formula1) for rule in rules if address(row, column) in rule.sqref), "").lstrip(
        "="
    )
    if source.startswith('"'):
        return [choice.strip() for choice in source.strip('"').split(",") if choice.strip()]
    source = book.defined_names[source].attr_text if source in book.defined_names else source
    found = re.fullmatch(r"(?:'?(.+?)'?!)?([$A-Z]+\d+:[$A-Z]+\d+)", source)
    if not found or (found[1] and found[1] not in book):
        return []
    cells, home = area(found[2]), book[found[1]] if found[1] else sheet
    rows = home.iter_rows(
        cells.top, min(cells.bottom, cells.top + 50), cells.left, min(cells.right, cells.left + 50), True
    )
    return [str(value).strip() for values in rows for value in values if as_text(value).strip()]  # type: ignore[arg-type]


def _listed(cells: Sequence[str]) -> str:
    return ", ".join(cells[:8]) + f" and {len(cells) - 8} more" * (len(cells) > 8)


def _verify(name: str, stage: Path, completed: Path) -> None:
    try:
        key = tasks.prepare(tasks.load(name, stage), engagements.resolve(name, stage)).key
    except InputError as error:
        raise InputError(f"Nothing is written. {str(error).replace(f'{stage}/', '')}") from None
    if missed := [
        check
        for check in grading.grade_file(completed.resolve(), key).checks
        if check.status in ("missed", "ungraded")
    ]:
        causes = " ".join(dict.fromkeys(check.reason for check in missed))
        raise InputError(f"Nothing is written, since {completed} would not pass its own key. {causes}")
