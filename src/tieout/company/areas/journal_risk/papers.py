"""What the binder holds on manual entries."""

from datetime import date

from tieout.company.areas.journal_risk.answers import Support
from tieout.company.dates import business_day, plus_days
from tieout.company.documents import Document, Filing
from tieout.company.draws import Draw
from tieout.company.journal import JournalEntry


def journal_risk_documents(
    filing: Filing,
    client: str,
    audit_firm: str,
    voucher_support: list[Support],
    journal: list[JournalEntry],
    year_end: date,
    fieldwork_date: date,
    draw: Draw,
) -> list[Document]:
    """Vouchers, the outsiders' letters, the user list and the criteria."""
    found = [
        filing.file("user_list", "client/ledger", "User list", client, fieldwork_date, suffix="csv"),
        filing.file("access_log", "client/ledger", "Access changes", client, fieldwork_date),
        filing.file(
            "journal_test_plan", "planning", "Test plan", audit_firm, fieldwork_date, "journal entries"
        ),
    ]
    keyed = {j.entry_id: j.stamp.entered_at.date() for j in journal if j.entry.source == "Manual"}
    for s in voucher_support:
        found.append(
            filing.file(
                "journal_voucher", "client/vouchers", "Journal voucher", client, keyed[s.entry_id], s.voucher
            )
        )
        if s.letter_on_file:
            dated = business_day(plus_days(year_end, draw.integer(35, 55)))
            found.append(
                filing.file(
                    "supporting_letter", "third_party/letters", "Reply to inquiry", s.party, dated, s.voucher
                )
            )
    return found
