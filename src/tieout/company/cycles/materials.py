"""A manufacturer's purchases and production: orders, receiving reports, suppliers' invoices and inventory."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from tieout.company.accounts import Account
from tieout.company.arithmetic import float_sum
from tieout.company.cycles.shipping import Shipment
from tieout.company.dates import (
    business_day,
    each_day,
    is_business_day,
    last_business_day,
    month_end,
    plus_days,
)
from tieout.company.draws import Draw
from tieout.company.entries import Entry, credit, debit, entry
from tieout.company.facts import fact
from tieout.company.money import Cents
from tieout.company.names import Names
from tieout.company.trade import Bill, BilledDelivery, Fob, Vendor, invoice_prefix

INDUSTRY = "manufacturing"

_SUPPLIES = {
    "Steel": "Steel bar stock", "Castings": "Iron castings", "Alloys": "Aluminum billet",
    "Fasteners": "Fastener kits", "Bearings": "Sealed bearings", "Forge": "Forged blanks",
    "Polymers": "Seals and gaskets", "Packaging": "Shipping crates", "Tube": "Steel tubing",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Delivery:
    number: str
    """Of the receiving report."""
    purchase_order: str
    vendor: str
    description: str
    quantity: int
    unit_price: Cents
    fob: Fob
    carrier: str
    ordered_on: date
    shipped_on: date
    received_on: date

    @property
    def amount(self) -> Cents:
        return self.quantity * self.unit_price

    @property
    def owned_on(self) -> date:
        """When title passed to the company."""
        return self.received_on if self.fob == "FOB destination" else self.shipped_on


def material_share(draw: Draw) -> float:
    """Materials as a share of standard cost."""
    return draw.uniform(0.55, 0.64)


def standard_cost_by_month(shipments: list[Shipment], periods: list[date]) -> dict[date, Cents]:
    """The standard cost of each month's shipments."""
    costs = dict.fromkeys(periods, 0)
    for shipment in shipments:
        costs[month_end(shipment.shipped_on)] += shipment.cost
    return costs


def conversion_budget(annual_revenue: Cents, gross_margin: float, material_share: float) -> Cents:
    """The year's planned production labor and overhead."""
    return round(annual_revenue * (1 - gross_margin) * (1 - material_share))


def production_payroll_budget(conversion_budget: Cents) -> Cents:
    """The year's planned production wages and their taxes."""
    return round(conversion_budget * 0.62)


def direct_service_budgets(
    conversion_budget: Cents, production_payroll_budget: Cents
) -> dict[Account, Cents]:
    """Bought-in services that are part of the cost of revenue."""
    rest = conversion_budget - production_payroll_budget
    shares = {Account.PLANT_UTILITIES: 0.25, Account.PLANT_SUPPLIES: 0.35, Account.OUTSIDE_PROCESSING: 0.4}
    return {account: round(rest * share) for account, share in shares.items()}


@fact
def suppliers(names: Names, draw: Draw) -> list[Vendor]:
    """Who sells the company its materials, largest first."""
    trades = [draw.choice(list(_SUPPLIES)) for _ in range(draw.integer(22, 30))]
    return [
        Vendor(
            names.company("suppliers", index, trade),
            _SUPPLIES[trade],
            draw.choice((30, 30, 45)),
            draw.weighted(("check", "ach", "wire"), (6, 3, 1.5)),
        )
        for index, trade in enumerate(trades)
    ]


@fact
def deliveries(
    suppliers: list[Vendor],
    carriers: list[str],
    standard_cost_by_month: dict[date, Cents],
    material_share: float,
    scale: int,
    draw: Draw,
) -> list[Delivery]:
    """Materials ordered and received. Each month's purchases replace about what it used."""
    fobs: tuple[Fob, ...] = ("FOB shipping point", "FOB destination")
    terms = {v.name: (draw.choice(fobs), draw.choice(carriers), draw.integer(300, 6_000)) for v in suppliers}
    often = [1 / (rank + 3) for rank in range(len(suppliers))]
    reports, orders, found = draw.serials("RR-"), draw.serials("PO-"), []
    for end, cost in standard_cost_by_month.items():
        days = filter(is_business_day, each_day(end.replace(day=1), end))
        loads = [(day, draw.size(0.7)) for day in days for _ in range(draw.integer(1, 3) * scale)]
        unit = cost * material_share * draw.uniform(0.97, 1.04) / float_sum(size for _, size in loads)
        for received, size in loads:
            vendor = draw.weighted(suppliers, often)
            fob, carrier, usual = terms[vendor.name]
            price = round(usual * draw.uniform(0.96, 1.04))
            shipped = last_business_day(received, draw.integer(2, 6))
            ordered = last_business_day(shipped, draw.integer(4, 15))
            quantity = max(1, round(size * unit / price))
            found.append(
                Delivery(
                    number=next(reports),
                    purchase_order=next(orders),
                    vendor=vendor.name,
                    description=vendor.supplies,
                    quantity=quantity,
                    unit_price=price,
                    fob=fob,
                    carrier=carrier,
                    ordered_on=ordered,
                    shipped_on=shipped,
                    received_on=received,
                )
            )
    return found


