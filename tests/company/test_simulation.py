from dataclasses import replace
from datetime import date

import pytest

from tieout import yamlfile
from tieout.company import graph, graph_views, invariants, simulate
from tieout.company.accounts import Account
from tieout.company.dates import business_day, is_business_day
from tieout.content import BUILT_IN
from tieout.errors import InputError
from tieout.priors.model import INDUSTRIES, Priors

PRIORS = yamlfile.load(BUILT_IN / "engagements" / "priors" / "default.yaml", Priors)


@pytest.fixture(scope="module")
def company():
    return simulate(
        "manufacturing", 7, PRIORS, year_end=date(2024, 2, 29), overrides={"annual_revenue": 42_000_000}
    )


def test_a_depreciation_error_has_no_entry_of_its_own():
    values = simulate("staffing", 9034, PRIORS).values
    end = values["year_end"]
    true, (booked,) = (
        [e for e in values[ledger] if e.dated == end and e.memo.startswith("Depreciation")]
        for ledger in ("true_entries", "booked_entries")
    )
    error = sum(c.amount for c in values["corrections"] if c.account is Account.DEPRECIATION)
    assert error == true[0].lines[0].amount - booked.lines[0].amount != 0


def test_no_two_vendors_share_an_invoice_number():
    bills = simulate("manufacturing", 76, PRIORS).values["bills"]
    assert len({bill.number.replace("-", "") for bill in bills}) == len(bills)


def test_an_override_carries_downstream(company):
    values = company.values
    sales = -values["true_balances"][Account.PRODUCT_SALES]
    assert sales == pytest.approx(4_200_000_000, rel=0.03)
    assert values["materiality"] == pytest.approx(sales * values["materiality_rate"], rel=0.3)
    assert values["year_start"] == date(2023, 3, 1)


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"anual_revenue": 1}, "Try annual_revenue"),
        ({"invoices": 1}, "not a scalar node"),
        ({"gross_margin": "high"}, "cannot be 'high'"),
        ({"annual_revenue": 12}, "must lie between"),
        ({"gross_margin": 0.9}, "no believable company"),
    ],
)
def test_a_bad_override_is_refused_with_its_cause(overrides, message):
    with pytest.raises(InputError, match=message):
        simulate("staffing", 1, PRIORS, overrides=overrides)


def _first(rows, **changes):
    return [replace(rows[0], **changes), *rows[1:]]


@pytest.mark.parametrize(
    ("invariant", "node", "damage", "message"),
    [
        (
            "unsound_entries",
            "booked_entries",
            lambda rows: _first(rows, lines=rows[0].lines[:1]),
            "does not balance",
        ),
        ("unrolled_accounts", "journal_lines", lambda rows: rows[1:], "does not roll"),
        ("untied_subledgers", "open_receivables", lambda rows: rows[1:], "receivables subledger"),
        ("unreconciled_banks", "bank_items", lambda rows: rows[1:], "do not chain"),
        (
            "unreconciled_banks",
            "bank_items",
            lambda rows: _first(rows, cleared_on=date(2023, 7, 4)),
            "closed day",
        ),
        (
            "disordered_dates",
            "true_entries",
            lambda rows: [e for e in rows if "invoice/" not in e.ref],
            "before it is booked",
        ),
        ("absurd_balances", "true_balances", lambda sums: sums | {Account.COST_OF_GOODS: 0}, "gross margin"),
        ("misfiled_documents", "documents", lambda rows: [*rows, rows[0]], "two documents"),
    ],
)
def test_each_invariant_can_fail(company, invariant, node, damage, message):
    inputs = {name: company.values[name] for name in graph.nodes("manufacturing")[invariant].inputs}
    broken = getattr(invariants, invariant)(**inputs | {node: damage(inputs[node])})
    assert any(message in found.message for found in broken)


def test_banks_keep_the_federal_reserves_holidays():
    assert business_day(date(2025, 12, 24), 1) == date(2025, 12, 26)
    assert not is_business_day(date(2023, 1, 2))  # New Year's Day fell on a Sunday
    assert is_business_day(date(2026, 7, 3))  # and Independence Day on a Saturday


def test_every_node_is_described():
    assert [node.name for node in graph_views.select() if not node.doc] == []


def test_materiality_is_set_from_the_business_and_not_from_the_clients_books():
    upstream = {node.name for node in graph_views.select("materiality")}
    assert "annual_revenue" in upstream
    assert "booked_entries" not in upstream


def test_the_reference_of_the_facts_is_current():
    page = (BUILT_IN / "docs" / "facts.md").read_text(encoding="utf-8")
    assert page == graph_views.facts_reference(), "Run: tieout graph --facts > docs/facts.md"
    second = (BUILT_IN / "docs" / "facts-2.md").read_text(encoding="utf-8")
    assert second == graph_views.facts_reference(2), "Run: tieout graph --facts --edition 2 > docs/facts-2.md"


@pytest.mark.proof
@pytest.mark.parametrize("industry", INDUSTRIES)
def test_a_hundred_seeds_break_no_invariant_and_differ_in_substance(industry):
    seen = []
    for seed in range(100):
        values = simulate(industry, seed, PRIORS).values
        assert len(values["documents"]) >= 170
        planted = frozenset(misstatement.kind for misstatement in values["misstatements"])
        seen.append(
            (values["year_end"], values["depreciation_convention"], values["covenant_standing"], planted)
        )
    assert [len(set(column)) > 2 for column in zip(*seen, strict=True)] == [True] * 4
