import csv
import io
import random
import zipfile

import pytest
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.table import Table

from tests.grading.sheets import book_of, key_of, needs_office, saved, verdict
from tieout import grading
from tieout.content import BUILT_IN
from tieout.grading import xlsx
from tieout.grading.formulas import Calculator, library, office
from tieout.grading.formulas.calculator import PENDING
from tieout.grading.formulas.parsing import parse
from tieout.grading.workbook import Fault, Formula

CASES = BUILT_IN.parent / "shared" / "formulas"
KEY = key_of({"Item": "id", "Amount": "money", "Notes": "text"}, [{"Item": "A", "Amount": 30}])


def paper(formula, note=None):
    return [["Item", "Amount", "Notes"], ["A", formula, note]], [[10, "x"], [20, "y"]]


@pytest.fixture
def no_office(monkeypatch):
    monkeypatch.setattr(office, "find_office", lambda: None)


def same(one, other):
    if isinstance(one, float) and isinstance(other, float):
        return one == pytest.approx(other, rel=1e-9, abs=1e-9)
    return one == other


@pytest.mark.skipif(not CASES.is_dir(), reason=f"the formula cases are not at {CASES}")
@pytest.mark.parametrize("installed", [pytest.param(True, marks=needs_office), False])
def test_no_published_case_gets_a_wrong_value(installed, request):
    if not installed:
        request.getfixturevalue("no_office")
    book = xlsx.read((CASES / "cases.xlsx").read_bytes())
    with (CASES / "expected.csv").open(encoding="utf-8") as file:
        cases = {(book.by_name["cases"], int(row["cell"][1:]), 2): row for row in csv.DictReader(file)}
    calculator = Calculator(book)
    calculator.compute(cases)
    left = 0
    for place, case in cases.items():
        value = calculator.value(place)
        if isinstance(value, Fault) and value.ours:
            left += 1
            assert "Install LibreOffice" in value.reason
        else:
            expected = float(case["expected"]) if isinstance(value, float) else case["expected"]
            assert same(getattr(value, "text", value), expected), case
    assert left == 0 if installed else 0 < left < 15


EMBEDDED = [
    "A{r}+B{r}",
    "A{r}-B{r}*2",
    "-A{r}%",
    "A{r}/B{r}",
    "ABS(A{r})^0.5",
    "C{r}&A{r}",
    "C{r}+1",
    "A{r}>=B{r}",
    "C{r}=C{s}",
    'C{r}<>""',
    'B{r}=""',
    "B{r}=0",
    "C{r}>A{r}",
    "SUM(A:A)",
    "SUM(A{r}:C{s},5)",
    "MIN(B1:B30)",
    "MAX(A{r},B{s})",
    "AVERAGE(B1:B30)",
    "COUNT(A1:C30)",
    "COUNTA(B:C)",
    "SUBTOTAL(9,B1:B30)",
    "ROUND(A{r},1)",
    "ROUND(A{r}/3,-1)",
    "ROUNDUP(A{r},0)",
    "ROUNDDOWN(A{r},1)",
    "TRUNC(A{r})",
    "N(C{r})",
    "IF(A{r}>0,C{r},B{r})",
    "IF(B{r},1)",
    "IFERROR(A{r}/B{r},-1)",
    'IFNA(MATCH("zz",C1:C30,0),7)',
    "IFS(A{r}>0,1,TRUE,2)",
    "AND(A{r}>0,A{s}>0)",
    "OR(A{r}>0,A{s}>0)",
    "NOT(A{r}>0)",
    "ISBLANK(B{r})",
    "ISNUMBER(B{r})",
    "ISTEXT(C{r})",
    "ISERROR(1/B{r})",
    "ISNA(NA())",
    'CONCATENATE(C{r},"-",A{r})',
    'SUMIF(C:C,"ab",A:A)',
    'SUMIF(A1:A30,">0")',
    'SUMIF(C1:C40,"<>ab",A1:A40)',
    'SUMIF(C1:C30,"a*",B1:B30)',
    'AVERAGEIF(A1:A30,"<"&A{r})',
    'SUMIFS(A:A,C:C,"cd",D:D,">="&D{r})',
    'SUMIFS(A1:A30,B1:B30,"<>0")',
    'AVERAGEIFS(A1:A30,D1:D30,">1")',
    'MAXIFS(A1:A30,C1:C30,"AB")',
    'MINIFS(A1:A30,C1:C30,"cd")',
    'COUNTIF(C1:C60,"<>ab")',
    "COUNTIF(A:A,A{r})",
    'COUNTIF(C:C,"<>ab")',
    'COUNTIFS(A1:A30,">0",C1:C30,"ab")',
    "COUNTBLANK(B1:B50)",
    "MEDIAN(A1:A30)",
    "LARGE(A1:A30,{r})",
    "SMALL(A1:A30,{r})",
    "VLOOKUP(A{r},A:D,4,FALSE)",
    'VLOOKUP("CD",C1:D30,2,0)',
    "VLOOKUP(0.123,A1:D30,2,FALSE)",
    "HLOOKUP(A1,A1:D30,{r},FALSE)",
    "MATCH(A{r},A:A,0)",
    "INDEX(A:A,{r})",
    "INDEX(A1:D30,{r},4)",
    "SUMPRODUCT(A1:A30,D1:D30)",
    "DATE(2025,{r},{s})",
    "YEAR(D{r})",
    "MONTH(D{r})",
    "DAY(D{r})",
    "EOMONTH(D{r},{s})",
    "EDATE(D{r},-{s})",
    "WEEKDAY(D{r})",
    "WEEKDAY(D{r},2)",
    "DAYS(D{r},D{s})",
    'DATEDIF(40000,D{r},"m")',
    'LEFT("abcdef",{r})',
    'RIGHT("abcdef",{r})',
    'MID("abcdef",2,{r})',
    'LEN("abc")',
    'UPPER("ab")',
    'LOWER("AB")',
    "PMT(0.005,{r},-1000)",
    "IPMT(0.005,{r},60,-1000)",
    "SLN(900,0,{r})",
]


