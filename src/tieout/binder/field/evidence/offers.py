"""The kinds of evidence, their prices, and where in the free binder their references are found."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from tieout.binder.field.evidence import buying, making, people, placing, selling, treasury
from tieout.binder.field.evidence.records import Records
from tieout.binder.field.statement import Statement
from tieout.company.draws import Draw
from tieout.company.field.chart import Account

_LOST = 0.02
"""How often a paper of a large routine flow cannot be found."""


class Source(NamedTuple):
    """A column of an export, whose values are valid references."""

    export: str
    column: str
    where: tuple[str, str] | None = None
    """Only in rows that have this value in this column."""

    def __str__(self) -> str:
        return f"{self.column} in {self.export}.csv" + (
            " where {} is {}".format(*self.where) if self.where else ""
        )


@dataclass(frozen=True)
class Offer:
    make: Callable[[Records, str], Statement | None]
    hours: float
    what: str
    sources: tuple[Source, ...]
    """With none, the one reference is `bank`."""
    gets_lost: bool = False
    own_kind: str = ""
    """Where it is a user's, and its references are those of the scheme's candidates."""

    @property
    def kind(self) -> str:
        return self.own_kind or self.make.__name__

    @property
    def where(self) -> str:
        """Its references, in words."""
        other = "the reference that its description gives" if self.own_kind else f"`{BANK}`"
        return ", or ".join(map(str, self.sources)) or other

    def statement(self, records: Records, reference: str) -> Statement | None:
        """None where nothing is on file, which has nothing to do with guilt."""
        lost = self.gets_lost and Draw(records.terms.seed, f"lost/{self.kind}/{reference}").chance(_LOST)
        return None if lost else self.make(records, reference)


_CUSTOMER, _VENDOR = (Source("customers", "Customer"),), (Source("vendors", "Vendor"),)
_EMPLOYEE, _INVOICE = (Source("employees", "Employee"),), (Source("sales", "Invoice"),)
_RECEIPT = (Source("receiving_log", "Receipt"),)
_SHARED = (
    Offer(
        selling.customer_claim,
        0.5,
        "The customer's claim behind a credit",
        (Source("credit_memos", "Credit memo"),),
    ),
    Offer(selling.confirmation, 2, "A customer's confirmation of its balance. Some never reply", _CUSTOMER),
    Offer(selling.credit_report, 1, "A credit bureau's report on a customer", _CUSTOMER),
    Offer(selling.customer_contract, 1, "A customer's master agreement", _CUSTOMER),
    Offer(
        treasury.deposit_detail,
        0.5,
        "The bank's detail of money received",
        (Source("receipts", "Receipt"), Source("manual_entries", "Entry", ("Debit", Account.CASH))),
    ),
    Offer(buying.vendor_invoice, 0.5, "A vendor's invoice", (Source("vouchers", "Voucher"),)),
    Offer(
        buying.purchase_order,
        0.5,
        "The company's order",
        (Source("vouchers", "Voucher", ("Ordered", "Yes")),),
    ),
    Offer(buying.vendor_file, 1, "The company's file on a vendor", _VENDOR),
    Offer(buying.vendor_statement, 2, "A vendor's statement at the year end", _VENDOR),
    Offer(
        treasury.payment_record,
        0.5,
        "The paid check, or the bank's record of a transfer",
        (Source("payments", "Payment"), Source("manual_entries", "Entry", ("Credit", Account.CASH))),
    ),
    Offer(
        buying.expense_receipt,
        0.5,
        "The receipt behind a claim",
        (Source("expense_claims", "Claim"),),
        gets_lost=True,
    ),
    Offer(people.personnel_file, 1, "The file on one of the staff", _EMPLOYEE),
    Offer(people.time_card, 0.5, "An approved time card", (Source("time_cards", "Card"),), gets_lost=True),
    Offer(people.commission_slip, 0.5, "The authorization of a commission", (Source("commissions", "Line"),)),
    Offer(treasury.asset_file, 1, "The file on a fixed asset", (Source("fixed_assets", "Asset"),)),
    Offer(
        treasury.journal_support,
        1,
        "What is attached to a manual entry",
        (Source("manual_entries", "Entry"),),
    ),
    Offer(treasury.lease_agreement, 1, "A lease", (Source("leases", "Lease"),)),
    Offer(treasury.bank_confirmation, 1, "The bank's confirmation of cash and loans", ()),
    Offer(treasury.inquiry, 1, "The Controller's answer about a party", (*_CUSTOMER, *_VENDOR, *_EMPLOYEE)),
)
_OWN = {
    "manufacturing": (
        Offer(making.customer_order, 0.5, "The customer's order behind an invoice", _INVOICE, gets_lost=True),
        Offer(making.delivery_receipt, 0.5, "The carrier's signed bill of lading", _INVOICE, gets_lost=True),
        Offer(making.supplier_quote, 0.5, "The accepted quote for a lot of metal", _RECEIPT),
        Offer(making.weight_ticket, 0.5, "The certified weight of a lot of metal", _RECEIPT, gets_lost=True),
        Offer(making.job_traveler, 0.5, "The shop's record of a job", (Source("jobs", "Job"),)),
        Offer(
            making.scrap_ticket,
            0.5,
            "The dealer's ticket for a bin of scrap",
            (Source("scrap_sales", "Bin"),),
        ),
        Offer(making.count_sheet, 0.5, "The counters' own tag", (Source("stock_listing", "Tag"),)),
        Offer(making.part_file, 1, "Engineering's file on a part", (Source("parts", "Part"),)),
    ),
    "staffing": (
        Offer(
            placing.job_order,
            0.5,
            "The customer's order for a worker",
            (Source("assignments", "Assignment"),),
        ),
        Offer(
            placing.timesheet, 0.5, "A signed timesheet", (Source("timesheets", "Timesheet"),), gets_lost=True
        ),
        Offer(
            placing.placement_letter, 0.5, "The customer's word of a hire", (Source("placements", "Invoice"),)
        ),
    ),
}
BANK = "bank"


def offers(industry: str) -> dict[str, Offer]:
    return {offer.kind: offer for offer in (*_OWN[industry], *_SHARED)}
