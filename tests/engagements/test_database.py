from contextlib import closing
from dataclasses import replace

import psutil
import pytest

from tieout import engagements, tasks
from tieout.engagements import database
from tieout.errors import InputError


@pytest.fixture
def shop(write, tmp_path):
    write("binder/note.txt", "A note")
    write("facts/vouchers.csv", "voucher,amount\nV-1,5\nV-2,7\n")
    with closing(database.Database(engagements.resolve(tmp_path))) as opened:
        yield opened


@pytest.mark.parametrize(
    "sql",
    [
        "select md5(repeat(voucher, 100_000_000)) from vouchers limit 1",
        "select range(10_000 + range % 2) from range(2_000)",
    ],
)
def test_memory_that_duckdb_does_not_count_is_capped_too(sql, shop, monkeypatch):
    monkeypatch.setattr(database, "MAX_MEGABYTES", 150)
    before = psutil.Process().memory_info().rss
    with pytest.raises(InputError, match="here: the query needs more than 150 MB"):
        shop.query(sql, "here")
    assert psutil.Process().memory_info().rss - before < 100e6
    assert shop.query("select sum(amount) from vouchers", "next").rows == [(12,)]


def test_a_result_is_capped_by_its_size_as_well_as_its_rows(shop):
    with pytest.raises(InputError, match="returns more than 4 MB"):
        shop.query("select repeat('x', 5_000_000)", "here", max_rows=1000)


def test_one_engagements_tables_are_gone_before_the_next(shop, tmp_path):
    shop.query("from vouchers", "here")
    shop.close()
    (tmp_path / "facts" / "vouchers.csv").unlink()
    other = database.Database(engagements.resolve(tmp_path))
    with closing(other), pytest.raises(InputError, match="no table or view 'vouchers'"):
        other.query("from vouchers", "here")


def reversed_facts(engagement):
    other = replace(engagement)
    for name in engagement.tables:
        table = engagement.table(name)
        other._read[name] = table[::-1] if table else table
    return other


@pytest.mark.parametrize(
    "name",
    [
        name if name == "payables" else pytest.param(name, marks=pytest.mark.standard)
        for name in (*tasks.STANDARD, "payroll", "subsequent-events")
    ],
)
def test_no_key_depends_on_the_order_of_rows(name, engagement):
    task = tasks.load(name)
    if not task.applies_to(engagement):
        pytest.skip("not for this industry")
    forwards, backwards = (tasks.prepare(task, each) for each in (engagement, reversed_facts(engagement)))
    assert forwards.key.checks == backwards.key.checks
    assert forwards.instructions == backwards.instructions
