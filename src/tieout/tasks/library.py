"""Find tasks by name, the user's over the built-in ones, and load each with its rubric."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from tieout import engagements, yamlfile
from tieout.content import is_litter, roots
from tieout.engagements import Engagement
from tieout.engagements.spec import STANDARD_OF
from tieout.errors import InputError
from tieout.grading import Rules, load_rules
from tieout.priors.model import Edition
from tieout.tasks.includes import Includes
from tieout.tasks.model import Check, Queries, RubricFile, Sheet, TaskFile

STANDARD: Final = (
    "cash",
    "receivables",
    "payables",
    "debt",
    "fixed-assets",
    "revenue",
    "journal-completeness",
    "journal-risk",
)
FIELD: Final = tuple(
    f"field-{scope}" for scope in ("revenue", "purchases", "payroll", "inventory", "treasury", "audit")
)


@dataclass(frozen=True)
class Task:
    """A task and its rubric, with their includes expanded."""

    name: str
    definition: TaskFile
    sheets: list[Sheet]
    checks: list[Check]
    task_files: list[Queries]
    """The included files, then the task's own."""
    rubric_files: list[Queries]
    rules: Rules

    @property
    def title(self) -> str:
        return self.definition.title

    @property
    def version(self) -> int:
        return self.definition.version

    @property
    def edition(self) -> Edition:
        return self.definition.edition

    @property
    def imported_from(self) -> str | None:
        rubric = self.rubric_files[-1]
        return rubric.imported_from if isinstance(rubric, RubricFile) else None

    @property
    def area(self) -> str:
        return self.definition.area or self.name

    @property
    def default_engagements(self) -> list[str]:
        """The engagements that it names, or else the standard ones of its industries."""
        industries = self.definition.industries or engagements.INDUSTRIES
        standard = [name for name in STANDARD_OF[self.edition] if name.partition("-")[0] in industries]
        return self.definition.engagements or standard

    def reference(self, engagement: str) -> str:
        """With the schemes that the task plants."""
        return "+".join([engagement, *self.definition.schemes])

    def applies_to(self, engagement: Engagement) -> bool:
        if engagement.edition not in (None, self.edition):
            return False
        industries, names = self.definition.industries, self.definition.engagements
        if not set(self.definition.schemes) <= set(engagement.spec.schemes if engagement.spec else ()):
            return False
        return (
            engagement.name.partition("+")[0] in names
            or engagement.name in names
            or engagement.industry in industries
            or not (industries or names)
        )


def available(content: Path | None = None) -> list[str]:
    """The standard tasks first, then the others by name."""
    names = _files("tasks", content)
    return [name for name in (*STANDARD, *FIELD) if name in names] + sorted(
        names.keys() - {*STANDARD, *FIELD}
    )


def load(name: str, content: Path | None = None) -> Task:
    path = _files("tasks", content).get(name)
    if path is None:
        cure = yamlfile.suggestion(name, available(content))
        raise InputError(f"There is no task {name!r}. {cure} Your own are found through --content DIR.")
    definition = yamlfile.load(path, TaskFile)
    rubric_path = _files("rubrics", content).get(name)
    if rubric_path is None:
        raise InputError(
            f"{path} has no rubric. Write its checks in {path.parents[1] / 'rubrics' / path.name}."
        )
    rubric = yamlfile.load(rubric_path, RubricFile)
    in_task = Includes([root / "tasks" for root in roots(content)])
    in_rubric = Includes([root / "rubrics" for root in roots(content)])
    sheets = [
        sheet.model_copy(update={"tables": list(in_task.expand(sheet.tables, "tables"))})
        for sheet in in_task.expand(definition.sheets, "sheets")
    ]
    checks = list(in_rubric.expand(rubric.checks, "checks"))
    return Task(
        name=name,
        definition=definition,
        sheets=sheets,
        checks=checks,
        task_files=[*in_task.files, definition],
        rubric_files=[*in_rubric.files, rubric],
        rules=load_rules(content),
    )


def pairs(
    names: Sequence[str] | None = None,
    references: Sequence[str] | None = None,
    content: Path | None = None,
    field: bool = False,
    schemes: Sequence[str] = (),
) -> list[tuple[Task, Engagement]]:
    """Each task with each engagement that it applies to, by engagement.

    By default the standard 45, or with `field` the field exam's 33. `schemes` are planted in every company.
    """
    standard = [name for name in available(content) if name in (FIELD if field else STANDARD)]
    chosen = [load(name, content) for name in dict.fromkeys(names or standard)]
    wanted = references or [reference for task in chosen for reference in task.default_engagements]
    editions = {task.edition for task in chosen}
    if len(editions) > 1:
        raise InputError("These tasks are written for different editions of the generator. Run each apart.")
    found: dict[str, Engagement] = {}
    paired = []
    asked: dict[str, list[Task]] = {}
    for reference in dict.fromkeys(wanted):
        for task in (task for task in chosen if references or reference in task.default_engagements):
            asked.setdefault("+".join([task.reference(reference), *schemes]), []).append(task)
    for reference, own in asked.items():
        engagement = engagements.resolve(reference, content, *editions)
        if found.setdefault(engagement.name, engagement).fingerprint != engagement.fingerprint:
            raise InputError(f"Two different engagements are named {engagement.name}. Rename one.")
        if found[engagement.name] is engagement:
            paired += [(task, engagement) for task in own if task.applies_to(engagement)]
    idle = [task.name for task in chosen if not any(task is other for other, _ in paired)]
    if not paired or (names and idle):
        raise InputError(
            f"{', '.join(idle) or 'No task'} cannot run on {', '.join(found) or 'any engagement'}. "
            "`tieout list` shows where each task applies."
        )
    return paired


def _files(folder: str, content: Path | None) -> dict[str, Path]:
    return {
        path.stem: path
        for root in reversed(roots(content))
        for path in sorted((root / folder).glob("*"))
        if path.suffix in (".yaml", ".yml") and not is_litter(path)
    }
