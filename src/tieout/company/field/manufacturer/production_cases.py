"""Oddities in the metal that comes in, goes to the machines, and leaves as scrap."""

from collections.abc import Callable
from datetime import timedelta

from tieout.company.dates import business_day
from tieout.company.draws import Draw
from tieout.company.field.cases import Case, Item, Stakes, add, as_booked, case, put
from tieout.company.field.catalogue import inventory, purchases
from tieout.company.field.cohorts import Flow, Shift, diffuse
from tieout.company.field.noise import by_id, grouped
from tieout.company.field.records.making import Delivery, Haul, Job, Material, Part
from tieout.company.field.traits import Traits, by_calendar, by_fifth, lag, one_of_several


def metal_costs(part_list: list[Part], materials: list[Material]) -> dict[str, int]:
    """For each part, the standard cost of a pound of its metal."""
    metals = by_id(materials)
    return {part.id: metals[part.material].standard for part in part_list}


def metal_stolen(
    planned_jobs: list[Job], part_list: list[Part], metal_costs: dict[str, int], stakes: Stakes, draw: Draw
) -> list[Case]:
    """Cohorts that draw more metal."""
    parts = by_id(part_list)

    def item(job: Job, rate: float) -> Item:
        extra = round(job.issued * rate)
        guilty, booked = add(job, loaded=-extra), add(job, issued=extra, loaded=extra)
        return Item(job.id, extra * metal_costs[job.part], [("job_traveler", job.id)], [guilty], [booked])

    traits: dict[str, Callable[[Job], str]] = {
        "Shift": lambda job: job.shift,
        "Line": lambda job: job.machine,
        "Supervisor": lambda job: job.supervisor,
        "Storekeeper": lambda job: job.storekeeper,
        "Work center": lambda job: parts[job.part].work_center,
    }
    jobs = [job for job in planned_jobs if not job.stalled and job.released_on <= stakes.year.horizon]
    shift = Shift[Job](lambda job: job.issued * metal_costs[job.part], (0.042, 0.056), item)
    stalled = [job.id for job in planned_jobs if job.stalled]
    unlisted: Traits[Job] = {
        **by_calendar("Released", lambda job: job.released_on),
        "The time from release to finish": lambda job: lag(job.released_on, job.finished_on, 8, 21),
        "The pieces started": by_fifth(jobs, lambda job: job.started),
        "The job": one_of_several(
            jobs, lambda job: (job.released_on, job.machine, job.shift), "for its line and shift that day"
        ),
        "The job's time": lambda job: (
            "a tenth over its standard" * (job.hours > 1.1 * job.started * parts[job.part].hours)
        ),
    }
    flow = Flow(jobs, lambda job: job.released_on, traits, fewest=110, unlisted=unlisted, left_out=stalled)
    return diffuse(inventory.METAL_STOLEN, flow, shift, stakes, draw)


def booked_plan(planned_jobs: list[Job], metal_stolen: list[Case]) -> list[Job]:
    """Every job as the stores recorded it, those after the last day simulated included."""
    return as_booked(planned_jobs, metal_stolen)


def dead_jobs(
    booked_jobs: list[Job], part_list: list[Part], metal_costs: dict[str, int], draw: Draw
) -> list[Case]:
    """Each work center's stalled jobs."""
    parts = by_id(part_list)

    def item(job: Job) -> Item:
        thrown_out = put(
            job, scrapped_on=business_day(job.released_on + timedelta(draw.of(job.id).integer(9, 40)))
        )
        return Item(job.id, job.issued * metal_costs[job.part], [("job_traveler", job.id)], [thrown_out])

    stalled = grouped((job for job in booked_jobs if job.stalled), lambda job: parts[job.part].work_center)
    return [
        case(
            inventory.DEAD_JOBS, f"Old jobs of {center}", map(item, jobs), explained=bool(jobs[0].finished_on)
        )
        for center, jobs in stalled.items()
    ]


