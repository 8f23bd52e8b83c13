"""The client's draft financial statements."""

from collections.abc import Callable

from tieout.binder.field.statement import Party, Statement
from tieout.binder.paper import Bold, InkStamp, Table, Value
from tieout.company.field.books.covenants import Reported
from tieout.company.field.books.ledger import Balance
from tieout.company.field.chart import Account
from tieout.company.field.common.setting import Terms
from tieout.company.field.records.treasury import Lease, Loan

Captions = dict[str, tuple[str, str]]
"""Each caption's accounts: from the first number, and below the second."""
_ASSETS: Captions = {
    "Cash": ("1000", "1100"),
    "Receivables, net": ("1100", "1200"),
    "Inventories, net": ("1200", "1300"),
    "Prepaid expenses": ("1300", "1500"),
    "Equipment, net": ("1500", "1600"),
    "Right-of-use assets": ("1600", "2000"),
}
_CLAIMS: Captions = {
    "Accounts payable": ("2000", "2100"),
    "Accrued liabilities": ("2100", "2300"),
    "Bank debt": ("2300", "2500"),
    "Operating lease liabilities": ("2500", "3000"),
    "Stockholder's equity": ("3000", "9999"),
}
_INCOME: Captions = {
    "Revenue, net": ("4000", "5000"),
    "Cost of revenue": ("5000", "6000"),
    "Operating expenses": ("6000", "7000"),
    "Interest expense": ("7000", "7100"),
    "Other income": ("7100", "8000"),
}


def draft_statements(
    engagement: Terms,
    trial_balance: list[Balance],
    reported: Reported,
    borrowings: list[Loan],
    lease_schedule: list[Lease],
) -> Statement:
    def total(span: tuple[str, str], read: Callable[[Balance], int]) -> int:
        return sum(read(each) for each in trial_balance if span[0] <= each.account < span[1])

    def section(
        captions: Captions, footing: str, sign: int, before: Callable[[Balance], int]
    ) -> list[tuple[Value, ...]]:
        rows = [
            (name, sign * total(span, lambda b: b.closing), sign * total(span, before))
            for name, span in captions.items()
        ]
        footed = Bold((footing, sum(row[1] for row in rows), sum(row[2] for row in rows)))
        return [*(row for row in rows if row[1] or row[2]), footed]

    def cash_from(first: str, below: str) -> int:
        return -total((first, below), lambda each: each.closing - each.opening)

    operating = {
        "Net income": cash_from("4000", "9999"),
        "Depreciation": cash_from(Account.ACCUMULATED, "1600"),
        "Leases, cost over payments": cash_from("1600", "2000") + cash_from("2500", "3000"),
        "Receivables": cash_from("1100", "1200"),
        "Inventories and prepaid expenses": cash_from("1200", "1500"),
        "Payables and accruals": cash_from("2000", "2300"),
    }
    other = {
        "Investing: equipment bought": cash_from("1500", Account.ACCUMULATED),
        "Financing: revolver, net": cash_from("2300", "2400"),
        "Financing: term loan repaid": cash_from("2400", "2500"),
        "Financing: distributions": cash_from("3000", "4000"),
    }
    flows = [*operating.items(), Bold(("Cash from operations", sum(operating.values()))), *other.items()]
    flows.append(Bold(("Change in cash", sum((operating | other).values()))))
    income = section(_INCOME, "Income before state tax", -1, lambda each: each.last_year)
    income += section({"State income tax": ("8000", "9999")}, "", -1, lambda each: each.last_year)[:1]
    income += section({"": ("4000", "9999")}, "Net income", -1, lambda each: each.last_year)[1:]
    position = section(_ASSETS, "Total assets", 1, lambda each: each.opening)
    position += section(_CLAIMS, "Total liabilities and equity", -1, lambda each: each.opening)
    years = ["This year", "Last year"]
    return Statement(
        title="Draft financial statements",
        issuer=Party(engagement.client, engagement.address),
        dated=engagement.horizon,
        facts={
            "Year ended": engagement.year_end,
            "EBITDA": reported.ebitda,
            "Net worth": reported.net_worth,
            "Bank debt, current": 12 * borrowings[0].monthly_principal,
            "Bank debt, long-term": reported.long_term_debt,
            "Lease liabilities, current": sum(lease.due_next_year for lease in lease_schedule),
        },
        text=[
            Table(["Balance sheet", *years], position),
            Table(["Income statement", *years], income),
            Table(["Cash flows", "This year"], flows),
        ],
        stamp=InkStamp("Draft"),
    )
