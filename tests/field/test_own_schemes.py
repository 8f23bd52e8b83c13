"""A scheme of your own, planted from YAML."""

import pytest

from tests.field.test_evidence import export, text_of
from tests.field.test_exam import run
from tieout import engagements, proofs, tasks
from tieout.content import BUILT_IN
from tieout.engagements import planting
from tieout.engagements.evidence import Evidence, path_of
from tieout.engagements.scheme_file import SchemeFile, load
from tieout.errors import InputError
from tieout.harness.record import read_run, read_summary
from tieout.reports.binders import find_binder

EXAMPLE = load("prepaid-insurance", BUILT_IN).model_dump()


@pytest.fixture(scope="module")
def planted(field_staffing):
    return engagements.resolve("staffing-4+prepaid-insurance", BUILT_IN)


def test_the_worked_example_is_proven(planted):
    report = proofs.prove(tasks.load("prepaid-insurance", BUILT_IN), planted)
    assert report.faults == [] and "the books balance" in report.shown[0]


def test_the_books_show_both_items_alike_and_only_the_documents_differ(planted, field_staffing):
    items = {row["planted"]: row for row in planted.table("prepaid_insurance").to_pylist()}
    entries = [row for row in export(planted, "manual_entries") if row["Memo"].startswith("Renewal credit")]
    assert sorted(row["Amount"] for row in entries) == sorted(str(each["credit"]) for each in items.values())

    def prepaid(company):
        return next(
            float(row["Closing"])
            for row in export(company, "trial_balance")
            if row["Account"].startswith("1300")
        )

    assert prepaid(planted) - prepaid(field_staffing) == pytest.approx(
        float(items[True]["credit"] + items[False]["credit"])
    )
    said = {
        guilty: text_of(Evidence(planted).document(path_of("policy_statement", row["reference"])))
        for guilty, row in items.items()
    }
    assert "$0.00" in said[True] and f"{items[False]['credit']:,}" in said[False]
    (scheme,) = (row for row in planted.table("schemes").to_pylist() if row["scheme"] == "prepaid-insurance")
    assert (scheme["amount"], scheme["income"]) == (items[True]["credit"], -items[True]["credit"])


def test_it_joins_the_field_exam_and_its_fingerprint(planted, field_staffing, tmp_path):
    log = run(tmp_path, "blank", tasks="field-treasury", schemes="prepaid-insurance")
    (record,) = read_run(log).engagements
    assert "prepaid-insurance" in read_summary(log.samples[0].scores["workpaper"]).checks
    assert record.fingerprint == planted.fingerprint != field_staffing.fingerprint
    # The log carries the scheme, so its documents open where the file is gone.
    gone = record.model_copy(update={"reference": "staffing-4+gone", "name": "staffing-4+gone"})
    assert find_binder(gone, [tmp_path]).fingerprint == planted.fingerprint


def plant(company, **changes):
    spec = company.spec.model_copy(update={"schemes": {"mine": SchemeFile.model_validate(EXAMPLE | changes)}})
    return planting.plant(spec, {name: company.table(name) for name in ("engagement", "vendors", "vouchers")})


ENTRY = "select reference, {} date, {} debit, '6110' credit, {} amount, 'x' memo from items, engagement"
ONLY_THE_GUILTY = "select reference, 'A' as issuer, start as dated from items where planted"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"candidates": "select id from vouchers limit 3"}, "candidates, on staffing:.*reference is missing"),
        ({"candidates": "select 'A' as reference from vendors"}, "there twice"),
        ({"pick": {"planted": 3}}, "there are 2, and `pick` needs 3"),
        ({"entries": ENTRY.format("year_end", "'1999'", 5)}, "1999 is no account"),
        ({"entries": ENTRY.format("horizon", "'1300'", 5)}, "is no date from"),
        ({"entries": ENTRY.format("year_end", "'1300'", -5)}, "dollars above 0"),
        ({"entries": None}, "each planted item needs a row"),
        ({"documents": {"letter": {"fields": "from items"}}}, "Give its title and what"),
        (
            {"documents": {"letter": EXAMPLE["documents"]["policy_statement"] | {"fields": ONLY_THE_GUILTY}}},
            "give it away",
        ),
        ({"candidates": "select * from read_csv('tasks/cash.yaml')"}, "may not reach files"),
    ],
)
def test_a_fault_in_a_scheme_names_its_place_and_cause(field_staffing, changes, cause):
    with pytest.raises(InputError, match=cause):
        plant(field_staffing, **changes)


def test_edition_1_takes_none():
    with pytest.raises(InputError, match="edition 2"):
        engagements.resolve("staffing-1+prepaid-insurance", BUILT_IN)


@pytest.mark.standard
def test_an_omission_is_shown_on_one_of_our_own_documents(write, tmp_path):
    write(
        "schemes/early-work.yaml",
        """
        story: Repairs done in the year were booked in the next.
        cycle: purchases
        footprint: Repair bills after the year end.
        settled_by: The invoice's dates.
        candidates: |
          select id as reference, price * quantity as cost from vouchers, engagement
          where ordered and account like '6140%' and served_from > year_end
        pick: {planted: 12}
        corrections: select reference, '6140' debit, '2100' credit, cost amount from items where planted
        documents:
          vendor_invoice:
            fields: |
              select reference, year_end - 9 as "Supplied from", year_end - 2 as "Supplied to"
              from items, engagement where planted
        """,
    )
    company = engagements.resolve("staffing:7+early-work", tmp_path)
    for row in company.table("early_work").to_pylist():
        supplied = Evidence(company).statement("vendor_invoice", row["reference"]).facts["Supplied to"]
        assert (supplied <= company.summary["year_end"]) == row["planted"]
    assert proofs.prove(tasks.load("field-purchases", tmp_path), company).faults == []


@pytest.mark.proof
def test_the_worked_example_is_proven_on_five_seeds():
    reports = list(proofs.sweep(["prepaid-insurance"], [], range(1, 6), content=BUILT_IN))
    assert (len(reports), [report.describe() for report in reports if not report.proven]) == (16, [])
