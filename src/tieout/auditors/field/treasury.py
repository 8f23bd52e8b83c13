"""Analytics on fixed assets, manual entries and the owner's dealings."""

import re
from collections.abc import Iterator

import pandas as pd

from .books import Books
from .cohorts import Flow, Probe, log
from .suspects import LOSSES, Suspect, Theory, groups

BY_MANAGEMENT = "Fraud by management"
_MONTHS_LEFT = "Months of life left at the start of the year, as reviewed"


def flows(books: Books) -> Iterator[Flow]:
    assets = books["fixed_assets"].rename(columns={"Depreciation this year": "Charge"})
    assets["Left"], last_year = (
        assets.Cost - assets["Accumulated at opening"],
        assets["Depreciation last year"],
    )
    steady = (
        (assets["Accumulated at opening"] > last_year)
        & (assets.Left > 2 * last_year + 0.005)
        & (last_year > 0)
    )
    rows = assets[steady].reset_index(drop=True)
    probe = Probe(
        Theory("Lives exceed those reviewed", "treasury", "asset_file", "6300", "1590", BY_MANAGEMENT),
        rows.Charge,
        lambda row, facts: row["Left"] * 12 / facts[_MONTHS_LEFT] - row["Charge"],
    )
    traits = ["Location", "Reviewed by", "Funding", "Class"]
    yield Flow(rows, "Asset", log(rows["Depreciation last year"] / rows.Charge), traits, [probe])


def suspects(books: Books) -> Iterator[Suspect]:
    vouchers = books["vouchers"].merge(books["vendors"][["Vendor", "Category"]], on="Vendor")
    vouchers = vouchers[books.in_year(vouchers.Entered)]
    additions = vouchers.merge(books["fixed_assets"][["Voucher", "Depreciation this year"]], on="Voucher")
    yield from groups(
        books,
        Theory("Upkeep was capitalized", "treasury", "vendor_invoice", "6140", "1500"),
        additions[additions.Category != "Equipment dealer"],
        "Vendor",
        lambda facts: bool(re.search("worn|service|repair", facts["Work"])),
        item="Voucher",
        offset=("1590", "6300", "Depreciation this year"),
    )
    president = books["employees"].set_index("Post").loc["President"]
    yield from groups(
        books,
        Theory(
            "The owner's bills were expensed", "treasury", "vendor_invoice", "3200", "6140", BY_MANAGEMENT
        ),
        vouchers[vouchers["Approved by"] == president["Name"]],
        "Vendor",
        lambda facts: facts["Job site"] == president["Address"],
        item="Voucher",
    )
    yield from _manual(books)


def _manual(books: Books) -> Iterator[Suspect]:
    entries, end = books["manual_entries"], f"{books.end:%Y-%m-%d}"
    entries = entries[books.in_year(entries.Date)]
    yield from groups(
        books,
        Theory(
            "The year's costs were deferred", "treasury", "journal_support", "6160", "1300", BY_MANAGEMENT
        ),
        entries[entries.Debit.str.startswith("1300")],
        "Party",
        lambda facts: facts.get("Supplied to", "9") <= end,
        item="Entry",
    )
    yield from groups(
        books,
        Theory("A loan was booked as income", "treasury", "deposit_detail", "7100", "2450", BY_MANAGEMENT),
        entries[entries.Credit.str.startswith("7100")],
        "Party",
        lambda facts: bool(re.search("note|loan|due", facts["Advice"])),
        item="Entry",
    )
    new = entries.groupby("Party").Date.transform("min") > books.start + pd.Timedelta(days=14)
    yield from groups(
        books,
        Theory("Direct debits went to an employee", "treasury", "payment_record", LOSSES, "6190", "Fraud"),
        entries[entries.Credit.str.startswith("1000") & new],
        "Party",
        lambda facts: facts["Name on that account"] != facts["Payee"],
        item="Entry",
    )
