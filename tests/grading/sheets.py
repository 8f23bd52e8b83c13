"""Tiny workbooks and keys that an accountant can read."""

import io
import shutil
import subprocess

import openpyxl
import pytest

from tieout import grading
from tieout.content import BUILT_IN

RULES = grading.load_rules(BUILT_IN)
BINDER = [
    "third_party/receipt-1.pdf",
    "third_party/receipt-2.pdf",
    "client/listing.xlsx",
    "client/a.csv",
    "client/b.csv",
]
needs_office = pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")


def saved(book):
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def book_of(*sheets):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"More {number}") if number else book.active
        for row in rows:
            sheet.append(row)
    return book


def key_of(columns, expect, *, key=("Item",), adds_up=False, prefilled=(), closed=False, drawn=True, **check):
    def column(header, kind):
        return grading.Column(header=header, **(kind if isinstance(kind, dict) else {"type": kind}))

    table = grading.Table(
        id="t",
        sheet="Sheet",
        title="Items tested",
        key=list(key),
        rows_add_up=adds_up,
        closed=closed,
        drawn=drawn,
        prefilled=list(prefilled),
        columns=[column(*pair) for pair in columns.items()],
    )
    rows = None if expect is None else [grading.ExpectedRow(values=values) for values in expect]
    checks = [grading.Check(id="c", says="It is right.", table="t", expect=rows, **check)]
    return grading.Key(task="t", engagement="e", tables=[table], checks=checks, binder=BINDER, rules=RULES)


def verdict(key, *sheets):
    """The one check's result."""
    return grading.grade(saved(book_of(*sheets)), key).checks[0]


def outcome(key, *sheets):
    """Whether it passes, and the cells that lint names."""
    workbook = saved(book_of(*sheets))
    return grading.grade(workbook, key).strict, [fault.cell for fault in grading.lint(workbook, key)]


def through_office(workbooks, folder):
    """Each workbook as LibreOffice saves it."""
    (folder / "in").mkdir()
    files = [folder / "in" / f"{number}.xlsx" for number in range(len(workbooks))]
    for file, workbook in zip(files, workbooks, strict=True):
        file.write_bytes(workbook)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", folder, *files]
    subprocess.run(command, check=True, capture_output=True, timeout=900)
    return [(folder / file.name).read_bytes() for file in files]
