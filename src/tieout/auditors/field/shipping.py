"""Analytics on a manufacturer's loads, out and in."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from .books import Books
from .cohorts import Flow, Probe, log
from .suspects import LOSSES, Suspect, Theory, groups
from .traits import by_calendar, by_fifth, flag, lag, one_of_several
from .treasury import BY_MANAGEMENT

_OUT = ["Order channel", "Keyed by", "Dock", "Packed by", "Carrier", "Family", "Salesperson"]
_IN = ["Buyer", "Door", "Receiver", "Carrier", "Form", "Vendor"]
_COST = ("1220", "5000", "Cost")


def _loads(books: Books) -> pd.DataFrame:
    rows = (
        books["sales"]
        .merge(books["shipping_log"], on="Invoice")
        .merge(books["freight_out"], on="Freight bill")
    )
    rows = rows.merge(books["parts"], on="Part").merge(books["customers"], on="Customer")
    return rows.assign(Cost=rows.Quantity * rows["Standard cost"])


def flows(books: Books) -> Iterator[Flow]:
    rows = _loads(books)
    worked = by_calendar(rows.Date) | lag(rows["Ordered on"], rows.Date, 13, 35)
    worked |= one_of_several(rows, "Customer", "Date") | by_fifth(rows.Quantity)
    worked |= {
        "A round quantity": flag(rows.Quantity % 50 == 0),
        "A new price": flag((rows.Date - rows["New price from"]).dt.days.between(0, 59)),
        "A new customer": flag(rows.Since > books.before_end(1_096)),
    }
    listed = rows["New list price"].where(rows.Date >= rows["New price from"], rows["Old list price"])
    probe = Probe(
        Theory("Prices billed exceed the orders", "revenue", "customer_order", "4000", "2180"),
        rows.Amount,
        lambda row, facts: row["Amount"] - facts["Order total"],
    )
    signal = log(rows["Unit price"] / listed / (1 - rows["Discount %"] / 100))
    yield Flow(rows, "Invoice", signal, _OUT, [probe], "Date", ["Service"], worked=worked)

    probe = Probe(
        Theory("More was billed than sent", "revenue", "delivery_receipt", "4000", "2180"),
        rows.Amount,
        lambda row, facts: (row["Quantity"] - facts["Pieces counted on delivery"]) * row["Unit price"],
    )
    yield Flow(
        rows,
        "Invoice",
        -rows["Weight lb"] / rows.Quantity / rows["Net lb"],
        _OUT,
        [probe],
        "Date",
        ["Packing"],
        worked=worked,
    )

    probe = Probe(
        Theory("Freight paid exceeds the agreed charges", "purchases", "delivery_receipt", LOSSES, "5400"),
        rows.Charge,
        lambda row, facts: row["Charge"] - facts["Agreed charge, all in"],
        swells=True,
    )
    tariff = pd.concat(_tariff(zone) for _, zone in rows.groupby("Zone"))
    yield Flow(rows, "Invoice", log(rows.Charge / tariff), _OUT, [probe], "Date", worked=worked)
    yield from _inbound(books)


def _tariff(loads: pd.DataFrame) -> "pd.Series[float]":
    """A zone's fixed charge and its rate for a pound, fitted so that light loads count as heavy ones do."""
    weight = loads["Weight lb"]
    rough = np.polyval(np.polyfit(weight, loads.Charge, 1, w=1 / loads.Charge), weight)
    return pd.Series(np.polyval(np.polyfit(weight, loads.Charge, 1, w=1 / rough), weight), index=loads.index)


def _inbound(books: Books) -> Iterator[Flow]:
    rows = (
        books["receiving_log"]
        .merge(books["freight_in"], on="Freight bill")
        .merge(books["metals"], on="Metal")
    )
    worked = by_calendar(rows.Date) | lag(rows["Ordered on"], rows.Date, -1, 20)
    worked |= (
        one_of_several(rows, "Metal", "Date") | one_of_several(rows, "Vendor", "Date") | by_fifth(rows.Pounds)
    )
    worked |= {"A round quantity": flag(rows.Pounds % 50 == 0)}
    paid = rows.Pounds * rows["Price per lb"]
    probe = Probe(
        Theory("More metal was paid for than arrived", "purchases", "weight_ticket", LOSSES, "5020", "Fraud"),
        paid,
        lambda row, facts: (row["Pounds"] - facts["Net metal (lb)"]) * row["Price per lb"],
    )
    yield Flow(
        rows, "Receipt", -rows["Weight lb"] / rows.Pounds, _IN, [probe], "Date", ["Packing"], worked=worked
    )

    probe = Probe(
        Theory("Prices paid exceed the quotes", "purchases", "supplier_quote", LOSSES, "5010", "Fraud"),
        paid,
        lambda row, facts: (row["Price per lb"] - facts["Price per lb"]) * row["Pounds"],
    )
    rows = rows.assign(Market=rows.Family + rows.Date.dt.strftime("%Y-%m"))
    signal = log(rows["Price per lb"] / rows["Standard cost per lb"])
    yield Flow(rows, "Receipt", signal, _IN, [probe], "Date", ["Priority", "Market"], worked=worked)


def suspects(books: Books) -> Iterator[Suspect]:
    rows, end = _loads(books), f"{books.end:%Y-%m-%d}"
    last = rows[rows.Date.between(books.before_end(6), books.end)]
    slow = last.Delivered > books.end + pd.Timedelta(days=3)
    yield from groups(
        books,
        Theory(
            "Sales were billed before they left", "revenue", "delivery_receipt", "4000", "1100", BY_MANAGEMENT
        ),
        last[slow.groupby(last.Dock).transform("all")],
        "Dock",
        lambda facts: facts["Picked up"] > end,
        item="Invoice",
        offset=_COST,
    )
    customers = set(rows.Name)
    elsewhere = rows[(rows.Destination != rows.Site) & books.in_year(rows.Date)]
    paying = elsewhere.Customer[elsewhere.Invoice.isin(books["receipts"].Invoice)]
    yield from groups(
        books,
        Theory(
            "Goods billed are held for the company",
            "revenue",
            "delivery_receipt",
            "4000",
            "1100",
            BY_MANAGEMENT,
        ),
        elsewhere[~elsewhere.Customer.isin(paying)],
        "Customer",
        lambda facts: facts["To the order of"] not in customers,
        item="Invoice",
        offset=_COST,
    )
