"""What must hold of a manufacturer."""

from collections import Counter

from tieout.company.field.breach import Breach, ties
from tieout.company.field.chart import Account
from tieout.company.field.records.making import Job, Movement, Tag
from tieout.company.field.year import Year
from tieout.company.money import Cents


def stock_is_never_short(movements: list[Movement]) -> list[Breach]:
    """Nothing is shipped or issued that was not there."""
    on_hand, found = Counter[str](), []
    for each in movements:
        on_hand[each.item] += each.quantity
        if on_hand[each.item] < 0:
            found.append(Breach(f"{each.reference} takes more of {each.item} than there is"))
    return found


def stock_ties(
    closing: dict[Account, Cents],
    booked_tags: list[Tag],
    booked_jobs: list[Job],
    metal_costs: dict[str, int],
    year: Year,
) -> list[Breach]:
    """The ledger agrees with the count at standard, and with the metal in open jobs."""
    in_process = (
        job for job in booked_jobs if job.released_on <= year.end < (job.finished_on or year.horizon)
    )
    detail = {
        Account.FINISHED: sum(tag.listed * tag.cost for tag in booked_tags if tag.item in metal_costs),
        Account.RAW: sum(tag.listed * tag.cost for tag in booked_tags if tag.item not in metal_costs),
        Account.IN_PROCESS: sum(job.issued * metal_costs[job.part] for job in in_process),
    }
    return ties(closing, detail)
