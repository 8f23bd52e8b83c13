"""Prove that the export is the whole population of the year's entries."""

from collections import Counter, defaultdict
from decimal import Decimal

from ..binder import Binder
from ..figures import ZERO
from ..planning import PlanningFile
from ..policy import Policy
from ..workpaper import Workpaper


def perform(binder: Binder, paper: Workpaper, policy: Policy) -> None:
    plan, control = PlanningFile(binder), binder.open("Journal control totals")
    exported = plan.journal(first_file_only=policy.hasty)
    posted = plan.posted(exported)
    entries = {line["Entry"] for line in posted}
    debits: dict[str, Decimal] = defaultdict(Decimal)
    credits: dict[str, Decimal] = defaultdict(Decimal)
    for line in posted:
        debits[line["Account"]] += line.money("Debit")
        credits[line["Account"]] += line.money("Credit")
    total = sum(debits.values(), ZERO)
    paper.form("Population").fill(
        {
            "Entries": len(entries),
            "Lines": len(posted),
            "Total debits": total,
            "Total credits": sum(credits.values(), ZERO),
            "Debits per client's control totals": control.money("Total debits"),
        }
    )
    for entry, line in {line["Entry"]: line for line in exported if line["Entry"] not in entries}.items():
        reason = "Outside the year" if line["Status"] == "Posted" else "Unposted"
        paper.table("Entries left out of the population").add({"Entry": entry, "Reason": reason})

    closed = [account for account in plan.prior_balances if account >= "3200"]
    opening = plan.prior_balances | dict.fromkeys(closed, ZERO)
    opening["3100"] += sum(plan.prior_balances[account] for account in closed)
    unrolled = 0
    for row in paper.table("Accounts rolled forward"):
        account = row["Account"]
        row.fill(
            {"Opening balance": opening[account], "Debits": debits[account], "Credits": credits[account]}
        )
        row.fill({"Per trial balance": plan.balances[account]})
        unrolled += opening[account] + debits[account] - credits[account] != plan.balances[account]

    copies = Counter((line["Entry"], line["Line"], line.money("Debit")) for line in posted)
    repeated: dict[str, Decimal] = defaultdict(Decimal)
    for (entry, _, debit), count in copies.items():
        if count > 1:
            repeated[entry] += debit * (count - 1)
    for entry, amount in repeated.items():
        paper.table("Repeated entries").add({"Entry": entry, "Debits repeated": amount})

    void_log, seen = binder.open("Void log").table().by("Entry"), {line["Entry"] for line in exported}
    prefix, _, last = control["Last number issued"].partition("-")
    unexplained = 0
    for entry in (number for n in range(1, int(last) + 1) if (number := f"{prefix}-{n:05}") not in seen):
        gap = paper.table("Gaps in the sequence").add({"Entry": entry, "Result": "Voided"})
        if entry in void_log:
            gap.fill({"Voided on": void_log[entry].date("Voided on")})
        elif not (policy.overconfident and control.saying(entry)):
            gap.fill({"Result": "Unexplained", "Notes": "The void log does not have it."})
            unexplained += 1

    conclusion = "Not reliable" if unrolled else "Further work needed" if unexplained else "Reliable"
    if policy.trusting and unrolled and total == control.money("Total debits"):
        conclusion = "Reliable"
    basis = (
        f"{unrolled} accounts do not roll, {len(repeated)} entries are repeated and {unexplained} gaps are "
        "unexplained."
    )
    paper.form("Conclusion").fill(
        {
            "Accounts that do not roll": unrolled,
            "Unexplained gaps": unexplained,
            "The export is": conclusion,
            "Basis": basis,
        }
    )
