"""Three invented audit firms' workpapers, each in its own house style, made without sight of the importer."""

import re
from datetime import date
from functools import partial
from io import BytesIO
from pathlib import Path

from openpyxl import Workbook
from openpyxl.drawing.image import Image as Picture
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation
from PIL import Image, ImageDraw

THIN = Side(style="thin", color="808080")
BOX, LINE = Border(THIN, THIN, THIN, THIN), Border(bottom=THIN)
TOTAL = Border(top=THIN, bottom=Side(style="double"))
MONEY, WHOLE = '#,##0.00_);(#,##0.00);"-"_)', '#,##0_);(#,##0);"-"_)'


def typed(text):
    """What Excel makes of keystrokes."""
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return date.fromisoformat(text)
    return float(text) if re.fullmatch(r"-?\d+(\.\d+)?", text) else text or None


class Sheet:
    def __init__(self, book, done, title, widths, font, dates):
        self.ws, self.done, self.font, self.dates = book.create_sheet(title), done, font, dates
        for column, width in zip("ABCDEFGHIJKL", widths, strict=False):
            self.ws.column_dimensions[column].width = width
        self.ws.sheet_view.showGridLines = False
        self.ws.sheet_properties.pageSetUpPr.fitToPage = True
        self.ws.page_setup.orientation = "landscape" if sum(widths) > 100 else "portrait"

    def put(self, at, text="", fill=None, border=None, fmt=MONEY, align=None, **font):
        """Type from `at`, or merge it if a range: | is Tab, a newline is Enter, ~ marks a senior's entry."""
        first = self.ws[at.split(":")[0]]
        for down, line in enumerate(text.split("\n")):
            for across, keys in enumerate(line.strip().split("|")):
                cell, value = first.offset(down, across), typed(keys.removeprefix("~"))
                cell.value = value if self.done or not keys.startswith("~") else None
                cell.number_format = self.dates if isinstance(value, date) else fmt
                cell.font, cell.border = Font(**{"name": self.font, "size": 10, **font}), border or Border()
                cell.alignment = Alignment(align, "center", wrap_text=":" in at or bool(border))
                cell.fill = PatternFill("solid", fgColor=fill) if fill else PatternFill()
        if ":" in at:
            self.ws.merge_cells(at)

    def choices(self, at, source):
        rule = DataValidation(type="list", formula1=source, allow_blank=True, showErrorMessage=True)
        rule.add(at)
        self.ws.add_data_validation(rule)


