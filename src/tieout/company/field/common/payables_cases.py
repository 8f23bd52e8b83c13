"""Oddities in vouchers, vendors, payments and expenses."""

from collections.abc import Callable
from datetime import timedelta

from tieout.company.draws import Draw
from tieout.company.field import roster as posts
from tieout.company.field.cases import Case, Edit, Item, Stakes, add, amended, as_booked, case, put
from tieout.company.field.catalogue import purchases, treasury
from tieout.company.field.cohorts import Flow, Shift, diffuse
from tieout.company.field.noise import by_id, cents, grouped
from tieout.company.field.records.buying import Claim, Habit, Payment, Vendor, Voucher
from tieout.company.field.records.people import Change, Employee
from tieout.company.field.roster import Roster
from tieout.company.field.traits import Traits, by_calendar, lag, one_of_several
from tieout.company.field.year import Year

_TRAITS: dict[str, Callable[[Voucher], str]] = {
    "Department": lambda voucher: voucher.department,
    "Channel": lambda voucher: voucher.channel,
    "Keyed by": lambda voucher: voucher.keyed_by,
    "Approved by": lambda voucher: voucher.approved_by,
}


def voucher_traits(
    routine_vouchers: list[Voucher], suppliers: list[Vendor], roster: Roster
) -> dict[str, Callable[[Voucher], str]]:
    """Those that have to be worked out."""
    vendors, staff = by_id(suppliers), roster.by_name
    return {
        **by_calendar("Entered", lambda voucher: voucher.entered_on),
        "The time from invoice to entry": lambda voucher: lag(voucher.dated, voucher.entered_on, 2, 12),
        "The clerk": lambda v: "the one who set the vendor up" * (v.keyed_by == vendors[v.vendor].created_by),
        "The approver": lambda v: (
            "of the voucher's own department" * (staff[v.approved_by].department == v.department)
        ),
        "The voucher": one_of_several(
            routine_vouchers, lambda v: (v.vendor, v.entered_on), "entered for its vendor that day"
        ),
    }


def services_above_order(
    routine_vouchers: list[Voucher],
    voucher_traits: dict[str, Callable[[Voucher], str]],
    stakes: Stakes,
    draw: Draw,
) -> list[Case]:
    """Cohorts with higher prices."""

    def item(voucher: Voucher, rate: float) -> Item:
        extra = round(voucher.price * rate)
        return Item(
            voucher.id,
            cents(extra * voucher.quantity),
            papers=[("purchase_order", voucher.id)],
            guilty=[add(voucher, price_ordered=-extra)],
            booked=[add(voucher, price=extra, price_ordered=extra)],
        )

    orders = [voucher for voucher in routine_vouchers if voucher.ordered]
    flow = Flow(orders, lambda voucher: voucher.entered_on, _TRAITS, unlisted=voucher_traits)
    shift = Shift[Voucher](lambda voucher: voucher.amount, (0.12, 0.16), item)
    return diffuse(purchases.SERVICES_ABOVE_ORDER, flow, shift, stakes, draw)


def priced_vouchers(routine_vouchers: list[Voucher], services_above_order: list[Case]) -> list[Voucher]:
    """Before any is made a repeat of another."""
    return as_booked(routine_vouchers, services_above_order)


def earlier_orders(
    priced_vouchers: list[Voucher], services_above_order: list[Case], year: Year
) -> dict[str, Voucher]:
    """For every second order, the one before it, which it can repeat.

    Neither is in another case, and both are entered on the same side of each year end.
    """
    dearer = {item.reference for each in services_above_order for item in each.items}
    orders = (voucher for voucher in priced_vouchers if voucher.ordered and voucher.id not in dearer)
    found = {}
    for own in grouped(orders, lambda voucher: voucher.vendor).values():
        own.sort(key=lambda voucher: voucher.dated)
        for first, second in zip(own[::2], own[1::2], strict=False):
            if not any(
                first.served_to <= end < max(first.entered_on, second.entered_on) for end in year.ends
            ):
                found[second.id] = first
    return found


def billed_twice(
    priced_vouchers: list[Voucher],
    earlier_orders: dict[str, Voucher],
    voucher_traits: dict[str, Callable[[Voucher], str]],
    stakes: Stakes,
    draw: Draw,
) -> list[Case]:
    """Cohorts in which every voucher that can repeat an order does."""

    def item(voucher: Voucher, _rate: float) -> Item:
        first = earlier_orders[voucher.id]
        same_job = put(voucher, ticket=first.ticket, served_from=first.served_from, served_to=first.served_to)
        papers = [("vendor_invoice", voucher.id), ("purchase_order", voucher.id)]
        return Item(voucher.id, first.amount, papers, [same_job], [_repeat(voucher, first)], [first.id])

    rows = [voucher for voucher in priced_vouchers if voucher.id in earlier_orders]
    flow = Flow(rows, lambda voucher: voucher.entered_on, _TRAITS, fewest=35, unlisted=voucher_traits)
    shift = Shift[Voucher](lambda voucher: earlier_orders[voucher.id].amount, (1, 1), item, most_cases=2)
    return diffuse(purchases.BILLED_TWICE, flow, shift, stakes, draw)


def _repeat(voucher: Voucher, first: Voucher) -> Edit:
    same = ("description", "unit", "quantity", "price", "price_ordered")
    return put(voucher, **{name: getattr(first, name) for name in same})


