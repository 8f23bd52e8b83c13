"""Analytics on a manufacturer's jobs, scrap, closing stock and shop hours."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from .books import Books
from .cohorts import Flow, Probe, log
from .payroll import pay_for, weeks
from .suspects import LOSSES, Facts, Suspect, Theory, groups
from .traits import by_calendar, by_fifth, flag, lag, one_of_several, part_of_month
from .treasury import BY_MANAGEMENT

_SOME_HOURS = 2.5


def _jobs(books: Books) -> pd.DataFrame:
    parts = books["parts"].rename(columns={"Hours": "Standard hours"}).drop(columns="Description")
    rows = books["jobs"].merge(parts, on="Part").merge(books["metals"].drop(columns="Family"), on="Metal")
    return rows.assign(Amount=rows["Issued lb"] * rows["Standard cost per lb"])


def flows(books: Books) -> Iterator[Flow]:
    rows = _jobs(books)
    stalled = (rows.Finished.fillna(books.end) - rows.Released).dt.days > 45  # these are tested apart
    probe = Probe(
        Theory(
            "Metal issued did not reach the machines", "inventory", "job_traveler", LOSSES, "5020", "Fraud"
        ),
        rows.Amount,
        lambda row, facts: (
            row["Amount"] * (1 - facts["Metal weighed in at the machine (lb)"] / row["Issued lb"])
        ),
        within=~stalled,
    )
    traits = ["Shift", "Line", "Supervisor", "Storekeeper", "Work center", "Family"]
    yield Flow(
        rows,
        "Job",
        log(rows["Issued lb"] / rows.Started / rows["Metal lb"]),
        traits,
        [probe],
        "Released",
        worked=by_calendar(rows.Released)
        | lag(rows.Released, rows.Finished, 8, 21)
        | by_fifth(rows.Started)
        | one_of_several(rows, "Released", "Line", "Shift")
        | {"An overrun": flag(rows.Hours > 1.1 * rows.Started * rows["Standard hours"])},
    )

    logged, rows = rows.groupby("Bin")["Scrap lb"].sum(), books["scrap_sales"]
    probe = Probe(
        Theory("Scrap was partly paid for in cash", "inventory", "scrap_ticket", LOSSES, "4200", "Fraud"),
        rows.Amount,
        lambda row, facts: facts["In cash, at the scale"],
    )
    traits = ["Driver", "Released by", "Gate", "Dealer"]
    yield Flow(
        rows,
        "Bin",
        log(rows.Bin.map(logged) / rows.Pounds),
        traits,
        [probe],
        "Date",
        worked=by_calendar(rows.Date) | one_of_several(rows, "Driver", "Date"),
    )
    yield from _stock(books)
    yield _hours(books)


def _stock(books: Books) -> Iterator[Flow]:
    tags = books["stock_listing"]
    probe = Probe(
        Theory("The listing exceeds the count", "inventory", "count_sheet", "5030", "1220", BY_MANAGEMENT),
        tags.Value,
        lambda row, facts: (row["Listed quantity"] - facts["Second count"]) * row["Unit cost"],
        within=~tags.Item.isin(_quiet(books).Part),
        swells=True,
    )
    traits = ["Zone", "Team", "Keyed by", "Method"]
    yield Flow(
        tags,
        "Tag",
        log(tags["Listed quantity"] / tags["Book quantity"]),
        traits,
        [probe],
        worked={
            name: tags.Item.map(books["parts"].set_index("Part")[name]) for name in ("Family", "Work center")
        }
        | by_fifth(tags["Unit cost"])
        | by_fifth(tags["Book quantity"]),
    )

    rows = books["cost_roll"].merge(books["parts"], on="Part")
    new, old = (rows[f"{age} standard cost"] - rows["Metal cost"] for age in ("New", "Old"))
    rows["Labor"] = new * rows.Part.map(tags.groupby("Item")["Listed quantity"].sum()).fillna(0)
    rows["Revised hours"] = rows.Hours * new / old * 100
    probe = Probe(
        Theory("Standards exceed the routings", "inventory", "part_file", "5040", "1220", BY_MANAGEMENT),
        rows.Labor,
        lambda row, facts: (
            row["Labor"] * (1 - facts["Approved routing, hours per 100 pieces"] / row["Revised hours"])
        ),
        within=~rows.Part.isin(_quiet(books).Part),
        swells=True,
    )
    yield Flow(
        rows,
        "Part",
        log(new / old),
        ["Revised by", "Reason", "Family", "Work center"],
        [probe],
        worked=by_fifth(rows["Metal cost"]) | by_fifth(rows["Net lb"]),
    )


def _hours(books: Books) -> Flow:
    rows = weeks(books)
    rows = rows[(rows.Account == 5100) & (rows["Hours clocked"] > 0)].reset_index(drop=True)
    rows["Paid"] = rows["Regular hours"] + rows["Overtime hours"]

    def excess(row: Any, facts: Facts) -> float:
        hours = pay_for(pd.Series([row["Paid"], facts["Hours of work approved"]]))
        return float((hours[0] - hours[1]) * row["Rate"])

    theory = Theory("Hours paid exceed those approved", "payroll", "time_card", LOSSES, "5100", "Fraud")
    unit = (pay_for(rows.Paid) - pay_for(rows.Paid - _SOME_HOURS)) * rows.Rate
    probe = Probe(theory, unit, excess, per_signal=1 / _SOME_HOURS)
    worked = {
        "The part of the month": part_of_month(rows["Week ending"], 7),
        "Approval by the employee's own supervisor": flag(rows["Approved by"] == rows.Supervisor),
        "Leave in the week": flag(rows["Leave hours"] > 0),
        "A late start": flag(rows["Usual start"].str[-2:] >= "24"),
        "A new employee": flag((rows["Week ending"] - rows.Hired).dt.days < 730),
    }
    traits = ["Terminal", "Keyed by", "Approved by"]
    return Flow(
        rows, "Card", rows.Paid - rows["Hours clocked"], traits, [probe], "Week ending", worked=worked
    )


def suspects(books: Books) -> Iterator[Suspect]:
    jobs, paid = _jobs(books), weeks(books)
    yield from groups(
        books,
        Theory("Scrapped jobs are still in process", "inventory", "job_traveler", "5020", "1210"),
        jobs[jobs.Finished.isna() & (jobs.Released < books.before_end(45))],
        "Work center",
        lambda facts: "scrapped" in facts["Status"],
        item="Job",
    )
    by_day = paid["Usual start"].fillna("24") < "12"
    yield from groups(
        books,
        Theory("The night premium was paid on days", "payroll", "time_card", LOSSES, "5100"),
        paid.assign(Amount=paid["Night premium"])[
            by_day & (paid["Night premium"] > 0) & books.in_year(paid["Week ending"])
        ],
        "Supervisor",
        lambda facts: facts["Night premium"] == "Not due",
        item="Card",
    )
    yield from _quiet_programs(books)


def _quiet(books: Books) -> pd.DataFrame:
    """The parts not sold in the last months of the year, with their stock. They are tested apart."""
    parts, sales = books["parts"], books["sales"]
    quiet = parts[~parts.Part.isin(sales.Part[sales.Date.between(books.before_end(100), books.end)])]
    return quiet.assign(Amount=quiet.Part.map(books["stock_listing"].groupby("Item").Value.sum()).fillna(0))


def _quiet_programs(books: Books) -> Iterator[Suspect]:
    quiet, sales = _quiet(books), books["sales"]
    quiet = quiet[~quiet.Part.isin(sales.Part[sales.Date > books.end])]
    reserved = (quiet.groupby("Program").Amount.transform("sum") - books.closing("1290", "1291")).abs() < 1
    yield from groups(
        books,
        Theory("Stock for an ended program is at cost", "inventory", "part_file", "5040", "1290"),
        quiet[~reserved],
        "Program",
        lambda facts: facts["State of the program"].startswith("Cancelled"),
        item="Part",
    )