def payables(book, done):
    """National firm: logo, sign-off grid, two-row header, red tickmarks and a legend under the total."""
    s = Sheet(book, done, "CC-4 SURL", [6, 26, 10, 12, 13, 5, 13, 5, 13, 5, 13, 13], "Arial", "mm/dd/yy")
    logo, png = Image.new("RGB", (210, 52), "#1F3864"), BytesIO()
    ImageDraw.Draw(logo).text((14, 14), "Quillmere Oste LLP", fill="white", font_size=20)
    logo.save(png, "PNG")
    s.ws.add_image(Picture(png), "A1")
    head = partial(s.put, fill="1F3864", border=BOX, align="center", bold=True, color="FFFFFF")
    s.put("C1", "Brindlewick Packaging, Inc.\nSearch for Unrecorded Liabilities\nFYE 12/31/2025", bold=True)
    head("K1", "Initials|Date")
    s.put("I2", "Prepared by\nReviewed by")
    s.put("K2", "~JT|~2026-02-09\n|", border=BOX)
    s.put("A5", "Purpose: To test the completeness of accounts payable at year end.")
    s.put("A6", "Procedure: Vouch January payments over $10,000; trace any FY25 portion to the AP listing.")
    s.put("B7", "Trivial threshold|2500", fmt='"$"#,##0', bold=True)
    head("A9:A10", "#")
    head("B9:E9", "Per check register")
    head("G9:J9", "Per audit")
    head("K9:K10", "Unrecorded")
    head("L9:L10", "Properly recorded?")
    head("F9")
    head("B10", "Payee|Check no.|Date|Amount|T/M|FY25 portion|T/M|In AP at YE|T/M")
    items = """1|Tarnwick Resin|7702|2026-01-06|48215.60|~✓|~48215.60|~V|~48215.60|~T|=G11-I11|~Yes
        2|Olbery Freight|7709|2026-01-09|17480.00|~✓|~17480|~V|~0|~X|=G12-I12|~No
        3|Fennmoor Realty|7711|2026-01-12|22000.00|~✓|~0|~V|~0|~n/a|=G13-I13|~Yes
        4|Dravick Power|7718|2026-01-20|12750.00|~✓|~=E14*16/30|~V|~0|~X|=G14-I14|~No
        5|Ashquill Board|7724|2026-01-27|31906.25|~✓|~19340.25|~V|~19340.25|~T|=G15-I15|~Yes"""
    s.put("A11", items, border=BOX)
    for row in range(11, 16):
        s.ws[f"A{row}"].number_format = s.ws[f"C{row}"].number_format = "0"
        for column in "FHJ":
            s.ws[f"{column}{row}"].font = Font(name="Arial", size=10, bold=True, color="FF0000")
    s.choices("L11:L15", '"Yes,No,N/A"')
    s.put("B16", "Total|||=SUM(E11:E15)|~F|=SUM(G11:G15)||=SUM(I11:I15)||=SUM(K11:K15)", border=TOTAL)
    s.put("B18", "Tickmark legend", bold=True, underline="single")
    s.put("A19", "✓\nV\nT\nX\nF", bold=True, color="FF0000", align="center")
    s.put("B19", "Agreed to check register\nVouched to invoice and receiving date\nTraced to AP listing")
    s.put("B22", "Exception: FY25 liability not on AP listing\nFooted")
    s.put("A25", "Conclusion:", bold=True)
    conclusion = """~Freight of $17,480 (#2) and 16 of 30 days' power, $6,800 (#4), were not accrued. AP is \
understated by $24,280, above the trivial threshold. Proposed AJE: Dr expense, Cr AP. No other exceptions."""
    s.put("A26:L28", conclusion, border=BOX)
    s.ws.freeze_panes = "A11"
    return {
        "check-register-jan-2026.csv": """Check,Date,Payee,Invoice,Amount
            7702,01/06/2026,Tarnwick Resin,TR-5512,48215.60
            7705,01/07/2026,Pellick Office,P-88,642.18
            7709,01/09/2026,Olbery Freight,OF-2290,17480.00
            7711,01/12/2026,Fennmoor Realty,R-0126,22000.00
            7718,01/20/2026,Dravick Power,DP-7741,12750.00
            7724,01/27/2026,Ashquill Board,AB-903 AB-917,31906.25""",
        "vendor-invoices.txt": """Invoices to Brindlewick Packaging, Inc. Goods are FOB destination.
            Tarnwick Resin TR-5512: resin pellets, received 12/18/2025. Due $48,215.60
            Olbery Freight OF-2290, dated 01/04/2026: loads delivered 12/08 to 12/29/2025. Due $17,480.00
            Fennmoor Realty R-0126, dated 12/26/2025: warehouse rent for January 2026. Due $22,000.00
            Dravick Power DP-7741: service 12/16/2025 to 01/14/2026 inclusive, even use. Due $12,750.00
            Ashquill Board AB-903: linerboard, received 12/30/2025. Due $19,340.25
            Ashquill Board AB-917: linerboard, shipped 12/31/2025, received 01/05/2026. Due $12,566.00""",
        "ap-listing-2025-12-31.csv": """Vendor,Invoice,Open payables and accruals
            Ashquill Board,AB-903,19340.25
            Pellick Office,P-88,642.18
            Tarnwick Resin,TR-5512,48215.60
            Total,,68198.03""",
    }


