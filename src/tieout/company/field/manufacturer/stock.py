"""The perpetual stock record, the year-end count, and stock's value at standard."""

from collections import Counter
from datetime import date, timedelta

from tieout.company.draws import Draw
from tieout.company.field.chart import Account
from tieout.company.field.manufacturer.business import ENGINEER, PACKER, STOREKEEPER
from tieout.company.field.noise import by_id, numbered, pick, shares, wobble
from tieout.company.field.postings import Posting, brought_forward
from tieout.company.field.records.making import (
    Delivery,
    Haul,
    Job,
    Material,
    Movement,
    Part,
    Shipment,
    Standard,
    Tag,
)
from tieout.company.field.roster import ACCOUNTANT, PAYABLES_CLERK, Roster
from tieout.company.field.year import Year

_REASONS = ("Annual review", "Time study", "New tooling", "Drawing change", "Moved machine")
_BEFORE_THE_RECORDS = timedelta(400)


def movements(
    opening_parts: dict[str, int],
    opening_metal: dict[str, int],
    booked_shipments: list[Shipment],
    booked_jobs: list[Job],
    booked_deliveries: list[Delivery],
    part_list: list[Part],
    year: Year,
) -> list[Movement]:
    """Every piece and pound in and out. Within a day, what comes in is first."""
    parts, found = by_id(part_list), list[Movement]()

    def move(day: date, item: str, kind: str, reference: str, quantity: int) -> None:
        found.append(Movement(day=day, item=item, kind=kind, reference=reference, quantity=quantity))

    for item, quantity in (opening_parts | opening_metal).items():
        move(year.start - _BEFORE_THE_RECORDS, item, "Opening", "", quantity)
    for lot in booked_deliveries:
        move(lot.day, lot.material, "Received", lot.id, lot.pounds)
    for job in booked_jobs:
        move(job.released_on, parts[job.part].material, "Issued", job.id, -job.issued)
        if job.finished_on:
            move(job.finished_on, job.part, "Finished", job.id, job.good)
    for shipment in booked_shipments:
        move(shipment.day, shipment.part, "Shipped", shipment.id, -shipment.quantity)
    return sorted(found, key=lambda each: (each.day, each.quantity < 0, each.item, each.reference))


def on_hand(movements: list[Movement], year: Year) -> dict[date, dict[str, int]]:
    """The book quantities at each year end."""
    found = {end: Counter[str]() for end in year.ends}
    for each in movements:
        for end in year.ends:
            if each.day <= end:
                found[end][each.item] += each.quantity
    return {end: dict(sorted(quantities.items())) for end, quantities in found.items()}


def routine_standards(part_list: list[Part], roster: Roster, draw: Draw) -> list[Standard]:
    """Each part's hours are revised for the closing stock."""
    found = []
    for part in part_list:
        own = draw.of(part.id)
        hundredths = round(part.hours * 10_000 * (1 + wobble(own, 0.13)))
        found.append(
            Standard(
                id=part.id,
                material_cost=part.material_cost,
                revised_by=pick(own, roster.names(ENGINEER)),
                reason=pick(own, _REASONS),
                hundredths=hundredths,
                routed_hundredths=hundredths,
            )
        )
    return found


