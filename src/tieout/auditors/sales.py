"""Following a sale to outside evidence: what was delivered, at what price, and when the bank had the cash."""

import datetime as dt
from decimal import Decimal
from functools import cached_property

from . import concessions, figures
from .binder import Binder
from .concessions import Concession
from .figures import ZERO, cents
from .reading import Reading, Record

PROOFS = {"BL": "Bill of lading", "TS": "Approved timesheet", "PL": "Placement confirmation"}


class Sales:
    def __init__(self, binder: Binder) -> None:
        self._binder = binder
        self.journal = binder.open("Sales journal").table().by("Invoice")
        self._granted: dict[str, list[Concession]] = {}

    def proof(self, reference: str) -> Reading | None:
        return self._binder.find(PROOFS[reference[:2]], reference)

    def agreement(self, customer: str) -> Reading:
        return self._binder.open("Agreement", customer)

    def concessions(self, customer: str) -> list[Concession]:
        if customer not in self._granted:
            clause = self.agreement(customer).saying("nobody else")
            empowered = [name for post, name in self._officers.items() if post.lower() in clause]
            letters = self._binder.open("Correspondence", customer)
            self._granted[customer] = concessions.granted(letters, empowered)
        return self._granted[customer]

    def favor(self, customer: str, favor: str, day: dt.date, units: Decimal = ZERO) -> Decimal:
        """The size of the concession in force, or 0."""
        fitting = (c for c in self.concessions(customer) if c.favor == favor and units >= c.least_units)
        return sum((concession.size for concession in fitting if concession.covers(day)), ZERO)

    @cached_property
    def _officers(self) -> dict[str, str]:
        return {row["Post"]: row["Name"] for row in self._binder.open("Engagement summary").table("Post")}

    def delivered(self, proof: Reading) -> list[Decimal]:
        """Units, or regular and overtime hours, less what the signer struck out."""
        line, struck = proof.table().rows[0], figures.numbers(proof.saying("fewer"))
        first, *rest = (
            line.number(name) for name in ("Quantity", "Regular hours", "Overtime hours") if name in line
        )
        return [first - sum(struck), *rest]

    def worth(self, customer: str, proof: Reading) -> Decimal:
        """What was delivered or approved, at the prices then in force."""
        terms, amendment = self.agreement(customer), self._binder.find("Price amendment", customer, ask=False)
        day = proof.date("Ordered" if "Ordered" in proof else "Week ending")
        if not (
            amendment and len(amendment.signers) == 2 and figures.day(amendment.saying("on or after")) <= day
        ):
            amendment = None
        cut = self.favor(customer, "price", day, self.delivered(proof)[0])
        if "Ordered" in proof:
            listed = self._binder.open("Price list").table().by("Item")[proof.table().rows[0]["Item"]]
            discount = (
                figures.percents(amendment.text)[0] if amendment else terms.number("Discount from list")
            )
            rates = [cents(listed.money("List price") * (1 - discount - cut))]
        else:
            job = (amendment or terms).table().by("Job order")[proof["Job order"]]
            regular = job.money("Regular rate") - cut
            rates = [
                regular,
                regular if self.favor(customer, "overtime", day) else job.money("Overtime rate"),
            ]
        return sum(
            (cents(rate * count) for rate, count in zip(rates, self.delivered(proof), strict=True)), Decimal()
        )

    @cached_property
    def receipts(self) -> dict[str, Record]:
        """The client's word on how each invoice was paid."""
        reports = self._binder.all("Cash receipts report")
        return {line["Applied to"]: line for report in reports for line in report.table()}

    def at_bank(
        self, customer: str, reference: str, about: dt.date, deposits_too: bool = True
    ) -> tuple[dt.date, Reading] | None:
        """When the bank credited a payment.

        An ACH is on the statement, and a check only in the deposit detail.
        """
        for month in dict.fromkeys(f"{about + dt.timedelta(days):%Y-%m}" for days in (0, 16)):
            if reference.startswith("ACH"):
                statement = self._binder.find("Bank statement", f"{self._operating} {month}")
                for line in statement.table("Activity") if statement else ():
                    if statement and line["Reference"] == reference:
                        return line.date("Date"), statement
            elif deposits_too and (detail := self._binder.find("Deposit detail", month)):
                for line in detail.table():
                    if (line["Drawer"], line["Check"]) == (customer, reference):
                        day = line.date("Credited")
                        return None if self._bounced(customer, reference, day) else (day, detail)
        return None

    def _bounced(self, customer: str, check: str, credited: dt.date) -> bool:
        months = dict.fromkeys(f"{credited + dt.timedelta(days):%Y-%m}" for days in (0, 6))
        statements = (
            self._binder.find("Bank statement", f"{self._operating} {month}", ask=False) for month in months
        )
        lines = (line for statement in statements if statement for line in statement.table("Activity"))
        return any(line["Reference"] == f"RET{check}" and customer in line["Description"] for line in lines)

    def collected(self, invoice: str, deposits_too: bool = True) -> tuple[dt.date, Reading] | None:
        receipt = self.receipts.get(invoice)
        return (
            self.at_bank(receipt["Customer"], receipt["Reference"], receipt.date("Date"), deposits_too)
            if receipt
            else None
        )

    @cached_property
    def _operating(self) -> str:
        return self._binder.open("Online banking download")["Account ending"]