def delivery_flow(routine_deliveries: list[Delivery], materials: list[Material]) -> Flow[Delivery]:
    """The traits by which deliveries can be grouped."""
    metals = by_id(materials)
    traits: dict[str, Callable[[Delivery], str]] = {
        "Buyer": lambda lot: lot.buyer,
        "Door": lambda lot: lot.dock,
        "Receiver": lambda lot: lot.receiver,
        "Carrier": lambda lot: lot.carrier,
        "Form": lambda lot: metals[lot.material].form,
    }
    unlisted: Traits[Delivery] = {
        **by_calendar("Date", lambda lot: lot.day),
        "The time from order to receipt": lambda lot: lag(lot.ordered_on, lot.day, -1, 20),
        "The lot": one_of_several(
            routine_deliveries, lambda lot: (lot.material, lot.day), "of its metal that day"
        ),
        "Pounds": lambda lot: "a multiple of 50" * (not lot.pounds % 50),
        "The pounds received": by_fifth(routine_deliveries, lambda lot: lot.pounds),
    }
    return Flow(routine_deliveries, lambda lot: lot.day, traits, fewest=110, unlisted=unlisted)


def light_deliveries(delivery_flow: Flow[Delivery], stakes: Stakes, draw: Draw) -> list[Case]:
    """Cohorts that weigh less."""

    def item(lot: Delivery, rate: float) -> Item:
        short = round(lot.pounds * rate)
        guilty, booked = add(lot, net_pounds=-short), add(lot, gross_pounds=-short)
        return Item(
            lot.id, short * lot.price, [("weight_ticket", lot.id)], [guilty], [booked], [lot.freight_bill]
        )

    shift = Shift[Delivery](lambda lot: lot.pounds * lot.price, (0.038, 0.048), item, most_cases=2)
    return diffuse(purchases.LIGHT_DELIVERIES, delivery_flow, shift, stakes, draw)


def metal_above_quote(delivery_flow: Flow[Delivery], stakes: Stakes, draw: Draw) -> list[Case]:
    """Cohorts with higher prices."""

    def item(lot: Delivery, rate: float) -> Item:
        extra = round(lot.price * rate)
        guilty, booked = add(lot, price_quoted=-extra), add(lot, price=extra, price_quoted=extra)
        return Item(lot.id, extra * lot.pounds, [("supplier_quote", lot.id)], [guilty], [booked])

    shift = Shift[Delivery](lambda lot: lot.pounds * lot.price, (0.044, 0.058), item)
    return diffuse(purchases.METAL_ABOVE_QUOTE, delivery_flow, shift, stakes, draw)


def booked_deliveries(
    routine_deliveries: list[Delivery], light_deliveries: list[Case], metal_above_quote: list[Case]
) -> list[Delivery]:
    """As they were received and weighed."""
    return as_booked(routine_deliveries, light_deliveries, metal_above_quote)


def scrap_skimmed(routine_hauls: list[Haul], stakes: Stakes, draw: Draw) -> list[Case]:
    """Cohorts that fetch less."""

    def item(haul: Haul, rate: float) -> Item:
        short = round(haul.pounds * rate)
        guilty, booked = add(haul, cash_pounds=short), add(haul, pounds=-short)
        return Item(haul.id, short * haul.price, [("scrap_ticket", haul.id)], [guilty], [booked])

    traits: dict[str, Callable[[Haul], str]] = {
        "Driver": lambda haul: haul.driver,
        "Released by": lambda haul: haul.released_by,
        "Gate": lambda haul: haul.yard,
    }
    unlisted: Traits[Haul] = {
        **by_calendar("Date", lambda haul: haul.day),
        "The bin": one_of_several(
            routine_hauls, lambda haul: (haul.driver, haul.day), "for its driver that day"
        ),
    }
    flow = Flow(
        routine_hauls,
        lambda haul: haul.day,
        traits,
        fewest=40,
        unlisted=unlisted,
    )
    shift = Shift[Haul](lambda haul: haul.pounds * haul.price, (0.22, 0.3), item, most_cases=2)
    return diffuse(inventory.SCRAP_SKIMMED, flow, shift, stakes, draw)


def booked_hauls(routine_hauls: list[Haul], scrap_skimmed: list[Case]) -> list[Haul]:
    """As the dealers' checks paid for them."""
    return as_booked(routine_hauls, scrap_skimmed)
