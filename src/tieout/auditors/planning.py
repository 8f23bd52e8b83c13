"""What every area reads first: the year, materiality, the trial balances and the journal."""

from decimal import Decimal
from functools import cached_property

from .binder import Binder
from .reading import Reading, Record


class PlanningFile:
    def __init__(self, binder: Binder) -> None:
        self._binder = binder
        summary, memo = binder.open("Engagement summary"), binder.open("Materiality memo")
        self.year_start, self.year_end = summary.date("Year start"), summary.date("Year end")
        self.performance_materiality = memo.money("Performance materiality")
        self.trivial_threshold = memo.money("Clearly trivial threshold")
        runs = binder.all("Trial balance", under="client")
        self.final = next(run for run in runs if run["Status"].startswith("Final"))
        self.balances = _balances(self.final)
        self.prior_balances = _balances(binder.open("Prior year trial balance"))

    @cached_property
    def policies(self) -> Reading:
        return self._binder.open("Accounting policies")

    def month(self, after_year_end: int) -> str:
        """As the banks name their files: 2026-01."""
        year, month = divmod(self.year_end.year * 12 + self.year_end.month - 1 + after_year_end, 12)
        return f"{year}-{month + 1:02}"

    def journal(self, first_file_only: bool = False) -> list[Record]:
        """Every line of the client's export."""
        files = (
            [self._binder.open("Journal export")] if first_file_only else self._binder.all("Journal export")
        )
        return [line for file in files for line in file.table()]

    def posted(self, lines: list[Record]) -> list[Record]:
        """The lines that were posted in the year."""
        in_year = {
            day: self.year_start <= line.date("Effective") <= self.year_end
            for day, line in {x["Effective"]: x for x in lines}.items()
        }
        return [line for line in lines if line["Status"] == "Posted" and in_year[line["Effective"]]]


def _balances(report: Reading) -> dict[str, Decimal]:
    """By account number, with debits positive."""
    return {row["Account"]: row.money("Debit") - row.money("Credit") for row in report.table()}
