"""A paper that uses every block, and a way to file it."""

from datetime import date, datetime, timedelta
from pathlib import PurePosixPath

from tieout.binder.draft import Draft
from tieout.binder.paper import (
    Bold,
    Bullets,
    Fields,
    Heading,
    InkStamp,
    Number,
    Percent,
    Signature,
    Table,
    To,
)
from tieout.binder.rendering import WRITERS
from tieout.binder.style import house_style
from tieout.company.documents import Document

BANK, CLIENT = "Harbor & Pine National Bank", "O'Neil Précision Works, Inc."
ADDRESSES = {BANK: ["410 Market Street", "Dayton, OH 45402"], CLIENT: ["9 Mill Road", "Akron, OH 44301"]}
YEAR_END = date(2025, 12, 31)
TERMS = (
    "Interest accrues at 5.25% a year on $1,250,000.50 from March 3, 2025, on a 360-day year. Any short- or "
    "long-term amount unpaid bears interest until paid, as do the Borrower's (or a guarantor's) costs."
)
MEMOS = [
    "Total Freight LLC",
    "=1+1",
    "",
    "Wire to Lakeshore Tool and Die Company for pre- and post- " * 3 + "work",
]


def activity(count):
    return [
        (
            f"Region {n * 3 // count}",
            YEAR_END - timedelta(n),
            f"{n:05}",
            MEMOS[n % 4],
            Number(n * 1000.25, 2),
            None if n % 5 == 1 else (-1) ** n * (n * 7919393 + 1),
        )
        for n in range(count)
    ]


def statement(count=6):
    return [
        To(CLIENT, "Account holder"),
        Fields({"Account": "0042", "Opened": YEAR_END, "Rate": Percent(0.05125, 3), "Balance": -123456789}),
        Table(
            ["Region", "Date", "Reference", "Memo", "Units", "Amount"],
            activity(count),
            title="Activity",
            total=["Units", "Amount"],
            group_by="Region",
        ),
        Table(["Fee", "Charged"], [], total=["Charged"]),
        Table(["Line", "Year"], [("Sales", 500), Bold(["Gross profit", 500]), ("Rent", -1)], total=["Year"]),
        Heading("Terms of the loan"),
        TERMS,
        Bullets(["First, pay on time.", "Second, tell us"]),
        Fields({"Balance": 1, "Entered": datetime(2026, 1, 3, 23, 5, 9), "Purpose": TERMS, "Unused": None}),
        Signature("Dana Whitlock", "Vice President"),
        InkStamp("Received", date(2026, 1, 5), "AP"),
    ]


def filed(folder, blocks, path="third_party/statement.pdf", seed=0, title="Account statement"):
    document = Document(path, "statement", "third_party", title, "", BANK, YEAR_END)
    file = folder / path
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = Draft(document, blocks, house_style(seed, BANK), ADDRESSES)
    file.write_bytes(WRITERS[PurePosixPath(path).suffix](draft))
    return file
