"""A rubric's `findings` check, from the workbook as read to its results."""

from dataclasses import dataclass

from tieout.grading.extraction import Extract
from tieout.grading.findings import reported as own
from tieout.grading.findings.entries import entry_faults
from tieout.grading.findings.pooling import pooled
from tieout.grading.findings.verdicts import scheme_result, verdicts
from tieout.grading.key import Check, Findings, Key
from tieout.grading.result import CheckResult, Status

_ENTRIES = "Each finding has a balanced entry, which changes income as the finding says."


@dataclass(frozen=True)
class Checked:
    results: list[CheckResult]
    repeats: dict[str, float]
    """By a finding's id, the share of it that repeats another finding, where that is not trivial."""


def checked(found: Extract, check: Check, stated: Findings, key: Key) -> Checked:
    if cause := next(own.uncomputed(found, check.table, stated.transactions, stated.entries), None):
        return Checked(all_as("ungraded", cause, check, stated, key), {})
    findings = own.reported(found, check.table, stated, key)
    pools = pooled(findings, stated)
    results = verdicts(found, check, stated, key, pools)
    lines = own.rows_of(found, stated.entries)
    if stated.entries and (findings or lines):
        faults = list(entry_faults(findings, lines, stated, pools.pools))
        results.append(_entries(stated, "missed" if faults else "met", " ".join(faults[:3])))
    repeats = {
        own.label(finding.row, own.FINDING): amount / finding.amount
        for finding, amount in pools.repeated.items()
        if amount > stated.trivial
    }
    return Checked(results, repeats)


def all_as(status: Status, reason: str, check: Check, stated: Findings, key: Key) -> list[CheckResult]:
    """Where the workbook could not be read, or not be graded."""
    results = [scheme_result(check, each, key, status, reason) for each in stated.schemes if each.in_scope]
    return [*results, _entries(stated, status, reason)] if stated.entries or not results else results


def _entries(stated: Findings, status: Status, reason: str) -> CheckResult:
    table = stated.entries or ""
    return CheckResult(
        id="entries", says=_ENTRIES, status=status, reason=reason, table=table, procedure="presentation"
    )
