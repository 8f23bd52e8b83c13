"""Schemes in a manufacturer's stock and production."""

from tieout.company.field.catalogue.kind import MAKER, Kind
from tieout.company.field.chart import Account

INFLATED_COUNTS = Kind(
    name="inflated_counts",
    cycle="inventory",
    industries=MAKER,
    diffuse=True,
    nature="management fraud",
    debit=Account.COUNT_ADJUSTMENTS,
    credit=Account.FINISHED,
    story="The stock listing has more than the counters found.",
    footprint="Listed quantities against book quantities, by tag.",
    settled_by="The count sheet, which has fewer than the listing.",
    look_alikes="Real gains on the count.",
)
INFLATED_STANDARDS = Kind(
    name="inflated_standards",
    cycle="inventory",
    industries=MAKER,
    diffuse=True,
    nature="management fraud",
    debit=Account.REVALUATION,
    credit=Account.FINISHED,
    story="Closing stock was revalued at more hours than the routings take.",
    footprint="Each part's revised standard hours against its old ones.",
    settled_by="The part's file, whose routing has fewer hours.",
    look_alikes="Parts whose routing gained an operation.",
)
METAL_STOLEN = Kind(
    name="metal_stolen",
    cycle="inventory",
    industries=MAKER,
    diffuse=True,
    nature="fraud",
    debit=Account.LOSSES,
    credit=Account.USAGE_VARIANCE,
    story="Metal was issued to jobs and never reached the machines.",
    footprint="Pounds issued to each job against its bill of material.",
    settled_by="The traveler, which weighs less in at the machine than left the stores.",
    look_alikes="Jobs that really used more.",
)
SCRAP_SKIMMED = Kind(
    name="scrap_skimmed",
    cycle="inventory",
    industries=MAKER,
    diffuse=True,
    nature="fraud",
    debit=Account.LOSSES,
    credit=Account.SCRAP_SALES,
    story="The scrap dealer paid for part of each load in cash, which the company never got.",
    footprint="Pounds of scrap sold against the pounds that production logged into the same bin.",
    settled_by="The dealer's ticket, which pays part of the weight in cash.",
    look_alikes="Loads docked for oil and dirt.",
)
OBSOLETE_STOCK = Kind(
    name="obsolete_stock",
    cycle="inventory",
    industries=MAKER,
    nature="error",
    debit=Account.REVALUATION,
    credit=Account.OBSOLESCENCE,
    story="Parts for a program that had ended were still carried at cost.",
    footprint="Parts with much stock, and no sales for months.",
    settled_by="The part's file, on which the customer cancels and owes nothing.",
    look_alikes="Stock that a customer is bound to take.",
)
DEAD_JOBS = Kind(
    name="dead_jobs",
    cycle="inventory",
    industries=MAKER,
    nature="error",
    debit=Account.USAGE_VARIANCE,
    credit=Account.IN_PROCESS,
    story="Jobs that had been scrapped were still in work in process.",
    footprint="The age of the jobs that were open at the year end.",
    settled_by="The traveler, which scraps the whole lot within the year.",
    look_alikes="Jobs on hold, with their pieces on the floor.",
)
