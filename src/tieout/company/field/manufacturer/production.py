"""Jobs that keep parts in stock, the metal that is bought for them, and the scrap that they leave."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from tieout.company.dates import business_day, last_business_day, months_between
from tieout.company.draws import Draw
from tieout.company.field import roster as posts
from tieout.company.field.cases import Stakes
from tieout.company.field.chart import Account
from tieout.company.field.directory import Directory
from tieout.company.field.manufacturer.business import BUYER, CARRIER, MILL, RECEIVER, STOREKEEPER
from tieout.company.field.noise import by_id, code, grouped, numbered, pick, quarters, wobble
from tieout.company.field.records.buying import Bill, Vendor
from tieout.company.field.records.making import Delivery, Haul, Job, Material, Part, Shipment
from tieout.company.field.roster import Roster
from tieout.company.field.year import Year

_PRIORITIES = {"Blanket": 0.985, "Standard": 1.0, "Spot": 1.0, "Rush": 1.05}
_PACKING = {"Skids": 0.15, "Racks": 0.18, "Boxes": 0.22}
_LEAST_PACKING = 0.112
"""Some is left on the scale even where two cohorts of light loads overlap."""
_SCRAP_WORTH = 0.36
"""Of new metal's price."""
_DELIVERIES, _HAULS = 2_400, 420
"""In a year."""


def opening_parts(
    part_list: list[Part], demand: list[Shipment], stakes: Stakes, draw: Draw
) -> dict[str, int]:
    """Pieces on hand when the records begin. A program that goes quiet is left with far too many."""
    year, sold = stakes.year, Counter[str]()
    for shipment in demand:
        if shipment.day <= year.end:
            sold[shipment.part] += shipment.quantity
    return {
        part.id: sold[part.id] + round(stakes.least * draw.of(part.id).uniform(0.45, 0.8) / part.cost)
        if part.last_order_on
        else round(sold[part.id] / 15 * draw.of(part.id).uniform(1, 2))
        for part in part_list
    }


def planned_jobs(
    part_list: list[Part],
    demand: list[Shipment],
    opening_parts: dict[str, int],
    roster: Roster,
    scale: int,
    stakes: Stakes,
    draw: Draw,
) -> list[Job]:
    """A lot is finished whenever an order would take a part under a month's stock. Some others stall."""
    orders, found = grouped(demand, lambda shipment: shipment.part), list[Job]()
    for part in part_list:
        own, on_hand = draw.of(part.id), opening_parts[part.id]
        monthly = sum(shipment.quantity for shipment in orders.get(part.id, [])) // 20
        for shipment in orders.get(part.id, []):
            on_hand -= shipment.quantity
            if on_hand < (0 if part.last_order_on else monthly):
                good = max(-on_hand, round(monthly * own.uniform(0.7, 1.3) / scale), shipment.quantity)
                finished = last_business_day(shipment.day, own.integer(1, 8))
                found.append(_job(part, good, finished, roster, own))
                on_hand += good
    found += _stalled_jobs([part for part in part_list if not part.last_order_on], stakes, roster, draw)
    return numbered(found, "JOB", lambda job: job.released_on, draw)


def _job(part: Part, good: int, finished: date, roster: Roster, draw: Draw) -> Job:
    started = good + round(good * draw.uniform(0, 0.03))
    issued = round(started * part.gross_pounds * (1 + wobble(draw, 0.04)))
    return Job(
        part=part.id,
        released_on=last_business_day(finished, draw.integer(4, 16)),
        finished_on=finished,
        shift=pick(draw, ("First", "Second", "Third", "Weekend")),
        machine=f"Line {pick(draw, 'ABCDEFG')}",
        supervisor=pick(draw, roster.names(posts.SUPERVISOR)),
        storekeeper=pick(draw, roster.names(STOREKEEPER)),
        started=started,
        good=good,
        hours=quarters(started * part.hours * (0.985 + wobble(draw, 0.15))),
        issued=issued,
        offal=round(started * part.gross_pounds - good * part.net_pounds),
        loaded=issued,
        heat=code(draw, "H"),
    )


def _stalled_jobs(parts: list[Part], stakes: Stakes, roster: Roster, draw: Draw) -> Iterator[Job]:
    """Eight from each of three work centers. One center's are finished after the year."""
    year, centers = stakes.year, grouped(parts, lambda part: part.work_center)
    for index, center in enumerate(draw.sample(sorted(centers), 3)):
        own = draw.of(center)
        for part in own.sample(centers[center], 8):
            pieces = round(stakes.least * own.uniform(0.14, 0.28) / part.material_cost)
            job = _job(part, pieces, year.end - timedelta(own.integer(90, 280)), roster, own)
            job.stalled, job.finished_on = True, business_day(year.end + timedelta(own.integer(8, 50)))
            if index:
                job.finished_on, job.good, job.offal = None, 0, 0
            yield job


def opening_metal(booked_plan: list[Job], part_list: list[Part], draw: Draw) -> dict[str, int]:
    """Pounds on hand when the records begin."""
    parts, used = by_id(part_list), Counter[str]()
    for job in booked_plan:
        used[parts[job.part].material] += job.issued
    return {
        material: round(pounds / 20 * draw.of(material).uniform(1, 1.5)) for material, pounds in used.items()
    }


def booked_jobs(booked_plan: list[Job], year: Year) -> list[Job]:
    """Those released by the last day simulated, as they stood on it."""
    return [
        job
        if (job.finished_on or year.horizon) <= year.horizon
        else replace(job, finished_on=None, good=0, offal=0, hours=0.0)
        for job in booked_plan
        if job.released_on <= year.horizon
    ]


