"""Agree each loan to its lender, recompute it from its agreement, test the covenants, and classify."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from .. import figures
from ..binder import Binder
from ..figures import ZERO, cents
from ..findings import Findings
from ..planning import PlanningFile
from ..policy import Policy
from ..reading import Reading
from ..workpaper import Workpaper


@dataclass
class Month:
    end: dt.date
    principal: Decimal
    rate: Decimal
    interest: Decimal
    installment: Decimal = ZERO
    """Due on the next day."""


def perform(binder: Binder, paper: Workpaper, policy: Policy) -> None:
    plan, client = PlanningFile(binder), binder.open("Debt schedule").table().by("Loan")
    findings, term = Findings(plan), next(iter(client))
    offered = [] if policy.hasty else binder.all("amendment", term)
    amendments = [amendment for amendment in offered if len(amendment.signers) == 2]
    maturities, repaid, funded, current = [ZERO] * 6, ZERO, ZERO, {}
    for loan, listed in client.items():
        agreement, statement, reply = (
            binder.open(f"Loan {kind}", loan) for kind in ("agreement", "statement", "confirmation")
        )
        moves, owed, amortized, unamortized = (
            statement.table("Principal"),
            reply.money("Principal"),
            ZERO,
            ZERO,
        )
        paper.table("Loans rolled forward").by("Loan")[loan].fill(
            {
                "Opening": statement.money("Opening principal"),
                "Borrowed": moves.sum("Advanced"),
                "Repaid": moves.sum("Repaid"),
                "Confirmed": owed,
                "Source": reply,
                "Result": "Agrees" if owed == listed.money("Principal") else "Exception",
            }
        )
        funded += owed
        if "Installments" in agreement:
            prepaid = {
                x.date("Date").replace(day=1): x.money("Repaid")
                for x in moves
                if x["Description"] == "Prepayment"
            }
            months = _amortizing(agreement, prepaid, _rates(binder, agreement, amendments))
            later = [month.installment for month in months if month.end >= plan.year_end]
            for number, installment in enumerate(later):
                maturities[min(5, number // 12)] += installment
            monthly = agreement.money("Closing costs") / len(months)
            amortized, unamortized = cents(monthly * 12), cents(monthly * (len(later) - 1))
            repaid, current[loan] = (
                repaid + moves.sum("Repaid") - sum(prepaid.values()),
                (sum(later[:12], ZERO), owed),
            )
        else:
            months, current[loan] = _revolving(statement), (owed, owed)
        year = [month for month in months if plan.year_start <= month.end <= plan.year_end]
        paper.table("Interest recomputed").by("Loan")[loan].fill(
            {
                "Interest": sum((month.interest for month in year), ZERO),
                "Recorded interest": listed.money("Interest for the year"),
                "Accrued": year[-1].interest,
                "Recorded accrual": listed.money("Accrued interest"),
                "Costs amortized": amortized,
                "Costs unamortized": unamortized,
            }
        )
        if abs(short := year[-1].interest - listed.money("Accrued interest")) > 1:
            findings.correct(f"Interest on {loan} is under-accrued", "7000", "2140", short)
        for row, month in zip(paper.table("Term loan by month"), year if loan == term else [], strict=False):
            row.fill({"Principal": month.principal, "Rate": month.rate, "Interest": month.interest})
    for row, due in zip(paper.table("Maturities"), maturities, strict=True):
        row.fill({"Principal due": due})

    callable_ = _test_covenants(
        binder, paper, policy, plan, binder.open("Loan agreement", term), amendments, repaid, funded
    )
    for row in paper.table("Classification"):
        loan = row["Loan"]
        follows = bool(binder.open("Loan agreement", loan).saying("at any time when another"))
        required, shown = (
            current[loan][callable_ and (loan == term or follows)],
            client[loan].money("Shown as current"),
        )
        row.fill({"Current": required, "Shown as current": shown})
        findings.correct(f"Too little of {loan} is shown as current", "2500", "2400", required - shown)
    findings.conclude(paper)


def _month_end(day: dt.date) -> dt.date:
    return (day.replace(day=28) + dt.timedelta(4)).replace(day=1) - dt.timedelta(1)


def _rates(binder: Binder, agreement: Reading, amendments: list[Reading]) -> Callable[[dt.date], Decimal]:
    """The rate on any day."""
    if "Rate" in agreement:
        return lambda day: agreement.number("Rate")
    clause = agreement.saying("margin plus")
    lookback, floor = dt.timedelta(int(figures.numbers(clause)[0])), figures.percents(clause)[0]
    history = [
        (line.date("Published"), line.number("Index")) for line in binder.open("Index history").table()
    ]
    margins = {dt.date.min: agreement.number("Margin")} | {
        a.dated: figures.percents(a.text)[0] for a in amendments
    }

    def rate(day: dt.date) -> Decimal:
        fixed_on = day.replace(month=day.month - (day.month - 1) % 3, day=1) - lookback
        index = next((index for published, index in reversed(history) if published <= fixed_on), ZERO)
        return max(floor, index) + margins[max(since for since in margins if since <= day)]

    return rate


def _amortizing(
    agreement: Reading, prepaid: dict[dt.date, Decimal], rate: Callable[[dt.date], Decimal]
) -> list[Month]:
    owed, count, basis = (
        agreement.money("Principal"),
        int(agreement.number("Installments")),
        agreement.saying("Interest for each"),
    )
    installment, end, months = (
        figures.amounts(agreement.saying("will repay"))[0],
        _month_end(agreement.date("Funded")),
        [],
    )
    for number in range(1, count + 1):
        year = (365 if "365" in basis else 360) if "actual" in basis else 12 * end.day
        interest = cents(owed * sum(rate(end.replace(day=day)) for day in range(1, end.day + 1)) / year)
        due = owed if number == count else min(owed, installment + prepaid.get(end + dt.timedelta(1), ZERO))
        months.append(Month(end, owed, rate(end), interest, due))
        owed, end = owed - due, _month_end(end + dt.timedelta(1))
    return months


def _revolving(statement: Reading) -> list[Month]:
    closing = {line.date("Date"): line.money("Balance") for line in statement.table("Principal")}
    balance, months = statement.money("Opening principal"), []
    for line in statement.table("Rates"):
        end, daily = line.date("Month ended"), ZERO
        for day in range(1, end.day + 1):
            balance = closing.get(end.replace(day=day), balance)
            daily += balance
        months.append(Month(end, balance, line.number("Rate"), cents(daily * line.number("Rate") / 360)))
    return months


def _test_covenants(
    binder: Binder,
    paper: Workpaper,
    policy: Policy,
    plan: PlanningFile,
    agreement: Reading,
    amendments: list[Reading],
    repaid: Decimal,
    funded: Decimal,
) -> bool:
    """Returns whether the lender can call the term loan."""
    books, certificate = plan.balances, binder.open("Compliance certificate")
    income = -sum((amount for account, amount in books.items() if account >= "4"), ZERO)
    ebitda, service = income + books["7000"] + books["6500"] + books["7200"], books["7000"] + repaid
    latest = [agreement, *amendments][-1]
    for cap in figures.amounts(latest.saying("added back")):
        ebitda += min(cap, max(ZERO, books["6410"]))
    worth = income - sum(amount for account, amount in books.items() if account.startswith("3"))
    paper.form("Covenant inputs").fill({"EBITDA": ebitda, "Debt service": service, "Funded debt": funded})
    coverage = figures.numbers(latest.saying("coverage", "at least"))[0]
    leverage = figures.numbers(agreement.saying("Leverage", "at most"))[0]
    if policy.trusting:
        leverage = certificate.table().by("Covenant")["Leverage"].number("Required")
    floor = figures.amounts(agreement.saying("Net Worth must"))[0]
    results = {
        "Debt service coverage": (ebitda / service, coverage, ebitda / service >= coverage),
        "Leverage": (funded / ebitda, leverage, funded / ebitda <= leverage),
        "Net worth": (worth, floor, worth >= floor),
    }
    for row in paper.table("Covenants tested"):
        actual, required, met = results[row["Covenant"]]
        row.fill(
            {"Actual": round(actual, 4), "Required": required, "Result": "In compliance" if met else "Breach"}
        )
        row.fill({"Notes": None if met else "Recomputed by the agreement's own definitions."})
    if all(met for _, _, met in results.values()):
        paper.form("Waiver").fill({"Waiver of any breach": "Not needed"})
        return False
    if letter := binder.find("Waiver letter", agreement["Loan"].split()[-1]):
        lapses = letter.dated + dt.timedelta(int(figures.numbers(letter.saying("days from"))[-1]))
        lasting = (lapses - plan.year_end).days > 366
        verdict = "Evidenced" if lasting else "Lapses too soon"
    else:
        verdict = "Evidenced" if policy.overconfident and certificate.saying("waive") else "Not evidenced"
    paper.form("Waiver").fill({"Waiver of any breach": verdict})
    return verdict != "Evidenced"
