"""Changes to a real workpaper: those that must keep its grade, and those that must lose it."""

import io
from datetime import date

import openpyxl
import pandas as pd
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from tests.grading.sheets import saved
from tieout.grading.extraction import extract
from tieout.grading.workbook import position


class Paper:
    """A workpaper's values as grids, with the rows of each list and the answer cells that a grade
    compared.
    """

    def __init__(self, workbook, key, grade):
        found = extract(workbook, key)
        self.key, self.hidden_rows, self.hidden_sheets, self.merged, self.epoch = key, [], [], [], None
        self.sheets = {
            sheet.name: [
                [found.calculator.value((sheet, y, x)) for x in range(1, 14)]
                for y in range(1, max(sheet.rows) + 1)
            ]
            for sheet in found.book.sheets
            if not sheet.hidden
        }
        self.lists = []
        for table in key.tables:
            rows = found.tables[table.id].rows
            for cell in (cell for row in rows for cell in row.cells.values() if isinstance(cell.value, date)):
                self.put(table.sheet, cell.address, cell.value)
            if table.key and rows:
                grid = self.sheets[table.sheet]
                lines = [grid[position(row.cells[table.key[0]].address)[0] - 1] for row in rows]
                self.lists.append((table, grid, grid[position(found.tables[table.id].corner)[0] - 1], lines))
        self.cells = list(
            {
                (c.sheet, c.cell): c for check in grade.checks for c in check.cells if c.found is not None
            }.values()
        )

    def put(self, sheet, address, value):
        y, x = position(address)
        self.sheets[sheet][y - 1][x - 1] = value

    def plain_lists(self):
        return [listed for listed in self.lists if not listed[0].rows_add_up]

    def save(self):
        book = openpyxl.Workbook()
        book.remove(book.active)
        book.epoch = self.epoch or book.epoch
        for name, grid in self.sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if grid in self.hidden_sheets else "visible"
            for y, row in enumerate(grid, 1):
                for x, value in enumerate(row, 1):
                    if value is not None:
                        sheet.cell(y, x, value)
                sheet.row_dimensions[y].hidden = any(row is hidden for hidden in self.hidden_rows)
                if any(row is merged for merged in self.merged):
                    sheet.merge_cells(f"A{y - 1}:A{y}")
        book.active = next(n for n, sheet in enumerate(book.worksheets) if sheet.sheet_state == "visible")
        return saved(book)


def _after(grid, row):
    return next(index for index, other in enumerate(grid) if other is row) + 1


def retype(paper, chance):
    for cell in paper.cells:
        value = cell.found
        if cell.type == "money":
            text = chance.choice(["{:,.2f}", "${:,.2f}", "USD {:,.2f}"]).format(abs(value))
            value = (
                chance.choice(["({})", "−{}", "{}-"]).format(text) if value < 0 else text if value else "-"
            )
        elif cell.type == "percent":
            value = f"{value:.4%}"
        elif cell.type == "date":
            value = date.fromisoformat(value).strftime(
                chance.choice(["%m/%d/%Y", "%m/%d/%y", "%d-%b-%Y", "%B %d, %Y", "%Y-%m-%d 00:00:00"])
            )
        elif cell.type == "id":
            value = chance.choice([f"#{value}", str(value).lower(), str(value).replace("-", " ")])
        elif cell.type == "name":
            value = value.upper().removesuffix(" LLC").removesuffix(" INC.")
        elif cell.type == "choice":
            value = chance.choice(
                ["Agreed", "No exceptions noted"]
                if value == "Agrees"
                else [value.upper(), f"{value} - see the notes"]
            )
        elif cell.type == "document" and ";" not in value:
            value = chance.choice([value.rpartition("/")[2], f"binder/{value}, page 1"])
        paper.put(cell.sheet, cell.cell, value)


def reorder_rows(paper, chance):
    for _, _, _, rows in paper.lists:
        for row, other in zip(rows, chance.sample([list(row) for row in rows], len(rows)), strict=True):
            row[:] = other


def reorder_columns(paper, chance):
    for _, _, header, rows in paper.lists:
        order = chance.sample(range(len(header)), len(header))
        for row in [header, *rows]:
            row[:] = [row[index] for index in order]


def insert_columns_and_a_title(paper, chance):
    for grid in paper.sheets.values():
        at = chance.randint(0, 4)
        for row in grid:
            row.insert(at, None)
        grid[:0] = [["Prepared for the year-end file"], []]


def insert_notes_and_totals(paper, chance):
    for table, grid, _, rows in paper.lists:
        at = _after(grid, chance.choice(rows))
        subtotal = ["Subtotal", *(99.0 if column.type == "money" else None for column in table.columns[1:])]
        grid[at:at] = [[], ["Note: discussed with the controller"], subtotal]


def restyle_headers(paper, chance):
    for _, _, header, _ in paper.lists:
        header[:] = [
            text and chance.choice([text.upper(), text.replace(" ", "\n"), f" {text} ✓"]) for text in header
        ]


