"""Bought-in services: who provides them, their invoices, and the accrual until those arrive."""

from dataclasses import dataclass
from datetime import date
from itertools import count

from tieout.company.accounts import Account
from tieout.company.arithmetic import float_sum
from tieout.company.dates import business_day, month_end, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry, credit, debit, entry, with_reversal
from tieout.company.facts import fact
from tieout.company.money import Cents, rounded, times
from tieout.company.names import Names
from tieout.company.trade import Bill, Vendor, invoice_prefix

# The provider's trade, what it bills for, and its weight in the budget.
_SERVICES = {
    Account.BENEFITS: ("Health Plans", "Group health premium", 20),
    Account.RENT: ("Properties", "Rent", 14),
    Account.UTILITIES: ("Communications", "Telephone and data service", 4),
    Account.FREIGHT: ("Freight Brokers", "Outbound freight", 18),
    Account.RECRUITING: ("Screening", "Job postings and background checks", 12),
    Account.MARKETING: ("Media", "Advertising", 8),
    Account.TRAVEL: ("Travel", "Air fares and lodging", 5),
    Account.PROFESSIONAL_FEES: ("Advisors", "Professional services", 7),
    Account.SOFTWARE: ("Technologies", "Software subscriptions and support", 9),
    Account.OFFICE: ("Office Products", "Office supplies and postage", 3),
    Account.PLANT_UTILITIES: ("Power", "Electricity and gas", 0),
    Account.PLANT_SUPPLIES: ("Tool Supply", "Tooling and coolant service", 0),
    Account.OUTSIDE_PROCESSING: ("Heat Treating", "Heat treating and plating", 0),
}
_AHEAD = (Account.RENT, Account.BENEFITS)


@dataclass(frozen=True, slots=True)
class Service:
    """One invoice's worth of a provider's work."""

    number: str
    """Of the provider's invoice."""
    vendor: str
    account: Account
    first_day: date
    last_day: date
    amount: Cents

    def earned_by(self, day: date) -> Cents:
        """Prorated by calendar days."""
        done, days = (day - self.first_day).days + 1, (self.last_day - self.first_day).days + 1
        return times(self.amount, min(1, max(0, done / days)))

    def accrual(self, day: date, amount: Cents, memo: str) -> Entry:
        lines = (
            debit(self.account, amount, self.vendor),
            credit(Account.ACCRUED_EXPENSES, amount, self.vendor, self.number),
        )
        return entry(f"accrual/{self.vendor}/{self.number}/{day}", day, "Purchases", memo, *lines)


def _estimate(amount: Cents, draw: Draw) -> Cents:
    """An accrual is made before the invoice comes. It misses by less than the 5% that an auditor accepts."""
    return rounded(amount * draw.uniform(0.96, 1.04), 1)


def service_budgets(
    industry: str,
    overhead_budget: Cents,
    office_payroll_budget: Cents,
    plant_budget: Cents,
    annual_revenue: Cents,
    direct_service_budgets: dict[Account, Cents],
) -> dict[Account, Cents]:
    """The year's planned spending on each service: what pay, plant, insurance and bad debts leave."""
    left = overhead_budget - office_payroll_budget - plant_budget - annual_revenue * 0.014
    weights = {a: w for a, (_, _, w) in _SERVICES.items() if w and a.industry in (None, industry)}
    unit = max(left, annual_revenue * 0.015) / float_sum(weights.values())
    return {account: round(unit * weight) for account, weight in weights.items()} | direct_service_budgets


def service_providers(
    service_budgets: dict[Account, Cents], names: Names, draw: Draw
) -> dict[Account, list[Vendor]]:
    """The one to three vendors of each service."""
    providers, index = {}, 0
    for account in service_budgets:
        trade, supplies, _ = _SERVICES[account]
        count = (
            1 if account in (Account.BENEFITS, Account.RENT, Account.PLANT_UTILITIES) else draw.integer(2, 3)
        )
        providers[account] = [
            Vendor(
                names.company("services", index + n, trade),
                supplies,
                draw.choice((15, 30, 30)),
                "check" if draw.chance(0.75) else "ach",
            )
            for n in range(count)
        ]
        index += count
    return providers


