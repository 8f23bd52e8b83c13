import csv
import io
import random
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.table import Table

from tests.grading import random_formulas
from tests.grading.sheets import book_of, key_of, needs_office, saved, through_office, verdict
from tieout import grading
from tieout.content import BUILT_IN
from tieout.grading import limits, xlsx
from tieout.grading.formulas import Calculator
from tieout.grading.formulas.functions import FUNCTIONS
from tieout.grading.workbook import Fault, position

CASES = BUILT_IN.parent / "shared" / "formulas"
KEY = key_of({"Item": "id", "Amount": "money", "Notes": "text"}, [{"Item": "A", "Amount": 30}])
DATA = [
    ["a", 10, "2000", 46022, None, "x"],
    ["b", 20, "2000", 46024, 5, "y"],
    ["A", 30, 2100, 46000, None, '=""'],
    ["c", 40.5, "1,200", 45000, 0, True],
    [None, -5],
]


def paper(formula):
    return [["Item", "Amount", "Notes"], ["A", formula]], [[10, "x"], [20, "y"]]


def computed(made, *cells):
    """The values of these cells of the first sheet."""
    book = xlsx.read(saved(made))
    calculator = Calculator(book)
    return [calculator.value((book.sheets[0], *position(cell))) for cell in cells]


def column_of(made, formulas):
    for row, formula in enumerate(formulas, 1):
        made.active[f"T{row}"] = ArrayFormula(f"T{row}", formula[1:-1]) if formula[0] == "{" else formula
    return computed(made, *(f"T{row}" for row in range(1, len(formulas) + 1)))


def is_as_written(value, expected):
    if isinstance(value, float):
        return value == pytest.approx(float(expected), rel=1e-9, abs=0)
    return (str(value).upper() if isinstance(value, bool) else getattr(value, "text", value)) == expected


def test_worked_cases():
    lines = Path(__file__).with_name("formulas.txt").read_text(encoding="utf-8").splitlines()[1:]
    cases = [line.split(" → ") for line in lines]
    values = column_of(book_of(DATA, [[1]], [[2]]), [f"{{={formula}}}" for formula, _ in cases])
    assert [
        (*c, value) for c, value in zip(cases, values, strict=True) if not is_as_written(value, c[1])
    ] == []


@pytest.mark.skipif(not CASES.is_dir(), reason=f"the formula cases are not at {CASES}")
def test_published_cases():
    book = xlsx.read((CASES / "cases.xlsx").read_bytes())
    calculator = Calculator(book)
    with (CASES / "expected.csv").open(encoding="utf-8") as file:
        for case in csv.DictReader(file):
            value = calculator.value((book.by_name["cases"], *position(case["cell"])))
            assert is_as_written(value, case["expected"]), (case, value)


def differences_from_libreoffice(seeds, count, folder):
    batches = []
    for chance in map(random.Random, seeds):
        made = book_of(random_formulas.ledger(chance))
        made.active.title = "Data"
        kinds = chance.choices(["n", "b", "t", "d", "array"], [12, 2, 3, 1, 2], k=count)
        formulas = [f"={random_formulas.formula(chance, kind, 3)}" for kind in kinds]
        formulas = [f"{{{f}}}" if kind == "array" else f for f, kind in zip(formulas, kinds, strict=True)]
        ours = column_of(made, formulas)
        for cell in made.active["T"]:
            cell.number_format = "0.00"  # else LibreOffice makes some results dates
        batches.append((saved(made), formulas, ours))
    converted = through_office([workbook for workbook, _, _ in batches], folder)
    for workbook, (_, formulas, ours) in zip(converted, batches, strict=True):
        cells = openpyxl.load_workbook(io.BytesIO(workbook), data_only=True).active["T"]
        assert sum(isinstance(value, Fault) for value in ours) < count / 5
        for formula, value, cell in zip(formulas, ours, cells, strict=True):
            if isinstance(value, Fault):  # the two name their errors differently
                agrees = cell.data_type == "e" and not value.reason
            elif isinstance(value, str):
                agrees = value == (cell.value or "")
            else:
                agrees = cell.value == pytest.approx(float(value), rel=1e-9, abs=1e-9)
            if not agrees:
                yield formula, value, cell.value


