import csv
import os
import subprocess
import sys
from dataclasses import astuple, make_dataclass, replace
from pathlib import Path

import openpyxl
import pypdfium2
import pytest

from tests.binder.samples import ADDRESSES, BANK, YEAR_END, filed, statement
from tieout.binder import render, rendering
from tieout.binder.draft import Draft
from tieout.binder.paper import Fields, Table
from tieout.binder.style import NOTICE, Style, house_style
from tieout.company.documents import Document
from tieout.errors import InputError, TieoutError

NOTE = Document("client/note.pdf", "note", "client", "Note", "", BANK, YEAR_END)
VALUES = {"seed": 1, "addresses": ADDRESSES, "balance": 100}


@pytest.fixture(autouse=True)
def one_kind(monkeypatch):
    def note(document, balance, hours=None):
        yield Fields({"Balance": balance, "Hours": hours})

    monkeypatch.setattr(rendering, "renderers", lambda: {"note": note})


def test_the_hash_follows_what_a_document_says_and_not_its_encoding(tmp_path, monkeypatch):
    first = render(VALUES, [NOTE], tmp_path)
    assert render(VALUES | {"balance": 101}, [NOTE], tmp_path) != first
    monkeypatch.setitem(rendering.WRITERS, ".pdf", lambda draft: b"another library")
    assert render(VALUES, [NOTE], tmp_path) == first


def test_every_block_is_hashed_as_in_the_first_release_whatever_traits_a_style_gains():
    style = house_style(0, BANK)
    grown = make_dataclass("Grown", [("watermark", str)], bases=(Style,), frozen=True)
    for look in (style, grown(*astuple(style), "COPY")):
        assert Draft(NOTE, statement(), look, ADDRESSES).digest().hex()[:16] == "e3731708675a26d5"


@pytest.mark.parametrize(
    ("values", "documents", "message"),
    [
        (VALUES, [NOTE, replace(NOTE, path="client/Note.pdf")], "Two documents are filed as"),
        (VALUES, [replace(NOTE, kind="memo")], r"Add memo\(\)"),
        ({"seed": 1, "addresses": {}}, [NOTE], "note needs balance"),
    ],
)
def test_an_authors_mistake_is_named(tmp_path, values, documents, message):
    with pytest.raises(TieoutError, match=message):
        render(values, documents, tmp_path)


@pytest.mark.parametrize("suffix", ["pdf", "docx", "xlsx", "csv"])
def test_a_float_is_never_taken_for_money(tmp_path, suffix):
    with pytest.raises(TypeError, match="int cents"):
        filed(tmp_path, [Table(["Item", "Amount"], [("Rent", 12.5)])], f"a.{suffix}")


def test_a_letter_that_a_pdf_cannot_show_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot show 'Ł'"):
        filed(tmp_path, ["Łódź Tooling"])


def test_the_bytes_are_the_same_in_another_time_zone_and_hash_seed(tmp_path):
    names = ["a.pdf", "a.docx", "a.xlsx", "a.csv"]
    script = f"from tests.binder.samples import *; import pathlib, sys\nfor n in {names}: "
    script += "filed(pathlib.Path(sys.argv[1]), statement(), n)"
    settings = os.environ | {"TZ": "Asia/Tokyo", "PYTHONHASHSEED": "7", "LC_ALL": "C"}
    root = Path(__file__).parents[2]
    subprocess.run([sys.executable, "-c", script, tmp_path / "there"], env=settings, cwd=root, check=True)
    for name in names:
        assert filed(tmp_path, statement(), name).read_bytes() == (tmp_path / "there" / name).read_bytes()


def test_totals_are_formulas_with_their_results_and_text_stays_text(tmp_path):
    table = Table(
        ["Group", "Memo", "Amount"], [("A", "=1+1", 150), ("B", "x", -25)], total=["Amount"], group_by="Group"
    )
    file = filed(tmp_path, [table], "a.xlsx")
    formulas, results = (
        openpyxl.load_workbook(file).active,
        openpyxl.load_workbook(file, data_only=True).active,
    )
    assert [(c.value, results[c.coordinate].value) for c in formulas["B"] if c.data_type == "f"] == [
        ("=SUBTOTAL(9,B8)", 1.5),
        ("=SUBTOTAL(9,B11)", -0.25),
        ("=SUBTOTAL(9,B7:B12)", 1.25),
    ]
    assert (formulas["A8"].value, formulas["A8"].data_type) == ("=1+1", "s")
    assert ["'=1+1", "1.50"] in csv.reader(filed(tmp_path, [table], "a.csv").read_text().splitlines())


def test_every_page_says_that_it_is_synthetic_and_repeats_the_header(tmp_path):
    pages = [
        page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(filed(tmp_path, statement(90)))
    ]
    assert len(pages) > 2
    assert all(NOTICE in page for page in pages)
    assert "Date Reference Memo Units Amount" in pages[1]


def test_issuers_and_seeds_differ_in_style():
    assert len({house_style(1, f"Vendor {n}") for n in range(20)}) > 15
    assert len({house_style(seed, BANK) for seed in range(20)}) > 15
