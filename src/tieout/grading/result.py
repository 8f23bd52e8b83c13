"""A grade: the record that every report renders."""

from typing import Final, Literal

from pydantic import BaseModel, Field

from tieout.grading.key import ColumnType, Trap

GRADER_VERSION: Final = 2
"""Part of a run's fingerprint. Raise it with any change that could move a grade."""

Status = Literal["met", "missed", "not_applicable", "ungraded"]
Plain = str | int | float
Detection = Literal["found", "never_looked", "passed_over", "sized_wrongly"]
"""Never looked: no document that shows the scheme was obtained. Passed over: one was, and is not cited."""


class CellResult(BaseModel):
    """One answer cell, compared."""

    sheet: str
    cell: str | None = Field(description="Its address, or null where the workbook has no such row or column.")
    type: ColumnType
    expected: Plain | list[Plain] | None = Field(description="Null for a row that should not be there.")
    found: Plain | None = Field(description="A number, an ISO date, text as written, or null.")
    ok: bool
    column: str = ""
    row: str = Field("", description="The row's key; empty in a form.")
    reason: str = ""


class SchemeResult(BaseModel):
    """What became of one scheme, with its story for a reviewer."""

    detection: Detection
    amount: float
    income: float
    kind: str = ""
    cycle: str = ""
    which: str = ""
    story: str = ""
    footprint: str = ""
    settled_by: str = ""


class CheckResult(BaseModel):
    id: str
    says: str
    status: Status
    reason: str = ""
    cells: list[CellResult] = []
    table: str = ""
    judged: bool = False
    procedure: str | None = None
    traps: list[Trap] = Field([], description="The traps that the check's rows hold.")
    traps_missed: list[Trap] = Field([], description="The traps of the rows that were missed.")
    evidence: list[str] = []
    scheme: SchemeResult | None = None
    accused: float = Field(0, description="In a false accusation, the dollars held against innocent items.")


class Deduction(BaseModel):
    """A point of reviewability lost."""

    criterion: str
    sheet: str
    cell: str
    reason: str


class Reviewability(BaseModel):
    """Whether a senior could review the workpaper, right or wrong. It has no part in strict pass."""

    score: float
    criteria: dict[str, float] = Field({}, description="The share earned of each criterion that applies.")
    deductions: list[Deduction] = []


class Grade(BaseModel):
    task: str
    engagement: str
    strict: bool
    partial: float
    checks: list[CheckResult]
    detected: float | None = Field(None, description="Of misstated dollars, net of those wrongly accused.")
    unreadable: str | None = Field(None, description="Why the file could not be read, which scores 0.")
    reviewability: Reviewability | None = None
    version: int = GRADER_VERSION

    @property
    def ungraded(self) -> list[CheckResult]:
        """The checks that our side failed to grade. With any, `strict` and `partial` are only floors."""
        return [check for check in self.checks if check.status == "ungraded"]
