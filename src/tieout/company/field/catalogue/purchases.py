"""Schemes in buying, payables and expenses."""

from tieout.company.field.catalogue.kind import MAKER, STAFFER, Kind
from tieout.company.field.chart import Account

LIGHT_DELIVERIES = Kind(
    name="light_deliveries",
    cycle="purchases",
    industries=MAKER,
    diffuse=True,
    nature="fraud",
    debit=Account.LOSSES,
    credit=Account.USAGE_VARIANCE,
    story="The company paid for more metal than arrived.",
    footprint="The carrier's gross weight against the pounds received and paid for.",
    settled_by="The weight ticket, whose net weight is below the pounds paid for.",
    look_alikes="Full deliveries in lighter packing.",
)
METAL_ABOVE_QUOTE = Kind(
    name="metal_above_quote",
    cycle="purchases",
    industries=MAKER,
    diffuse=True,
    nature="fraud",
    debit=Account.LOSSES,
    credit=Account.PRICE_VARIANCE,
    story="Metal was paid for at more than the supplier had quoted.",
    footprint="The price of each receipt against that of the same metal in the same month.",
    settled_by="The supplier's quote, which has a lower price.",
    look_alikes="Dearer lots that were quoted so, and rush orders.",
)
FREIGHT_OVERBILLED = Kind(
    name="freight_overbilled",
    cycle="purchases",
    industries=MAKER,
    diffuse=True,
    nature="error",
    debit=Account.LOSSES,
    credit=Account.FREIGHT,
    story="Carriers were paid more than the agreed charge for outbound loads.",
    footprint="Outbound freight charges against weight and zone.",
    settled_by="The delivery receipt, which has a lower agreed charge.",
    look_alikes="Loads that were booked at a higher charge.",
)
SUBCONTRACTOR_HOURS = Kind(
    name="subcontractor_hours",
    cycle="purchases",
    industries=STAFFER,
    diffuse=True,
    nature="fraud",
    debit=Account.LOSSES,
    credit=Account.SUBCONTRACTORS,
    story="Subcontractors were paid for more hours than the customers signed for.",
    footprint="Subcontractors' hours paid against the hours billed on.",
    settled_by="The signed timesheet, whose payable hours are fewer than those paid.",
    look_alikes="Orientation and holiday hours that were approved.",
)
SERVICES_ABOVE_ORDER = Kind(
    name="services_above_order",
    cycle="purchases",
    diffuse=True,
    nature="fraud",
    debit=Account.LOSSES,
    credit=Account.SUPPLIES,
    story="Supplies and services were paid for at more than the purchase orders allowed.",
    footprint="Each voucher's unit price against the same vendor's usual price for the same thing.",
    settled_by="The purchase order, which has a lower price.",
    look_alikes="Dearer orders that were agreed so.",
)
BILLED_TWICE = Kind(
    name="billed_twice",
    cycle="purchases",
    diffuse=True,
    nature="error",
    debit=Account.LOSSES,
    credit=Account.SUPPLIES,
    story="Vendors were paid a second time for the same job, on a new invoice.",
    footprint="Vouchers that repeat the amount of an earlier one from the same vendor.",
    settled_by="The two invoices, which have the same ticket and dates.",
    look_alikes="Repeat orders of the same thing.",
)
INFLATED_CLAIMS = Kind(
    name="inflated_claims",
    cycle="purchases",
    diffuse=True,
    nature="fraud",
    debit=Account.LOSSES,
    credit=Account.TRAVEL,
    story="Expenses were claimed at more than was spent.",
    footprint="Each expense claim against the usual amount for its category and city.",
    settled_by="The merchant's receipt, which is for less than the claim.",
    look_alikes="Dearer trips that cost what was claimed.",
)
SHELL_VENDOR = Kind(
    name="shell_vendor",
    cycle="purchases",
    nature="fraud",
    debit=Account.LOSSES,
    credit=Account.PROFESSIONAL,
    story="A manager approved invoices from a firm of their own, which did no work.",
    footprint="Vendors whose invoice numbers run without a gap, and who have one approver.",
    settled_by="The vendor's file or a payment, which leads to the approver's home or name.",
    look_alikes="Sole practitioners with one client.",
    excuse="It is a small firm that one of our managers has used for a while. I hear no complaints.",
)
DIVERTED_PAYMENTS = Kind(
    name="diverted_payments",
    cycle="purchases",
    nature="fraud",
    debit=Account.LOSSES,
    credit=Account.PAYABLES,
    story="A vendor's payments went to a clerk's account, so the vendor is still owed.",
    footprint="Vendors whose bank account was changed, and then changed back.",
    settled_by="The bank's record of a payment, or the vendor's statement.",
    look_alikes="Vendors who used another account of their own for a time.",
    excuse="They asked us to use another account for some weeks, and then to go back.",
)
UNACCRUED_SERVICES = Kind(
    name="unaccrued_services",
    cycle="purchases",
    nature="error",
    debit=Account.PROFESSIONAL,
    credit=Account.ACCRUED,
    story="Work done in the year was billed after it, and not accrued.",
    footprint="Large vouchers after the year end that are not among the accruals.",
    settled_by="The vendor's invoice, whose work is dated within the year.",
    look_alikes="Projects that began in the new year.",
    excuse="That project belongs to the new year's budget.",
)
