"""The ledger, the bank, and the schedules behind the balance sheet."""

from datetime import date
from itertools import accumulate

from tieout.binder.field.exports.export import Export, money
from tieout.company.field.books.ledger import Balance, BankLine, LedgerLine
from tieout.company.field.chart import Account
from tieout.company.field.records.treasury import Asset, Lease, ManualEntry, Prepaid
from tieout.company.field.year import Year
from tieout.company.money import Cents


def trial_balance(trial_balance: list[Balance]) -> Export:
    return Export(
        "Before any adjustment. Debits are positive. Last year is given for the income statement.",
        trial_balance,
        {
            "Account": "account",
            "Opening": money("opening"),
            "Closing": money("closing"),
            "Last year": money("last_year"),
        },
    )


def general_ledger(general_ledger: list[LedgerLine]) -> Export:
    return Export(
        "The year's entries. The systems post one batch a day from each of their ledgers.",
        general_ledger,
        {
            "Entry": "entry", "Date": "day", "Source": "source", "Account": "account",
            "Debit": money("debit"), "Credit": money("credit"), "Memo": "memo",
        },
    )  # fmt: skip


def income_by_month(
    monthly_income: dict[tuple[Account, date], Cents], prior_monthly_income: dict[tuple[Account, date], Cents]
) -> Export:
    return Export(
        "The income statement's accounts, by month, for last year and this. Debits are positive.",
        sorted((prior_monthly_income | monthly_income).items()),
        {
            "Account": lambda row: row[0][0],
            "Month": lambda row: row[0][1],
            "Amount": money(lambda row: row[1]),
        },
    )


def manual_entries(manual_journal: list[ManualEntry]) -> Export:
    return Export(
        "The entries that were made by hand.",
        manual_journal,
        {
            "Entry": "id", "Date": "day", "Debit": "debit", "Credit": "credit", "Amount": money("amount"),
            "Memo": "memo", "Party": "party", "Prepared by": "prepared_by", "Approved by": "approved_by",
        },
    )  # fmt: skip


def bank_statement(bank_lines: list[BankLine], bank_balances: dict[date, Cents], year: Year) -> Export:
    seen = [line for line in bank_lines if line.day <= year.horizon]
    running = list(accumulate((line.amount for line in seen), initial=bank_balances[year.prior_end]))
    return Export(
        "The one bank account, as the auditors downloaded it from the bank.",
        zip(seen, running[1:], strict=True),
        {
            "Date": lambda row: row[0].day,
            "Reference": lambda row: row[0].reference,
            "Description": lambda row: row[0].description,
            "Amount": money(lambda row: row[0].amount),
            "Balance": money(lambda row: row[1]),
        },
    )


def bank_reconciliation(bank_lines: list[BankLine], year: Year) -> Export:
    return Export(
        "What was in the books and not yet at the bank at the year end.",
        (line for line in bank_lines if line.booked_on <= year.end < line.day),
        {
            "Reference": "reference",
            "Booked": "booked_on",
            "Description": "description",
            "Amount": money("amount"),
        },
    )


def fixed_assets(booked_assets: list[Asset]) -> Export:
    return Export(
        "The register. Life is in months, as first estimated. Depreciation starts in the month after entry.",
        booked_assets,
        {
            "Asset": "id", "Description": "description", "Class": "category", "Location": "location",
            "Reviewed by": "reviewed_by", "Funding": "funding", "Serial": "serial", "Voucher": "voucher",
            "In service": "in_service", "Life": "months", "Cost": money("cost"),
            "Accumulated at opening": money("brought_forward"), "Depreciation last year": money("last_year"),
            "Depreciation this year": money("depreciation"),
        },
    )  # fmt: skip


def leases(lease_schedule: list[Lease]) -> Export:
    return Export(
        "Operating leases. Rent is paid monthly in advance, and rises 3% on each anniversary.",
        lease_schedule,
        {
            "Lease": "id", "Premises": "premises", "Landlord": "landlord", "Start": "start",
            "Months": "months", "First rent": money("rent"), "Discount rate": "discount_rate",
            "Opening asset": money("opening_asset"), "Opening liability": money("opening_liability"),
            "Cost in the year": money(lambda lease: lease.monthly_cost * 12),
            "Paid in the year": money(lambda lease: sum(lease.payments[:12])),
            "Accretion in the year": money(lambda lease: sum(lease.interest[:12])),
        },
    )  # fmt: skip


def prepaids(prepaid_contracts: list[Prepaid], year: Year) -> Export:
    return Export(
        "Contracts paid for twelve months ahead. Costs deferred by manual entry are in the same account.",
        prepaid_contracts,
        {
            "Vendor": "vendor", "Description": "description", "Account": "account", "Start": "start",
            "Amount": money("amount"), "Unexpired": money(lambda each: each.amount - each.used_by(year.end)),
        },
    )  # fmt: skip
