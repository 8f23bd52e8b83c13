"""Following a sale to outside evidence: what was delivered, at what price, and when the bank had the cash."""

import datetime as dt
from decimal import Decimal
from functools import cached_property

from .binder import Binder
from .figures import cents
from .reading import Reading, Record

PROOFS = {"BL": "Bill of lading", "TS": "Approved timesheet", "PL": "Placement confirmation"}


class Sales:
    def __init__(self, binder: Binder) -> None:
        self._binder = binder
        self.journal = binder.open("Sales journal").table().by("Invoice")

    def proof(self, reference: str) -> Reading | None:
        return self._binder.find(PROOFS[reference[:2]], reference)

    def agreement(self, customer: str) -> Reading:
        return self._binder.open("Agreement", customer)

    def quantity(self, line: Record) -> Decimal:
        """Units, or hours of both kinds."""
        return (
            line.number("Quantity")
            if "Quantity" in line
            else line.number("Regular hours") + line.number("Overtime hours")
        )

    def worth(self, customer: str, proof: Reading) -> Decimal:
        """What was delivered or approved, at the contract's prices."""
        agreement, line = self.agreement(customer), proof.table().rows[0]
        if "Quantity" in line:
            listed = self._binder.open("Price list").table().by("Item")[line["Item"]].money("List price")
            return cents(listed * (1 - agreement.number("Discount from list"))) * line.number("Quantity")
        rates = agreement.table().by("Job order")[proof["Job order"]]
        return sum(
            (
                cents(rates.money(f"{kind} rate") * line.number(f"{kind} hours"))
                for kind in ("Regular", "Overtime")
            ),
            Decimal(),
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
                        return line.date("Credited"), detail
        return None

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
