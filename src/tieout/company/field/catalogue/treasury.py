"""Schemes in cash, debt, fixed assets, equity and manual entries."""

from tieout.company.field.catalogue.kind import Kind
from tieout.company.field.chart import Account

LIVES_STRETCHED = Kind(
    name="lives_stretched",
    cycle="treasury",
    diffuse=True,
    nature="management fraud",
    debit=Account.DEPRECIATION,
    credit=Account.ACCUMULATED,
    story="Assets were depreciated over longer lives than their reviews gave them.",
    footprint="Each asset's depreciation against last year's.",
    settled_by="The asset's file, whose remaining life is shorter than the charge implies.",
    look_alikes="Assets whose review did lengthen their lives.",
)
REPAIRS_CAPITALIZED = Kind(
    name="repairs_capitalized",
    cycle="treasury",
    nature="error",
    debit=Account.REPAIRS,
    credit=Account.EQUIPMENT,
    story="Upkeep was booked as additions to fixed assets.",
    footprint="Additions from vendors who otherwise do repairs or support.",
    settled_by="The vendor's invoice or the asset's file, which describes upkeep.",
    look_alikes="Real improvements by such vendors.",
    excuse="They have done a number of improvement projects for us this year.",
)
FALSE_DEFERRALS = Kind(
    name="false_deferrals",
    cycle="treasury",
    nature="management fraud",
    debit=Account.MARKETING,
    credit=Account.PREPAID,
    story="The year's expenses were moved to prepaids by manual entries.",
    footprint="Manual entries that move expenses to the balance sheet.",
    settled_by="The entry's support or the vendor's invoice, whose work was done within the year.",
    look_alikes="Payments in advance for next year's events.",
    excuse="Those payments benefit next year, so we deferred them.",
)
LOAN_AS_INCOME = Kind(
    name="loan_as_income",
    cycle="treasury",
    nature="management fraud",
    debit=Account.OTHER_INCOME,
    credit=Account.OTHER_NOTES,
    story="Money that must be repaid was booked as other income.",
    footprint="Other income, by payer.",
    settled_by="The deposit's advice or the entry's support, which calls it repayable.",
    look_alikes="Incentives that were earned.",
)
FALSE_DEBITS = Kind(
    name="false_debits",
    cycle="treasury",
    nature="fraud",
    debit=Account.LOSSES,
    credit=Account.CHARGES,
    story="An accountant sent money to their own account, as a supplier's direct debits.",
    footprint="Direct debits booked by hand, to payees that are new in the year.",
    settled_by="The bank's record, which names the accountant as beneficiary.",
    look_alikes="New services that are paid by direct debit.",
)
OWNER_EXPENSES = Kind(
    name="owner_expenses",
    cycle="treasury",
    nature="management fraud",
    debit=Account.DISTRIBUTIONS,
    credit=Account.REPAIRS,
    story="Work on the President's home was booked as the company's expense.",
    footprint="Vendors whose bills only the President approves.",
    settled_by="The vendor's invoice, whose job site is the President's home.",
    look_alikes="Work on the company's premises that the President looked after.",
    excuse="The President has been looking after some work on the premises personally.",
)