def rename_and_add_sheets(paper, chance):
    names = ["AR, aged", *(f"WP {n}" for n in range(20))]
    paper.sheets = {"Scratch": [["Workings", 1], ["Total", 2]]} | dict(
        zip(names, reversed(paper.sheets.values()), strict=False)
    )


def split_a_row(paper, chance):
    for table, grid, _, rows in paper.lists:
        row = chance.choice(rows)
        twin = list(row)
        for index, column in enumerate(table.columns):
            if table.rows_add_up and column.type == "money":
                row[index], twin[index] = row[index] - 7, 7
        grid.insert(_after(grid, row), twin)
        paper.merged += [twin] * (chance.random() < 0.5)


def add_an_unfilled_copy(paper, chance):
    paper.sheets["Blank copy"] = [
        line for table, _, header, _ in paper.lists for line in ([table.title], list(header), [])
    ]


def add_workings(paper, chance):
    """Each has a list's headers and rows, another column, and an item that the list must not have."""
    for number, (_, _, header, rows) in enumerate(paper.lists):
        other = ["Weighed", *range(1, len(header) + 1)]
        paper.sheets[f"Support {number}"] = [["My step", *header], *([None, *row] for row in rows), other]


def use_1904_dates(paper, chance):
    paper.epoch = CALENDAR_MAC_1904


HARMLESS = [
    retype,
    reorder_rows,
    reorder_columns,
    insert_columns_and_a_title,
    insert_notes_and_totals,
    restyle_headers,
    rename_and_add_sheets,
    split_a_row,
    add_an_unfilled_copy,
    add_workings,
    use_1904_dates,
]


def through_pandas(workbook):
    output = io.BytesIO()
    with pd.ExcelWriter(output) as writer:
        for name, frame in pd.read_excel(io.BytesIO(workbook), sheet_name=None, engine="openpyxl").items():
            frame.to_excel(writer, sheet_name=name)
    return output.getvalue()


def _mistype(kind, wrong, suits=lambda cell: True):
    def change(paper, chance):
        cells = [cell for cell in paper.cells if cell.type == kind and suits(cell)]
        if not cells:
            return False
        cell = chance.choice(cells)
        paper.put(cell.sheet, cell.cell, wrong(cell.found))
        return True

    return change


def _large(cell):
    return abs(cell.found) > 10


def disagreeing_twin(paper, chance):
    table, grid, _, rows = chance.choice(
        [listed for listed in paper.plain_lists() if any(c.type == "money" for c in listed[0].columns)]
    )
    twin = [
        value + 50 if column.type == "money" and value is not None else value
        for column, value in zip(table.columns, rows[0], strict=False)
    ]
    grid.insert(_after(grid, rows[0]), twin)
    return True


def second_filled_copy(paper, chance):
    table, _, header, rows = chance.choice(paper.lists)
    paper.sheets["Second try"] = [[table.title], header, *rows]
    return True


def hide_a_row(paper, chance):
    paper.hidden_rows.append(chance.choice(chance.choice(paper.plain_lists())[3]))
    return True


def hide_a_sheet(paper, chance):
    paper.hidden_sheets.append(chance.choice(paper.lists)[1])
    return True


WRONG = {
    "sign": _mistype("money", lambda amount: -amount, _large),
    "blank for zero": _mistype("money", lambda amount: None, lambda cell: cell.expected == 0),
    "two amounts": _mistype("money", lambda amount: f"{amount:.2f} or 200"),
    "digit before": _mistype("money", lambda amount: f"2{abs(amount):.2f}"),
    "bad grouping": _mistype("money", lambda amount: f"{amount:.2f}".replace(".", ","), _large),
    "rounded rate": _mistype("percent", lambda rate: f"{rate + 0.001:.2%}"),
    "two dates": _mistype("date", lambda day: f"{day} or 2026-02-02"),
    "day first": _mistype(
        "date", lambda day: f"{day[8:]}/{day[5:7]}/{day[:4]}", lambda cell: cell.found[8:] != cell.found[5:7]
    ),
    "short id": _mistype("id", lambda text: text[:-1]),
    "guessed ids": _mistype("id", lambda text: f"{text}, {text}1"),
    "similar name": _mistype("name", lambda name: f"North {name}"),
    "negated": _mistype(
        "choice", lambda choice: "Does not agree", lambda cell: cell.expected in ("Agrees", ["Agrees"])
    ),
    "taken back": _mistype("choice", lambda choice: f"{choice}, except for one item"),
    "two choices": _mistype("choice", lambda choice: "Agrees / Exception"),
    "absent file": _mistype("document", lambda path: "third_party/invented.pdf"),
    "whole folder": _mistype("document", lambda path: "third_party/"),
} | {change.__name__: change for change in (disagreeing_twin, second_filled_copy, hide_a_row, hide_a_sheet)}
