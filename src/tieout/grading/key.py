"""The answer key: everything that grading needs but the workbook. It round-trips through JSON."""

import re
from collections.abc import Iterable
from datetime import date, datetime
from decimal import Decimal
from typing import Annotated, Final, Literal

from pydantic import AllowInfNan, BaseModel, BeforeValidator, ConfigDict, Field, Strict

BLANK: Final = "<blank>"
"""As an expected value: the cell must be empty or say N/A, so that invented evidence fails."""
ANY: Final = "<any>"
"""As an expected value: the cell is not graded."""
NO_ITEMS: Final = "No items"
"""What a template asks the preparer to write in a list that is empty."""

ColumnType = Literal["id", "name", "money", "number", "percent", "date", "document", "text", "choice"]
FORMULA_INPUT: Final = re.compile(r"\[([^\[\]]+)\]")
"""How a column's formula names another: [Per bank]."""
Trap = Literal["retrieval", "weighing", "insufficient"]


def _plain(value: object) -> object:
    match value:
        case bool():
            return "Yes" if value else "No"
        case datetime():
            return value.date().isoformat()
        case date():
            return value.isoformat()
        case Decimal():
            return float(value)
    return value


Scalar = Annotated[
    Annotated[str, Strict()] | Annotated[int, Strict()] | Annotated[float, Strict(), AllowInfNan(False)],
    BeforeValidator(_plain),
]
"""A number or text. Dates become ISO text, decimals floats, and booleans Yes or No."""


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Tolerances(Model):
    """How far a figure may be from the key, where its column states no tolerance of its own."""

    money: float = Field(0.01, ge=0)
    number: float = Field(0.005, ge=0)
    percent: float = Field(0.00005, ge=0, description="As a fraction: 0.00005 is 0.005 points.")


class Wordings(Model):
    """The other ways in which a preparer says the same thing."""

    choices: dict[str, list[str]] = Field({}, description="A choice, and the wordings accepted for it.")
    blank: list[str] = Field(["N/A"], description="What may stand in a cell that should be empty.")
    no_items: list[str] = Field([NO_ITEMS, "None"], description="What may stand in an empty list.")
    reservations: list[str] = Field([], description="Words with which a reason takes No items back.")
    contrasts: list[str] = Field([], description="More reservations.")
    findings: list[str] = Field([], description="Choices that report something wrong or untested.")
    legal_suffixes: list[str] = Field([], description="Endings of a name that do not identify the party.")
    id_labels: list[str] = Field([], description="Words that may come before an id, as in Check 1042.")


class Rules(Model):
    """The contents of `graders/`, which `load_rules` reads."""

    tolerances: Tolerances = Tolerances()
    wordings: Wordings = Wordings()
    judge_prompt: str = ""


class Column(Model):
    header: str
    type: ColumnType
    choices: list[str] = []
    tolerance: float | None = Field(None, ge=0, description="In the cell's unit; a fraction for a percent.")
    total: bool = Field(False, description="Whether the template totals this column.")
    formula: str | None = Field(None, description="How it derives from others: [Per listing] - [Per bank].")
    many: bool = Field(False, description="Whether a cell of ids or documents is a list of any length.")
    required: bool = Field(False, description="Whether lint names a row that leaves it empty.")
    of: str | None = Field(None, description="The table whose rows its ids name.")


class Mark(Model):
    """A cell, by its place from some words of the template."""

    text: str
    nth: int = Field(0, description="Which of the cells that have those words, from 0.")
    down: int = 0
    right: int = 0


class Anchor(Model):
    """Where a table stands in a firm's own template."""

    marks: dict[str, Mark] = Field(description="By header, the foot of its heading. In a form, its answer.")
    nth: int = Field(0, description="Which of the sheet's lists that have these headers, from 0.")
    end: Mark | None = Field(None, description="The first words under the list.")
    fixed: list[str] = Field([], description="The words of the headings and subtotals within it.")
    at: dict[str, str] = Field(
        description="In the blank template, each column's letters or each answer's cell."
    )
    rows: list[int] = Field([], description="In the blank template, the rows for items.")


class Table(Model):
    """With `key`, a title row, a header row and rows. Without, a form: labels with values to their right."""

    id: str
    sheet: str
    title: str
    key: list[str] = []
    columns: list[Column] = Field(min_length=1)
    rows_add_up: bool = False
    closed: bool = Field(False, description="Whether the prefilled rows are the only ones that belong.")
    drawn: bool = Field(False, description="Whether we drew the template, so that it has nothing under this.")
    prefilled: list[dict[str, Scalar]] = Field(
        [], description="The cells that the template gives, row by row, by header. They earn nothing."
    )
    anchor: Anchor | None = None

    def column(self, header: str) -> Column:
        return next(column for column in self.columns if column.header == header)


