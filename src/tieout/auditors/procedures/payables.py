"""Tie out the listings, search for unrecorded liabilities, and reconcile vendors' statements."""

import datetime as dt
from decimal import Decimal

from ..binder import Binder
from ..figures import ZERO, cents
from ..findings import Findings
from ..planning import PlanningFile
from ..policy import Policy
from ..reading import Reading, Record
from ..schedules import Row
from ..workpaper import Workpaper

LISTINGS = {"2000": "Payables aging", "2020": "Goods received not invoiced", "2100": "Accrued expenses"}
ESTIMATE_TOLERANCE = Decimal("0.05")


def perform(binder: Binder, paper: Workpaper, policy: Policy) -> None:
    work = _Payables(binder, paper, policy)
    work.tie_out()
    for number, (vendor, amount) in work.population().items():
        work.test(
            paper.table("Invoices searched").add({"Invoice": number, "Vendor": vendor, "Amount": amount})
        )
    for row in paper.table("Statements reconciled"):
        work.reconcile(row)
    work.findings.conclude(paper)


class _Payables:
    def __init__(self, binder: Binder, paper: Workpaper, policy: Policy) -> None:
        self.binder, self.paper, self.policy = binder, paper, policy
        self.plan, self.tests = PlanningFile(binder), binder.open("Test plan", "payables")
        self.findings, self.end = Findings(self.plan), self.plan.year_end
        self.listings = {account: binder.open(title).table() for account, title in LISTINGS.items()}
        self.register = binder.open("Check register").table()

    def tie_out(self) -> None:
        for row in self.paper.table("Listings tied to the ledger"):
            account = row["Account"]
            row.fill(
                {
                    "Per listing": self.listings[account].sum("Balance"),
                    "Per ledger": -self.plan.balances[account],
                }
            )
        debits = self.paper.table("Vendors in debit")
        for vendor, items in self.listings["2000"].grouped("Vendor").items():
            if (balance := sum(item.money("Balance") for item in items)) < 0:
                debits.add({"Vendor": vendor, "Debit balance": -balance})

    def population(self) -> dict[str, tuple[str, Decimal]]:
        paid = [(line["Vendor"], line) for line in self.register if line.date("Date") > self.end]
        if not self.policy.hasty:
            paid += [
                (advice["Beneficiary"], line)
                for advice in self.binder.all("Wire advice")
                for line in advice.table()
            ]
        unpaid = self.binder.open("Unpaid invoices").table()
        paid += [
            (line["Vendor"], line)
            for line in unpaid
            if line.date("Dated") <= self.tests.date("Unpaid invoices dated by")
        ]
        return {
            x["Invoice"]: (vendor, x.money("Amount"))
            for vendor, x in paid
            if x.money("Amount") >= self.tests.money("Threshold")
        }

    def test(self, row: Row) -> None:
        number, vendor = row["Invoice"], row["Vendor"]
        invoice, booked = self.binder.find("Vendor invoice", number), self.listed("2000", vendor)
        recorded = _total([x for x in booked if x["Invoice"] == number], "Balance")
        if not invoice:
            row.fill({"Recorded at year end": recorded})
            if self.policy.overconfident:
                row.fill({"Owed at year end": recorded, "Result": "Agrees"})
            else:
                row.fill({"Result": "Unable to test", "Notes": "The client did not provide the invoice."})
                self.findings.could_not_test(number, row.money("Amount"))
            return
        if "Order" in invoice.table().columns:
            owed, orders = self.goods_owed(row, invoice), invoice.table().by("Order")
            recorded += _total([x for x in self.listed("2020", vendor) if x["Order"] in orders], "Balance")
            accounts, leeway = ("1200", "2020"), ZERO
        else:
            owed, first = self.service_owed(row, invoice), _period(invoice)[0]
            accruals = [x for x in self.listed("2100", vendor) if x.get("From") and x.date("From") == first]
            recorded += _total(accruals, "Balance")
            charged = self.binder.open("Vendor master").table().by("Vendor")[vendor]["Account charged"]
            accounts, leeway = (charged, "2100"), owed * ESTIMATE_TOLERANCE if accruals else ZERO
        row.fill({"Owed at year end": owed, "Recorded at year end": recorded, "Result": "Agrees"})
        if abs(owed - recorded) > leeway:
            wrong = "understated" if owed > recorded else "overstated"
            row.fill({"Result": "Exception", "Notes": f"The liability at year end is {wrong}."})
            self.findings.correct(
                f"The liability for invoice {number} is {wrong}", *accounts, owed - recorded
            )

    def listed(self, account: str, vendor: str) -> list[Record]:
        return [line for line in self.listings[account] if line["Vendor"] == vendor]

    def service_owed(self, row: Row, invoice: Reading) -> Decimal:
        first, last = _period(invoice)
        days = (last - first).days + 1
        row.fill({"Source": invoice})
        return cents(row.money("Amount") * min(days, max(0, (self.end - first).days + 1)) / days)

    def goods_owed(self, row: Row, invoice: Reading) -> Decimal:
        owed, passed = ZERO, {}
        for order, line in invoice.table().by("Order").items():
            freight = self.binder.open("Freight bill", order)
            on_delivery = "destination" in self.binder.open("Purchase order", order)["Terms"]
            day = freight.date("Delivered" if on_delivery else "Picked up")
            if self.policy.trusting and on_delivery:
                day = self.binder.open("Receiving log").table().by("Order")[order].date("Received")
            owed += line.money("Amount") if day <= self.end else ZERO
            passed[day] = freight
        row.fill({"Title passed": max(passed), "Source": [invoice, passed[max(passed)]]})
        return owed

    def reconcile(self, row: Row) -> None:
        vendor = row["Vendor"]
        statement = self.binder.open("Vendor statement", vendor)
        ours = {x["Invoice"]: x.money("Balance") for x in self.listed("2000", vendor)}
        theirs = {x["Number"]: x for x in statement.table() if x["Item"] == "Invoice"}
        paid = {x["Invoice"] for x in self.register if x["Vendor"] == vendor and x.date("Date") <= self.end}
        absent = [line for number, line in theirs.items() if number not in ours]
        errors = {
            f"Invoice {number} was booked twice": balance
            for number, balance in ours.items()
            if balance > 0 and number not in theirs
        }
        uncredited = ZERO
        for note in (note for note in self.binder.all("Return to vendor") if note["Vendor"] == vendor):
            number, amount = note["Return"], note.table().sum("Amount")
            gone = self.binder.open("Freight bill", number).date("Picked up") <= self.end
            if gone and not any(note["Order"] in line["Item"] for line in statement.table()):
                uncredited += amount
            if gone != (number in ours):
                errors[f"Return {number} was booked in the wrong year"] = amount if gone else -amount
        row.fill(
            {
                "Per statement": statement.table().sum("Amount"),
                "Payments in transit": _total([x for x in absent if x["Number"] in paid], "Amount"),
                "Not yet on the aging": _total([x for x in absent if x["Number"] not in paid], "Amount"),
                "Returns not yet credited": uncredited,
                "Per aging": sum(ours.values(), ZERO),
                "Source": statement,
                "Result": "Exception" if errors else "Agrees",
                "Notes": "; ".join(errors),
            }
        )
        for what, overstated in errors.items():
            self.findings.correct(what, "2000", "1200", overstated)


def _total(lines: list[Record], column: str) -> Decimal:
    return sum((line.money(column) for line in lines), ZERO)


def _period(invoice: Reading) -> tuple[dt.date, dt.date]:
    if "Supplied on" in invoice:
        return invoice.date("Supplied on"), invoice.date("Supplied on")
    return invoice.date("Supplied from"), invoice.date("Supplied to")
