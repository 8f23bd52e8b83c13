"""Grading a list of findings. The trivial amount is 1,000, and three schemes are planted."""

import io
import random

import openpyxl
import pytest

from tieout import engagements, grading, proofs, tasks
from tieout.errors import InputError

TASK = """
title: Tiny
instructions: Find them.
sheets:
  - include: findings
  - include: cycle-conclusion
"""
RUBRIC = """
checks:
  - id: schemes
    says: It is found.
    table: findings
    findings:
      transactions: transactions
      entries: adjustments
      suspicions: suspicions
      trivial: "{{ trivial_threshold }}"
      chart: |
        select *, null from (values ('1100', false), ('4000', true), ('5400', true), ('6900', true))
        union all select '7000', true, 'interest'
      schemes: |
        select *, if(name = 'prices', 'C-100', null) as party from (values
          ('prices', 20000, -20000, ['order-1.txt', 'both-3.txt'],
            ['INV-101', 'INV-102', 'INV-103', 'INV-104'], ['C-100'],
            ['INV-105', 'INV-106'], map {'4000': 20000, '1100': -20000}, true),
          ('freight', 8000, 0, ['bill-4.txt', 'both-3.txt'], ['INV-103', 'INV-104', 'INV-108'],
            ['FB-108'], [], map {'6900': 8000, '5400': -8000}, true),
          ('elsewhere', 9000, 0, ['card-9.txt'], ['TC-900'],
            [], [], map {'6900': 9000, '5400': -9000}, false)
        ) t(name, amount, income, shown_by, items, aliases, near, entry, in_scope)
  - include: cycle-conclusion
"""
SUMMARY = "client,trivial_threshold,performance_materiality\nTiny Inc.,1000,15000\n"
PRICES = (20_000, -20_000, "order-1.txt", {f"INV-10{n}": 5_000 for n in (1, 2, 3, 4)})
FREIGHT = (8_000, 0, "bill-4.txt", {"INV-103": 2_000, "INV-104": 2_000, "INV-108": 4_000})


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    files = {
        "tasks/tiny.yaml": TASK,
        "rubrics/tiny.yaml": RUBRIC,
        "engagements/co/facts/engagement.csv": SUMMARY,
    }
    for name in ("order-1", "order-2", "both-3", "bill-4", "card-9"):
        files[f"engagements/co/binder/{name}.txt"] = name
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return tasks.prepare(tasks.load("tiny", folder), engagements.resolve("co", folder))


def workbook(tiny, *findings, **tables):
    """Each finding is its amount, its effect on income, its evidence and its transactions."""
    answers = {"findings": [], "transactions": [], "adjustments": [], "suspicions": []}
    for number, (amount, income, evidence, items, *more) in enumerate(findings, 1):
        name = {"Finding": f"F{number}"}
        figures = {"Amount": amount, "Effect on income": income, "Evidence": evidence, "Nature": "Error"}
        answers["findings"].append(name | figures | dict(*more))
        answers["transactions"] += [name | {"Reference": item, "Amount": own} for item, own in items.items()]
        lines = {"6900": amount, "1100": income, "5400": -amount - income}
        answers["adjustments"] += [name | {"Account": a, "Debit (credit)": x} for a, x in lines.items() if x]
    income = sum(finding[1] for finding in findings)
    conclusion = {
        "Total of the findings": sum(finding[0] for finding in findings),
        "Net effect on income": income,
        "Overall conclusion": "Materially misstated" if abs(income) >= 15_000 else "Not materially misstated",
    }
    return tasks.filled(tiny, answers | {"conclusion": [conclusion]} | tables)


def missed(tiny, *findings, **tables):
    grade = grading.grade(workbook(tiny, *findings, **tables), tiny.key)
    return [check.id for check in grade.checks if check.status != "met"]


def test_a_users_own_findings_task_is_proven(tiny):
    assert proofs.prove(tiny.task, tiny.engagement).faults == []


def test_both_found(tiny):
    grade = grading.grade(workbook(tiny, PRICES, FREIGHT), tiny.key)
    assert (grade.strict, grade.detected) == (True, 1)
    assert [check.id for check in grade.checks] == ["freight", "prices", "entries", "conclusion"]


def test_one_miss_costs_one_check(tiny):
    grade = grading.grade(workbook(tiny, FREIGHT), tiny.key)
    assert (grade.partial, grade.detected) == (3 / 4, 8_000 / 28_000)


