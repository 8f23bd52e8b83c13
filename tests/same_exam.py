"""Print a digest of each standard engagement, key and set of instructions, for `make same-exam` to compare.

One field company follows, with its keys and some of each kind of evidence. Nothing comes from the cache.
It fails if a fingerprint is not the pinned one, or a standard key is missing.
"""

import hashlib
import sys

from tieout import engagements, tasks
from tieout.binder.field.evidence.archive import Archive
from tieout.content import BUILT_IN
from tieout.engagements import pins

FIELD_COMPANY = "manufacturing-4"
STANDARD_KEYS = 45
DOCUMENTS_OF_A_KIND = 20


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def keys(engagement, names):
    for task in (tasks.load(name, BUILT_IN) for name in names):
        if task.edition == engagement.edition and task.applies_to(engagement):
            prepared = tasks.prepare(task, engagement)
            yield task.name, digest(prepared.key.model_dump_json()), digest(prepared.instructions)


def evidence(engagement):
    """It is made on request, so the fingerprint does not cover it."""
    archive = Archive(engagement.binder, engagement.table, engagement.tables)
    for kind in archive.offers:
        references = sorted(archive.references(kind), key=digest)[:DOCUMENTS_OF_A_KIND]
        statements = [archive.statement(kind, reference) for reference in references]
        yield kind, digest(repr([statement and statement.digest() for statement in statements]))


def main():
    changed, counted = [], 0
    for name in engagements.STANDARD:
        with engagements.temporary(name, BUILT_IN) as engagement:
            print(name, engagement.fingerprint)
            if engagement.fingerprint != pins.shipped()[name]:
                changed.append(name)
            for line in keys(engagement, tasks.STANDARD):
                print(name, *line)
                counted += 1
    with engagements.temporary(FIELD_COMPANY, BUILT_IN) as engagement:
        print(FIELD_COMPANY, engagement.fingerprint)
        for line in (*keys(engagement, tasks.available(BUILT_IN)), *evidence(engagement)):
            print(FIELD_COMPANY, *line)
    if changed:
        sys.exit(f"Not as pinned: {', '.join(changed)}")
    if counted != STANDARD_KEYS:
        sys.exit(f"There are {counted} standard keys, not {STANDARD_KEYS}.")


if __name__ == "__main__":
    main()
