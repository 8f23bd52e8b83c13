"""Reconcile the sales journal, vouch the selection, test cutoff, and review what is owed back to
customers.
"""

import datetime as dt
from collections import defaultdict
from decimal import Decimal

from .. import figures
from ..binder import Binder
from ..figures import ZERO, cents
from ..findings import Findings
from ..planning import PlanningFile
from ..policy import Policy
from ..reading import Record
from ..sales import Sales
from ..schedules import Entry
from ..workpaper import Workpaper


def perform(binder: Binder, paper: Workpaper, policy: Policy) -> None:
    work = _Revenue(binder, paper, policy)
    work.reconcile()
    work.vouch()
    work.test_cutoff()
    work.review_later_credits()
    work.recompute_refunds()
    work.findings.conclude(paper)


class _Revenue:
    def __init__(self, binder: Binder, paper: Workpaper, policy: Policy) -> None:
        self.binder, self.paper, self.policy = binder, paper, policy
        self.plan, self.sales, self.tests = (
            PlanningFile(binder),
            Sales(binder),
            binder.open("Test plan", "revenue"),
        )
        self.findings, self.end = Findings(self.plan), self.plan.year_end
        self.makes = "4000" in self.plan.balances
        self.year = [invoice for invoice in self.sales.journal.values() if invoice.date("Date") <= self.end]
        self.total = sum((invoice.money("Amount") for invoice in self.year), ZERO)
        self.later_credits = [
            m for m in binder.open("Credit memo register").table() if m.date("Date") > self.end
        ]

    def reconcile(self) -> None:
        plan, accounts = self.plan, ("4000", "4010", "4020")
        manual = [
            x for x in plan.posted(plan.journal()) if x["Source"] == "Manual" and x["Account"] in accounts
        ]
        self.paper.form("Sales journal reconciled").fill(
            {
                "Invoices of the year": self.total,
                "Manual entries": sum((line.money("Credit") - line.money("Debit") for line in manual), ZERO),
                "Increase in unbilled": plan.balances.get("1120", ZERO)
                - plan.prior_balances.get("1120", ZERO),
                "Per trial balance": -sum((plan.balances.get(account, ZERO) for account in accounts), ZERO),
            }
        )
        quarters: dict[str, Decimal] = defaultdict(Decimal)
        for invoice in self.year:
            quarters[f"Q{(invoice.date('Date').month - plan.year_start.month) % 12 // 3 + 1}"] += (
                invoice.money("Amount")
            )
        for row in self.paper.table("Invoices by quarter"):
            row.fill({"Invoiced": quarters[row["Quarter"]]})

    def vouch(self) -> None:
        selected, overstated, sampled, unselected = self.tests.table().by("Invoice"), ZERO, ZERO, self.total
        for row in self.paper.table("Invoices vouched"):
            number, invoice = row["Invoice"], self.sales.journal[row["Invoice"]]
            recorded, proof, banked = (
                invoice.money("Amount"),
                self.sales.proof(invoice["Reference"]),
                self.sales.collected(number),
            )
            row.fill({"Recorded": recorded, "Date per bank": banked[0] if banked else None, "Source": proof})
            unselected -= recorded
            if not proof and not self.policy.overconfident:
                row.fill(
                    {"Result": "Unable to test", "Notes": "No proof of delivery or approval is on file."}
                )
                self.findings.could_not_test(number, recorded)
                continue
            audited = self.sales.worth(invoice["Customer"], proof) if proof else recorded
            row.fill(
                {
                    "Quantity proved": sum(self.sales.delivered(proof)) if proof else None,
                    "Audited": audited,
                }
            )
            row.fill(
                self.result(
                    f"Invoice {number} bills more than was delivered or agreed", invoice, recorded - audited
                )
            )
            if selected[number]["Selected as"] == "Sample":
                overstated, sampled = overstated + recorded - audited, sampled + recorded
        self.findings.project(overstated, sampled, unselected)

    def result(self, what: str, invoice: Record, excess: Decimal) -> dict[str, Entry]:
        self.findings.correct(what, invoice["Account"], "1100", excess)
        return {"Result": "Exception", "Notes": f"{what}."} if excess else {"Result": "Agrees"}

    def test_cutoff(self) -> None:
        first, last = self.tests.date("Cutoff from"), self.tests.date("Cutoff to")
        log = self.binder.open("Shipping log" if self.makes else "Timesheet log").table()
        scheduled = self.binder.open("Sales cutoff schedule").table().by("Reference")
        invoices = {invoice["Reference"]: invoice for invoice in self.sales.journal.values()}
        accrued = {} if self.makes else self.binder.open("Unbilled hours").table().by("Reference")
        for logged in log:
            reference = logged["Reference"]
            if not first <= logged.date("Shipped" if self.makes else "Week ending") <= last:
                continue
            if (not self.makes and logged["Job order"] not in self.tests.text) or (
                self.policy.hasty and reference not in scheduled
            ):
                continue
            invoice, proof = (
                invoices[reference],
                self.binder.open("Bill of lading" if self.makes else "Approved timesheet", reference),
            )
            recorded = invoice.money("Amount") * (invoice.date("Date") <= self.end)
            recorded += accrued[reference].money("Accrued") if reference in accrued else 0
            row = self.paper.table("Cutoff").add(
                {"Reference": reference, "Recorded in the year": recorded, "Source": proof}
            )
            if self.makes:
                on_delivery = "destination" in self.sales.agreement(invoice["Customer"])["Delivery terms"]
                on_delivery ^= bool(self.sales.favor(invoice["Customer"], "delivery", proof.date("Ordered")))
                day = (
                    (logged if self.policy.trusting else proof).date("Delivered")
                    if on_delivery
                    else proof.date("Picked up")
                )
                earned = invoice.money("Amount") if day <= self.end else ZERO
                row.fill({"Control passed": day})
            else:
                monday = proof.date("Week ending") - dt.timedelta(6)
                days = min(5, max(0, (self.end - monday).days + 1))
                earned = cents(self.sales.worth(invoice["Customer"], proof) * days / 5)
                hours = (
                    [logged.number("Regular hours"), logged.number("Overtime hours")]
                    if self.policy.trusting
                    else self.sales.delivered(proof)
                )
                row.fill({"Hours approved": sum(hours)})
            row.fill(
                {
                    "Earned in the year": earned,
                    **self.result(
                        f"{reference} was invoiced before it was earned", invoice, recorded - earned
                    ),
                }
            )

    def review_later_credits(self) -> None:
        memos = {memo["Credit memo"]: memo for memo in self.later_credits}
        table = self.paper.table("Later credit memos")
        for number, memo in memos.items():
            invoice = self.sales.journal[memo["Invoice"]]
            if invoice["Account"] != "4020":
                owed = -memo.money("Amount") * (invoice.date("Date") <= self.end)
                row = table.add(
                    {"Credit memo": number, "Invoice date": invoice.date("Date"), "Belongs to the year": owed}
                )
                row.fill(self.result(f"{number} cancels a sale of the year", invoice, owed))

    def rebates(self) -> dict[str, Decimal]:
        owed: dict[str, Decimal] = defaultdict(Decimal)
        for name in dict.fromkeys(invoice["Customer"] for invoice in self.year):
            billed = [(i.date("Date"), i.money("Amount")) for i in self.year if i["Customer"] == name]
            if clause := self.sales.agreement(name).saying("rebate"):
                owed[name] += _rebate(clause, sum((amount for _, amount in billed), ZERO))
            for extra in (c for c in self.sales.concessions(name) if c.favor == "rebate"):
                owed[name] += cents(extra.size * sum(amount for day, amount in billed if extra.covers(day)))
        return owed

    def refunds(self) -> dict[str, Decimal]:
        owed: dict[str, Decimal] = defaultdict(Decimal)
        memos = self.binder.open("Credit memo register").table()
        credited = {m["Invoice"] for m in memos if m.date("Date") <= self.end}
        standing = {invoice["Reference"] for invoice in self.year if invoice["Invoice"] not in credited}
        for hire in self.binder.open("Placement log").table():
            if hire["Left"] and hire["Reference"] in standing:
                name, started = hire["Customer"], hire.date("Started")
                days = figures.numbers(self.sales.agreement(name).saying("is refunded"))[0]
                if (hire.date("Left") - started).days <= days + self.sales.favor(name, "guarantee", started):
                    owed[name] += hire.money("Fee")
        return owed

    def recompute_refunds(self) -> None:
        owed = self.rebates() if self.makes else self.refunds()
        schedule = self.binder.open("Accrued rebates and refunds").table().by("Customer")
        table, accounts = (
            self.paper.table("Owed to customers"),
            ("4150", "2150") if self.makes else ("4100", "2155"),
        )
        for name, amount in owed.items():
            accrued = schedule[name].money("Accrued") if name in schedule else ZERO
            table.add({"Customer": name, "Owed": amount, "Accrued": accrued})
            self.findings.correct("Rebates or refunds are not accrued", *accounts, amount - accrued)


def _rebate(clause: str, sales: Decimal) -> Decimal:
    rates, threshold = figures.percents(clause), sum(figures.amounts(clause), ZERO)
    if "exceed" in clause:
        return cents(rates[0] * max(ZERO, sales - threshold))
    return cents(sales * rates[-1 if sales >= threshold else 0])