def booked_vouchers(
    priced_vouchers: list[Voucher], earlier_orders: dict[str, Voucher], billed_twice: list[Case], draw: Draw
) -> list[Voucher]:
    """As they were entered. Here and there an order is simply placed again."""
    again = [
        _repeat(voucher, earlier_orders[voucher.id])
        for voucher in priced_vouchers
        if voucher.id in earlier_orders and draw.fraction_of(voucher.id) < 0.14
    ]
    return as_booked(amended(priced_vouchers, again), billed_twice)


def inflated_claims(
    routine_claims: list[Claim], staff: list[Employee], stakes: Stakes, draw: Draw
) -> list[Case]:
    """Cohorts with higher claims."""

    def item(claim: Claim, rate: float) -> Item:
        extra = round(claim.amount * rate)
        booked = [add(claim, amount=extra, spent=extra)]
        return Item(claim.id, extra, [("expense_receipt", claim.id)], [add(claim, spent=-extra)], booked)

    traits: dict[str, Callable[[Claim], str]] = {
        "Channel": lambda claim: claim.channel,
        "Purpose": lambda claim: claim.purpose,
        "Approved by": lambda claim: claim.approved_by,
        "Keyed by": lambda claim: claim.keyed_by,
    }
    employees = by_id(staff)
    unlisted: Traits[Claim] = {
        **by_calendar("Date", lambda claim: claim.day),
        "The time until it was paid": lambda claim: lag(claim.day, claim.paid_on, 7, 15),
        "The claim": one_of_several(
            routine_claims, lambda c: (c.employee, c.day, c.category), "of its kind by one person that day"
        ),
        "The approver": lambda c: (
            "the employee's own supervisor" * (c.approved_by == employees[c.employee].supervisor)
        ),
    }
    flow = Flow(routine_claims, lambda claim: claim.day, traits, unlisted=unlisted)
    shift = Shift[Claim](lambda claim: claim.amount, (0.45, 0.6), item)
    return diffuse(purchases.INFLATED_CLAIMS, flow, shift, stakes, draw)


def booked_claims(routine_claims: list[Claim], inflated_claims: list[Case]) -> list[Claim]:
    """As they were paid."""
    return as_booked(routine_claims, inflated_claims)


def projects(
    suppliers: list[Vendor], booked_vouchers: list[Voucher]
) -> dict[Habit, list[tuple[Vendor, list[Voucher]]]]:
    """The vendors who stand out in each way, with their vouchers."""
    vouchers = grouped(booked_vouchers, lambda voucher: voucher.vendor)
    return grouped(((v, vouchers[v.id]) for v in suppliers if v.habit), lambda pair: pair[0].habit)


def shell_vendor(
    projects: dict[Habit, list[tuple[Vendor, list[Voucher]]]], payment_run: list[Payment], roster: Roster
) -> list[Case]:
    """The sole practitioners."""
    paid_by = {voucher: payment for payment in payment_run for voucher in payment.vouchers}
    found = []
    for vendor, vouchers in projects["solo"]:
        manager = roster.by_name[vouchers[0].approved_by]
        owned = put(vendor, owner=manager.name, owner_address=manager.address, registered=False)
        items = []
        for voucher in vouchers:
            papers, edits = [("vendor_file", vendor.id), ("vendor_invoice", voucher.id)], [owned]
            edits.append(put(voucher, accepted_by=""))
            if payment := paid_by.get(voucher.id):
                papers.append(("payment_record", payment.id))
                edits.append(put(payment, beneficiary=manager.name))
            items.append(
                Item(voucher.id, voucher.amount, papers, edits, aliases=[payment.id] if payment else [])
            )
        found.append(case(purchases.SHELL_VENDOR, vendor.name, items, party=vendor.id))
    return found


def diverted_payments(vendor_changes: list[Change], payment_run: list[Payment]) -> list[Case]:
    """The vendors who were paid at another account for a time. A second clerk checked one of the changes."""
    moves = grouped((c for c in vendor_changes if c.field == "Bank account"), lambda change: change.record)
    found = []
    for vendor, (away, *back) in moves.items():
        if back:
            items = [
                Item(
                    payment.id,
                    payment.amount,
                    papers=[("payment_record", payment.id), ("vendor_statement", vendor)],
                    guilty=[put(payment, beneficiary=away.keyed_by, reached_vendor=False)],
                    aliases=payment.vouchers,
                )
                for payment in payment_run
                if payment.vendor == vendor and payment.bank_account == away.new
            ]
            label, checked = f"Payments for {vendor} to account {away.new}", bool(away.checked_by)
            found.append(case(purchases.DIVERTED_PAYMENTS, label, items, party=vendor, explained=checked))
    return found


def unaccrued_services(projects: dict[Habit, list[tuple[Vendor, list[Voucher]]]]) -> list[Case]:
    """The projects that were billed just after the year."""

    def item(voucher: Voucher) -> Item:
        earlier = timedelta(56)
        done = put(voucher, served_from=voucher.served_from - earlier, served_to=voucher.served_to - earlier)
        return Item(voucher.id, voucher.amount, [("vendor_invoice", voucher.id)], [done])

    return [
        case(purchases.UNACCRUED_SERVICES, vendor.name, map(item, vouchers), party=vendor.id)
        for vendor, vouchers in projects["late"]
    ]


def owner_expenses(projects: dict[Habit, list[tuple[Vendor, list[Voucher]]]], roster: Roster) -> list[Case]:
    """The builders whose bills the President approved."""
    home = roster.one(posts.PRESIDENT).address

    def item(voucher: Voucher) -> Item:
        return Item(voucher.id, voucher.amount, [("vendor_invoice", voucher.id)], [put(voucher, site=home)])

    return [
        case(treasury.OWNER_EXPENSES, vendor.name, map(item, vouchers), party=vendor.id)
        for vendor, vouchers in projects["president"]
    ]
