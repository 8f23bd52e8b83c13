"""A staffing firm's assignments, timesheets and placements."""

from dataclasses import dataclass
from datetime import date

from tieout.company.money import Cents

CLERICAL = "8810"
COMP_RATES = {CLERICAL: 0.004, "3632": 0.052, "8292": 0.066, "4484": 0.058, "9014": 0.061}
"""Workers' compensation as a share of pay, by class."""
COMP_CLASSES = {
    CLERICAL: "Clerical office work",
    "3632": "Machine shop",
    "8292": "Warehouse",
    "4484": "Plastics molding",
    "9014": "Janitorial",
}


@dataclass(slots=True, kw_only=True)
class Assignment:
    id: str = ""
    worker: str
    worker_name: str
    supplier: str = ""
    """The subcontractor that employs the worker, if the firm does not."""
    customer: str
    skill: str
    start: date
    end: date
    """The last week's Sunday. It may lie past the last day simulated."""
    branch: str
    recruiter: str
    keyed_by: str
    order_channel: str
    shift: str
    site_class: str
    comp_class: str
    pay_rate: Cents
    bill_rate: Cents
    allowance: Cents
    """For travel, for each hour worked."""
    order_number: str
    pay_ordered: Cents
    """On the job order, as the fields below are."""
    bill_ordered: Cents
    allowance_ordered: Cents
    class_worked: str


@dataclass(slots=True, kw_only=True)
class Timesheet:
    id: str = ""
    assignment: str
    week_end: date
    source: str
    keyed_by: str
    batch: str
    paid: float
    billed: float
    worked: float
    """On the signed sheet, as the fields below are."""
    paid_only: float
    """Orientation and holidays, which the customer is not charged for."""
    billed_only: float
    """Minimum call-outs and cancellations, which the worker is not paid for."""


@dataclass(slots=True, kw_only=True)
class Charge:
    """A timesheet as it was billed."""

    timesheet: str
    invoice: str
    hours: float
    overtime: float
    """Those of the hours that are billed at time and a half."""
    rate: Cents
    amount: Cents


@dataclass(slots=True, kw_only=True)
class Placement:
    id: str = ""
    """Its invoice's number."""
    customer: str
    candidate: str
    position: str
    recruiter: str
    offer_on: date
    day: date
    salary: Cents
    fee: Cents
    withheld: bool = False
    started_on: date
    """On the customer's letter."""
