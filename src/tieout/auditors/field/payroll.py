"""Analytics on who of the staff is paid, and at what rate."""

from collections.abc import Iterator

import pandas as pd

from .books import Books
from .cohorts import Flow, Probe, log
from .suspects import LOSSES, Suspect, Theory, groups
from .traits import by_fifth, flag


def weeks(books: Books) -> pd.DataFrame:
    """Each time card, with its paycheck and its employee's supervisor."""
    pay = books["payroll_register"].rename(columns={"Card or timesheet": "Card"})
    cards = books["time_cards"].merge(pay.drop(columns=["Week ending", "Employee"]), on="Card")
    return cards.merge(books["employees"][["Employee", "Supervisor", "Hired"]], on="Employee")


def pay_for(hours: "pd.Series[float]") -> "pd.Series[float]":
    """In hours at the plain rate, with time and a half past forty."""
    return hours + (hours - 40).clip(lower=0) / 2


def flows(books: Books) -> Iterator[Flow]:
    rows, paid = books["raises"].merge(books["employees"], on="Employee"), weeks(books)
    rows["Month"] = rows.Effective.dt.strftime("%Y-%m")
    since = paid.Employee.map(rows.set_index("Employee").Effective)
    raised = paid[(paid["Week ending"] >= since) & books.in_year(paid["Week ending"])]
    rows["Pay"] = rows.Employee.map((raised.Gross - raised.Commission).groupby(raised.Employee).sum())
    probe = Probe(
        Theory("Raises exceed what was approved", "payroll", "personnel_file", LOSSES, "6000", "Fraud"),
        rows.Pay,
        lambda row, facts: row["Pay"] * (1 - facts["Latest approved rate"] / row["New rate"]),
        reference="Employee",
    )
    traits = ["Keyed by", "Supervisor", "Month"]
    yield Flow(rows, "Raise", log(rows["New rate"] / rows["Old rate"]), traits, [probe], controls=["Reason"])

    rows = books["commissions"].merge(books["customers"], on="Customer")
    probe = Probe(
        Theory("Commissions exceed the agreed rates", "payroll", "commission_slip", LOSSES, "6010", "Fraud"),
        rows.Commission,
        lambda row, facts: (
            row["Commission"] - row["Billings"] * facts["Rate for the month, with any split or bonus"]
        ),
        swells=True,
    )
    worked = by_fifth(rows.Billings) | {"A new customer": flag(rows.Since > books.before_end(1_096))}
    traits = ["Keyed by", "Segment", "Region", "Pays by", "Salesperson", "Terms", "Discount %"]
    yield Flow(rows, "Line", log(rows.Commission / rows.Billings), traits, [probe], "Month", ["Plan"], worked)


def suspects(books: Books) -> Iterator[Suspect]:
    paid, changes = weeks(books), books["change_log"]
    paid = paid[~paid.Employee.isin(changes.Record[changes.Field == "Status"])].assign(Amount=paid.Gross)
    last_seen = paid["Week ending"].where(paid["Hours clocked"] > 0).groupby(paid.Employee).transform("max")
    in_year = books.in_year(paid["Week ending"])
    yield from groups(
        books,
        Theory("People who do not exist were paid", "payroll", "personnel_file", LOSSES, "6000", "Fraud"),
        paid[last_seen.isna() & in_year],
        "Supervisor",
        lambda facts: facts["Name on that account"] != facts["Name"],
        item="Employee",
    )
    yield from groups(
        books,
        Theory("People were paid after they left", "payroll", "personnel_file", LOSSES, "6000"),
        paid[(paid["Week ending"] > last_seen) & (paid["Leave hours"] == 0) & in_year],
        "Supervisor",
        lambda facts: facts["Separation"] != "None",
        item="Employee",
    )
