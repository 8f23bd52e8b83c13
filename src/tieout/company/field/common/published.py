"""The records as their documents tell them. Evidence is made from these tables, and the exports are not."""

from tieout.company.facts import fact
from tieout.company.field.cases import Edit, amended
from tieout.company.field.records.buying import Claim, Payment, Vendor, Voucher
from tieout.company.field.records.people import Commission, Employee, Raise, TimeCard
from tieout.company.field.records.selling import Credit, Customer, Invoice, Receipt
from tieout.company.field.records.treasury import Asset, ManualEntry


@fact
def employees(staff: list[Employee], truth: tuple[Edit, ...]) -> list[Employee]:
    """The company's own staff."""
    return amended(staff, truth)


@fact
def raises(booked_raises: list[Raise], truth: tuple[Edit, ...]) -> list[Raise]:
    """Changes of pay."""
    return amended(booked_raises, truth)


@fact
def time_cards(booked_cards: list[TimeCard], truth: tuple[Edit, ...]) -> list[TimeCard]:
    """Each week of each of the staff."""
    return amended(booked_cards, truth)


@fact
def commissions(booked_commissions: list[Commission], truth: tuple[Edit, ...]) -> list[Commission]:
    """By customer and month."""
    return amended(booked_commissions, truth)


@fact
def customers(clientele: list[Customer], truth: tuple[Edit, ...]) -> list[Customer]:
    """Who buys."""
    return amended(clientele, truth)


@fact
def invoices(booked_invoices: list[Invoice], truth: tuple[Edit, ...]) -> list[Invoice]:
    """What customers were billed."""
    return amended(booked_invoices, truth)


@fact
def credit_memos(booked_credits: list[Credit], truth: tuple[Edit, ...]) -> list[Credit]:
    """Credits and write-offs."""
    return amended(booked_credits, truth)


@fact
def receipts(collections: list[Receipt], truth: tuple[Edit, ...]) -> list[Receipt]:
    """What customers paid."""
    return amended(collections, truth)


@fact
def vendors(suppliers: list[Vendor], truth: tuple[Edit, ...]) -> list[Vendor]:
    """Who sells to the company."""
    return amended(suppliers, truth)


@fact
def vouchers(booked_vouchers: list[Voucher], truth: tuple[Edit, ...]) -> list[Voucher]:
    """Vendors' invoices."""
    return amended(booked_vouchers, truth)


@fact
def payments(payment_run: list[Payment], truth: tuple[Edit, ...]) -> list[Payment]:
    """What vendors were paid."""
    return amended(payment_run, truth)


@fact
def expense_claims(booked_claims: list[Claim], truth: tuple[Edit, ...]) -> list[Claim]:
    """Employees' expenses."""
    return amended(booked_claims, truth)


@fact
def assets(booked_assets: list[Asset], truth: tuple[Edit, ...]) -> list[Asset]:
    """The fixed asset register."""
    return amended(booked_assets, truth)


@fact
def manual_entries(manual_journal: list[ManualEntry], truth: tuple[Edit, ...]) -> list[ManualEntry]:
    """The entries that were made by hand."""
    return amended(manual_journal, truth)
