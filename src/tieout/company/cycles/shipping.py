"""A manufacturer's sales: orders, shipments, invoices, credit memos and rebates."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from typing import Literal

from tieout.company.accounts import Account
from tieout.company.arithmetic import float_sum
from tieout.company.cycles.concessions import Concession, Concessions
from tieout.company.cycles.customers import ContractChange
from tieout.company.dates import (
    business_day,
    each_day,
    is_business_day,
    last_business_day,
    month_end,
    plus_days,
)
from tieout.company.draws import Draw
from tieout.company.entries import Entry, Line, credit, debit, entry
from tieout.company.facts import fact
from tieout.company.money import Cents, rounded, times
from tieout.company.names import Names
from tieout.company.trade import CreditMemo, Customer, Fob, Invoice

INDUSTRY = "manufacturing"

_PARTS = (
    "Valve body", "Gear housing", "Drive shaft", "Manifold block", "Bearing cap", "Mounting bracket",
    "Pump impeller", "Cylinder head", "Flange coupling", "Control arm", "Spindle", "Hub assembly",
    "Actuator rod", "Base plate", "Pulley", "Clevis", "Rotor", "Piston",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Product:
    sku: str
    description: str
    list_price: Cents
    standard_cost: Cents


@dataclass(frozen=True, slots=True)
class SalesContract:
    customer: str
    fob: Fob
    discount: float
    """Off the list price."""
    rebate_rate: float
    """On the fiscal year's invoices; paid after it."""
    rebate_form: Literal["flat", "excess", "step"]
    """On all of them; on what exceeds the threshold; or on all, and at half the rate below the threshold."""
    rebate_threshold: Cents
    carrier: str
    transit_days: int

    def fob_for(self, order: "SalesOrder", favors: Concessions) -> Fob:
        if not favors.granted(self.customer, "delivery", order.ordered_on):
            return self.fob
        return "FOB shipping point" if self.fob == "FOB destination" else "FOB destination"

    def rebate(self, invoices: list[Invoice], favors: Concessions) -> Cents:
        """On these invoices of one year, by the agreement and by any concession."""
        extra: dict[float, Cents] = defaultdict(int)
        for invoice in invoices:
            extra[favors.granted(self.customer, "rebate", invoice.dated)] += invoice.amount
        return self._agreed_rebate(sum(extra.values())) + sum(
            times(sales, rate) for rate, sales in extra.items()
        )

    def _agreed_rebate(self, sales: Cents) -> Cents:
        if self.rebate_form == "excess":
            return times(max(0, sales - self.rebate_threshold), self.rebate_rate)
        return times(
            sales,
            self.rebate_rate / (2 if self.rebate_form == "step" and sales < self.rebate_threshold else 1),
        )


@dataclass(frozen=True, slots=True)
class SalesOrder:
    number: str
    customer: str
    ordered_on: date
    ship_on: date
    sku: str
    quantity: int
    unit_price: Cents
    other_price: Cents
    """By terms that were not in force for this order."""


@dataclass(frozen=True, slots=True)
class Shipment:
    number: str
    """Of the bill of lading."""
    sales_order: str
    customer: str
    sku: str
    quantity: int
    unit_price: Cents
    cost: Cents
    fob: Fob
    carrier: str
    shipped_on: date
    delivered_on: date

    @property
    def earned_on(self) -> date:
        """When control passed to the customer."""
        return self.delivered_on if self.fob == "FOB destination" else self.shipped_on


@fact
def products(gross_margin: float, draw: Draw) -> list[Product]:
    """The price list, with standard costs."""
    parts = draw.sample(_PARTS, draw.integer(10, 16))
    prices = [draw.integer(1_800, 24_000) for _ in parts]
    # Discounts, credits and rebates take about 8% off the list price.
    return [
        Product(sku, part, price, round(price * 0.92 * (1 - gross_margin) * draw.uniform(0.95, 1.05)))
        for sku, part, price in zip(draw.serials("P-", 40), parts, prices, strict=False)
    ]


def carriers(names: Names) -> list[str]:
    """The trucking companies."""
    trades = ("Freight Lines", "Transport", "Motor Express")
    return [names.company("carriers", index, trade) for index, trade in enumerate(trades)]


