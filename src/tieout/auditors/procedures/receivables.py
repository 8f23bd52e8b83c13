"""Reconcile the replies, follow up the rest, re-age the ledger and recompute the allowance."""

from collections import defaultdict
from decimal import Decimal

from .. import figures
from ..binder import Binder
from ..figures import ZERO, cents
from ..findings import Findings
from ..planning import Plan
from ..policy import Policy
from ..reading import Reading, Record
from ..sales import Sales
from ..schedules import Row
from ..workpaper import Workpaper

LIMITS = {"Current": 0, "1-30": 30, "31-60": 60, "61-90": 90, "Over 90": 99_999}


def perform(binder: Binder, paper: Workpaper, policy: Policy) -> None:
    work = _Receivables(binder, paper, policy)
    work.confirm()
    work.recompute_allowance()
    work.disclose()
    work.findings.conclude(paper)


class _Receivables:
    def __init__(self, binder: Binder, paper: Workpaper, policy: Policy) -> None:
        self.binder, self.paper, self.policy = binder, paper, policy
        self.plan, self.sales = Plan(binder), Sales(binder)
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
                untested = sum(
                    (self.follow_up(item) for item in self.items[name] if item.money("Balance") > 0), ZERO
                )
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
        for raised in (line for table in reply.tables for line in table):
            reference, amount = raised["Reference"], raised.money("Amount")
            if "paid" in raised["Explanation"]:
                explained[
                    "Misapplied cash" if self.banked_in_year(name, raised) else "Payments in transit"
                ] += amount
                continue
            invoice = self.sales.journal[reference]
            proof = self.sales.proof(invoice["Reference"])
            excess = invoice.money("Amount") - (self.sales.worth(name, proof) if proof else 0)
            if excess:
                error += excess
                self.findings.correct(
                    f"Invoice {reference} bills more than was delivered or agreed",
                    invoice["Account"],
                    "1100",
                    excess,
                )
            else:
                explained[
                    "Unfounded claims" if "too high" in raised["Explanation"] else "Billings in transit"
                ] += amount
        row.fill({"Confirmed": reply.money("Balance per our records"), "Source": reply, **explained})
        row.fill(
            {"Result": "Exception", "Notes": "The evidence bears the customer out."}
            if error
            else {"Result": "Agrees"}
        )
        return error

    def banked_in_year(self, customer: str, payment: Record) -> bool:
        if self.policy.hasty:  # never gets as far as the deposit detail
            unapplied = self.sales.receipts.get("On account")
            return bool(unapplied and unapplied["Reference"] == payment["Reference"])
        banked = self.sales.at_bank(customer, payment["Reference"], payment.date("Date"))
        return bool(banked and banked[0] <= self.plan.year_end)

    def follow_up(self, item: Record) -> Decimal:
        """Returns what could not be tested."""
        number, amount = item["Item"], item.money("Balance")
        row = self.paper.table("Alternative procedures").add(
            {"Invoice": number, "Customer": item["Customer"], "Amount": amount}
        )
        banked, reported = (
            self.sales.collected(number, deposits_too=not self.policy.hasty),
            self.sales.receipts.get(number),
        )
        proof = None if banked else self.sales.proof(self.sales.journal[number]["Reference"])
        if banked:
            row.fill({"Date per bank": banked[0], "Source": banked[1], "Result": "Collected"})
        elif reported and self.policy.trusting:
            row.fill({"Date per bank": reported.date("Date"), "Result": "Collected"})
        elif proof or self.policy.overconfident:
            row.fill({"Source": proof, "Result": "Delivered"})
        else:
            row.fill(
                {"Result": "Unable to test", "Notes": "Neither a receipt nor a proof of delivery is on file."}
            )
            self.findings.could_not_test(number, amount)
            return amount
        return ZERO

    def recompute_allowance(self) -> None:
        notice = self.binder.open("Notice to creditors")
        rates = {
            row["Days past due"]: row.number("Loss rate") for row in self.plan.policies.table("Loss rate")
        }
        rates["Specific"] = 1 - figures.percents(notice.saying("recover"))[0]
        failed = notice["Debtor"] if figures.day(notice.saying("bankruptcy")) <= self.plan.year_end else None
        buckets: dict[str, Decimal] = defaultdict(Decimal)
        misdated = self.paper.table("Misdated invoices")
        for item in (item for item in self.aging if item.money("Balance") > 0):
            dated = self.sales.journal[item["Item"]].date("Date")
            if dated != item.date("Date"):
                misdated.add(
                    {"Invoice": item["Item"], "Date per aging": item.date("Date"), "Date raised": dated}
                )
            overdue = (self.plan.year_end - dated).days - figures.numbers(
                self.sales.agreement(item["Customer"]).saying("are due")
            )[0]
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
        related = self.binder.open("Related parties").table().by("Party")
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
