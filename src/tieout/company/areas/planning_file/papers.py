"""What the binder holds for every area."""

from datetime import date

from tieout.company.dates import business_day, month_end
from tieout.company.documents import Document, Filing


def planning_documents(filing: Filing, audit_firm: str, books_closed_on: date) -> list[Document]:
    """The auditor's planning file."""
    dated = business_day(books_closed_on, 3)
    titles = {
        "engagement_summary": ("Engagement summary", "pdf"),
        "materiality_memo": ("Materiality memo", "pdf"),
        "risk_assessment": ("Risk assessment", "docx"),
        "audit_program": ("Audit program", "docx"),
        "accounting_policies": ("Accounting policies", "pdf"),
        "related_party_list": ("Related parties", "pdf"),
        "request_list": ("Client request list", "xlsx"),
    }
    return [
        filing.file(kind, "planning", title, audit_firm, dated, suffix=suffix)
        for kind, (title, suffix) in titles.items()
    ]


def ledger_documents(
    filing: Filing,
    client: str,
    prior_year_end: date,
    preliminary_date: date,
    books_closed_on: date,
    fieldwork_date: date,
) -> list[Document]:
    """The chart, the trial balances and the draft statements."""
    place, audited = "client/ledger", business_day(month_end(prior_year_end, 3))
    return [
        filing.file("chart_listing", place, "Chart of accounts", client, books_closed_on, suffix="csv"),
        filing.file(
            "final_trial_balance", place, "Trial balance", client, fieldwork_date, "v2", suffix="xlsx"
        ),
        filing.file(
            "preliminary_trial_balance", place, "Trial balance", client, preliminary_date, "v1", suffix="xlsx"
        ),
        filing.file("prior_trial_balance", place, "Prior year trial balance", client, audited, suffix="xlsx"),
        filing.file("draft_statements", place, "Draft financial statements", client, fieldwork_date),
        filing.file(
            "provided_index", "client", "Index of items provided", client, fieldwork_date, suffix="xlsx"
        ),
    ]
