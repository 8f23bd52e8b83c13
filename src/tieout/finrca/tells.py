"""Guess a case's label with no accounting: from ids, row order, anchor type and event names."""

import re
from collections import Counter
from collections.abc import Sequence

from tieout.finrca.answer import Answer
from tieout.finrca.cases import Case, DataSet
from tieout.finrca.ml import Features, Labelled, best_classifier
from tieout.finrca.policy import Cause
from tieout.finrca.trail import Trail


def guess(data: DataSet, cases: Sequence[Case]) -> list[Answer]:
    """A check on the data, not a baseline: unlike any system under test, it sees a case's id and place."""
    rows = {key: at for table in data.ledger.tables.values() for at, key in enumerate(table.index(""))}
    places = {
        c.id: at / len(listed) for listed in map(data.cases, data.splits) for at, c in enumerate(listed)
    }

    def tells(case: Case) -> Features:
        trail = Trail(data.ledger, case.anchor)
        events = trail.events(*trail.start)
        return {
            f"anchor={case.anchor.type}": 1,
            "case_number": _number(case.id),
            "case_place": places[case.id],
            f"{case.anchor.type}_number": _number(case.anchor.id),
            f"{case.anchor.type}_row": max([rows[record.own_id] for record in trail.start], default=-1),
            "last_event_number": max([_number(event.event_id) for event in events], default=0),
            "last_event_row": max([rows[event.event_id] for event in events], default=-1),
            **Counter(f"event={event.event_type}" for event in events),
        }

    def labelled(split: str) -> Labelled:
        known = data.cases(split)
        return [tells(case) for case in known], [case.cause.value for case in known]

    _, model = best_classifier(labelled("train"), labelled("validation"), by="accuracy")
    return [Answer(Cause(cause)) for cause in model.predict([tells(case) for case in cases])]


def _number(key: str) -> float:
    return float(re.sub(r"\D", "", key)[-15:] or 0)
