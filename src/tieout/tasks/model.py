"""The formats of `tasks/NAME.yaml` and `rubrics/NAME.yaml`. The descriptions are their reference."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    JsonValue,
    PrivateAttr,
    Tag,
    field_validator,
    model_validator,
)

from tieout.grading.key import ColumnType, Trap
from tieout.priors.model import Edition
from tieout.tasks import formulas

NUMERIC = ("money", "number", "percent")
Procedure = Literal[
    "tie-out", "confirmation", "vouching", "recalculation", "cutoff", "judgment", "presentation"
]
Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$")]
Text = Annotated[str, Field(pattern=r"\S", max_length=20_000)]
Hours = Annotated[float, Field(gt=0, le=10_000)]


def _either(tag: Any, expected: str) -> Discriminator:
    return Discriminator(tag, custom_error_type="shape", custom_error_message=f"this should be {expected}")


def _shape(value: object) -> str:
    return f"<{type(value).__name__}>"


def _is_include(value: object) -> str:
    included = isinstance(value, Include) or (isinstance(value, dict) and "include" in value)
    return "<include>" if included else "<own>"


Rows = Annotated[
    Annotated[str, Tag("<str>")] | Annotated[list[dict[str, JsonValue]], Tag("<list>")],
    _either(_shape, "SQL or a list of rows"),
]
View = Annotated[
    Annotated[str, Tag("<str>")] | Annotated[dict[str, str], Tag("<dict>")],
    _either(_shape, "SQL, or SQL for each industry"),
]


class Part(BaseModel):
    """A piece of a YAML file. It remembers the file, for the messages."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)
    _file: Path = PrivateAttr()

    def model_post_init(self, context: Any, /) -> None:
        self._file = (context or {}).get("file", Path())

    @property
    def file(self) -> Path:
        return self._file


class Scoped(Part):
    industries: list[str] = Field([], description="Leave this out of other industries' engagements.")

    def is_for(self, industry: str | None) -> bool:
        return not self.industries or industry in self.industries


class Include(Scoped):
    """Stands for the sheets, tables or checks of a shared file."""

    include: Name = Field(description="The file shared/NAME.yaml, in tasks/ or rubrics/ as this one is.")
    arguments: dict[str, JsonValue] = Field({}, alias="with", description="Values for its parameters.")


class Column(Part):
    type: ColumnType
    choice: list[Text] = Field([], description="The answers on offer, which make a drop-down.")
    tolerance: float | None = Field(None, ge=0, description="In the cell's unit; a fraction for a percent.")
    total: bool = Field(False, description="Whether the template totals this column.")
    formula: str | None = Field(None, description="How it derives from others: [Per listing] - [Per bank].")
    note: Text | None = Field(None, description="What belongs in it, printed above the table. Jinja.")
    many: bool = Field(False, description="A cell of ids or documents is a list, of any length.")
    required: bool = Field(False, description="Lint names a row of a list that leaves it empty.")
    of: str | None = Field(None, description="Its ids name rows of this other table, and lint says if not.")
    at: Annotated[str, Field(pattern=r"^[A-Z]{1,3}([1-9]\d{0,5})?$")] | None = Field(
        None, description="In your own template: a list's column, as C, or a form's cell, as B20."
    )
    width: int | None = Field(None, ge=4, le=120, description="In characters.")

    @model_validator(mode="after")
    def _options_suit_the_type(self) -> Self:
        if (self.type == "choice") != bool(self.choice) or len(self.choice) == 1:
            raise ValueError("write a choice as {choice: [First, Second]}, with at least two answers")
        if len({choice.casefold() for choice in self.choice}) < len(self.choice):
            raise ValueError("a choice is repeated. Keep one")
        if self.type not in NUMERIC and (self.tolerance is not None or self.total or self.formula):
            raise ValueError(
                f"tolerance, total and formula are for money, number and percent, not {self.type}"
            )
        if self.many and self.type not in ("id", "document"):
            raise ValueError(f"many is for id and document, not {self.type}")
        return self


class _Choice(Column):
    """A column that offers choices need not say that its type is `choice`."""

    type: Literal["choice"] = "choice"


def _long_form(value: object) -> object:
    if isinstance(value, str):
        return {"type": value}
    return {"type": "choice"} | value if isinstance(value, dict) and "choice" in value else value


