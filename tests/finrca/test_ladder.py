from dataclasses import replace

import pytest

from tieout.finrca.answer import Answer, read_answer
from tieout.finrca.ladder import SPARE_ALLOWED, mark
from tieout.finrca.policy import PROVED_BY_ABSENCE, Cause
from tieout.finrca.retrievers.keyed import provenance
from tieout.finrca.rules import diagnose
from tieout.finrca.seen import seen
from tieout.finrca.support import judge_support
from tieout.finrca.trail import Trail


def ids(records):
    return tuple(record.id for record in records)


def as_the_prompt_asks(case, ledger):
    """The citations of a reader who knows the cause and follows the prompt to the letter."""
    t = Trail(ledger, case.anchor)
    paid, twin = [*t.payments, *t.bank_rows], t.duplicates[:1]
    pairs = [(a, b) for a in t.invoice_lines for b in ledger.order_lines.get(a.po_line_id)]
    differing = [
        x for a, b in pairs if (a.quantity, a.unit_price) != (b.quantity, b.unit_price) for x in (a, b)
    ]
    own = [a for a in t.allocations if a.invoice_id == case.anchor.id]
    crossed = [x for p, row in t.crossed for x in (p, row, *ledger.allocations.where("payment_id", p.own_id))]
    blamed = [invoice for invoice in t.invoices if invoice.invoice_id in case.evidence_ids]
    tested = [*paid, *t.invoices, *t.approvals, *t.vendors, *t.changes]
    if case.anchor.type == "invoice":
        tested += [*t.invoice_lines, *t.journals(*t.invoices), *t.orders, *t.order_lines, *own, *t.twins[:1]]
    else:
        tested += [*t.allocations, *t.journals(*paid)]
    asked = {
        Cause.DUPLICATE: [
            *twin,
            *ledger.invoice_lines.where("invoice_id", *(i.own_id for i in t.start + twin)),
        ],
        Cause.PRICE: [*t.orders, *differing],
        Cause.QUANTITY: differing,
        Cause.WRONG_VENDOR: [*t.orders, *t.vendors],
        Cause.PAID_TWICE: [*paid, *own],
        Cause.PART_PAID: [*paid, *own, *t.journals(*t.payments)],
        Cause.NO_INVOICE: [*paid, *t.journals(*t.payments)],
        Cause.UNAPPROVED: [
            x for i in blamed for x in (i, *t.allocations, *t.approvals) if x.invoice_id == i.invoice_id
        ],
        Cause.LEDGER_AMOUNT: t.journals(*t.payments),
        Cause.STALE_ACCOUNT: [
            *paid,
            *t.vendors,
            *(c for c in t.changes if c.old_value in {p.bank_account_id for p in t.payments}),
        ],
        Cause.NOT_AT_BANK: t.journals(*t.payments),
        Cause.BANK_AMOUNT: [*paid, *t.journals(*paid)],
        Cause.SWAPPED: [*paid, *t.allocations, *crossed],
        Cause.WRONG_PERIOD: t.payments,
        Cause.NOT_IN_LEDGER: t.vendors,
        Cause.NONE: tested,
    }[case.cause]
    routine = ("approval_completed", "master_data_changed")
    events = [e for e in t.events(*t.start, *asked) if e.field and e.event_type not in routine]
    absent = (PROVED_BY_ABSENCE[case.cause],) if case.cause in PROVED_BY_ABSENCE else ()
    return Answer(case.cause, "", ids([*t.start, *asked, *events]), absent)


@pytest.mark.parametrize("source, split", [("own", "all"), ("published", "train")])
def test_no_contract_asks_for_more_than_the_prompt_does(request, source, split):
    data = request.getfixturevalue(source)
    cases = [case for case in data.cases(split) if case.anchor.records(data.ledger)]
    marks = [mark(case, data.ledger, as_the_prompt_asks(case, data.ledger)) for case in cases]
    assert [(m.case, m.explanation) for m in marks if not m.strict] == []


def test_the_right_cause_without_proof_earns_half_and_a_wrong_one_nothing(own):
    for case in own.cases("test"):
        right = diagnose(own.ledger, case.anchor)
        bare = mark(case, own.ledger, Answer(case.cause))
        assert (bare.strict, bare.partial, bare.sufficient) == (False, 0.5, False)
        other = Cause.PRICE if case.cause is Cause.NONE else Cause.NONE
        for cause in (other, None):
            wrong = mark(case, own.ledger, replace(right, cause=cause))
            assert (wrong.faults, wrong.partial, wrong.attribution) == (
                ["wrong_cause"],
                0,
                "reasoning_failure",
            )


def test_leaving_out_any_required_table_fails(own):
    for case in own.cases("test"):
        right = diagnose(own.ledger, case.anchor)
        for table in {record.table for record in case.required(own.ledger)}:
            rest = tuple(key for key in right.records if not key.startswith(f"{table}:"))
            marked = mark(case, own.ledger, replace(right, records=rest))
            assert marked.faults == ["insufficient"] and 0.5 <= marked.partial < 1


