"""Tie out the listings, search for unrecorded liabilities, and reconcile vendors' statements."""

from decimal import Decimal

from ..binder import Binder
from ..figures import ZERO, cents
from ..findings import Findings
from ..planning import Plan
from ..policy import Policy
from ..reading import Reading, Record
from ..schedules import Row
from ..workpaper import Workpaper

LISTINGS = {"2000": "Payables aging", "2020": "Goods received not invoiced", "2100": "Accrued expenses"}


def perform(binder: Binder, paper: Workpaper, policy: Policy) -> None:
    work = _Payables(binder, paper, policy)
    work.tie_out()
    for number, (vendor, amount) in work.population().items():
        work.test(
            paper.table("Invoices searched").add({"Invoice": number, "Vendor": vendor, "Amount": amount})
        )
    work.reconcile_statements()
    work.findings.conclude(paper)


class _Payables:
    def __init__(self, binder: Binder, paper: Workpaper, policy: Policy) -> None:
        self.binder, self.paper, self.policy = binder, paper, policy
        self.plan, self.tests = Plan(binder), binder.open("Test plan", "payables")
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
        number, amount = row["Invoice"], row.money("Amount")
        invoice = self.binder.find("Vendor invoice", number)
        references = {number, (invoice and invoice.get("Order")) or number}
        listed = (x for listing in self.listings.values() for x in listing if x["Vendor"] == row["Vendor"])
        recorded = sum((x.money("Balance") for x in listed if references & set(x.cells.values())), ZERO)
        row.fill({"Recorded at year end": recorded})
        if not invoice:
            if self.policy.overconfident:
                row.fill({"Owed at year end": recorded, "Result": "Agrees"})
            else:
                row.fill({"Result": "Unable to test", "Notes": "The client did not provide the invoice."})
                self.findings.could_not_test(number, amount)
            return
        owed, accounts = (
            self.owed(row, invoice, amount),
            ("1200", "2020") if "Order" in invoice else (invoice.stamp("Coded")[6:10], "2100"),
        )
        row.fill({"Owed at year end": owed, "Result": "Agrees"})
        if owed != recorded:
            row.fill(
                {"Result": "Exception", "Notes": "The liability existed at year end, and was not recorded."}
            )
            self.findings.correct(f"Invoice {number} was owed and unrecorded", *accounts, owed - recorded)

    def owed(self, row: Row, invoice: Reading, amount: Decimal) -> Decimal:
        if "Order" not in invoice:
            first, last = invoice.date("Supplied from"), invoice.date("Supplied to")
            days = (last - first).days + 1
            row.fill({"Source": invoice})
            return cents(amount * min(days, max(0, (self.end - first).days + 1)) / days)
        freight = self.binder.open("Freight bill", invoice["Order"])
        on_delivery = "destination" in self.binder.open("Purchase order", invoice["Order"])["Terms"]
        day = freight.date("Delivered" if on_delivery else "Picked up")
        if self.policy.trusting and on_delivery:
            day = self.binder.open("Receiving log").table().by("Order")[invoice["Order"]].date("Received")
        row.fill({"Title passed": day, "Source": [invoice, freight]})
        return amount * (day <= self.end)

    def reconcile_statements(self) -> None:
        aging = self.listings["2000"].grouped("Vendor")
        paid = {(line["Vendor"], line["Invoice"]) for line in self.register if line.date("Date") <= self.end}
        for row in self.paper.table("Statements reconciled"):
            vendor = row["Vendor"]
            statement, ours = (
                self.binder.open("Vendor statement", vendor),
                {x["Invoice"]: x for x in aging.get(vendor, [])},
            )
            theirs = statement.table().by("Invoice")
            absent = [line for number, line in theirs.items() if number not in ours]
            row.fill(
                {
                    "Per statement": statement.table().sum("Amount"),
                    "Payments in transit": _total([x for x in absent if (vendor, x["Invoice"]) in paid]),
                    "Not yet on the aging": _total([x for x in absent if (vendor, x["Invoice"]) not in paid]),
                    "Per aging": sum((item.money("Balance") for item in ours.values()), ZERO),
                    "Source": statement,
                    "Result": "Agrees",
                }
            )
            for number in ours.keys() - theirs.keys():
                row.fill(
                    {
                        "Result": "Exception",
                        "Notes": f"The vendor has no invoice {number}, which repeats another.",
                    }
                )
                self.findings.correct(
                    f"Invoice {number} was booked twice", "2000", "1200", ours[number].money("Balance")
                )


def _total(lines: list[Record]) -> Decimal:
    return sum((line.money("Amount") for line in lines), ZERO)
