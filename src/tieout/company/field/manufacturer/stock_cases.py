"""Oddities in the count and the value of the closing stock."""

from collections.abc import Callable
from datetime import date

from tieout.company.draws import Draw
from tieout.company.field.cases import Case, Item, Stakes, add, as_booked, case, put
from tieout.company.field.catalogue import inventory
from tieout.company.field.cohorts import Flow, Shift, diffuse
from tieout.company.field.noise import by_id, cents, grouped
from tieout.company.field.records.making import SHOP_RATE, Part, Standard, Tag
from tieout.company.field.traits import Traits, by_fifth


def inflated_standards(
    routine_standards: list[Standard],
    part_list: list[Part],
    on_hand: dict[date, dict[str, int]],
    stakes: Stakes,
    draw: Draw,
) -> list[Case]:
    """Cohorts whose hours rose."""
    parts, pieces = by_id(part_list), on_hand[stakes.year.end]

    def worth(standard: Standard, hundredths: int) -> int:
        return cents(pieces[standard.id] * hundredths * SHOP_RATE / 10_000)

    def item(each: Standard, rate: float) -> Item:
        extra = round(each.hundredths * rate)
        guilty = add(each, routed_hundredths=-extra)
        booked = add(each, hundredths=extra, routed_hundredths=extra)
        return Item(each.id, worth(each, extra), [("part_file", each.id)], [guilty], [booked])

    traits: dict[str, Callable[[Standard], str]] = {
        "Revised by": lambda each: each.revised_by,
        "Reason": lambda each: each.reason,
        "Family": lambda each: parts[each.id].family,
        "Work center": lambda each: parts[each.id].work_center,
    }
    live = [each for each in routine_standards if not parts[each.id].last_order_on]
    quiet = [part.id for part in part_list if part.last_order_on]
    unlisted: Traits[Standard] = {
        "The part's metal cost": by_fifth(routine_standards, lambda each: each.material_cost),
        "The part's net weight": by_fifth(routine_standards, lambda each: parts[each.id].net_pounds),
    }
    flow = Flow(
        live, lambda _: stakes.year.end, traits, fewest=35, scattered=False, unlisted=unlisted, left_out=quiet
    )
    shift = Shift[Standard](lambda each: worth(each, each.hundredths), (0.2, 0.27), item, most_cases=2)
    return diffuse(inventory.INFLATED_STANDARDS, flow, shift, stakes, draw)


def booked_standards(routine_standards: list[Standard], inflated_standards: list[Case]) -> list[Standard]:
    """As the closing stock was priced."""
    return as_booked(routine_standards, inflated_standards)


def inflated_counts(routine_tags: list[Tag], part_list: list[Part], stakes: Stakes, draw: Draw) -> list[Case]:
    """Cohorts that list more than the books had."""

    def item(tag: Tag, rate: float) -> Item:
        extra = round(tag.listed * rate)
        guilty, booked = add(tag, counted=-extra), add(tag, listed=extra, counted=extra)
        return Item(tag.id, extra * tag.cost, [("count_sheet", tag.id)], [guilty], [booked], [tag.item])

    traits: dict[str, Callable[[Tag], str]] = {
        "Zone": lambda tag: tag.zone,
        "Team": lambda tag: tag.team,
        "Keyed by": lambda tag: tag.keyed_by,
        "Method": lambda tag: tag.method,
    }
    quiet = {part.id for part in part_list if part.last_order_on}
    tags = [tag for tag in routine_tags if tag.item not in quiet]
    left_out = [tag.id for tag in routine_tags if tag.item in quiet]
    parts = by_id(part_list)
    unlisted: Traits[Tag] = {
        "The part's family": lambda tag: parts[tag.item].family if tag.item in parts else "",
        "The unit cost": by_fifth(routine_tags, lambda tag: tag.cost),
        "The book quantity": by_fifth(routine_tags, lambda tag: tag.book),
        "The part's work center": lambda tag: parts[tag.item].work_center if tag.item in parts else "",
    }
    flow = Flow(
        tags, lambda _: stakes.year.end, traits, scattered=False, unlisted=unlisted, left_out=left_out
    )
    shift = Shift[Tag](lambda tag: tag.listed * tag.cost, (0.095, 0.125), item, most_cases=2)
    return diffuse(inventory.INFLATED_COUNTS, flow, shift, stakes, draw)


def booked_tags(routine_tags: list[Tag], inflated_counts: list[Case]) -> list[Tag]:
    """The stock listing."""
    return as_booked(routine_tags, inflated_counts)


def obsolete_stock(part_list: list[Part], booked_tags: list[Tag]) -> list[Case]:
    """The programs that went quiet in the year. One of them revives after it."""
    tags = grouped(booked_tags, lambda tag: tag.item)

    def item(part: Part) -> Item:
        worth, ids = sum(tag.listed * tag.cost for tag in tags[part.id]), [tag.id for tag in tags[part.id]]
        return Item(part.id, worth, [("part_file", part.id)], [put(part, discontinued=True)], aliases=ids)

    quiet = (part for part in part_list if part.last_order_on and not part.discontinued)
    return [
        case(inventory.OBSOLETE_STOCK, f"Program {program}", map(item, parts), explained=parts[0].revives)
        for program, parts in grouped(quiet, lambda part: part.program).items()
    ]
