"""Schemes in billing, credits and receivables."""

from tieout.company.field.catalogue.kind import MAKER, STAFFER, Kind
from tieout.company.field.chart import Account

PRICE_ABOVE_ORDER = Kind(
    name="price_above_order",
    cycle="revenue",
    industries=MAKER,
    diffuse=True,
    nature="error",
    debit=Account.SALES,
    credit=Account.REFUNDS_DUE,
    story="Invoices were priced above the customers' orders.",
    footprint="Invoiced prices against the price list, after each customer's discount.",
    settled_by="The customer's order, which has a lower price than the invoice.",
    look_alikes="Orders at a higher price that the customer agreed to, and expedited orders.",
)
SHORT_SHIPPED = Kind(
    name="short_shipped",
    cycle="revenue",
    industries=MAKER,
    diffuse=True,
    nature="error",
    debit=Account.SALES,
    credit=Account.REFUNDS_DUE,
    story="Customers were billed for more pieces than they were sent.",
    footprint="The carrier's weight against the weight of the pieces billed.",
    settled_by="The delivery receipt, which counts fewer pieces than the invoice.",
    look_alikes="Full shipments in lighter packing.",
)
EARLY_CUTOFF = Kind(
    name="early_cutoff",
    cycle="revenue",
    industries=MAKER,
    nature="management fraud",
    debit=Account.SALES,
    credit=Account.RECEIVABLES,
    story="Goods that left in the new year were billed in the old one.",
    footprint="Days from invoice to delivery, for the last shipments of the year.",
    settled_by="The delivery receipt, on which the carrier picked up after the year end.",
    look_alikes="Goods that left in time, and were slow on the road.",
)
PARKED_GOODS = Kind(
    name="parked_goods",
    cycle="revenue",
    industries=MAKER,
    nature="management fraud",
    debit=Account.SALES,
    credit=Account.RECEIVABLES,
    story="Goods billed to a customer went to a warehouse, to be held for the company itself.",
    footprint="Where late shipments went, against each customer's usual address, and whether they were paid.",
    settled_by="The delivery receipt, which holds the goods to the shipper's order, or the customer's "
    "confirmation.",
    look_alikes="Goods sent to the customer's own warehouse agent.",
    excuse="They ran short of dock space and asked us to deliver to an outside warehouse.",
)
PADDED_BILLING = Kind(
    name="padded_billing",
    cycle="revenue",
    industries=STAFFER,
    diffuse=True,
    nature="error",
    debit=Account.SALES,
    credit=Account.REFUNDS_DUE,
    story="Customers were billed for more hours than they signed for.",
    footprint="Hours billed against hours paid, by timesheet.",
    settled_by="The signed timesheet, whose billable hours are fewer than those billed.",
    look_alikes="Minimum call-outs and cancellations that the customer signed for.",
)
RATE_ABOVE_ORDER = Kind(
    name="rate_above_order",
    cycle="revenue",
    industries=STAFFER,
    diffuse=True,
    nature="error",
    debit=Account.SALES,
    credit=Account.REFUNDS_DUE,
    story="Assignments were billed at a rate above their job orders.",
    footprint="The markup of bill rate over pay rate, after skill and the customer's discount, where it "
    "is high.",
    settled_by="The job order, which has a lower bill rate.",
    look_alikes="Assignments at a higher rate that the customer agreed to.",
)
EARLY_PLACEMENTS = Kind(
    name="early_placements",
    cycle="revenue",
    industries=STAFFER,
    nature="management fraud",
    debit=Account.PLACEMENT_FEES,
    credit=Account.RECEIVABLES,
    story="Placement fees were billed in the year for candidates who started after it.",
    footprint="Days from offer to invoice, for the last placements of the year, and whether they were paid.",
    settled_by="The customer's letter, which has a start date after the year end.",
    look_alikes="Candidates who started at once.",
)
CREDITS_ABOVE_CLAIMS = Kind(
    name="credits_above_claims",
    cycle="revenue",
    diffuse=True,
    nature="fraud",
    debit=Account.LOSSES,
    credit=Account.CREDITS,
    story="Customers were credited with more than they had claimed.",
    footprint="Each credit memo as a share of its invoice, for its reason.",
    settled_by="The customer's claim, which is for less than the credit.",
    look_alikes="Larger claims that were rightly granted.",
)
STOLEN_RECEIPTS = Kind(
    name="stolen_receipts",
    cycle="revenue",
    nature="fraud",
    debit=Account.LOSSES,
    credit=Account.BAD_DEBTS,
    story="Customers' checks were stolen, and the invoices written off.",
    footprint="Invoices written off in full, for customers who go on paying, by who keyed the credit.",
    settled_by="The customer's letter, which shows its check and the account that took it.",
    look_alikes="Invoices that the customer refused.",
)
LATE_CREDITS = Kind(
    name="late_credits",
    cycle="revenue",
    nature="error",
    debit=Account.CREDITS,
    credit=Account.CREDIT_RESERVE,
    story="Credits issued after the year were for faults known within it, and were not reserved.",
    footprint="Credits after the year end on the year's invoices, against the reserve.",
    settled_by="The customer's claim, whose cause is dated within the year.",
    look_alikes="Goodwill credits for something that happened after the year end.",
    excuse="Those credits were a commercial gesture, decided in the new year.",
)
FAILED_CUSTOMER = Kind(
    name="failed_customer",
    cycle="revenue",
    nature="error",
    debit=Account.BAD_DEBTS,
    credit=Account.ALLOWANCE,
    story="A customer failed before the year end, and its balance was reserved only at the usual rates.",
    footprint="Customers with a large old balance, who stopped both ordering and paying.",
    settled_by="The credit report or the confirmation, which shows a liquidation with nothing for trade "
    "creditors.",
    look_alikes="Sound customers whose payments were held up.",
    excuse="They are changing their payables system. We expect to be paid in full.",
)
UNACCRUED_REBATE = Kind(
    name="unaccrued_rebate",
    cycle="revenue",
    nature="error",
    debit=Account.REBATES,
    credit=Account.ACCRUED_REBATES,
    story="A customer's volume rebate was still in force, and was not accrued.",
    footprint="Customers who were paid a rebate for last year, and have none accrued for this one.",
    settled_by="The customer's contract, whose rebate covers the year.",
    look_alikes="Rebates that ended with last year.",
    excuse="As far as I know, that rebate was not renewed.",
)
