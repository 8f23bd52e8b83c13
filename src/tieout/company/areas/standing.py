"""The planning file and the client's standing records, which every area uses."""

from dataclasses import dataclass, replace
from datetime import date

from tieout.company.accounts import Account
from tieout.company.books import Balance
from tieout.company.dates import business_day, month_end, plus_days
from tieout.company.documents import Document, Filing
from tieout.company.entries import balances
from tieout.company.facts import fact
from tieout.company.journal import JournalEntry
from tieout.company.names import Names
from tieout.company.trade import Customer


@dataclass(frozen=True, slots=True)
class RelatedParty:
    name: str
    relationship: str


@fact
def related_parties(customers: list[Customer], officers: dict[str, str], names: Names) -> list[RelatedParty]:
    """The owners, and the businesses that they control."""
    owner, partner = officers["President"], names.person("shareholder")
    return [
        RelatedParty(owner, "President and majority shareholder"),
        RelatedParty(partner, "Director and minority shareholder"),
        RelatedParty(names.company("related", 0, "Holdings"), f"Controlled by {owner}"),
        *(
            RelatedParty(customer.name, f"Controlled by {partner}")
            for customer in customers
            if customer.related
        ),
    ]


def preliminary_date(year_end: date) -> date:
    """The day on which the client ran a first trial balance, before its close was done."""
    return business_day(plus_days(year_end, 1), 1)


def preliminary_balances(
    trial_balance: list[Balance], journal: list[JournalEntry], preliminary_date: date, year_end: date
) -> list[Balance]:
    """The superseded trial balance: it lacks what was keyed later."""
    later = (
        j.entry
        for j in journal
        if j.entry.status == "posted" and j.stamp.entered_at.date() > preliminary_date
    )
    unkeyed: dict[Account, int] = balances(later, year_end)
    return [replace(row, balance=row.balance - unkeyed[row.account]) for row in trial_balance]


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
        filing.file("final_trial_balance", place, "Trial balance", client, fieldwork_date, "v2", "xlsx"),
        filing.file(
            "preliminary_trial_balance", place, "Trial balance", client, preliminary_date, "v1", "xlsx"
        ),
        filing.file("prior_trial_balance", place, "Prior year trial balance", client, audited, suffix="xlsx"),
        filing.file("draft_statements", place, "Draft financial statements", client, fieldwork_date),
        filing.file(
            "provided_index", "client", "Index of items provided", client, fieldwork_date, suffix="xlsx"
        ),
    ]
