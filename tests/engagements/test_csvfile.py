from datetime import date
from decimal import Decimal

import pytest

from tieout.engagements.csvfile import read_csv
from tieout.errors import InputError

ROWS = [
    {"id": "0042", "day": date(2025, 12, 31), "amount": Decimal("1234.50")},
    {"id": "0043", "day": date(2025, 1, 2), "amount": Decimal("-7.00")},
]


@pytest.mark.parametrize(
    "data",
    [
        b"id,day,amount\n0042,2025-12-31,1234.50\n0043,2025-01-02,-7\n",
        b'\xef\xbb\xbfid,day,amount,,\r\n0042,12/31/2025,"$1,234.50",,\r\n0043,1/2/2025,($7.00),,\r\n,,,,\r\n',
    ],
)
def test_a_file_as_excel_saves_it_reads_as_a_clean_one(data, write):
    assert read_csv(write("facts.csv", data)).to_pylist() == ROWS


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"id;amount\n1;2,5\n", "not separated by commas"),
        ("name\nCafé\n".encode("cp1252"), "not UTF-8"),
        (b"id,amount\nA,1\nTotal,1\n", "a total"),
        (b"id,amount\nA,1,234.50\n", "needs quotes"),
        (b"id,paid_on\nA,45730\n", "Excel's number for a date"),
        (b"", "empty"),
    ],
)
def test_an_ambiguous_file_is_refused_with_its_cause(data, message, write):
    with pytest.raises(InputError, match=message):
        read_csv(write("facts.csv", data))


def column(write, header, *cells):
    rows = "".join(f'{number},"{cell}"\n' for number, cell in enumerate(cells))
    return read_csv(write("facts.csv", f"line,{header}\n{rows}".encode())).column(header).to_pylist()


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("-", 0),
        ("—", 0),
        ("$ -", 0),
        ("19.99 CR", Decimal("-19.99")),
        ("–19.99", Decimal("-19.99")),
        ("USD 19.99", Decimal("19.99")),
        ("n/a", None),
        ("1.5E-05", Decimal("0.000015")),
    ],
)
def test_one_odd_cell_leaves_amounts_as_amounts(cell, value, write):
    assert column(write, "paid", "2,500.00", "87.25", cell) == [2500, Decimal("87.25"), value]


@pytest.mark.parametrize(
    ("header", "cells", "why"),
    [
        ("paid", ["2500.00", "87.25", "see note"], "not an amount"),
        ("amount", ["2500", "87", "TBD"], "not an amount"),
        ("paid", ["12.00", "87.25", "2 500.00"], "not an amount"),
        ("paid", ["2500.00", "87.25", "19.99 DR"], "positive or negative"),
        ("paid", ["2500.00", "-87.25", "19.99 CR"], "positive or negative"),
        ("paid", ["$2500.00", "87.25", "£19.99"], "another currency"),
        ("paid", ["12/31/2025", "1/2/2025", "open"], "not read as a date"),
        ("paid", ["12/31/2025", "1/2/2025", "2/30/2025"], "not read as a date"),
    ],
)
def test_a_cell_that_would_turn_its_column_into_text_is_named(header, cells, why, write):
    with pytest.raises(InputError, match=f"line 4, column {header}: '{cells[2]}' .*{why}"):
        column(write, header, *cells)


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("check", ["1001", "1002", "EFT"]),
        ("Check No.", ["1001", "1002", "-"]),
        ("voucher", ["0042", "1043", "n/a"]),
        ("account", ["1000.10", "1000.20", "Suspense"]),
        ("paid_text", ["2500.00", "87.25", "see note"]),
        ("cleared", ["2025-12-31", "2026-01-02", "outstanding"]),
        ("remark", ["12.50", "Agreed", "Short paid"]),
    ],
)
def test_codes_and_remarks_stay_text(header, cells, write):
    assert column(write, header, *cells) == cells


def test_a_dash_among_dates_is_no_date(write):
    assert column(write, "paid", "12/31/2025", "-") == [date(2025, 12, 31), None]


def test_a_title_is_passed_over(write):
    data = b"Petty cash,,\nYear to 2025,,\n\nid,day,amount\n0042,2025-12-31,1234.50\n0043,2025-01-02,-7\n"
    assert read_csv(write("facts.csv", data)).to_pylist() == ROWS