@needs_office
def test_random_formulas_agree_with_libreoffice(tmp_path):
    assert list(differences_from_libreoffice([0], 1_500, tmp_path)) == []


@needs_office
@pytest.mark.proof
def test_many_random_formulas_agree_with_libreoffice(tmp_path):
    assert list(differences_from_libreoffice(range(1, 21), 2_500, tmp_path)) == []


@pytest.mark.parametrize(
    "formula",
    [
        "=SUM('More 1'!A:A)",
        "=IF(0.1+0.2=0.3,30,0)",
        "=10+_xlfn.XLOOKUP(TRIM(\" Y\"),'More 1'!B1:B2,'More 1'!A1:A2,0,0)",
        "=_xlfn.LET(_xlpm.a,'More 1'!A1:A2,SUM(_xlpm.a))",
        "=SUM(_xlfn._xlws.FILTER('More 1'!A1:A2,'More 1'!B1:B2<>\"z\",0))",
        "=3*INDEX('More 1'!A:A,ROWS(B$2:B2))",
        "=10+'More 1'!A1:A2",
        "=" + "+".join(["0.02"] * 1_500),
        ArrayFormula("B2", "=SUM(IF('More 1'!A1:A2>0,'More 1'!A1:A2))"),
    ],
    ids=lambda formula: str(getattr(formula, "text", formula))[:40],
)
def test_an_answer_may_be_a_formula(formula):
    assert verdict(KEY, *paper(formula)).status == "met"


def test_names_and_excel_tables_are_resolved():
    book = book_of(
        [["Net", "Tax [%]", "Gross"], [4, 1, "=[@Net]+[@[Tax '[%']]]"], [16, 2, "=[[#This Row],[Net]]"]]
    )
    book.active.add_table(Table(displayName="Ledger", ref="A1:C3"))
    for name, meaning in {"Nets": "Sheet!$A$2:$A$3", "Twice": "LAMBDA(x,2*x)", "Loop": "Loop+1"}.items():
        book.defined_names[name] = DefinedName(name, attr_text=meaning)
    formulas = ["SUM(Ledger[Gross])", "SUM(Ledger[[Net]:[Gross]])", "Ledger[@Net]", "ROWS(Ledger[#All])"]
    formulas += ["SUM(Ledger)", "Twice(SUM(nets))", "Ledger[Gone]", "Loop"]
    *values, loop = column_of(book, [f"={formula}" for formula in formulas])
    assert values == [21, 44, 16, 3, 44, 40, Fault("#REF!")]
    assert "defined by each other" in loop.reason


def test_a_name_does_not_hide_the_function_that_it_spells():
    book = book_of([[2025]])
    book.defined_names["Year"] = DefinedName("Year", attr_text="Sheet!$A$1")
    assert column_of(book, ["=YEAR(DATE(Year,13,1))"]) == [2026]


def test_an_array_formula_fills_its_range():
    book = book_of([[3], [1], [3]])
    book.active["B1"] = ArrayFormula("B1:B3", "=_xlfn.UNIQUE(A1:A3)")
    book.active["C1"] = '=SUMIF(_xlfn.ANCHORARRAY(B1),">0")'
    assert computed(book, "C1", "B2", "B1", "B3") == [4, 1, 3, Fault("#N/A")]


def test_a_subtotal_passes_over_subtotals_and_if_asked_hidden_rows():
    book = book_of([[1], [2], ["=SUBTOTAL(9,A1:A2)"], [4], ["=1/0"]])
    book.active.row_dimensions[2].hidden = True
    formulas = ["=SUBTOTAL(9,A1:A4)", "=SUBTOTAL(109,A1:A4)", "=AGGREGATE(9,2,A1:A5)", "=SUBTOTAL(9,A1:A5)"]
    assert column_of(book, formulas) == [7, 5, 7, Fault("#DIV/0!")]