@fact
def services(
    service_budgets: dict[Account, Cents],
    service_providers: dict[Account, list[Vendor]],
    activity: dict[date, float],
    draw: Draw,
) -> list[Service]:
    """What each provider did in each month."""
    found, indexes = [], count(60)  # suppliers of materials have the lower ones
    for account, vendors in service_providers.items():
        usual = service_budgets[account] / 12 / len(vendors)
        for vendor in vendors:
            numbers = draw.serials(invoice_prefix(vendor.name, next(indexes)), 400)
            # Some providers' billing month starts part of the way through the calendar's.
            starts = draw.integer(4, 10) if account not in _AHEAD and draw.chance(0.5) else 1
            for end, level in activity.items():
                varying = round(usual * level * draw.uniform(0.75, 1.25))
                amount = rounded(usual, 25) if account is Account.RENT else varying
                found.append(
                    Service(
                        next(numbers),
                        vendor.name,
                        account,
                        end.replace(day=starts),
                        plus_days(end, starts - 1),
                        amount,
                    )
                )
    return found


def service_bills(
    services: list[Service], service_providers: dict[Account, list[Vendor]], draw: Draw
) -> list[Bill]:
    """Rent and benefits are billed as the month begins, and the rest after it has ended."""
    vendors = {vendor.name: vendor for group in service_providers.values() for vendor in group}
    found = []
    for service in services:
        vendor, ahead = vendors[service.vendor], service.account in _AHEAD
        dated = business_day(service.first_day if ahead else plus_days(service.last_day, draw.integer(1, 9)))
        found.append(
            Bill(
                number=service.number,
                vendor=vendor.name,
                dated=dated,
                booked_on=business_day(dated, draw.integer(1, 4)),
                due_on=plus_days(dated, vendor.terms),
                amount=service.amount,
                account=service.account if ahead else Account.ACCRUED_EXPENSES,
                description=vendor.supplies,
                paid_by=vendor.paid_by,
                basis=service.number,
            )
        )
    return found


def project(annual_revenue: Cents, year_end: date, names: Names, draw: Draw) -> Service:
    """A consultant's work that runs across year end, and is billed when it is done."""
    first, last = plus_days(year_end, -draw.integer(25, 70)), plus_days(year_end, draw.integer(5, 9))
    firm, fee = (
        names.company("services", 91, "Consulting"),
        round(annual_revenue * draw.uniform(0.0015, 0.005)),
    )
    return Service(next(draw.serials(firm[:2].upper())), firm, Account.PROFESSIONAL_FEES, first, last, fee)


def project_bills(project: Service) -> list[Bill]:
    """The consultant's one invoice."""
    day = business_day(plus_days(project.last_day, 1))
    return [
        Bill(
            number=project.number,
            vendor=project.vendor,
            dated=day,
            booked_on=business_day(day, 2),
            due_on=plus_days(day, 30),
            amount=project.amount,
            account=project.account,
            description="Process improvement study",
            paid_by="check",
            basis=project.number,
        )
    ]


def project_entries(project: Service, year_end: date, draw: Draw) -> list[Entry]:
    """The part that was done by year end is accrued."""
    done, memo = _estimate(project.earned_by(year_end), draw), f"Accrue consulting, {year_end:%m/%Y}"
    lines = (
        debit(project.account, done, project.vendor),
        credit(Account.ACCRUED_EXPENSES, done, project.vendor, project.number),
    )
    return with_reversal(entry("project", year_end, "Purchases", memo, *lines))


def vendor_credit_entries(annual_revenue: Cents, year_end: date, names: Names, draw: Draw) -> list[Entry]:
    """Credit notes from vendors that the company no longer buys from, which leave debit balances."""
    entries = []
    for index in range(draw.integer(0, 3)):
        vendor, number = names.company("services", 92 + index, "Office Products"), next(draw.serials("CN-"))
        amount, day = (
            round(annual_revenue * draw.uniform(0.00002, 0.0002)),
            business_day(plus_days(year_end, -draw.integer(20, 200))),
        )
        lines = debit(Account.PAYABLES, amount, vendor, number), credit(Account.OFFICE, amount, vendor)
        entries.append(entry(f"vendor-credit/{index}", day, "Purchases", f"Credit note {number}", *lines))
    return entries


def service_accrual_entries(services: list[Service], service_bills: list[Bill], draw: Draw) -> list[Entry]:
    """A service billed in arrears is estimated in the months in which it ran, and trued up to its invoice."""
    entries = []
    for service, bill in zip(services, service_bills, strict=True):
        if bill.account is Account.ACCRUED_EXPENSES:
            end, what = month_end(service.first_day), bill.description.lower()
            earned = {service.last_day: service.amount - service.earned_by(end), end: service.earned_by(end)}
            accrued = {day: _estimate(amount, draw) for day, amount in earned.items()}
            entries += [
                service.accrual(day, amount, f"Accrue {what}, {day:%m/%Y}") for day, amount in accrued.items()
            ]
            missed = service.amount - sum(accrued.values())
            entries.append(service.accrual(bill.booked_on, missed, f"True up {what}, invoice {bill.number}"))
    return entries