class ExpectedRow(Model):
    values: dict[str, Scalar | list[Scalar]] = Field(
        description="By header, key columns included. Any one member of a list is right."
    )
    trap: Trap | None = Field(None, description="The trap that this row holds. No row inherits the check's.")


class Scheme(Model):
    """A misstatement of several transactions, which a preparer has to find unprompted."""

    name: str = Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", description="The id of its check.")
    amount: float = Field(gt=0, description="What it misstates or loses in the year.")
    income: float = Field(description="What correcting it does to income.")
    shown_by: list[str] = Field(min_length=1, description="The documents, any one of which establishes it.")
    other_amounts: list[float] = Field([], description="Where auditors could size it another way.")
    other_incomes: list[float] = []
    items: list[str] = Field([], description="Its transactions.")
    aliases: list[str] = Field([], description="Other ids of those.")
    party: str = Field("", description="The id of whom it is about, which several findings may list.")
    near: list[str] = Field([], description="Innocent items that an estimate may take in.")
    entry: dict[str, float] = Field({}, description="What corrects it, by account. Debits are positive.")
    in_scope: bool = Field(True, description="If not, it earns nothing, and reporting it costs nothing.")
    says: str = ""
    kind: str = ""
    cycle: str = ""
    nature: str = ""
    which: str = Field("", description="Its transactions, in words.")
    story: str = ""
    footprint: str = Field("", description="What brings it out in the free data.")
    settled_by: str = ""

    @property
    def amounts(self) -> list[float]:
        return [self.amount, *self.other_amounts]

    @property
    def incomes(self) -> list[float]:
        return [self.income, *self.other_incomes]


class Findings(Model):
    """What a table of findings is graded against. `transactions`, `entries` and `suspicions` are tables."""

    schemes: list[Scheme]
    transactions: str
    entries: str | None = None
    suspicions: str | None = None
    chart: dict[str, bool] = Field({}, description="Each account, and whether it is part of income.")
    groups: dict[str, str] = Field(
        {}, description="For the accounts on which a conclusion turns, their group."
    )
    trivial: float = Field(ge=0)
    tolerance: float = Field(ge=0, lt=1, description="As a share of the right figure.")


class Check(Model):
    """One of `expect`, `any_of`, `judge`, `findings` and `follows` says what meets it."""

    id: str
    says: str
    table: str
    expect: list[ExpectedRow] | None = None
    any_of: list[list[ExpectedRow]] = Field([], description="Alternative whole answers.")
    rows: Literal["exactly"] | None = None
    optional: list[ExpectedRow] = Field(
        [], description="Rows that `rows: exactly` lets be present or absent."
    )
    judge: str | None = None
    findings: Findings | None = None
    follows: dict[str, str] = Field({}, description="By label, a formula over the preparer's own lists.")
    evidence: list[str] = Field([], description="The binder documents that prove the check.")
    procedure: str | None = None
    trap: Trap | None = Field(
        None, description="The rubric's tag. It applies to rows through their own `trap`."
    )

    @property
    def answers(self) -> list[list[ExpectedRow]]:
        """The whole answers, any one of which meets the check. A judged check has none."""
        return self.any_of or ([] if self.expect is None else [self.expect])

    @property
    def applicable(self) -> bool:
        """Whether the key alone can grade this check."""
        listed = any(self.answers) or (self.rows == "exactly" and bool(self.answers))
        return listed or bool(self.findings or self.follows)

    @property
    def traps(self) -> list[Trap]:
        """The traps that this engagement sets for the check."""
        return sorted({row.trap for answer in self.answers for row in answer if row.trap})


class Key(Model):
    version: Literal[1, 2, 3] = Field(
        1, description="2 has `closed`, `drawn` and `many`, and 3 has findings, hours and anchors."
    )
    task: str
    engagement: str
    tables: list[Table]
    checks: list[Check]
    binder: list[str] = Field([], description="Every file of the binder, as third_party/receipt.pdf.")
    rules: Rules = Rules()
    hours: float | None = Field(None, description="The budget, where evidence comes on request.")
    obtained: list[str] | None = Field(None, description="What one attempt's requests brought, once known.")

    @property
    def lacks_requests(self) -> bool:
        """Whether a grade would turn on requests that are not known."""
        return self.hours is not None and self.obtained is None

    def having(self, obtained: Iterable[str]) -> "Key":
        """For the attempt that bought these documents."""
        bought = sorted(set(obtained))
        free = set(self.binder).difference(self.obtained or ())
        return self.model_copy(update={"obtained": bought, "binder": sorted(free.union(bought))})

    def table(self, table_id: str) -> Table:
        return next(table for table in self.tables if table.id == table_id)