def test_dates_count_from_1904_where_the_workbook_says_so():
    book = book_of([[44560]])
    book.epoch = CALENDAR_MAC_1904
    formulas = [
        "=DATE(2025,12,31)",
        "=EOMONTH(A1,1)",
        "=DAY(A1)",
        '=TEXT(A1,"m/d/yy")',
        '=COUNTIF(A1,"12/31/2025")',
    ]
    assert column_of(book, [*formulas, "=WORKDAY(A1-1,1,A1)"]) == [44560, 44591, 31, "12/31/25", 1, 44561]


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
        ("=SUM(B:B)", "circular"),
        ("=30+0*RAND()", "RAND"),
        ("=IF(TODAY()>1,30,0)", "TODAY"),
        ("=IFERROR([1]Sheet1!A1,30)", "outside the workbook"),
        ("=IFERROR('[Bank.xlsx]Sheet 1'!A1,30)", "outside the workbook"),
        ('=IFERROR(WEBSERVICE("x"),30)', "outside the workbook"),
        ("=cmd|'x'!A1", "outside the workbook"),
        ("=IFERROR(NOSUCHFUNCTION(30),30)", "NOSUCHFUNCTION"),
        ("=SUM(30", "not valid"),
        ("=ROUND(30,1,2)", "not valid"),
        ("=SUM('More 1'!A3:A4*1)+30", "array formula"),
        ("=" + "(" * 500 + "30" + ")" * 500, "nests too deeply"),
        ("=LET(f,LAMBDA(g,g(g)),f(f))", "nests too deeply"),
    ],
    ids=lambda text: text[:40],
)
def test_an_answer_with_no_one_value_is_missed(formula, reason):
    result = verdict(KEY, *paper(formula))
    assert result.status == "missed"
    assert reason in result.reason


def test_a_cell_that_rests_on_an_uncomputed_one_names_it():
    (value,) = computed(book_of([["=IFERROR(B1,0)", "=SUM(C1:D1)", 1, "=NOW()"]]), "A1")
    assert value.reason.startswith("its formula rests on Sheet!D1, which uses NOW")


def test_no_formula_breaks_the_grader():
    chance = random.Random(2)
    functions = [
        *FUNCTIONS,
        *["IF", "IFERROR", "CHOOSE", "LET", "LAMBDA", "ROW", "INDIRECT", "ANCHORARRAY"] * 3,
    ]
    atoms = [
        "0",
        "1",
        "2",
        "-3",
        "1e300",
        "0.5",
        "99999999",
        '"x"',
        '""',
        '">1"',
        '"é*"',
        "TRUE",
        "",
        "#N/A",
        "x",
    ]
    atoms += [
        "A1",
        "B9",
        "ZZZ1",
        "x[y]",
        "B:B",
        "A1:B2",
        "A1:F1",
        "B1:B5",
        "{1,2}",
        "{1;-2}",
        "LAMBDA(x,x)",
        ")",
        "'",
    ]

    def formula(depth):
        if not depth or chance.random() < 0.3:
            return chance.choice(atoms)
        if chance.random() < 0.2:
            return formula(depth - 1) + chance.choice([*"+-*/^&=<:% ", "<>"]) + formula(depth - 1)
        arguments = ",".join(formula(chance.randrange(depth)) for _ in range(chance.randint(1, 4)))
        return f"{chance.choice(functions)}({arguments})"

    formulas = [chance.choice(["={}", "{{={}}}"]).format(formula(2) or 0) for _ in range(8_000)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "FORMULA_STEPS", 100_000)
        values = column_of(book_of(DATA), formulas)
    assert set(map(type, values)) == {float, str, bool, Fault}
    assert not any(value.ours for value in values if isinstance(value, Fault))
