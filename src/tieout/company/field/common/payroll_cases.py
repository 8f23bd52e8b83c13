"""Oddities in who is paid, and at what rate."""

from collections import Counter
from collections.abc import Callable, Iterator
from datetime import timedelta

from tieout.company.draws import Draw
from tieout.company.field.cases import Case, Edit, Item, Stakes, add, as_booked, case, put
from tieout.company.field.catalogue import Kind, payroll
from tieout.company.field.cohorts import Flow, Shift, diffuse
from tieout.company.field.noise import by_id, cents, grouped
from tieout.company.field.records.people import (
    NIGHT_PREMIUM,
    Commission,
    Employee,
    Paycheck,
    Raise,
    TimeCard,
    paid_hours,
)
from tieout.company.field.records.selling import Customer
from tieout.company.field.traits import Traits, by_fifth
from tieout.company.field.year import Year


def ghost_employees(staff: list[Employee], payroll_run: list[Paycheck], year: Year) -> list[Case]:
    """Pairs of employees who have never badged in."""

    def guilty(employee: Employee) -> Edit:
        return put(employee, account_holder=employee.supervisor, identity_checked=False)

    remote = [employee for employee in staff if employee.away == "Remote"]
    return list(_absentees(payroll.GHOST_EMPLOYEES, remote, guilty, payroll_run, year))


def paid_after_leaving(staff: list[Employee], payroll_run: list[Paycheck], year: Year) -> list[Case]:
    """Pairs of employees whose badges stopped."""

    def guilty(employee: Employee) -> Edit:
        return put(employee, resigned=(employee.away_from or year.start) - timedelta(3))

    absent = [employee for employee in staff if employee.away == "Leave"]
    return list(_absentees(payroll.PAID_AFTER_LEAVING, absent, guilty, payroll_run, year))


def _absentees(
    kind: Kind, away: list[Employee], guilty: Callable[[Employee], Edit], run: list[Paycheck], year: Year
) -> Iterator[Case]:
    ids = {employee.id for employee in away}
    checks = grouped((check for check in run if check.employee in ids), lambda check: check.employee)
    for (supervisor, logged), team in grouped(away, lambda e: (e.supervisor, e.away_logged)).items():
        items = []
        for each in team:
            paid = [check for check in checks[each.id] if check.week_end >= (each.away_from or year.start)]
            amount = sum(check.gross for check in paid if year.holds(check.week_end))
            papers = [("personnel_file", each.id)]
            items.append(Item(each.id, amount, papers, [guilty(each)], aliases=[c.id for c in paid]))
        label = f"{', '.join(each.name for each in team)}, under {supervisor}"
        yield case(kind, label, items, party=team[0].id, explained=logged)


def raises_above_approval(
    routine_raises: list[Raise],
    staff: list[Employee],
    routine_cards: list[TimeCard],
    stakes: Stakes,
    draw: Draw,
) -> list[Case]:
    """Cohorts with larger raises."""
    employees, since = by_id(staff), {each.employee: each.day for each in routine_raises}
    cards = grouped(
        (c for c in routine_cards if c.employee in since and since[c.employee] <= c.week_end),
        lambda card: card.employee,
    )
    hours = Counter[str]()
    for card in (card for own in cards.values() for card in own if card.week_end <= stakes.year.end):
        premium = card.paid * NIGHT_PREMIUM if card.premium else 0
        hours[card.employee] += round(paid_hours(card.paid) + card.leave + premium)

    def item(rise: Raise, rate: float) -> Item:
        extra = round(rise.old_rate * rate)
        return Item(
            rise.id,
            extra * hours[rise.employee],
            papers=[("personnel_file", rise.employee)],
            guilty=[add(rise, approved_rate=-extra)],
            booked=[add(rise, rate=extra, approved_rate=extra)],
            aliases=[rise.employee, *(card.id for card in cards[rise.employee])],
        )

    traits: dict[str, Callable[[Raise], str]] = {
        "Keyed by": lambda rise: rise.keyed_by,
        "Supervisor": lambda rise: employees[rise.employee].supervisor,
        "Effective month": lambda rise: f"{rise.day:%Y-%m}",
    }
    flow = Flow(routine_raises, lambda rise: rise.day, traits, fewest=12, scattered=False)
    shift = Shift[Raise](lambda rise: rise.old_rate * hours[rise.employee], (0.06, 0.08), item, most_cases=2)
    return diffuse(payroll.RAISES_ABOVE_APPROVAL, flow, shift, stakes, draw)


def booked_raises(routine_raises: list[Raise], raises_above_approval: list[Case]) -> list[Raise]:
    """As they were keyed."""
    return as_booked(routine_raises, raises_above_approval)


def inflated_commissions(
    routine_commissions: list[Commission], clientele: list[Customer], stakes: Stakes, draw: Draw
) -> list[Case]:
    """Cohorts with higher rates."""
    customers = by_id(clientele)

    def item(line: Commission, rate: float) -> Item:
        extra = round(line.basis_points * rate / 5) * 5
        return Item(
            line.id,
            cents(line.billings * extra / 10_000),
            papers=[("commission_slip", line.id)],
            guilty=[add(line, agreed_points=-extra)],
            booked=[add(line, basis_points=extra, agreed_points=extra)],
        )

    traits: dict[str, Callable[[Commission], str]] = {
        "Keyed by": lambda line: line.keyed_by,
        "Segment": lambda line: customers[line.customer].segment,
        "Region": lambda line: customers[line.customer].region,
        "Pays by": lambda line: customers[line.customer].method,
    }
    unlisted: Traits[Commission] = {
        "The customer's terms": lambda line: f"{customers[line.customer].terms} days",
        "The month's billings": by_fifth(routine_commissions, lambda line: line.billings),
        "The customer": lambda line: (
            "under three years old" * ((stakes.year.end - customers[line.customer].since).days < 1_096)
        ),
        "The customer's discount": lambda line: f"{customers[line.customer].discount}%",
    }
    flow = Flow(routine_commissions, lambda line: line.month_end, traits, unlisted=unlisted)
    shift = Shift[Commission](lambda line: line.amount, (0.36, 0.5), item)
    return diffuse(payroll.INFLATED_COMMISSIONS, flow, shift, stakes, draw)


def booked_commissions(
    routine_commissions: list[Commission], inflated_commissions: list[Case]
) -> list[Commission]:
    """As they were paid."""
    return as_booked(routine_commissions, inflated_commissions)
