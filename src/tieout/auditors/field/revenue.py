"""Analytics on credits, write-offs, old balances and rebates."""

from collections.abc import Iterator

import pandas as pd

from .books import Books
from .cohorts import Flow, Probe, log
from .suspects import LOSSES, Suspect, Theory, groups
from .traits import by_calendar, by_fifth, lag

_NO_CLAIM = ("Allowance", "Written off")


def _invoices(books: Books) -> pd.DataFrame:
    """All that a credit may be against: the year's sales and fees, and what was owed as it began."""
    fees = [books["placements"].rename(columns={"Fee": "Amount"})] if books.has("placements") else []
    owed = books["receivables"].rename(columns={"Invoice date": "Date", "Balance": "Amount"})
    every = pd.concat([books["sales"], *fees, owed])
    return every.drop_duplicates("Invoice").set_index("Invoice")


def flows(books: Books) -> Iterator[Flow]:
    memos = books["credit_memos"]
    rows = memos[~memos.Reason.isin(_NO_CLAIM)].merge(books["customers"], on="Customer")
    invoices = _invoices(books)
    billed, dated = rows.Invoice.map(invoices.Amount), rows.Invoice.map(invoices.Date)
    theory = Theory("Credits exceed what was claimed", "revenue", "customer_claim", LOSSES, "4100", "Fraud")
    probe = Probe(
        theory, rows.Amount, lambda row, facts: row["Amount"] - facts["Amount claimed"], swells=True
    )
    traits = ["Channel", "Keyed by", "Approved by", "Salesperson", "Pays by", "Segment", "Region"]
    yield Flow(
        rows,
        "Credit memo",
        log(rows.Amount / billed),
        traits,
        [probe],
        "Date",
        ["Reason"],
        worked=by_calendar(rows.Date) | lag(dated, rows.Date, 9, 26) | by_fifth(billed),
    )


def suspects(books: Books) -> Iterator[Suspect]:
    memos, end = books["credit_memos"], f"{books.end:%Y-%m-%d}"
    yield from groups(
        books,
        Theory(
            "Invoices that were paid were written off", "revenue", "customer_claim", LOSSES, "6200", "Fraud"
        ),
        memos[(memos.Reason == "Written off") & books.in_year(memos.Date)],
        "Keyed by",
        lambda facts: facts["Amount claimed"] == 0,
        item="Credit memo",
    )
    yield from groups(
        books,
        Theory("Credits after the year were owed within it", "revenue", "customer_claim", "4100", "1120"),
        memos[(memos.Reason == "Allowance") & (memos.Date > books.end)],
        "Customer",
        lambda facts: facts["When"] <= end,
        item="Credit memo",
    )
    yield from _stalled(books)
    yield from _rebates(books)


def _stalled(books: Books) -> Iterator[Suspect]:
    owed, sales, receipts = books["receivables"], books["sales"], books["receipts"]
    owed = owed[owed["As of"] == books.end].assign(Amount=owed.Balance - owed.Allowance)
    ordering = sales.Customer[sales.Date > books.before_end(45)]
    paying = receipts.Customer[receipts.Date > books.end]
    yield from groups(
        books,
        Theory("A customer has failed, and is not reserved", "revenue", "credit_report", "6200", "1110"),
        owed[~owed.Customer.isin(ordering) & ~owed.Customer.isin(paying) & (owed.Amount > 0)],
        "Customer",
        lambda facts: facts["Status"] != "Trading",
        item="Invoice",
        reference="Customer",
    )


def _rebates(books: Books) -> Iterator[Suspect]:
    theory = Theory("A rebate in force is not accrued", "revenue", "customer_contract", "4110", "2150")
    rebates, end = books["rebates"], f"{books.end:%Y-%m-%d}"
    for _, row in rebates[rebates.Accrued == 0].iterrows():
        last_year, billings = row["Brought forward"], row["Billings in the year"]
        yield Suspect(
            theory,
            which=f"Customer {row.Customer}",
            items={row.Customer: last_year},
            references=[row.Customer],
            share=lambda _, facts, per_rate=billings / last_year: (  # type: ignore[misc]
                facts["Volume rebate"] * per_rate * (facts["Rebate runs through"] >= end)
            ),
            party=row.Customer,
        )
