"""What the binder holds on a manufacturer's deliveries."""

from dataclasses import replace
from datetime import date

from tieout.company.cycles.shipping import Shipment
from tieout.company.dates import last_business_day
from tieout.company.documents import Document, Filing

INDUSTRY = "manufacturing"


def logged_shipments(
    shipments: list[Shipment], mislogged: list[str], year_start: date, year_end: date, horizon: date
) -> list[Shipment]:
    """The client's shipping log."""
    last = last_business_day(year_end)
    return [
        replace(s, delivered_on=max(s.shipped_on, min(last, last_business_day(s.delivered_on, 1))))
        if s.number in mislogged
        else s
        for s in shipments
        if year_start <= s.delivered_on <= horizon
    ]


def delivery_documents(
    filing: Filing, client: str, shipments: list[Shipment], proofs_on_file: list[str], fieldwork_date: date
) -> list[Document]:
    """The price list, the shipping log and the carriers' bills of lading."""
    on_file = set(proofs_on_file)
    return [
        filing.file("price_list", "client/sales", "Price list", client, fieldwork_date),
        filing.file("shipping_log", "client/sales", "Shipping log", client, fieldwork_date, suffix="xlsx"),
        *(
            filing.file(
                "bill_of_lading",
                "third_party/deliveries",
                "Bill of lading",
                s.carrier,
                s.delivered_on,
                s.number,
            )
            for s in shipments
            if s.number in on_file
        ),
    ]


def dented_shipments(shipments: list[Shipment]) -> set[str]:
    """Those on which the carrier notes harmless damage, so that a remark alone marks no shortage."""
    return {shipment.number for shipment in shipments if shipment.quantity % 3 == 2}
