"""Every kind of misstatement in edition 1, with the area that owns it and what puts it right."""

from enum import StrEnum
from typing import Self

from tieout.company.accounts import Account

_PAID = (Account.OPERATING_CASH, Account.PAYABLES)
_BILLED = (Account.RECEIVABLES,)
_RESERVED = (Account.ALLOWANCE,)
_GOODS = (Account.RAW_MATERIALS, Account.RECEIVED_NOT_INVOICED)
_INVOICED = (Account.RAW_MATERIALS, Account.PAYABLES)
_ACCRUED = (Account.ACCRUED_EXPENSES,)
_CLAIMS = (Account.CLAIMS_RESERVE,)
_WORN = (Account.ACCUMULATED_DEPRECIATION,)
_PLANT = tuple(account for account in Account if account.startswith("15"))


class Area(StrEnum):
    """Its value is the name of its task."""

    CASH = "cash"
    RECEIVABLES = "receivables"
    PAYABLES = "payables"
    DEBT = "debt"
    FIXED_ASSETS = "fixed-assets"
    REVENUE = "revenue"
    JOURNAL_COMPLETENESS = "journal-completeness"
    JOURNAL_RISK = "journal-risk"
    SUBSEQUENT_EVENTS = "subsequent-events"
    PAYROLL = "payroll"

    @property
    def kinds(self) -> list["Kind"]:
        return [kind for kind in Kind if kind.area is self]


