"""The metals and the parts that are made of them."""

from datetime import timedelta

from tieout.company.draws import Draw
from tieout.company.field.common.setting import Budget
from tieout.company.field.manufacturer.business import CONVERSION
from tieout.company.field.noise import cents, code, pick
from tieout.company.field.records.making import SHOP_RATE, Material, Part
from tieout.company.field.year import Year
from tieout.company.money import Cents

_METALS = {
    "Steel": (105, ("1018", "1045", "4140", "8620")),
    "Stainless": (290, ("303", "304", "316")),
    "Aluminum": (265, ("6061", "7075")),
    "Brass": (430, ("360",)),
}
_FORMS = ("round bar", "hex bar", "tube")
_FAMILIES = ("Shaft", "Bushing", "Manifold", "Flange", "Fitting", "Spacer", "Gear blank", "Housing")
_CENTERS = ("Turning 1", "Turning 2", "Milling 1", "Milling 2", "Swiss", "Grinding", "Cell 7")
_PARTS = 380
_QUIET_PROGRAMS = 4


def materials(draw: Draw) -> list[Material]:
    """Each metal's price wanders from month to month. Its standard is near the year's average."""
    found: list[Material] = []
    for metal, (price, grades) in _METALS.items():
        market, index = draw.of(metal), [1.0]
        for _ in range(23):
            index.append(index[-1] * (1 + market.normal(0.001, 0.022)))
        for grade in grades:
            for form in _FORMS:
                level = price * draw.of(f"{grade}/{form}").size(0.1)
                prices = [round(level * step) for step in index]
                found.append(
                    Material(
                        id=f"M-{len(found) + 101}",
                        description=f"{metal} {grade} {form}",
                        metal=metal,
                        form=form,
                        standard=sum(prices[6:18]) // 12,
                        prices=prices,
                    )
                )
    return found


def part_list(
    materials: list[Material], budget: Budget, planned_revenue: Cents, year: Year, draw: Draw
) -> list[Part]:
    """Each family's prices rise once in the year. Four programs of three parts go quiet."""
    found = []
    for index in range(_PARTS):
        own = draw.of(index)
        family, material = pick(own, _FAMILIES), own.choice(materials)
        gross = round(max(0.4, 900 * own.size(0.5) / material.standard), 2)
        metal = cents(gross * material.standard)
        hours = round(metal * CONVERSION / (1 - CONVERSION) * own.size(0.2) / SHOP_RATE, 4)
        price = (metal + hours * SHOP_RATE) * planned_revenue / budget.direct * own.size(0.07)
        rise = draw.of(family)
        found.append(
            Part(
                id=f"P-{3000 + index * 9 + own.integer(0, 8)}",
                description=f"{family}, {material.description.rsplit(' ', 2)[0].lower()}",
                family=family,
                program=code(draw.of(f"program/{index // 3}"), "PG-", 4),
                material=material.id,
                work_center=pick(own, _CENTERS),
                gross_pounds=gross,
                net_pounds=round(gross * own.uniform(0.72, 0.86), 2),
                hours=hours,
                material_cost=metal,
                list_price=round(price),
                new_price=round(price * rise.uniform(1.015, 1.045)),
                repriced_on=year.month(rise.integer(2, 9)),
            )
        )
    for order, program in enumerate(draw.sample(range(_PARTS // 3), _QUIET_PROGRAMS)):
        last = year.start + timedelta(draw.integer(50, 150)) if order else year.first_day
        for part in found[program * 3 : program * 3 + 3]:
            part.last_order_on, part.revives, part.discontinued = last, order == 1, not order
    return found
