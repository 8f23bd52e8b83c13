"""Schemes in time, pay and commissions."""

from tieout.company.field.catalogue.kind import MAKER, STAFFER, Kind
from tieout.company.field.chart import Account

GHOST_EMPLOYEES = Kind(
    name="ghost_employees",
    cycle="payroll",
    nature="fraud",
    debit=Account.LOSSES,
    credit=Account.SALARIES,
    story="A supervisor drew the pay of people who did not exist.",
    footprint="Employees who are paid, and never badge in, take leave or take benefits.",
    settled_by="The personnel file, on which the pay goes to the supervisor's account.",
    look_alikes="Remote employees.",
    excuse="They work away from the office. Their supervisor signs for their time.",
)
PAID_AFTER_LEAVING = Kind(
    name="paid_after_leaving",
    cycle="payroll",
    nature="error",
    debit=Account.LOSSES,
    credit=Account.SALARIES,
    story="Employees were paid for months after they had resigned.",
    footprint="Employees whose badge stops while their pay goes on.",
    settled_by="The personnel file, which has the resignation.",
    look_alikes="Employees on paid leave.",
    excuse="I believe that they are on leave. Their supervisor would know.",
)
RAISES_ABOVE_APPROVAL = Kind(
    name="raises_above_approval",
    cycle="payroll",
    diffuse=True,
    nature="fraud",
    debit=Account.LOSSES,
    credit=Account.SALARIES,
    story="Raises were keyed at more than was approved.",
    footprint="The size of each raise, for its reason.",
    settled_by="The personnel file, which has a lower approved rate.",
    look_alikes="Larger raises that were approved.",
)
INFLATED_COMMISSIONS = Kind(
    name="inflated_commissions",
    cycle="payroll",
    diffuse=True,
    nature="fraud",
    debit=Account.LOSSES,
    credit=Account.COMMISSIONS,
    story="Commissions were paid at more than the agreed rates.",
    footprint="Each commission's rate against the usual one for its plan.",
    settled_by="The commission slip, which has a lower rate.",
    look_alikes="Higher rates that were agreed.",
)
PREMIUM_ON_DAYS = Kind(
    name="premium_on_days",
    cycle="payroll",
    industries=MAKER,
    diffuse=True,
    nature="error",
    debit=Account.LOSSES,
    credit=Account.PLANT_WAGES,
    story="The night premium was still paid to a crew that had moved to days.",
    footprint="Weeks with a night premium against the time at which work began.",
    settled_by="The personnel file or time card, on which the premium ended with the move.",
    look_alikes="Crews whose premium was protected when they moved.",
)
PADDED_HOURS = Kind(
    name="padded_hours",
    cycle="payroll",
    industries=MAKER,
    diffuse=True,
    nature="fraud",
    debit=Account.LOSSES,
    credit=Account.PLANT_WAGES,
    story="Plant workers were paid for hours that they did not work.",
    footprint="Hours paid against hours on the time clock.",
    settled_by="The time card, whose approved hours are fewer than those paid.",
    look_alikes="Approved training, call-in and missed punches.",
)
TEMP_HOURS_OVERPAID = Kind(
    name="temp_hours_overpaid",
    cycle="payroll",
    industries=STAFFER,
    diffuse=True,
    nature="fraud",
    debit=Account.LOSSES,
    credit=Account.TEMP_WAGES,
    story="Temporary workers were paid for more hours than were signed for.",
    footprint="Temporary workers' hours paid against the hours billed.",
    settled_by="The signed timesheet, whose payable hours are fewer than those paid.",
    look_alikes="Orientation and holiday hours that were approved.",
)
PAY_ABOVE_ORDER = Kind(
    name="pay_above_order",
    cycle="payroll",
    industries=STAFFER,
    diffuse=True,
    nature="fraud",
    debit=Account.LOSSES,
    credit=Account.TEMP_WAGES,
    story="Temporary workers were paid at a rate above their job orders.",
    footprint="The markup of bill rate over pay rate, after skill and the customer's discount, where it "
    "is low.",
    settled_by="The job order, which has a lower pay rate.",
    look_alikes="Higher pay that was agreed, to fill an order.",
)
COMP_MISCLASSED = Kind(
    name="comp_misclassed",
    cycle="payroll",
    industries=STAFFER,
    diffuse=True,
    nature="error",
    debit=Account.COMP,
    credit=Account.ACCRUED_COMP,
    story="Industrial work was classed as clerical, so workers' compensation is short.",
    footprint="How often assignments at industrial sites are classed as clerical.",
    settled_by="The job order, whose duties are on the floor.",
    look_alikes="Office work at an industrial site.",
)
UNEARNED_ALLOWANCES = Kind(
    name="unearned_allowances",
    cycle="payroll",
    industries=STAFFER,
    diffuse=True,
    nature="fraud",
    debit=Account.LOSSES,
    credit=Account.TRAVEL_ALLOWANCES,
    story="Travel allowances were paid on assignments that carried none.",
    footprint="How often assignments are paid a travel allowance.",
    settled_by="The job order, which grants no allowance.",
    look_alikes="Assignments far from home.",
)
