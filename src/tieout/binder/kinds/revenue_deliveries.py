"""The client's logs of goods and hours, and the outsiders' documents that prove them."""

from datetime import date

from tieout.binder.paper import Fields, InkStamp, Number, Paper, Percent, Signature, Table, To, one
from tieout.company.cycles.assignments import JobOrder, Placement, Timesheet
from tieout.company.cycles.shipping import Product, SalesOrder, Shipment
from tieout.company.dates import plus_days
from tieout.company.documents import Document
from tieout.company.names import Names
from tieout.english import dollars, long_date


def price_list(products: list[Product], history_start: date) -> Paper:
    rows = [(product.sku, product.description, product.list_price) for product in products]
    return [
        f"These prices have stood since {long_date(history_start)}.",
        Table(["Item", "Description", "List price"], rows),
    ]


def shipping_log(logged_shipments: list[Shipment]) -> Paper:
    rows = [
        (s.number, s.sales_order, s.customer, s.sku, s.carrier, s.shipped_on, s.delivered_on)
        for s in logged_shipments
    ]
    return [Table(["Reference", "Order", "Customer", "Item", "Carrier", "Shipped", "Delivered"], rows)]


def bill_of_lading(
    document: Document,
    shipments: list[Shipment],
    sales_orders: list[SalesOrder],
    products: list[Product],
    dented_shipments: set[str],
    struck_quantities: dict[str, float],
    client: str,
    names: Names,
) -> Paper:
    s = one(shipments, number=document.subject)
    struck, ordered_on = (
        round(struck_quantities.get(s.number, 0)),
        one(sales_orders, number=s.sales_order).ordered_on,
    )
    if struck:
        remark = (
            f"At pickup our driver counted {struck:,} fewer units than the shipper lists above. The rest "
            "were received in good order."
        )
    elif s.number in dented_shipments:
        remark = "Two cartons were dented. All units were accepted."
    else:
        remark = "Received in good order."
    return [
        To(s.customer, "Consignee"),
        Fields(
            {
                "Number": s.number,
                "Order": s.sales_order,
                "Ordered": ordered_on,
                "Picked up": s.shipped_on,
                "Delivered": s.delivered_on,
            }
        ),
        Fields({"Shipper": client}),
        Table(
            ["Item", "Description", "Quantity"],
            [(s.sku, one(products, sku=s.sku).description, Number(s.quantity + struck))],
        ),
        remark,
        Signature(names.person(f"{s.customer}/dock"), "for the consignee"),
    ]


def timesheet_log(logged_timesheets: list[Timesheet]) -> Paper:
    rows = [
        (
            t.number,
            t.week_ending,
            t.customer,
            t.job_order,
            Number(t.regular_hours, 2),
            Number(t.overtime_hours, 2),
        )
        for t in logged_timesheets
    ]
    return [
        Table(["Reference", "Week ending", "Customer", "Job order", "Regular hours", "Overtime hours"], rows)
    ]


def approved_timesheet(
    document: Document,
    timesheets: list[Timesheet],
    job_orders: list[JobOrder],
    struck_quantities: dict[str, float],
    client: str,
    names: Names,
) -> Paper:
    sheet = one(timesheets, number=document.subject)
    struck, monday = struck_quantities.get(sheet.number, 0), long_date(plus_days(sheet.week_ending, -6))
    hours = Number(sheet.regular_hours + struck, 2), Number(sheet.overtime_hours, 2)
    return [
        To(client, "Agency"),
        Fields({"Timesheet": sheet.number, "Job order": sheet.job_order, "Week ending": sheet.week_ending}),
        Table(
            ["Crew", "Regular hours", "Overtime hours"],
            [(one(job_orders, number=sheet.job_order).role, *hours)],
        ),
        f"The agency lists these hours for Monday, {monday}, to that Friday.",
        f"Our gate records show {struck:,.2f} fewer regular hours. I approve the rest."
        if struck
        else "They agree with our gate records, and I approve them.",
        Signature(names.person(f"{sheet.job_order}/supervisor"), "Site supervisor"),
        InkStamp("Approved", document.dated),
    ]


def unbilled_schedule(
    timesheets: list[Timesheet], unbilled_accruals: dict[str, int], year_end: date
) -> Paper:
    rows = [
        (t.number, t.week_ending, t.customer, unbilled_accruals[t.number])
        for t in timesheets
        if t.number in unbilled_accruals
    ]
    return [
        Fields({"As of": year_end}),
        Table(["Reference", "Week ending", "Customer", "Accrued"], rows, total=["Accrued"]),
    ]


def placement_log(placements: list[Placement], year_start: date, horizon: date) -> Paper:
    rows = [
        (
            p.number,
            p.customer,
            p.candidate,
            p.started_on,
            p.salary,
            Percent(p.fee_rate, 0),
            p.fee,
            p.left_on if p.left_on and p.left_on <= horizon else None,
        )
        for p in placements
        if p.started_on >= year_start
    ]
    return [Table(["Reference", "Customer", "Hire", "Started", "Salary", "Fee rate", "Fee", "Left"], rows)]


def placement_confirmation(
    document: Document, placements: list[Placement], client: str, names: Names
) -> Paper:
    p = one(placements, number=document.subject)
    return [
        To(client, "Agency"),
        Fields({"Placement": p.number, "Started": p.started_on}),
        f"{p.candidate} joined us today at a salary of {dollars(p.salary)}. We agree to your fee of "
        f"{dollars(p.fee)}.",
        Signature(names.person(f"{p.customer}/hiring"), "Human Resources"),
    ]
