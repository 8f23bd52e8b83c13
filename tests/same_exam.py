"""Print a digest of each standard engagement, key and set of instructions, for `make same-exam` to compare.

Nothing comes from the cache. It fails if a fingerprint is not the pinned one.
"""

import hashlib
import sys

from tieout import engagements, tasks
from tieout.content import BUILT_IN
from tieout.engagements import pins


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def main():
    changed = []
    standard = [tasks.load(name, BUILT_IN) for name in tasks.STANDARD]
    for name in engagements.STANDARD:
        with engagements.temporary(name, BUILT_IN) as engagement:
            print(name, engagement.fingerprint)
            if engagement.fingerprint != pins.shipped()[name]:
                changed.append(name)
            for task in standard:
                if task.applies_to(engagement):
                    prepared = tasks.prepare(task, engagement)
                    print(
                        name, task.name, digest(prepared.key.model_dump_json()), digest(prepared.instructions)
                    )
    if changed:
        sys.exit(f"Not as pinned: {', '.join(changed)}")


if __name__ == "__main__":
    main()
