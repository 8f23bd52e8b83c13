"""Who the company is, how large, and which year is audited."""

from datetime import date
from math import pi, sin

from tieout.company.arithmetic import float_sum
from tieout.company.dates import business_day, month_end, month_ends, plus_days
from tieout.company.documents import Filing
from tieout.company.draws import Draw
from tieout.company.industries import traits
from tieout.company.money import Cents, dollars
from tieout.company.names import Addresses, Names
from tieout.priors.model import IndustryPriors


def names(seed: int) -> Names:
    """The stock of invented names."""
    return Names(seed)


def addresses(seed: int) -> Addresses:
    """Where each party is."""
    return Addresses(seed)


def client(industry: str, names: Names, draw: Draw) -> str:
    """The audited company, an S corporation, so that it books no income tax."""
    return f"{names.stems('client')[0]} {draw.choice(traits(industry).client_trades)}, Inc."


def audit_firm(names: Names) -> str:
    """The firm that does the audit."""
    return "{} & {} LLP".format(*names.stems("auditor")[:2])


def filing(draw: Draw) -> Filing:
    """The engagement's habits in naming files."""
    return Filing(draw.choice((" ", "_", "-")), draw.chance(0.6), draw.chance(0.3))


def year_end(draw: Draw) -> date:
    """The balance sheet date."""
    return month_end(date(2025, draw.weighted((12, 9, 6, 3), (6, 2, 2, 1)), 1))


def prior_year_end(year_end: date) -> date:
    """The date of the opening balance sheet."""
    return month_end(year_end, -12)


def year_start(prior_year_end: date) -> date:
    """The first day of the audited year."""
    return plus_days(prior_year_end, 1)


def history_start(prior_year_end: date) -> date:
    """Trading is simulated from here, so that the year opens with real unpaid invoices and float."""
    return plus_days(month_end(prior_year_end, -6), 1)


def horizon(year_end: date) -> date:
    """The last day simulated: the second month-end after the year."""
    return month_end(year_end, 2)


def periods(history_start: date, horizon: date) -> list[date]:
    """Each month-end simulated."""
    return month_ends(history_start, horizon)


def books_closed_on(year_end: date, draw: Draw) -> date:
    """The day on which the client closed the audited year."""
    return business_day(plus_days(year_end, 1), draw.integer(9, 14))


def fieldwork_date(horizon: date, draw: Draw) -> date:
    """The day on which the binder was put together."""
    return business_day(plus_days(horizon, draw.integer(8, 16)))


def annual_revenue(priors: IndustryPriors, draw: Draw) -> Cents:
    """Billings planned for the year."""
    return dollars(draw.statistic(priors.annual_revenue))


def revenue_growth(priors: IndustryPriors, draw: Draw) -> float:
    """Growth over the prior year."""
    return draw.statistic(priors.revenue_growth)


def gross_margin(priors: IndustryPriors, draw: Draw) -> float:
    """Gross profit planned, as a share of revenue."""
    return draw.statistic(priors.gross_margin)


def operating_margin(priors: IndustryPriors, draw: Draw) -> float:
    """Operating income planned, as a share of revenue."""
    return draw.statistic(priors.operating_margin)


def activity(periods: list[date], year_end: date, revenue_growth: float, draw: Draw) -> dict[date, float]:
    """How busy each month is, by its last day. The audited year averages 1."""
    swing, peak = draw.uniform(0.02, 0.10), draw.integer(0, 11)
    levels = {
        end: (1 + revenue_growth * ((end - year_end).days / 365 + 0.5))
        * (1 + swing * round(sin((end.month + peak) * pi / 6), 6))
        for end in periods
    }
    year = float_sum(levels[month_end(year_end, -back)] for back in range(12))
    return {end: level * 12 / year for end, level in levels.items()}


def overhead_budget(annual_revenue: Cents, gross_margin: float, operating_margin: float) -> Cents:
    """The year's planned operating expenses."""
    return round(annual_revenue * max(0.12, gross_margin - operating_margin))
