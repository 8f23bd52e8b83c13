"""Analytics on a staffing firm's hours, rates and placements."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace

import pandas as pd

from .books import Books
from .cohorts import Flow, Probe, log
from .papers import Papers
from .payroll import pay_for
from .suspects import LOSSES, Suspect, Theory, groups
from .traits import Worked, either, flag, lag, one_of_several, part_of_month
from .treasury import BY_MANAGEMENT

_ORDERS = ["Branch", "Recruiter", "Order keyed by", "Order channel", "Shift"]
_CLERICAL, _SOME_HOURS = 8810, 1.5


def _sheets(books: Books) -> pd.DataFrame:
    """Each timesheet, with what was billed for it and what was paid, to a worker or a subcontractor."""
    billed, own, hired = books["billing_detail"], books["payroll_register"], books["subcontractor_detail"]
    own = own.assign(Timesheet=own["Card or timesheet"], Hours=own["Regular hours"] + own["Overtime hours"])
    paid = pd.concat([own.rename(columns={"Gross": "Amount"}), hired]).set_index("Timesheet")
    rows = books["timesheets"].merge(books["assignments"], on="Assignment").merge(billed, on="Timesheet")
    names = {"Hours": "Paid", "Rate": "Pay rate", "Amount": "Pay", "Travel allowance": "Allowance"}
    rows = rows.join(paid[list(names)].rename(columns=names), on="Timesheet")
    return rows.assign(Billed=rows["Regular hours"] + rows["Overtime hours"], Own=rows.Subcontractor.isna())


def flows(books: Books) -> Iterator[Flow]:
    rows = _sheets(books)
    rows["Hourly"] = rows["Pay rate"] * (pay_for(rows.Paid) - pay_for(rows.Paid - _SOME_HOURS)) / _SOME_HOURS
    probes = [
        Probe(
            Theory("Hours billed exceed those signed for", "revenue", "timesheet", "4000", "2180"),
            rows.Rate,
            lambda row, facts: (row["Billed"] - facts["Approved to bill"]) * row["Rate"],
        ),
        Probe(
            Theory(
                "Workers' hours paid exceed those signed for", "payroll", "timesheet", LOSSES, "5500", "Fraud"
            ),
            rows.Hourly,
            lambda row, facts: (row["Paid"] - facts["Approved to pay"]) * row["Hourly"],
            sign=-1,
            within=rows.Own,
        ),
        Probe(
            Theory(
                "Subcontractors' hours exceed those signed for",
                "purchases",
                "timesheet",
                LOSSES,
                "5540",
                "Fraud",
            ),
            rows["Pay rate"],
            lambda row, facts: (row["Paid"] - facts["Approved to pay"]) * row["Pay rate"],
            sign=-1,
            within=~rows.Own,
        ),
    ]
    week = rows["Week ending"]
    worked = {
        "The part of the month": part_of_month(week, 7),
        "The week of the assignment": either(
            (week - rows.Start).dt.days < 14, (rows.End - week).dt.days < 14, ("early", "late")
        ),
        "The part of the month of the start": part_of_month(rows.Start, 7),
        **lag(rows.Start, week, -1, 112),
        **one_of_several(rows, "Customer", "Week ending"),
    }
    traits = ["Source", "Keyed by", "Batch", "Branch", "Shift"]
    yield Flow(rows, "Timesheet", rows.Billed - rows.Paid, traits, probes, "Week ending", worked=worked)
    yield from _orders(books, rows)


def _worked(orders: pd.DataFrame) -> Worked:
    customers = {name: orders[name] for name in ("Salesperson", "Terms", "Together", "New")}
    return customers | {"The part of the month": part_of_month(orders.Start, 7)}


def _orders(books: Books, sheets: pd.DataFrame) -> Iterator[Flow]:
    rates = sheets.groupby("Assignment")[["Rate", "Pay rate", "Own"]].first()
    rates["Allowed"] = sheets.groupby("Assignment").Allowance.sum() > 0
    year = (
        sheets[books.in_year(sheets["Week ending"])]
        .groupby("Assignment")[["Amount", "Pay", "Allowance"]]
        .sum()
    )
    rows = books["assignments"].join(rates, on="Assignment", how="inner").join(year, on="Assignment")
    rows = rows.merge(
        books["customers"][["Customer", "Discount %", "Salesperson", "Terms", "Since"]], on="Customer"
    )
    rows = rows.fillna(dict.fromkeys(year, 0)).assign(
        Day=rows.Start.where(rows.Start > books.start, books.start)
    )
    rows["Terms"], rows["New"] = rows.Terms.astype(str), flag(rows.Since > books.before_end(1_096))
    rows["Together"] = flag(rows.duplicated(["Customer", "Start"], keep=False))
    probes = [
        Probe(
            Theory("Bill rates exceed the orders", "revenue", "job_order", "4000", "2180"),
            rows.Amount,
            lambda row, facts: row["Amount"] * (1 - facts["Bill rate"] / row["Rate"]),
        ),
        Probe(
            Theory("Pay rates exceed the orders", "payroll", "job_order", LOSSES, "5500", "Fraud"),
            rows.Pay,
            lambda row, facts: row["Pay"] * (1 - facts["Pay rate"] / row["Pay rate"]),
            sign=-1,
            within=rows.Own,
        ),
    ]
    markup = log(rows.Rate / rows["Pay rate"] / (1 - rows["Discount %"] / 100))
    yield Flow(rows, "Assignment", markup, _ORDERS, probes, "Day", ["Skill", "Own"], worked=_worked(rows))

    rows = rows[rows.Own].reset_index(drop=True)
    probe = Probe(
        Theory("Allowances were paid that no order grants", "payroll", "job_order", LOSSES, "5530", "Fraud"),
        rows.Allowance,
        lambda row, facts: row["Allowance"] * (facts["Travel allowance, an hour"] == 0),
        whole=True,
    )
    yield Flow(rows, "Assignment", rows.Allowed.astype(float), _ORDERS, [probe], "Day", worked=_worked(rows))

    rows = rows[rows["Site class"] != _CLERICAL].reset_index(drop=True)
    premium = books["workers_comp"].groupby("Class").Rate.first()
    rows["Short"] = rows.Pay * (rows["Site class"].map(premium) - rows.Class.map(premium))
    probe = Probe(
        Theory("Floor work is insured as clerical", "payroll", "job_order", "5520", "2140"),
        rows.Short,
        lambda row, facts: row["Short"] * ("floor" in facts["Duties"]),
        whole=True,
    )
    yield Flow(
        rows,
        "Assignment",
        (rows.Class == _CLERICAL).astype(float),
        _ORDERS,
        [probe],
        "Day",
        worked=_worked(rows),
    )


@dataclass(frozen=True)
class _OneByOne(Suspect):
    """A few large items, some of which may be innocent. Each is examined once one is established."""

    def examined(self, papers: Papers) -> Suspect | None:
        for count in (2, len(self.references)):
            sample = papers.first(self.theory.paper, self.references, count)
            if not (shown := [paper for paper in sample if self.share(paper.reference, paper.facts)]):
                return None
        items = {paper.reference: self.items[paper.reference] for paper in shown}
        return replace(self, items=items, cited=[paper.path for paper in shown[:3]])


def suspects(books: Books) -> Iterator[Suspect]:
    fees, end = books["placements"].rename(columns={"Fee": "Amount"}), f"{books.end:%Y-%m-%d}"
    hasty = (fees.Date - fees["Offer accepted"]).dt.days <= 9
    unpaid = ~fees.Invoice.isin(books["receipts"].Invoice)
    for each in groups(
        books,
        Theory(
            "Fees were billed before the start", "revenue", "placement_letter", "4010", "1100", BY_MANAGEMENT
        ),
        fees[fees.Date.between(books.before_end(30), books.end) & hasty & unpaid],
        "Recruiter",
        lambda facts: facts["First day of work"] > end,
        item="Invoice",
    ):
        yield _OneByOne(**{part.name: getattr(each, part.name) for part in fields(each)})
