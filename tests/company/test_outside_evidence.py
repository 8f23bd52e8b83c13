"""No task can be passed without `third_party/`.

Two companies hand over the same planning file and the same client records, byte for byte. Outsiders report
one thing differently in each area, and no workpaper is right for both.
"""

from dataclasses import replace

import pytest

from tests.company.test_simulation import PRIORS
from tieout import binder, engagements, grading, proofs, tasks
from tieout.company import Company, graph, simulate
from tieout.company.dates import business_day, last_business_day, month_end, plus_days
from tieout.content import BUILT_IN
from tieout.engagements.facts import write_tables

pytestmark = pytest.mark.standard

CLIENTS_OWN = ("material_bills", "invoices", "logged_shipments", "registered_assets", "journal")


def changed(rows, row, **changes):
    return [replace(row, **changes) if other == row else other for other in rows]


def a_check_clears_a_day_later(v):
    check = next(r for r in v["reissues"] if r.reissued_on > v["year_end"])
    return {"reissues": changed(v["reissues"], check, cleared_on=business_day(check.cleared_on, 1))}


def a_customer_pays_only_after_year_end(v):
    sent = {d.reference for d in v["reply_differences"] if d.nature == "payment in transit"}
    receipt = next(r for r in v["receipts"] if r.reference in sent)
    return {"receipts": changed(v["receipts"], receipt, sent_on=plus_days(v["year_end"], 1))}


def a_supplier_ships_a_day_earlier(v):
    last = {(order, s.title_passed_on) for s in v["searched_invoices"] for order in s.purchase_orders}
    load = next(
        d
        for d in v["deliveries"]
        if (d.purchase_order, d.shipped_on) in last and d.shipped_on.day > 5 and d.fob == "FOB shipping point"
    )
    return {"deliveries": changed(v["deliveries"], load, shipped_on=last_business_day(load.shipped_on, 1))}


def the_loan_allows_more_leverage(v):
    return {"covenants": replace(v["covenants"], maximum_leverage=v["covenants"].maximum_leverage + 0.25)}


def an_asset_is_ready_a_day_later(v):
    addition = next(
        a
        for a in v["additions"]
        if a.on_file and a.in_service_on and business_day(a.in_service_on, 1) <= month_end(a.in_service_on)
    )
    asset, day = (
        next(a for a in v["assets"] if a.number == addition.asset),
        business_day(addition.in_service_on, 1),
    )
    return {
        "assets": changed(v["assets"], asset, in_service_on=day),
        "additions": changed(v["additions"], addition, in_service_on=day),
    }


def goods_arrive_a_day_later(v):
    tested = (s for s in v["shipments"] if s.number in v["cutoff_population"])
    load = next(s for s in tested if s.fob == "FOB destination" and s.delivered_on > v["year_end"])
    return {"shipments": changed(v["shipments"], load, delivered_on=business_day(load.delivered_on, 1))}


def an_adviser_waives_a_fee(v):
    risky = {voucher.number for voucher in v["sound_vouchers"] if voucher.risky}
    support = next(
        s for s in v["voucher_support"] if s.matter == "fees" and s.letter_on_file and s.voucher in risky
    )
    job = next(
        p
        for p in v["particulars"]
        if p.voucher == support.voucher and p.circumstance in ("unbilled", "billed later")
    )
    return {
        "particulars": changed(v["particulars"], job, circumstance="waived"),
        "voucher_support": changed(v["voucher_support"], support, supported=support.supported - job.amount),
    }


# Journal completeness has no outside evidence.
TWISTS = {
    "cash": a_check_clears_a_day_later,
    "receivables": a_customer_pays_only_after_year_end,
    "payables": a_supplier_ships_a_day_earlier,
    "debt": the_loan_allows_more_leverage,
    "fixed-assets": an_asset_is_ready_a_day_later,
    "revenue": goods_arrive_a_day_later,
    "journal-risk": an_adviser_waives_a_fee,
}


@pytest.fixture(scope="module")
def twin(manufacturing, tmp_path_factory):
    values = simulate(
        "manufacturing", manufacturing.spec.seed, PRIORS, year_end=manufacturing.spec.year_end
    ).values
    fixed = {name: values[name] for name in ("year_end", *CLIENTS_OWN)}
    for twist in TWISTS.values():
        fixed |= twist(values)
    inputs = {name: values[name] for name in ("seed", "scale", "priors")}
    other, folder = (
        Company("manufacturing", graph.run("manufacturing", inputs, fixed)),
        tmp_path_factory.mktemp("twin"),
    )
    assert not other.values["broken_invariants"]
    write_tables(other.tables(), folder / "facts")
    binder.render(other.values, other.documents, folder / "binder")
    return engagements.resolve(folder)


def test_the_twins_differ_only_in_what_outsiders_say(manufacturing, twin):
    assert twin.files == manufacturing.files
    differing = [
        f for f in twin.files if (twin.binder / f).read_bytes() != (manufacturing.binder / f).read_bytes()
    ]
    assert differing
    assert [name for name in differing if not name.startswith("third_party/")] == []


@pytest.mark.parametrize("name", TWISTS)
def test_the_right_answer_for_one_twin_is_wrong_for_the_other(name, manufacturing, twin):
    def missed(workpaper):
        return {check.id for check in grading.grade(workpaper, second.key).checks if check.status == "missed"}

    first, second = (tasks.prepare(tasks.load(name, BUILT_IN), each) for each in (manufacturing, twin))
    assert first.instructions == second.instructions
    assert [table.prefilled for table in first.key.tables] == [table.prefilled for table in second.key.tables]
    turning = missed(tasks.filled(first))
    assert 0 < len(turning) < len(second.key.checks) / 2
    assert not turning & missed(proofs.solved_by("reference", second))
