"""The rendered binder of a real engagement, read back."""

import re
import zipfile
from collections import Counter
from decimal import Decimal

import openpyxl
import pypdfium2

from tieout.auditors.binder import Binder
from tieout.binder.style import NOTICE


def facts(engagement, name):
    return engagement.table(name).to_pylist()


def opened(engagement):
    return Binder(engagement.binder, lambda line: None)


def test_the_list_of_documents_is_the_binder(engagement):
    assert sorted(document["path"] for document in facts(engagement, "documents")) == engagement.files
    assert len(engagement.files) >= 170
    assert {path.rpartition(".")[2] for path in engagement.files} == {"pdf", "xlsx", "csv", "docx"}


def test_bank_statements_foot_and_tie_to_the_facts(engagement):
    months = {(month["account"], month["month_end"]): month for month in facts(engagement, "bank_months")}
    accounts = {held["number"]: held["account"] for held in facts(engagement, "bank_accounts")}
    statements = opened(engagement).all("Bank statement")
    assert len(statements) >= 40
    for statement in statements:
        month, activity = (
            months[accounts[statement["Account"].split()[-1]], statement.dated],
            statement.table("Activity"),
        )
        assert statement.money("Opening balance") == month["opening"]
        assert (
            month["opening"] + activity.sum("Credits") - activity.sum("Debits")
            == statement.money("Closing balance")
            == month["closing"]
        )


def test_the_clients_reports_tie_to_the_ledger(engagement):
    binder, ledger = (
        opened(engagement),
        {row["account"]: row["balance"] for row in facts(engagement, "trial_balance")},
    )
    final = binder.open("Trial balance", "v2").table()
    assert {row["Account"]: row.money("Debit") - row.money("Credit") for row in final} == ledger
    assert binder.open("Trial balance", "v1").table().sum("Debit") != final.sum("Debit")
    assert binder.open("Receivables aging").table().sum("Balance") == ledger["1100"]
    assert binder.open("Allowance roll-forward").table().sum("Allowance") == -ledger["1150"]
    assert binder.open("Debt schedule").table().sum("Principal") == -sum(
        ledger[a] for a in ("2300", "2400", "2500")
    )
    plant = sum(balance for account, balance in ledger.items() if account.startswith("15"))
    assert binder.open("Fixed asset register").table().sum("Carrying amount") == plant
    exported = Counter(
        (x["Entry"], x["Account"], x.money("Debit"))
        for file in binder.all("Journal export")
        for x in file.table()
    )
    assert exported == Counter(
        (x["entry_id"], x["account"], Decimal(x["debit"])) for x in facts(engagement, "exported_lines")
    )


def everything_in(path):
    """Text and metadata alike."""
    if path.suffix == ".csv":
        return path.read_text(encoding="utf-8")
    if path.suffix == ".pdf":
        with pypdfium2.PdfDocument(path) as pdf:
            return " ".join(
                [*pdf.get_metadata_dict().values(), *(page.get_textpage().get_text_range() for page in pdf)]
            )
    with zipfile.ZipFile(path) as archive:
        return " ".join(
            archive.read(name).decode()
            for name in archive.namelist()
            if name.endswith(".xml") and "worksheets/" not in name
        )


def test_nothing_of_the_key_leaks_into_the_binder(engagement):
    labels = {row["kind"] for row in facts(engagement, "misstatements")}
    tables = [name for name in engagement.tables if "_" in name]
    words = [
        "planted",
        "tieout",
        "fictitious",
        "kited",
        r"traps?",
        "retrieval",
        "weighing",
        "parquet",
        *labels,
        *tables,
    ]
    leak = re.compile(rf"\b(?:{'|'.join(words)})\b")
    for name in engagement.files:
        text = everything_in(engagement.binder / name)
        assert NOTICE in text, name
        assert not leak.findall(f"{text} {name.rpartition('/')[2].replace('_', ' ')}".lower()), name


def test_every_formula_has_its_stored_result(manufacturing):
    (path,) = manufacturing.binder.rglob("*[Rr]eceivables?[Aa]ging.xlsx")
    formulas, results = (openpyxl.load_workbook(path, data_only=stored).active for stored in (False, True))
    totals = [
        results[cell.coordinate].value
        for row in formulas.iter_rows()
        for cell in row
        if cell.data_type == "f"
    ]
    assert len(totals) > 50
    assert totals[-1] == float(sum(item["balance"] for item in facts(manufacturing, "open_receivables")))
