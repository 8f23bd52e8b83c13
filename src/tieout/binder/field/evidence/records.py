"""The fact tables, read back as records."""

from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

import pyarrow as pa
import pyarrow.compute as pc

from tieout.binder.field.statement import Party
from tieout.company import facts
from tieout.company.field.books.covenants import Banking
from tieout.company.field.common.setting import Terms
from tieout.company.field.directory import Directory
from tieout.company.field.records import buying, making, people, placing, selling, treasury
from tieout.company.field.schemes import Excuse
from tieout.company.names import Addresses, Names

R = TypeVar("R")
_TABLES: dict[type, str] = {
    Terms: "engagement",
    Banking: "banking",
    Excuse: "excuses",
    buying.Claim: "expense_claims",
    buying.Payment: "payments",
    buying.Vendor: "vendors",
    buying.Voucher: "vouchers",
    making.Delivery: "deliveries",
    making.Haul: "hauls",
    making.Job: "jobs",
    making.Material: "metals",
    making.Part: "parts",
    making.Shipment: "shipments",
    making.Standard: "standards",
    making.Tag: "count_tags",
    people.Commission: "commissions",
    people.Employee: "employees",
    people.Raise: "raises",
    people.TimeCard: "time_cards",
    placing.Assignment: "assignments",
    placing.Placement: "placements",
    placing.Timesheet: "timesheets",
    selling.Credit: "credit_memos",
    selling.Customer: "customers",
    selling.Invoice: "invoices",
    selling.OpenInvoice: "agings",
    selling.Receipt: "receipts",
    treasury.Asset: "assets",
    treasury.Lease: "lease_schedule",
    treasury.ManualEntry: "manual_entries",
}


class Records:
    def __init__(self, table: Callable[[str], pa.Table]) -> None:
        self._table = table

    def where(self, record: type[R], **values: object) -> list[R]:
        rows = self._table(_TABLES[record])
        for name, value in values.items():
            rows = rows.filter(pc.equal(rows[name], value))
        return facts.records(rows, record)

    def one(self, record: type[R], reference: str) -> R:
        (found,) = self.where(record, id=reference)
        return found

    @cached_property
    def terms(self) -> Terms:
        return self.where(Terms)[0]

    @cached_property
    def client(self) -> Party:
        return Party(self.terms.client, self.terms.address)

    @cached_property
    def auditor(self) -> Party:
        return self.party(self.terms.audit_firm)

    @cached_property
    def bank(self) -> Party:
        banking = self.where(Banking)[0]
        return Party(banking.bank, banking.address)

    @cached_property
    def directory(self) -> Directory:
        seed = self.terms.seed
        return Directory(seed, Names(seed), Addresses(seed))

    def party(self, name: str) -> Party:
        """One that is in no master."""
        return Party(name, self.directory.address(name, local=True))

    def named(self, name: str) -> Party:
        """A vendor, a customer, the company or its bank, at the address that it has elsewhere."""
        known = [self.client, self.bank]
        known += [Party(name, each.address) for each in self.where(buying.Vendor, name=name)]
        known += [Party(name, each.address) for each in self.where(selling.Customer, name=name)]
        return next((party for party in known if party.name == name), None) or self.party(name)

    def customer(self, reference: str) -> tuple[selling.Customer, Party]:
        found = self.one(selling.Customer, reference)
        return found, Party(found.name, found.address)

    def vendor(self, reference: str) -> tuple[buying.Vendor, Party]:
        found = self.one(buying.Vendor, reference)
        return found, Party(found.name, found.address)
