"""The fixed asset register, and the papers of what was bought, repaired and sold."""

from datetime import date

from tieout.binder.paper import Bullets, Fields, Number, Paper, Signature, Table, To, one
from tieout.company.accounts import Account
from tieout.company.areas.assets.evidence import Addition, IdleAsset
from tieout.company.cycles.plant import Asset
from tieout.company.dates import last_business_day, plus_days
from tieout.company.documents import Document
from tieout.company.names import Names
from tieout.company.trade import Bill
from tieout.english import dollars, long_date

# Three ways to describe the work, for an asset and for a repair.
_WORK = {
    True: (
        "One unit, to your order",
        "Second unit, to run beside the present one",
        "Extension that adds a third to its capacity",
    ),
    False: (
        "New parts of like kind, in place of worn ones",
        "Rebuild to its original rating",
        "Scheduled service, with new consumables",
    ),
}
_EXTRAS = ("Training of your staff", "Service plan, first year")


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
    additions: list[Addition], registered_assets: list[Asset], officers: dict[str, str]
) -> Paper:
    approved = {addition.asset for addition in additions if addition.approved}
    rows = [
        (a.number, a.description, last_business_day(a.bought_on, 15), officers["President"])
        for a in registered_assets
        if a.number in approved
    ]
    return [
        "These are all the capital requests approved for the year.",
        Table(["Asset", "Description", "Approved", "By"], rows),
    ]


def facilities_memo(
    idle_assets: list[IdleAsset], assets: list[Asset], year_end: date, officers: dict[str, str]
) -> Paper:
    states = {
        True: "has been replaced, and we do not plan to use it again",
        False: "is waiting for parts, and will be back in use next quarter",
    }
    return [
        f"I walked the premises on {long_date(last_business_day(year_end))}. Everything that I saw was in "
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
    document: Document, asset_bills: list[Bill], repair_bills: list[Bill], client: str
) -> Paper:
    bill = one(asset_bills + repair_bills, number=document.subject)
    number, capital, gross = (
        int(bill.number),
        bill.account is not Account.REPAIRS,
        bill.amount - bill.expensed,
    )
    charges = {
        "Freight": gross * (number % 4) // 100 * (capital or number % 2),
        _EXTRAS[number % 2]: bill.expensed,
        "Commissioning" if capital else "Labor": gross * (number % 5) // 100,
        "Sales tax": gross * (number % 7 > 2) * 6 // 106,
    }
    rows = [(bill.description, _WORK[capital][number % 3], bill.amount - sum(charges.values()))]
    rows += [(name, "", amount) for name, amount in charges.items() if amount]
    return [
        To(client, "Bill to"),
        Fields({"Invoice": bill.number, "Due": bill.due_on}),
        Table(["Item", "Work", "Amount"], rows, total=["Amount"]),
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
    document: Document, asset_bills: list[Bill], repair_bills: list[Bill], client: str, names: Names
) -> Paper:
    bill = one(asset_bills + repair_bills, number=document.subject)
    begun, done = bill.dated, document.dated
    story = f"We began on site on {long_date(begun)}."
    if (done - begun).days > 9:
        story += (
            f" A trial on {long_date(last_business_day(done, (done - begun).days // 3))} failed, and we "
            "sent for parts."
        )
    return [
        To(client, "Customer"),
        Fields({"Invoice": bill.number, "Item": bill.description}),
        story,
        f"The item passed its tests on {long_date(done)}, and was then ready for use.",
        f"Our warranty runs to {long_date(plus_days(done, 365))}.",
        Signature(names.person(f"{bill.vendor}/technician"), "Field technician"),
    ]


def bill_of_sale(document: Document, assets: list[Asset], client: str, names: Names) -> Paper:
    asset = one(assets, number=document.subject)
    return [
        To(client, "Seller"),
        Fields({"Asset tag": asset.number, "Item": asset.description, "Price": asset.proceeds}),
        f"We bought this item as it stood, removed it, and wired {dollars(asset.proceeds)} on "
        f"{long_date(document.dated)}.",
        Signature(names.person("surplus buyer"), "for the buyer"),
    ]
