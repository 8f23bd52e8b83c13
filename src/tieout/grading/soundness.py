"""Faults in a key that would make its grades wrong. They are the author's, and stop a task from running."""

from collections.abc import Iterator

from tieout.grading.columns import as_text
from tieout.grading.following import followed
from tieout.grading.guide import Guide, Identity, guides, members
from tieout.grading.key import ANY, BLANK, Check, ExpectedRow, Key
from tieout.grading.workbook import Fault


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
    schemes = check.findings.schemes if check.findings else []
    shown_by = [] if key.hours else [path for scheme in schemes for path in scheme.shown_by]
    for path in {p for p in check.evidence if not (key.hours and p.startswith("evidence/"))}.union(
        shown_by
    ) - set(key.binder):
        yield f"the evidence {path} is not in the binder. Give its path from binder/."
    if len({scheme.name for scheme in schemes}) < len(schemes):
        yield "two schemes have one name. Select one row for each."
    for header, result in (followed(check, key, {}) if check.follows else {}).items():
        if isinstance(result, Fault):
            yield f"the formula for {header} fails where the lists are empty: {result.explain()}."


def _asks_something(row: ExpectedRow, guide: Guide) -> bool:
    given = guide.prefilled.get(guide.identities(row.values)[0], {})
    return any(value != ANY and header not in given for header, value in row.values.items())
