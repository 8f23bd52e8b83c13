"""The year, the company's size and budget, and materiality."""

from dataclasses import dataclass
from datetime import date

from tieout.company.draws import Draw
from tieout.company.facts import fact
from tieout.company.field.cases import Stakes
from tieout.company.field.directory import Directory
from tieout.company.field.year import Year
from tieout.company.money import Cents, dollars, rounded
from tieout.company.names import Addresses, Names

_LEAST_SERVICES = 0.075
"""Of revenue."""


@dataclass(frozen=True, slots=True)
class Terms:
    client: str
    address: str
    audit_firm: str
    industry: str
    seed: int
    prior_year_end: date
    year_start: date
    year_end: date
    horizon: date
    """The last day of the records: the second month-end after the year."""
    fieldwork_date: date
    planned_revenue: Cents
    materiality: Cents
    performance_materiality: Cents
    trivial_threshold: Cents


@dataclass(frozen=True, slots=True)
class Budget:
    """The year's planned costs."""

    direct: Cents
    services: Cents


def year(year_end: date, activity: dict[date, float]) -> Year:
    """The calendar of the audit."""
    return Year(year_end, activity)


def directory(seed: int, names: Names, addresses: Addresses) -> Directory:
    """Names, addresses and bank accounts."""
    return Directory(seed, names, addresses)


def client_address(client: str, directory: Directory) -> str:
    """Where the company is."""
    return directory.address(client, local=True)


def planned_revenue(annual_revenue: Cents, scale: int) -> Cents:
    """$28 million and half of `annual_revenue`, times the scale: a diffuse scheme needs large flows."""
    return (dollars(28_000_000) + annual_revenue // 2) * scale


def budget(
    planned_revenue: Cents,
    gross_margin: float,
    operating_margin: float,
    office_pay: Cents,
    other_costs: float,
) -> Budget:
    """The gross margin gives way where it would not pay for the office."""
    fixed = round(office_pay * 1.17 + planned_revenue * (other_costs + operating_margin))
    services = max(round(planned_revenue * _LEAST_SERVICES), round(planned_revenue * gross_margin) - fixed)
    return Budget(planned_revenue - fixed - services, services)


def materiality(planned_revenue: Cents, draw: Draw) -> Cents:
    """For the financial statements as a whole, set from expected revenue."""
    return rounded(planned_revenue * draw.choice((0.007, 0.0075, 0.008)), 5_000)


def stakes(year: Year, materiality: Cents) -> Stakes:
    """The sizes between which a scheme lies."""
    trivial = rounded(materiality * 0.04, 500)
    return Stakes(year, materiality, trivial, least=trivial * 7 // 2, most=materiality * 3 // 4)


@fact
def engagement(
    client: str,
    client_address: str,
    audit_firm: str,
    industry: str,
    seed: int,
    fieldwork_date: date,
    planned_revenue: Cents,
    stakes: Stakes,
) -> Terms:
    """One row: who is audited, for which year, and against what materiality."""
    return Terms(
        client=client,
        address=client_address,
        audit_firm=audit_firm,
        industry=industry,
        seed=seed,
        prior_year_end=stakes.year.prior_end,
        year_start=stakes.year.start,
        year_end=stakes.year.end,
        horizon=stakes.year.horizon,
        fieldwork_date=fieldwork_date,
        planned_revenue=planned_revenue,
        materiality=stakes.materiality,
        performance_materiality=rounded(stakes.materiality * 0.7, 500),
        trivial_threshold=stakes.trivial,
    )
