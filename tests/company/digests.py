"""What an exam is, in a few hashes.

`stored/edition-1.json` is what this file printed when tieout 0.1.0 ran it. Never write it again.
"""

import hashlib
import json

from tieout import engagements, tasks
from tieout.content import BUILT_IN

TASKS = (*tasks.STANDARD, "payroll", "subsequent-events")
OTHER_SEEDS = (0, 76, 4711, 90210, 2**62 + 1)


def _hashed(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def _rows(rows):
    """Neither the order of rows nor that of a cell's alternatives means anything to the grader."""
    cells = (
        {
            header: sorted(value, key=repr) if isinstance(value, list) else value
            for header, value in row.values.items()
        }
        for row in rows
    )
    return sorted(json.dumps(row, sort_keys=True) for row in cells)


def _answers(key):
    return {
        check.id: [_rows(answer) for answer in [*check.answers, check.optional]]
        for check in key.checks
        if check.answers
    }


def facts(engagement):
    tables = {name: engagement.table(name) for name in engagement.tables}
    return _hashed({name: [str(table.schema), repr(table.to_pydict())] for name, table in tables.items()})


def binder(engagement):
    files = {name: (engagement.binder / name).read_bytes() for name in engagement.files}
    return _hashed({name: hashlib.sha256(content).hexdigest() for name, content in files.items()})


def answers(engagement):
    applying = (task for name in TASKS if (task := tasks.load(name, BUILT_IN)).applies_to(engagement))
    return {task.name: _hashed(_answers(tasks.prepare(task, engagement).key)) for task in applying}


def digests(engagement):
    return {
        "fingerprint": engagement.fingerprint,
        "facts": facts(engagement),
        "binder": binder(engagement),
        "answers": answers(engagement),
    }


if __name__ == "__main__":
    others = [f"{industry}:{seed}" for industry in engagements.INDUSTRIES for seed in OTHER_SEEDS]
    found = {}
    for reference in [*engagements.STANDARD, *others]:
        with engagements.temporary(reference, BUILT_IN) as generated:
            found[reference] = digests(generated)
    print(json.dumps(found, indent=2))
