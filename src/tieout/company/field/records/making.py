"""A manufacturer's parts, metal and the movements of both."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from tieout.company.field.noise import cents
from tieout.company.money import Cents

SHOP_RATE: Cents = 6_400
"""Labor and overhead absorbed for an hour's work."""


@dataclass(slots=True, kw_only=True)
class Material:
    id: str
    description: str
    metal: str
    form: str
    standard: Cents
    """A pound."""
    prices: list[Cents]
    """The market's, month by month from six months before the year."""


@dataclass(slots=True, kw_only=True)
class Part:
    id: str
    description: str
    family: str
    program: str
    material: str
    work_center: str
    gross_pounds: float
    """The metal that the bill of material allows for a piece."""
    net_pounds: float
    hours: float
    material_cost: Cents
    list_price: Cents
    new_price: Cents
    repriced_on: date
    last_order_on: date | None = None
    """When its program went quiet."""
    revives: bool = False
    discontinued: bool = False
    """On the part's file."""

    @property
    def cost(self) -> Cents:
        """The standard during the year."""
        return self.material_cost + cents(self.hours * SHOP_RATE)


@dataclass(slots=True, kw_only=True)
class Standard:
    """A part's cost as it was revised for the closing stock."""

    id: str
    material_cost: Cents
    revised_by: str
    reason: str
    hundredths: int
    """Hours for a hundred pieces, in hundredths."""
    routed_hundredths: int
    """On the part's file."""

    @property
    def cost(self) -> Cents:
        return self.material_cost + cents(self.hundredths * SHOP_RATE / 10_000)


@dataclass(slots=True, kw_only=True)
class Shipment:
    id: str = ""
    """Its invoice's number."""
    customer: str
    part: str
    day: date
    ordered_on: date
    order_number: str
    channel: str
    service: str
    keyed_by: str
    dock: str
    packed_by: str
    packing: str
    carrier: str
    freight_bill: str
    zone: int
    destination: str
    delivered_on: date
    quantity: int
    price: Cents
    pounds: int
    """As the carrier weighed it."""
    freight: Cents
    withheld: bool = False
    price_ordered: Cents
    """On the customer's order."""
    delivered: int
    """On the delivery receipt, as the fields below are."""
    picked_up_on: date
    freight_agreed: Cents
    consignee: str
    held_for: Literal["", "customer", "shipper"] = ""
    lot: str
    signed_by: str

    @property
    def amount(self) -> Cents:
        return self.quantity * self.price


@dataclass(slots=True, kw_only=True)
class Job:
    """A production order."""

    id: str = ""
    part: str
    released_on: date
    finished_on: date | None
    shift: str
    machine: str
    supervisor: str
    storekeeper: str
    started: int
    good: int
    hours: float
    issued: int
    """Pounds that left the stores."""
    offal: int
    """Pounds logged into a scrap bin."""
    stalled: bool = False
    loaded: int
    """On the traveler: pounds weighed at the machine."""
    scrapped_on: date | None = None
    """On the traveler: when the whole lot was thrown away."""
    heat: str


@dataclass(slots=True, kw_only=True)
class Delivery:
    """Metal received."""

    id: str = ""
    material: str
    vendor: str
    order_number: str
    ordered_on: date
    day: date
    priority: str
    buyer: str
    dock: str
    receiver: str
    carrier: str
    freight_bill: str
    packing: str
    pounds: int
    price: Cents
    gross_pounds: int
    """As the carrier weighed it, with its packing."""
    freight: Cents
    price_quoted: Cents
    """On the supplier's quote."""
    net_pounds: int
    """On the weight ticket."""
    heat: str


@dataclass(slots=True, kw_only=True)
class Haul:
    """A bin of scrap sold."""

    id: str = ""
    metal: str
    day: date
    jobs: list[str]
    dealer: str
    driver: str
    released_by: str
    yard: str
    pounds: int
    """As the dealer's check paid for."""
    price: Cents
    gross_pounds: int
    """On the dealer's ticket, as the field below is."""
    cash_pounds: int = 0


@dataclass(slots=True, kw_only=True)
class Tag:
    """A line of the year-end count."""

    id: str
    item: str
    zone: str
    team: str
    keyed_by: str
    method: str
    book: int
    listed: int
    cost: Cents
    counted: int
    """On the count sheet."""
    counted_by: str


@dataclass(slots=True, kw_only=True)
class Movement:
    day: date
    item: str
    kind: str
    reference: str
    quantity: int
