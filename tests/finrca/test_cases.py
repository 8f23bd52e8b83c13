import csv
import shutil

import pytest

from tieout.errors import InputError
from tieout.finrca import systems
from tieout.finrca.cases import TRUTH, DataSet, write_cases
from tieout.finrca.disguise import disguise
from tieout.finrca.generator import generated


@pytest.fixture
def small():
    return generated(5, 0.01)


@pytest.fixture
def copy(small, tmp_path):
    return shutil.copytree(small.folder, tmp_path / "data")


def test_files_saved_on_windows_read_the_same(small, copy):
    for path in (copy / "full").iterdir():
        rows = [row[::-1] for row in csv.reader(path.read_text().splitlines())]
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, quoting=csv.QUOTE_ALL).writerows([*rows, [""] * len(rows[0])])
    truth = copy / "test" / TRUTH
    truth.write_bytes(b"\xef\xbb\xbf" + truth.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    saved = DataSet.at(copy)
    assert (saved.fingerprint, saved.cases("test")) == (small.fingerprint, small.cases("test"))


@pytest.mark.parametrize(
    "file, old, new, says",
    [
        ("full/payments.csv", b"payment_amount", b"amount", "lacks the column payment_amount"),
        ("full/payments.csv", b",", b";", "separated by semicolons"),
        (
            "full/payments.csv",
            b"payment_id",
            b"Payments,,\n\npayment_id",
            "'Payments' above its column names",
        ),
        ("full/payments.csv", b"payment_amount", b"Payment Amount", "Name it exactly payment_amount"),
        ("full/payments.csv", b",2026-", b",1/", "Write a date"),
        ("full/employees.csv", b"2500.00", b'"2,500.00"', "Write a plain number"),
        ("full/employees.csv", b"2500.00", b"2,500.00", "has 7 cells"),
        ("full/vendors.csv", b"active", b"activ\xe9", "UTF-8"),
        (f"test/{TRUTH}", b"NO_FAILURE", b"FINE", "failure_type"),
        (f"test/{TRUTH}", b'"gl_entries"', b'"journal"', "journal is not a table"),
    ],
)
def test_bad_data_is_refused_with_its_cause(copy, file, old, new, says):
    path = copy / file
    path.write_bytes(path.read_bytes().replace(old, new))
    with pytest.raises(InputError, match=says):
        DataSet.at(copy).cases("test")


def test_a_missing_folder_table_or_split_is_named(copy, tmp_path):
    with pytest.raises(InputError, match="no full/"):
        DataSet.at(tmp_path / "nowhere")
    with pytest.raises(InputError, match="no split 'dev'"):
        DataSet.at(copy).cases("dev")
    (copy / "full" / "audit_log.csv").unlink()
    with pytest.raises(InputError, match=r"audit_log\.csv is missing"):
        DataSet.at(copy).cases("test")


def test_a_disguise_keeps_every_answer_and_no_id_or_event_name(small, tmp_path):
    disguised = disguise(small, tmp_path / "disguised")
    assert not {record.id for record in small.ledger} & {record.id for record in disguised.ledger}
    assert {event.event_type for event in disguised.ledger.events} == {"logged"}
    assert systems.run("rules", disguised, "all").measures()["strict"] == 1


def test_a_contract_that_names_no_row_is_refused(small, copy):
    write_cases(copy, "test", [small.cases("test")[0].model_copy(update={"evidence_ids": ("X",)})])
    with pytest.raises(InputError, match="no row of full/ holds"):
        DataSet.at(copy).cases("test")
