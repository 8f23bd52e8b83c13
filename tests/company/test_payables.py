"""The differences that the payables evidence shows are the planted ones, and no others."""

import pytest

from tests.company.test_simulation import PRIORS
from tieout.company import simulate
from tieout.company.accounts import Account

ON_STATEMENTS = ("duplicate invoice", "return booked late", "return booked early")


@pytest.fixture(scope="module", params=[1, 2, 3])
def values(request):
    return simulate("manufacturing", request.param, PRIORS).values


def test_only_a_planted_error_takes_an_invoice_past_the_tolerance(values):
    planted = {
        m.item for m in values["misstatements"] if m.area == "payables" and m.kind not in ON_STATEMENTS
    }
    rows = values["searched_invoices"]
    assert {r.invoice for r in rows if abs(r.owed - r.recorded) > 0.05 * r.owed * r.estimated} == planted
    assert any(r.owed != r.recorded for r in rows if r.invoice not in planted)


def test_the_statements_leave_only_the_planted_errors_unreconciled(values):
    overstated = sum(
        a.per_aging - a.per_statement + a.payments_in_transit + a.not_on_aging + a.returns_not_credited
        for a in values["vendor_accounts"]
    )
    corrections = (c for c in values["corrections"] if c.area == "payables" and c.account is Account.PAYABLES)
    assert overstated == sum(c.amount for c in corrections)


def test_an_estimate_leaves_nothing_accrued_once_its_invoice_is_booked(values):
    booked = {(b.vendor, b.number) for b in values["service_bills"] if b.booked_on <= values["year_end"]}
    assert not booked & {(item.party, item.item) for item in values["accrued_expenses"]}


def test_whoever_answers_customers_is_on_the_payroll_all_year(values):
    (lead,) = (e for e in values["employees"] if e.name == values["sales_lead"])
    assert lead.hired_on < values["year_start"] and lead.left_on is None
    assert lead.name not in values["officers"].values()
