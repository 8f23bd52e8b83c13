"""The client, who holds some evidence back until it is asked for. Words are matched; no model is involved."""

import random
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Final, Literal

from pydantic import BaseModel

from tieout.grading.guide import members
from tieout.tasks.answers import identity
from tieout.tasks.assignment import Assignment

MOST_HELD_BACK: Final = 3
PATIENCE: Final = 20
"""Requests that bring nothing, after which the client stops answering."""
INSTRUCTIONS: Final = f"""
## Asking the client

Some documents have not been handed over yet. If evidence that you need is not in the binder, ask for it \
with the `ask_client` tool before you conclude that there is none. Ask for one document at a time, in plain \
words, saying what it is and which item it is for. The client stops answering after {PATIENCE} requests \
that bring nothing.
"""
Outcome = Literal["handed_over", "on_file", "absent", "unclear", "refused"]

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = re.compile(
    r"\b(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may(?= \d)|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_FILLER = frozenset(
    {
        "a",
        "an",
        "and",
        "at",
        "by",
        "co",
        "corp",
        "for",
        "from",
        "in",
        "inc",
        "llc",
        "ltd",
        "of",
        "on",
        "s",
        "the",
        "to",
    }
)
_SAME = {
    "bol": "bill lading",
    "cheque": "check",
    "confirm": "confirmation",
    "contract": "agreement",
    "gl": "general ledger",
    "po": "purchase order",
    "pod": "proof delivery",
    "supplier": "vendor",
    "tb": "trial balance",
    "timecard": "timesheet",
}


class Exchange(BaseModel):
    request: str
    outcome: Outcome
    reply: str
    documents: list[str] = []
    """Those handed over."""


@dataclass(frozen=True)
class Listed:
    """A document as the client knows it."""

    path: str
    title: str
    subject: str = ""
    issuer: str = ""


class _Known:
    def __init__(self, listed: Listed) -> None:
        self.listed = listed
        self.title, self.subject = set(_words(listed.title)), _words(listed.subject)

    def title_fit(self, said: set[str]) -> tuple[float, int]:
        return len(self.title & said) / len(self.title), len(self.title & said)

    def fit(self, said: set[str]) -> tuple[float, ...]:
        given, issuer = said.intersection(self.subject), said.intersection(_words(self.listed.issuer))
        return *self.title_fit(said), len(given), -len(set(self.subject) - given), len(issuer)


class Client:
    def __init__(self, documents: Sequence[Listed], held_back: Collection[str]) -> None:
        self.held_back = sorted(held_back)
        self._known = [_Known(document) for document in documents]

    def answer(self, request: str, earlier: Sequence[Exchange] = ()) -> Exchange:
        def say(outcome: Outcome, reply: str, documents: Sequence[str] = ()) -> Exchange:
            return Exchange(request=request, outcome=outcome, reply=reply, documents=list(documents))

        if sum(each.outcome != "handed_over" for each in earlier) >= PATIENCE:
            return say(
                "refused", "We have answered enough requests for this audit. Please use what you have."
            )
        meant = self._meant(request)
        if meant is None or len({(d.title, d.subject) for d in meant}) > 1:
            return say(
                "unclear",
                "Which document do you mean? Please ask for one at a time, and say what it is and which item "
                "it is for: a number, a name or a month.",
            )
        if not meant:
            return say("absent", "We have looked, and no such document exists.")
        handed = {path for each in earlier for path in each.documents}
        due = [d.path for d in meant if d.path in self.held_back and d.path not in handed]
        places = ", ".join(f"binder/{path}" for path in due or [d.path for d in meant])
        if due:
            return say("handed_over", f"Here it is. It is now in the binder: {places}", due)
        return say("on_file", f"You have that already: {places}")

    def _meant(self, request: str) -> list[Listed] | None:
        """The documents that fit best. None where the request says too little, or asks for too much."""
        said = set(_words(request))
        named = [known for known in self._known if 2 * len(known.title & said) >= len(known.title) > 0]
        if not named:
            return [] if _particulars(said) else None
        closest = max(known.title_fit(said) for known in named)
        kind = [known for known in named if known.title_fit(said) == closest]
        about = [known for known in named if _is_about(known.subject, said)]
        in_full = {frozenset(known.subject) for known in about if said.issuperset(known.subject)}
        if len([one for one in in_full if not any(one < other for other in in_full)]) > 2:
            return None
        # A title given in full is the kind that is wanted, whatever else there is about the same item.
        exact = closest[0] == 1 and closest[1] > 1
        fitting = (
            [known for known in about if known.title_fit(said) == closest]
            or ([] if exact else about)
            or [known for known in kind if not known.subject]
        )
        if not fitting:
            given = set(_particulars(said - kind[0].title))
            fitting = [k for k in kind if not _particulars(k.subject) or given.issubset(k.subject)]
            if len({known.listed.subject for known in fitting}) > 1:
                return None
        best = max((known.fit(said) for known in fitting), default=None)
        return [known.listed for known in fitting if known.fit(said) == best]


