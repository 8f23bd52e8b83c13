"""Grade a senior's review notes against the errors that were seeded in the workpaper reviewed."""

import base64
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final, Literal

from pydantic import Field

from tieout.grading.columns import Entry, as_text
from tieout.grading.extraction import Extract, extract
from tieout.grading.guide import FoundRow, KeyedGuide, guides, is_empty, members
from tieout.grading.key import ANY, BLANK, Key, Model, Scalar
from tieout.grading.limits import Unreadable
from tieout.grading.result import CellResult, CheckResult, Grade
from tieout.grading.workbook import serial_date

NOTES, OMITTED, SIGN_OFF = "notes", "omitted", "sign-off"
"""The ids of the review's tables."""
SIGNED, RETURNED = "Signed off", "Returned"
FALSE_ALARMS: Final = "no-false-alarms"
ErrorKind = Literal["transposed", "trusted", "missed-item", "unsupported", "wrong-conclusion"]


class SeededError(Model):
    kind: ErrorKind
    table: str
    row: dict[str, Scalar] = Field(description="The row as it should be.")
    wrong: list[str] = Field(
        description="The columns that the preparer got wrong; none if the row is left out."
    )
    says: str
    evidence: list[str] = Field([], description="The binder documents that show it.")


class Seeded(Model):
    """The workpaper under review, its own key, and what is wrong with it."""

    key: Key
    workbook_base64: str
    errors: list[SeededError]

    @property
    def workbook(self) -> bytes:
        return base64.b64decode(self.workbook_base64)


@dataclass
class _Marks:
    found: dict[int, CellResult] = field(default_factory=dict)
    """By the error's position."""
    misstated: dict[int, CellResult] = field(default_factory=dict)
    """Notes on the right cell that give a wrong correction."""
    false_alarms: list[CellResult] = field(default_factory=list)
    arguable: bool = False
    """Whether a note asks for something that the rubric accepts as well."""


def grade_review(workbook: bytes | None, key: Key, seeded: Seeded, unreadable: str | None = None) -> Grade:
    """A check for each error, for false alarms and for the decision. `key` describes the notes."""
    marks, decision = _Marks(), None
    try:
        if workbook is not None:
            review = extract(workbook, key)
            marks = _Marker(review, key, seeded).marks()
            either = [SIGNED, RETURNED] if marks.arguable else [SIGNED]
            decision = _decision(review, [RETURNED] if seeded.errors else [*either])
    except Unreadable as cause:
        unreadable = str(cause)
    checks = []
    for number, error in enumerate(seeded.errors):
        # Several corrections for one error are guesses, though one be right.
        note = marks.misstated.get(number) or marks.found.get(number)
        check = _check(
            f"error-{number + 1}", error.says, bool(note and note.ok), "No note raises it.", [note]
        )
        checks.append(check.model_copy(update={"procedure": error.kind, "evidence": error.evidence}))
    # Raising nothing earns nothing for a reviewer who did not review.
    decided = decision is not None and decision.found is not None
    undecided = "The paper is neither signed off nor returned."
    quiet = decided and not marks.false_alarms
    checks += [
        _check(FALSE_ALARMS, "No note disputes work that is right.", quiet, undecided, [*marks.false_alarms]),
        _check(
            "decision",
            "The paper is returned if it has an error, and signed off if not.",
            decision is not None and decision.ok,
            undecided,
            [decision],
        ),
    ]
    met = [check.status == "met" for check in checks]
    return Grade(
        task=key.task,
        engagement=key.engagement,
        strict=all(met),
        partial=sum(met) / len(met),
        checks=checks,
        unreadable=unreadable,
    )


def counts(grade: Grade) -> dict[str, int]:
    errors = [check for check in grade.checks if check.id.startswith("error-")]
    return {
        "errors_seeded": len(errors),
        "errors_found": sum(check.status == "met" for check in errors),
        "false_alarms": sum(len(check.cells) for check in grade.checks if check.id == FALSE_ALARMS),
    }


def _check(name: str, says: str, met: bool, otherwise: str, notes: list[CellResult | None]) -> CheckResult:
    cells = [note for note in notes if note]
    reason = "" if met else " ".join(cell.reason for cell in cells[:3]) or otherwise
    return CheckResult(id=name, says=says, status="met" if met else "missed", reason=reason, cells=cells)


def _decision(review: Extract, right: list[Scalar]) -> CellResult | None:
    table = review.tables.get(SIGN_OFF)
    if not table or not table.rows or not (cell := table.rows[0].cells.get("Decision")):
        return None
    reader = review.guides[SIGN_OFF].readers["Decision"]
    ok = reader.matches(right, cell.value)
    return CellResult(
        sheet=table.sheet,
        cell=cell.address,
        type="choice",
        column="Decision",
        expected=right,
        found=as_text(cell.value).strip() or None,
        ok=ok,
        reason="" if ok else f"Decision: {reader.explain(right, cell.value)}.",
    )


