"""Faults in a key that would make its grades wrong. They are the author's, and stop a task from running."""

from collections.abc import Iterator

from tieout.grading.columns import as_text
from tieout.grading.guide import Guide, Identity, guides, members
from tieout.grading.key import ANY, BLANK, Check, ExpectedRow, Key


def key_faults(key: Key) -> list[tuple[str, str]]:
    """Each fault, with the id of the check that has it."""
    if not any(check.applicable for check in key.checks):
        return [("", "no check with a key applies, so there is nothing to grade. Add one that returns rows.")]
    known = guides(key)
    return [(check.id, cause) for check in key.checks for cause in _faults(check, known[check.table], key)]


def _faults(check: Check, guide: Guide, key: Key) -> Iterator[str]:
    for rows in [*check.answers, check.optional]:
        seen: dict[Identity, str] = {}
        for row in rows:
            label = " / ".join(as_text(members(row.values[header])[0]) for header in guide.table.key)
            for identity in guide.identities(row.values):
                if identity in seen:
                    twice = (
                        "is there twice"
                        if seen[identity] == label
                        else f"cannot be told from {seen[identity]}"
                    )
                    yield f"the key {label} {twice}. Give each row a key of its own."
                seen[identity] = label
            for header, value in row.values.items():
                reader = guide.readers[header]
                for member in set(members(value)) - {ANY, BLANK}:
                    if reader.read(member) is None:
                        what = "in the binder" if reader.type == "document" else f"readable as {reader.type}"
                        yield f"{member!r}, under {header}, is not {what}. Correct the answer."
    for answer in check.answers:
        if answer and not check.rows and not any(_asks_something(row, guide) for row in answer):
            yield "the template already gives every cell that it grades. Grade one that it leaves empty."
    for path in set(check.evidence) - set(key.binder):
        yield f"the evidence {path} is not in the binder. Give its path from binder/."


def _asks_something(row: ExpectedRow, guide: Guide) -> bool:
    given = guide.prefilled.get(guide.identities(row.values)[0], {})
    return any(value != ANY and header not in given for header, value in row.values.items())
