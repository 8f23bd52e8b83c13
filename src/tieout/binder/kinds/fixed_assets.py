"""The fixed asset register, and the papers of what was bought, repaired and sold."""

from datetime import date

from tieout.binder.paper import Bullets, Fields, Number, Paper, Signature, Table, To, one
from tieout.company.accounts import Account
from tieout.company.areas.fixed_assets.answers import IdleAsset
from tieout.company.areas.fixed_assets.jobs import Charges, Completion
from tieout.company.cycles.lives import LifeReview
from tieout.company.cycles.plant import SALES_TAX, Asset
from tieout.company.dates import months_between
from tieout.company.documents import Document
from tieout.company.names import Names
from tieout.company.trade import Bill
from tieout.english import dollars, long_date

_CAPACITY = {
    Account.BUILDINGS: "Rated load, pounds",
    Account.LEASEHOLDS: "Usable area, square feet",
    Account.MACHINERY: "Parts per shift",
    Account.VEHICLES: "Payload, pounds",
    Account.FURNITURE: "Rated load, pounds",
    Account.COMPUTERS: "Memory, megabytes",
}


def asset_register(
    registered_assets: list[Asset], register_invoices: dict[str, Bill], prior_year_end: date, year_end: date
) -> Paper:
    rows = []
    for a in sorted(registered_assets, key=lambda asset: asset.account):
        before, after = a.depreciated_by(prior_year_end), a.depreciated_by(year_end)
        rows.append(
            (
                f"{a.account} {a.account.label}",
                a.number,
                a.description,
                register_invoices[a.number].number,
                a.bought_on,
                a.in_service_on,
                Number(a.life),
                a.cost,
                before,
                after - before,
                a.sold_on,
                a.proceeds or None,
                0 if a.sold_on else a.cost - after,
            )
        )
    figures = ["Cost", "Opening accumulated", "Depreciation"]
    columns = [
        "Class",
        "Asset",
        "Description",
        "Invoice",
        "Bought",
        "In service",
        "Life",
        *figures,
        "Sold",
        "Proceeds",
        "Carrying amount",
    ]
    return [
        Fields({"As of": year_end}),
        Table(columns, rows, total=[*figures, "Carrying amount"], group_by="Class"),
    ]


def repairs_ledger(expensed_bills: list[Bill], expensed_extras: list[Bill]) -> Paper:
    rows = sorted(
        (b.booked_on, b.vendor, b.number, b.description, b.expensed or b.amount)
        for b in expensed_bills + expensed_extras
    )
    return [Table(["Date", "Vendor", "Invoice", "For", "Amount"], rows, total=["Amount"])]


def capital_approvals(
    approval_dates: dict[str, date],
    registered_assets: list[Asset],
    life_reviews: list[LifeReview],
    officers: dict[str, str],
) -> Paper:
    rows = [
        (a.number, a.description, approval_dates[a.number], officers["President"])
        for a in registered_assets
        if a.number in approval_dates
    ]
    return [
        "These are all the capital requests approved for the year, and all the decisions on useful lives.",
        Table(["Asset", "Description", "Approved", "By"], rows),
        Bullets(
            [
                f"On {long_date(r.decided_on)} I read the survey of {r.asset}. {_decision(r)}"
                for r in life_reviews
            ]
        ),
        Signature(officers["President"], "President"),
    ]


def _decision(review: LifeReview) -> str:
    if review.adopted is None:
        return "Our own maintenance staff see it otherwise, and I side with them. Its life stays as it is."
    if review.adopted == review.proposed:
        return "Our own maintenance staff see it otherwise, but I side with the surveyor."
    months = months_between(review.proposed, review.adopted)
    return f"With lighter use we will keep it {months} months longer than the surveyor says, and I so decide."


def condition_survey(
    document: Document, life_reviews: list[LifeReview], assets: list[Asset], client: str, names: Names
) -> Paper:
    review, asset = one(life_reviews, asset=document.subject), one(assets, number=document.subject)
    return [
        To(client),
        Fields({"Asset tag": asset.number, "Item": asset.description, "Installed": asset.in_service_on}),
        f"From its condition and its present use, we expect it to serve until {long_date(review.proposed)}, "
        "and then to have no value.",
        Signature(names.person("surveyor"), "Surveyor"),
    ]


