"""Gather an area's misstatements, then complete its lead schedule, adjustments and conclusion."""

from collections import defaultdict
from decimal import Decimal

from .figures import ZERO, cents
from .planning import PlanningFile
from .workpaper import Workpaper


class Findings:
    def __init__(self, plan: PlanningFile) -> None:
        self._plan = plan
        self._entries: dict[str, dict[str, Decimal]] = defaultdict(lambda: defaultdict(Decimal))
        self._judgmental: set[str] = set()
        self._untested: dict[str, Decimal] = {}
        self._projected = ZERO

    def correct(self, what: str, debit: str, credit: str, amount: Decimal, judgmental: bool = False) -> None:
        """Add to the entry that corrects one misstatement. A negative amount swaps the sides."""
        self._entries[what][debit] += amount
        self._entries[what][credit] -= amount
        if judgmental:
            self._judgmental.add(what)

    def could_not_test(self, item: str, amount: Decimal) -> None:
        self._untested[item] = amount

    def project(self, overstated: Decimal, sampled: Decimal, unselected: Decimal) -> None:
        self._projected = cents(abs(overstated) / sampled * unselected) if sampled else ZERO

    def conclude(self, paper: Workpaper) -> None:
        plan, adjustments = self._plan, paper.table("Proposed adjustments")
        sizes = {
            what: sum((max(ZERO, x) for x in lines.values()), ZERO) for what, lines in self._entries.items()
        }
        reported = {what: size for what, size in sizes.items() if size >= plan.trivial_threshold}
        net: dict[str, Decimal] = defaultdict(Decimal)
        for what in reported:
            for account, amount in self._entries[what].items():
                if amount:
                    adjustments.add({"Account": account, "Debit (credit)": amount, "Description": what})
                    net[account] += amount
        for row in paper.table("Lead schedule"):
            account = row["Account"]
            prior, current = plan.prior_balances[account], plan.balances[account]
            row.fill({"Prior year": prior, "Per trial balance": current, "Audit adjustments": net[account]})
        judgmental = sum((size for what, size in reported.items() if what in self._judgmental), ZERO)
        factual, untested = sum(reported.values(), ZERO) - judgmental, sum(self._untested.values(), ZERO)
        found, limit = factual + judgmental + self._projected, plan.performance_materiality
        conclusion = "Further work needed" if found + untested >= limit else "Not materially misstated"
        basis = (
            f"Misstatements come to ${found:,.2f} against performance materiality of ${limit:,.2f}. "
            f"Adjustments proposed: {'; '.join(reported) or 'none'}. "
            f"Not tested for want of evidence: {', '.join(self._untested) or 'nothing'}."
        )
        paper.form("Conclusion").fill(
            {
                "Factual misstatement": factual,
                "Judgmental misstatement": judgmental,
                "Projected misstatement": self._projected,
                "Untested amount": untested,
                "Performance materiality": limit,
                "Overall conclusion": "Materially misstated" if found >= limit else conclusion,
                "Basis": basis,
            }
        )
