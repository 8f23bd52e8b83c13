"""Evidence on request: what it says, what it costs, and what a refusal gives away."""

import csv
import random
import re
from datetime import date

import pypdfium2
import pytest
from dateutil import parser

from tieout import engagements
from tieout.binder.paper import Number, Percent
from tieout.engagements.evidence import Evidence, path_of
from tieout.errors import InputError

_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*"
_DATES = re.compile(
    rf"\d{{4}}-\d\d-\d\d|\d\d?/\d\d?/\d{{2,4}}|\d\d?-{_MONTH}-\d{{4}}|{_MONTH} \d\d?, \d{{4}}"
)


@pytest.fixture(scope="module")
def evidence(field_company):
    return Evidence(field_company)


@pytest.fixture(scope="module")
def twins(field_staffing, tmp_path_factory):
    """A company, and the same one with nothing planted."""
    spec = tmp_path_factory.mktemp("twin") / "clean.yaml"
    spec.write_text(
        f"{{industry: staffing, seed: {field_staffing.spec.seed}, edition: 2, overrides: {{planted: none}}}}"
    )
    return field_staffing, engagements.resolve(spec)


def export(company, name):
    with (company.binder / "client" / f"{name}.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def some(evidence, kind, count):
    references = sorted(evidence._archive.references(kind))
    return random.Random(kind).sample(references, min(count, len(references)))


def text_of(document):
    return " ".join(
        " ".join(page.get_textpage().get_text_bounded().split()) for page in pypdfium2.PdfDocument(document)
    )


def is_printed(value, text):
    if isinstance(value, date):
        return value in {parser.parse(found).date() for found in _DATES.findall(text)}
    if isinstance(value, Number):
        return f"{value.value:,.{value.places}f}" in text
    if isinstance(value, Percent):
        return f"{value.value * 100:.{value.places}f}%" in text
    if isinstance(value, int):
        return f"{abs(value) / 100:,.2f}" in text
    # A value that wraps in one column is interleaved with the other's, so each word is sought.
    return all(word in text for word in (value or "").split())


def test_all_that_a_document_states_is_read_back_from_its_bytes(evidence, field_company):
    papers = field_company.table("scheme_papers").to_pylist()
    guilty = {(row["scheme"], row["kind"]): row["reference"] for row in papers}
    wanted = [(kind, reference) for kind in evidence.prices() for reference in some(evidence, kind, 4)]
    read = set()
    for kind, reference in [*wanted, *((kind, reference) for (_, kind), reference in guilty.items())]:
        if statement := evidence.statement(kind, reference):
            text = text_of(evidence.document(path_of(kind, reference)))
            cells = [cell for row in (statement.lines.rows if statement.lines else ()) for cell in row]
            stated = [*statement.facts, *statement.facts.values(), *cells]
            assert [value for value in stated if not is_printed(value, text)] == [], (kind, reference)
            read.add(kind)
    assert read == set(evidence.prices()) and len(read) >= 22


AGREEMENTS = [
    ("customer_claim", "Amount claimed", "credit_memos", "Credit memo", "Amount"),
    ("purchase_order", "Unit price", "vouchers", "Voucher", "Unit price"),
    ("expense_receipt", "Total paid, with tax and tip", "expense_claims", "Claim", "Amount"),
    ("payment_record", "Amount", "payments", "Payment", "Amount"),
    ("personnel_file", "Latest approved rate", "employees", "Employee", "Rate"),
    ("placement_letter", "Fee", "placements", "Invoice", "Fee"),
]


@pytest.mark.parametrize(("kind", "fact", "name", "key", "column"), AGREEMENTS)
def test_with_nothing_planted_the_documents_agree_with_the_books(twins, kind, fact, name, key, column):
    clean = Evidence(twins[1])
    rows = random.Random(kind).sample(export(twins[1], name), 60)
    stated = [(row, statement) for row in rows if (statement := clean.statement(kind, row[key]))]
    assert len(stated) > 20
    assert [statement.facts[fact] for _, statement in stated] == [
        round(float(r[column]) * 100) for r, _ in stated
    ]


def test_the_free_binder_is_the_same_whatever_is_planted(twins):
    guilty, clean = twins
    assert guilty.table("schemes").num_rows >= 6 and clean.table("schemes").num_rows == 0
    assert guilty.files == clean.files
    assert [
        f for f in guilty.files if (guilty.binder / f).read_bytes() != (clean.binder / f).read_bytes()
    ] == []


def test_no_reply_or_price_tells_guilt_and_the_documents_do(twins):
    guilty, clean = map(Evidence, twins)
    papers = random.Random(1).sample(twins[0].table("scheme_papers").to_pylist(), 150)
    for row in papers:
        asked = row["kind"], [row["reference"]], []
        assert guilty.request(*asked, budget=5) == clean.request(*asked, budget=5)
        assert guilty.request(*asked, budget=0.1) == clean.request(*asked, budget=0.1)
        statement = guilty.statement(row["kind"], row["reference"])
        assert statement is None or statement != clean.statement(row["kind"], row["reference"])


def test_what_is_not_on_file_is_paid_for_and_refused_as_any_other(field_staffing):
    evidence = Evidence(field_staffing)
    customers = some(evidence, "confirmation", 40)
    silent, replying = (
        next(c for c in customers if bool(evidence.statement("confirmation", c)) is on)
        for on in (False, True)
    )
    request = evidence.request("confirmation", [silent], [], 10)
    assert (request.hours, request.filed) == (2, []) and "none on file" in request.reply
    assert len({evidence.request("confirmation", [each], [], 1).reply for each in (silent, replying)}) == 1


def test_a_request_past_the_budget_is_refused_whole_and_asking_again_is_free(evidence):
    first, second, third = some(evidence, "vendor_file", 3)
    made = [evidence.request("vendor_file", [first.lower(), first], [], 2)]
    assert (made[0].hours, made[0].filed) == (1, [first])
    refused = evidence.request("vendor_file", [second, third], made, 2)
    assert (refused.refused, refused.hours, refused.paths) == ("It would take 2 hours.", 0, [])
    assert evidence.request("vendor_file", [first, second], [*made, refused], 2).hours == 1


@pytest.mark.parametrize(
    ("kind", "references", "cause"),
    [
        ("vendor_fil", ["V-1"], "Did you mean 'vendor_file'"),
        ("vendor_file", ["../facts/schemes"], "takes Vendor in vendors.csv"),
        ("vendor_file", [], "from 1 to 200"),
        ("vendor_file", ["V-1"] * 201, "from 1 to 200"),
    ],
)
def test_a_bad_request_costs_nothing_and_names_its_cause(evidence, kind, references, cause):
    request = evidence.request(kind, references, [], 100)
    assert cause in request.reply and not request.hours


def test_the_same_request_gives_the_same_bytes(evidence, field_company):
    paths = [path_of(kind, some(evidence, kind, 1)[0]) for kind in evidence.prices()]
    again = Evidence(field_company)
    assert [evidence.document(path) for path in paths] == [again.document(path) for path in paths[::-1]][::-1]


def test_an_engagement_of_edition_1_has_none(staffing):
    with pytest.raises(InputError, match="edition 2"):
        Evidence(staffing)