class Kind(StrEnum):
    """Its value is what the fact tables call it.

    A seed draws from an area's kinds in this order, so to add or move one changes every company.
    """

    area: Area
    correction: str
    accounts: tuple[Account, ...]
    """The balance sheet accounts that its rows of `corrections` may touch. Some kinds have no rows."""

    def __new__(cls, label: str, area: Area, correction: str, accounts: tuple[Account, ...] = ()) -> Self:
        kind = str.__new__(cls, label)
        kind._value_ = label
        kind.area, kind.correction, kind.accounts = area, correction, accounts
        return kind

    # fmt: off
    OMITTED_CHECK = "omitted check", Area.CASH, "Book the check in the year.", _PAID
    HELD_CHECK = "held check", Area.CASH, "Take the check out of the year.", _PAID
    TRANSPOSED_CHECK = "transposed check", Area.CASH, "Book the amount that the check was written for.", _PAID
    UNVOIDED_CHECK = "unvoided check", Area.CASH, "Void the stopped check in the year.", _PAID
    MISCLAIMED_CHECK = (
        "misclaimed check", Area.CASH, "Book the amount that the bank rightly paid, and drop the claim.",
        _PAID,
    )
    EARLY_DEPOSIT = (
        "early deposit", Area.CASH, "Take the deposit out of the year.",
        (Account.OPERATING_CASH, Account.RECEIVABLES),
    )
    KITED_TRANSFER = (
        "kited transfer", Area.CASH, "Take the receiving side out of the year.",
        (Account.OPERATING_CASH, Account.SAVINGS, Account.SUSPENSE),
    )
    UNBOOKED_FEE = "unbooked fee", Area.CASH, "Book the bank's charge.", (Account.OPERATING_CASH,)
    UNBOOKED_RETURN = (
        "unbooked return", Area.CASH, "Move the returned check from cash to other receivables.",
        (Account.OPERATING_CASH, Account.OTHER_RECEIVABLES),
    )
    UNSHOWN_PLEDGE = (
        "unshown pledge", Area.CASH, "Show the pledged cash as restricted.",
        (Account.RESERVE_CASH, Account.RESTRICTED_CASH),
    )

    FICTITIOUS_INVOICE = "fictitious invoice", Area.RECEIVABLES, "Reverse the invoice.", _BILLED
    OVERBILLED_INVOICE = (
        "overbilled invoice", Area.RECEIVABLES, "Reverse what is above the agreed price.",
        _BILLED,
    )
    MISAPPLIED_CASH = "misapplied cash", Area.RECEIVABLES, "Credit the customer who paid. No total changes."
    REDATED_INVOICES = (
        "redated invoices", Area.RECEIVABLES, "Age them by their true dates, and raise the allowance.",
        _RESERVED,
    )
    STRETCHED_TERMS = (
        "stretched terms", Area.RECEIVABLES, "Age by the agreed terms, and raise the allowance.",
        _RESERVED,
    )
    UNRESERVED_FAILURE = (
        "unreserved failure", Area.RECEIVABLES, "Reserve all but the expected recovery.",
        _RESERVED,
    )

    RECEIPT_BOOKED_LATE = "receipt booked late", Area.PAYABLES, "Book the goods in the year.", _GOODS
    GOODS_IN_TRANSIT = "goods in transit", Area.PAYABLES, "Book the goods, whose title had passed.", _GOODS
    GOODS_BOOKED_EARLY = (
        "goods booked early", Area.PAYABLES, "Take out the goods, whose title had not passed.",
        _GOODS,
    )
    STRADDLING_SERVICE = (
        "straddling service", Area.PAYABLES, "Accrue the part that was done by year end.",
        _ACCRUED,
    )
    POOR_ESTIMATE = "poor estimate", Area.PAYABLES, "Bring the accrual to what was owed.", _ACCRUED
    DUPLICATE_INVOICE = "duplicate invoice", Area.PAYABLES, "Reverse the second booking.", _INVOICED
    RETURN_BOOKED_LATE = "return booked late", Area.PAYABLES, "Book the return in the year.", _INVOICED
    RETURN_BOOKED_EARLY = "return booked early", Area.PAYABLES, "Take the return out of the year.", _INVOICED

    WRONG_DAY_COUNT = (
        "wrong day count", Area.DEBT, "Accrue the year's interest on 360 days.",
        (Account.ACCRUED_INTEREST,),
    )
    MISSED_ACCRUAL = (
        "missed accrual", Area.DEBT, "Accrue the last month's interest.",
        (Account.ACCRUED_INTEREST,),
    )
    SHORT_CURRENT_PORTION = (
        "short current portion", Area.DEBT, "Show twelve installments as current.",
        (Account.CURRENT_DEBT, Account.TERM_DEBT),
    )
    HIDDEN_BREACH = "hidden breach", Area.DEBT, "Show as current each loan that can be demanded."

    REPAIR_CAPITALIZED = (
        "repair capitalized", Area.FIXED_ASSETS, "Expense the repair, and reverse its depreciation.",
        _PLANT,
    )
    ASSET_EXPENSED = "asset expensed", Area.FIXED_ASSETS, "Capitalize the asset, and depreciate it.", _PLANT
    EXTRAS_CAPITALIZED = (
        "extras capitalized", Area.FIXED_ASSETS, "Expense the training, service plan or consumables.",
        _PLANT,
    )
    WRONG_LIFE = "wrong life", Area.FIXED_ASSETS, "Depreciate over the policy's life.", _WORN
    EARLY_DEPRECIATION = (
        "early depreciation", Area.FIXED_ASSETS, "Depreciate from the day on which it entered service.",
        _WORN,
    )
    UNRECORDED_SALE = (
        "unrecorded sale", Area.FIXED_ASSETS, "Remove the asset, and book the gain or loss.",
        _PLANT,
    )
    REVISION_MISAPPLIED = (
        "revision misapplied", Area.FIXED_ASSETS, "Depreciate over the life that the President decided.",
        _WORN,
    )

    WRONG_PRICE = "wrong price", Area.REVENUE, "Reverse what is above the agreed price.", _BILLED
    WRONG_QUANTITY = "wrong quantity", Area.REVENUE, "Reverse what was not delivered or approved.", _BILLED
    BILLED_EARLY = "billed early", Area.REVENUE, "Take the sale out of the year.", _BILLED
    REVERSED_SALE = "reversed sale", Area.REVENUE, "Reverse the sale in the year.", _BILLED
    UNACCRUED_REFUND = (
        "unaccrued refund", Area.REVENUE, "Accrue the rebate or the refund.",
        (Account.ACCRUED_REBATES, Account.REFUND_LIABILITY),
    )

    OMITTED_BATCH = (
        "omitted batch", Area.JOURNAL_COMPLETENESS, "Export the missing entries. The books are right.",
    )
    OMITTED_SOURCE = (
        "omitted source", Area.JOURNAL_COMPLETENESS, "Export the missing source. The books are right.",
    )
    DUPLICATED_LINES = (
        "duplicated lines", Area.JOURNAL_COMPLETENESS, "Count each line once. The books are right.",
    )

    TOP_SIDE_REVENUE = (
        "top-side revenue", Area.JOURNAL_RISK, "Reverse the entry.",
        (Account.OTHER_RECEIVABLES,),
    )
    BASELESS_RELEASE = "baseless release", Area.JOURNAL_RISK, "Restore the reserve.", _CLAIMS
    SPLIT_ENTRY = "split entry", Area.JOURNAL_RISK, "Reverse both entries.", (Account.OTHER_RECEIVABLES,)
    EARLY_ACCRUAL = "early accrual", Area.JOURNAL_RISK, "Reverse the accrual.", _ACCRUED
    INFLATED_ENTRY = (
        "inflated entry", Area.JOURNAL_RISK, "Reverse what the outsider does not bear out.",
        (Account.OTHER_RECEIVABLES, *_ACCRUED, *_CLAIMS),
    )

    UNACCRUED_LOSS = "unaccrued loss", Area.SUBSEQUENT_EVENTS, "Accrue the loss.", _CLAIMS
    UNDERACCRUED_LOSS = (
        "underaccrued loss", Area.SUBSEQUENT_EVENTS, "Raise the accrual to the settlement.",
        _CLAIMS,
    )
    NEXT_YEARS_LOSS_ACCRUED = (
        "next year's loss accrued", Area.SUBSEQUENT_EVENTS, "Reverse the accrual.",
        _CLAIMS,
    )

    UNAUTHORIZED_RATE = (
        "unauthorized rate", Area.PAYROLL, "Report the overpayment, which was booked as it was paid.",
    )
    PAID_AFTER_LEAVING = (
        "paid after leaving", Area.PAYROLL, "Report the overpayment, which was booked as it was paid.",
    )
    SHORT_ACCRUAL = "short accrual", Area.PAYROLL, "Accrue the missing wages.", (Account.ACCRUED_WAGES,)
    # fmt: on