@needs_office
def test_the_embedded_engine_agrees_with_libreoffice_on_all_that_it_computes():
    chance = random.Random(1)
    data = [
        [
            round(chance.uniform(-900, 900), 3),
            chance.choice([None, 0, 2.5, -7, 11]),
            chance.choice([None, "ab", "cd", "AB", "ef"]),
            chance.randint(44000, 46500),
        ]
        for _ in range(30)
    ]
    formulas = [
        form.format(r=chance.randint(1, 15), s=chance.randint(16, 30)) for form in EMBEDDED for _ in range(8)
    ]
    made = book_of(data)
    for row, formula in enumerate(formulas, 1):
        made.active.cell(row, 8, f"={formula}")
    book = xlsx.read(saved(made))
    sheet, calculator = book.sheets[0], Calculator(book)
    places = [(sheet, row, 8) for row in range(1, len(formulas) + 1)]
    values = {
        (sheet, y, x): v
        for y, cells in sheet.rows.items()
        for x, v in cells.items()
        if not isinstance(v, Formula)
    }
    theirs = office.compute(book, values, {p: parse(sheet.get(p[1], 8), book, sheet, p[1]) for p in places})
    ours = {place: calculator.value(place) for place in places}
    assert PENDING not in ours.values()
    assert [(formulas[p[1] - 1], ours[p], theirs[p]) for p in places if not same(ours[p], theirs[p])] == []
    assert {name for name in library.FUNCTIONS if not any(f"{name}(" in form for form in EMBEDDED)} == {
        "XLOOKUP"
    }


@pytest.mark.usefixtures("no_office")
@pytest.mark.parametrize(
    "formula",
    [
        "=SUM('More 1'!A:A)",
        "=IF(0.1+0.2=0.3,30,0)",
        "=10+_xlfn.XLOOKUP(\"Y\",'More 1'!B1:B2,'More 1'!A1:A2)",
        "=XLOOKUP(\"z\",'More 1'!B:B,'More 1'!A:A,30)",
    ],
)
def test_ordinary_formulas_need_no_libreoffice(formula):
    assert verdict(KEY, *paper(formula, note='=TEXT(1,"0")')).status == "met"


@pytest.mark.usefixtures("no_office")
def test_names_and_excel_tables_are_resolved():
    book = book_of(paper("=SUM(Ledger[Net])+Extra")[0], [["Net", "Kind"], [4, "x"], [16, "y"], [], [10]])
    book["More 1"].add_table(Table(displayName="Ledger", ref="A1:B3"))
    book.defined_names["Extra"] = DefinedName("Extra", attr_text="'More 1'!$A$5")
    assert grading.grade(saved(book), KEY).strict


