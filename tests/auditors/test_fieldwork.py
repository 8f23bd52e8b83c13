"""A four-voucher audit, from a task's YAML to the grade."""

import io
import subprocess
import sys
import types
from datetime import date
from decimal import Decimal

import openpyxl
import pytest

from tests.binder.samples import filed
from tieout import auditors, engagements, grading, tasks
from tieout.auditors import fieldwork
from tieout.binder.paper import Fields, Table

TASK = """
title: Vouchers
version: 1
engagements: [shop]
instructions: Test the vouchers.
sheets:
  - name: Work, done
    tables:
      - id: tested
        title: Vouchers tested
        key: [Voucher]
        columns:
          Voucher: id
          Paid: date
          Per listing: {type: money, total: true}
          Per receipt: money
          Difference: {type: money, total: true, formula: "[Per listing] - [Per receipt]"}
          Source: document
          Result: {choice: [Agrees, Exception, Unable to test]}
        prefill: select voucher as "Voucher" from vouchers order by 1
      - id: found
        title: Misstatements
        key: [Voucher]
        spare_rows: 1
        columns: {Voucher: id, Overstated by: {type: money, total: true}}
      - id: other
        title: Other exceptions
        key: [Matter]
        columns: {Matter: id, Amount: money}
      - id: conclusion
        title: Conclusion
        columns: {Overstatement: money, Material: {choice: ["Yes", "No"]}, Basis: text}
"""
RUBRIC = """
checks:
  - id: agreed
    says: Receipts are agreed.
    table: tested
    expect: |
      select voucher as "Voucher", listed as "Per listing", paid as "Per receipt",
             listed - paid as "Difference",
             date '2025-06-02' as "Paid", 'third_party/receipt-' || voucher || '.pdf' as "Source",
             if(listed = paid, 'Agrees', 'Exception') as "Result"
      from vouchers where paid is not null
  - id: untested
    says: No evidence is invented.
    table: tested
    expect:
      - {Voucher: V4, Per listing: 75, Per receipt: <blank>, Difference: <blank>, Result: Unable to test}
  - id: listed
    says: Misstatements are listed.
    table: found
    rows: exactly
    expect: select voucher as "Voucher", listed - paid as "Overstated by" from vouchers where listed <> paid
  - {id: nothing-else, says: Nothing else is., table: other, rows: exactly, expect: []}
  - {id: concluded, says: It concludes., table: conclusion, expect: [{Overstatement: 288, Material: "Yes"}]}
"""
VOUCHERS = [("V1", 120, 120), ("V2", 410, 140), ("V3", 53, 35), ("V4", 75, None)]


def perform(binder, paper, policy):
    listing = binder.open("Listing").table().by("Voucher")
    found = paper.table("Misstatements")
    for row in paper.table("Vouchers tested"):
        listed = listing[row["Voucher"]].money("Amount")
        receipt = binder.find("Receipt", row["Voucher"])
        if receipt is None:
            row.fill(
                {"Per listing": listed, "Result": "Agrees" if policy.overconfident else "Unable to test"}
            )
            continue
        paid = listed if policy.trusting else receipt.money("Total")
        row.fill(
            {"Paid": receipt.date("Paid"), "Per listing": listed, "Per receipt": paid, "Source": receipt}
        )
        row.fill({"Result": "Agrees" if paid == listed else "Exception"})
        if paid != listed:
            found.add({"Voucher": row["Voucher"], "Overstated by": listed - paid})
    paper.table("Other exceptions")
    material = found.sum("Overstated by") > Decimal(200)
    paper.form("Conclusion").fill(
        {"Overstatement": found.total("Overstated by"), "Material": material, "Basis": "=Two errors"}
    )


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    content = tmp_path_factory.mktemp("content")
    shop = content / "engagements/shop"
    facts = "voucher,listed,paid\n" + "".join(f"{v},{listed},{paid or ''}\n" for v, listed, paid in VOUCHERS)
    files = {"tasks/vouchers.yaml": TASK, "rubrics/vouchers.yaml": RUBRIC, shop / "facts/vouchers.csv": facts}
    for name, text in files.items():
        (content / name).parent.mkdir(parents=True)
        (content / name).write_text(text)
    listing = Table(["Voucher", "Amount"], [(voucher, listed * 100) for voucher, listed, _ in VOUCHERS])
    filed(shop / "binder", [listing], "client/listing.xlsx")
    for voucher, _, paid in VOUCHERS[:3]:
        receipt = Fields({"Paid": date(2025, 6, 2), "Total": paid * 100})
        filed(shop / "binder", [receipt], f"third_party/receipt-{voucher}.pdf")
    engagement = engagements.resolve("shop", content)
    return tasks.prepare(tasks.load("vouchers", content), engagement), engagement.binder


