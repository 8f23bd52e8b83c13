"""The ladder's figures over a split. Shares run from 0 to 1."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any, get_args

from tieout.finrca.ladder import Access, Attribution, Fault, Mark
from tieout.finrca.policy import Cause


def access_measures(cases: Sequence[Access]) -> dict[str, float]:
    if not cases:
        return {}
    return {
        "macro_recall": fmean(case.recall for case in cases),
        "micro_recall": sum(case.reached for case in cases) / sum(case.required for case in cases),
        "full_coverage": sum(case.full for case in cases),
        "full_coverage_share": fmean(case.full for case in cases),
        "mean_records": fmean(case.retrieved for case in cases),
        "max_records": max(case.retrieved for case in cases),
    }


def ladder_measures(marks: Sequence[Mark]) -> dict[str, Any]:
    """Abstentions and technical failures stay in every denominator, as wrong."""
    anchored = [mark for mark in marks if mark.anchored]
    judged = [mark.supported for mark in marks if mark.supported is not None]
    attributed, faults = Counter(m.attribution for m in marks), Counter(f for m in marks for f in m.faults)
    causes = {mark.cause for mark in marks} | {mark.said for mark in marks if mark.said}
    by_cause = {c: _f1((m.cause == c, m.said == c) for m in marks) for c in Cause if c in causes}
    return {
        "cases": len(marks),
        "accuracy": fmean(mark.right for mark in marks),
        "macro_f1": fmean(by_cause.values()),
        "binary_f1": _f1((mark.cause is not Cause.NONE, _alarmed(mark)) for mark in marks),
        "abstentions": sum(mark.said is None for mark in marks) - attributed["technical_failure"],
        "evidence_cases": len(anchored),
        **access_measures([mark.access for mark in marks if mark.access]),
        "sufficiency": fmean([mark.sufficient for mark in anchored] or [0]),
        "paper_strict": fmean([mark.paper_strict for mark in anchored] or [0]),
        "judged": len(judged),
        "support": fmean(judged) if judged else None,
        "strict": fmean(mark.strict for mark in marks),
        "partial": fmean(mark.partial for mark in marks),
        "attribution": {kind: attributed[kind] for kind in get_args(Attribution)},
        "faults": {kind: faults[kind] for kind in get_args(Fault)},
        "f1_by_cause": by_cause,
    }


def _alarmed(mark: Mark) -> bool:
    """Whether a failure was reported. No answer counts as the wrong one."""
    return mark.cause is Cause.NONE if mark.said is None else mark.said is not Cause.NONE


def _f1(pairs: Iterable[tuple[bool, bool]]) -> float:
    counts = Counter(pairs)
    hits = 2 * counts[True, True]
    return hits / (hits + counts[True, False] + counts[False, True]) if hits else 0.0
