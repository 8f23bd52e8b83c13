"""Analytics on vouchers, vendors, payments and expense claims."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields

import pandas as pd

from . import cohorts
from .books import Books
from .cohorts import Flow, Probe, log
from .papers import Papers
from .suspects import LOSSES, Suspect, Theory, groups
from .traits import Worked, by_calendar, flag, lag, one_of_several

_TRAITS = ["Department", "Channel", "Keyed by", "Approved by"]
TWICE = Theory("Jobs were paid for twice", "purchases", "vendor_invoice", LOSSES, "6130")


@dataclass(frozen=True)
class Repeats(Suspect):
    """Vouchers that repeat earlier ones. It takes both invoices to tell."""

    earlier: dict[str, str] = field(default_factory=dict)

    def examined(self, papers: Papers) -> Suspect | None:
        # Two orders can come to one amount by chance, so a first pair that differs clears nothing.
        for repeat in self.references[:2]:
            pair = papers.first(self.theory.paper, [repeat, self.earlier[repeat]], 2)
            if len(pair) == 2 and len({paper.facts["Job or delivery ticket"] for paper in pair}) == 1:
                return Suspect(
                    self.theory, self.which, self.items, [], self.share, cited=[p.path for p in pair]
                )
        return None


def _worked(rows: pd.DataFrame, books: Books) -> Worked:
    set_up_by = rows.Vendor.map(books["vendors"].set_index("Vendor")["Created by"])
    department = rows["Approved by"].map(books["employees"].set_index("Name").Department)
    return {
        **by_calendar(rows.Entered),
        **lag(rows["Invoice date"], rows.Entered, 2, 12),
        **one_of_several(rows, "Vendor", "Entered"),
        "Keying by who set the vendor up": flag(rows["Keyed by"] == set_up_by),
        "Approval within the department": flag(rows.Department == department),
    }


def _prices(books: Books) -> Flow:
    vouchers = books["vouchers"]
    rows = vouchers[vouchers.Ordered == "Yes"].reset_index(drop=True)
    price = log(rows["Unit price"])
    theory = Theory("Prices paid exceed the orders", "purchases", "purchase_order", LOSSES, "6130", "Fraud")
    probe = Probe(
        theory,
        rows.Amount,
        lambda row, facts: row["Amount"] - facts["Unit price"] * row["Quantity"],
        swells=True,
    )
    usual = price.groupby([rows.Vendor, rows.Description]).transform("median")
    rows["Quarter"] = rows.Entered.dt.to_period("Q")
    return Flow(
        rows, "Voucher", price - usual, _TRAITS, [probe], "Entered", ["Quarter"], worked=_worked(rows, books)
    )


def flows(books: Books) -> Iterator[Flow]:
    yield _prices(books)
    rows = books["expense_claims"]
    supervisor = rows.Employee.map(books["employees"].set_index("Employee").Supervisor)
    theory = Theory("Claims exceed their receipts", "purchases", "expense_receipt", LOSSES, "6170", "Fraud")
    probe = Probe(
        theory,
        rows.Amount,
        lambda row, facts: row["Amount"] - facts["Total paid, with tax and tip"],
        swells=True,
    )
    traits = ["Channel", "Purpose", "Approved by", "Keyed by"]
    yield Flow(
        rows,
        "Claim",
        log(rows.Amount),
        traits,
        [probe],
        "Date",
        ["Category", "City"],
        worked=by_calendar(rows.Date)
        | lag(rows.Date, rows["Paid on"], 7, 15)
        | one_of_several(rows, "Employee", "Date", "Category")
        | {"Approval by the employee's own supervisor": flag(rows["Approved by"] == supervisor)},
    )


def suspects(books: Books) -> Iterator[Suspect]:
    vouchers, end = books["vouchers"], f"{books.end:%Y-%m-%d}"
    yield from _repeats(books)
    staff = set(books["employees"].Name)
    numbers = vouchers["Invoice number"].str.extract(r"(\d+)$")[0].astype(float).groupby(vouchers.Vendor)
    count = numbers.transform("size")
    unbroken = (numbers.transform("max") - numbers.transform("min") < count) & (count > 5)
    yield from groups(
        books,
        Theory("A vendor belongs to its approver", "purchases", "vendor_file", LOSSES, "6150", "Fraud"),
        vouchers[unbroken & books.in_year(vouchers.Entered)],
        "Vendor",
        lambda facts: facts["Form W-9 signed by"] in staff,
        item="Voucher",
        reference="Vendor",
    )
    later = vouchers[(vouchers.Entered > books.end) & (vouchers.Ordered == "No") & (vouchers.Account > "6")]
    yield from groups(
        books,
        Theory("Work done in the year is not accrued", "purchases", "vendor_invoice", "6150", "2100"),
        later[~later.Voucher.isin(books["accrued_bills"].Voucher)],
        "Vendor",
        lambda facts: facts["Supplied to"] <= end,
        item="Voucher",
    )
    changes = books["change_log"]
    moves = changes[changes.Field == "Bank account"]
    undone = moves.merge(moves, left_on=["Record", "New"], right_on=["Record", "Old"], suffixes=("", " back"))
    detours = undone[(undone.Date < undone["Date back"]) & undone["Checked by"].isna()]
    yield from groups(
        books,
        Theory("Payments did not reach the vendor", "purchases", "payment_record", LOSSES, "2000", "Fraud"),
        books["payments"][books["payments"]["Bank account"].isin(detours.New)],
        "Vendor",
        lambda facts: facts["Name on that account"] != facts["Payee"],
        item="Payment",
    )


def earlier_vouchers(books: Books) -> dict[str, str]:
    """For each order that repeats an earlier one from its vendor, that one."""
    vouchers = books["vouchers"]
    orders = vouchers[vouchers.Ordered == "Yes"].sort_values(["Invoice date", "Voucher"])
    before = orders.groupby(["Vendor", "Description", "Quantity", "Amount"]).Voucher.shift()
    return dict(zip(orders.Voucher[before.notna()], before.dropna(), strict=True))


def _repeats(books: Books) -> Iterator[Suspect]:
    vouchers, earlier = books["vouchers"], earlier_vouchers(books)
    rows = vouchers[vouchers.Ordered == "Yes"].reset_index(drop=True)
    repeats = rows.Voucher.isin(earlier)
    # An order that is dearer than usual repeats none, so such cohorts would break up those of repeats.
    dearer = {item for each in cohorts.suspects(_prices(books), books) for item in each.items}
    signal = repeats.astype(float).where(~rows.Voucher.isin(dearer))
    probe = Probe(TWICE, rows.Amount * repeats, lambda row, facts: 0, whole=True)
    for each in cohorts.suspects(
        Flow(rows, "Voucher", signal, _TRAITS, [probe], "Entered", worked=_worked(rows, books)), books
    ):
        yield Repeats(**{part.name: getattr(each, part.name) for part in fields(each)}, earlier=earlier)
