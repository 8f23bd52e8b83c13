"""The controller's recurring entries: insurance, bonuses, claims, and what the owners take out."""

from datetime import date

from tieout.company.accounts import Account
from tieout.company.dates import business_day, month_end, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry, Line, credit, debit, entry
from tieout.company.money import Cents, rounded
from tieout.company.names import Names


def insurance_entries(annual_revenue: Cents, year_end: date, names: Names, draw: Draw) -> list[Entry]:
    """A year's premium is paid ahead, and expensed month by month."""
    insurer, offset, entries = names.company("services", 90, "Mutual Insurance"), draw.integer(2, 10), []
    for first in (month_end(year_end, offset - years * 12) for years in (2, 1)):
        monthly, day = (
            round(annual_revenue * draw.uniform(0.0045, 0.0055) / 12),
            business_day(first.replace(day=1)),
        )
        paid = Line(Account.OPERATING_CASH, -12 * monthly, insurer, f"POL{first:%y%m}", "ach", day)
        prepaid = debit(Account.PREPAID_INSURANCE, 12 * monthly, insurer)
        entries.append(
            entry(f"insurance-paid/{first}", day, "Payments", "Annual insurance premium", prepaid, paid)
        )
        lines = debit(Account.INSURANCE, monthly), credit(Account.PREPAID_INSURANCE, monthly, insurer)
        for end in (month_end(first, months) for months in range(12)):
            entries.append(
                entry(f"insurance/{end}", end, "Recurring", f"Insurance expense, {end:%m/%Y}", *lines)
            )
    return entries


def bonus_entries(annual_revenue: Cents, year_end: date, draw: Draw) -> list[Entry]:
    """Bonuses accrue each quarter, and are paid about seven weeks after the year."""
    entries = []
    for last in (month_end(year_end, -12), year_end):
        quarters = {
            month_end(last, -back): round(annual_revenue * draw.uniform(0.0008, 0.0012))
            for back in (9, 6, 3, 0)
        }
        for end, amount in quarters.items():
            lines = debit(Account.BONUSES, amount), credit(Account.ACCRUED_BONUSES, amount)
            entries.append(entry(f"bonus/{end}", end, "Recurring", "Accrue bonuses for the quarter", *lines))
        total, day = sum(quarters.values()), business_day(plus_days(last, 50))
        paid = Line(Account.PAYROLL_CASH, -total, "Payroll direct deposit", f"BN{day:%y%m%d}", "ach", day)
        entries.append(
            entry(
                f"bonus-paid/{last}",
                day,
                "Payroll",
                "Annual bonuses",
                debit(Account.ACCRUED_BONUSES, total),
                paid,
            )
        )
    return entries


def claims_entries(annual_revenue: Cents, history_start: date, year_end: date, draw: Draw) -> list[Entry]:
    """A reserve for warranty or employment claims, brought forward and added to each quarter."""
    shares = {history_start: 0.016} | {month_end(year_end, -back): 0.0025 for back in (9, 6, 3, 0)}
    entries = []
    for day, share in shares.items():
        amount = round(annual_revenue * share * draw.uniform(0.7, 1.3))
        lines = debit(Account.CLAIMS, amount), credit(Account.CLAIMS_RESERVE, amount)
        entries.append(entry(f"claims/{day}", day, "Recurring", "Provide for claims in the quarter", *lines))
    return entries


def distribution_entries(
    annual_revenue: Cents, operating_margin: float, year_end: date, draw: Draw
) -> list[Entry]:
    """The shareholders draw part of the profit each quarter."""
    quarterly, entries = annual_revenue * max(0.01, operating_margin) * draw.uniform(0.3, 0.5) / 4, []
    for back in (11, 8, 5, 2, -1):
        day = business_day(month_end(year_end, -back).replace(day=12))
        amount = rounded(quarterly * draw.uniform(0.85, 1.15), 2_500)
        paid = Line(Account.OPERATING_CASH, -amount, "Shareholders", f"DS{day:%y%m%d}", "wire", day)
        lines = debit(Account.DISTRIBUTIONS, amount), paid
        entries.append(entry(f"distribution/{day}", day, "Treasury", "Quarterly distribution", *lines))
    return entries
