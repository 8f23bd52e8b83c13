"""What the binder holds on receivables."""

from dataclasses import replace
from datetime import date

from tieout.company.areas.receivables.answers import Confirmation
from tieout.company.areas.receivables.misstated import Misapplied
from tieout.company.cycles.collections import Receipt
from tieout.company.cycles.customers import Failure
from tieout.company.dates import business_day, last_business_day, plus_days
from tieout.company.documents import Document, Filing
from tieout.company.draws import Draw
from tieout.company.findings import Misstatement
from tieout.company.names import Names


def reported_receipts(
    receipts: list[Receipt],
    phantom_receipts: list[Receipt],
    misapplied_cash: list[Misapplied],
    early_deposits: list[Misstatement],
    year_start: date,
    year_end: date,
    horizon: date,
) -> list[Receipt]:
    """The client's report of cash received and applied."""
    credited = {wrong.receipt.number: wrong.credited_to for wrong in misapplied_cash}
    early, reported = {deposit.item for deposit in early_deposits}, []
    for r in (
        r for r in receipts + phantom_receipts if year_start <= r.received_on and r.cleared_on <= horizon
    ):
        if r.number in credited:
            r = replace(r, customer=credited[r.number], items=("On account",), amounts=(r.amount,))
        reported.append(replace(r, received_on=last_business_day(year_end)) if r.deposit in early else r)
    return sorted(reported, key=lambda receipt: (receipt.received_on, receipt.number))


def receivables_documents(
    filing: Filing,
    client: str,
    audit_firm: str,
    confirmations: list[Confirmation],
    customer_failure: Failure,
    names: Names,
    year_end: date,
    books_closed_on: date,
    fieldwork_date: date,
    draw: Draw,
) -> list[Document]:
    """The client's schedules, the replies, and a trustee's notice."""
    place, outside = "client/receivables", "third_party/customers"
    trustee = "{} & {} LLP".format(*names.stems("receivables")[:2])
    return [
        filing.file("receivables_aging", place, "Receivables aging", client, books_closed_on, suffix="xlsx"),
        filing.file(
            "allowance_schedule", place, "Allowance roll-forward", client, fieldwork_date, suffix="xlsx"
        ),
        filing.file("customer_master", place, "Customer master", client, fieldwork_date, suffix="csv"),
        filing.file(
            "receipts_report", place, "Cash receipts report", client, fieldwork_date, "year", suffix="csv"
        ),
        filing.file(
            "receipts_report",
            place,
            "Cash receipts report",
            client,
            fieldwork_date,
            "subsequent",
            suffix="xlsx",
        ),
        filing.file("confirmation_log", "planning", "Test plan", audit_firm, fieldwork_date, "receivables"),
        *(
            filing.file("failure_notice", outside, "Notice to creditors", trustee, day, day.isoformat())
            for day in (business_day(customer_failure.filed_on, later) for later in (2, 13))
        ),
        *(
            filing.file(
                "customer_reply",
                outside,
                "Confirmation reply",
                c.customer,
                business_day(plus_days(year_end, draw.integer(25, 50))),
                c.customer,
            )
            for c in confirmations
            if c.route != "no reply"
        ),
    ]


def interest_documents(
    filing: Filing, client: str, insiders: list[str], books_closed_on: date
) -> list[Document]:
    """Each insider's questionnaire."""
    dated = business_day(books_closed_on, 5)
    return [
        filing.file("interest_questionnaire", "client/board", "Annual questionnaire", client, dated, name)
        for name in insiders
    ]


def replies_received(receivables_documents: list[Document]) -> dict[str, date]:
    """When each customer's reply reached the auditor."""
    return {d.subject: business_day(d.dated, 2) for d in receivables_documents if d.kind == "customer_reply"}
