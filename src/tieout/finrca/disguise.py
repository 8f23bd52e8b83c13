"""A copy of a data set with ids renumbered, rows shuffled, and marker strings and event names replaced."""

from pathlib import Path

from tieout.finrca import cutoffs
from tieout.finrca.cases import DataSet, write_cases
from tieout.finrca.generator.books import Books
from tieout.finrca.ledger import write_table
from tieout.finrca.store import new_folder
from tieout.finrca.trail import Anchor, bare_number

# Each column that mints ids, with their new prefix. An id is then replaced in whatever cell holds it.
_PREFIXES = {
    ("vendors", "vendor_id"): "VND_",
    ("vendors", "bank_account_token"): "BA_TKN_",
    ("vendor_change_log", "change_id"): "CHG_",
    ("employees", "employee_id"): "EMP_",
    ("purchase_orders", "po_id"): "PO_",
    ("po_lines", "po_line_id"): "POL_",
    ("invoices", "invoice_id"): "INV_",
    ("invoice_lines", "invoice_line_id"): "INVL_",
    ("approval_events", "approval_event_id"): "APR_",
    ("payments", "payment_id"): "PAY_",
    ("payments", "bank_account_id"): "BA_TKN_",
    ("payments", "reference_number"): "PMTREF-",
    ("gl_entries", "journal_id"): "JE_",
    ("gl_entries", "journal_line_id"): "JEL_",
    ("bank_transactions", "bank_transaction_id"): "BT_",
    ("bank_transactions", "bank_reference"): "BANKREF-",
    ("bank_transactions", "counterparty_token"): "BA_TKN_",
    ("bank_transactions", "payment_reference"): "PMTREF-",
    ("bank_statements", "bank_statement_id"): "BST_",
    ("audit_log", "event_id"): "EVT_",
}
_WORDING = {
    "event_type": "logged", "actor_id": "SYSTEM", "source_system": "ERP", "memo": "", "comments": "",
    "change_reason": "",
}  # fmt: skip


def disguise(data: DataSet, out: Path, seed: int = 0) -> DataSet:
    """Amounts, dates, statuses and what each event changed stay, so every case keeps its answer."""
    books, tables = Books(seed), data.ledger.tables
    prefixes = {
        cell: prefix
        for (name, column), prefix in _PREFIXES.items()
        for row in tables[name].written
        if (cell := row[tables[name].columns.index(column)])
    }
    renamed: dict[str, str] = {}
    for old, prefix in prefixes.items():
        while (new := books.new_id(prefix)) in prefixes:
            pass
        renamed[old] = new
    numbers: dict[str, str] = {}

    def disguised(column: str, cell: str) -> str:
        if column == "invoice_number":
            digits = numbers.setdefault(bare_number(cell), books.new_id(""))
            return books.random.choice(["", "INV-", "INV", "No. 00"]) + digits
        return _WORDING.get(column, renamed.get(cell, cell))

    with new_folder(out) as folder:
        cutoffs.state(folder, data.cutoff)
        for table in tables.values():
            rows = [list(map(disguised, table.columns, row)) for row in table.written]
            books.random.shuffle(rows)
            write_table(folder / "full", table.kind, rows)
        for split in data.splits:
            cases = [
                case.model_copy(
                    update={
                        "id": books.new_id("RCA_"),
                        "anchor": Anchor(case.anchor.type, renamed.get(case.anchor.id, case.anchor.id)),
                        "evidence_ids": tuple(renamed.get(key, key) for key in case.evidence_ids),
                        "group_vendor_id": renamed.get(case.group_vendor_id, ""),
                    }
                )
                for case in data.cases(split)
            ]
            write_cases(folder, split, sorted(cases, key=lambda case: case.id))
    return DataSet.at(out)