def cash(book, done):
    """Local practice: a typed form with no title, and two supporting tables on the same sheet."""
    s = Sheet(book, done, "A-2", [13, 31, 14, 14, 15, 6], "Times New Roman", "m/d/yyyy")
    s.ws.oddHeader.left.text = "Wexcombe && Thrale, CPAs"
    head = partial(s.put, border=LINE, bold=True, align="center")
    s.put("A1", "Client:|Larkhollow Nurseries Co.||W/P ref:|A-2\nYear end:|June 30, 2025||Done by:")
    s.put("A3", "Account:|1010 Operating checking||Date:\n|||Reviewer:")
    s.put("E2", "~MR\n~2025-08-04\n", border=LINE, align="left")
    s.put("B6", "Balance per bank\nAdd: deposits in transit\nLess: outstanding checks\nReconciled balance")
    s.put("B10", "Balance per general ledger\nUnrecorded bank items, net\nUnexplained difference")
    s.put("E6", "~184320.55\n=E18\n=-E26", border=LINE)
    s.put("E9", "=SUM(E6:E8)", border=TOTAL, bold=True)
    s.put("E10", "~180912.30\n~=-85-1240\n~=ROUND(E9-E10-E11,2)", border=LINE)
    s.put("F6", "~C\n\n\n\n~GL\n~(a)", color="C00000", italic=True)
    s.put("A14", "Deposits in transit", bold=True, italic=True)
    head("A15", "Book date|Description|Bank date|Days in transit|Amount|")
    deposits = """2025-06-27|Garden center receipts|~2025-07-01|~=C16-A16|~6410.00|~^
        2025-06-30|Wholesale receipts|~2025-07-02|~2|~9875.40|~^"""
    s.put("A16", deposits, border=BOX)
    s.ws["D16"].number_format = s.ws["D17"].number_format = "0"
    s.put("E18", "=SUM(E16:E17)", border=TOTAL)
    s.put("A20", "Outstanding checks (list all)", bold=True, italic=True)
    head("A21", "Check|Payee|Written|Cleared|Amount|")
    checks = """~#3318|~Mossgarth Peat|~2025-06-24|~2025-07-03|~12600.00|~^
        ~#3321|~Ibbery Irrigation|~2025-06-27|~2025-07-08|~5268.65|~^
        ~#3322|~Corvane Seed|~2025-06-30|~Not cleared|~3150.00|~(b)
        |||||"""
    s.put("A22", checks, border=BOX)
    s.put("E26", "=SUM(E22:E25)", border=TOTAL)
    s.put("A28", "C = per bank confirmation     GL = agreed to ledger     ^ = traced to cutoff statement")
    s.put("A30", "Notes:\n\n\n\nConclusion:", bold=True)
    s.put("B30:F31", "~(a) June service charge of $85 and returned customer check of $1,240 not booked.")
    s.put("B32:F32", "~(b) Not cleared by 7/15; agreed to the cash book.")
    s.put("B34:F36", "~Cash is overstated by $1,325; entry proposed. Otherwise it reconciles.", border=BOX)
    return {
        "bank-confirmation.txt": """Bank of Ettlemere: confirmation for Larkhollow Nurseries Co.
            Operating checking balance at close of business June 30, 2025: $184,320.55. No loans.""",
        "bank-activity-to-july-15.csv": """Date,Description,Amount,Balance
            6/23/2025,Balance forward,,189845.55
            6/26/2025,Check 3319,-4200.00,185645.55
            6/30/2025,Returned customer check,-1240.00,184405.55
            6/30/2025,Service charge,-85.00,184320.55
            7/1/2025,Deposit,6410.00,190730.55
            7/2/2025,Deposit,9875.40,200605.95
            7/3/2025,Check 3318,-12600.00,188005.95
            7/8/2025,Check 3321,-5268.65,182737.30""",
        "cash-book-1010.csv": """Date,Check,Description,Amount,Ledger balance
            6/23/2025,,Balance forward,,189845.55
            6/24/2025,3318,Mossgarth Peat,-12600.00,177245.55
            6/24/2025,3319,Yarrowby Pots,-4200.00,173045.55
            6/25/2025,3320,Void,0.00,173045.55
            6/27/2025,3321,Ibbery Irrigation,-5268.65,167776.90
            6/27/2025,,Garden center receipts,6410.00,174186.90
            6/30/2025,3322,Corvane Seed,-3150.00,171036.90
            6/30/2025,,Wholesale receipts,9875.40,180912.30""",
    }