def facilities_memo(
    idle_assets: list[IdleAsset], assets: list[Asset], premises_walked_on: date, officers: dict[str, str]
) -> Paper:
    states = {
        True: "has been replaced, and we do not plan to use it again",
        False: "is waiting for parts, and will be back in use next quarter",
    }
    return [
        f"I walked the premises on {long_date(premises_walked_on)}. Everything that I saw was in "
        "use, except the following.",
        Bullets(
            [
                f"{idle.asset} ({one(assets, number=idle.asset).description.lower()}) "
                f"{states[idle.for_good]}."
                for idle in idle_assets
            ]
        ),
        Signature(officers["Controller"], "Controller"),
    ]


def equipment_invoice(
    document: Document,
    asset_bills: list[Bill],
    repair_bills: list[Bill],
    equipment_charges: dict[str, Charges],
    client: str,
) -> Paper:
    bill = one(asset_bills + repair_bills, number=document.subject)
    charges = equipment_charges[bill.number]
    rows = [
        (bill.description, charges.work, "Yes", charges.price),
        ("Freight", "", "No", charges.freight),
        (charges.extra, "", "Yes", charges.extra_price),
        ("Labor on site", "", "No", charges.labor),
        ("Sales tax", f"{SALES_TAX}% of taxable lines", "", charges.tax),
    ]
    return [
        To(client, "Bill to"),
        Fields({"Invoice": bill.number, "Due": bill.due_on}),
        Table(["Item", "Work", "Taxable", "Amount"], [row for row in rows if row[-1]], total=["Amount"]),
    ]


def installation_invoice(document: Document, asset_bills: list[Bill], client: str) -> Paper:
    main = one(asset_bills, number=document.subject)
    bill = one(asset_bills, basis=main.basis, description="Installation")
    return [
        To(client, "Bill to"),
        Fields({"Invoice": bill.number, "Due": bill.due_on}),
        Table(
            ["Item", "Work", "Amount"],
            [
                (
                    main.description,
                    f"Setting up and wiring of the unit on invoice {main.number} of {main.vendor}",
                    bill.amount,
                )
            ],
            total=["Amount"],
        ),
    ]


def completion_certificate(
    document: Document,
    asset_bills: list[Bill],
    repair_bills: list[Bill],
    completions: dict[str, Completion],
    client: str,
    names: Names,
) -> Paper:
    bill = one(asset_bills + repair_bills, number=document.subject)
    job = completions[bill.number]
    yield To(client, "Customer")
    yield Fields({"Invoice": bill.number, "Item": bill.description})
    if rated := job.ratings:
        yield f"We worked on your existing item, which was rated at {rated.when_new:,} when new."
        row = _CAPACITY[job.account], Number(rated.as_found), Number(rated.as_left)
        yield Table(["Measure", "As found", "As left"], [row])
    elif job.serial:
        yield f"We supplied the whole item, serial number {job.serial}, from new stock."
    else:
        yield "We built the whole item new."
    yield f"We began on {long_date(job.begun_on)}."
    if job.inspected_on:
        yield f"Your staff looked it over on {long_date(job.inspected_on)}, when it was not yet fit to use."
    yield f"We finished on {long_date(document.dated)}, and it was then ready for use."
    yield f"Our warranty runs to {long_date(job.warranty_ends_on)}."
    yield Signature(names.person(f"{bill.vendor}/technician"), "Field technician")


def bill_of_sale(document: Document, assets: list[Asset], client: str, names: Names) -> Paper:
    asset = one(assets, number=document.subject)
    return [
        To(client, "Seller"),
        Fields({"Asset tag": asset.number, "Item": asset.description, "Price": asset.proceeds}),
        f"We bought this item as it stood, removed it, and wired {dollars(asset.proceeds)} on "
        f"{long_date(document.dated)}.",
        Signature(names.person("surplus buyer"), "for the buyer"),
    ]