def test_an_unrelated_row_stands_for_its_table_only_in_the_papers_measure(own, case_of):
    case, ledger = case_of("keyed_again"), own.ledger
    invoices = [key for key in diagnose(ledger, case.anchor).records if key.startswith("invoices:")]
    stranger = next(line for line in ledger.invoice_lines if line.invoice_id not in case.evidence_ids)
    marked = mark(case, ledger, Answer(case.cause, "", (*invoices, stranger.id)))
    assert marked.paper_strict and marked.faults == ["insufficient"]


def test_padding_fails_past_the_allowance_and_a_journal_counts_once(own, case_of):
    case, ledger = case_of("price_above_order"), own.ledger
    right, journals = diagnose(ledger, case.anchor), list(ledger.journal_lines.index("journal_id"))
    for count, faults in ((SPARE_ALLOWED, []), (SPARE_ALLOWED + 1, ["padded"])):
        lines = ledger.journal_lines.where("journal_id", *journals[:count])
        assert mark(case, ledger, replace(right, records=right.records + ids(lines))).faults == faults


def test_citing_everything_passes_nothing(own):
    ledger = own.ledger
    for case in own.cases("all"):
        given = provenance(ledger, case.anchor)
        answer = replace(diagnose(ledger, case.anchor), records=ids(given))
        assert mark(case, ledger, answer, given).faults == ["padded"]
    marked = mark(case, ledger, replace(answer, records=ids(ledger)))
    assert (marked.faults, marked.sufficient, marked.partial) == (["padded"], True, 0.5)


def test_an_absence_must_be_stated_and_be_true(own, case_of):
    case = case_of("never_reached_bank")
    right = diagnose(own.ledger, case.anchor)
    assert mark(case, own.ledger, right).strict and not mark(case, own.ledger, right).paper_strict
    for absent in ((), ("bank_statements",), tuple(own.ledger.tables)):
        assert mark(case, own.ledger, replace(right, absent=absent)).faults == ["absence_unproved"]


def test_a_citation_must_exist_and_have_been_given(own, case_of):
    case, ledger = case_of("paid_to_old_account"), own.ledger
    right, given = diagnose(ledger, case.anchor), provenance(ledger, case.anchor)
    invented = replace(right, records=(*right.records, "payments:PAY_0"))
    assert mark(case, ledger, invented).faults == ["ungrounded"]
    fewer = [record for record in given if record.table != "vendors"]
    assert mark(case, ledger, right, fewer).faults == ["insufficient", "ungrounded"]
    agent = mark(case, ledger, right, fewer, confined=False)
    assert agent.strict and agent.attribution == "right_despite_retrieval"
    assert mark(case, ledger, Answer(Cause.NONE), fewer).attribution == "retrieval_failure"
    assert mark(case, ledger, None, given).attribution == "technical_failure"


def test_a_bare_key_or_a_journal_id_is_a_citation(own, case_of):
    case = case_of("posted_to_next_period")
    assert mark(case, own.ledger, Answer(case.cause, "", case.evidence_ids)).strict


@pytest.mark.parametrize(
    "reply, answer",
    [
        ('Done.\n```json\n{"cause": "no failure", "records": "a"}\n```', Answer(Cause.NONE, "", ("a",))),
        ('{"cause": "F01"} On reflection: {"cause": "f02"}', Answer(Cause.PRICE)),
        ('{"reason": "a {brace}", "cause": "F12", "absent": ["Payments.csv"]}',
         Answer(Cause.NOT_AT_BANK, "a {brace}", (), ("payments",))),
        ('{"cause": null}', Answer(None)),
        ('{"cause": ["F01", "F02"]}', Answer(None)),
        ('{"cause": "F01 or F02"}', Answer(None)),
        ("It is F01_DUPLICATE_INVOICE.", None),
        ('{"cause": "F01", "records": [', None),
    ],
)  # fmt: skip
def test_reading_a_reply(reply, answer):
    assert read_answer(reply) == answer


def test_an_agent_retrieves_the_rows_that_it_prints(own):
    allocation, vendor = next(iter(own.ledger.allocations)), next(iter(own.ledger.vendors))
    assert seen(own.ledger, [",".join(vendor.cells)]) == {vendor}
    assert allocation in seen(own.ledger, [f"0  {allocation.payment_id}  {allocation.invoice_id}"])
    assert allocation not in seen(own.ledger, [allocation.payment_id, allocation.invoice_id])


@pytest.mark.parametrize(
    "reply, verdict",
    [
        ("Fine.\n**VERDICT: Supported**\n", True),
        ("VERDICT: unsupported", False),
        ("It says VERDICT: supported, but I cannot tell", None),
    ],
)
def test_the_judge_sees_the_cited_records_and_gives_the_verdict(own, case_of, reply, verdict):
    right, asked = diagnose(own.ledger, case_of("closed_short").anchor), []
    assert judge_support(right, own.ledger, lambda _, question: asked.append(question) or reply) is verdict
    assert all(key in asked[0] for key in right.records)
    assert judge_support(replace(right, records=()), own.ledger, lambda *_: pytest.fail("asked")) is False
