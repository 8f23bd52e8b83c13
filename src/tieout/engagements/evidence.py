"""Evidence on request: one attempt's audit hours, and what they have bought."""

import re
import threading
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Final

from pydantic import BaseModel

from tieout.engagements.engagement import Engagement
from tieout.errors import InputError
from tieout.yamlfile import suggestion

if TYPE_CHECKING:
    from tieout.binder.field.statement import Statement

FOLDER: Final = "evidence"
MAX_REFERENCES: Final = 200
_NAMED = 5
"""How many bad references a refusal names."""
_rendering = threading.Lock()
"""ReportLab keeps state for the whole process."""


class Request(BaseModel):
    """One call of `request_evidence`, as the log keeps it."""

    kind: str
    references: list[str]
    refused: str | None = None
    """Why, if it was. A refused request costs nothing and brings nothing."""
    hours: float = 0
    filed: list[str] = []
    """The references whose documents are in the binder."""
    reply: str

    @property
    def paths(self) -> list[str]:
        return [path_of(self.kind, reference) for reference in self.filed]


def path_of(kind: str, reference: str) -> str:
    """Where a document is filed in the binder."""
    return f"{FOLDER}/{kind}_{reference}.pdf"


def named_by(path: str) -> tuple[str, str] | None:
    """The kind and reference of the document at such a path."""
    found = re.fullmatch(rf"{FOLDER}/([a-z_]+)_([^_/]+)\.pdf", path)
    return (found[1], found[2]) if found else None


class Evidence:
    """Every document of a field company. It is never in a sandbox."""

    def __init__(self, engagement: Engagement) -> None:
        if "schemes" not in engagement.tables or engagement.edition in (None, 1):
            raise InputError(f"{engagement.name} has no evidence on request. Use an engagement of edition 2.")
        from tieout.binder.field.evidence.archive import Archive

        self._archive = Archive(engagement.binder, engagement.table, engagement.tables)

    def prices(self) -> dict[str, float]:
        """Hours, by kind."""
        return {kind: offer.hours for kind, offer in self._archive.offers.items()}

    def statement(self, kind: str, reference: str) -> "Statement | None":
        """None where the reference is not valid, or nothing is on file."""
        valid = kind in self._archive.offers and reference in self._archive.references(kind)
        return self._archive.statement(kind, reference) if valid else None

    def document(self, path: str) -> bytes | None:
        """The same path always gives the same bytes."""
        statement = self.statement(*named) if (named := named_by(path)) else None
        return self._pdf(statement) if statement else None

    def _pdf(self, statement: "Statement") -> bytes:
        with _rendering:
            return self._archive.pdf(statement)

    def write(self, paths: Iterable[str], binder: Path, typed: bool = False) -> list[str]:
        """File documents that are on file. With `typed`, what each states goes beside it as JSON."""
        files: dict[str, bytes] = {}
        for path in paths:
            if (named := named_by(path)) and (statement := self.statement(*named)):
                files[path] = self._pdf(statement)
                if typed:
                    files[path.removesuffix(".pdf") + ".json"] = statement.json().encode()
        (binder / FOLDER).mkdir(exist_ok=True)
        for name, contents in files.items():
            (binder / name).write_bytes(contents)
            (binder / name).chmod(0o644)
        return list(files)

    def request(
        self, kind: str, references: Sequence[str], earlier: Iterable[Request], budget: float
    ) -> Request:
        """Whether it is refused, and its price, are settled before any document is looked at."""
        kind, made = kind.strip().lower(), [each for each in earlier if not each.refused]
        left = budget - sum(each.hours for each in made)
        asked = list(dict.fromkeys(_as_listed(reference) for reference in references[: MAX_REFERENCES + 1]))
        paid = {reference for each in made if each.kind == kind for reference in each.references}
        hours = self.prices().get(kind, 0) * len(set(asked) - paid)
        refusal = self._fault(kind, asked, len(references))
        if not refusal and hours > left:
            refusal = f"It would take {hours:g} hours."
        if refusal:
            reply = f"Refused, and nothing is charged. {refusal} {left:g} hours are left."
            return Request(kind=kind[:100], references=[r[:100] for r in asked], refused=refusal, reply=reply)
        filed = [reference for reference in asked if self._archive.statement(kind, reference)]
        lines = [
            f"{reference}: binder/{path_of(kind, reference)}"
            if reference in filed
            else f"{reference}: none on file"
            for reference in asked
        ]
        reply = "\n".join([*lines, f"Charged {hours:g} hours. {left - hours:g} of {budget:g} are left."])
        return Request(kind=kind, references=asked, hours=hours, filed=filed, reply=reply)

    def _fault(self, kind: str, asked: list[str], count: int) -> str | None:
        if kind not in self._archive.offers:
            return f"There is no kind {kind[:100]!r}. {suggestion(kind[:100], list(self._archive.offers))}"
        if not 0 < count <= MAX_REFERENCES:
            return f"Give from 1 to {MAX_REFERENCES} references."
        valid = self._archive.references(kind)
        if unknown := [reference[:40] for reference in asked if reference not in valid]:
            where = self._archive.offers[kind].where
            more = " and others" if len(unknown) > _NAMED else ""
            return f"A {kind} takes {where}. That does not cover {', '.join(unknown[:_NAMED])}{more}."
        return None


def _as_listed(reference: str) -> str:
    """Ids are in capitals, however they were typed."""
    return "bank" if reference.strip().lower() == "bank" else reference.strip().upper()
