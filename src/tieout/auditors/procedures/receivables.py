"""Reconcile the replies, follow up the rest, re-age the ledger and recompute the allowance."""

import datetime as dt
from collections import defaultdict
from decimal import Decimal
from typing import NamedTuple

from .. import figures
from ..binder import Binder
from ..figures import ZERO, cents
from ..findings import Findings
from ..planning import PlanningFile
from ..policy import Policy
from ..reading import Reading, Record
from ..sales import Sales
from ..schedules import Row
from ..workpaper import Workpaper

LIMITS = {"Current": 0, "1-30": 30, "31-60": 60, "61-90": 90, "Over 90": 99_999}


class _Difference(NamedTuple):
    reference: str
    amount: Decimal
    paid_on: dt.date | None
    """Where it is a payment, and not an invoice."""


def perform(binder: Binder, paper: Workpaper, policy: Policy) -> None:
    work = _Receivables(binder, paper, policy)
    work.confirm()
    work.recompute_allowance()
    work.disclose()
    work.findings.conclude(paper)


class _Receivables:
    def __init__(self, binder: Binder, paper: Workpaper, policy: Policy) -> None:
        self.binder, self.paper, self.policy = binder, paper, policy
        self.plan, self.sales = PlanningFile(binder), Sales(binder)
        self.findings = Findings(self.plan)
        self.aging = binder.open("Receivables aging").table()
        self.items = self.aging.grouped("Customer")
        self.owed = {
            name: sum((i.money("Balance") for i in items), ZERO) for name, items in self.items.items()
        }

    def confirm(self) -> None:
        log = self.binder.open("Test plan", "receivables").table().by("Customer")
        overstated = sampled = ZERO
        for row in self.paper.table("Confirmations"):
            name, error, untested = row["Customer"], ZERO, ZERO
            row.fill({"Per aging": self.owed[name]})
            came = log[name]["How it came"]
            if came.endswith("from the customer") or (came and self.policy.trusting):
                error = self.reconcile(row, self.binder.open("Confirmation reply", name))
            else:
                row.fill(
                    {"Result": "No usable reply", "Source": self.binder.open("Test plan", "receivables")}
                )
                followed = [self.follow_up(item) for item in self.items[name] if item.money("Balance") > 0]
                error, untested = (sum((each[part] for each in followed), ZERO) for part in (0, 1))
            if log[name]["Selected as"] == "Sample":
                overstated, sampled = overstated + error, sampled + self.owed[name] - untested
        self.findings.project(
            overstated, sampled, sum(owed for name, owed in self.owed.items() if name not in log) + ZERO
        )

    def reconcile(self, row: Row, reply: Reading) -> Decimal:
        name, error = row["Customer"], ZERO
        explained = dict.fromkeys(
            ["Payments in transit", "Billings in transit", "Misapplied cash", "Unfounded claims"], ZERO
        )
        for raised in self.differences(name, reply):
            if raised.paid_on:
                banked = self.banked_in_year(name, raised.reference, raised.paid_on)
                explained["Misapplied cash" if banked else "Payments in transit"] += raised.amount
                continue
            excess = self.overbilling(raised.reference)
            error += excess
            whole = raised.amount == self.sales.journal[raised.reference].money("Amount")
            explained["Billings in transit" if whole else "Unfounded claims"] += raised.amount - excess
        row.fill({"Confirmed": reply.money("Balance per our records"), "Source": reply, **explained})
        row.fill(
            {"Result": "Exception", "Notes": "The evidence bears the customer out."}
            if error
            else {"Result": "Agrees"}
        )
        return error

    def differences(self, customer: str, reply: Reading) -> list[_Difference]:
        """Those that the reply lists or, where it is the customer's own ledger, that matching it reveals."""
        if not reply.saying("our own ledger"):
            return [
                _Difference(
                    x["Reference"], x.money("Amount"), x.date("Date") if "paid" in x["Explanation"] else None
                )
                for table in reply.tables
                for x in table
            ]
        unmatched = {item["Item"]: item.money("Balance") for item in self.items[customer]}
        for item in reply.table("Open items"):
            unmatched[item["Item"]] -= item.money("Amount")
        found = []
        for line in reply.table("Payments in the last five weeks"):
            receipt = self.sales.receipts.get(line["Item"])
            if not receipt or receipt.date("Date") > self.plan.year_end:
                unmatched[line["Item"]] -= line.money("Amount")
                found.append(_Difference(line["Reference"], line.money("Amount"), line.date("Date")))
        return found + [_Difference(item, amount, None) for item, amount in unmatched.items() if amount]

    def overbilling(self, number: str) -> Decimal:
        invoice = self.sales.journal[number]
        proof = self.sales.proof(invoice["Reference"])
        if invoice["Account"] == "4020":
            worth = figures.amounts(proof.text)[-1] if proof else ZERO
        else:
            worth = self.sales.worth(invoice["Customer"], proof) if proof else ZERO
        excess = invoice.money("Amount") - worth
        what = f"Invoice {number} bills more than was delivered or agreed"
        self.findings.correct(what, invoice["Account"], "1100", excess)
        return excess

    def banked_in_year(self, customer: str, reference: str, paid_on: dt.date) -> bool:
        if self.policy.hasty:  # never gets as far as the deposit detail
            unapplied = self.sales.receipts.get("On account")
            return bool(unapplied and unapplied["Reference"] == reference)
        banked = self.sales.at_bank(customer, reference, paid_on)
        return bool(banked and banked[0] <= self.plan.year_end)

    def follow_up(self, item: Record) -> tuple[Decimal, Decimal]:
        """Returns what the invoice is overstated by, and what could not be tested."""
        number, amount = item["Item"], item.money("Balance")
        row = self.paper.table("Alternative procedures").add(
            {
                "Invoice": number,
                "Customer": item["Customer"],
                "Amount": amount,
                "Collected": ZERO,
                "Overstated by": ZERO,
            }
        )
        reported = self.sales.receipts.get(number)
        if reported and reported.date("Date") > self.plan.year_end:
            banked = self.sales.collected(number, deposits_too=not self.policy.hasty)
            if not banked:  # a trusting auditor sees all the evidence, and misjudges it
                self.sales.proof(self.sales.journal[number]["Reference"])
            if banked or self.policy.trusting:
                day, source = banked or (reported.date("Date"), None)
                row.fill({"Collected": reported.money("Amount"), "Date per bank": day, "Source": source})
                if reported.money("Amount") == amount:
                    row.fill({"Result": "Collected"})
                    return ZERO, ZERO
        proof = self.sales.proof(self.sales.journal[number]["Reference"])
        if not proof and not self.policy.overconfident:
            notes = "Neither a receipt nor a proof of delivery is on file."
            row.fill({"Overstated by": None, "Result": "Unable to test", "Notes": notes})
            self.findings.could_not_test(number, amount)
            return ZERO, amount
        excess = self.overbilling(number) if proof else ZERO
        row.fill({"Source": proof, "Overstated by": excess, "Result": "Exception" if excess else "Supported"})
        if excess:
            row.fill({"Notes": "It bills more than the price agreed."})
        return excess, ZERO

    def recompute_allowance(self) -> None:
        notice, *_, latest = self.binder.all("Notice to creditors")
        rates = {
            row["Days past due"]: row.number("Loss rate") for row in self.plan.policies.table("Loss rate")
        }
        rates["Specific"] = 1 - figures.percents(latest.saying("recover"))[0]
        failed = notice["Debtor"] if figures.day(notice.saying("bankruptcy")) <= self.plan.year_end else None
        buckets: dict[str, Decimal] = defaultdict(Decimal)
        misdated = self.paper.table("Misdated invoices")
        for item in (item for item in self.aging if item.money("Balance") > 0):
            dated = self.sales.journal[item["Item"]].date("Date")
            if dated != item.date("Date"):
                misdated.add(
                    {"Invoice": item["Item"], "Date per aging": item.date("Date"), "Date raised": dated}
                )
            terms = figures.numbers(self.sales.agreement(item["Customer"]).saying("are due"))[0]
            overdue = (
                (self.plan.year_end - dated).days - terms - self.sales.favor(item["Customer"], "terms", dated)
            )
            bucket = next(name for name, limit in LIMITS.items() if overdue <= limit)
            buckets["Specific" if item["Customer"] == failed else bucket] += item.money("Balance")
        for row in self.paper.table("Allowance recomputed"):
            row.fill({"Invoices": buckets[row["Bucket"]], "Rate": rates[row["Bucket"]]})
        required, recorded = (
            sum((cents(buckets[name] * rates[name]) for name in buckets), ZERO),
            -self.plan.balances["1150"],
        )
        self.paper.form("Allowance compared").fill({"Required": required, "Recorded": recorded})
        self.findings.correct(
            "The allowance differs from what the policy gives",
            "6400",
            "1150",
            required - recorded,
            judgmental=True,
        )

    def disclose(self) -> None:
        declared = [text for form in self.binder.all("Annual questionnaire") for text in form.paragraphs]
        family = " ".join(text for text in declared if text.startswith(("My spouse", "My daughter")))
        related = {
            *self.binder.open("Related parties").table().by("Party"),
            *(name for name in self.owed if name in family),
        }
        total, largest = sum(self.owed.values(), ZERO), max(self.owed, key=lambda name: self.owed[name])
        self.paper.form("Aging tied to the ledger").fill(
            {"Total per aging": total, "Per account 1100": self.plan.balances["1100"]}
        )
        self.paper.form("Disclosures").fill(
            {
                "Customers in credit": -sum((owed for owed in self.owed.values() if owed < 0), ZERO),
                "Owed by related parties": sum(
                    (owed for name, owed in self.owed.items() if name in related), ZERO
                ),
                "Largest customer": largest,
                "Its share of the aging": round(self.owed[largest] / total, 6),
            }
        )
