"""Whether the proposed adjustments carry the preparer's own findings through, right or wrong."""

from collections.abc import Iterator, Sequence
from math import fsum

from tieout.grading.findings.pooling import Pool
from tieout.grading.findings.reported import ACCOUNT, FINDING, POSTING, Finding, figure, label, written
from tieout.grading.guide import FoundRow
from tieout.grading.identity import normal_id
from tieout.grading.key import Findings

_ROUNDING = 5.0
"""Dollars, since the lines of an entry may each be rounded."""


def entry_faults(
    findings: Sequence[Finding], lines: Sequence[FoundRow], stated: Findings, pools: Sequence[Pool]
) -> Iterator[str]:
    chart = {normal_id(account): in_income for account, in_income in stated.chart.items()}
    by_name: dict[str, list[Finding]] = {}
    for finding in findings:
        by_name.setdefault(label(finding.row, FINDING), []).append(finding)
    for line in lines:
        if label(line, FINDING) not in by_name:
            yield f"Row {line.number} of the adjustments is for no finding."
        elif label(line, ACCOUNT) not in chart:
            yield f"{written(line, ACCOUNT) or 'An empty cell'}, in row {line.number}, is no account."
        elif figure(line, POSTING) is None:
            yield f"Row {line.number} of the adjustments has no amount that can be read."
    for name, same in by_name.items():
        own = [line for line in lines if label(line, FINDING) == name]
        postings = [(chart.get(label(line, ACCOUNT)), figure(line, POSTING) or 0) for line in own]
        if fault := _fault(same, postings, stated.trivial) or _misplaced(same, own, stated, pools):
            yield f"The entry for {same[0].name} {fault}."


def _misplaced(
    findings: list[Finding], lines: list[FoundRow], stated: Findings, pools: Sequence[Pool]
) -> str:
    """Many accounts would do. But a cost that is taken to interest, or to equity, would move a covenant."""
    groups = {normal_id(account): group for account, group in stated.groups.items()}
    parts = [(pool.scheme, claim) for pool in pools for claim in pool.claims if claim.finding in findings]
    for group in sorted(set(groups.values())) if parts else ():
        posted = fsum(
            figure(line, POSTING) or 0 for line in lines if groups.get(label(line, ACCOUNT)) == group
        )
        due = fsum(
            own * (claim.amount + claim.innocent) / scheme.amount
            for scheme, claim in parts
            for account, own in scheme.entry.items()
            if groups.get(normal_id(account)) == group
        )
        if abs(posted - due) > max(stated.trivial, stated.tolerance * abs(due)):
            return f"takes {posted:,.0f} to {group}, where about {due + 0:,.0f} belongs"
    return ""


def _fault(findings: list[Finding], postings: list[tuple[bool | None, float]], trivial: float) -> str:
    amount, income = fsum(each.amount for each in findings), fsum(each.income or 0 for each in findings)
    debits = fsum(posted for _, posted in postings if posted > 0)
    effect = -fsum(posted for in_income, posted in postings if in_income)
    if not postings:
        return "is missing" * (amount > trivial)
    if abs(out := fsum(posted for _, posted in postings)) > _ROUNDING:
        return f"is out of balance by {abs(out):,.2f}"
    if abs(effect - income) > _ROUNDING:
        return f"changes income by {effect + 0:,.2f}, and the finding says {income:,.2f}"
    return f"corrects {debits:,.2f} of {amount:,.2f}" * (debits < amount - _ROUNDING)
