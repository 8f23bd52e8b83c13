"""The scripted systems. Each knows only what a model would: the prompt, and the ledger or its records."""

import io
import json
import re
import sys
import zipfile
from dataclasses import replace
from datetime import date
from functools import cache
from itertools import islice
from pathlib import Path

from tieout.finrca.answer import Answer
from tieout.finrca.ledger import Ledger
from tieout.finrca.policy import Cause
from tieout.finrca.retrievers.keyed import provenance
from tieout.finrca.rules import diagnose
from tieout.finrca.trail import ANCHOR_TABLES, Anchor

NAMES = ("reference", "blank", "rubber-stamp", "alarmist")
_PADDING = 200  # as many citations as a command's output holds
_CARRIED = (
    "answer", "ledger", "policy", "records", "reference", "rules", "trail", "retrievers/budget",
    "retrievers/keyed", "retrievers/tpgr",
)  # fmt: skip


def answer(name: str, ledger: Ledger, anchor: Anchor) -> Answer:
    """`rubber-stamp` clears every item. `alarmist` is the reference, but cites all that it can."""
    found = diagnose(ledger, anchor)
    if name == "rubber-stamp":
        return replace(found, cause=Cause.NONE, reason="Nothing came to our attention.")
    if name == "alarmist":
        return replace(found, records=(*found.records, *(record.id for record in islice(ledger, _PADDING))))
    return found


def anchor_in(prompt: str) -> Anchor:
    table, _, key = re.findall(r"^Reconcile (.+?) in a company's", prompt)[0].partition(":")
    return Anchor(next(kind for kind, name in ANCHOR_TABLES.items() if name == table), key)


def cutoff_in(prompt: str) -> date:
    return date.fromisoformat(
        re.findall(r"^- The ledger stands at the end of (.+)\.$", prompt, re.MULTILINE)[0]
    )


def records_in(prompt: str) -> Ledger:
    tables = Ledger.of([]).tables
    rows = [json.loads(line) for line in prompt.splitlines() if line.startswith('{"record":')]
    named = [(row["record"].partition(":")[0], row) for row in rows]
    cells = ((name, [row.get(column, "") for column in tables[name].columns]) for name, row in named)
    return Ledger.of(cells, cutoff_in(prompt))


@cache
def program() -> bytes:
    """A zipapp that needs only the standard library. It takes NAME FOLDER ANCHOR_TYPE ANCHOR_ID CUTOFF."""
    root, packed = Path(__file__).parents[2], io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        sources = {f"tieout{part}/__init__.py": b"" for part in ("", "/finrca", "/finrca/retrievers")}
        sources["__main__.py"] = b"from tieout.finrca.reference import main\nmain()\n"
        for name in ("tieout/errors.py", *(f"tieout/finrca/{module}.py" for module in _CARRIED)):
            sources[name] = (root / name).read_bytes()
        for name, source in sources.items():
            archive.writestr(zipfile.ZipInfo(name), source, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def main() -> None:
    name, folder, kind, key, cutoff = sys.argv[1:]
    ledger = Ledger(Path(folder), date.fromisoformat(cutoff))
    anchor = Anchor(next(k for k in ANCHOR_TABLES if k == kind), key)
    for record in provenance(ledger, anchor):
        print("Read", record.id)
    print(answer(name, ledger, anchor).to_json())