def routine_tags(
    on_hand: dict[date, dict[str, int]],
    booked_standards: list[Standard],
    materials: list[Material],
    roster: Roster,
    year: Year,
    draw: Draw,
) -> list[Tag]:
    """An item lies in a few places, and each has a tag. On the whole a little is missing."""
    costs = {each.id: each.cost for each in booked_standards} | {each.id: each.standard for each in materials}
    clerks = [*roster.names(ACCOUNTANT), *roster.names(PAYABLES_CLERK)[:3]]
    counters, found = [*roster.names(STOREKEEPER), *roster.names(PACKER)], []
    for item, quantity in on_hand[year.end].items():
        own, left = draw.of(item), quantity
        places = shares(own, min(8, 1 + quantity * costs[item] // 450_000), 0.3)
        for index, share in enumerate(places, 1):
            book = left if index == len(places) else round(quantity * share)
            left -= book
            listed, team = round(book * (0.975 + wobble(own, 0.075))), pick(own, range(8))
            found.append(
                Tag(
                    id="",
                    item=item,
                    zone=f"Zone {pick(own, 'ABCDEFG')}",
                    team=f"Team {team + 1}",
                    keyed_by=pick(own, clerks),
                    method=pick(
                        own, ("Hand count", "Counting scale", "Full containers", "Scanner", "Floor scale")
                    ),
                    book=book,
                    listed=listed,
                    cost=costs[item],
                    counted=listed,
                    counted_by=counters[team],
                )
            )
    return numbered((tag for tag in found if tag.book), "TAG", lambda _: year.end, draw)


def stock_postings(
    movements: list[Movement],
    booked_jobs: list[Job],
    booked_deliveries: list[Delivery],
    booked_hauls: list[Haul],
    part_list: list[Part],
    materials: list[Material],
) -> list[Posting]:
    """Stock moves at standard. An open job is carried at its metal, and takes its labor when finished."""
    parts, metals, found = by_id(part_list), by_id(materials), list[Posting]()
    for each in (each for each in movements if each.kind == "Opening"):
        if each.item in parts:
            found.append(brought_forward(each.day, Account.FINISHED, each.quantity * parts[each.item].cost))
        else:
            found.append(brought_forward(each.day, Account.RAW, each.quantity * metals[each.item].standard))
    for lot in booked_deliveries:
        standard = lot.pounds * metals[lot.material].standard
        found.append(Posting(lot.day, "Stock", Account.RAW, Account.NOT_INVOICED, standard))
        variance = lot.pounds * lot.price - standard
        found.append(Posting(lot.day, "Stock", Account.PRICE_VARIANCE, Account.NOT_INVOICED, variance))
    for job in booked_jobs:
        part = parts[job.part]
        issued, allowed = job.issued * metals[part.material].standard, job.good * part.material_cost
        found.append(Posting(job.released_on, "Stock", Account.IN_PROCESS, Account.RAW, issued))
        if day := job.finished_on:
            found += [
                Posting(day, "Stock", Account.FINISHED, Account.IN_PROCESS, allowed),
                Posting(day, "Stock", Account.USAGE_VARIANCE, Account.IN_PROCESS, issued - allowed),
                Posting(day, "Stock", Account.FINISHED, Account.ABSORBED, job.good * part.cost - allowed),
            ]
    for haul in booked_hauls:
        paid, memo = haul.pounds * haul.price, f"Check {haul.dealer}"
        found.append(Posting(haul.day, "Receipts", Account.CASH, Account.SCRAP_SALES, paid, memo, haul.id, 0))
    return found


def count_postings(
    booked_tags: list[Tag], on_hand: dict[date, dict[str, int]], part_list: list[Part], year: Year
) -> list[Posting]:
    """The books are brought to the count, at the new standards. Parts of an ended program are reserved."""
    parts, found = by_id(part_list), list[Posting]()

    def close(debit: Account, credit: Account, amount: int, memo: str) -> None:
        found.append(Posting(year.end, "Close", debit, credit, amount, memo))

    for tag in booked_tags:
        account = Account.FINISHED if tag.item in parts else Account.RAW
        close(account, Account.COUNT_ADJUSTMENTS, (tag.listed - tag.book) * tag.cost, "Year-end count")
        if part := parts.get(tag.item):
            close(account, Account.REVALUATION, tag.book * (tag.cost - part.cost), "New standards")
            if part.discontinued:
                close(Account.REVALUATION, Account.OBSOLESCENCE, tag.listed * tag.cost, "Ended programs")
    for part in (part for part in part_list if part.discontinued):
        reserved = on_hand[year.prior_end][part.id] * part.cost
        found.append(brought_forward(year.prior_end, Account.OBSOLESCENCE, -reserved))
        close(Account.OBSOLESCENCE, Account.REVALUATION, reserved, "Ended programs")
    return found
