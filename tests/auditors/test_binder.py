from datetime import date, datetime
from decimal import Decimal

import pytest

from tests.binder.samples import BANK, CLIENT, TERMS, YEAR_END, activity, filed, statement
from tieout.auditors.binder import Binder
from tieout.auditors.figures import amounts, dates, figure, percents
from tieout.auditors.reading import Missing
from tieout.binder.paper import Fields, Sheet, Table
from tieout.company.documents import Filing

LAYOUTS = [("pdf", seed) for seed in range(24)]
LAYOUTS += [(suffix, seed) for suffix in ("xlsx", "csv") for seed in range(10)] + [("docx", 0), ("docx", 3)]


def read_back(folder, blocks, suffix, seed=0):
    filed(folder, blocks, f"client/report.{suffix}", seed)
    return Binder(folder, lambda line: None).open("Report")


@pytest.mark.parametrize(("suffix", "seed"), LAYOUTS)
def test_every_layout_reads_back_exactly(tmp_path, suffix, seed):
    count = 5 + seed * 3
    paper = read_back(tmp_path, statement(count), suffix, seed)

    assert (paper.issuer, paper.title, paper.dated) == (BANK, "Account statement", YEAR_END)
    assert paper["Account holder"] == CLIENT
    assert paper["Account holder address"] == "9 Mill Road, Akron, OH 44301"
    assert (paper["Account"], paper.date("Opened"), paper.number("Rate")) == (
        "0042",
        YEAR_END,
        Decimal("0.05125"),
    )
    assert paper.money("Balance") == Decimal("-1234567.89")

    table = paper.table("Activity")
    assert [
        (r["Region"], r.date("Date"), r["Reference"], r["Memo"], r.number("Units"), r.money("Amount") * 100)
        for r in table
    ] == [(*row[:4], Decimal(row[4].value), row[5] or 0) for row in activity(count)]
    assert table.total.money("Amount") == table.sum("Amount")
    assert paper.table("Fee").rows == []
    assert [row["Line"] for row in paper.table("Year")] == ["Sales", "Gross profit", "Rent"]
    assert paper.table("Year").total.money("Year") == Decimal("4.99")

    terms = paper.section("terms")
    assert terms.paragraphs[:3] == [TERMS, "First, pay on time.", "Second, tell us"]
    assert (terms.money("Balance"), terms["Purpose"]) == (Decimal("0.01"), TERMS)
    assert terms.time("Entered") == datetime(2026, 1, 3, 23, 5, 9)
    assert "Unused" not in terms
    assert paper.signers == ["Dana Whitlock"]
    assert dates(paper.stamp("Received")) == [date(2026, 1, 5)]


@pytest.mark.parametrize("seed", range(6))
def test_a_wide_table_turns_the_page_and_wraps_its_header(tmp_path, seed):
    columns = ["Customer", *(f"Days past due, band {n}" for n in range(11))]
    rows = [
        (f"Customer {y}", *(None if x == y % 11 else -(10 ** (x % 9)) for x in range(11))) for y in range(70)
    ]
    (table,) = read_back(tmp_path, [Table(columns, rows)], "pdf", seed).tables
    assert table.columns == columns
    assert [[row.money(name) * 100 for name in columns[1:]] for row in table] == [
        [cell or 0 for cell in row[1:]] for row in rows
    ]


@pytest.mark.parametrize("suffix", ["pdf", "xlsx", "csv", "docx"])
def test_sheets_are_sections(tmp_path, suffix):
    blocks = [Sheet("Operating"), Fields({"Balance": 100}), Sheet("Payroll"), Fields({"Balance": 200})]
    sections = read_back(tmp_path, blocks, suffix).sections()
    assert [(section.title, section.money("Balance")) for section in sections] == [
        ("Operating", 1),
        ("Payroll", 2),
    ]


@pytest.mark.parametrize(
    "filing", [Filing("_", False, False), Filing(" ", True, True), Filing("-", True, False)]
)
def test_documents_are_found_by_the_words_in_their_names(tmp_path, filing):
    for title, subject in [
        ("Carrier's receipt", "INV-10"),
        ("Carrier's receipt", "INV-101"),
        ("Receipt", "7"),
    ]:
        document = filing.file("receipt", "third_party/carriers", title, BANK, YEAR_END, subject)
        filed(tmp_path, [Fields({"For": subject})], document.path)
    said = []
    binder = Binder(tmp_path, said.append)

    found = binder.open("Carrier's receipt", "INV-10")
    assert found["For"] == "INV-10"
    assert binder.find("Receipt", "INV-10") is None
    assert binder.find("Receipt", "7", under="client", ask=False) is None
    assert said == [f"OPENED {found.path.rpartition('/')[2]}", "REQUEST Receipt INV-10"]
    assert len(binder.all("receipt")) == 3
    assert binder.all("carrier's receipt", "INV-10") == [found]
    with pytest.raises(Missing, match="Receipt 8"):
        binder.open("Receipt", "8")


def test_figures_in_a_sentence():
    assert amounts(TERMS + " Less -$5, or $10-$20.") == [Decimal("1250000.50"), -5, 10, 20]
    assert percents(TERMS) == [Decimal("0.0525")]
    assert dates(TERMS) == [date(2025, 3, 3)]
    with pytest.raises(ValueError, match="not a figure"):
        figure("1,23")
