"""The generator grows without moving an exam that exists. Each test changes a copy of the source."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tieout.content import BUILT_IN
from tieout.engagements import pins

pytestmark = pytest.mark.standard

CYCLE = '''
"""Donations."""

from tieout.company.draws import Draw
from tieout.company.field.chart import Account
from tieout.company.field.postings import Posting
from tieout.company.field.year import Year


def donations(year: Year, draw: Draw) -> list[Posting]:
    """One a year."""
    gift = draw.integer(100, 900)
    return [Posting(year.month(3), "Treasury", Account.DONATIONS, Account.CASH, gift, "Gift")]
'''
KIND = """
PADDED_GIFTS = Kind(
    name="padded_gifts", cycle="treasury", nature="fraud", debit=Account.LOSSES, credit=Account.DONATIONS,
    story="", footprint="", settled_by="", look_alikes="",
)
"""


@pytest.fixture
def source(tmp_path):
    shutil.copytree(BUILT_IN / "src", tmp_path / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for folder in ("engagements", "tasks", "rubrics", "graders"):
        shutil.copytree(BUILT_IN / folder, tmp_path / folder)
    return tmp_path / "src" / "tieout"


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), encoding="utf-8")


def fingerprint(source, name):
    out = source.parents[1] / name
    settings = os.environ | {"PYTHONPATH": str(source.parent)}
    command = [sys.executable, "-m", "tieout", "generate", name, "--out", out]
    subprocess.run(command, env=settings, cwd=source.parents[1], check=True, capture_output=True)
    return json.loads((out / "manifest.json").read_bytes())["fingerprint"]


def test_a_cycle_an_account_and_a_kind_added_to_edition_2_leave_edition_1_as_it_was(source):
    field = source / "company" / "field"
    (field / "common" / "donations.py").write_text(CYCLE, encoding="utf-8")
    edit(field / "chart.py", "    BAD_DEBTS =", '    DONATIONS = "6195 Donations"\n    BAD_DEBTS =')
    edit(field / "catalogue" / "treasury.py", "LIVES_STRETCHED =", f"{KIND}LIVES_STRETCHED =")
    assert fingerprint(source, "staffing-4") != pins.shipped()["staffing-4"]
    assert fingerprint(source, "staffing-1") == pins.shipped()["staffing-1"]


def test_no_modules_name_or_order_and_no_new_field_of_a_style_moves_edition_2(source):
    common = source / "company" / "field" / "common"
    (common / "manual.py").rename(common / "a_manual.py")
    (common / "payables.py").rename(common / "z_payables.py")
    edit(source / "binder" / "style.py", "\n\n    def text", '\n    watermark: str = ""\n\n    def text')
    assert fingerprint(source, "staffing-4") == pins.shipped()["staffing-4"]
