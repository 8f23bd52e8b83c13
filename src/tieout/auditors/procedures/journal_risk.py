"""Apply the plan's criteria to every entry, and vouch those that meet most."""

import datetime as dt
from collections import Counter

from .. import figures, replies
from ..binder import Binder
from ..figures import ZERO
from ..findings import Findings
from ..planning import PlanningFile
from ..policy import Policy
from ..reading import Record
from ..workpaper import Workpaper


def perform(binder: Binder, paper: Workpaper, policy: Policy) -> None:
    plan, tests = PlanningFile(binder), binder.open("Test plan", "journal entries")
    findings = Findings(plan)
    entries: dict[str, list[Record]] = {}
    for line in {(x["Entry"], x["Line"]): x for x in plan.posted(plan.journal())}.values():
        entries.setdefault(line["Entry"], []).append(line)
    uses = Counter(account for lines in entries.values() for account in {line["Account"] for line in lines})

    users = binder.open("User list").table().by("Login")
    last_days = {login: user.date("Last day") for login, user in users.items() if user["Last day"]}
    if not policy.hasty:
        staff = binder.open("Employee list").table().by("Employee")
        last_days = {
            login: e.date("Last day")
            for login, user in users.items()
            if (e := staff[user["Employee"]])["Last day"]
        }
    closed, holidays = (
        figures.day(tests.saying("After close:")),
        {x.date("Date") for x in tests.table("Holidays")},
    )
    (step,), (near, limit) = (
        figures.amounts(tests.saying("Round:")),
        figures.amounts(tests.saying("Under limit:")),
    )
    (seldom,) = figures.numbers(tests.saying("Seldom used:"))

    offset = dt.timedelta(hours=int(figures.numbers(tests.saying("UTC less"))[-1]))
    changes = binder.open("Access changes").paragraphs
    covers = {line.split()[0]: figures.dates(line) for line in changes if "also had" in line}

    flagged = 0
    for entry, lines in entries.items():
        first, amount = lines[0], sum((line.money("Debit") for line in lines), ZERO)
        day, preparer, manual = (
            (first.time("Entered (UTC)") - offset).date(),
            first["Prepared by"],
            first["Source"] == "Manual",
        )
        covering = preparer in covers and covers[preparer][0] <= day <= covers[preparer][1]
        met = {
            "After close": day > closed,
            "Closed day": day.weekday() > 4 or day in holidays,
            "Self-approved": users[preparer]["Employee"] == users[first["Approved by"]]["Employee"],
            "Improper user": ("Prepare" not in users[preparer]["Journal role"] and not covering)
            or day > last_days.get(preparer, dt.date.max),
            "Round": manual and amount % step == 0,
            "Under limit": manual and near <= amount < limit,
            "Seldom used": manual and any(uses[line["Account"]] <= seldom for line in lines),
            "To revenue": manual and any(line["Account"].startswith("4") for line in lines),
        }
        if any(met.values()):
            paper.table("Entries that meet the criteria").add({"Entry": entry, "Amount": amount, **met})
            flagged += 1
        if not manual or sum(met.values()) < 2:
            continue
        row = paper.table("Entries vouched").add({"Entry": entry, "Recorded": amount})
        number = first["Memo"].rpartition(" ")[2]
        voucher, letter = binder.open("Journal voucher", number), binder.find("Reply to inquiry", number)
        if not letter and not policy.overconfident:
            row.fill({"Result": "Unable to test", "Notes": "Only the client's own voucher is on file."})
            findings.could_not_test(entry, amount)
            continue
        supported = amount
        if letter and not policy.trusting:
            supported = replies.supported(letter, voucher, plan.year_end)
        row.fill({"Supported": supported, "Source": letter or voucher, "Result": "Agrees"})
        if letter and supported != amount:
            row.fill({"Result": "Exception", "Notes": "The reply's items do not add up to the entry."})
            findings.correct(
                f"Entry {entry} is not borne out", lines[1]["Account"], first["Account"], amount - supported
            )
    manual_entries = sum(lines[0]["Source"] == "Manual" for lines in entries.values())
    paper.form("Population").fill(
        {"Entries": len(entries), "Manual entries": manual_entries, "Entries flagged": flagged}
    )
    findings.conclude(paper)
