"""Workbook bytes and a key in, a grade out."""

import stat
from pathlib import Path

from pydantic import TypeAdapter

from tieout.errors import InputError
from tieout.grading import limits, xlsx
from tieout.grading.comparing import Comparison, Outcome
from tieout.grading.extraction import Extract, FoundTable, extract
from tieout.grading.findings import checking, reported, verdicts
from tieout.grading.following import followed
from tieout.grading.guide import KeyedGuide
from tieout.grading.judging import Judge, judged, lacks_words
from tieout.grading.key import NO_ITEMS, Check, ExpectedRow, Key, Table
from tieout.grading.limits import Unreadable
from tieout.grading.result import CellResult, CheckResult, Grade, Reviewability, Status
from tieout.grading.reviewability import reviewability
from tieout.grading.workbook import Fault

_REASONS_SHOWN = 3
_CELLS = TypeAdapter(list[CellResult])


def grade(workbook: bytes, key: Key, judge: Judge | None = None) -> Grade:
    """A file that cannot be read scores 0, with the reason."""
    refuse_without_requests(key)
    try:
        found = extract(workbook, key)
    except Unreadable as cause:
        return unreadable(key, str(cause), judged=judge is not None)
    result = check(found, key, judge)
    result.reviewability = reviewability(found)
    return result


def refuse_without_requests(key: Key) -> None:
    if key.lacks_requests:
        raise InputError(
            f"{key.task} is graded on the evidence that the attempt paid for, and a workbook holds no record "
            "of that. Use `tieout sit`, which keeps one."
        )


def grade_file(path: Path, key: Key, judge: Judge | None = None) -> Grade:
    try:
        facts = path.lstat()
    except FileNotFoundError:
        return unreadable(key, "The workbook is missing.", judged=judge is not None)
    if not stat.S_ISREG(facts.st_mode):
        return unreadable(key, "The workbook is a link or a folder, not a file.", judged=judge is not None)
    if facts.st_size > limits.MAX_FILE_BYTES:
        return unreadable(key, str(xlsx.too_large()), judged=judge is not None)
    return grade(path.read_bytes(), key, judge)


def unreadable(key: Key, reason: str, judged: bool = False) -> Grade:
    """A grade of 0. `judged` says whether a judge was at hand, and so whether its checks applied."""
    results = []
    for stated in key.checks:
        results += _all_as("missed", reason, stated, key) if _applies(stated, judged) else [_skipped(stated)]
    nothing = _total(key, results)
    nothing.unreadable, nothing.reviewability = reason, Reviewability(score=0)
    nothing.detected = None if nothing.detected is None else 0.0
    return nothing


def failed(key: Key, error: Exception) -> Grade:
    """Where the grader itself broke. Every check is ungraded, which is never a 0."""
    reason = f"The grader failed: {error!r}"
    return _total(key, [each for stated in key.checks for each in _all_as("ungraded", reason, stated, key)])


def _all_as(status: Status, reason: str, stated: Check, key: Key) -> list[CheckResult]:
    if stated.findings:
        return checking.all_as(status, reason, stated, stated.findings, key)
    return [_result(stated, status, reason)]


def preflight() -> list[str]:
    """What would leave checks ungraded on this machine: nothing, as the grader needs no other program."""
    return []


def check(found: Extract, key: Key, judge: Judge | None = None) -> Grade:
    """Judge what has been read."""
    comparisons = {}
    for name, guide in found.guides.items():
        absent = f'The table "{guide.table.title}" is missing or hidden, or its headers were changed.'
        table = found.tables.get(name) or FoundTable(guide.table.sheet, "A1", fault=absent)
        comparisons[name] = Comparison(table, KeyedGuide(guide, key))
    pooled = {c.id: checking.checked(found, c, c.findings, key) for c in key.checks if c.findings}
    repeats = {name: share for each in pooled.values() for name, share in each.repeats.items()}
    results = []
    for stated in key.checks:
        comparison = comparisons[stated.table]
        if stated.findings:
            results += pooled[stated.id].results
        elif stated.follows:
            results.append(_following(stated, comparison, found, key, repeats))
        elif stated.judge:
            results.append(_judged(stated, comparison, key, judge))
        else:
            results.append(_keyed(stated, comparison, key))
    return _total(key, results)


