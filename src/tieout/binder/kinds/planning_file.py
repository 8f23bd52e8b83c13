"""The auditor's planning file."""

from datetime import date

from tieout.binder.paper import Bullets, Fields, Heading, Number, Paper, Percent, Signature, Table
from tieout.company.areas.planning_file.records import RelatedParty
from tieout.company.cycles.payroll import Employee
from tieout.company.cycles.plant import AssetClass
from tieout.company.documents import Document
from tieout.company.industries import Sells, traits
from tieout.company.names import Names
from tieout.company.planning import EngagementTerms
from tieout.company.trade import Customer, LossRate
from tieout.english import dollars, long_date

# Area, the risk in it, its level, and the program's answer.
_AREAS = (
    (
        "Cash",
        "Items that cross year end overstate cash",
        "Low",
        "Confirm each account, re-perform its reconciliation, trace items both ways, and test transfers.",
    ),
    (
        "Receivables",
        "Balances do not exist or will not be collected",
        "High",
        "Confirm a selection, follow up non-replies, re-age the ledger, and recompute the allowance.",
    ),
    (
        "Revenue",
        "Sales are recorded early or at the wrong amount",
        "Significant",
        "Vouch a selection, test cutoff, review later credits, and recompute what is owed back to customers.",
    ),
    (
        "Payables",
        "Liabilities are left out",
        "Moderate",
        "Search later payments and unpaid invoices, and reconcile vendors' statements.",
    ),
    (
        "Debt",
        "A covenant is breached, or interest is understated",
        "Moderate",
        "Confirm each loan, recompute interest and covenants, and test classification.",
    ),
    (
        "Fixed assets",
        "Costs are wrongly capitalized or depreciated",
        "Moderate",
        "Vouch additions, scan repairs, and recompute disposals and depreciation.",
    ),
    (
        "Journal entries",
        "Management overrides controls",
        "Significant",
        "Prove the export complete, apply the risk criteria, and vouch the highest-risk entries.",
    ),
    (
        "Payroll",
        "Pay is unauthorized or not accrued",
        "Low",
        "Recompute a selection of paychecks and the year-end accrual.",
    ),
    (
        "Subsequent events",
        "Later events are not recognized or disclosed",
        "Moderate",
        "Read the later minutes, and agree each matter to outside evidence.",
    ),
)


def _areas(industry: str) -> list[tuple[str, str, str, str]]:
    return [area for area in _AREAS if traits(industry).buys_materials or area[0] != "Payables"]


def engagement_summary(
    engagement: EngagementTerms,
    employees: list[Employee],
    customers: list[Customer],
    officers: dict[str, str],
    main_bank: str,
    second_bank: str,
    books_closed_on: date,
    names: Names,
) -> Paper:
    heads = sum(employee.left_on is None for employee in employees)
    return [
        Fields(
            {
                "Client": engagement.client,
                "Year start": engagement.year_start,
                "Year end": engagement.year_end,
                "Books closed": books_closed_on,
                "Records run to": engagement.horizon,
                "Framework": "US GAAP; US auditing standards",
            }
        ),
        f"The company {traits(engagement.industry).business}. It is a privately held S corporation with "
        f"{heads} regular employees and {len(customers)} active customers. It banks with and borrows "
        f"from {main_bank} and {second_bank}. We audited the prior year, and our opinion was unmodified.",
        Table(["Post", "Name"], list(officers.items()), title="Contacts"),
        Signature(names.person("audit partner"), "Engagement partner"),
    ]


def materiality_memo(
    engagement: EngagementTerms, prior_revenue: int, materiality_rate: float, names: Names
) -> Paper:
    return [
        "The lenders and shareholders who use these statements follow revenue, which is steadier than "
        "income. We take last year's audited revenue as the benchmark, and round the results.",
        Fields(
            {
                "Benchmark": prior_revenue,
                "Rate": Percent(materiality_rate),
                "Materiality": engagement.materiality,
                "Performance materiality": engagement.performance_materiality,
                "Clearly trivial threshold": engagement.trivial_threshold,
            }
        ),
        "Each area concludes against performance materiality. A misstatement below the clearly trivial "
        "threshold is noted where it is found, and is neither proposed as an adjustment nor accumulated, "
        "though one in a sample still counts in its projection.",
        Signature(names.person("audit manager"), "Audit manager"),
    ]


def risk_assessment(industry: str) -> Paper:
    return [
        "The finance team is small, and its senior members can both prepare and approve entries. The loans "
        "carry financial covenants, and bonuses depend on income. We rely on no controls: all our work is "
        "substantive.",
        Table(["Area", "What could go wrong", "Risk"], [area[:3] for area in _areas(industry)]),
    ]


