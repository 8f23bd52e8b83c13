"""The starting statistics that a company is drawn from."""

from typing import Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, model_validator

Industry = Literal["manufacturing", "staffing"]
INDUSTRIES: tuple[Industry, ...] = get_args(Industry)
Edition = Literal[1, 2]
"""Of the generator. Within an edition, a seed is the same company for good."""
EDITIONS: tuple[Edition, ...] = get_args(Edition)


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Statistic(_Strict):
    """A company's value is drawn from a normal distribution, cut off at the bounds."""

    mean: float
    spread: float = Field(ge=0, description="The standard deviation between companies.")
    low: float
    high: float

    @model_validator(mode="after")
    def _mean_is_within_bounds(self) -> Self:
        if not self.low <= self.mean <= self.high:
            raise ValueError(f"the mean {self.mean} must lie between low {self.low} and high {self.high}")
        return self


class IndustryPriors(_Strict):
    annual_revenue: Statistic = Field(description="Dollars.")
    revenue_growth: Statistic = Field(description="Over the prior year, as a share.")
    gross_margin: Statistic = Field(description="As a share of revenue.")
    operating_margin: Statistic = Field(description="As a share of revenue.")
    days_sales_outstanding: Statistic = Field(description="Days from invoice to receipt.")
    days_payables_outstanding: Statistic = Field(description="Days from a vendor's invoice to payment.")
    bad_debt_rate: Statistic = Field(description="Write-offs as a share of revenue.")
    plant_to_revenue: Statistic = Field(description="Cost of fixed assets as a share of revenue.")
    debt_to_revenue: Statistic = Field(description="Term debt as a share of revenue.")
    interest_rate: Statistic = Field(description="Yearly, as a share.")
    average_pay: Statistic = Field(description="Dollars a year for a full-time employee.")


class Privacy(_Strict):
    """How a release was made."""

    epsilon: float
    delta: float
    unit: str
    mechanism: str
    shares: dict[str, float] = Field(description="Each statistic's share of the budget, as zCDP's rho.")
    noisy_counts: dict[Industry, int]
    assumed: list[Industry] = Field(
        description="Industries with too few engagements, left as the bounds file has them."
    )


class Priors(_Strict):
    format: Literal[1] = 1
    privacy: Privacy | None = None
    industries: dict[Industry, IndustryPriors]
