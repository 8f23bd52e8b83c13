"""Time cards, commissions, and the weekly payroll with its taxes."""

from collections import Counter
from datetime import date, timedelta

from tieout.company.dates import bank_holidays, business_day, last_business_day, month_end, next_weekday
from tieout.company.draws import Draw
from tieout.company.facts import fact
from tieout.company.field import roster as posts
from tieout.company.field.chart import Account
from tieout.company.field.noise import by_id, cents, numbered, pick, quarters, wobble
from tieout.company.field.postings import Posting, accrual
from tieout.company.field.records.people import (
    NIGHT_PREMIUM,
    Commission,
    Earning,
    Employee,
    Paycheck,
    Raise,
    TimeCard,
    paid_hours,
)
from tieout.company.field.records.selling import Customer, Invoice
from tieout.company.field.roster import Roster
from tieout.company.field.year import Year
from tieout.company.money import Cents

# The rates and wage bases of 2025, for every year.
SOCIAL_SECURITY, SOCIAL_SECURITY_BASE, MEDICARE = 0.062, 17_610_000, 0.0145
FEDERAL_UNEMPLOYMENT, FEDERAL_BASE, STATE_BASE = 0.006, 700_000, 1_391_600
_INCOME_TAX = 0.145
_PLANS = {"Standard": 150, "Key account": 110, "New business": 210, "Shared": 120}
_TAXES = {
    Account.SALARIES: Account.OFFICE_TAXES,
    Account.PLANT_WAGES: Account.PLANT_TAXES,
    Account.PLANT_SALARIES: Account.PLANT_TAXES,
    Account.TEMP_WAGES: Account.TEMP_TAXES,
}


def routine_cards(staff: list[Employee], roster: Roster, year: Year, draw: Draw) -> list[TimeCard]:
    """A card for each week of each employee. Only the plant's workers are paid by the clock."""
    holidays = Counter(
        next_weekday(day, 6)
        for each_year in range(year.first_day.year, year.horizon.year + 1)
        for day, name in bank_holidays(each_year).items()
        if day.weekday() < 5 and name.split()[0] not in ("Columbus", "Veterans", "Presidents'", "Martin")
    )
    found = []
    for employee in staff:
        own = draw.of(employee.name)
        for week in year.weeks:
            if employee.hired <= week and week - timedelta(6) <= (employee.left or week):
                found.append(_card(employee, week, holidays[week] * 8, roster, own))
    return numbered(found, "TC", lambda card: card.week_end, draw)


def _card(employee: Employee, week: date, holiday: int, roster: Roster, draw: Draw) -> TimeCard:
    away = employee.away_from is not None and employee.away_from <= week
    leave = 0 if away else min(40, holiday + (draw.choice((8, 8, 16, 40)) if draw.chance(0.1) else 0))
    hourly = employee.account is Account.PLANT_WAGES
    on_nights = employee.nights and week < (employee.days_from or date.max)
    clocked = off_clock = 0.0
    if not away and leave < 40:
        clocked = quarters(40 - leave + (draw.uniform(0, 7) if draw.chance(0.4) else draw.uniform(-1, 1)))
        off_clock = quarters(draw.uniform(0.5, 7)) if hourly and draw.chance(0.25) else 0.0
    hour = 22 if on_nights else 6 if hourly else 8
    approver = draw.choice(roster.names(posts.SUPERVISOR)) if hourly and draw.chance(0.3) else ""
    return TimeCard(
        employee=employee.id,
        week_end=week,
        terminal=pick(draw, ("Main door", "East door", "Dock", "West door", "Canteen", "Annex")),
        keyed_by=pick(draw, roster.names(posts.PAYROLL_CLERK)),
        approved_by=approver or employee.supervisor,
        usual_start=f"{hour:02}:{draw.integer(0, 29):02}" if clocked else "",
        clocked=clocked,
        leave=float(leave),
        paid=clocked + off_clock if hourly and not away else 40.0 - leave,
        off_clock=off_clock,
        premium=not away and (on_nights or employee.premium_paid_on_days),
    )


def routine_commissions(
    booked_invoices: list[Invoice], clientele: list[Customer], roster: Roster, year: Year, draw: Draw
) -> list[Commission]:
    """A line for each customer's billings in each month."""
    billed = Counter[tuple[str, date]]()
    for invoice in booked_invoices:
        billed[invoice.customer, month_end(invoice.day)] += invoice.amount
    customers, found = by_id(clientele), []
    for (customer, month), billings in sorted(billed.items()):
        own = draw.of(f"{customer}/{month}")
        plan = pick(own, list(_PLANS))
        points = max(20, round(_PLANS[plan] * (1 + wobble(own, 0.3)) / 5) * 5)
        found.append(
            Commission(
                employee=roster.by_name[customers[customer].salesperson].id,
                customer=customer,
                month_end=month,
                plan=plan,
                keyed_by=pick(own, roster.names(posts.PAYROLL_CLERK)),
                billings=billings,
                basis_points=points,
                agreed_points=points,
            )
        )
    return numbered(found, "COM", lambda line: line.month_end, draw)


