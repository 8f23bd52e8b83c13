"""What the binder holds on fixed assets."""

from datetime import date

from tieout.company.areas.fixed_assets.answers import Addition, ScannedRepair
from tieout.company.areas.fixed_assets.misstated import Misregistered
from tieout.company.cycles.lives import LifeReview
from tieout.company.cycles.plant import Asset
from tieout.company.dates import last_business_day
from tieout.company.documents import Document, Filing
from tieout.company.names import Names
from tieout.company.trade import Bill


def equipment_documents(
    filing: Filing,
    additions: list[Addition],
    scanned_repairs: list[ScannedRepair],
    assets: list[Asset],
    asset_bills: list[Bill],
    repair_bills: list[Bill],
    repairs_finished: dict[str, date],
    purchase_bills: dict[str, Bill],
    names: Names,
) -> list[Document]:
    """An invoice and a certificate of completion for each addition and repair tested, and each bill
    of sale.
    """
    wanted = {a.invoice for a in additions if a.on_file} | {repair.invoice for repair in scanned_repairs}
    place, done = "third_party/equipment", {asset.number: asset.in_service_on for asset in assets}
    found = [
        filing.file(
            "bill_of_sale", place, "Bill of sale", names.company("plant", 30, "Surplus"), a.sold_on, a.number
        )
        for a in assets
        if a.sold_on
    ]
    for bill in asset_bills + repair_bills:
        main = purchase_bills.get(bill.basis, bill)
        if bill.number in wanted:
            found.append(
                filing.file(
                    "equipment_invoice", place, "Equipment invoice", bill.vendor, bill.dated, bill.number
                )
            )
            found.append(
                filing.file(
                    "completion_certificate",
                    place,
                    "Completion certificate",
                    bill.vendor,
                    done.get(bill.basis) or repairs_finished[bill.number],
                    bill.number,
                )
            )
        elif main.number in wanted:
            found.append(
                filing.file(
                    "installation_invoice",
                    place,
                    "Installation invoice",
                    bill.vendor,
                    bill.dated,
                    main.number,
                )
            )
    return found


def fixed_assets_documents(filing: Filing, client: str, books_closed_on: date) -> list[Document]:
    """The client's records of its fixed assets."""
    place = "client/fixed_assets"
    return [
        filing.file("asset_register", place, "Fixed asset register", client, books_closed_on, suffix="xlsx"),
        filing.file(
            "repairs_ledger", place, "Repairs and maintenance detail", client, books_closed_on, suffix="csv"
        ),
        filing.file("capital_approvals", place, "Capital approvals", client, books_closed_on),
        filing.file("facilities_memo", place, "Facilities memo", client, books_closed_on, suffix="docx"),
    ]


def survey_documents(filing: Filing, life_reviews: list[LifeReview], names: Names) -> list[Document]:
    """A surveyor's report on each asset whose life was reviewed."""
    surveyor = names.company("plant", 32, "Appraisals")
    return [
        filing.file(
            "condition_survey", "third_party/equipment", "Condition survey", surveyor, r.surveyed_on, r.asset
        )
        for r in life_reviews
    ]


def expensed_extras(
    asset_bills: list[Bill], misregistered_assets: list[Misregistered], year_start: date, year_end: date
) -> list[Bill]:
    """The year's asset invoices of which the client charged a part to repairs."""
    whole = [wrong.bill for wrong in misregistered_assets]
    return [b for b in asset_bills if b.expensed and year_start <= b.booked_on <= year_end and b not in whole]


def approval_dates(additions: list[Addition], registered_assets: list[Asset]) -> dict[str, date]:
    """When the President approved each addition that was put to them, by the asset's number."""
    approved = {addition.asset for addition in additions if addition.approved}
    return {a.number: last_business_day(a.bought_on, 15) for a in registered_assets if a.number in approved}


def premises_walked_on(year_end: date) -> date:
    """When the controller looked for idle assets."""
    return last_business_day(year_end)