class _Marker:
    """Sorts each note into an error found, a false alarm, or a fair comment that counts neither way."""

    def __init__(self, review: Extract, key: Key, seeded: Seeded) -> None:
        self._note_guides, self._guides = guides(key), guides(seeded.key)
        self._review, self._seeded, self._marks = review, seeded, _Marks()
        self._paper = extract(seeded.workbook, seeded.key)
        self._places = {
            (_plain(table.sheet), cell.address): (name, row, header)
            for name, table in self._paper.tables.items()
            for row in (*table.rows, *table.totals)
            for header, cell in row.cells.items()
        }

    def marks(self) -> _Marks:
        for name, mark in ((NOTES, self._note), (OMITTED, self._omission)):
            if table := self._review.tables.get(name):
                for row in [*table.rows, *self._note_guides[name].claimed([*table.totals, *table.notes])]:
                    mark(row)
        return self._marks

    def _note(self, note: FoundRow) -> None:
        sheet, _, address = as_text(_entry(note, "Cell")).rpartition("!")
        sheet, address = sheet or as_text(_entry(note, "Sheet")), address.replace("$", "").strip().upper()
        where = f"{sheet}!{address}"[:80]
        if (_plain(sheet), address) not in self._places:
            return self._false_alarm(NOTES, note, "Cell", where, "is not one cell of an entry in a table")
        name, row, header = self._places[_plain(sheet), address]
        guide, proposed = self._guides[name], _entry(note, "Should be")
        reader, written = guide.readers[header], row.cells[header].value
        if reader.type == "date" and isinstance(proposed, float):
            proposed = serial_date(proposed, self._review.book.date1904) or proposed
        errors = [(n, error) for n, error in enumerate(self._seeded.errors) if error.table == name]
        if any(row is total for total in self._paper.tables[name].totals):
            carried = reader.column.formula and errors
            if carried or any(not error.wrong or header in error.wrong for _, error in errors):
                return None
            return self._false_alarm(NOTES, note, "Cell", where, "is a total that is right")

        right = _right_values(guide, row, header)
        corrects = any(reader.matches(value, proposed) for value in right)
        for number, error in errors:
            if error.wrong and guide.identity(row) in guide.identities(error.row):
                if header in error.wrong:
                    expected = error.row.get(header, BLANK)
                    reason = "" if corrects else f"The note on {where}: {reader.explain(expected, proposed)}."
                    result = self._result(NOTES, note, "Should be", where, expected, corrects, reason)
                    (self._marks.found if corrects else self._marks.misstated).setdefault(number, result)
                    return None
                if corrects or reader.column.formula or (guide.table.key and reader.type == "choice"):
                    return None  # what follows from the error may fairly be questioned
        if reader.type == "text" or not right or ANY in right:
            return None
        if corrects and reader.read(proposed) != reader.read(written):
            self._marks.arguable = True  # another right answer
            return None
        return self._false_alarm(NOTES, note, "Cell", where, "is right as it stands")

    def _omission(self, note: FoundRow) -> None:
        title, item = as_text(_entry(note, "Table")), _entry(note, "Item")
        where = f"{title}: {as_text(item)}"[:120]
        guide = next((g for g in self._guides.values() if _plain(g.table.title) == _plain(title)), None)
        if guide is None or not guide.table.key:
            return self._false_alarm(OMITTED, note, "Item", where, "names no list of the workpaper")
        table = guide.table
        parts: list[Entry] = [item, *re.split(r"\s*;\s*", as_text(item).strip())]
        fit = {
            identity: sum(
                any(guide.readers[h].matches(row.values.get(h, ""), part) for part in parts)
                for h in table.key
            )
            for row in guide.expected
            for identity in guide.identities(row.values)[:1]
        }
        best = [identity for identity, score in fit.items() if score and score == max(fit.values())]
        listed = {guide.identity(row) for row in self._paper.tables[table.id].rows}
        if len(best) == 1:
            for number, error in enumerate(self._seeded.errors):
                if error.table == table.id and not error.wrong and best[0] in guide.identities(error.row):
                    expected = "; ".join(str(error.row.get(header, "")) for header in table.key)
                    found = self._result(OMITTED, note, "Item", where, expected, True, "")
                    self._marks.found.setdefault(number, found)
                    return None
        closed = any(check.rows for check in self._seeded.key.checks if check.table == table.id)
        if listed.intersection(best):
            return self._false_alarm(OMITTED, note, "Item", where, "is on the workpaper already")
        if not best and (closed or table.prefilled):
            return self._false_alarm(OMITTED, note, "Item", where, "does not belong on the workpaper")
        self._marks.arguable |= bool(best)  # an item that the rubric allows either way
        return None

    def _false_alarm(self, table: str, note: FoundRow, column: str, where: str, why: str) -> None:
        self._marks.false_alarms.append(
            self._result(table, note, column, where, None, False, f"{where} {why}.")
        )

    def _result(
        self,
        table: str,
        note: FoundRow,
        column: str,
        where: str,
        expected: Scalar | None,
        ok: bool,
        reason: str,
    ) -> CellResult:
        cell = note.cells.get(column)
        return CellResult(
            sheet=self._review.tables[table].sheet,
            cell=cell.address if cell else None,
            type="text",
            column=column,
            row=where,
            expected=expected,
            found=None if is_empty(_entry(note, column)) else as_text(_entry(note, column)),
            ok=ok,
            reason=reason,
        )


def _right_values(guide: KeyedGuide, row: FoundRow, header: str) -> list[Scalar]:
    identity = guide.identity(row)
    stated = [each.values for each in guide.expected if identity in guide.identities(each.values)]
    rows: list[Mapping[str, Scalar | list[Scalar]]] = [*stated, guide.prefilled.get(identity, {})]
    return [value for values in rows if header in values for value in members(values[header])]


def _entry(note: FoundRow, header: str) -> Entry:
    return note.cells[header].value if header in note.cells else None


def _plain(name: str) -> str:
    return " ".join(name.strip(" '\"").casefold().split())