def staff_earnings(
    booked_cards: list[TimeCard],
    staff: list[Employee],
    booked_raises: list[Raise],
    booked_commissions: list[Commission],
) -> list[Earning]:
    """A month's commissions are paid with the third week after it."""
    employees, raised = by_id(staff), {each.employee: each for each in booked_raises}
    commissions = Counter[tuple[str, date]]()
    for line in booked_commissions:
        commissions[line.employee, next_weekday(line.month_end + timedelta(14), 6)] += line.amount
    found = []
    for card in booked_cards:
        employee, rise = employees[card.employee], raised.get(card.employee)
        found.append(
            Earning(
                week_end=card.week_end,
                id=card.id,
                employee=employee.id,
                account=employee.account,
                hours=card.paid,
                leave=card.leave,
                rate=rise.rate if rise and rise.day <= card.week_end else employee.rate,
                premium=card.premium,
                commission=commissions[employee.id, card.week_end],
            )
        )
    return found


def state_unemployment_rate(draw: Draw) -> float:
    """The company's own rate, on each worker's first $13,916 of the calendar year."""
    return draw.integer(45, 95) / 2_000


@fact
def payroll_run(
    earnings: list[Earning], staff: list[Employee], state_unemployment_rate: float, year: Year
) -> list[Paycheck]:
    """Each week is paid on the Friday after it. A worker on the first payroll has used up some wage base."""
    benefits = {employee.id: employee.benefits for employee in staff}
    paydays = {week: last_business_day(week + timedelta(5)) for week in year.weeks}
    so_far, found = Counter[tuple[str, int]](), []
    for each in earnings:
        paid_on = paydays[each.week_end]
        wages = cents((paid_hours(each.hours) + each.leave) * each.rate)
        premium = cents(each.hours * each.rate * NIGHT_PREMIUM) if each.premium else 0
        gross = wages + premium + each.commission
        if each.week_end == year.weeks[0]:
            so_far[each.employee, paid_on.year] = each.rate * 40 * (paid_on.timetuple().tm_yday // 7)
        earlier = so_far[each.employee, paid_on.year]
        so_far[each.employee, paid_on.year] += gross
        fica = cents(_under(SOCIAL_SECURITY_BASE, earlier, gross) * SOCIAL_SECURITY + gross * MEDICARE)
        found.append(
            Paycheck(
                id=each.id,
                employee=each.employee,
                account=each.account,
                week_end=each.week_end,
                paid_on=paid_on,
                regular_hours=min(each.hours, 40.0),
                overtime_hours=max(each.hours - 40, 0.0),
                leave_hours=each.leave,
                rate=each.rate,
                premium=premium,
                commission=each.commission,
                gross=gross,
                allowance=each.allowance,
                earlier_pay=earlier,
                withheld=fica + cents(gross * _INCOME_TAX),
                benefits=benefits.get(each.employee, 0),
                fica=fica,
                federal_unemployment=cents(_under(FEDERAL_BASE, earlier, gross) * FEDERAL_UNEMPLOYMENT),
                state_unemployment=cents(_under(STATE_BASE, earlier, gross) * state_unemployment_rate),
            )
        )
    return found


def _under(base: Cents, earlier: Cents, gross: Cents) -> Cents:
    return max(0, min(gross, base - earlier))


def payroll_postings(
    payroll_run: list[Paycheck], booked_commissions: list[Commission], year: Year
) -> list[Posting]:
    """Pay is booked at the week's end. Taxes are paid over weekly, and those for unemployment quarterly."""
    costs = Counter[tuple[date, Account, Account]]()
    cash = Counter[tuple[date, Account, str]]()
    dues = {check.paid_on: _due(check.paid_on) for check in {c.paid_on: c for c in payroll_run}.values()}
    pay, taxes = Account.ACCRUED_PAY, Account.PAYROLL_TAXES_DUE
    for check in payroll_run:
        week, unemployment = check.week_end, check.federal_unemployment + check.state_unemployment
        costs[week, check.account, pay] += check.gross - check.commission
        costs[week, Account.TRAVEL_ALLOWANCES, pay] += check.allowance
        costs[week, _TAXES[check.account], taxes] += check.fica + unemployment
        costs[week, Account.ACCRUED_COMMISSIONS, pay] += check.commission
        costs[check.paid_on, pay, taxes] += check.withheld
        costs[check.paid_on, pay, Account.BENEFITS] += check.benefits
        weekly, quarterly = dues[check.paid_on]
        cash[check.paid_on, pay, "Net payroll"] += check.net
        cash[weekly, taxes, "Payroll tax deposit"] += check.withheld + check.fica
        cash[quarterly, taxes, "Unemployment taxes"] += unemployment
    for line in booked_commissions:
        costs[line.month_end, Account.COMMISSIONS, Account.ACCRUED_COMMISSIONS] += line.amount
    found = [Posting(day, "Payroll", owed, Account.CASH, n, memo) for (day, owed, memo), n in cash.items()]
    for (day, debit, credit), amount in costs.items():
        found.append(Posting(day, "Payroll", debit, credit, amount))
        if credit in (pay, taxes) and debit.in_income and (part := year.straddled(day)):
            found += accrual(part.year_end, debit, credit, cents(amount * part.share), "Last days' payroll")
    return found


def _due(paid_on: date) -> tuple[date, date]:
    return business_day(paid_on, 3), last_business_day(month_end(paid_on, -paid_on.month % 3 + 1))
