"""Roll the register forward, vouch additions, scan repairs, and recompute disposals and depreciation."""

import datetime as dt
import re
from collections import defaultdict
from decimal import Decimal

from .. import figures
from ..binder import Binder
from ..figures import ZERO, cents
from ..findings import Findings
from ..planning import PlanningFile
from ..policy import Policy
from ..workpaper import Workpaper

EXPENSED = re.compile("Training of|Service plan|Consumables")


def perform(binder: Binder, paper: Workpaper, policy: Policy) -> None:
    work = _Assets(binder, paper, policy)
    work.vouch_additions()
    work.scan_repairs()
    work.recompute_disposals()
    work.review_lives()
    work.roll_forward()
    work.consider_idle_assets()
    work.findings.conclude(paper)


class _Assets:
    def __init__(self, binder: Binder, paper: Workpaper, policy: Policy) -> None:
        self.binder, self.paper, self.policy = binder, paper, policy
        self.plan = PlanningFile(binder)
        self.findings = Findings(self.plan)
        self.register = binder.open("Fixed asset register").table().by("Asset")
        self.classes = self.plan.policies.table("Life in years").by("Account")
        convention = self.plan.policies.saying("straight-line")
        self.first_month = (
            Decimal("0.5") if "Half a month" in convention else Decimal("Nothing is taken" not in convention)
        )
        self.under_depreciated: dict[str, Decimal] = defaultdict(Decimal)

    def accumulated(
        self,
        account: str,
        cost: Decimal,
        in_service: dt.date,
        sold: dt.date | None = None,
        through: dt.date | None = None,
    ) -> Decimal:
        """By the policy: on the sale, or through a month, or at year end."""
        life = self.classes[account].number("Life in years") * 12
        months = _months(in_service, sold or through or self.plan.year_end) + (
            0 if sold else self.first_month
        )
        return cents(cost * min(life, max(ZERO, Decimal(months))) / life)

    def in_service(self, invoice: str) -> dt.date:
        return figures.day(self.binder.open("Completion certificate", invoice).saying("ready for use"))

    def is_asset(self, invoice: str) -> bool:
        certificate = self.binder.open("Completion certificate", invoice)
        if rating := certificate.saying("when new"):
            return certificate.table().rows[0].number("As left") > figures.numbers(rating)[0]
        return True

    def correct_depreciation(self, what: str, account: str, short: Decimal) -> bool:
        if abs(short) > Decimal("0.02"):
            self.findings.correct(what, "6500", "1590", short)
            self.under_depreciated[account] += short
        return abs(short) > Decimal("0.02")

    def vouch_additions(self) -> None:
        approved = self.binder.open("Capital approvals").table().by("Asset")
        for number, asset in self.register.items():
            if asset.date("Bought") < self.plan.year_start:
                continue
            account, recorded, what = (
                asset["Class"][:4],
                asset.money("Cost"),
                f"{number} is wrongly capitalized or depreciated",
            )
            row = self.paper.table("Additions vouched").add(
                {"Asset": number, "Recorded cost": recorded, "Approved": number in approved}
            )
            invoice = self.binder.find("Equipment invoice", asset["Invoice"])
            if not invoice:
                if self.policy.overconfident:
                    row.fill(
                        {
                            "Cost to capitalize": recorded,
                            "In service": asset.date("In service"),
                            "Result": "Agrees",
                        }
                    )
                else:
                    row.fill({"Result": "Unable to test", "Notes": "No invoice or certificate is on file."})
                    self.findings.could_not_test(number, recorded)
                continue
            lines = invoice.table()
            extras = sum((line.money("Amount") for line in lines if EXPENSED.match(line["Item"])), ZERO)
            (tax,) = figures.percents(lines.by("Item")["Sales tax"]["Work"])
            cost = lines.sum("Amount") - cents(extras * (1 + tax))
            if (
                cost < recorded
                and not self.policy.hasty
                and (more := self.binder.find("Installation invoice", asset["Invoice"]))
            ):
                cost += more.table().sum("Amount")
            cost *= self.is_asset(asset["Invoice"])
            certified = self.in_service(asset["Invoice"])
            day = asset.date("In service") if self.policy.trusting else certified
            self.findings.correct(what, "6120", account, recorded - cost)
            wrong = self.correct_depreciation(
                what, account, self.accumulated(account, cost, day) - asset.money("Depreciation")
            )
            row.fill({"Cost to capitalize": cost, "In service": day, "Source": invoice, "Result": "Agrees"})
            if wrong or cost != recorded:
                row.fill(
                    {
                        "Result": "Exception",
                        "Notes": "Its cost, life or start differs from the evidence and the policy.",
                    }
                )

    def scan_repairs(self) -> None:
        for row in self.paper.table("Repairs scanned"):
            number = row["Invoice"]
            invoice = self.binder.open("Equipment invoice", number)
            amount, item = invoice.table().sum("Amount"), invoice.table().rows[0]["Item"]
            row.fill(
                {
                    "Expensed": amount,
                    "To capitalize": amount * self.is_asset(number),
                    "Source": invoice,
                    "Result": "Agrees",
                }
            )
            if self.is_asset(number):
                account = next(
                    account for account, group in self.classes.items() if item in group["Includes"]
                )
                day, what = (
                    self.in_service(number),
                    f"Invoice {number} is for a new asset",
                )
                row.fill({"Result": "Exception", "Notes": f"{what}, and was expensed."})
                self.findings.correct(what, account, "6120", amount)
                self.correct_depreciation(what, account, self.accumulated(account, amount, day))

    def recompute_disposals(self) -> None:
        table = self.paper.table("Disposals recomputed")
        for sale in self.binder.all("Bill of sale"):
            number, price = sale["Asset tag"], sale.money("Price")
            asset = self.register[number]
            account, cost = asset["Class"][:4], asset.money("Cost")
            accumulated = self.accumulated(account, cost, asset.date("In service"), sale.dated)
            row = table.add(
                {
                    "Asset": number,
                    "Proceeds": price,
                    "Carrying amount": cost - accumulated,
                    "Source": sale,
                    "Result": "Agrees",
                }
            )
            if not asset["Sold"]:
                what = f"{number} was sold and is still on the register"
                row.fill({"Result": "Exception", "Notes": f"{what}."})
                self.correct_depreciation(
                    what,
                    account,
                    accumulated - asset.money("Opening accumulated") - asset.money("Depreciation"),
                )
                self.findings.correct(what, "1590", account, accumulated)
                self.findings.correct(what, "7200", account, cost - accumulated)
                self.findings.correct(what, "7300", "7200", price)

    def review_lives(self) -> None:
        for survey in self.binder.all("Condition survey"):
            number = survey["Asset tag"]
            asset, decision = self.register[number], self.binder.open("Capital approvals").saying(number)
            account, cost, start = asset["Class"][:4], asset.money("Cost"), asset.date("In service")
            accumulated = self.accumulated(account, cost, start)
            if "stays as it is" not in decision:
                decided, longer = figures.day(decision), re.search(r"(\d+) months longer", decision)
                left = _months(decided, figures.day(survey.saying("serve until"))) + int(
                    longer[1] if longer else 0
                )
                taken = self.accumulated(account, cost, start, through=decided)
                accumulated = taken + cents((cost - taken) * _months(decided, self.plan.year_end) / left)
            right, recorded = accumulated - asset.money("Opening accumulated"), asset.money("Depreciation")
            wrong = self.correct_depreciation(
                f"{number} is not on the life decided", account, right - recorded
            )
            row = self.paper.table("Lives reviewed").add(
                {"Asset": number, "Depreciation": right, "Recorded": recorded, "Result": "Agrees"}
            )
            if wrong:
                row.fill({"Result": "Exception", "Notes": decision})

    def roll_forward(self) -> None:
        depreciation = self.paper.table("Depreciation by class").by("Account")
        for row in self.paper.table("Cost by class"):
            account = row["Account"]
            held = [asset for asset in self.register.values() if asset["Class"].startswith(account)]
            sold, recorded = (
                [asset for asset in held if asset["Sold"]],
                sum((a.money("Depreciation") for a in held), ZERO),
            )
            row.fill(
                {
                    "Opening cost": sum(
                        (a.money("Cost") for a in held if a.date("Bought") < self.plan.year_start), ZERO
                    ),
                    "Additions": sum(
                        (a.money("Cost") for a in held if a.date("Bought") >= self.plan.year_start), ZERO
                    ),
                    "Disposals": sum((asset.money("Cost") for asset in sold), ZERO),
                    "Per ledger": self.plan.balances[account],
                }
            )
            depreciation[account].fill(
                {
                    "Opening accumulated": sum((asset.money("Opening accumulated") for asset in held), ZERO),
                    "Recorded": recorded,
                    "On disposals": sum(
                        (a.money("Opening accumulated") + a.money("Depreciation") for a in sold), ZERO
                    ),
                    "Recomputed": recorded + self.under_depreciated[account],
                }
            )

    def consider_idle_assets(self) -> None:
        for line in self.binder.open("Facilities memo").paragraphs:
            if "do not plan to use" in line:
                asset = self.register[line.split()[0]]
                self.paper.table("Assets idle for good").add(
                    {"Asset": asset["Asset"], "Carrying amount": asset.money("Carrying amount")}
                )


def _months(start: dt.date, end: dt.date) -> int:
    return (end.year - start.year) * 12 + end.month - start.month
