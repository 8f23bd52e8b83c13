"""One result for each scheme, and one more for each false accusation."""

from collections.abc import Iterator, Sequence
from math import fsum
from typing import Any

from tieout.grading.citations import MOST_FILES
from tieout.grading.extraction import Extract
from tieout.grading.findings.pooling import Pool, Pooled
from tieout.grading.findings.reported import AMOUNT, EVIDENCE, INCOME, Finding, rows_of, written
from tieout.grading.key import Check, Findings, Key, Scheme
from tieout.grading.result import CellResult, CheckResult, Detection, SchemeResult, Status

FALSE_ACCUSATION = "false-accusation"
MOST_SUSPICIONS = 5


def scheme_result(
    check: Check, scheme: Scheme, key: Key, status: Status, reason: str, detection: Detection | None = None
) -> CheckResult:
    """With no `detection`, nothing was reported of it."""
    bought = sorted(set(scheme.shown_by).intersection(key.obtained or ()))
    return CheckResult(
        id=scheme.name,
        says=scheme.says or check.says,
        status=status,
        reason=reason,
        table=check.table,
        procedure=check.procedure,
        evidence=(bought or scheme.shown_by)[:MOST_FILES],
        scheme=SchemeResult(
            **scheme.model_dump(include=set(SchemeResult.model_fields)),
            detection=detection or ("passed_over" if bought else "never_looked"),
        ),
    )


def verdicts(found: Extract, check: Check, stated: Findings, key: Key, pooled: Pooled) -> list[CheckResult]:
    sheet = found.tables[check.table].sheet if check.table in found.tables else key.table(check.table).sheet
    results = [_verdict(pool, check, key, sheet) for pool in pooled.pools if pool.scheme.in_scope]
    for number, (findings, amount) in enumerate(_accusations(pooled, stated.trivial), 1):
        names = ", ".join(finding.name for finding in findings[:5])
        result = CheckResult(
            id=f"{FALSE_ACCUSATION}-{number}",
            says="Nothing that is rightly stated is reported as a finding.",
            status="missed",
            reason=f"{names}: {amount:,.0f} is held against items that are not misstated.",
            cells=[_cell(finding, sheet, AMOUNT, None, "it takes in innocent items") for finding in findings],
            table=check.table,
            procedure=check.procedure,
            evidence=sorted({path for finding in findings for path in finding.cited}),
            accused=round(amount, 2),
        )
        results.append(result)
    if (count := len(rows_of(found, stated.suspicions))) > MOST_SUSPICIONS:
        says = f"At most {MOST_SUSPICIONS} suspicions are listed."
        reason, table = f"There are {count}.", stated.suspicions or ""
        results.append(CheckResult(id="suspicions", says=says, status="missed", reason=reason, table=table))
    return results


def detected(results: Sequence[CheckResult]) -> float:
    """The share of misstated dollars found, net of dollars wrongly accused. With none to find, 1 or 0."""
    schemes = [result.scheme for result in results if result.scheme]
    found = fsum(scheme.amount for scheme in schemes if scheme.detection == "found")
    accused, total = fsum(result.accused for result in results), fsum(scheme.amount for scheme in schemes)
    return max(0.0, found - accused) / total if total else float(not accused)


def _verdict(pool: Pool, check: Check, key: Key, sheet: str) -> CheckResult:
    scheme, findings = pool.scheme, [claim.finding for claim in pool.claims]
    names = ", ".join(finding.name for finding in findings[:5])
    if not pool.established:
        result = scheme_result(check, scheme, key, "missed", "")
        bought = result.scheme and result.scheme.detection == "passed_over"
        said = f"{names} reports it, and cites no document that shows it." if names else "It is not reported."
        result.reason = f"{said} {'A' if bought else 'No'} document that shows it was obtained."
        result.cells = [_cell(each, sheet, EVIDENCE, None, "it does not show this") for each in findings]
        return result
    sizes = (AMOUNT, pool.amount, scheme.amounts), (INCOME, pool.income, scheme.incomes)
    wrong = {
        header: f"{header} {_said(given)}, against {right[0]:,.0f}"
        for header, given, right in sizes
        if not pool.fits(given, right)
    }
    if wrong:
        reason = f"{names}: {'. '.join(wrong.values())}."
        result = scheme_result(check, scheme, key, "missed", reason, "sized_wrongly")
    else:
        result = scheme_result(check, scheme, key, "met", "", "found")
    result.evidence = sorted({path for finding in findings for path in finding.cited & pool.shown_by})
    result.cells = [
        _cell(finding, sheet, header, right[0], wrong.get(header, ""))
        for finding in findings
        for header, _, right in sizes
    ]
    return result


def _said(given: float | None) -> str:
    return "cannot be read" if given is None else f"comes to {given:,.0f}"


def _accusations(pooled: Pooled, trivial: float) -> Iterator[tuple[list[Finding], float]]:
    """Trivial findings are added together, so that an accusation is not escaped by cutting it up."""
    small = [finding for finding in pooled.baseless if finding.amount <= trivial]
    large = [finding for finding in pooled.baseless if finding.amount > trivial]
    accused = [([finding], finding.amount) for finding in sorted(large, key=lambda each: each.row.number)]
    accused += [
        ([c.finding for c in pool.claims if c.innocent or c.near], pool.innocent) for pool in pooled.pools
    ]
    accused.append((small, fsum(finding.amount for finding in small)))
    return (each for each in accused if each[1] > trivial)


def _cell(finding: Finding, sheet: str, header: str, expected: float | None, cause: str) -> CellResult:
    cell = finding.row.cells.get(header)
    shown: Any = (
        cell.typed if cell and isinstance(cell.typed, float) else written(finding.row, header) or None
    )
    return CellResult(
        sheet=sheet,
        cell=cell.address if cell else None,
        type="document" if header == EVIDENCE else "money",
        expected=expected,
        found=shown,
        ok=not cause,
        column=header,
        row=finding.name,
        reason=cause,
    )