def depreciation(book, done):
    """UK firm: a front sheet, shaded inputs, items running across the page and a hidden list sheet."""
    front = Sheet(book, done, "Front sheet", [2, 24, 24, 16, 16], "Calibri", "dd/mm/yyyy")
    s = Sheet(book, done, "E3.1 Dep'n", [2, 36, 15, 15, 15, 15, 15], "Calibri", "dd/mm/yyyy")
    lists = Sheet(book, done, "Lists", [30], "Calibri", "dd/mm/yyyy")
    lists.put("A1", "Objective met\nMet, with misstatement noted\nNot met")
    lists.ws.sheet_state = "hidden"
    band = {"fill": "1E5C4F", "color": "FFFFFF", "bold": True}
    shaded = {"fill": "FFF9DB", "border": BOX, "fmt": WHOLE}
    front.put("B2:E2", "SALTERBY VANE  –  Audit & Assurance", size=14, **band)
    front.put("B4", "Entity|Kestlemoor Bakeries Ltd\nPeriod end|31 March 2026\nSection|E3 Fixed assets")
    front.put("B7", "Objective|Depreciation is charged in line with the accounting policy.")
    front.put("B8", "Tolerable difference (£)|1500", fmt=WHOLE, align="left")
    front.put("B10", "Sign-off|Initials|Date", **band)
    front.put("B11", "Preparer\nManager\nPartner")
    front.put("C11", "~AO|~2026-05-18\n|\n|", **shaded)
    front.put("B15", "Outcome\nNet over/(under) charge (£)\nFindings")
    front.put("C15:E15", "~Met, with misstatement noted", **shaded)
    front.choices("C15", "Lists!$A$1:$A$3")
    front.put("C16", "='E3.1 Dep''n'!G17", fmt=WHOLE, bold=True)
    findings = """~The van was depreciated for 12 months rather than 8, overcharging £3,000. Taken to the \
schedule of unadjusted errors. The other three assets recalculate without difference."""
    front.put("C17:E21", findings, **shaded)
    s.put("B2:G2", "E3.1  Recalculation of depreciation", size=14, **band)
    s.put("B3", "='Front sheet'!C4\nComplete the shaded cells only. Whole pounds.", italic=True)
    s.put("B6:B7", "Asset", **band)
    s.put("C6:D6", "Held at 1 April 2025", align="center", **band)
    s.put("E6:F6", "Additions in year", align="center", **band)
    s.put("G6:G7", "Total £", align="right", **band)
    s.put("C7", "FA-014 Oven|FA-022 Mixer|FA-031 Van|FA-032 Tills", align="right", **band)
    s.put("B8", "Cost\nResidual value\nUseful life (years)\nDate brought into use\nMonths to charge")
    inputs = """~126000|~38400|~42000|~14400
        ~6000|~0|~6000|~0
        ~10|~8|~4|~3
        ~2021-04-01|~2017-10-01|~2025-08-01|~2026-01-01
        ~12|~6|~8|~3"""
    s.put("C8", inputs, **shaded)
    s.put("B14", "Expected charge\nCharge per register\n\nOver/(under) charge\nWithin tolerance?\nEvidence")
    s.put("C14", "|".join(f"~=({c}8-{c}9)/{c}10*{c}12/12" for c in "CDE") + "|~1200", **shaded)
    s.put("C15", "~12000|~2400|~9000|~1200", **shaded)
    s.put("G8", "=SUM(C8:F8)\n\n\n\n\n\n=SUM(C14:F14)\n=SUM(C15:F15)", fmt=WHOLE, bold=True)
    s.put("C17", "|".join(f"={c}15-{c}14" for c in "CDEFG"), border=TOTAL, fmt=WHOLE, bold=True)
    s.put("C18", "~Y|~Y|~N|~Y\n~Register|~Register|~Inv. 40817|~Inv. T-266", align="right", **shaded)
    s.choices("C18:F18", '"Y,N"')
    return {
        "accounting-policy.txt": """Kestlemoor Bakeries Ltd: tangible fixed assets
            Cost (net of VAT) less residual value is depreciated straight line, monthly, from the month in
            which the asset is brought into use until the end of its life.
            Lives: ovens 10 years; mixers 8 years; vehicles 4 years; tills and IT 3 years.""",
        "asset-register-2026-03-31.csv": """Ref,Asset,In use from,Cost,Residual value,Charge for year
            FA-014,Oven,01/04/2021,126000,6000,12000
            FA-022,Mixer,01/10/2017,38400,0,2400
            FA-031,Van,01/08/2025,42000,6000,9000
            FA-032,Tills,01/01/2026,14400,0,1200""",
        "addition-invoices.txt": """Hobbery Commercials, invoice 40817: refrigerated van.
            Net £42,000, VAT £8,400, total £50,400. Delivered and in use 1 August 2025.
            Tillwright Vey, invoice T-266, dated 12 December 2025: six tills.
            Net £14,400, VAT £2,880, total £17,280. Installed and in use 1 January 2026.""",
    }


def build(layout, folder: Path) -> None:
    (folder / "binder").mkdir(parents=True, exist_ok=True)
    for name, done in (("template", False), ("completed", True)):
        book = Workbook()
        book.remove(book.active)
        binder = layout(book, done)
        book.save(folder / f"{name}.xlsx")
    for name, text in binder.items():
        (folder / "binder" / name).write_text(re.sub(r"\n +", "\n", text) + "\n", encoding="utf-8")


FIRMS = {
    "quillmere-oste": partial(build, payables),
    "wexcombe-thrale": partial(build, cash),
    "salterby-vane": partial(build, depreciation),
}
FIGURES = {
    "quillmere-oste": [("CC-4 SURL", f"{c}{r}") for r in range(11, 16) for c in "GI"],
    "wexcombe-thrale": [("A-2", f"E{r}") for r in (6, 10, 11, 12, 16, 17, 22, 23, 24)]
    + [("A-2", "D16"), ("A-2", "D17")],
    "salterby-vane": [("E3.1 Dep'n", f"{c}{r}") for r in (8, 9, 10, 12, 14, 15) for c in "CDEF"],
}
