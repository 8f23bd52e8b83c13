"""Write the findings up, and carry them through to the conclusion."""

from collections import Counter
from collections.abc import Sequence

from ..workpaper import Workpaper
from .books import Books
from .suspects import Suspect

_MEMO, _LOAN = "planning/planning_memo.pdf", "planning/credit_agreement.pdf"
_NOT_IN_EBITDA = ("5290", "6300", "7000")
_LISTED = 60
"""Of a finding's transactions. Where it has more, it is an estimate."""


def write_up(findings: Sequence[Suspect], paper: Workpaper, books: Books) -> None:
    posted, amounts = Counter[str](), Counter[str]()
    for number, finding in enumerate(findings, 1):
        theory, name, amount = finding.theory, f"F{number}", round(finding.amount, 2)
        lines = [(theory.debit, amount), (theory.credit, -amount)]
        if finding.offset:
            debit, credit, also = finding.offset
            lines += [(debit, round(also, 2)), (credit, -round(also, 2))]
        paper.table("Findings").add(
            {
                "Finding": name,
                "What happened": f"{theory.what}. {finding.which}.",
                "Party": finding.party or None,
                "Nature": theory.nature,
                "Amount": amount,
                "Effect on income": round(-sum(x for account, x in lines if "4" <= account < "8"), 2) + 0,
                "Account": theory.credit,
                "From": books.start.date(),
                "To": books.end.date(),
                "Evidence": "; ".join(finding.cited) or "planning/guide.md",
            }
        )
        for item, own in list(finding.items.items())[:_LISTED]:
            listed = {"Finding": name, "Reference": item, "Amount": round(own, 2)}
            paper.table("Transactions of the findings").add(listed)  # type: ignore[arg-type]
        for account, x in lines:
            paper.table("Proposed adjustments").add(
                {"Finding": name, "Account": account, "Debit (credit)": x}
            )
        posted.update(
            {account: round(sum(x for a, x in lines if a == account) * 100) for account, _ in lines}
        )
        amounts[theory.nature] += round(amount * 100)
    income, total = _effect(posted, "4", "8"), paper.table("Findings").total("Amount")
    if "Opinion" in paper.titles:
        _conclude_the_audit(paper, books, posted, amounts)
        return
    material = abs(income) >= books.figure(_MEMO, "Performance materiality")
    paper.form("Conclusion").fill(
        {
            "Total of the findings": total,
            "Net effect on income": paper.table("Findings").total("Effect on income"),
            "Overall conclusion": "Materially misstated" if material else "Not materially misstated",
        }
    )


def _effect(posted: Counter[str], low: str, high: str, but: Sequence[str] = ()) -> float:
    return -sum(x for account, x in posted.items() if low <= account < high and account not in but) / 100


def _conclude_the_audit(paper: Workpaper, books: Books, posted: Counter[str], amounts: Counter[str]) -> None:
    materiality, turnaround = books.figure(_MEMO, "Materiality"), books.figure(_MEMO, "Total")
    net, reported = _effect(posted, "4", "8") + turnaround, books.closing("4", "8")
    paper.form("Summary of misstatements").fill(
        {
            "Total of the findings": paper.table("Findings").total("Amount"),
            "Effect of the findings on income": paper.table("Findings").total("Effect on income"),
            "Effect of last year's passed adjustments": turnaround,
            "Net effect on income": round(net, 2),
            "Income as reported": round(reported, 2),
            "Corrected income": round(reported + net, 2),
        }
    )
    ebitda = reported - sum(books.closing(account, f"{account}~") for account in _NOT_IN_EBITDA)
    ebitda += _effect(posted, "4", "8", _NOT_IN_EBITDA) + turnaround
    worth = books.closing("3", "9") + _effect(posted, "3", "9")
    low_ebitda = ebitda < books.figure(_LOAN, "Least EBITDA for this year")
    low_worth = worth < books.figure(_LOAN, "Least net worth at this year end")
    long_term = books.figure("client/draft_statements.pdf", "Bank debt, long-term")
    paper.form("Covenants").fill(
        {
            "Corrected EBITDA": round(ebitda, 2),
            "EBITDA covenant": "Breached" if low_ebitda else "Met",
            "Corrected net worth": round(worth, 2),
            "Net worth covenant": "Breached" if low_worth else "Met",
            "Debt that becomes current": long_term if low_ebitda or low_worth else 0,
        }
    )
    paper.form("Matters for those charged with governance").fill(
        {
            "Uncorrected misstatements": bool(amounts),
            "Fraud by management": "Fraud by management" in amounts,
            "Material fraud by others": amounts["Fraud"] / 100 >= materiality,
            "Breach of a covenant": low_ebitda or low_worth,
        }
    )
    opinion = "Modified" if abs(net) >= materiality else "Unmodified"
    paper.form("Opinion").fill({"Opinion on the financial statements": opinion})
