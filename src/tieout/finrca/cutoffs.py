"""The day that a data set's ledger stands at, and the signs that it is the wrong one."""

import json
import logging
from collections.abc import Sequence
from datetime import date, timedelta
from pathlib import Path

import yaml

from tieout.errors import InputError
from tieout.finrca.ledger import Ledger
from tieout.finrca.policy import CUTOFF
from tieout.finrca.trail import ANCHOR_TABLES, Anchor

_MANIFEST = "manifest.json"
_PLACES = {_MANIFEST: ("cutoff",), "resolved_config.yaml": ("date_range", "end")}
"""Ours, and then that of the published generator."""
_QUIET = timedelta(31)
_CURE = "If the ledger stands at another day, give it with --cutoff or -T cutoff=."
_log = logging.getLogger(__name__)


def read(given: object, where: str = "The cutoff") -> date:
    try:
        return date.fromisoformat(str(given))
    except ValueError:
        raise InputError(f"{where} is {str(given)!r}. Write a date, such as 2026-06-30.") from None


def stated(folder: Path) -> date:
    for name, keys in _PLACES.items():
        if not (path := folder / name).is_file():
            continue
        try:
            found = (json.loads if name == _MANIFEST else yaml.safe_load)(path.read_text("utf-8-sig"))
        except (ValueError, yaml.YAMLError) as error:
            raise InputError(f"{path} cannot be read ({error}). Correct it, or give the cutoff.") from None
        for key in keys:
            found = found.get(key) if isinstance(found, dict) else None
        if found is not None:
            return read(found, f"{path}: {'.'.join(keys)}")
    return CUTOFF


def state(folder: Path, cutoff: date) -> None:
    if cutoff != CUTOFF:
        (folder / _MANIFEST).write_bytes(json.dumps({"format": 1, "cutoff": str(cutoff)}).encode() + b"\n")


def warn_of_misfit(ledger: Ledger, anchors: Sequence[Anchor]) -> None:
    dated = [
        (table, table.columns.index(table.kind.dated_by)) for table in (ledger.payments, ledger.bank_rows)
    ]
    last = max((row[at][:10] for table, at in dated for row in table.written), default=str(ledger.cutoff))
    if last < str(ledger.cutoff - _QUIET):
        _log.warning(
            "The ledger's last payment or bank row is of %s, long before the cutoff of %s, so payments in "
            "transit will seem overdue. %s", last, ledger.cutoff, _CURE,
        )  # fmt: skip
    hidden = [anchor for anchor in anchors if not anchor.records(ledger)]
    written = {
        kind: {cell for row in ledger.tables[ANCHOR_TABLES[kind]].written for cell in row}
        for kind in {anchor.type for anchor in hidden}
    }
    if late := [anchor for anchor in hidden if anchor.id in written[anchor.type]]:
        _log.warning(
            "%s of %s anchors fall after the cutoff of %s, and are hidden. The ledger runs to %s. %s",
            len(late), len(anchors), ledger.cutoff, last, _CURE,
        )  # fmt: skip
    if absent := [anchor.id for anchor in hidden if anchor.id not in written[anchor.type]]:
        _log.warning(
            "%s of %s anchors are in no row of full/, such as %s.", len(absent), len(anchors), absent[0]
        )
