"""What the binder holds on payroll."""

from datetime import date

from tieout.company.areas.payroll.answers import PersonnelFile
from tieout.company.dates import last_business_day
from tieout.company.documents import Document, Filing


def payroll_documents(
    filing: Filing, client: str, personnel_files: list[PersonnelFile], year_start: date, fieldwork_date: date
) -> list[Document]:
    """The payroll system's reports, and the signed papers of the employees tested."""
    place, signed = "client/payroll", "client/payroll/personnel"
    found = [
        filing.file("employee_list", place, "Employee list", client, fieldwork_date, suffix="xlsx"),
        filing.file("payroll_register", place, "Payroll register", client, fieldwork_date, suffix="csv"),
        filing.file("wage_accrual_schedule", place, "Accrued wages", client, fieldwork_date, suffix="xlsx"),
    ]
    for file in (file for file in personnel_files if file.on_file):
        offered = last_business_day(file.hired_on, 10)
        found.append(filing.file("offer_letter", signed, "Offer letter", client, offered, file.employee))
        if file.earlier_salary:
            raised = max(file.hired_on, last_business_day(year_start, 12))
            found.append(filing.file("salary_notice", signed, "Salary notice", client, raised, file.employee))
        if file.left_on:
            found.append(
                filing.file(
                    "separation_notice", signed, "Separation notice", client, file.left_on, file.employee
                )
            )
    return found
