"""The chart, the trial balances and the draft statements."""

from datetime import date

from tieout.binder.paper import Bold, Fields, InkStamp, Paper, Table, Value
from tieout.company.books import Balance, StatementLine
from tieout.company.ledger import LedgerAccount
from tieout.english import long_date


def chart_listing(chart_of_accounts: list[LedgerAccount]) -> Paper:
    rows = [(a.account.value, a.name, a.kind.capitalize(), a.caption) for a in chart_of_accounts]
    return [Table(["Account", "Name", "Type", "Statement line"], rows)]


def _balances(amounts: list[tuple[Balance, int]]) -> Table:
    rows = [(row.account.value, row.name, max(0, net) or None, max(0, -net) or None) for row, net in amounts]
    return Table(["Account", "Name", "Debit", "Credit"], rows, total=["Debit", "Credit"])


def final_trial_balance(trial_balance: list[Balance], year_end: date) -> Paper:
    status = Fields({"As of": year_end, "Status": "Final; replaces the earlier run"})
    return [status, _balances([(row, row.balance) for row in trial_balance])]


def preliminary_trial_balance(preliminary_balances: list[Balance], year_end: date) -> Paper:
    status = Fields({"As of": year_end, "Status": "Preliminary; period still open"})
    return [status, _balances([(row, row.balance) for row in preliminary_balances])]


def prior_trial_balance(trial_balance: list[Balance], prior_year_end: date) -> Paper:
    status = Fields({"As of": prior_year_end, "Status": "Audited; before closing entries"})
    return [status, _balances([(row, row.prior) for row in trial_balance])]


def draft_statements(statement_lines: list[StatementLine], year_end: date, prior_year_end: date) -> Paper:
    def section(
        kinds: tuple[str, ...], sign: int, total: str, summed: tuple[str, ...] = ()
    ) -> list[tuple[Value, ...]]:
        added = [line for line in statement_lines if line.kind in (summed or kinds)]
        return [
            *(
                (x.caption, sign * x.amount, sign * x.prior)
                for x in statement_lines
                if x.kind in kinds and (x.amount or x.prior)
            ),
            Bold((total, sign * sum(x.amount for x in added), sign * sum(x.prior for x in added))),
        ]

    columns = ["In dollars", long_date(year_end), long_date(prior_year_end)]
    trading = ("revenue", "cost of sales")
    operating = (*trading, "operating expense")
    sheet = section(("asset",), 1, "Total assets") + section(("liability",), -1, "Total liabilities")
    sheet += section(("equity",), -1, "Total liabilities and equity", ("liability", "equity"))
    income = section(trading, -1, "Gross profit") + section(operating[2:], -1, "Operating income", operating)
    income += section(("other",), -1, "Net income", (*operating, "other"))
    return [
        InkStamp("Draft"),
        Table(columns, sheet, title="Balance sheets"),
        Table(columns, income, title="Statements of income, for the years then ended"),
        "The company is an S corporation, so its income is taxed to its shareholders.",
    ]
