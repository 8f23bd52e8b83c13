"""The proofs of a task whose evidence comes on request."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

from tieout import grading, tasks
from tieout.engagements import Engagement
from tieout.engagements.evidence import Evidence, named_by
from tieout.grading.findings.reported import AMOUNT, EVIDENCE, FINDING, INCOME
from tieout.grading.key import Scalar
from tieout.proofs.auditing import misses
from tieout.proofs.sitting import sat_by
from tieout.tasks import Answers, Assignment
from tieout.tasks.findings import cited, settling

REFERENCE_SHARE = 2 / 3
"""Of the budget, on which the reference has to pass."""
FLAWED = ("sampler", "textbook", "guesser", "shotgun", "alarmist", "blank")


def auditor_faults(assignment: Assignment, flawed_auditors: bool) -> Iterator[str]:
    sitting = sat_by("reference", assignment, REFERENCE_SHARE)
    if any(request.refused for request in sitting.requests):
        yield "The reference auditor needs more than two-thirds of the budget."
    if not sitting.grade.strict:
        yield f"The reference auditor fails: {misses(sitting.grade)}"
    if flawed_auditors and any(check.scheme for check in sitting.grade.checks):
        yield from (
            f"The {name} auditor passes." for name in FLAWED[2:] if sat_by(name, assignment).grade.strict
        )


def book_faults(engagement: Engagement) -> Iterator[str]:
    """The generator checks that the ledgers tie. This adds up the files that the agent is given."""

    def rows(export: str) -> list[dict[str, str]]:
        with (engagement.binder / "client" / f"{export}.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    entries, moved = defaultdict[str, Decimal](Decimal), defaultdict[str, Decimal](Decimal)
    for line in rows("general_ledger"):
        for totals, name in ((entries, line["Entry"]), (moved, line["Account"])):
            totals[name] += Decimal(line["Debit"]) - Decimal(line["Credit"])
    yield from (f"The entry {name} is out of balance by {out}." for name, out in entries.items() if out)
    for row in rows("trial_balance"):
        if Decimal(row["Closing"]) - Decimal(row["Opening"]) != moved[row["Account"]]:
            yield f"{row['Account']} does not agree with the ledger."


def slight_schemes(engagement: Engagement) -> Iterator[str]:
    """A user's that are smaller than any of ours. The trivial amount is then a wide tolerance."""
    own, least = (
        engagement.spec.schemes if engagement.spec else (),
        engagement.summary["trivial_threshold"] * 7 / 2,
    )
    for row in engagement.table("schemes").to_pylist():
        if row["scheme"] in own and row["amount"] < least:
            yield (
                f"{engagement.name}: that {row['scheme']} is large enough for the field exam. It is "
                f"${row['amount']:,.0f}, and ours are at least ${least:,.0f}"
            )


def document_faults(assignment: Assignment) -> Iterator[str]:
    """What the key cites has to be on file, and within the budget."""
    key = assignment.key
    if not key.hours:
        return
    evidence = Evidence(assignment.engagement)
    schemes = [scheme for check in key.checks if check.findings for scheme in check.findings.schemes]
    for scheme in schemes:
        if not any(map(evidence.document, scheme.shown_by[:20])):
            yield f"[{scheme.name}] none of its documents is on file."
    yield from (
        f"The key cites {path}, which is not on file." for path in cited(key) if not evidence.document(path)
    )
    needed = [*cited(key), *(scheme.shown_by[0] for scheme in schemes if scheme.in_scope)]
    if (
        hours := sum(evidence.prices().get(named[0], 0) for path in needed if (named := named_by(path)))
    ) > key.hours:
        yield f"The documents that it needs take {hours:g} hours, and the budget is {key.hours:g}."


def mutation_faults(assignment: Assignment) -> Iterator[str]:
    """Spoil every finding of the key's own workpaper in one way, and see that each scheme is missed."""
    key = settling(assignment.key)
    for check in key.checks:
        if not check.findings:
            continue
        right, out = tasks.answers(key)[check.table], 2 * check.findings.trivial + 1
        free = key.binder[-1]
        changes: dict[str, list[dict[str, Scalar]]] = {
            "three times its amount": [{AMOUNT: 3 * float(row[AMOUNT]) + out} for row in right],
            "the wrong effect on income": [{INCOME: 2 * float(row[AMOUNT]) + out} for row in right],
            "a document that does not show it": [{EVIDENCE: free} for _ in right],
        }
        for what, changed in changes.items():
            spoiled = {check.table: [row | change for row, change in zip(right, changed, strict=True)]}
            for result in _graded(assignment, key, spoiled).checks:
                if result.scheme and result.status == "met":
                    yield f"[{result.id}] still passes with {what}."
        invented: dict[str, Scalar] = {FINDING: "F999", AMOUNT: out, INCOME: 0, EVIDENCE: free}
        if not any(
            each.accused for each in _graded(assignment, key, {check.table: [*right, invented]}).checks
        ):
            yield f"[{check.id}] lets a false accusation pass."


def _graded(assignment: Assignment, key: grading.Key, changed: Answers) -> grading.Grade:
    return grading.grade(tasks.filled(assignment, tasks.answers(key) | changed), key)