class Table(Scoped):
    id: Name = Field(description="What a check calls it.")
    title: Text
    procedure: Text | None = Field(None, description="Printed under the title. Jinja.")
    key: list[str] = Field([], description="The columns that identify a row. Without any, it is a form.")
    columns: dict[
        Text,
        Annotated[Column, BeforeValidator(_long_form, json_schema_input_type=ColumnType | Column | _Choice)],
    ] = Field(min_length=1, max_length=60, description="Each header, with its type.")
    rows_add_up: bool = Field(False, description="Sum the rows that share a key.")
    prefill: Rows | None = Field(
        None, description="The cells that the template gives. NULL leaves one empty."
    )
    rows: Annotated[str, Field(pattern=r"^\d{1,5}(-\d{1,5})?(, ?\d{1,5}(-\d{1,5})?)*$")] | None = Field(
        None, description="In your own template, the rows for a list's items: 9-13, 16-20. It goes with `at`."
    )
    closed: bool = Field(False, description="The prefilled rows are the only ones, and another is wrong.")
    spare_rows: int | None = Field(
        None, ge=0, le=1000, description="Empty rows on every engagement: 15, or none after prefilled rows."
    )

    @property
    def is_anchored(self) -> bool:
        return any(column.at for column in self.columns.values())

    @property
    def row_numbers(self) -> list[int]:
        spans = [[int(n) for n in span.split("-")] for span in (self.rows or "").split(",") if span]
        return sorted({row for span in spans for row in range(span[0], span[-1] + 1)})

    @model_validator(mode="after")
    def _is_placed_whole_or_not_at_all(self) -> Self:
        if not self.is_anchored and not self.rows:
            return self
        for header, column in self.columns.items():
            if not column.at or column.at.isalpha() != bool(self.key):
                raise ValueError(f"{header!r} needs `at`, such as {'C' if self.key else 'B20'}")
        if bool(self.row_numbers) != bool(self.key) or self.prefill is not None:
            raise ValueError("with `at`, a list needs `rows` and a form has none, and neither has `prefill`")
        return self

    @model_validator(mode="after")
    def _refers_to_its_own_columns(self) -> Self:
        if len({" ".join(header.casefold().split()) for header in self.columns}) < len(self.columns):
            raise ValueError("two headers differ only in case or spacing. Rename one")
        for header in self.key:
            if header not in self.columns:
                raise ValueError(
                    f"the key {header!r} is not a column. Choose from: {', '.join(self.columns)}"
                )
        if self.key and set(self.key) == set(self.columns):
            raise ValueError("every column is a key, so no row could hold an answer. Add a column")
        if self.closed and not (self.key and (self.prefill is not None or self.rows)):
            raise ValueError("closed is for a list whose rows are given. Add key and prefill, or remove it")
        formulas.verify({h: column.formula for h, column in self.columns.items() if column.type in NUMERIC})
        return self


TableOrInclude = Annotated[
    Annotated[Table, Tag("<own>")] | Annotated[Include, Tag("<include>")], Discriminator(_is_include)
]


class Sheet(Scoped):
    name: str
    procedure: Text | None = Field(None, description="What to establish, printed at the top. Jinja.")
    tables: list[TableOrInclude] = Field(min_length=1)

    @field_validator("name")
    @classmethod
    def _excel_accepts(cls, name: str) -> str:
        if not re.fullmatch(r"(?!')[^\[\]:*?/\\]{1,31}(?<!')", name):
            raise ValueError(r"Excel takes a sheet name of 1 to 31 characters, without [ ] : * ? / \ ")
        return name


SheetOrInclude = Annotated[
    Annotated[Sheet, Tag("<own>")] | Annotated[Include, Tag("<include>")], Discriminator(_is_include)
]


class Findings(Part):
    """Grades a table of findings. Each scheme is a check, and each false accusation one more."""

    schemes: str = Field(description="SQL with a row for each scheme. docs/field.md lists its columns.")
    transactions: str = Field(description="The table that lists each finding's transactions.")
    entries: str | None = Field(None, description="The table that has an adjustment for each finding.")
    chart: str | None = Field(
        None, description="SQL for each account, whether it is in income, and any group."
    )
    suspicions: str | None = Field(None, description="The table that may hold five things not established.")
    trivial: str = Field(description="The amount up to which nothing counts. Jinja.")
    tolerance: float = Field(0.2, ge=0, lt=1, description="How far a size may be out, as a share of it.")

    @model_validator(mode="after")
    def _entries_have_a_chart(self) -> Self:
        if bool(self.entries) != bool(self.chart):
            raise ValueError("give entries and chart together, or neither")
        return self