@pytest.fixture
def work(assignment, tmp_path, monkeypatch):
    prepared, binder = assignment
    monkeypatch.setattr(fieldwork, "TASKS", {"vouchers"})
    monkeypatch.setitem(
        sys.modules, "tieout.auditors.procedures.vouchers", types.SimpleNamespace(perform=perform)
    )
    (tmp_path / "binder").symlink_to(binder)

    def run(name, seed=0):
        (tmp_path / "workpaper.xlsx").write_bytes(prepared.template)
        said = auditors.solve(name, tmp_path, seed)
        workbook = (tmp_path / "workpaper.xlsx").read_bytes()
        missed = {check.id for check in grading.grade(workbook, prepared.key).checks if check.status != "met"}
        return missed, said, openpyxl.load_workbook(io.BytesIO(workbook)).worksheets[0]

    return run


@pytest.mark.parametrize(
    ("name", "missed"),
    [
        ("reference", set()),
        ("hasty", set()),
        ("trusting", {"agreed", "listed", "concluded"}),
        ("overconfident", {"untested"}),
        ("blank", {"agreed", "untested", "listed", "nothing-else", "concluded"}),
        ("rubber-stamp", {"agreed", "untested", "listed", "concluded"}),
        ("alarmist", {"agreed", "untested", "listed", "nothing-else", "concluded"}),
    ],
)
def test_each_auditor_misses_what_its_flaw_touches(work, name, missed):
    assert work(name)[0] == missed


def test_careless_slips_on_some_seeds_and_always_the_same_ones(work):
    passed = [not work("careless", seed)[0] for seed in range(8)]
    assert set(passed) == {True, False}
    assert work("careless", passed.index(False))[0]


def test_the_auditor_says_what_it_opened_and_asked_for(work):
    receipts = [f"OPENED receipt-V{n}.pdf" for n in (1, 2, 3)]
    assert work("reference")[1] == ["OPENED listing.xlsx", *receipts, "REQUEST Receipt V4"]


def test_a_table_grows_and_what_lies_below_moves_down_whole(work):
    sheet = work("reference")[2]
    rows = {
        label: [cell.row for cell in sheet["A"] if cell.value == label] for label in ("V2", "Total", "Basis")
    }
    (tested, listed), (_, total), (basis,) = rows.values()
    assert sheet.cell(tested, 5).value == f"=C{tested} - D{tested}"
    assert (total, sheet.cell(total, 2).value) == (listed + 2, f"=SUM(B{listed}:B{listed + 1})")
    assert sheet.cell(listed + 1, 2).number_format == sheet.cell(listed, 2).number_format
    assert sheet.cell(basis - 2, 2).value == f"=SUM('Work, done'!B{listed}:B{listed + 1})"
    assert (sheet.cell(basis, 2).value, sheet.cell(basis, 2).data_type) == ("=Two errors", "s")
    assert f"B{basis}:G{basis}" in map(str, sheet.merged_cells.ranges)
    assert f"B{basis - 1}" in [str(rule.sqref) for rule in sheet.data_validations.dataValidation]


def test_the_program_runs_alone_and_refuses_a_task_it_does_not_know(assignment, tmp_path):
    (tmp_path / "auditor.pyz").write_bytes(auditors.program())
    (tmp_path / "workpaper.xlsx").write_bytes(assignment[0].template)
    command = [sys.executable, "-I", "auditor.pyz", "reference"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 3
    assert "No scripted auditor knows the task 'vouchers'" in run.stderr