@pytest.mark.usefixtures("no_office")
def test_a_long_chain_is_computed():
    chain = [[0], *([f"=A{row}+0.01"] for row in range(1, 3001))]
    assert verdict(KEY, paper("='More 1'!A3001")[0], chain).status == "met"


def test_a_stored_result_is_never_trusted():
    with (
        zipfile.ZipFile(io.BytesIO(saved(book_of(*paper("=1+1"))))) as source,
        zipfile.ZipFile(output := io.BytesIO(), "w") as forged,
    ):
        for name in source.namelist():
            forged.writestr(
                name,
                source.read(name)
                .replace(b"<f>1+1</f><v></v>", b"<f>1+1</f><v>30</v>")
                .replace(b"<v/>", b"<v>30</v>"),
            )
    assert b"<v>30</v>" in output.getvalue()
    assert "found 2.00" in grading.grade(output.getvalue(), KEY).checks[0].reason


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ("=1/0", "#DIV/0!"),
        ("=Gone!A1", "#REF!"),
        ("=IFERROR(B2,30)", "circular"),
        ("=30+0*RAND()", "RAND"),
        ("=IF(TODAY()>1,30,0)", "TODAY"),
        ("=IFERROR([1]Sheet1!A1,30)", "outside the workbook"),
        ('=IFERROR(WEBSERVICE("x"),30)', "outside the workbook"),
        ("=cmd|'x'!A1", "outside the workbook"),
    ],
)
@pytest.mark.usefixtures("no_office")
def test_an_answer_with_no_one_value_is_missed(formula, reason):
    result = verdict(KEY, *paper(formula))
    assert result.status == "missed"
    assert reason in result.reason


@pytest.mark.usefixtures("no_office")
def test_what_we_cannot_compute_is_ungraded_and_says_what_to_install():
    result = verdict(KEY, *paper("=SUMPRODUCT(ABS('More 1'!A1:A2))"))
    assert result.status == "ungraded"
    assert "Install LibreOffice" in result.reason
    assert verdict(KEY, *paper("=IFERROR(LET(x,30,x),0)")).status == "ungraded"


@needs_office
@pytest.mark.parametrize(
    ("formula", "status"),
    [
        ("=SUM(OFFSET('More 1'!A1,0,0,2,1))", "met"),
        (ArrayFormula("B2", "=SUM(IF('More 1'!A1:A2>0,'More 1'!A1:A2))"), "met"),
        ("=NOSUCHFUNCTION(30)", "missed"),
    ],
)
def test_libreoffice_computes_the_rest(formula, status):
    assert verdict(KEY, *paper(formula)).status == status


@pytest.mark.usefixtures("no_office")
def test_no_formula_breaks_the_grader():
    chance = random.Random(2)
    functions = [
        *library.FUNCTIONS,
        "IF",
        "IFS",
        "SUM",
        "ROUND",
        "IFERROR",
        "SUBTOTAL",
        "NA",
        "_ERROR",
        "AND",
        "N",
        "HYPERLINK",
    ]
    atoms = [
        "0",
        "1",
        "-3",
        "1e308",
        "0.5",
        "99999999",
        '"x"',
        '""',
        '">1"',
        "TRUE",
        "",
        "#N/A",
        "B9",
        "C1",
        "ZZZ1",
        "_R7",
        "x[y]",
    ]
    atoms += [
        "'More 1'!A1",
        "'More 1'!A:A",
        "'More 1'!A1:B2",
        "'More 1'!1:2",
        "'More 1'!B1:B2",
        "{1,2}",
        ")",
        "'",
    ]

    def formula(depth):
        if not depth or chance.random() < 0.35:
            return chance.choice(atoms)
        if chance.random() < 0.3:
            return formula(depth - 1) + chance.choice([*"+-*/^&=<:% ", "<>"]) + formula(depth - 1)
        arguments = ",".join(formula(depth - 1) for _ in range(chance.randint(0, 4)))
        return f"{chance.choice(sorted(functions))}({arguments})"

    rows = [[f"={formula(2)}"] for _ in range(6_000)]
    book = xlsx.read(saved(book_of([["a"]], paper(0)[1], rows)))
    calculator = Calculator(book)
    places = [(book.sheets[2], row, 1) for row in range(2, len(rows))]
    calculator.compute(places)
    assert {type(calculator.value(place)) for place in places} == {float, str, bool, Fault}
