"""The planning file. Each public function is the PDF of its name, and its parameters name nodes."""

from tieout.binder.field.statement import Party, Statement
from tieout.binder.paper import Bullets, Heading, Percent, Signature, Table
from tieout.company.field import roster as posts
from tieout.company.field.books.covenants import Banking, Reported
from tieout.company.field.books.financing import BONUS_RATE, STATE_TAX_RATE, Bonus
from tieout.company.field.common import payroll
from tieout.company.field.common.receivables import LOSS_RATES
from tieout.company.field.common.setting import Terms
from tieout.company.field.directory import Directory
from tieout.company.field.records.making import SHOP_RATE
from tieout.company.field.records.people import NIGHT_PREMIUM
from tieout.company.field.records.treasury import Loan, PassedAdjustment
from tieout.company.field.roster import Roster
from tieout.english import dollars

_BUSINESS = {
    "manufacturing": "machines metal parts for equipment makers, at one leased plant in Illinois",
    "staffing": "supplies temporary workers from its Illinois branches, and finds permanent hires for a fee",
}
_POLICIES = {
    "manufacturing": [
        "Sales are FOB shipping point. They are revenue when the carrier picks them up for the customer, at "
        "the price on the customer's order. Orders are priced around the list, less the customer's discount.",
        f"Stock is at standard cost: metal, and routed hours at {dollars(SHOP_RATE)} for labor and overhead. "
        "A job waits as cut metal and is machined in one run as it is finished, so jobs in process are "
        "carried at their metal. Variances and inbound freight are expensed.",
        "All stock was counted at the year end, and priced at revised standards. Parts with no further use "
        "are written off. Scrap is revenue when it is sold.",
        f"Machinists are paid by the clock, with time and a half past forty hours, and {NIGHT_PREMIUM:.0%} "
        "more for nights.",
    ],
    "staffing": [
        "Hours are revenue in the week in which they are worked, at the rate on the customer's job order. "
        "Orders are priced around a standard markup on pay, which rises with skill, less the customer's "
        "discount.",
        "The firm directs subcontractors' workers and answers for them, so it reports their hours gross.",
        "A placement fee is revenue when the candidate starts work.",
        "Workers' compensation is owed on temporary workers' gross pay, at the rate for the work that they "
        "really do. The insurer audits the classes after each year.",
    ],
}


def planning_memo(
    engagement: Terms, passed_adjustments: list[PassedAdjustment], roster: Roster, directory: Directory
) -> Statement:
    firm, president = engagement.audit_firm, roster.one(posts.PRESIDENT).name
    passed = [(each.description, each.prior_income_overstated) for each in passed_adjustments]
    return Statement(
        title="Audit planning memorandum",
        issuer=Party(firm, directory.address(firm, local=True)),
        dated=engagement.horizon,
        facts={
            "Client": engagement.client,
            "Address": engagement.address,
            "Year ended": engagement.year_end,
            "Records run to": engagement.horizon,
            "Materiality": engagement.materiality,
            "Performance materiality": engagement.performance_materiality,
            "Clearly trivial": engagement.trivial_threshold,
        },
        text=[
            f"The company {_BUSINESS[engagement.industry]}. It is an S corporation. {president}, its "
            "President, owns it, and a board with two outside directors is charged with governance. "
            "Management is the President, the Chief Financial Officer and the Controller.",
            "The bank's covenants and management's bonus both turn on this year's income. We place no "
            "reliance on controls: duties overlap in a small office, and many entries have no second "
            "approval.",
            Heading("Already done, with no exception"),
            Bullets(
                [
                    "The opening balances, which we audited last year.",
                    "The exports agree with the trial balance, and are complete.",
                    "The methods and rates of the client's estimates, as its accounting policies give them.",
                    "What the client takes into the cost of stock, and how it classes rent and benefits. "
                    "Both are as in earlier years, and we have accepted them.",
                    "Minutes, lawyers' letters, related parties that the client disclosed, and going "
                    "concern.",
                ]
            ),
            Heading("Last year's passed adjustments"),
            "Neither was corrected. Each turned around in this year's books, so last year's overstatement is "
            "an understatement of this year's income, and closing equity is right. Neither is a finding "
            "again.",
            Table(
                ["Misstatement", "Last year's income overstated"],
                passed,
                total=["Last year's income overstated"],
            ),
        ],
    )