@fact
def sales_contracts(
    customers: list[Customer], carriers: list[str], annual_revenue: Cents, draw: Draw
) -> list[SalesContract]:
    """Each customer's prices and delivery terms. The largest earn rebates."""
    delivered, rebated = draw.uniform(0.35, 0.55), draw.integer(5, 8)
    forms: tuple[Literal["flat", "excess", "step"], ...] = ("flat", "excess", "step")
    return [
        SalesContract(
            customer=customer.name,
            fob="FOB destination" if draw.chance(delivered) else "FOB shipping point",
            discount=draw.choice((0.04, 0.05, 0.06, 0.07, 0.08, 0.10)),
            rebate_rate=draw.choice((0.01, 0.02, 0.03, 0.04)) if rank < rebated else 0.0,
            rebate_form=draw.choice(forms),
            rebate_threshold=rounded(annual_revenue * customer.share * draw.uniform(0.6, 1.15), 50_000),
            carrier=draw.choice(carriers),
            transit_days=draw.integer(2, 5),
        )
        for rank, customer in enumerate(customers)
    ]


@fact
def sales_orders(
    customers: list[Customer],
    sales_contracts: list[SalesContract],
    contract_changes: list[ContractChange],
    favors: Concessions,
    products: list[Product],
    annual_revenue: Cents,
    activity: dict[date, float],
    history_start: date,
    year_start: date,
    year_end: date,
    horizon: date,
    scale: int,
    draw: Draw,
) -> list[SalesOrder]:
    """Orders, sized so that the year's add up to the planned revenue."""
    discounts = {contract.customer: contract.discount for contract in sales_contracts}
    # A large customer orders both more often and more at a time.
    often = [customer.share**0.7 for customer in customers]
    wanted = [
        (day, customer, draw.size(0.7) * customer.share**0.3 * activity[month_end(day)])
        for day in filter(is_business_day, each_day(history_start, horizon))
        for customer in [draw.weighted(customers, often) for _ in range(draw.integer(3, 5) * scale)]
    ]
    unit = annual_revenue / float_sum(size for day, _, size in wanted if year_start <= day <= year_end)
    orders, changes = [], {change.customer: change for change in contract_changes}
    for number, (day, customer, size) in zip(draw.serials("SO-"), wanted, strict=False):
        product = draw.choice(products)
        placed, change = last_business_day(plus_days(day, -draw.integer(7, 30))), changes.get(customer.name)
        # Each is a share of the list price: the one agreed, and one by terms that were not in force.
        share = other = 1 - discounts[customer.name]
        if change and change.applies(placed):
            share += change.change
        elif change:
            other += change.change
        quantity = max(1, round(size * unit / (product.list_price * share)))
        if cut := favors.asked(customer.name, "price", placed):
            share, other = (
                (share - cut.size, share) if cut.covers(placed, quantity) else (share, share - cut.size)
            )
        price, other_price = (times(product.list_price, round(part, 2)) for part in (share, other))
        orders.append(
            SalesOrder(
                number=number,
                customer=customer.name,
                ordered_on=placed,
                ship_on=day,
                sku=product.sku,
                quantity=quantity,
                unit_price=price,
                other_price=other_price,
            )
        )
    return orders


@fact
def shipments(
    sales_orders: list[SalesOrder],
    sales_contracts: list[SalesContract],
    favors: Concessions,
    products: list[Product],
    draw: Draw,
) -> list[Shipment]:
    """What left the dock, and when the carrier delivered it."""
    contracts = {contract.customer: contract for contract in sales_contracts}
    costs = {product.sku: product.standard_cost for product in products}
    return [
        Shipment(
            number=number,
            sales_order=order.number,
            customer=order.customer,
            sku=order.sku,
            quantity=order.quantity,
            unit_price=order.unit_price,
            cost=order.quantity * costs[order.sku],
            fob=contracts[order.customer].fob_for(order, favors),
            carrier=contracts[order.customer].carrier,
            shipped_on=order.ship_on,
            delivered_on=business_day(
                order.ship_on, contracts[order.customer].transit_days + draw.integer(-1, 1)
            ),
        )
        for number, order in zip(draw.serials("BL-"), sales_orders, strict=False)
    ]