def billing_fortnights(suppliers: list[Vendor], year_end: date, draw: Draw) -> dict[str, date]:
    """Suppliers that send one invoice for two weeks of shipments, and a day on which their period starts."""
    return {v.name: plus_days(year_end, -draw.integer(4, 9)) for v in suppliers if draw.chance(0.6)}


def material_bills(
    deliveries: list[Delivery], suppliers: list[Vendor], billing_fortnights: dict[str, date], draw: Draw
) -> list[Bill]:
    """An invoice bears the date of its last shipment, and is booked once all its goods are received."""
    vendors = {vendor.name: vendor for vendor in suppliers}
    numbers = {v.name: draw.serials(invoice_prefix(v.name, n) + "-", 60) for n, v in enumerate(suppliers)}
    batches: dict[tuple[str, int | str], list[Delivery]] = defaultdict(list)
    for d in sorted(deliveries, key=lambda delivery: delivery.shipped_on):
        start = billing_fortnights.get(d.vendor)
        batches[d.vendor, (d.shipped_on - start).days // 14 if start else d.number].append(d)
    found = []
    for batch in sorted(batches.values(), key=lambda batch: batch[-1].shipped_on):
        vendor, dated = vendors[batch[0].vendor], batch[-1].shipped_on
        found.append(
            Bill(
                number=next(numbers[vendor.name]),
                vendor=vendor.name,
                dated=dated,
                booked_on=business_day(max(d.received_on for d in batch), draw.integer(1, 7)),
                due_on=plus_days(dated, vendor.terms),
                amount=sum(d.amount for d in batch),
                account=Account.RECEIVED_NOT_INVOICED,
                description=vendor.supplies,
                paid_by=vendor.paid_by,
                goods=tuple(BilledDelivery(d.number, d.amount) for d in batch),
            )
        )
    return found


def delivery_entries(deliveries: list[Delivery]) -> list[Entry]:
    """Materials are booked on receipt, or at month-end if title passed while they were on the road."""
    return [
        entry(
            f"delivery/{d.number}",
            min(d.received_on, month_end(d.owned_on)),
            "Inventory",
            f"Materials on {d.purchase_order}",
            debit(Account.RAW_MATERIALS, d.amount, d.vendor, d.number),
            credit(Account.RECEIVED_NOT_INVOICED, d.amount, d.vendor, d.number),
        )
        for d in deliveries
    ]


def production_entries(
    standard_cost_by_month: dict[date, Cents], material_share: float, history_start: date, draw: Draw
) -> list[Entry]:
    """The stock on hand to begin with, then each month's output at standard cost."""
    month = sum(standard_cost_by_month.values()) / len(standard_cost_by_month)
    stock = {
        held: round(month * draw.uniform(0.7, 1.2))
        for held in (Account.RAW_MATERIALS, Account.FINISHED_GOODS)
    }
    lines = [debit(account, amount) for account, amount in stock.items()]
    lines.append(credit(Account.RETAINED_EARNINGS, sum(stock.values())))
    entries = [entry("inventory/brought-forward", history_start, "Inventory", "Brought forward", *lines)]
    for end, cost in standard_cost_by_month.items():
        made = round(cost * draw.uniform(0.97, 1.04))
        used = round(made * material_share)
        entries.append(
            entry(
                f"production/{end}",
                end,
                "Inventory",
                f"Production completed, {end:%m/%Y}",
                debit(Account.FINISHED_GOODS, made),
                credit(Account.RAW_MATERIALS, used),
                credit(Account.ABSORBED, made - used),
            )
        )
    return entries