def _following(
    stated: Check, comparison: Comparison, found: Extract, key: Key, repeats: dict[str, float]
) -> CheckResult:
    formulas = " ".join(stated.follows.values()).casefold()
    sources = [table for table in key.tables if table.key and f"{table.id.casefold()}[" in formulas]
    if cause := next(reported.uncomputed(found, *(table.id for table in sources)), None):
        return _result(stated, "ungraded", cause)
    for table in sources:
        own = found.tables.get(table.id)
        if own is None or own.fault:
            return _result(stated, "missed", own.fault if own else f'The table "{table.title}" is missing.')
        for header in (column.header for column in table.columns if column.required and not column.choices):
            for row in own.rows if f"[{header.casefold()}]" in formulas else ():
                if header not in row.cells or row.cells[header].typed is None:
                    return _result(
                        stated, "missed", f"{header} cannot be read in {own.sheet}, row {row.number}."
                    )
    rows = {t.id: _each_once(found.tables[t.id], t, repeats) for t in sources}
    answers = followed(stated, key, rows)
    for header, answer in answers.items():
        if isinstance(answer, Fault):
            return _result(stated, "missed", f"{header} does not follow from the rest: {answer.explain()}.")
    expected = ExpectedRow.model_validate({"values": answers})
    result = _keyed(stated.model_copy(update={"expect": [expected]}), comparison, key)
    if repeats and result.status == "missed":
        result.reason += " A transaction that stands in two findings counts once."
    return result


def _each_once(found: FoundTable, table: Table, repeats: dict[str, float]) -> list[dict[str, object]]:
    """An item on two rows that agree is one, and what a finding repeats of another is left out."""
    rows: dict[object, dict[str, object]] = {}
    for row in found.rows:
        kept = 1 - repeats.get(reported.label(row, reported.FINDING), 0)
        said = tuple(c.typed for h, c in row.cells.items() if h in table.key or isinstance(c.typed, float))
        values = {h: c.typed * kept if isinstance(c.typed, float) else c.typed for h, c in row.cells.items()}
        rows.setdefault(row.number if table.rows_add_up else said, dict(values))
    return list(rows.values())


def _fault(comparison: Comparison) -> str:
    """Why nothing in the table can meet a check."""
    found, title = comparison.found, comparison.guide.table.title
    if found.says_no_items and found.rows and not comparison.guide.prefilled:
        return f'"{title}" says "{NO_ITEMS}" and lists some.'
    return found.fault or f'Nothing is entered in "{title}".' * (not comparison.worked)


def _judged(stated: Check, comparison: Comparison, key: Key, judge: Judge | None) -> CheckResult:
    table, guide = comparison.found, comparison.guide
    if not table.fault and lacks_words(table, guide):
        asked = " and ".join(column.header for column in guide.table.columns if column.type == "text")
        return _result(stated, "missed", f'{asked} is empty in "{guide.table.title}".')
    if judge is None:
        return _skipped(stated)
    if fault := _fault(comparison):
        return _result(stated, "missed", fault)
    return _result(stated, *judged(stated.judge or "", table, guide, key.rules.judge_prompt, judge))


def _keyed(stated: Check, comparison: Comparison, key: Key) -> CheckResult:
    # A row added to a closed table fails one check, the table's first.
    checks = [check for check in key.checks if check.table == stated.table and not check.judge]
    closes = comparison.guide.table.closed and stated is max(checks, key=lambda check: check.applicable)
    if not stated.applicable:
        added = comparison.against([], stated, closes)
        return _concluded(stated, added) if closes and added.misses else _skipped(stated)
    outcomes = [comparison.against(answer, stated, closes) for answer in stated.answers]
    best = min(outcomes, key=lambda outcome: (len(outcome.misses), len(outcome.ungraded)))
    if fault := _fault(comparison):
        best.misses = [fault, *best.misses[:1]] if stated.rows and not comparison.found.fault else [fault]
    return _concluded(stated, best)


def _applies(stated: Check, judged: bool) -> bool:
    return judged if stated.judge else stated.applicable


def _skipped(stated: Check) -> CheckResult:
    reason = "No judge is configured." if stated.judge else "This engagement holds nothing for it to test."
    return _result(stated, "not_applicable", reason)


def _concluded(stated: Check, outcome: Outcome) -> CheckResult:
    causes = outcome.misses or outcome.ungraded
    more = len(causes) - _REASONS_SHOWN
    reason = " ".join(causes[:_REASONS_SHOWN]) + f" And {more} more." * (more > 0)
    result = _result(stated, "missed" if outcome.misses else "ungraded" if causes else "met", reason)
    result.cells, result.traps_missed = _CELLS.validate_python(outcome.cells), sorted(outcome.traps_missed)
    return result


def _result(stated: Check, status: Status, reason: str) -> CheckResult:
    return CheckResult(
        id=stated.id,
        says=stated.says,
        status=status,
        reason=reason,
        table=stated.table,
        judged=bool(stated.judge),
        procedure=stated.procedure,
        traps=stated.traps,
        evidence=stated.evidence,
    )


def _total(key: Key, results: list[CheckResult]) -> Grade:
    counted = [result.status == "met" for result in results if result.status != "not_applicable"]
    return Grade(
        task=key.task,
        engagement=key.engagement,
        strict=bool(counted) and all(counted),
        partial=sum(counted) / len(counted) if counted else 0.0,
        checks=results,
        detected=verdicts.detected(results) if any(check.findings for check in key.checks) else None,
    )