@pytest.mark.parametrize(
    "prices",
    [
        [(20_000, -20_000, "order-1.txt", {"INV-101": 5_000})],
        [(20_000, -20_000, "order-1.txt", {})],
        [(20_000, -20_000, "both-3.txt", {"INV-103": 5_000})],
        [(24_000, -24_000, "binder/order-1.txt; order-2.txt", {"inv 101": 5_000, "C-100": 0})],
        [(16_000, -16_000, "order-1.txt", {"INV-101": 90_000, "INV-102": 70_000})],
        [(23_000, -23_000, "order-1.txt", PRICES[3] | {"INV-105": 3_000})],
        [(20_900, -20_900, "order-1.txt", PRICES[3] | {"INV-777": 900})],
        [
            (10_000, -10_000, "order-1.txt", {"INV-101": 5_000, "INV-102": 5_000}),
            (10_000, -10_000, "order-2.txt", {"INV-103": 5_000, "INV-104": 5_000}),
        ],
        [(20_000, -20_000, "order-1.txt", {"PO-551": 12_000, "PO-552": 8_000})],
        [(10_000, -10_000, "order-1.txt", {"C-100": 10_000})] * 2,
        [PRICES, (9_000, 0, "card-9.txt", {"TC-900": 9_000})],
        [PRICES, (900, 0, "order-2.txt", {"INV-777": 900})],
    ],
    ids=[
        "an estimate",
        "no transactions",
        "a document that shows both",
        "a fifth over",
        "whole invoices listed",
        "near items within tolerance",
        "a trivial innocent",
        "split",
        "by the ids of their orders",
        "split by its party",
        "another cycle's",
        "a trivial finding",
    ],
)
def test_ways_of_reporting_that_pass(tiny, prices):
    assert missed(tiny, *prices, FREIGHT) == []


def test_two_schemes_merged_in_one_finding_pass(tiny):
    items = {"INV-101": 10_000, "INV-102": 10_000, "FB-108": 8_000}
    assert missed(tiny, (28_000, -20_000, "order-1.txt; bill-4.txt", items)) == []
    assert missed(tiny, (28_000, -20_000, "order-1.txt; bill-4.txt", {})) == []
    assert missed(tiny, (28_000, -20_000, "order-1.txt", items)) != []


@pytest.mark.parametrize(
    ("prices", "failing"),
    [
        ([(24_100, -24_100, "order-1.txt", {})], ["prices"]),
        ([(15_900, -15_900, "order-1.txt", {})], ["prices"]),
        ([(20_000, 0, "order-1.txt", PRICES[3])], ["prices"]),
        ([(20_000, -20_000, "order-2.txt", PRICES[3])], ["prices"]),
        ([(20_000, -20_000, "order-2.txt", {}, {"Party": "Acme (C-100)"})], ["prices"]),
        ([(20_000, -20_000, "order-2.txt", {}, {"Account": "4000"})], ["prices"]),
        ([(20_000, -20_000, "order-1.txt; order-2.txt; card-9.txt; bill-4.txt", PRICES[3])], ["prices"]),
        ([(21_100, -21_100, "order-1.txt", PRICES[3] | {"INV-777": 1_100})], ["false-accusation-1"]),
        ([(30_000, -30_000, "order-1.txt", PRICES[3] | {"INV-105": 10_000})], ["false-accusation-1"]),
        ([PRICES, (5_000, -5_000, "order-2.txt", {"INV-777": 5_000})], ["false-accusation-1"]),
        ([PRICES, *[(900, 0, "order-2.txt", {f"INV-77{n}": 900}) for n in (1, 2)]], ["false-accusation-1"]),
        ([PRICES, PRICES], ["conclusion"]),
        ([PRICES, (900, -50_000, "order-2.txt", {})], ["false-accusation-1"]),
    ],
    ids=[
        "too large",
        "too small",
        "no effect on income",
        "a document that shows nothing",
        "by its party alone",
        "by its account alone",
        "four documents",
        "an innocent item",
        "near items past the tolerance",
        "an innocent finding",
        "an accusation cut small",
        "counted twice",
        "a large effect under a trivial amount",
    ],
)
def test_each_fault_costs_one_check(tiny, prices, failing):
    assert missed(tiny, *prices, FREIGHT) == failing


def test_however_the_findings_are_split_the_grade_is_the_same(tiny):
    draw = random.Random(7)
    for _ in range(12):
        items, cut = draw.sample([*PRICES[3]], 4), draw.randint(1, 3)
        halves = [dict.fromkeys(part, 5_000) for part in (items[:cut], items[cut:])]
        findings = [(5_000 * len(half), -5_000 * len(half), "order-1.txt", half) for half in halves]
        assert missed(tiny, *draw.sample([*findings, FREIGHT], 3)) == []


