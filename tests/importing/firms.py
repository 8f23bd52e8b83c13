"""Five invented firms' workpapers. Each is a grid of text, in which ~ marks what the senior filled in."""

import re
from datetime import date
from functools import partial

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.worksheet.datavalidation import DataValidation

# A sectioned lead schedule whose accounts are given, with subtotals, dated headers and spacer columns.
LEAD = """
*Harlow Tools - Lead schedule
Prepared by:|~KT||Date:|~2026-02-03

*Account|*Name|*12/31/24||*Per GL|*TM|*Adjustment|*Adjusted
*Cash
1010|Operating|40000||~52000.5|~TB|~0|=E6+G6
1020|Payroll|5000||~4100|~TB|~-250|=E7+G7
|Total cash|=SUM(C6:C7)||=SUM(E6:E7)||=SUM(G6:G7)|=SUM(H6:H7)

*Investments
1100|Treasury bills|10000||~15000|~TB|~120.75|=E11+G11
|Total investments|=C11||=E11||=G11|=H11

Conclusion:|~Cash is fairly stated after the two adjustments above.
"""
# Two open lists with the same headers, one under the other. The senior inserted a row in the first.
CUTOFF = """
*Sales cutoff

*Last five days
*No.|*Invoice #|*Shipped|*Amount|*In period? (Y/N)|*Comment
~1|~50211|~2025-12-29|~1200|~Y|~Agreed to the bill of lading.
~2|~50212|~2025-12-31|~880.4|~Y|
+~3|~50213|~2026-01-02|~3100|~N|~Shipped after the year end, see SUM.
Total|||=SUM(D5:D6)

*First five days
*No.|*Invoice #|*Shipped|*Amount|*In period? (Y/N)|*Comment
~1|~50220|~2026-01-05|~640|~Y|

Total|||~640
"""
# No list at all: labelled cells side by side, with placeholders, a rate and a drop-down.
COVENANT = """
*Covenant recalculation
Client|~Harlow Tools||Year end|~2025-12-31

EBITDA|[enter]~910000||Debt service|[enter]~700000
Coverage ratio|=B4/E4||Required minimum|1.25
Interest rate|~7.25%||Days past due|~12
Result|~In compliance

Reviewer|~MP
"""
# Lists side by side, and journal lines in which an account comes twice.
ENTRIES = """
*Deposits in transit|||*Outstanding checks
*Deposit ref|*Amount||*Payee|*Amount
~D-901|~5000||~Brandt Supply Co.|~410
~D-902|~750.25||~Okafor Freight|~95.5
Total|=SUM(B3:B4)||~Meade Office LLC|~1300
|||Total|=SUM(E3:E5)

*Proposed entries
*Account|*Description|*Debit|*Credit
~6100|~Bank fees not recorded|~35|
~1010|~Bank fees not recorded||~35
~1200|~Returned check|~400|
~1010|~Returned check||~400

Notes:|~Both entries were passed to the client.
"""
# Attributes of a sample that is given, on a second sheet, with N/A, a cited document and a legend.
CONTROLS = """
*Test of controls: purchases
|*Sample||*Attributes|||
*Voucher|*Vendor|*Amount|*Approved|*Received|*Support|*Initials
V-310|Brandt Supply|~410|~Yes|~Yes|~a.txt|~KT
V-311|Okafor Freight|~95.5|~No|~N/A|~b.txt|~KT
V-312|Meade Office|~1300|~Yes|~No|~a.txt|~KT

Exceptions found|~2
Legend
✓|Agreed to support
"""
GRIDS = {"lead": LEAD, "cutoff": CUTOFF, "covenant": COVENANT, "entries": ENTRIES, "controls": CONTROLS}


def _typed(cell, text):
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        cell.value = date.fromisoformat(text)
    elif text.endswith("%"):
        cell.value, cell.number_format = float(text[:-1]) / 100, "0.00%"
    elif re.fullmatch(r"-?\d+(\.\d+)?", text):
        cell.value = float(text)
    elif text:
        cell.value = text


def _book(name, done):
    book = Workbook()
    sheet = book.active
    if name == "controls":
        sheet.title, sheet["A1"] = "Read me", "Test each voucher on the next sheet."
        sheet = book.create_sheet()
    sheet.title = name.title()
    lines = [line.removeprefix("+") for line in GRIDS[name].splitlines()[1:] if done or line[:1] != "+"]
    for y, line in enumerate(lines, 1):
        for x, text in enumerate(line.split("|"), 1):
            printed, _, entered = text.partition("~")
            _typed(cell := sheet.cell(y, x), entered if done and entered else printed.removeprefix("*"))
            cell.font = Font(bold=text.startswith("*"))
    if name == "covenant":
        sheet.add_data_validation(
            rule := DataValidation(type="list", formula1='"In compliance,Breach,Waived"')
        )
        rule.add("B7")
    if name == "controls":
        sheet.merge_cells("B2:C2")
        sheet.merge_cells("D2:F2")
    return book


def _build(name, folder):
    (folder / "binder").mkdir()
    for document in ("a.txt", "b.txt"):
        (folder / "binder" / document).write_text(GRIDS[name].replace("~", ""), encoding="utf-8")
    _book(name, done=False).save(folder / "template.xlsx")
    _book(name, done=True).save(folder / "completed.xlsx")


FIRMS = {name: partial(_build, name) for name in GRIDS}
FIGURES = {
    name: [(name.title(), cell) for cell in cells.split()]
    for name, cells in {
        "lead": "E6 G6 E7 G7 E11 G11",
        "cutoff": "D5 D6 D7 D12 D14",
        "covenant": "B4 E4 B6 E6",
        "entries": "B3 B4 E3 E4 E5 C10 D11 C12 D13",
        "controls": "C4 C5 C6 B8",
    }.items()
}
