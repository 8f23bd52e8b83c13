"""Oddities in the plant's hours and premiums."""

from collections.abc import Callable

from tieout.company.draws import Draw
from tieout.company.field.cases import Case, Item, Stakes, add, as_booked, case, put
from tieout.company.field.catalogue import payroll
from tieout.company.field.chart import Account
from tieout.company.field.cohorts import Flow, Shift, diffuse
from tieout.company.field.noise import by_id, cents, grouped, quarters
from tieout.company.field.records.people import NIGHT_PREMIUM, Employee, Paycheck, TimeCard, paid_hours
from tieout.company.field.traits import Traits, part_of_month
from tieout.company.field.year import Year


def padded_hours(
    routine_cards: list[TimeCard], staff: list[Employee], stakes: Stakes, draw: Draw
) -> list[Case]:
    """Cohorts that are paid further beyond the clock."""
    employees = by_id(staff)

    def worth(card: TimeCard, extra: float) -> int:
        hours = paid_hours(card.paid + extra) - paid_hours(card.paid)
        premium = extra * NIGHT_PREMIUM if card.premium else 0
        return cents((hours + premium) * employees[card.employee].rate)

    def item(card: TimeCard, rate: float) -> Item:
        extra = quarters(40 * rate)
        guilty, booked = add(card, off_clock=-extra), add(card, paid=extra, off_clock=extra)
        return Item(
            card.id, worth(card, extra), [("time_card", card.id)], [guilty], [booked], [card.employee]
        )

    traits: dict[str, Callable[[TimeCard], str]] = {
        "Terminal": lambda card: card.terminal,
        "Keyed by": lambda card: card.keyed_by,
        "Approved by": lambda card: card.approved_by,
    }
    cards = [c for c in routine_cards if c.clocked and employees[c.employee].account is Account.PLANT_WAGES]
    shift = Shift[TimeCard](lambda card: worth(card, 4) * 10, (0.052, 0.07), item)
    unlisted: Traits[TimeCard] = {
        "Week ending": lambda card: part_of_month(card.week_end, 7),
        "The approver": lambda card: (
            "not the employee's own supervisor" * (card.approved_by != employees[card.employee].supervisor)
        ),
        "Usual start": lambda card: "24 minutes or more past the hour" * (card.usual_start[-2:] >= "24"),
        "The employee": lambda card: (
            "in their first two years" * ((card.week_end - employees[card.employee].hired).days < 730)
        ),
        "The week": lambda card: "one with leave or a holiday" * bool(card.leave),
    }
    flow = Flow(cards, lambda card: card.week_end, traits, fewest=120, unlisted=unlisted)
    return diffuse(payroll.PADDED_HOURS, flow, shift, stakes, draw)


def booked_cards(routine_cards: list[TimeCard], padded_hours: list[Case]) -> list[TimeCard]:
    """As they were paid."""
    return as_booked(routine_cards, padded_hours)


def premium_on_days(staff: list[Employee], payroll_run: list[Paycheck], year: Year) -> list[Case]:
    """The crews that kept the night premium when they moved to days."""
    moved = by_id(employee for employee in staff if employee.premium_paid_on_days)

    def item(check: Paycheck) -> Item:
        papers = [("personnel_file", check.employee), ("time_card", check.id)]
        ended = put(moved[check.employee], premium_protected=False)
        amount = check.premium if year.holds(check.week_end) else 0
        return Item(check.id, amount, papers, [ended], aliases=[check.employee])

    checks = (
        check
        for check in payroll_run
        if check.employee in moved and check.week_end >= (moved[check.employee].days_from or year.start)
    )
    return [
        case(payroll.PREMIUM_ON_DAYS, f"The crew of {supervisor}", map(item, own))
        for supervisor, own in grouped(checks, lambda check: moved[check.employee].supervisor).items()
    ]
