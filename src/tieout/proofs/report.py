"""Run the proofs over tasks and engagements, and say what is proven and what is not."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tieout import engagements, grading, tasks
from tieout.engagements import Engagement
from tieout.grading.extraction import extract
from tieout.grading.key import Trap
from tieout.proofs import auditing, field
from tieout.proofs.mutation import Mutations
from tieout.tasks import anchoring
from tieout.tasks.completed import contents
from tieout.tasks.findings import settling

_FAULTS_SHOWN = 8


@dataclasses.dataclass
class Report:
    task: str
    engagement: str
    checks: int
    traps: set[Trap]
    cells: int = 0
    faults: list[str] = dataclasses.field(default_factory=list)
    unproven: list[str] = dataclasses.field(default_factory=list)
    shown: list[str] = dataclasses.field(default_factory=list)

    @property
    def proven(self) -> bool:
        return not self.faults

    def describe(self) -> str:
        head = (
            f"{'ok    ' if self.proven else 'FAILED'} {self.engagement}/{self.task}: {self.checks} checks, "
            f"{self.cells} cells"
        )
        more = len(self.faults) - _FAULTS_SHOWN
        return "\n       ".join([head, *self.faults[:_FAULTS_SHOWN], *[f"And {more} more."] * (more > 0)])


def prove(
    task: tasks.Task, engagement: Engagement, flawed_auditors: bool = False, completed: Path | None = None
) -> Report:
    """A key that is itself unsound, as with colliding ids or an absent document, is refused by `prepare`.

    `completed` is a person's workpaper, which shows that the task can be solved.
    """
    assignment = tasks.prepare(task, engagement)
    key = settling(assignment.key)
    keyed = [check for check in key.checks if check.applicable]
    report = Report(task.name, engagement.name, len(keyed), {trap for check in keyed for trap in check.traps})
    report.unproven += [f"{task.name}: a model judges {check.id}" for check in key.checks if check.judge]
    if score := grading.grade(assignment.template, key).partial:
        report.faults.append(f"The untouched template scores {score:.0%}.")
    answered = tasks.filled(assignment)
    grade = grading.grade(answered, key)
    if grade.strict:
        mutations = Mutations(extract(answered, key), key)
        for check in (_as_answered(check, key) for check in keyed if not check.findings):
            report.faults += mutations.faults(check, assignment.planted.get(check.id, []))
        report.faults += [*field.mutation_faults(assignment), *field.document_faults(assignment)]
        report.cells = mutations.cells
        report.checks = sum(not check.judged and check.status == "met" for check in grade.checks)
    else:
        report.faults.append(f"The key, filled in, fails: {auditing.misses(grade)}")
    if completed:
        _by_a_person(report, assignment, completed)
    elif engagement.spec and engagement.spec.schemes:
        report.faults += field.book_faults(engagement)
        report.shown.append(
            f"{task.name}: with {', '.join(engagement.spec.schemes)} planted, the books balance."
        )
        report.unproven.append(
            f"{task.name}: that the documents of a scheme of your own say what its key does. Read some, with "
            "`tieout document`"
        )
        report.unproven += field.slight_schemes(engagement)
    elif auditing.has_reference(task) and engagement.spec and key.hours:
        report.faults += field.auditor_faults(assignment, flawed_auditors)
    elif auditing.has_reference(task) and engagement.spec:
        report.faults += auditing.reference_faults(assignment)
        report.faults += auditing.flawed_auditor_faults(assignment) if flawed_auditors else []
    else:
        report.unproven.append(
            f"{task.name}: no scripted auditor shows that the binder is enough to solve it"
        )
    return report


def _by_a_person(report: Report, assignment: tasks.Assignment, completed: Path) -> None:
    book = anchoring.read(completed)
    grade = grading.grade_file(completed.resolve(), assignment.key)
    if not grade.strict:
        report.faults.append(f"{completed} does not pass: {auditing.misses(grade)}")
    elif contents(book) == assignment.task.imported_from:
        report.unproven.append(
            f"{report.task}: {completed} passes, but it is only the workbook that the key came from. Someone "
            "else's would show that the binder is enough to solve it"
        )
    else:
        report.shown.append(f"{report.task}: {completed} passes, which shows that it can be solved.")


def _as_answered(check: grading.Check, key: grading.Key) -> grading.Check:
    """A check that follows from the lists, with what it expects once they are the key's."""
    if not check.follows:
        return check
    (form,) = tasks.answers(key)[check.table]
    expected = grading.ExpectedRow(values={label: form[label] for label in check.follows})
    return check.model_copy(update={"expect": [expected]})


def sweep(
    names: Sequence[str],
    references: Sequence[str],
    seeds: Iterable[int],
    flawed_auditors: bool = False,
    content: Path | None = None,
) -> Iterator[Report]:
    """The named engagements, or each task's own, and then each seed of each industry, deleted after use."""
    chosen = [tasks.load(name, content) for name in names or tasks.available(content)]
    if names and references:
        tasks.pairs(names, references, content)  # refuses a task that applies to none of them
    seeds = list(seeds)
    # With no task named, an engagement is proven with the tasks of its own edition.
    editions = {
        each: engagements.resolve(each, content).edition or 1 for each in ([] if names else references)
    }
    for edition, schemes in sorted({(task.edition, tuple(task.definition.schemes)) for task in chosen}):
        own = [
            task for task in chosen if (task.edition, tuple(task.definition.schemes)) == (edition, schemes)
        ]
        theirs = [each for each in references if editions.get(each, edition) == edition]
        if theirs or not references:
            yield from _prove_alike(own, theirs, seeds, flawed_auditors, content)


def _prove_alike(
    chosen: list[tasks.Task],
    references: Sequence[str],
    seeds: list[int],
    flawed_auditors: bool,
    content: Path | None,
) -> Iterator[Report]:
    """Tasks that share an edition and their schemes, and so their companies."""
    edition, planted = chosen[0].edition, chosen[0].reference
    for reference in references or dict.fromkeys(
        name for task in chosen for name in task.default_engagements
    ):
        engagement = engagements.resolve(planted(reference), content, edition)
        for task in chosen:
            if task.applies_to(engagement) and (references or reference in task.default_engagements):
                yield prove(task, engagement, flawed_auditors)
    for seed in seeds:
        for industry in engagements.INDUSTRIES:
            scopes = [(task, task.definition) for task in chosen]
            seeded = [
                task for task, s in scopes if industry in s.industries or not (s.industries or s.engagements)
            ]
            if seeded:
                with engagements.temporary(planted(f"{industry}:{seed}"), content, edition) as engagement:
                    yield from (prove(task, engagement, flawed_auditors) for task in seeded)


def summary(reports: Sequence[Report]) -> str:
    traps = Counter(trap for report in reports for trap in report.traps)
    lines = [
        f"{sum(report.proven for report in reports)} of {len(reports)} proven, over "
        f"{sum(r.cells for r in reports):,} answer cells."
    ]
    lines += dict.fromkeys(what for report in reports if report.proven for what in report.shown)
    if traps:
        lines.append(
            "Tasks with each trap: "
            + ", ".join(f"{trap} {count}" for trap, count in sorted(traps.items()))
            + "."
        )
    if unproven := dict.fromkeys(what for report in reports for what in report.unproven):
        lines += ["Not proven:", *(f"  {what}" for what in unproven)]
    return "\n".join(lines)