def routine_deliveries(
    booked_plan: list[Job],
    part_list: list[Part],
    materials: list[Material],
    opening_metal: dict[str, int],
    suppliers: list[Vendor],
    roster: Roster,
    scale: int,
    year: Year,
    draw: Draw,
) -> list[Delivery]:
    """A lot arrives whenever a job would take a metal under a month's stock."""
    parts, vendors = by_id(part_list), grouped(suppliers, lambda vendor: vendor.trade)
    jobs = grouped(booked_plan, lambda job: parts[job.part].material)
    a_year = sum(job.started * parts[job.part].material_cost for job in booked_plan) * 12 // 20
    a_lot = a_year // (_DELIVERIES * scale)
    carriers, found = [vendor.id for vendor in vendors[CARRIER]], []
    for material in materials:
        own, on_hand = draw.of(material.id), opening_metal.get(material.id, 0)
        mills, floor = [mill.id for mill in own.sample(vendors[MILL], 3)], on_hand * 3 // 4
        for job in jobs.get(material.id, []):
            on_hand -= job.issued
            while on_hand < floor:
                pounds = max(20, round(a_lot * own.size(0.45) / material.standard / 10)) * 10
                day = last_business_day(job.released_on, own.integer(1, 6))
                month = max(0, min(23, months_between(year.start, day) + 6))
                lot = _delivery(material, material.prices[month], pounds, day, roster, own)
                lot.vendor, lot.carrier = pick(own, mills), pick(own, carriers)
                found.append(lot)
                on_hand += pounds
    return numbered((lot for lot in found if lot.day <= year.horizon), "RCV", lambda lot: lot.day, draw)


def _delivery(
    material: Material, market: int, pounds: int, day: date, roster: Roster, draw: Draw
) -> Delivery:
    priority, packing = pick(draw, list(_PRIORITIES)), pick(draw, list(_PACKING))
    price = round(market * _PRIORITIES[priority] * (1 + wobble(draw, 0.042)))
    gross = round(pounds * (1 + max(_LEAST_PACKING, _PACKING[packing] + wobble(draw, 0.036))))
    return Delivery(
        material=material.id,
        vendor="",
        order_number=code(draw, "PO-"),
        ordered_on=business_day(day - timedelta(draw.integer(4, 6 if priority == "Rush" else 25))),
        day=day,
        priority=priority,
        buyer=pick(draw, roster.names(BUYER)),
        dock=f"Door {pick(draw, range(1, 7))}",
        receiver=pick(draw, roster.names(RECEIVER)),
        carrier="",
        freight_bill=code(draw, "FB-", 9),
        packing=packing,
        pounds=pounds,
        price=price,
        gross_pounds=gross,
        freight=round(3_000 + gross * draw.uniform(1.4, 1.8)),
        price_quoted=price,
        net_pounds=pounds,
        heat=code(draw, "H"),
    )


def metal_bills(
    booked_deliveries: list[Delivery], materials: list[Material], year: Year, draw: Draw
) -> list[Bill]:
    """One for each lot."""
    described, found = {material.id: material.description for material in materials}, []
    for lot in booked_deliveries:
        bill = Bill(
            vendor=lot.vendor,
            dated=lot.day,
            source=lot.id,
            entered_on=business_day(lot.day, draw.of(lot.id).integer(2, 9)),
            account=Account.NOT_INVOICED,
            description=described[lot.material],
            quantity=float(lot.pounds),
            unit="lb",
            price=lot.price,
            approved_by=lot.buyer,
            served_from=lot.day,
            served_to=lot.day,
        )
        found.append(bill)
    return [bill for bill in found if bill.entered_on <= year.horizon]


def routine_hauls(
    booked_jobs: list[Job],
    part_list: list[Part],
    materials: list[Material],
    roster: Roster,
    scale: int,
    year: Year,
    directory: Directory,
    draw: Draw,
) -> list[Haul]:
    """Each metal has its bins. A full one is sold, at a weight that is docked for oil and dirt."""
    parts, metals = by_id(part_list), by_id(materials)
    done = sorted((job for job in booked_jobs if job.finished_on), key=lambda job: (job.finished_on, job.id))
    dealers = [directory.company("other", 140 + index, ("Recycling", "Scrap Metals")) for index in range(2)]
    drivers = [directory.person(f"driver/{index}") for index in range(6)]
    a_bin, found = len(done) * 12 // 17 // (_HAULS * scale) + 1, []
    for metal, jobs in grouped(done, lambda job: metals[parts[job.part].material].metal).items():
        own, market = draw.of(metal), next(each.prices for each in materials if each.metal == metal)
        for at in range(0, len(jobs) - a_bin + 1, a_bin):
            filled = jobs[at : at + a_bin]
            day = business_day(filled[-1].finished_on or year.horizon, own.integer(0, 2))
            gross = round(sum(job.offal for job in filled) * own.uniform(0.99, 1.03))
            month = max(0, min(23, months_between(year.start, day) + 6))
            found.append(
                Haul(
                    metal=metal,
                    day=day,
                    jobs=[job.id for job in filled],
                    dealer=own.choice(dealers),
                    driver=pick(own, drivers),
                    released_by=pick(own, roster.names(STOREKEEPER)),
                    yard=pick(own, ("North gate", "South gate", "Rail side", "Back lot", "Annex")),
                    pounds=round(gross * (0.98 - abs(wobble(own, 0.16)))),
                    price=round(market[month] * _SCRAP_WORTH * own.uniform(0.96, 1.04)),
                    gross_pounds=gross,
                )
            )
    return numbered((haul for haul in found if haul.day <= year.horizon), "BIN", lambda haul: haul.day, draw)
