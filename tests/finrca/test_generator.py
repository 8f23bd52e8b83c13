from collections import Counter, defaultdict
from itertools import combinations, pairwise

import pytest

from tieout.engagements.folders import digest
from tieout.errors import InputError
from tieout.finrca import systems
from tieout.finrca.answer import Answer
from tieout.finrca.generator import generate
from tieout.finrca.generator.failures import FAILURES
from tieout.finrca.generator.lookalikes import LOOKALIKES
from tieout.finrca.ladder import mark
from tieout.finrca.policy import Cause
from tieout.finrca.retrievers import RETRIEVERS
from tieout.finrca.rules import diagnose
from tieout.finrca.trail import Anchor, Trail


def test_a_seed_gives_the_same_bytes_and_another_seed_others(tmp_path):
    for name, seed in (("a", 3), ("b", 3), ("c", -3)):
        generate(seed, tmp_path / name, 0.01)
    assert digest(tmp_path / "a") == digest(tmp_path / "b")
    assert digest(tmp_path / "a" / "full") != digest(tmp_path / "c" / "full")


def test_every_story_is_told_and_every_split_has_every_cause(own):
    stories = [*FAILURES.values(), *(stories for _, stories in LOOKALIKES.values())]
    told = {case.scenario_variant.removeprefix("legitimate_") for case in own.cases("all")}
    assert told == {story.__name__ for group in stories for story in group}
    assert all({case.cause for case in own.cases(split)} == set(Cause) for split in own.splits)


def test_splits_share_no_vendor(own):
    vendors = [
        {vendor for case in own.cases(split) for vendor in Trail(own.ledger, case.anchor).vendors}
        for split in own.splits
    ]
    assert len(vendors) == 4 and all(vendors)
    assert not any(first & second for first, second in combinations(vendors, 2))


def test_the_books_add_up(own):
    ledger, balance = own.ledger, Counter()
    for line in ledger.journal_lines:
        balance[line.journal_id, line.currency] += line.debit - line.credit
    assert not any(balance.values())
    for invoice in ledger.invoices:
        lines = ledger.invoice_lines.where("invoice_id", invoice.invoice_id)
        billed = sum(line.quantity * line.unit_price for line in lines)
        assert billed + invoice.tax + invoice.shipping == invoice.invoice_total
    accounts = defaultdict(list)
    for statement in sorted(ledger.statements, key=lambda statement: statement.statement_date):
        accounts[statement.bank_account_id].append(statement)
    for account, statements in accounts.items():
        assert all(a.closing_balance == b.opening_balance for a, b in pairwise(statements))
        rows = ledger.bank_rows.where("bank_account_id", account)
        moved = sum(row.amount if row.direction == "credit" else -row.amount for row in rows)
        assert statements[0].opening_balance + moved == statements[-1].closing_balance


def test_no_record_fails_outside_a_failures_own_transaction(own):
    ledger, planted = own.ledger, set()
    for case in own.cases("all"):
        if case.cause is not Cause.NONE:
            planted |= {record.own_id for record in Trail(ledger, case.anchor).documents} | {
                *case.evidence_ids
            }
    tables = {"invoice": ledger.invoices, "payment": ledger.payments, "bank_transaction": ledger.bank_rows}
    anchors = [
        Anchor(kind, key) for kind, table in tables.items() for key in table.index("") if key not in planted
    ]
    assert len(anchors) > 2_000
    assert [anchor for anchor in anchors if diagnose(ledger, anchor).cause is not Cause.NONE] == []


def test_some_rows_fall_after_the_cutoff(own):
    assert len(own.ledger.bank_rows.rows) < len(own.ledger.bank_rows.written)


def test_the_reference_passes_every_case(own):
    assert systems.run("rules", own, "all").measures()["strict"] == 1


def test_ml_learns_what_the_tells_do_not_show(own):
    assert systems.run("ml", own, "test").measures()["accuracy"] >= 0.95
    assert systems.run("tells", own, "test").measures()["accuracy"] <= 0.42


@pytest.mark.parametrize("scale", [0, -1, 11, float("nan")])
def test_a_scale_out_of_range_is_refused(tmp_path, scale):
    with pytest.raises(InputError, match="scale"):
        generate(1, tmp_path / "out", scale)


def test_a_folder_in_use_is_left_alone(write):
    kept = write("out/notes.txt", "mine")
    with pytest.raises(InputError, match="already holds files"):
        generate(1, kept.parent, 0.01)
    assert kept.read_text() == "mine"


@pytest.mark.proof
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_full_set_is_solvable_discriminating_and_free_of_tells(seed, tmp_path):
    data = generate(seed, tmp_path / "data")
    ledger, cases = data.ledger, data.cases("all")
    assert len(cases) == 2_250
    assert systems.run("rules", data, "all").measures()["strict"] == 1
    assert systems.run("tells", data, "test").measures()["accuracy"] <= 0.42
    retrievers = [RETRIEVERS[name](ledger) for name in ("provenance", "direct", "tpgr")]
    crowd = tuple(record.id for record in ledger.employees)
    for case in cases:
        right = diagnose(ledger, case.anchor)
        assert not mark(case, ledger, Answer(case.cause, "", right.records + crowd, right.absent)).strict
        for given in (retriever(case.anchor) for retriever in retrievers):
            everything = Answer(case.cause, "", tuple(record.id for record in given), right.absent)
            assert not mark(case, ledger, everything, given).strict