def accounting_policies(engagement: Terms, state_unemployment_rate: float, roster: Roster) -> Statement:
    rates = [(f"Up to {days} days" if days < 999 else "Older", Percent(rate, 1)) for days, rate in LOSS_RATES]
    shared = [
        "Customers' routine claims that are open at the year end are reserved. Rebates are accrued as sales "
        "are made.",
        "Bills for work done by the year end are accrued. So is the part of a week's pay and billing before "
        "it.",
        "New equipment and improvements are capitalized, and upkeep is expensed. Depreciation is "
        "straight-line. Lives are reviewed as each year begins, and what is left of the cost is spread over "
        "the reviewed life.",
        "Telephone, fuel and the like are paid by direct debit as they are used, and expensed then.",
        "Payments for a later year's services are prepaid. Incentives are income when they are earned.",
        "Premises are on operating leases under ASC 842. Leave lapses at the year end, so none is accrued.",
        f"The employer pays {payroll.SOCIAL_SECURITY:.1%} Social Security on a calendar year's first "
        f"{dollars(payroll.SOCIAL_SECURITY_BASE)}, {payroll.MEDICARE:.2%} Medicare, "
        f"{payroll.FEDERAL_UNEMPLOYMENT:.1%} federal unemployment tax on the first "
        f"{dollars(payroll.FEDERAL_BASE)}, and {state_unemployment_rate:.2%} to the state on the first "
        f"{dollars(payroll.STATE_BASE)}.",
        f"The company owes no federal income tax, and {STATE_TAX_RATE:.1%} of its income to Illinois.",
    ]
    return Statement(
        title="Accounting policies",
        issuer=Party(engagement.client, engagement.address),
        dated=engagement.year_start,
        facts={"Basis": "US GAAP"},
        text=[
            Bullets([*_POLICIES[engagement.industry], *shared]),
            "Credit losses are reserved by the age of each invoice, and in full where a customer cannot pay.",
            Table(["Age from the invoice's date", "Reserved"], rates),
        ],
        signed=Signature(roster.one(posts.CONTROLLER).name, posts.CONTROLLER),
    )


def credit_agreement(
    engagement: Terms, banking: Banking, borrowings: list[Loan], reported: Reported
) -> Statement:
    return Statement(
        title="Credit agreement: terms as amended",
        issuer=Party(banking.bank, banking.address),
        to=Party(engagement.client, engagement.address),
        dated=borrowings[0].signed_on,
        facts={
            "Term loan, monthly principal": borrowings[0].monthly_principal,
            "Term loan, rate": Percent(banking.term_rate),
            "Term loan, last payment": banking.term_matures_on,
            "Revolver, limit": banking.revolver_limit,
            "Revolver, rate": Percent(banking.revolver_rate),
            "Revolver, due": banking.revolver_matures_on,
            "Least EBITDA for this year": reported.least_ebitda,
            "Least net worth at this year end": reported.least_net_worth,
        },
        text=[
            "Both loans are secured by a first lien on all the borrower's receivables, stock and equipment, "
            "and guaranteed by its owner. There is no lockbox sweep, and no clause on adverse change.",
            "EBITDA is income before state income tax, interest and depreciation. Net worth is total equity. "
            "Both are measured under US GAAP, after correcting any misstatement.",
            "If either covenant is missed, the bank may call both loans at once. There is no period of cure.",
        ],
        signed=Signature(banking.officer, "Loan officer"),
    )


def bonus_plan(engagement: Terms, bonus: Bonus, roster: Roster) -> Statement:
    return Statement(
        title="Management bonus plan",
        issuer=Party(engagement.client, engagement.address),
        dated=engagement.year_start,
        facts={"Target": bonus.target, "Pool": Percent(BONUS_RATE, 0)},
        text=[
            "If income before this bonus and state tax reaches the target, the officers and department "
            "managers share that part of it. Below the target nothing is paid."
        ],
        signed=Signature(roster.one(posts.PRESIDENT).name, posts.PRESIDENT),
    )
