"""The format of `schemes/NAME.yaml`: a misstatement of your own, for any company of edition 2."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from tieout import yamlfile
from tieout.content import is_litter, roots
from tieout.errors import InputError

Text = Annotated[str, Field(pattern=r"\S", max_length=2_000)]
Sql = Annotated[str, Field(pattern=r"\S", max_length=20_000)]
SchemeName = Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]{0,40}$")]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Pick(_Part):
    planted: int = Field(1, ge=1, le=1_000, description="How many of the candidates are misstated.")
    look_alikes: int = Field(0, ge=0, le=1_000, description="How many more are picked, and are innocent.")


class Document(_Part):
    """A new kind of evidence, or with `fields` alone a change to what one of ours says."""

    fields: Sql = Field(description="SQL for `reference`, and a column for each label on the document.")
    title: Text | None = Field(None, description="At its head.")
    what: Text | None = Field(
        None, description="For the price list: what it is, and where its references are."
    )
    hours: float = Field(1, gt=0, le=100)


class SchemeFile(_Part):
    model_config = ConfigDict(title="Scheme")

    story: Text = Field(description="What happened.")
    cycle: Literal["revenue", "purchases", "payroll", "inventory", "treasury"]
    nature: Literal["error", "fraud", "management fraud"] = "error"
    footprint: Text = Field(description="What brings it out in the free data.")
    settled_by: Text = Field(description="Which document establishes it, and how.")
    candidates: Sql = Field(
        description="SQL over the facts for the items to pick from, each with a `reference`."
    )
    pick: Pick = Pick()
    entries: Sql | None = Field(
        None,
        description="SQL for reference, date, debit, credit, amount and memo; party and support if you like.",
    )
    corrections: Sql | None = Field(
        None,
        description="SQL for reference, debit, credit and amount. By default, planted entries are reversed.",
    )
    documents: dict[Annotated[str, Field(pattern=r"^[a-z][a-z_]{0,40}$")], Document] = Field(
        min_length=1, description="By kind. Any one of them, for a planted item, establishes the scheme."
    )


def available(content: Path | None = None) -> dict[str, Path]:
    found = (path for root in reversed(roots(content)) for path in sorted((root / "schemes").glob("*")))
    return {path.stem: path for path in found if path.suffix in (".yaml", ".yml") and not is_litter(path)}


def load(name: str, content: Path | None = None) -> SchemeFile:
    files = available(content)
    if name not in files:
        raise InputError(f"There is no schemes/{name}.yaml. {yamlfile.suggestion(name, list(files))}")
    return yamlfile.load(files[name], SchemeFile)
