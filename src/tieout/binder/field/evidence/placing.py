"""The papers of a staffing firm's orders, hours and placements."""

from datetime import timedelta

from tieout.binder.field.evidence.records import Records
from tieout.binder.field.statement import Statement
from tieout.binder.paper import Number, Signature
from tieout.company.field.records.placing import CLERICAL, Assignment, Placement, Timesheet

_DUTIES = {
    CLERICAL: "Data entry and scheduling, in the office only",
    "3632": "Load and tend machines on the shop floor",
    "8292": "Pick, pack and load on the warehouse floor",
    "4484": "Tend molding presses on the plant floor",
    "9014": "Clean the plant floor and empty its waste",
}


def job_order(records: Records, reference: str) -> Statement:
    assignment = records.one(Assignment, reference)
    customer, issuer = records.customer(assignment.customer)
    return Statement(
        title="Job order, accepted",
        issuer=issuer,
        to=records.client,
        dated=assignment.start - timedelta(4),
        facts={
            "Order": assignment.order_number,
            "Assignment": assignment.id,
            "Worker": assignment.worker_name,
            "Skill": assignment.skill,
            "Duties": _DUTIES[assignment.class_worked],
            "Site": customer.site,
            "Shift": assignment.shift,
            "Start": assignment.start,
            "Bill rate": assignment.bill_ordered,
            "Pay rate": "Set by the subcontractor" if assignment.supplier else assignment.pay_ordered,
            "Travel allowance, an hour": assignment.allowance_ordered,
        },
        text=[
            "The rates include any shift differential, and hold for the whole assignment. No amendment is on "
            "file."
        ],
        signed=Signature(customer.contact, f"Accepted by {assignment.recruiter}"),
    )


def timesheet(records: Records, reference: str) -> Statement:
    sheet = records.one(Timesheet, reference)
    assignment = records.one(Assignment, sheet.assignment)
    customer, party = records.customer(assignment.customer)
    return Statement(
        title="Weekly timesheet",
        issuer=records.client,
        to=party,
        dated=sheet.week_end,
        facts={
            "Timesheet": sheet.id,
            "Assignment": assignment.id,
            "Worker": assignment.worker_name,
            "Hours worked": Number(sheet.worked, 2),
            "Minimum call and cancellation (billed only)": Number(sheet.billed_only, 2),
            "Orientation and holiday (paid only)": Number(sheet.paid_only, 2),
            "Approved to bill": Number(sheet.worked + sheet.billed_only, 2),
            "Approved to pay": Number(sheet.worked + sheet.paid_only, 2),
        },
        signed=Signature(customer.contact, "For the customer"),
    )


def placement_letter(records: Records, reference: str) -> Statement:
    placement = records.one(Placement, reference)
    customer, issuer = records.customer(placement.customer)
    return Statement(
        title="Confirmation of hire",
        issuer=issuer,
        to=records.client,
        dated=placement.started_on,
        facts={
            "Candidate": placement.candidate,
            "Position": placement.position,
            "Offer accepted": placement.offer_on,
            "First day of work": placement.started_on,
            "Salary": placement.salary,
            "Fee": placement.fee,
        },
        text=["The fee is owed only if and when the candidate starts work."],
        signed=Signature(customer.contact, "Human resources"),
    )
