"""The field exam is solvable, and not by luck or rote."""

from collections import defaultdict
from statistics import mean

import pytest
from reportlab.pdfgen.canvas import Canvas

from tieout import engagements, proofs, tasks
from tieout.auditors.field.books import Books
from tieout.content import BUILT_IN
from tieout.engagements.spec import FIELD as COMPANIES
from tieout.grading.findings.pooling import Pool
from tieout.proofs.field import FLAWED
from tieout.proofs.sitting import sat_by
from tieout.tasks.library import FIELD

AUDIT = tasks.load("field-audit", BUILT_IN)


def failures(reports):
    return [report.describe() for report in reports if not report.proven]


def test_the_whole_audit_is_solvable_and_discriminating(field_company):
    report = proofs.prove(AUDIT, field_company)
    assert (report.faults, report.unproven) == ([], [])
    assert report.checks == field_company.table("schemes").num_rows + 5


def test_the_proofs_notice_a_grader_that_takes_any_size(field_staffing, monkeypatch):
    monkeypatch.setattr(Pool, "fits", lambda *_: True)
    faults = proofs.prove(tasks.load("field-revenue", BUILT_IN), field_staffing).faults
    assert "still passes with three times its amount" in faults[0]


def test_a_task_cannot_read_the_schemes(field_staffing, write, tmp_path):
    write(
        "tasks/peek.yaml",
        "{title: P, edition: 2, instructions: x, context: from schemes, sheets: [{include: findings}]}",
    )
    write("rubrics/peek.yaml", "checks: [{include: findings, with: {scope: 'true'}}]")
    with pytest.raises(Exception, match="schemes holds answers"):
        tasks.prepare(tasks.load("peek", tmp_path), field_staffing)


@pytest.mark.standard
def test_the_reference_passes_the_standard_33():
    reports = list(proofs.sweep(FIELD, [], [], content=BUILT_IN))
    assert (len(reports), failures(reports)) == (33, [])


@pytest.mark.standard
def test_no_other_auditor_passes_an_audit_or_averages_half_its_credit():
    partial = defaultdict(list)
    for company in COMPANIES:
        assignment = tasks.prepare(AUDIT, engagements.resolve(company, BUILT_IN))
        for name in FLAWED:
            partial[name].append(sat_by(name, assignment).grade.partial)
    print({name: round(mean(own), 2) for name, own in partial.items()})
    assert [name for name, own in partial.items() if max(own) == 1 or mean(own) >= 0.5] == []


@pytest.mark.proof
@pytest.mark.parametrize("seed", range(1, 26))
def test_the_reference_passes_every_field_task_on_a_new_seed(seed):
    for industry in engagements.INDUSTRIES:
        with engagements.temporary(f"{industry}:{seed}", BUILT_IN, 2) as company:
            applying = [task for name in FIELD if (task := tasks.load(name, BUILT_IN)).applies_to(company)]
            assert failures(proofs.prove(task, company) for task in applying) == []


@pytest.mark.proof
@pytest.mark.parametrize("industry", engagements.INDUSTRIES)
@pytest.mark.parametrize("seed", range(1, 6))
def test_with_nothing_planted_the_evidence_clears_every_suspect(industry, seed, write):
    spec = write(
        "clean.yaml", f"{{industry: {industry}, seed: {seed}, edition: 2, overrides: {{planted: none}}}}"
    )
    with engagements.temporary(spec, BUILT_IN) as company:
        sitting = sat_by("reference", tasks.prepare(AUDIT, company))
    assert sitting.hours > 20
    assert sitting.grade.strict and not any(check.scheme or check.accused for check in sitting.grade.checks)


@pytest.mark.parametrize("written", ["-402.76", "(402.76)", "($402.76)", "402.76-"])
def test_the_reference_reads_a_negative_figure_in_each_style(written, tmp_path):
    page = Canvas(str(tmp_path / "memo.pdf"))
    page.drawString(72, 720, f"Total {written}")
    page.save()
    assert Books(tmp_path, print).figure("memo.pdf", "Total") == -402.76
