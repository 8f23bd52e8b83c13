"""Materiality, set before fieldwork from last year's audited figures."""

from dataclasses import dataclass
from datetime import date

from tieout.company.accounts import Account
from tieout.company.draws import Draw
from tieout.company.facts import fact
from tieout.company.money import Cents, rounded


@dataclass(frozen=True, slots=True)
class EngagementTerms:
    client: str
    audit_firm: str
    industry: str
    prior_year_end: date
    year_start: date
    year_end: date
    horizon: date
    """The last day of the records: the second month-end after the year."""
    materiality: Cents
    performance_materiality: Cents
    trivial_threshold: Cents


def prior_revenue(prior_balances: dict[Account, Cents]) -> Cents:
    """Last year's audited revenue, the benchmark for materiality."""
    return -sum(amount for account, amount in prior_balances.items() if account.kind == "revenue")


def materiality_rate(draw: Draw) -> float:
    """Materiality as a share of the benchmark."""
    return draw.choice((0.005, 0.006, 0.0075))


def materiality(prior_revenue: Cents, materiality_rate: float) -> Cents:
    """For the financial statements as a whole."""
    return rounded(prior_revenue * materiality_rate, 1_000)


def performance_materiality(materiality: Cents, draw: Draw) -> Cents:
    """What each area concludes against."""
    return rounded(materiality * draw.choice((0.6, 0.65, 0.7, 0.75)), 500)


def trivial_threshold(materiality: Cents, draw: Draw) -> Cents:
    """A misstatement below this is clearly trivial."""
    return rounded(materiality * draw.choice((0.03, 0.04, 0.05)), 100)


@fact
def engagement(
    client: str,
    audit_firm: str,
    industry: str,
    prior_year_end: date,
    year_start: date,
    year_end: date,
    horizon: date,
    materiality: Cents,
    performance_materiality: Cents,
    trivial_threshold: Cents,
) -> EngagementTerms:
    """One row: who is audited, for which year, and against what materiality."""
    return EngagementTerms(
        client=client,
        audit_firm=audit_firm,
        industry=industry,
        prior_year_end=prior_year_end,
        year_start=year_start,
        year_end=year_end,
        horizon=horizon,
        materiality=materiality,
        performance_materiality=performance_materiality,
        trivial_threshold=trivial_threshold,
    )