def client(assignment: Assignment) -> Client:
    documents = _catalogue(assignment)
    return Client(documents, _to_hold_back(assignment, documents))


def _catalogue(assignment: Assignment) -> list[Listed]:
    """From the `documents` facts or, where an engagement has none, from the files' names."""
    engagement = assignment.engagement
    rows = engagement.table("documents").to_pylist() if "documents" in engagement.tables else []
    known = {row["path"]: row for row in rows if row.get("path") and row.get("title")}
    listed = []
    for path in engagement.files:
        if row := known.get(path):
            listed.append(Listed(path, row["title"], str(row.get("subject") or ""), row.get("issuer") or ""))
        else:
            stem = PurePosixPath(path).stem
            listed.append(Listed(path, re.sub(r"\d+", " ", stem), " ".join(re.findall(r"\d+", stem))))
    return listed


def _to_hold_back(assignment: Assignment, documents: Sequence[Listed]) -> list[str]:
    """Documents without which a check cannot be met, and which asking by title and subject brings.

    An auditor must be able to tell that one is missing. So it is the only source that a row given in the
    template may cite or, failing any, evidence that is the only document of its kind.
    """
    key = assignment.key
    checks = [check for check in key.checks if check.applicable and not check.any_of]
    given = {table.id: {identity(row, table) for row in table.prefilled} for table in key.tables}
    sources = {
        str(members(value)[0])
        for check in checks
        for row in check.answers[0]
        if identity(row.values, key.table(check.table)) in given[check.table]
        for header, value in row.values.items()
        if key.table(check.table).column(header).type == "document" and len(members(value)) == 1
    }
    titles = Counter(document.title for document in documents)
    evidence = {path for check in checks for path in check.evidence}
    evidence &= {document.path for document in documents if titles[document.title] == 1}
    everything = Client(documents, [document.path for document in documents])
    chance = random.Random(f"{assignment.engagement.fingerprint} {key.task} requests")
    for pool in (sources, evidence):
        needed = [d for d in documents if d.path in pool and not d.path.startswith("planning/")]
        needed.sort(key=lambda document: (not document.subject, chance.random()))
        held = []
        for document in needed:
            if everything.answer(f"{document.title} {document.subject}").documents == [document.path]:
                held.append(document.path)
            if len(held) == MOST_HELD_BACK:
                break
        if held:
            return held
    return []


def _words(text: str) -> list[str]:
    """Lower case and singular, with months shortened and numbers split from letters and leading zeros."""
    text = _MONTH.sub(lambda month: f"month{chr(97 + _MONTHS.index(month[0][:3]))}x", text.casefold())
    found: list[str] = []
    for word in re.findall(r"\d+|[^\W\d_]+", re.sub("['’]s?", "", text)):
        word = word.lstrip("0") or "0" if word.isdigit() else re.sub(r"(?<=..[^s])s$", "", word)
        found += _SAME.get(word, word).split()
    return [word for word in found if word not in _FILLER]


def _particulars(words: Collection[str]) -> list[str]:
    """The numbers and months, which tell one item from the next."""
    return [word for word in words if word.isdigit() or re.fullmatch(r"month.x", word)]


def _is_about(subject: Sequence[str], said: set[str]) -> bool:
    """Every number and month of the subject is given, the year aside; or, for a name, its first word."""
    particulars = _particulars(subject)
    if len(particulars) > 1:
        years = {word for word in said if re.fullmatch(r"20\d\d", word)}
        particulars = [word for word in particulars if years or not re.fullmatch(r"20\d\d", word)]
    return bool(subject) and said.issuperset(particulars or subject[:1])
