"""A task written by a user, and each way of getting it wrong."""

import io
import json

import openpyxl
import pytest

from tieout import engagements, grading, proofs, tasks
from tieout.engagements import database
from tieout.errors import InputError
from tieout.tasks.starter import write_starter

TASK = """
title: Vouchers
engagements: [shop]
instructions: Test them.
sheets:
  - name: Work
    tables:
      - id: vouchers
        title: Vouchers tested
        key: [Voucher]
        columns: {Voucher: id, Amount: money, Paid: {choice: [Yes, No]}}
"""
RIGHT = """select voucher as "Voucher", amount as "Amount" from vouchers"""


@pytest.fixture
def prepare(write, tmp_path):
    def prepare(rubric, task=TASK):
        write("engagements/shop/binder/receipt.txt", "12.50")
        write("engagements/shop/facts/vouchers.csv", "voucher,amount\nV-1,12.50\nV-2,7.00\n")
        write("tasks/vouchers.yaml", task)
        write("rubrics/vouchers.yaml", rubric)
        return tasks.prepare(tasks.load("vouchers", tmp_path), engagements.resolve("shop", tmp_path))

    return prepare


def rubric(expect=RIGHT, **more):
    return json.dumps(
        {"checks": [{"id": "agreed", "says": "Agreed.", "table": "vouchers", "expect": expect} | more]}
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (rubric(table="voucher"), "no table 'voucher'"),
        (rubric('select voucher as "Voucher", amount as "Amont" from vouchers'), "no column 'Amont'"),
        (rubric('select null as "Voucher", 1 as "Amount"'), "NULL"),
        (rubric('select voucher as "Voucher", null as "Amount" from vouchers'), "NULL"),
        (rubric("""select 'V-1' as "Voucher", amount as "Amount" from vouchers"""), "twice"),
        (rubric("selec 1"), "syntax error"),
        (rubric("select * from receipts"), "no table or view 'receipts'"),
        (rubric("select * from read_csv('tasks/vouchers.yaml')"), "may not reach files"),
        (rubric("copy vouchers to 'out.csv'"), "one SELECT"),
        (rubric(evidence=["absent.txt"]), "not in the binder"),
        (rubric(says="{{ ''.__class__ }}"), "unsafe"),
    ],
)
def test_a_faulty_check_is_refused_with_its_file_and_cause(prepare, text, cause):
    with pytest.raises(InputError, match=rf"vouchers\.yaml, check agreed.*{cause}"):
        prepare(text)


def test_a_slow_query_is_stopped(prepare, monkeypatch):
    monkeypatch.setattr(database, "MAX_SECONDS", 0.2)
    with pytest.raises(InputError, match=r"check agreed.*ran past"):
        prepare(rubric("""select 'V-1' as "Voucher", sum(hash(range)) as "Amount" from range(2000000000)"""))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("checks: []", "checks"),
        (rubric(f"{RIGHT} where false"), "nothing to grade"),
        (rubric(tabel="x"), "tabel"),
        ("checks:\n  - id: a\n    id: b", "line 3"),
        ("checks: [", "line 1"),
        ("checks: !!python/object/apply:os.getcwd []", "line 1"),
    ],
)
def test_a_faulty_rubric_is_refused(prepare, text, cause):
    with pytest.raises(InputError, match=rf"vouchers\.yaml.*{cause}"):
        prepare(text)


def test_yaml_changes_no_answer_and_windows_changes_no_file(prepare):
    text = (
        "checks:\n  - {id: a, says: Agreed., table: vouchers, expect: "
        "[{Voucher: 0042, Amount: 1.10, Paid: No}]}\n"
    )
    for saved in (text, b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()):
        assert prepare(saved).key.checks[0].expect[0].values == {
            "Voucher": "0042",
            "Amount": 1.1,
            "Paid": "No",
        }


def test_a_firms_own_template_is_filled_and_graded(prepare, write):
    book = openpyxl.Workbook()
    for row in (["Our firm"], [], [None, "Paid", "Voucher", "W/P ref", "Amount"]):
        book.active.append(row)
    book.save(output := io.BytesIO())
    write("tasks/ours.xlsx", output.getvalue())
    assignment = prepare(rubric(), TASK + "template: ours.xlsx\n")
    assert assignment.template == output.getvalue()
    assert grading.grade(tasks.filled(assignment), assignment.key).strict


@pytest.mark.parametrize(
    ("check", "fault"),
    [({}, None), ({"planted": [{"Voucher": "V-1", "Amount": 12.505}]}, "admits the planted figure")],
)
def test_the_proofs_find_a_tolerance_that_admits_the_planted_figure(prepare, check, fault):
    assignment = prepare(rubric(**check))
    report = proofs.prove(assignment.task, assignment.engagement)
    assert report.cells == 4
    assert report.proven if fault is None else fault in report.faults[0]
    assert "no scripted auditor" in report.unproven[0]


def test_the_starter_is_a_proven_task_and_is_never_overwritten(tmp_path, staffing):
    written = write_starter("bank-balances", tmp_path)
    assert proofs.prove(tasks.load("bank-balances", tmp_path), staffing).proven
    assert "sheets" in json.loads(written[2].read_text())["properties"]
    with pytest.raises(InputError, match="already"):
        write_starter("bank-balances", tmp_path)


def test_a_task_that_its_own_key_fails_is_refused_before_anyone_sits_it(prepare):
    checks = json.loads(rubric())["checks"]
    contrary = checks[0] | {"id": "contrary", "expect": [{"Voucher": "V-1", "Amount": 99}]}
    with pytest.raises(InputError, match=r"check contrary, on shop: no workpaper can pass.*V-1, Amount"):
        prepare(json.dumps({"checks": [*checks, contrary]}))


@pytest.mark.parametrize("own", [False, True])
def test_change_beside_change_percent_can_be_passed(prepare, write, own):
    book = openpyxl.Workbook()
    book.active.append(["Voucher", "Change %", "Change"])
    book.save(output := io.BytesIO())
    write("tasks/ours.xlsx", output.getvalue())
    task = TASK.replace("Amount: money, Paid: {choice: [Yes, No]}", "Change: money, Change %: percent")
    expect = [{"Voucher": "V-1", "Change": 5, "Change %": 0.1}]
    assignment = prepare(rubric(expect), task + "template: ours.xlsx\n" * own)
    assert proofs.prove(assignment.task, assignment.engagement).proven


def test_a_rubric_that_asks_only_for_the_items_can_be_passed(prepare):
    assignment = prepare(rubric('select voucher as "Voucher" from vouchers', rows="exactly"))
    assert grading.grade(tasks.filled(assignment), assignment.key).strict


@pytest.mark.parametrize("closed", [False, True])
def test_a_prefilled_table_takes_other_rows_unless_it_is_closed(prepare, closed):
    given = """        prefill: select voucher as "Voucher" from vouchers\n"""
    assignment = prepare(rubric(), TASK + given + "        closed: true\n" * closed)
    answers = tasks.answers(assignment.key)
    answers["vouchers"].append({"Voucher": "V-3", "Amount": 1})
    assert grading.grade(tasks.filled(assignment, answers), assignment.key).strict is not closed
    assert ("Add no other" in assignment.instructions) is closed