class Check(Scoped):
    id: Name
    says: Text = Field(description="What a workpaper that meets it has done. Jinja.")
    table: str = Field(description="The id of a table of the task.")
    expect: Rows | None = Field(None, description="The right rows. Their columns are the table's headers.")
    any_of: list[Rows] = Field([], description="Alternative whole answers, in place of expect.")
    judge: Text | None = Field(None, description="A criterion for a model, where no key can serve. Jinja.")
    findings: Findings | None = Field(None, description="The schemes that the table should report.")
    follows: dict[str, Text] = Field(
        {}, description="By a form's label, an Excel formula over the preparer's own lists. Jinja."
    )
    rows: Literal["exactly"] | None = Field(None, description="Also fail rows that are not expected.")
    by_column: bool = Field(False, description="Make it one check for each column that `expect` grades.")
    optional: Rows | None = Field(None, description="Rows that `rows: exactly` lets be present or absent.")
    planted: Rows | None = Field(None, description="Wrong figures, shaped as expect, that must not pass.")
    evidence: str | list[str] | None = Field(
        None, description="SQL for, or a list of, documents that prove it."
    )
    procedure: Procedure | None = None
    trap: Trap | None = Field(None, description="A `_trap` result column narrows it to some rows.")

    @model_validator(mode="after")
    def _has_one_answer(self) -> Self:
        others = self.any_of, self.judge, self.findings, self.follows
        if [self.expect is not None, *map(bool, others)].count(True) != 1:
            raise ValueError("give exactly one of expect, any_of and judge, or findings or follows")
        if (self.findings or self.follows) and (self.rows or self.planted or self.trap):
            raise ValueError("rows, planted and trap do not go with findings or follows. Remove them")
        if self.by_column and (self.expect is None or self.planted):
            raise ValueError("by_column goes with expect, and not with planted")
        if self.optional is not None and not self.rows:
            raise ValueError("optional only has a meaning with `rows: exactly`. Add that")
        if self.judge and (self.rows or self.planted):
            raise ValueError("a judged check has no rows to compare. Remove rows and planted")
        return self


CheckOrInclude = Annotated[
    Annotated[Check, Tag("<own>")] | Annotated[Include, Tag("<include>")], Discriminator(_is_include)
]


class Queries(Part):
    views: dict[Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")], View] = Field(
        {}, description="Named SQL that any other query may select from."
    )
    context: str | None = Field(None, description="SQL for one row, whose columns are the Jinja variables.")


class TaskFile(Queries):
    """A workpaper: its instructions and its template. Nothing here may give an answer away."""

    model_config = ConfigDict(title="Task")

    title: Text
    version: int = Field(1, ge=1, description="Raise it with a change that could move a score.")
    edition: Edition = Field(1, description="Of the generator whose companies it is written for.")
    area: str | None = Field(None, description="Its area in the `traps` facts, if not the task's name.")
    industries: list[str] = Field([], description="It applies to these industries' engagements.")
    engagements: list[str] = Field([], description="It applies to these engagements.")
    schemes: list[Name] = Field(
        [], description="Those of schemes/ that are planted in each of its companies."
    )
    hours: Hours | dict[str, Hours] | None = Field(
        None, description="Audit hours for evidence on request, or hours by industry. Needs edition 2."
    )
    instructions: Text = Field(description="Jinja.")
    template: str | None = Field(None, description="Your own .xlsx, relative to this file.")
    sheets: list[SheetOrInclude] = Field(min_length=1)


class RubricFile(Queries):
    """The checks of the task of the same name. It can use that task's views and context."""

    model_config = ConfigDict(title="Rubric")

    imported_from: str | None = Field(
        None, description="A digest of the workbook that the key was taken from."
    )
    checks: list[CheckOrInclude] = Field(min_length=1)


class Parameters(BaseModel):
    parameters: dict[str, JsonValue] = Field(
        {}, description="Each ${name} in the file, with its default. One with no default must be given."
    )


class SharedFile(Queries, Parameters):
    """What several tasks or rubrics include."""

    model_config = ConfigDict(title="Shared part")

    sheets: list[SheetOrInclude] = []
    tables: list[TableOrInclude] = []
    checks: list[CheckOrInclude] = []
