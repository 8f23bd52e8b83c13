"""What must hold of a staffing firm."""

from collections import Counter

from tieout.company.field.breach import Breach, unless
from tieout.company.field.records.people import Paycheck
from tieout.company.field.records.placing import Charge, Timesheet
from tieout.company.field.staffing.billing import Billing


def hours_are_paid_and_billed_once(
    booked_timesheets: list[Timesheet],
    billing: Billing,
    payroll_run: list[Paycheck],
    supplier_charges: list[Charge],
) -> list[Breach]:
    """Each timesheet is on one invoice, and on one paycheck or one subcontractor's bill."""
    sheets = Counter(sheet.id for sheet in booked_timesheets)
    paid = Counter(check.id for check in payroll_run if check.id in sheets)
    paid.update(charge.timesheet for charge in supplier_charges)
    weeks = Counter((check.employee, check.week_end) for check in payroll_run)
    return [
        *unless(
            Counter(charge.timesheet for charge in billing.charges) == sheets, "hours are billed wrongly"
        ),
        *unless(paid == sheets, "hours are paid wrongly"),
        *unless(max(weeks.values()) == 1, "a worker is in two places at once"),
    ]