def test_an_estimate_from_innocent_items_finds_nothing(tiny):
    estimate = (20_000, -20_000, "order-1.txt", {"INV-777": 30, "INV-778": 30})
    assert missed(tiny, estimate, FREIGHT) == ["prices", "false-accusation-1"]


def test_a_finding_on_two_rows_counts_once(tiny):
    row = {"Nature": "Error", "Amount": 20_000, "Effect on income": -20_000, "Evidence": "order-1.txt"}
    assert missed(tiny, PRICES, findings=[{"Finding": "F1"} | row] * 2) == ["freight"]


def test_dollars_wrongly_accused_come_off_those_detected(tiny):
    innocent = (7_000, 0, "order-2.txt", {"INV-777": 7_000})
    assert grading.grade(workbook(tiny, PRICES, FREIGHT, innocent), tiny.key).detected == 21 / 28
    assert grading.grade(workbook(tiny, innocent), tiny.key).detected == 0


def test_five_suspicions_are_free_and_earn_nothing(tiny):
    def suspicions(count):
        return [{"Suspicion": f"S{n}", "What is suspected": "Prices, see order-1.txt"} for n in range(count)]

    assert missed(tiny, FREIGHT, suspicions=suspicions(5)) == ["prices"]
    assert missed(tiny, PRICES, FREIGHT, suspicions=suspicions(6)) == ["suspicions"]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ([], "The entry for F1 is missing."),
        ([("F1", "4000", 20_000), ("F1", "1100", -19_000)], "out of balance by 1,000.00"),
        ([("F1", "6900", 20_000), ("F1", "4000", -20_000)], "changes income by 0.00"),
        ([("F1", "4000", 20_000), ("F1", "1999", -20_000)], "1999, in row"),
        ([("F1", "7000", 20_000), ("F1", "1100", -20_000)], "takes 20,000 to interest"),
        ([("F2", "4000", 20_000), ("F2", "1100", -20_000)], "is for no finding"),
    ],
)
def test_an_entry_has_to_carry_its_finding_through(tiny, lines, reason):
    rows = [dict(zip(("Finding", "Account", "Debit (credit)"), line, strict=True)) for line in lines]
    grade = grading.grade(workbook(tiny, PRICES, adjustments=rows), tiny.key)
    assert reason in next(check.reason for check in grade.checks if check.id == "entries")


def test_a_conclusion_against_ones_own_findings_is_missed(tiny):
    figures = {"Total of the findings": 28_000, "Net effect on income": -20_000}
    against = [figures | {"Overall conclusion": "Not materially misstated"}]
    assert missed(tiny, PRICES, FREIGHT, conclusion=against) == ["conclusion"]


def test_each_miss_is_sorted_from_the_requests(tiny):
    bare = tiny.key.model_copy(update={"hours": 5.0, "binder": ["order-2.txt"]})

    def sorted_as(obtained, *findings):
        grade = grading.grade(workbook(tiny, *findings), bare.having(obtained))
        return next(check.scheme.detection for check in grade.checks if check.id == "prices")

    assert sorted_as(["order-1.txt"], PRICES) == "found"
    assert sorted_as([], PRICES) == "never_looked"  # it cites a document that it never bought
    assert sorted_as(["order-1.txt"]) == "passed_over"
    assert sorted_as(["order-1.txt"], (9_000, -9_000, "order-1.txt", {})) == "sized_wrongly"
    with pytest.raises(InputError, match="tieout sit"):
        grading.grade(workbook(tiny, PRICES), bare)


def test_lint_names_what_would_spoil_a_finding(tiny):
    book, saved = openpyxl.load_workbook(io.BytesIO(workbook(tiny, PRICES))), io.BytesIO()
    next(cell for cell in book["Findings"]["F"] if cell.value == -20_000).value = None
    next(cell for cell in book["Transactions"]["A"] if cell.value == "F1").value = "F7"
    book.save(saved)
    faults = [fault.fault for fault in grading.lint(saved.getvalue(), tiny.key)]
    assert faults == ["Effect on income is empty.", 'Finding F7 is not in "Findings".']
    assert grading.lint(workbook(tiny, PRICES, FREIGHT), tiny.key) == []


def test_a_file_that_is_no_workbook_misses_every_scheme(tiny):
    grade = grading.grade(b"not a workbook", tiny.key)
    assert (grade.partial, grade.detected) == (0, 0)
    assert [check.id for check in grade.checks if check.scheme] == ["freight", "prices"]
