"""What a workbook holds that cannot be read, told from the template alone while it can still be mended."""

from collections.abc import Iterator
from dataclasses import dataclass

from tieout.grading.extraction import FoundTable, extract
from tieout.grading.guide import Guide, is_empty
from tieout.grading.key import Key
from tieout.grading.limits import Unreadable


@dataclass(frozen=True)
class Fault:
    sheet: str
    cell: str
    """Empty where the fault is the whole file's, or a table is missing."""
    fault: str
    cure: str

    def __str__(self) -> str:
        place = "!".join(filter(None, [self.sheet, self.cell]))
        return f"{place}{': ' * bool(place)}{self.fault} {self.cure}".strip()


def lint(workbook: bytes, key: Key) -> list[Fault]:
    """The key's checks play no part, so the faults are the same whether the answers are right or wrong."""
    try:
        found = extract(workbook, key.model_copy(update={"checks": []}))
    except Unreadable as cause:
        return [Fault("", "", str(cause), "")]
    return [fault for name, guide in found.guides.items() for fault in _table(found.tables.get(name), guide)]


def _table(table: FoundTable | None, guide: Guide) -> Iterator[Fault]:
    if table is None:
        cure = "Restore its title and headers."
        yield Fault(guide.table.sheet, "", f'"{guide.table.title}" is missing or hidden.', cure)
        return
    if table.fault:
        yield Fault(table.sheet, table.corner, table.fault, "")
    for row in table.rows:
        for header, cell in row.cells.items():
            reader = guide.readers[header]
            if reader.type == "choice" and is_empty(cell.value):
                cure = f"Write one of: {' / '.join(reader.column.choices)}."
                yield Fault(table.sheet, cell.address, f"{header} is empty.", cure)
            elif getattr(cell.value, "ours", False):
                continue
            elif not reader.is_blank(cell.value) and reader.read(cell.value) is None:
                fault = f"{header} is {reader.show(cell.value)}, which is not one {reader.type} value."
                yield Fault(table.sheet, cell.address, fault, "Give one value, and move remarks to a note.")
