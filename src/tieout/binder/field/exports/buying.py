"""Vendors, vouchers, payments and expenses."""

from datetime import date

from tieout.binder.field.exports.export import Export, money
from tieout.company.field.records.buying import Claim, Payment, Vendor, Voucher
from tieout.company.field.records.people import Change
from tieout.company.field.year import Year


def vendors(suppliers: list[Vendor], vendor_changes: list[Change]) -> Export:
    accounts = {each.record: each.new for each in vendor_changes if each.field == "Bank account"}
    return Export(
        "The vendor master as it now stands.",
        suppliers,
        {
            "Vendor": "id", "Name": "name", "Category": "trade", "Address": "address", "Tax id": "tax_id",
            "Terms": "terms", "Paid by": "method",
            "Bank account": lambda vendor: accounts.get(vendor.id, vendor.bank_account),
            "Created on": "created_on", "Created by": "created_by",
        },
    )  # fmt: skip


def vouchers(booked_vouchers: list[Voucher], payment_run: list[Payment], year: Year) -> Export:
    paid = {voucher: payment for payment in payment_run for voucher in payment.vouchers}
    return Export(
        "Vendors' invoices, booked on the day of entry, with those that were unpaid when the year began. "
        "Ordered says whether there is a purchase order. For is the receipt or week that a voucher pays for.",
        (each for each in booked_vouchers if each.id not in paid or paid[each.id].day >= year.start),
        {
            "Voucher": "id", "Entered": "entered_on", "Vendor": "vendor", "Invoice number": "number",
            "Invoice date": "dated", "Account": "account", "Description": "description",
            "Quantity": "quantity", "Unit": "unit", "Unit price": money("price"), "Amount": money("amount"),
            "Ordered": lambda voucher: "Yes" if voucher.ordered else "No", "For": "source",
            "Department": "department", "Channel": "channel", "Keyed by": "keyed_by",
            "Approved by": "approved_by",
            "Payment": lambda voucher: paid[voucher.id].id if voucher.id in paid else "",
        },
    )  # fmt: skip


def payments(payment_run: list[Payment], year: Year) -> Export:
    return Export(
        "Payments to vendors.",
        (each for each in payment_run if each.day >= year.start),
        {
            "Payment": "id", "Date": "day", "Vendor": "vendor", "Method": "method",
            "Bank account": lambda payment: payment.bank_account if payment.method == "ACH" else "",
            "Amount": money("amount"),
        },
    )  # fmt: skip


def accrued_bills(accrued_vouchers: dict[date, list[Voucher]], year: Year) -> Export:
    return Export(
        "The vouchers entered after the year end that the client accrued in it.",
        accrued_vouchers[year.end],
        {"Voucher": "id", "Vendor": "vendor", "Account": "account", "Amount": money("amount")},
    )


def expense_claims(booked_claims: list[Claim], year: Year) -> Export:
    return Export(
        "Employees' expenses.",
        (each for each in booked_claims if each.day >= year.start),
        {
            "Claim": "id", "Date": "day", "Employee": "employee", "Category": "category",
            "Merchant": "merchant", "City": "city", "Purpose": "purpose", "Channel": "channel",
            "Approved by": "approved_by", "Keyed by": "keyed_by", "Amount": money("amount"),
            "Paid on": "paid_on",
        },
    )  # fmt: skip
