"""Customers, credits, receipts and receivables."""

from tieout.binder.field.exports.export import Export, money
from tieout.company.field.records.selling import Credit, Customer, OpenInvoice, Rebate, Receipt
from tieout.company.field.year import Year


def customers(clientele: list[Customer]) -> Export:
    columns = {
        "Customer": "id", "Name": "name", "Segment": "segment", "Region": "region", "Bill to": "address",
        "Site": "site", "Since": "since", "Terms": "terms", "Discount %": "discount",
        "Salesperson": "salesperson", "Pays by": "method", "Bank account": "bank_account",
    }  # fmt: skip
    return Export("The customer master. Site is where goods go or work is done.", clientele, columns)


def credit_memos(booked_credits: list[Credit], year: Year) -> Export:
    return Export(
        "Credits to customers, and invoices written off.",
        (each for each in booked_credits if each.day >= year.start),
        {
            "Credit memo": "id", "Date": "day", "Customer": "customer", "Invoice": "invoice",
            "Reason": "reason", "Channel": "channel", "Keyed by": "keyed_by", "Approved by": "approved_by",
            "Amount": money("amount"),
        },
    )  # fmt: skip


def receipts(collections: list[Receipt], year: Year) -> Export:
    return Export(
        "Cash from customers, a row for each invoice that it was applied to.",
        (
            (each, invoice, amount)
            for each in collections
            if each.day >= year.start
            for invoice, amount in zip(each.invoices, each.amounts, strict=True)
        ),
        {
            "Receipt": lambda row: row[0].id,
            "Date": lambda row: row[0].day,
            "Customer": lambda row: row[0].customer,
            "Method": lambda row: row[0].method,
            "Payer's number": lambda row: row[0].number,
            "Posted by": lambda row: row[0].posted_by,
            "Invoice": lambda row: row[1],
            "Applied": money(lambda row: row[2]),
        },
    )


def receivables(agings: list[OpenInvoice]) -> Export:
    return Export(
        "The open invoices at the last year end and at this one, each with its allowance.",
        agings,
        {
            "As of": "as_of", "Invoice": "invoice", "Customer": "customer", "Invoice date": "day",
            "Balance": money("balance"), "Allowance": money("allowance"),
        },
    )  # fmt: skip


def rebates(rebate_schedule: list[Rebate]) -> Export:
    return Export(
        "Volume rebates: last year's, paid in this one, and this year's as accrued.",
        rebate_schedule,
        {
            "Customer": "customer", "Brought forward": money("brought_forward"), "Paid on": "paid_on",
            "Billings in the year": money("billings"), "Accrued": money("accrued"),
        },
    )  # fmt: skip
