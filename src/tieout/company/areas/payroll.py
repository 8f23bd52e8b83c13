"""Payroll."""

from datetime import date

from tieout.company.documents import Document, Filing


def payroll_documents(filing: Filing, client: str, fieldwork_date: date) -> list[Document]:
    """The payroll system's records."""
    return [
        filing.file("employee_list", "client/payroll", "Employee list", client, fieldwork_date, suffix="xlsx")
    ]