def audit_program(industry: str) -> Paper:
    yield Heading("Evidence")
    yield Bullets(
        [
            "Work from the client's final trial balance.",
            "Where a client's record and an outside party's disagree, the outside party's prevails.",
            "A client's own statement is no substitute for outside evidence that a procedure calls for.",
            "Each area reports what its own procedures find. Its test plan gives its dates, limits and "
            "selections.",
        ]
    )
    for area, _, _, answer in _areas(industry):
        yield Heading(area)
        yield answer


def _revenue_policy(sells: Sells, guarantee_days: int) -> str:
    return {
        "goods": (
            "Revenue is earned when control passes: when the carrier picks up goods sold FOB shipping "
            "point, and when it delivers goods sold FOB destination. Rebates are accrued on the "
            "fiscal year's invoices, before credit memos, and are paid after the year."
        ),
        "hours": (
            "Revenue is earned as approved hours are worked. A week's hours fall evenly on Monday to "
            "Friday, holidays included, and those worked and not yet invoiced are accrued as unbilled. A "
            "placement fee is earned on the start date, and is refunded in full if the hire leaves within "
            f"the guarantee period, normally {guarantee_days} days. Refunds that are still to be credited "
            "on fees of the year are accrued."
        ),
    }[sells]


def accounting_policies(
    industry: str,
    loss_rates: list[LossRate],
    asset_classes: list[AssetClass],
    capitalization_threshold: int,
    depreciation_convention: str,
    approval_limit: int,
    guarantee_days: int = 0,
) -> Paper:
    yield Heading("Revenue")
    yield _revenue_policy(traits(industry).sells, guarantee_days)
    yield Heading("Credit losses")
    yield (
        "Open invoices are aged by days past due under the terms agreed for each, and each bucket is "
        "reserved at its rate. Credits and unapplied cash are left out. Where a customer fails from "
        "conditions that existed at year end, its invoices are instead reserved in full, less the recovery "
        "expected."
    )
    yield Table(["Days past due", "Loss rate"], [(rate.bucket, Percent(rate.rate)) for rate in loss_rates])
    yield Heading("Related parties")
    yield (
        "These are the shareholders, directors and officers, their immediate families, and any business that "
        "one of them controls or holds a tenth or more of."
    )
    yield Heading("Property and equipment")
    months = {
        "full month": (
            "A full month is taken in the month in which an asset enters service, and none in the month of "
            "sale."
        ),
        "mid-month": (
            "Half a month is taken in the month in which an asset enters service, and half in the month of "
            "sale."
        ),
        "following month": (
            "Nothing is taken in the month in which an asset enters service, and a full month in the month "
            "of sale."
        ),
    }
    yield (
        f"A new asset that costs {dollars(capitalization_threshold)} or more is capitalized, with its "
        "freight, installation and labor. So is work of that cost which takes an asset beyond its capacity "
        "when new; it is depreciated by itself, over a full life. Other work, training, service plans and "
        "consumables are expensed as repairs when billed. Sales tax goes with what it is charged on. "
        "Depreciation is straight-line by the month, with no salvage value. "
        f"{months[depreciation_convention]}"
    )
    yield (
        "Only the President revises an asset's life. From the month after the decision, its carrying amount "
        "is spread evenly over the months through its last month of use."
    )
    rows = [
        (group.account.label, group.account.value, Number(group.life), ", ".join(group.holds))
        for group in asset_classes
    ]
    yield Table(["Class", "Account", "Life in years", "Includes"], rows)
    yield Heading("Debt")
    yield (
        "Issuance costs are amortized in equal monthly amounts over each loan's original term. Principal "
        "that falls due, or that a lender can demand, within twelve months of year end is current, as is the "
        "whole line of credit."
    )
    yield Heading("Payroll")
    yield (
        "A two-week period pays a twenty-sixth of the annual salary, prorated by the weekdays employed out "
        "of ten. Gross pay earned and unpaid at a month-end is accrued by weekdays, holidays included."
    )
    yield Heading("Journal entries")
    yield (
        f"A manual entry of {dollars(approval_limit)} or more needs the approval of the chief financial "
        "officer."
    )


def related_party_list(related_parties: list[RelatedParty], year_end: date) -> Paper:
    return [
        f"Management named these related parties for the year ending {long_date(year_end)}.",
        Table(["Party", "Relationship"], [(party.name, party.relationship) for party in related_parties]),
    ]


def _provided(documents: list[Document]) -> list[Document]:
    return sorted(
        (d for d in documents if d.origin == "client" and d.path.count("/") > 1), key=lambda d: d.path
    )


def request_list(documents: list[Document], fieldwork_date: date) -> Paper:
    asked = dict.fromkeys(
        (d.path.split("/")[1].replace("_", " ").capitalize(), d.title) for d in _provided(documents)
    )
    return [
        Table(
            ["Section", "Item", "Needed by"], [(*item, fieldwork_date) for item in asked], group_by="Section"
        )
    ]


def provided_index(documents: list[Document]) -> Paper:
    rows = [(d.path.removeprefix("client/"), d.title, d.dated) for d in _provided(documents)]
    return [Table(["File", "Item", "Dated"], rows)]
