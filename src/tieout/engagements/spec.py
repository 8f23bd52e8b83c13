"""What to generate: the contents of `engagements/NAME.yaml`."""

import re
from datetime import date, timedelta
from typing import Annotated, Any, Final, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    field_validator,
    model_serializer,
    model_validator,
)

from tieout.engagements.scheme_file import SchemeFile, SchemeName
from tieout.priors.model import INDUSTRIES, Edition, Industry

STANDARD: Final = tuple(f"{industry}-{number}" for industry in INDUSTRIES for number in (1, 2, 3))
FIELD: Final = tuple(f"{industry}-{number}" for industry in INDUSTRIES for number in (4, 5, 6))
STANDARD_OF: Final[dict[Edition, tuple[str, ...]]] = {1: STANDARD, 2: FIELD}
MAX_SCALE: Final = 20
YEARS: Final = range(2015, 2036)


def _as_written(value: object) -> object:
    """An override has no field to give it a type, so `0.050` and `2025-06-30` are read here."""
    if isinstance(value, str):
        if re.fullmatch(r"-?(\d+\.\d+|\d+(\.\d+)?[eE][-+]?\d+)", value):
            return float(value)
        if re.fullmatch(r"\d{4}-\d\d-\d\d", value):
            return date.fromisoformat(value)
    return value


Override = Annotated[bool | int | float | date | str, BeforeValidator(_as_written)]


class Spec(BaseModel):
    """A generated engagement. The same spec and library versions give the same bytes."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, title="Engagement")

    industry: Industry
    seed: int = Field(ge=0, lt=2**63)
    year_end: date | None = Field(None, description="Any month-end. By default the seed decides.")
    scale: int = Field(1, ge=1, le=MAX_SCALE, description="Multiplies the number of transactions.")
    priors: str = Field("priors/default.yaml", description="Relative to this file, or to engagements/.")
    overrides: dict[str, Override] = Field({}, description="Values for scalar nodes of the graph.")
    edition: Edition = Field(1, description="Of the generator: 1 for workpapers, 2 for the field exam.")
    schemes: dict[SchemeName, SchemeFile] = Field(
        {}, description="Your own, which NAME+SCHEME reads from schemes/."
    )

    @model_serializer(mode="wrap")
    def _first_edition_goes_unsaid(self, serialize: SerializerFunctionWrapHandler) -> Any:
        """So that its manifests keep their bytes."""
        unsaid: list[object] = [("edition", 1), ("schemes", {})]
        return {name: value for name, value in serialize(self).items() if (name, value) not in unsaid}

    @model_validator(mode="after")
    def _schemes_need_a_field_company(self) -> Self:
        if self.schemes and self.edition == 1:
            raise ValueError("a scheme is planted in a company of edition 2. Use one, or give --edition 2")
        return self

    @field_validator("year_end")
    @classmethod
    def _is_a_month_end(cls, day: date | None) -> date | None:
        if day and (day.year not in YEARS or (day + timedelta(1)).day != 1):
            raise ValueError(
                f"a year ends on the last day of a month from {YEARS[0]} to {YEARS[-1]}, not {day}"
            )
        return day

    @field_validator("overrides")
    @classmethod
    def _ends_a_year_likewise(cls, overrides: dict[str, Override]) -> dict[str, Override]:
        day = overrides.get("year_end")
        if not isinstance(day, date | None):
            raise ValueError(f"year_end is a date such as 2025-12-31, not {day}")
        cls._is_a_month_end(day)
        return overrides
