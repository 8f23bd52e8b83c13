"""The general ledger's reports."""

from datetime import date, timedelta

from tieout.binder.paper import Bold, Fields, InkStamp, Number, Paper, Signature, Table, Value
from tieout.company.areas.export import ExportedLine, Gap
from tieout.company.books import Balance, StatementLine
from tieout.company.documents import Document
from tieout.company.journal import JournalEntry, JournalLine
from tieout.company.ledger import LedgerAccount
from tieout.english import long_date

_VOID_REASONS = ("Keyed twice", "Wrong vendor; keyed again", "Wrong period; keyed again")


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


def journal_export(document: Document, exported_lines: list[ExportedLine], utc_offset: int) -> Paper:
    columns = [
        "Entry",
        "Line",
        "Effective",
        "Source",
        "Status",
        "Account",
        "Debit",
        "Credit",
        "Memo",
        "Party",
    ]
    rows = [
        (
            x.entry_id,
            Number(x.line),
            x.date,
            x.source,
            x.status.capitalize(),
            x.account.value,
            x.debit or None,
            x.credit or None,
            x.memo,
            x.party,
            x.preparer,
            x.approver,
            x.entered_at + timedelta(hours=utc_offset),
        )
        for x in exported_lines
        if x.second_file == bool(document.subject)
    ]
    return [Table([*columns, "Prepared by", "Approved by", "Entered (UTC)"], rows)]


def control_totals(
    journal: list[JournalEntry],
    journal_lines: list[JournalLine],
    exported_lines: list[ExportedLine],
    sequence_gaps: list[Gap],
    control_totals_follow_export: bool,
    officers: dict[str, str],
    year_end: date,
) -> Paper:
    posted = [line for line in exported_lines if line.status == "posted"]
    source: list[ExportedLine] | list[JournalLine] = posted if control_totals_follow_export else journal_lines
    lines = [(line.debit, line.credit) for line in source if line.date <= year_end]
    numbers = [j.entry_id for j in journal if j.entry.dated <= year_end]
    yield f"These totals cover the posted entries of the year ended {long_date(year_end)}."
    yield Fields(
        {
            "First number issued": numbers[0],
            "Last number issued": numbers[-1],
            "Posted lines": Number(len(lines)),
            "Total debits": sum(debit for debit, _ in lines),
            "Total credits": sum(credit for _, credit in lines),
        }
    )
    for gap in (gap for gap in sequence_gaps if gap.claimed_unused):
        yield f"I recall that the system skipped {gap.entry_id} during an upgrade. We kept no record of it."
    yield "To the best of my knowledge, the export is complete."
    yield Signature(officers["Controller"], "Controller")


def void_log(sequence_gaps: list[Gap], user_ids: dict[str, str]) -> Paper:
    rows = [
        (
            gap.entry_id,
            gap.voided_on,
            user_ids[("Controller", "Senior Accountant")[n % 2]],
            _VOID_REASONS[n % 3],
        )
        for n, gap in enumerate(sequence_gaps)
        if gap.voided_on
    ]
    return [Table(["Entry", "Voided on", "Voided by", "Reason"], rows)]
