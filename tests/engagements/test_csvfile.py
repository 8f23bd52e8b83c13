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
        (b"", "empty"),
    ],
)
def test_an_ambiguous_file_is_refused_with_its_cause(data, message, write):
    with pytest.raises(InputError, match=message):
        read_csv(write("facts.csv", data))