@fact
def invoices(
    shipments: list[Shipment],
    sales_orders: list[SalesOrder],
    customers: list[Customer],
    favors: Concessions,
    horizon: date,
    draw: Draw,
) -> list[Invoice]:
    """Sales invoices as they should have been raised: dated when the revenue was earned."""
    by_name = {customer.name: customer for customer in customers}
    return [
        Invoice(
            number=number,
            customer=shipment.customer,
            dated=shipment.earned_on,
            due_on=plus_days(
                shipment.earned_on, favors.days_to_pay(by_name[shipment.customer], shipment.earned_on)
            ),
            account=Account.PRODUCT_SALES,
            basis=shipment.number,
            arrived_on=shipment.delivered_on,
            item=shipment.sku,
            quantity=shipment.quantity,
            rate=shipment.unit_price,
            other_rate=order.other_price,
        )
        for number, shipment, order in zip(draw.serials("INV-"), shipments, sales_orders, strict=False)
        if shipment.earned_on <= horizon
    ]


@fact
def credit_memos(invoices: list[Invoice], year_end: date, horizon: date, draw: Draw) -> list[CreditMemo]:
    """Credits to customers. None after year end concerns the audited year, which would need an accrual."""
    reasons = ("Parts out of tolerance", "Damaged cartons", "Price allowance", "Rework allowance")
    dated = [
        (business_day(plus_days(i.dated, draw.integer(6, 24))), i) for i in invoices if draw.chance(0.04)
    ]
    return [
        CreditMemo(
            number, i.customer, day, times(i.amount, draw.uniform(0.03, 0.25)), i.number, draw.choice(reasons)
        )
        for number, (day, i) in zip(
            draw.serials("CM-"), sorted(dated, key=lambda pair: pair[0]), strict=False
        )
        if day <= horizon and not i.dated <= year_end < day
    ]


def cost_of_sales_entries(shipments: list[Shipment], periods: list[date]) -> list[Entry]:
    """Each month's sales are relieved from inventory at standard cost, a line for each product."""
    costs: dict[date, dict[str, Cents]] = defaultdict(lambda: defaultdict(int))
    for shipment in shipments:
        costs[month_end(shipment.earned_on)][shipment.sku] += shipment.cost
    return [
        entry(
            f"cost-of-sales/{end}",
            end,
            "Inventory",
            f"Standard cost of sales, {end:%m/%Y}",
            debit(Account.COST_OF_GOODS, sum(costs[end].values())),
            *(credit(Account.FINISHED_GOODS, cost, item=sku) for sku, cost in sorted(costs[end].items())),
        )
        for end in periods
    ]


def rebate_customers(sales_contracts: list[SalesContract], concessions: list[Concession]) -> list[str]:
    """The customers who earn a rebate, by their agreement or by a concession."""
    favored = {c.customer for c in concessions if c.favor == "rebate" and c.binding}
    return [c.customer for c in sales_contracts if c.rebate_rate or c.customer in favored]


def rebate_entries(
    invoices: list[Invoice],
    sales_contracts: list[SalesContract],
    rebate_customers: list[str],
    favors: Concessions,
    periods: list[date],
    prior_year_end: date,
    year_end: date,
) -> list[Entry]:
    """Rebates accrue monthly, and are paid in the third month after each year."""
    billed: dict[tuple[str, date], list[Invoice]] = defaultdict(list)
    for invoice in invoices:
        billed[invoice.customer, month_end(invoice.dated)].append(invoice)
    entries = []
    for contract in (contract for contract in sales_contracts if contract.customer in rebate_customers):
        name, accrued = contract.customer, 0
        sales: list[Invoice] = []
        for end in periods:
            sales += billed[name, end]
            more = contract.rebate(sales, favors) - accrued
            accrued += more
            lines = debit(Account.REBATES, more, name), credit(Account.ACCRUED_REBATES, more, name)
            entries.append(entry(f"rebate/{name}/{end}", end, "Sales", f"Volume rebate, {name}", *lines))
            if end in (prior_year_end, year_end):
                day = business_day(plus_days(end, 75))
                paid = Line(Account.OPERATING_CASH, -accrued, name, f"REB{end:%y%m}", "ach", day)
                owed = debit(Account.ACCRUED_REBATES, accrued, name)
                entries.append(
                    entry(f"rebate-paid/{name}/{end}", day, "Payments", "Annual rebate", owed, paid)
                )
                sales, accrued = [], 0
    return entries
