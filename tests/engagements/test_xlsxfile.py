from contextlib import closing
from datetime import date
from decimal import Decimal

import openpyxl
import pytest
import xlsxwriter

from tieout import engagements
from tieout.engagements import xlsxfile
from tieout.engagements.database import Database
from tieout.engagements.facts import fact_files, read_table
from tieout.errors import InputError


def saved(path, *rows, other_sheet=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.create_sheet("Notes")["A1"] = other_sheet
    book.save(path)
    return path


def test_a_workbook_reads_as_its_csv_does(tmp_path, write):
    with xlsxwriter.Workbook(tmp_path / "facts.xlsx", {"default_date_format": "m/d/yy"}) as book:
        book.add_worksheet("Cover").write_column("A1", ["Prepared by Dana", "For the 2025 audit"])
        sheet = book.add_worksheet()
        sheet.merge_range("B1:E1", "Petty cash")
        sheet.write_row("B3", ["id", "day", "amount", "whole", "note"])
        sheet.write_row("B4", ["0042", date(2025, 12, 31), 0.1 + 0.2])
        sheet.write("B5", 43, book.add_format({"num_format": "0000"}))
        sheet.write("C5", date(2025, 1, 2))
        sheet.write_formula("D5", "=-7*1", value=-7)
        sheet.write_column("E4", [5, 6], book.add_format({"num_format": "#,##0.00"}))
    text = "id,day,amount,whole,note\n0042,2025-12-31,0.30,5.00,\n0043,2025-01-02,-7,6.00,\n"
    table = read_table(tmp_path / "facts.xlsx")
    assert table.equals(read_table(write("facts.csv", text)))
    assert table["amount"].to_pylist() == [Decimal("0.30"), -7]


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("=1+1", "cell B3: its formula has no saved value"),
        ("#DIV/0!", "row 3, column amount: '#DIV/0!' is a spreadsheet error"),
        ("ask Dana", "row 3, column amount: 'ask Dana' is not an amount"),
        (1234567890123456789, "Excel has shortened"),
    ],
)
def test_a_cell_that_cannot_be_read_is_named(cell, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read_table(saved(tmp_path / "facts.xlsx", ["id", "amount"], ["A", 2500], ["B", cell]))


def test_a_file_that_is_not_one_table_is_refused(tmp_path, write, monkeypatch):
    with pytest.raises(InputError, match="sheets Sheet, Notes"):
        read_table(saved(tmp_path / "two.xlsx", ["id"], other_sheet="More"))
    with pytest.raises(InputError, match="no password"):
        read_table(write("locked.xlsx", b"\xd0\xcf\x11\xe0"))
    monkeypatch.setattr(xlsxfile, "MAX_UNPACKED_MB", 0)
    with pytest.raises(InputError, match="unpacks to more"):
        read_table(tmp_path / "two.xlsx")


def test_workbooks_left_among_the_facts_change_no_query(tmp_path, write, caplog):
    write("binder/note.txt", "A note")
    csv = write("facts/vouchers.csv", "voucher,notes\nV-1,Agreed\n")
    saved(csv.with_suffix(".xlsx"), ["voucher"], ["V-0"])
    saved(csv.with_name("notes.xlsx"), ["Mine"], other_sheet="More")
    assert fact_files(csv.parent)["vouchers"] == csv and "vouchers.xlsx is not read" in caplog.text
    with closing(Database(engagements.resolve(tmp_path))) as database:
        assert database.query("select voucher, notes from vouchers", "here").rows == [("V-1", "Agreed")]
        with pytest.raises(InputError, match="its own file"):
            database.query("from notes", "here")
